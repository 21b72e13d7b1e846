// The site that `cargo xtask web` built, served from a subfolder.
import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { PHONE, colourAt, countUploads, frames, press, titled, visit } from "./browser.js";
import { BROWN, WHITE, downloaded, openField, openFile, sandbox } from "./sandbox.js";

test("the site is at most 1.5 MB gzipped, with its manual", () => {
  const files = readdirSync("target/web", { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const size = files.reduce((sum, file) => sum + gzipSync(readFileSync(`${file.parentPath}/${file.name}`)).length, 0);
  assert.ok(size > 1_000_000 && size <= 1_500_000, `${size}`);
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
    await press(page, "1");
    assert.ok(await page.isHidden("#problem"));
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
    // "Blast with it", in the question under the toolbar.
    await page.mouse.click(246, 82);
    await frames(page, 3);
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
    // So that the first rocket ends it, whatever the map.
    await openFile(page, "#map-file", "frail.toml", Buffer.from("worm.health = 1\nweapons.bazooka.shot.fuse = 0"));
    await press(page, "ArrowDown Enter ArrowDown ArrowDown ArrowLeft ArrowLeft ArrowLeft ArrowLeft ArrowUp ArrowUp Enter");
    await titled(page, /^Duel/);
    // Green takes the bazooka and fires it at its own feet.
    for (const key of ["t", "t"]) await page.keyboard.press(key).then(() => frames(page, 4));
    await page.keyboard.down("s");
    await frames(page, 50);
    await page.keyboard.down("f");
    await titled(page, /^Replay/, 120_000);
    await titled(page, /^(Blue|Green) wins!/);
    // At first the page ignores presses, as meant for the match.
    await frames(page, 70);
    await press(page, "Enter");
    await titled(page, /^Duel/);
  }));

test("a rules file is opened like a map, and a mistake in it names its line", () =>
  visit("target", "web/", {}, async (page) => {
    await openFile(page, "#map-file", "mine.toml", Buffer.from("[worm]\nhelth = 5"));
    assert.match(await page.innerText("#problem"), /^mine\.toml: .*line 2[^]*helth/);
    await openFile(page, "#map-file", "mine.toml", Buffer.from("\ufeff[worm]\r\nhealth = 5\r\n"));
    assert.ok(await page.isHidden("#problem"));
  }));

test("a map and rules that are chosen together are both used", () =>
  sandbox({}, async (page) => {
    const map = { name: "map.png", mimeType: "image/png", buffer: readFileSync("docs/pictures/map.png") };
    await page.setInputFiles("#map-file", [{ name: "mine.toml", mimeType: "text/plain", buffer: Buffer.from("worm.lives = 1") }, map]);
    await page.waitForFunction(() => /rules of mine.toml/.test(document.querySelector("#notice").textContent));
    assert.equal((await downloaded(page, "k")).width, 240);
  }));

test("on a phone the manual has a first page, and no flag is broken", () =>
  visit("target", "web/docs/", PHONE, async (page) => {
    await page.click("text=Command line");
    await page.waitForSelector(".flag");
    assert.deepEqual(await page.$$eval(".flag", (flags) => flags.filter((flag) => new Set([...flag.getClientRects()].map((box) => box.y)).size > 1).length), 0);
    await page.screenshot({ path: "target/shots/manual-phone.png", scale: "css" });
  }));

test("on a static host that forbids gamepads it plays, and says that there is no server", () =>
  visit("target", "web/", { headers: { "Permissions-Policy": "gamepad=()" } }, async (page, _, faults) => {
    await press(page, "Escape ArrowDown*2 Enter");
    await titled(page, /^Not connected/);
    assert.match(faults.pop(), /WebSocket connection/);
    await frames(page, 40);
    await press(page, "ArrowDown Enter Enter Enter");
    await titled(page, /^Duel/);
  }));

test("every link to a section of the manual has its heading", () => {
  const read = (page) => readFileSync(`target/web/docs/${page}`, "utf8");
  const pages = readdirSync("target/web/docs").filter((name) => name.endsWith(".html"));
  const links = pages.flatMap((page) => [...read(page).matchAll(/href="([\w.-]*)#(.*?)"/g)].map(([, to, id]) => [to || page, id]));
  assert.ok(links.length > 3);
  assert.deepEqual(links.filter(([page, id]) => !read(page).includes(`id="${id}"`)), []);
});
