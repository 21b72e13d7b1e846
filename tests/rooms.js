// Servers, bots and a bad network, all on 127.0.0.1.
import assert from "node:assert/strict";
import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { connect, createServer } from "node:net";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import { PROGRAM, press, titled } from "./browser.js";

/** Starts a server, and returns its address and its process. */
export async function serve({ listen = "127.0.0.1:0", site = "target/web", flags = [] } = {}) {
  const server = spawn(PROGRAM, ["serve", "--listen", listen, "--site", site, ...flags], { stdio: ["ignore", "pipe", "ignore"] });
  const [line] = await once(createInterface(server.stdout), "line", { signal: AbortSignal.timeout(30_000) });
  return { origin: line.match(/http:\S+/)[0], server };
}

/** Runs `use` with a server's address and its process. */
export async function serving(use, options) {
  const { origin, server } = await serve(options);
  try {
    await use(origin, server);
  } finally {
    server.kill();
  }
}

/** What a bot says of tick `ticks`. It is given three times as long as that should take, and a minute. */
export async function bot(link, players, ticks, options) {
  const args = ["join", link, "--bot", "--players", players, "--ticks", ticks, "--json"];
  const { stdout } = await promisify(execFile)(PROGRAM, args, { timeout: ticks * 50 + 60_000, ...options });
  return JSON.parse(stdout);
}

/** A proxy that adds 150 ms to each round trip and up to 40 of jitter, and can stall or cut a connection. */
export async function badNetwork(origin) {
  const lines = new Set();
  const proxy = createServer((near) => {
    const far = connect(new URL(origin).port, "127.0.0.1");
    const line = { stalledUntil: 0, cut: () => [near, far].forEach((end) => end.destroy()) };
    lines.add(line);
    for (const [from, to] of [[near, far], [far, near]]) {
      let passed = Promise.resolve();
      from.setNoDelay(true);
      from.on("data", (bytes) => {
        const due = Date.now() + 75 + Math.random() * 20;
        const wait = () => new Promise((resolve) => setTimeout(resolve, Math.max(due, line.stalledUntil) - Date.now()));
        passed = passed.then(() => (Math.max(due, line.stalledUntil) > Date.now() ? wait() : null)).then(() => to.write(bytes));
      });
      from.on("error", line.cut);
      from.on("close", () => lines.delete(line) && line.cut());
    }
  }).listen(0, "127.0.0.1");
  await once(proxy, "listening");
  const any = () => [...lines][Math.floor(Math.random() * lines.size)] ?? { cut() {} };
  return {
    origin: `http://127.0.0.1:${proxy.address().port}`,
    stall: () => (any().stalledUntil = Date.now() + 1000),
    cut: () => any().cut(),
    close: () => proxy.close(),
  };
}

/** From the menu, as far as the question of a name. */
export async function chooseToMake(page) {
  await press(page, "ArrowDown*2 Enter");
  await titled(page, /^Play online/);
  await press(page, "ArrowDown Enter");
}

export async function giveName(page, name) {
  await titled(page, /^Your name/);
  await page.fill("#answer", name);
  await page.keyboard.press("Enter");
}

export async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await new Promise((resolve) => server.close(resolve));
  return port;
}

export async function until(condition) {
  for (const began = Date.now(); !(await condition()); await sleep(50)) assert.ok(Date.now() - began < 90_000, `never: ${condition}`);
}
