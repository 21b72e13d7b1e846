// No work is lost, whatever happens to the page. These run in Firefox too.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { colourAt, frames, loaded, press, titled, visit } from "./browser.js";
import { Profile } from "./profile.js";
import { BROWN, WHITE, openField, sandbox } from "./sandbox.js";

const SPOTS = [300, 500, 700];

async function reload(page) {
  await page.bringToFront();
  await page.reload();
  await loaded(page);
}

async function dig(page, spot) {
  await page.bringToFront();
  await page.mouse.click(SPOTS[spot], 500);
}

/** The places in `SPOTS` that have been dug, on a map that was just opened. */
async function holes(page) {
  await frames(page, 3);
  const colours = await Promise.all(SPOTS.map((x) => colourAt(page, x, 500)));
  return [0, 1, 2].filter((spot) => colours[spot].join() === WHITE.join());
}

/** A window that a page opens gets a copy of its session storage, as a duplicated tab does. */
async function duplicate(page) {
  const [twin] = await Promise.all([page.context().waitForEvent("page"), page.evaluate(() => void open(location.href))]);
  await twin.setViewportSize(page.viewportSize());
  await twin.waitForSelector("#loading", { state: "attached" });
  await loaded(twin);
  return twin;
}

const says = (page, pattern) => page.waitForFunction((source) => RegExp(source).test(document.querySelector("#notice").textContent), pattern.source);

for (const hasLocks of [true, false]) {
  test(`a duplicated tab keeps its own map, and both are listed once they are closed${hasLocks ? "" : ", on a page with no locks"}`, () =>
    sandbox({}, async (first, open) => {
      if (!hasLocks) {
        await first.context().addInitScript(() => delete Navigator.prototype.locks);
        await reload(first);
      }
      await openField(first);
      await dig(first, 0);
      await frames(first, 10);
      const second = await duplicate(first);
      await dig(second, 1);
      await reload(first);
      assert.deepEqual(await holes(first), [0]);
      await reload(second);
      assert.deepEqual(await holes(second), [0, 1]);
      await dig(first, 2);
      await reload(first);
      assert.deepEqual(await holes(first), [0, 2]);

      const url = first.url();
      for (const page of [first, second]) await page.close();
      const next = await open(url, { beside: first });
      assert.deepEqual(await holes(next), [0, 2]);
      await press(next, "l");
      await titled(next, /^My maps: my field.png, 1 of 2/);
      await press(next, "ArrowRight Enter");
      await titled(next, /^Sandbox/);
      assert.deepEqual(await holes(next), [0, 1]);
    }));
}

test("twenty reloads in mid-stroke on a 4096×2048 map lose nothing", () =>
  sandbox({}, async (page) => {
    await openField(page, { width: 4096, height: 2048 });
    const columns = Array.from({ length: 20 }, (_, index) => 200 + index * 44);
    for (const x of columns) {
      await press(page, "BracketRight*3");
      await page.mouse.move(x, 400);
      await page.mouse.down();
      await page.mouse.move(x, 560, { steps: 4 });
      await reload(page);
      await page.mouse.up();
    }
    await page.mouse.move(640, 100);
    await frames(page, 3);
    for (const x of columns) {
      const colours = [await colourAt(page, x, 400), await colourAt(page, x, 560), await colourAt(page, x + 22, 560)];
      assert.deepEqual(colours, [WHITE, WHITE, BROWN], `at ${x}`);
    }
    await press(page, "l");
    await titled(page, /^My maps: my field.png, 1 of 1/, 5000);
  }));

/** Runs in the page: leaves a large record as an earlier release would have. */
function keepAsEarlierRelease() {
  const bytes = new Uint8Array(3e6).map(() => Math.random() * 256);
  const opening = indexedDB.open("wormcast", 1);
  return new Promise((resolve) => {
    opening.onsuccess = () => {
      const transaction = opening.result.transaction("work", "readwrite");
      transaction.objectStore("work").put({ tab: "1,2,3", at: 1, bytes });
      transaction.oncomplete = resolve;
    };
  });
}

