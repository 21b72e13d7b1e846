// The Phaser entry, in Chromium.
import assert from "node:assert/strict";
import { cpSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { test } from "node:test";
import { frames, visit } from "./browser.js";
import { folder, run } from "./installed.js";

symlinkSync(resolve("node_modules/phaser"), join(folder, "node_modules/phaser"));
const { Terrain, loadPicture } = await import(join(folder, "node_modules/wormcast/index.js"));
const shown = async (page, [x, y]) => [...loadPicture(await page.screenshot({ clip: { x, y, width: 1, height: 1 } })).data];

test("the example shows a loaded texture in its theme, and a click blasts it", async () => {
  cpSync("examples/phaser", join(folder, "game"), { recursive: true });
  run(resolve("node_modules/.bin/vite"), "build", "game", "--logLevel", "error", "--minify", "false");
  await visit(folder, "game/dist/index.html", { viewport: { width: 1280, height: 720 } }, async (page) => {
    await page.waitForSelector("canvas");
    await frames(page, 10);
    const spot = [600, 620];
    await page.mouse.move(...spot);
    await frames(page, 3);
    const [before, beside] = [await shown(page, spot), await shown(page, [100, 620])];
    await page.mouse.click(...spot);
    await frames(page, 6);
    await page.screenshot({ path: "target/shots/phaser.png" });
    assert.notDeepEqual(await shown(page, spot), before);
    assert.deepEqual(await shown(page, [100, 620]), beside);
  });
});

writeFileSync(
  join(folder, "bare.html"),
  `<!doctype html><link rel="icon" href="data:,"><body style="margin: 0">
   <script type="importmap">{ "imports": { "phaser": "./phaser.js" } }</script>`,
);
cpSync("node_modules/phaser/dist/phaser.esm.min.js", join(folder, "phaser.js"));
cpSync("examples/phaser/public/island.png", join(folder, "island.png"));

/** Starts a game whose view lies over the seam between two of a map's textures. */
function start(page, renderer) {
  return page.evaluate(async (renderer) => {
    const Phaser = await import("phaser");
    const wormcast = await import("./node_modules/wormcast/index.js");
    const { Ground } = await import("./node_modules/wormcast/phaser.js");
    const scene = await new Promise((ready) => {
      const scene = { preload() { this.load.image("island", "island.png"); }, create() { ready(this); } };
      new Phaser.Game({ type: Phaser[renderer], width: 200, height: 100, backgroundColor: "#0000ff", banner: false, audio: { noAudio: true }, scene });
    });
    const land = new wormcast.Terrain(2100, 100);
    land.fill({ x: 0, y: 50, width: 2100, height: 50 }, wormcast.Material.DIRT);
    land.fill({ x: 2060, y: 10, width: 10, height: 40 }, wormcast.Material.DIRT);
    Object.assign(window, { Ground, scene, wormcast, ground: new Ground(scene, -1900, 0, land, { simulate: false }) });
  }, renderer);
}

/** Holds the screen to the terrain's own colours, over a blue sky. */
async function assertExact(page) {
  await frames(page, 3);
  const wanted = await page.evaluate("[...ground.terrain.rgba({ x: 1900, y: 0, width: 200, height: 100 })]");
  const { data } = loadPicture(await page.screenshot({ clip: { x: 0, y: 0, width: 200, height: 100 } }));
  for (let at = 0; at < wanted.length; at += 4) {
    const colour = wanted[at + 3] === 0 ? [0, 0, 255] : wanted.slice(at, at + 3);
    assert.deepEqual([...data.subarray(at, at + 3)], colour, `pixel ${at / 4}`);
  }
}

for (const renderer of ["WEBGL", "CANVAS"]) {
  test(`with ${renderer}, the screen follows edits, falling ground, light and rollback`, () =>
    visit(folder, "bare.html", {}, async (page) => {
      await start(page, renderer);
      await page.evaluate("window.before = ground.terrain.clone(); ground.terrain.carve({ x: 2000, y: 55, radius: 20 })");
      await assertExact(page);

      await page.evaluate("ground.terrain.carve({ x: 2050, y: 35, width: 30, height: 15 }); ground.simulate = true");
      await page.waitForFunction("ground.breaker.atRest && ground.terrain.isSolid(2065, 49)");
      await assertExact(page);

      await page.evaluate("ground.simulate = false; ground.blast(40, 52, 10); for (let i = 0; i < 12; i++) ground.tick()");
      const flying = await page.evaluate("ground.breaker.debris().at(-1)");
      await frames(page, 3);
      assert.deepEqual(await shown(page, [flying.pixel[0] - 1900, flying.pixel[1]]), flying.colour);

      await page.evaluate("ground.terrain = before; ground.breaker = new wormcast.Breaker()");
      await assertExact(page);

      const lit = await shown(page, [20, 95]);
      await page.evaluate("void (ground.light = new wormcast.LightMap({ daylight: [0, 0, 0, 255] }))");
      await frames(page, 3);
      assert.ok((await shown(page, [20, 95]))[0] < lit[0] / 2);
      await page.evaluate("ground.lamps = [{ x: 1920, y: 20, radius: 40 }]");
      await frames(page, 3);
      assert.ok((await shown(page, [20, 20]))[2] > (await shown(page, [120, 20]))[2] * 2);
    }));
}

test("a lost context is drawn again, mistakes are named, and nothing is left behind", () =>
  visit(folder, "bare.html", {}, async (page) => {
    await start(page, "WEBGL");
    await frames(page, 3);
    await page.evaluate(async () => {
      const { renderer } = window.scene.sys;
      const loss = renderer.gl.getExtension("WEBGL_lose_context");
      await new Promise((lost) => renderer.once("losewebgl", () => setTimeout(lost)) && loss.loseContext());
      await new Promise((restored) => renderer.once("restorewebgl", restored) && loss.restoreContext());
    });
    await assertExact(page);

    const island = Terrain.load(readFileSync("examples/phaser/public/island.png"));
    assert.equal(await page.evaluate("(window.second = new Ground(scene, 0, 0, 'island')).terrain.checksum()"), island.checksum());
    await frames(page, 3);
    for (const [mistake, words] of [["'iland'", /iland/], ["null", /Terrain/], ["'island', { them: 1 }", /them/], ["ground.terrain, { lite: 1 }", /lite/]]) {
      await assert.rejects(page.evaluate(`new Ground(scene, 0, 0, ${mistake})`), words);
    }
    assert.deepEqual(await page.evaluate("ground.destroy(); second.destroy(); scene.textures.getTextureKeys()"), ["island"]);
    await frames(page, 3);
  }));
