// What a room remembers, its public list, and everyone's letters. Each screen is saved in target/shots.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { PHONE, PROGRAM, browse, frames, loaded, press, titled, wormcast } from "./browser.js";
import { chooseToMake, giveName, serve, serving, until } from "./rooms.js";

mkdirSync("target/shots", { recursive: true });

async function shoot(page, name) {
  await frames(page, 3);
  await page.screenshot({ path: `target/shots/room-${name}.png`, scale: "css" });
}

const get = async (origin, path) => (await fetch(origin + path)).json();
const listed = async (origin) => (await get(origin, "/rooms")).rooms;
const tickOf = async (page) => parseInt(await page.getAttribute("#screen", "data-confirmed")) || 0;

/** The words that the browser draws: those with a letter that the game's fonts lack. */
const lettered = (page) => page.locator("#letters span").allTextContents();
const shows = (page, text) => until(async () => (await lettered(page)).some((words) => words.includes(text)));

async function join(open, link, name, options) {
  const page = await open(link, options);
  await giveName(page, name);
  await titled(page, /^(Room|Duel)/);
  return page;
}

async function make(open, origin, name, options) {
  const page = await open(origin, options);
  await chooseToMake(page);
  await giveName(page, name);
  await titled(page, /^Room/);
  return page;
}

test("a phone's room is still the host's, as they set it, when a friend comes while they are away", () =>
  serving((origin) =>
    browse(origin, async (open) => {
      const host = await make(open, origin, "Ann", PHONE);
      // A deathmatch on a map of the host's own.
      await press(host, "ArrowDown*5 Enter ArrowDown ArrowRight");
      wormcast("generate", "--size", "500x300", "-o", "target/shots/岛.wcmap");
      await host.setInputFiles("#map-file", "target/shots/岛.wcmap");
      await shows(host, "岛");
      await shoot(host, "match-phone");
      const link = host.url();
      // A phone ends a page that is out of sight, and loads it again on return.
      await host.goto("about:blank");
      await until(async () => (await get(origin, "/health")).connections === 0);

      const friend = await join(open, `${link.toUpperCase()}.`, "Bob");
      await shows(friend, "岛");
      await shoot(friend, "waiting");
      await press(friend, "Enter");
      await friend.click("#to-game");
      await until(() => friend.url() === link);
      assert.match(await friend.title(), /^Room/);

      await host.goto(link);
      await titled(host, /^Room/);
      await shoot(host, "host-phone");
      await press(host, "ArrowDown*6 Enter Enter");
      await titled(host, /^Who may join/);
      await shoot(host, "door-phone");
      await until(async () => (await listed(origin)).length === 1);
      const [{ mode, map, players }] = await listed(origin);
      assert.deepEqual([mode, map, players], ["Deathmatch", "岛.wcmap", 2]);
      await press(host, "Escape ArrowUp*6 Enter");
      await titled(friend, /^Duel/);
    }),
  ));

test("a match outlasts a restart after which a reloaded page is first, and then a closed tab", async (t) => {
  let { origin, server } = await serve();
  t.after(() => server.kill());
  await browse(origin, async (open, faults) => {
    const host = await make(open, origin, "Ann");
    const link = host.url();
    const guest = await join(open, link, "鲍勃");
    await shows(host, "鲍勃");
    await press(host, "Enter");
    await until(async () => (await tickOf(guest)) >= 60);
    await guest.goto("about:blank");
    await until(async () => (await tickOf(host)) >= 420);

    const held = await tickOf(host);
    // The host's sockets fail until the guest is back.
    await host.evaluate(() => {
      window.Real = WebSocket;
      window.WebSocket = new Proxy(WebSocket, { construct: () => null });
    });
    server.kill();
    await once(server, "exit");
    await sleep(500);
    await shoot(host, "lost");
    ({ server } = await serve({ listen: new URL(origin).host }));
    await guest.goto(link);
    await titled(guest, /^Duel/);
    await host.evaluate(() => void (window.WebSocket = window.Real));
    await until(async () => (await get(origin, "/health")).connections === 2);
    await sleep(2500);
    // A page has no tick while it is being seated again.
    let resumed = 0;
    await until(async () => (resumed = await tickOf(host)) > 0);
    assert.ok(resumed >= Math.max(held, 420), `${resumed} after ${held}`);
    await until(async () => (await tickOf(guest)) >= resumed);

    const again = await open(origin, { beside: guest });
    await guest.close();
    await again.goto(link);
    await titled(again, /^Duel/);
    await press(host, "Escape");
    await titled(host, /^Room/);
    await shows(host, "鲍勃");
    await shoot(host, "in-match");
    await press(host, "ArrowDown*6 Enter");
    await titled(host, /^Who may join/);
    faults.length = 0;
  });
});

test("a wrong or cut link says that nobody is there, and makes no room", () =>
  serving((origin) =>
    browse(origin, async (open) => {
      const wrong = await open(`${origin}/#room=no-such-room`);
      await giveName(wrong, "Bob");
      await titled(wrong, /^Nobody is in this room/);
      await shoot(wrong, "nobody");
      assert.equal((await get(origin, "/health")).rooms, 0);
      const cut = await open(`${origin}/#room=abc`, PHONE);
      await titled(cut, /^Nobody is in this room/);
      await shoot(cut, "nobody-phone");
    }),
  ));

