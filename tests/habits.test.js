// What people do to a page without thinking. These run in Firefox too.
import assert from "node:assert/strict";
import { test } from "node:test";
import { colourAt, frames, loaded, press, titled, visit } from "./browser.js";
import { BROWN, WHITE, openField, sandbox } from "./sandbox.js";

async function settled(page, ...points) {
  await page.mouse.move(640, 100);
  await frames(page, 100);
  return Promise.all(points.map((point) => colourAt(page, ...point)));
}

/** Firefox's driver has no fingers, so these are the events that a browser would make of them. */
function touch(page, type, pointerId, clientX, clientY) {
  return page.$eval("canvas", (canvas, [type, init]) => {
    canvas.setPointerCapture = () => {};
    canvas.dispatchEvent(new PointerEvent(type, { pointerType: "touch", ...init }));
  }, [`pointer${type}`, { pointerId, clientX, clientY }]);
}

test("work outlasts a reload and a closed tab, and Ctrl+Z undoes and redoes", () =>
  sandbox({}, async (page, open) => {
    await openField(page);
    for (const x of [300, 500]) await page.mouse.click(x, 500);
    await press(page, "Control+z Control+z Control+Shift+z");
    await page.reload();
    await loaded(page);
    assert.deepEqual(await settled(page, [300, 500], [500, 500]), [WHITE, BROWN]);
    await page.mouse.click(700, 500);
    await frames(page, 5);
    const url = page.url();
    await page.close();
    assert.deepEqual(await settled(await open(url, { beside: page }), [300, 500], [700, 500]), [WHITE, WHITE]);
  }));

test("a chord of buttons ends its stroke", () =>
  sandbox({}, async (page) => {
    await openField(page);
    await page.mouse.move(300, 500);
    await page.mouse.down({ button: "left" });
    await page.mouse.down({ button: "right" });
    await page.mouse.up({ button: "left" });
    await page.mouse.up({ button: "right" });
    await page.mouse.move(700, 500);
    assert.deepEqual(await settled(page, [300, 500], [500, 500]), [WHITE, BROWN]);
  }));

test("a second finger neither erases a stroke nor digs", () =>
  sandbox({}, async (page) => {
    await openField(page);
    await touch(page, "down", 7, 300, 500);
    await touch(page, "move", 7, 500, 500);
    await frames(page, 20);
    await touch(page, "down", 8, 900, 600);
    await touch(page, "up", 8, 900, 600);
    await touch(page, "up", 7, 500, 500);
    assert.deepEqual(await settled(page, [400, 500], [900, 600]), [WHITE, BROWN]);
  }));

test("after each of the page's controls, Enter goes to the game", () =>
  visit("target", "web/", {}, async (page) => {
    // A picker would wait for somebody to close it.
    await page.$$eval("input[type=file]", (pickers) => pickers.forEach((picker) => (picker.click = () => {})));
    for (const control of ["#to-game", "#open-map", "#open-stamp", "#controls", "text=Docs"]) {
      await page.click(control);
      await page.bringToFront();
      assert.equal(await page.evaluate("document.activeElement.id"), "screen", control);
      await titled(page, control === "#controls" ? /^Keys/ : /^Menu/);
      await press(page, "Escape Enter");
      await titled(page, /^Match/);
      await press(page, "Escape");
    }
    await page.click("#to-sandbox");
    await titled(page, /^Sandbox/);
    await press(page, "g");
    await titled(page, /^Duel/);
  }));

test("keys that are changed in one tab and a mute in an older one are both kept", () =>
  visit("target", "web/", {}, async (older, open) => {
    const newer = await open(older.url(), { beside: older });
    await press(newer, "ArrowUp*2 Enter ArrowDown Enter Tab q");
    await older.bringToFront();
    await older.waitForFunction(() => localStorage.getItem("wormcast-settings"));
    await press(older, "m");
    await older.reload();
    assert.match(await older.evaluate(() => localStorage.getItem("wormcast-settings")), /muted = true\nkeys = \[\["KeyQ"/);
  }));
