// The npm package in Node, and under TypeScript.
import assert from "node:assert/strict";
import { copyFileSync, cpSync, readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { buildSync } from "esbuild";
import { wormcast } from "./browser.js";
import { folder, run } from "./installed.js";

const typeCheck = (...args) => run(resolve("node_modules/.bin/tsc"), "--strict", "--target", "es2022", "--module", "nodenext", ...args);
const leaves = (value) => (Object(value) === value ? Object.values(value).flatMap(leaves) : [value]);

test("a script type-checks, runs in Node, and makes the same map as Rust", () => {
  copyFileSync("tests/consumer.ts", join(folder, "consumer.ts"));
  typeCheck("consumer.ts");
  const map = join(folder, "map.wcmap");
  wormcast("generate", "-o", map, "--size", "640x360", "--style", "islands", "--seed", "7");
  assert.equal(run("node", "consumer.js").trim(), JSON.parse(wormcast("info", map, "--json")).checksum);
});

for (const release of ["first", "second"]) {
  test(`a script that follows the ${release} release's manual still type-checks and runs`, () => {
    cpSync("crates/released/tests/samples", join(folder, "samples"), { recursive: true });
    copyFileSync(`tests/released/${release}.ts`, join(folder, `${release}.ts`));
    typeCheck(`${release}.ts`);
    run("node", `${release}.js`);
  });
}

test("movers that the first release stored open whole", async () => {
  const library = await import(join(folder, "node_modules/wormcast/index.js"));
  for (const { type, json } of JSON.parse(readFileSync("tests/samples/movers-1.json", "utf8"))) {
    assert.deepEqual(JSON.parse(JSON.stringify(library[type].fromJSON(json))), json);
  }
});

test("movers and ropes that the second release stored open whole", async () => {
  const { Body, Rope, Shell } = await import(join(folder, "node_modules/wormcast/index.js"));
  const stored = JSON.parse(readFileSync("tests/samples/movers-2.json", "utf8"));
  for (const [type, samples] of [[Body, stored.bodies], [Shell, stored.shells], [Rope, stored.ropes]]) {
    for (const { json, shows } of samples) {
      const opened = type.fromJSON(json);
      const shown = (key) => JSON.parse(JSON.stringify(key === "points" ? opened.points() : opened[key]));
      for (const [key, value] of Object.entries(shows)) assert.deepEqual(shown(key), value, key);
      // Some state shows only when it is stored again, in whatever form.
      const kept = leaves(opened.toJSON());
      for (const value of leaves(json)) assert.ok(kept.includes(value), `${value} of ${JSON.stringify(json)}`);
    }
  }
});

test("the README's example runs, through a bundler too", () => {
  const [, example] = readFileSync("target/npm/README.md", "utf8").match(/```js\n(.*?)```/s);
  writeFileSync(join(folder, "readme.js"), example);
  buildSync({ absWorkingDir: folder, entryPoints: ["readme.js"], bundle: true, format: "iife", outfile: "bundle.js" });
  assert.match(run("node", "readme.js"), /^[1-9]\d{2,} pixels of dirt fly\n\d+ \d+ \[/);
  assert.equal(run("node", "bundle.js"), run("node", "readme.js"));
});

test("the barrage has the checksum that it has in Rust, and the slim entry agrees with the full one", () => {
  const play = (script) => {
    writeFileSync(join(folder, "barrage.js"), script);
    return run("node", "barrage.js");
  };
  const script = readFileSync("tests/languages/barrage.js", "utf8");
  assert.equal(play(script), readFileSync("tests/languages/barrage.checksum", "utf8"));

  // The slim entry has no falling ground.
  const standing = script
    .replace("Breaker, ", "")
    .replace("breaker.blast(land, ", "land.stamp(")
    .replace(/^.*breaker.*$/gm, "");
  const slim = `"wormcast/slim";
    import init from "wormcast/slim";
    import { readFileSync } from "node:fs";
    await init(readFileSync("node_modules/wormcast/slim/core_bg.wasm"));`;
  assert.equal(play(standing.replace('"wormcast";', slim)), play(standing));
});

test("the types serve a page, a worker, and a program with neither", () => {
  const common = `import { Terrain, updateCanvas } from "wormcast";
    import init from "wormcast/slim";
    const land = new Terrain(2, 2);`;
  const web = `new ImageData(land.rgba(land.bounds), 2, 2);
    new WebSocket("").send(land.patchSince(land));
    updateCanvas(new OffscreenCanvas(2, 2).getContext("2d")!, land);
    Terrain.open(new Blob([land.save()]), { mask: new URL("") });
    init(new URL(""));`;
  const page = `Terrain.open(new Image(), { mask: document.createElement("canvas") });`;
  for (const [lib, script] of [["es2022,dom", common + web + page], ["es2022,webworker", common + web], ["es2022", common]]) {
    writeFileSync(join(folder, "types.ts"), script);
    typeCheck("--noEmit", "--lib", lib, "types.ts");
  }
});

test("the slim entry is at most 440 kB gzipped", () => {
  writeFileSync(join(folder, "slim.js"), 'export * from "wormcast/slim"; export { default } from "wormcast/slim";');
  const { outputFiles } = buildSync({ absWorkingDir: folder, entryPoints: ["slim.js"], bundle: true, minify: true, format: "esm", write: false });
  const size = gzipSync(outputFiles[0].contents).length + gzipSync(readFileSync("target/npm/slim/core_bg.wasm")).length;
  assert.ok(size <= 440_000, `${size} bytes`);
});