test("Play now starts a public room or joins the best, and the list has no private one", async (t) => {
  const folder = mkdtempSync(`${tmpdir()}/wormcast-`);
  t.after(() => rmSync(folder, { recursive: true }));
  await serving((origin) =>
    browse(origin, async (open) => {
      const secret = await make(open, origin, "Private");
      const first = await open(origin);
      await press(first, "ArrowDown*2 Enter Enter");
      await giveName(first, "Ann");
      await titled(first, /^Duel/);
      assert.notEqual(first.url(), secret.url());

      for (const name of ["Hills", "Pits"]) wormcast("generate", "--size", "400x240", "-o", `${folder}/${name}.wcmap`);
      writeFileSync(`${folder}/notes.txt`, "no map");
      const flags = ["--public", "--maps", folder, "--mode", "zone", "--goal", "1"];
      const options = { env: { ...process.env, XDG_DATA_HOME: `${folder}/.data` }, stdio: "ignore" };
      const keeper = spawn(PROGRAM, ["host", `${origin}/#room=always-open`, ...flags], options);
      t.after(() => keeper.kill());
      const summary = async () => (await listed(origin)).map(({ code, map, players }) => `${code} ${map} ${players}`);
      await until(async () => (await summary()).length === 2);
      const code = first.url().split("=")[1];
      assert.deepEqual((await summary()).map((line) => line.replace(/ \w+ 1$/, "")), [code, "always-open Hills 0"]);

      const [second, third] = [await open(origin, PHONE), await open(origin)];
      for (const [page, name] of [[second, "list-phone"], [third, "list"]]) {
        await press(page, "ArrowDown*2 Enter");
        await sleep(700);
        await shoot(page, name);
      }
      await press(second, "Enter");
      await giveName(second, "Bob");
      await titled(second, /^Duel/);
      assert.equal(second.url(), first.url());
      await Promise.all([secret, first, second].map((page) => page.close()));

      await press(third, "ArrowDown*3 Enter");
      await giveName(third, "Cy");
      await titled(third, /^Duel/);
      await until(async () => (await summary()).includes("always-open Pits 1"));
    }),
  );
});

test("a name and chat in any script show as text, outlast a click behind the form, and can be muted", () =>
  serving((origin) =>
    browse(origin, async (open) => {
      const host = await make(open, origin, "Ann");
      const guest = await open(host.url(), PHONE);
      await titled(guest, /^Your name/);
      await guest.keyboard.insertText("小虫🐛");
      await guest.tap("#screen", { position: { x: 20, y: 500 } });
      await shoot(guest, "name-phone");
      await press(guest, "Enter");
      await shows(host, "小虫🐛");
      const lines = ["<img/src=x>…", "مرحبا بالعالم", "नमस्ते दुनिया 👩‍🚀", "Nguyễn — Ștefan"];
      await press(guest, "ArrowDown*2");
      for (const line of lines) {
        await press(guest, "Enter");
        await titled(guest, /^Say/);
        await guest.keyboard.insertText(line);
        await guest.mouse.click(20, 600);
        await press(guest, "Enter");
        await shows(host, line);
      }
      assert.equal(await host.locator("#letters img").count(), 0);
      await shoot(host, "letters");
      await shoot(guest, "letters-phone");

      await press(host, "ArrowDown*4 Enter ArrowDown Enter");
      await shoot(host, "people");
      await press(host, "Escape");
      await frames(host, 3);
      assert.deepEqual(new Set(await lettered(host)), new Set(["小虫🐛"]));
      await press(host, "Enter ArrowDown*3 Enter");
      await titled(guest, /^Not connected/);
      await guest.reload();
      await loaded(guest);
      await titled(guest, /^Not connected/);
      await shoot(guest, "removed-phone");
    }),
  ));

test("a full room has its chat, and a phone's rows stay where they are", () =>
  serving((origin) =>
    browse(origin, async (open) => {
      const host = await make(open, origin, "Ann", PHONE);
      await press(host, "ArrowDown*2 Enter");
      await titled(host, /^Say/);
      await host.keyboard.insertText("你好");
      await press(host, "Enter");
      await shows(host, "你好");
      /** The top and bottom of the lit row, in the page's pixels. */
      const litRow = () =>
        host.$eval("canvas", (canvas) => {
          const { data } = canvas.getContext("2d").getImageData(Math.floor(canvas.width / 2) + 90, 0, 1, canvas.height);
          const isLit = Array.from({ length: canvas.height }, (_, y) => data.slice(y * 4, y * 4 + 3).join() === "255,200,60");
          const bottom = isLit.lastIndexOf(true) + 1;
          return [isLit.lastIndexOf(false, bottom - 1) + 1, bottom].map((y) => (y * canvas.clientHeight) / canvas.height);
        });
      const before = await litRow();
      const bots = Array.from({ length: 15 }, () => spawn(PROGRAM, ["join", host.url(), "--bot"], { stdio: "ignore" }));
      try {
        await until(async () => (await get(origin, "/health")).connections === 16);
        await press(host, "Enter");
        await titled(host, /^Say/);
        await host.keyboard.insertText("满了");
        await press(host, "Enter");
        await shows(host, "满了");
        await shoot(host, "full-phone");
        assert.deepEqual(await litRow(), before);
        assert.ok(before[1] - before[0] >= 39, `${before}`);
        await host.setViewportSize({ width: 780, height: 390 });
        await shoot(host, "full-sideways");
      } finally {
        bots.forEach((bot) => bot.kill());
      }
    }),
  ));
