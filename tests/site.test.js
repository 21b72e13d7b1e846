// The site that `cargo xtask web` built, served from a subfolder.
import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { PHONE, colourAt, countUploads, frames, visit, wormcast } from "./browser.js";

const [BROWN, WHITE] = [[150, 90, 40, 255], [255, 255, 255, 255]];
const sandbox = (options, use) => visit("target", "web/#sandbox", options, use);
const titled = (page, pattern, timeout) => page.waitForFunction((source) => RegExp(source).test(document.title), pattern.source, { timeout });

/** Opens a picture of 600×300 that is white above and brown below. */
async function openField(page) {
  const url = await page.evaluate(() => {
    const canvas = Object.assign(document.createElement("canvas"), { width: 600, height: 300 });
    const pen = canvas.getContext("2d");
    for (const [colour, top] of [["white", 0], ["rgb(150 90 40)", 100]]) {
      pen.fillStyle = colour;
      pen.fillRect(0, top, 600, 300);
    }
    return canvas.toDataURL();
  });
  await openFile(page, "#map-file", "my field.png", Buffer.from(url.split(",")[1], "base64"));
}

async function openFile(page, input, name, buffer) {
  await page.setInputFiles(input, { name, buffer, mimeType: "application/octet-stream" });
  await page.waitForFunction((input) => document.querySelector(input).value === "", input);
  await frames(page, 3);
}

async function press(page, keys) {
  for (const key of keys.split(" ")) await page.keyboard.press(key);
}

async function downloaded(page, key) {
  const [download] = await Promise.all([page.waitForEvent("download"), page.keyboard.press(key)]);
  return JSON.parse(wormcast("info", await download.path(), "--json"));
}

test("the whole site is at most 1 MB gzipped", () => {
  const files = readdirSync("target/web", { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const bytes = files.reduce((sum, file) => sum + gzipSync(readFileSync(`${file.parentPath}/${file.name}`)).length, 0);
  assert.ok(bytes > 100_000 && bytes <= 1_000_000, `${bytes} bytes`);
});

test("a map opens, the mouse digs in it, and the result downloads", () =>
  sandbox({}, async (page) => {
    await openField(page);
    assert.deepEqual(await colourAt(page, 500, 500), BROWN);
    await page.mouse.move(300, 500);
    await page.mouse.down();
    await page.mouse.move(700, 500);
    await page.mouse.up();
    await frames(page, 150);
    assert.deepEqual([await colourAt(page, 500, 500), await colourAt(page, 500, 560)], [WHITE, BROWN]);
    const [picture, saved] = [await downloaded(page, "p"), await downloaded(page, "k")];
    assert.deepEqual([picture.format, saved.format, picture.checksum], ["png", "wcmap", saved.checksum]);
    assert.equal(saved.air, 60_000 + 200 * 25 + 441);

    await countUploads(page);
    await frames(page, 30);
    assert.equal(await page.evaluate("uploaded"), 0);
  }));

test("a picture and its mask, chosen together, are one map", () =>
  sandbox({}, async (page) => {
    await page.setInputFiles("#map-file", ["docs/pictures/mask.png", "docs/pictures/map.png"]);
    await page.waitForFunction(() => document.querySelector("#map-file").value === "");
    const { air, destructible, indestructible } = await downloaded(page, "k");
    assert.deepEqual([air, destructible, indestructible], [19373, 12962, 1265]);
  }));

test("a broken file shows its error as text, and the map stays", () =>
  sandbox({}, async (page) => {
    await openField(page);
    for (const input of ["#map-file", "#stamp-file"]) {
      await openFile(page, input, "<b>bad.lev", Buffer.from("too short"));
      assert.match(await page.innerText("#problem"), /^<b>bad\.lev: \w+/);
    }
    assert.deepEqual(await colourAt(page, 500, 500), BROWN);
  }));

test("a dropped explosion image blasts", () =>
  sandbox({}, async (page) => {
    await openField(page);
    await press(page, "5");
    await page.evaluate(async () => {
      const canvas = new OffscreenCanvas(10, 7);
      Object.assign(canvas.getContext("2d"), { fillStyle: "white" }).fillRect(0, 0, 10, 7);
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([await canvas.convertToBlob()], "hole.png", { type: "image/png" }));
      dispatchEvent(new DragEvent("drop", { dataTransfer }));
    });
    await frames(page, 20);
    await page.mouse.click(500, 500);
    assert.equal((await downloaded(page, "k")).air, 60_070);
  }));

test("on a phone a finger digs, and each pixel covers a whole number of the display's", () =>
  sandbox({ ...PHONE, deviceScaleFactor: 2.625 }, async (page) => {
    await openField(page);
    await page.touchscreen.tap(200, 480);
    await frames(page, 150);
    assert.deepEqual(await colourAt(page, 200, 480), WHITE);
    const scale = await page.$eval("canvas", (canvas) => (canvas.getBoundingClientRect().width * devicePixelRatio) / canvas.width);
    assert.ok(Math.abs(scale - 3) < 0.001, `${scale}`);
  }));

test("a match is played with keys from the menu to the result", () =>
  visit("target", "web/", {}, async (page) => {
    await titled(page, /^Menu/);
    await press(page, "ArrowDown Enter ArrowDown ArrowDown ArrowLeft ArrowLeft ArrowLeft ArrowLeft ArrowUp ArrowUp Enter");
    await titled(page, /^Duel/);
    // Green takes the bazooka and fires it at its own feet.
    for (const key of ["t", "t"]) await page.keyboard.press(key).then(() => frames(page, 4));
    await page.keyboard.down("s");
    await frames(page, 50);
    await page.keyboard.down("f");
    await titled(page, /^Blue wins!/, 120_000);
    await press(page, "Enter");
    await titled(page, /^Duel/);
  }));

test("a rebound key is remembered, and the sandbox and the docs are a step away", () =>
  visit("target", "web/", {}, async (page) => {
    await press(page, "ArrowUp ArrowUp Enter ArrowDown Enter q");
    await frames(page, 3);
    await page.reload();
    await titled(page, /^Menu/);
    await press(page, "m ArrowDown ArrowDown Enter");
    await page.waitForURL(/#sandbox$/);
    assert.match(await page.evaluate(() => localStorage.getItem("wormcast-settings")), /muted = true\nkeys = \[\["KeyQ"/);
    await page.click("text=Docs");
    assert.match(await page.innerText("h1"), /Playing/);
  }));
