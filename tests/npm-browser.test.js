// The npm package in Chromium.
import assert from "node:assert/strict";
import { cpSync, symlinkSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { test } from "node:test";
import { createServer } from "vite";
import { PHONE, browse, colourAt, countUploads, frames, titled, visit, wormcast } from "./browser.js";
import { folder, run } from "./installed.js";

cpSync("docs/pictures", join(folder, "pictures"), { recursive: true });
writeFileSync(join(folder, "blank.html"), '<!doctype html><link rel="icon" href="data:,">');
/** A pixel of the game's map that lies deep in dirt. */
const SPOT = [250, 250];
const checksumOf = (...args) => JSON.parse(wormcast("info", "docs/pictures/map.png", "--json", ...args)).checksum;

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

test("the example page fits a phone", () =>
  visit(folder, "node_modules/wormcast/example.html", PHONE, async (page) => {
    assert.equal(await page.evaluate("document.documentElement.scrollWidth"), PHONE.viewport.width);
  }));

for (const entry of ["index.js", "slim/index.js"]) {
  test(`${entry} opens a picture however it is held`, () =>
    visit(folder, "blank.html", {}, async (page) => {
      const found = await page.evaluate(async (entry) => {
        const { default: init, Stamp, Terrain } = await import(`./node_modules/wormcast/${entry}`);
        await init?.();
        const url = "pictures/map.png";
        const blob = await (await fetch(url)).blob();
        const bitmap = await createImageBitmap(blob);
        const canvas = Object.assign(document.createElement("canvas"), { width: bitmap.width, height: bitmap.height });
        canvas.getContext("2d").drawImage(bitmap, 0, 0);
        const image = Object.assign(new Image(), { src: url });
        const saved = (await Terrain.open(url)).save();
        const sources = [url, new URL(url, location), await fetch(url), blob, await blob.arrayBuffer(), image, bitmap, canvas, saved];
        const maps = await Promise.all(sources.map((source) => Terrain.open(source)));
        const masked = await Terrain.open(url, { mask: "pictures/mask.png" });
        const bad = [new Blob(["words"]), new Response("", { status: 404 }), undefined];
        return {
          checksums: [...new Set(maps.map((map) => map.checksum()))],
          masked: masked.checksum(),
          warning: (await Stamp.open("pictures/explosion.png")).warning,
          codes: await Promise.all(bad.map((source) => Terrain.open(source).catch((error) => error.code))),
        };
      }, entry);
      const masked = checksumOf("--mask", "docs/pictures/mask.png");
      assert.deepEqual(found, { checksums: [checksumOf()], masked, warning: undefined, codes: ["unsupported", "io", "invalid"] });
    }));
}

test("a canvas that was cleared by a resize is drawn again", () =>
  visit(folder, "blank.html", {}, async (page) => {
    const counts = await page.evaluate(async () => {
      const { Terrain, updateCanvas } = await import("./node_modules/wormcast/index.js");
      const land = new Terrain(30, 20);
      const context = document.createElement("canvas").getContext("2d");
      return [30, undefined, 99, 30].map((width) => {
        if (width) context.canvas.width = width;
        return updateCanvas(context, land).length;
      });
    });
    assert.deepEqual(counts, [1, 0, 1, 1]);
  }));

test("in the PixiJS game, built by Vite, a click uploads only its crater", async () => {
  cpSync("examples/pixi", join(folder, "pixi"), { recursive: true });
  symlinkSync(resolve("node_modules/pixi.js"), join(folder, "node_modules/pixi.js"));
  run(resolve("node_modules/.bin/vite"), "build", "pixi", "--logLevel", "error");
  const { Terrain, loadPicture } = await import(join(folder, "node_modules/wormcast/index.js"));
  await visit(folder, "pixi/dist/index.html", {}, async (page) => {
    const shown = async ([x, y]) => {
      const picture = await page.screenshot({ clip: { x, y, width: 1, height: 1 } });
      return [...loadPicture(picture).data];
    };
    await page.evaluate(() => {
      const upload = WebGL2RenderingContext.prototype.texSubImage2D;
      window.uploaded = 0;
      WebGL2RenderingContext.prototype.texSubImage2D = function (...args) {
        window.uploaded += args[4] * args[5];
        upload.apply(this, args);
      };
    });
    const land = Terrain.generate(640, 360, "lakes", 7);
    const canvas = await page.locator("canvas").boundingBox();
    const spot = [canvas.x + SPOT[0] * 2, Math.ceil(canvas.y) + SPOT[1] * 2];
    assert.deepEqual(await shown(spot), land.colourAt(...SPOT));
    assert.equal(await page.evaluate("uploaded"), 0);
    await page.mouse.click(...spot);
    await frames(page, 120);
    assert.notDeepEqual(await shown(spot), land.colourAt(...SPOT));
    assert.equal(await page.evaluate("uploaded"), 51 * 51);
    await page.screenshot({ path: "target/shots/pixi.png" });
  });
});

test("the slim entry finds its module under Vite's dev server", async () => {
  const script = 'import init, { Terrain } from "wormcast/slim"; await init(); document.title = new Terrain(7, 3).width;';
  writeFileSync(join(folder, "index.html"), `<link rel="icon" href="data:,"><script type="module">${script}</script>`);
  const server = await createServer({ root: folder, logLevel: "error", server: { host: "127.0.0.1", hmr: false } });
  try {
    const [address] = (await server.listen()).resolvedUrls.local;
    await browse(new URL(address).host, async (open) => titled(await open(address), /^7$/));
  } finally {
    await server.close();
  }
});
