// Online play, through `wormcast serve`. TICKS=36000 makes the bad network's match ten minutes long.
import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { PHONE, browse, loaded, press, titled } from "./browser.js";
import { badNetwork, bot, chooseToMake, giveName, serving } from "./rooms.js";

async function watch(page) {
  // Each checksum that it confirms from now on, by tick.
  await page.$eval("canvas", (canvas) => {
    window.confirmed = {};
    const note = () => Object.assign(window.confirmed, Object.fromEntries([canvas.dataset.confirmed.split(" ")]));
    new MutationObserver(note).observe(canvas, { attributeFilter: ["data-confirmed"] });
  });
}

async function enter(page, name) {
  await giveName(page, name);
  await titled(page, /^(Room|Duel)/);
  await watch(page);
}

const confirms = (page, tick) =>
  page.waitForFunction((tick) => Object.keys(window.confirmed).some((own) => own >= tick), tick, { polling: 100, timeout: 120_000 });

/** No headless browser hides a tab, so this does what one would: no more frames, and an event. */
function hide(page) {
  return page.evaluate(() => {
    window.requestAnimationFrame = () => 0;
    document.dispatchEvent(new Event("visibilitychange"));
  });
}

test("two pages and a native bot agree, though one comes late, one is hidden and the host leaves", () =>
  serving((origin) =>
    browse(origin, async (open) => {
      const TICK = 1500;
      const host = await open(origin);
      await chooseToMake(host);
      await enter(host, "<b>Host");
      const link = host.url();
      assert.match(link, /#room=\w{16}$/);
      const hidden = await open(link);
      await enter(hidden, "Hidden");
      const native = bot(link, 8, TICK);
      await press(host, "Enter");
      await confirms(hidden, 60);
      await hide(hidden);
      await host.keyboard.down("f");
      await confirms(host, 240);

      const late = await open(link, PHONE);
      await enter(late, "Late");
      await titled(late, /^Duel/);
      await confirms(late, 360);
      await host.close();
      const { ticks, checksum, kills, removed, desyncs } = await native;
      assert.deepEqual([ticks, kills.length >= 4, removed > 1000, desyncs], [TICK, true, true, 0]);
      for (const page of [hidden, late]) {
        await confirms(page, TICK);
        assert.equal(await page.evaluate((tick) => window.confirmed[tick], TICK), checksum);
      }

      await late.reload();
      await loaded(late);
      await watch(late);
      await confirms(late, TICK + 60);
    }),
  ));

test("eight bots stay in step through delay, jitter, stalls and cuts", () =>
  serving(async (origin) => {
    const ticks = Number(process.env.TICKS ?? 1500);
    const network = await badNetwork(origin);
    const playing = Promise.all(Array.from({ length: 8 }, () => bot(`${network.origin}/#room=bad-network`, 8, ticks)));
    const began = Date.now();
    let troubles = 0;
    await sleep(6000);
    // A bot that is away at the last tick cannot tell of it, so the end is calm.
    while (Date.now() - began < (ticks / 60 - 9) * 1000) {
      [network.stall, network.cut, network.stall][troubles++ % 3]();
      await sleep(4000);
    }
    const reports = await playing.finally(network.close);
    console.log(`${troubles} stalls and cuts in ${(Date.now() - began) / 1000} s:`, reports[0]);
    for (const report of reports) assert.deepEqual(report, { ...reports[0], ticks, desyncs: 0 });
    assert.ok(reports[0].kills.length === 8 && reports[0].kills.some((kills) => kills > 0));
  }));
