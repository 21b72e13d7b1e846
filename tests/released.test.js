// What the second release's site left in a browser's storage. The sample never changes.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { colourAt, frames, loaded, press, visit } from "./browser.js";
import { BROWN, WHITE, downloaded } from "./sandbox.js";

const stored = JSON.parse(readFileSync("tests/samples/browser-2.json", "utf8"));

/** Runs in the page. */
function restore({ local, session, database, version, store, keyPath, records }) {
  Object.assign(localStorage, local);
  Object.assign(sessionStorage, session);
  const opening = indexedDB.open(database, version);
  opening.onupgradeneeded = () => {
    const works = opening.result.createObjectStore(store, { keyPath });
    for (const record of records) works.put({ ...record, bytes: Uint8Array.from(atob(record.bytes), (letter) => letter.charCodeAt(0)) });
  };
  return new Promise((resolve) => (opening.onsuccess = () => resolve(opening.result.close())));
}

test("the work and the settings that the second release kept are there at the next visit", () =>
  // The manual's pages share the site's storage, and leave it alone.
  visit("target", "web/docs/guide.html", {}, async (page) => {
    await page.evaluate(restore, stored);
    await page.goto(new URL("../#sandbox", page.url()).href);
    await loaded(page);
    const { width, height, materials } = await downloaded(page, "k");
    assert.deepEqual({ width, height, materials }, { width: 600, height: 300, materials: { air: 60441, dirt: 119559 } });
    await page.mouse.move(640, 100);
    await frames(page, 100);
    assert.deepEqual([await colourAt(page, 300, 500), await colourAt(page, 500, 500)], [WHITE, BROWN]);

    await press(page, "m");
    await frames(page, 3);
    assert.match(await page.evaluate(() => localStorage.getItem("wormcast-settings")), /muted = false[^]*\[\["KeyQ"/);
  }));