test("a record whose file the browser has lost is reported, and the rest opens", (t) =>
  visit("target", "web/docs/playing.html", {}, async (manual) => {
    const url = new URL("../#sandbox", manual.url()).href;
    const profile = new Profile();
    t.after(() => profile.remove());
    await profile.visit(url, async (page) => {
      await loaded(page);
      await openField(page);
      await dig(page, 1);
      await openField(page, { width: 1200, height: 900, isNoisy: true });
      await press(page, "Digit3");
      await dig(page, 0);
      await press(page, "l");
      await titled(page, /1 of 2/);
      await page.evaluate(keepAsEarlierRelease);
    });
    assert.ok(profile.loseLargeRecords() >= 2);
    await profile.visit(url, async (page) => {
      await loaded(page);
      await says(page, /in My maps cannot be opened/);
      assert.deepEqual(await holes(page), [1]);
      await press(page, "l");
      await titled(page, /1 of 3/);
      await press(page, "Delete Enter ArrowRight Delete Enter Escape l");
      await titled(page, /my field.png, 1 of 1/);
    });
  }));

/** Runs in the page. */
function restore(sample) {
  const bytes = (_, value) => (value.base64 ? Uint8Array.from(atob(value.base64), (letter) => letter.charCodeAt(0)) : value);
  const { local, session, database, version, stores } = JSON.parse(sample, bytes);
  Object.assign(localStorage, local);
  Object.assign(sessionStorage, session);
  const opening = indexedDB.open(database, version);
  opening.onupgradeneeded = () => {
    for (const [name, records] of Object.entries(stores)) {
      const store = opening.result.createObjectStore(name);
      for (const { key, value } of records) store.put(value, key);
    }
  };
  return new Promise((resolve) => (opening.onsuccess = () => resolve(opening.result.close())));
}

test("storage of version 3 opens, with the write that its page had not finished", () =>
  visit("target", "web/docs/playing.html", {}, async (page) => {
    await page.evaluate(restore, readFileSync("tests/samples/browser-3.json", "utf8"));
    await page.goto(new URL("../#sandbox", page.url()).href);
    await loaded(page);
    assert.deepEqual(await holes(page), [0, 2]);
    await press(page, "l");
    await titled(page, /^My maps: my field.png, 1 of 1/);
  }));

test("when storage is full it is said, and the page asks before it goes", () =>
  sandbox({}, async (page) => {
    await page.evaluate(() => {
      IDBObjectStore.prototype.put = () => {
        throw new DOMException("", "QuotaExceededError");
      };
    });
    await openField(page);
    assert.equal(await asksBeforeLeaving(page), false);
    await dig(page, 0);
    await says(page, /^Save this map.*storage is full/);
    assert.equal(await asksBeforeLeaving(page), true);
  }));

const asksBeforeLeaving = (page) => page.evaluate(() => !dispatchEvent(new Event("beforeunload", { cancelable: true })));

test("a match's set-up and its own map outlast a reload, and leaving a match is asked about", () =>
  visit("target", "web/", {}, async (page) => {
    await openField(page);
    await press(page, "Enter ArrowDown*3 ArrowRight ArrowDown*6 Enter ArrowDown*2 Enter ArrowDown Enter");
    await page.fill("#answer", "<b>Ann");
    await press(page, "Enter");
    await titled(page, /^<b>Ann/);
    assert.equal(await asksBeforeLeaving(page), false);
    await reload(page);
    await press(page, "Enter ArrowDown*9 Enter ArrowDown*2 Enter");
    await titled(page, /^<b>Ann/);
    await press(page, "Escape Escape ArrowUp*9 Enter");
    await titled(page, /^Duel/);
    assert.equal(await page.textContent("#notice"), "");

    // Playwright is not told of Firefox's prompt.
    if (process.env.BROWSER === "firefox") return assert.equal(await asksBeforeLeaving(page), true);

    // Back leaves the site, since this is the tab's first page.
    const asked = page.waitForEvent("dialog");
    await page.mouse.click(640, 400);
    await page.evaluate(() => void setTimeout(() => history.back()));
    const dialog = await asked;
    assert.equal(dialog.type(), "beforeunload");
    await dialog.dismiss();
    await titled(page, /^Paused/);
  }));

test("a cancelled touch sets off no blast", () =>
  sandbox({}, async (page) => {
    await openField(page);
    await press(page, "Digit5");
    await page.$eval("canvas", (canvas) => {
      canvas.setPointerCapture = () => {};
      const touch = { pointerType: "touch", pointerId: 7, clientX: 500, clientY: 500 };
      for (const type of ["pointerdown", "pointercancel"]) canvas.dispatchEvent(new PointerEvent(type, touch));
    });
    await frames(page, 3);
    assert.deepEqual(await colourAt(page, 500, 500), BROWN);
  }));
