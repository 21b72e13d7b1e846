// The package that `cargo xtask npm` built, as its users get it.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { copyFileSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { after, test } from "node:test";
import { buildSync } from "esbuild";
import { colourAt, countUploads, frames, visit, wormcast } from "./browser.js";

const folder = mkdtempSync(join(tmpdir(), "wormcast-npm-"));
after(() => rmSync(folder, { recursive: true }));
const run = (program, ...args) => execFileSync(program, args, { cwd: folder, encoding: "utf8", stdio: ["ignore", "pipe", "inherit"] });
const typeCheck = (script) => run(resolve("node_modules/.bin/tsc"), "--strict", "--target", "es2022", "--module", "nodenext", script);
writeFileSync(join(folder, "package.json"), '{ "type": "module" }');
run("npm", "install", "--offline", "--no-audit", run("npm", "pack", "--silent", resolve("target/npm")).trim());

test("a script type-checks, runs in Node, and makes the same map as Rust", () => {
  copyFileSync("tests/consumer.ts", join(folder, "consumer.ts"));
  typeCheck("consumer.ts");
  const map = join(folder, "map.wcmap");
  wormcast("generate", "-o", map, "--size", "640x360", "--style", "islands", "--seed", "7");
  assert.equal(run("node", "consumer.js").trim(), JSON.parse(wormcast("info", map, "--json")).checksum);
});

test("a script that was written against the first release still type-checks and runs", () => {
  copyFileSync("tests/samples/script-1.ts", join(folder, "script-1.ts"));
  typeCheck("script-1.ts");
  run("node", "script-1.js");
});

test("movers that the first release stored open whole", async () => {
  const library = await import(join(folder, "node_modules/wormcast/index.js"));
  for (const { type, json } of JSON.parse(readFileSync("tests/samples/movers-1.json", "utf8"))) {
    assert.deepEqual(JSON.parse(JSON.stringify(library[type].fromJSON(json))), json);
  }
});

test("the README's example runs, through a bundler too", () => {
  const [, example] = readFileSync("target/npm/README.md", "utf8").match(/```js\n(.*?)```/s);
  writeFileSync(join(folder, "readme.js"), example);
  buildSync({ absWorkingDir: folder, entryPoints: ["readme.js"], bundle: true, format: "iife", outfile: "bundle.js" });
  assert.match(run("node", "readme.js"), /^\d+ \d+ \[/);
  assert.equal(run("node", "bundle.js"), run("node", "readme.js"));
});

test("in the example page a click puts only its crater, and the worm walks", () =>
  visit(folder, "node_modules/wormcast/example.html", {}, async (page) => {
    await frames(page, 90);
    await countUploads(page);
    let y = 60;
    const isDirt = ([red, , blue]) => red > blue * 2;
    while (y < 400 && !isDirt(await colourAt(page, 200, y))) y += 5;
    assert.ok(y < 400);
    await page.mouse.click(200, y);
    await frames(page, 5);
    assert.equal((await colourAt(page, 200, y))[3], 0);
    assert.ok((await page.evaluate("uploaded")) <= 51 * 51);
    const before = await page.locator("#worm").boundingBox();
    await page.keyboard.press("ArrowRight", { delay: 600 });
    assert.ok((await page.locator("#worm").boundingBox()).x > before.x);
  }));
