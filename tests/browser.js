// A browser, and a server on 127.0.0.1 for it to visit. It is Chromium, unless BROWSER is "firefox".
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:http";
import { chromium, firefox } from "playwright-core";
import sirv from "sirv";

export const PHONE = { viewport: { width: 390, height: 780 }, deviceScaleFactor: 3, hasTouch: true, isMobile: true };
export const PROGRAM = process.env.WORMCAST ?? "target/release/wormcast";

export function wormcast(...args) {
  return execFileSync(PROGRAM, args, { encoding: "utf8" });
}

const which = (name) => execFileSync("which", [name], { encoding: "utf8" }).trim();

/** Debian's Firefox lacks a command that Playwright 1.66 sends, so its version is held. */
function launch() {
  if (process.env.BROWSER === "firefox") return firefox.launch({ channel: "moz-firefox", executablePath: which("firefox-esr") });
  return chromium.launch({
    executablePath: process.env.CHROMIUM ?? which("chromium"),
    args: ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"],
  });
}

/** Runs `use` with a way to open pages, and fails on any error in one, or any request to another origin. */
export async function browse(origin, use) {
  const browser = await launch();
  const faults = [];
  /** Beside another `page`, it is a tab that shares its storage. */
  const open = async (url, { beside, ...options } = {}) => {
    const context = beside?.context() ?? (await browser.newContext({ viewport: { width: 1280, height: 752 }, ...options }));
    const page = await context.newPage();
    page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("request", (request) => request.url().includes(origin) || faults.push(`asked for ${request.url()}`));
    await page.goto(url);
    await loaded(page);
    return page;
  };
  try {
    await use(open, faults);
    assert.deepEqual(faults, []);
  } finally {
    await browser.close();
  }
}

/** Opens a page from under `folder`, on a plain static host that adds any `headers`. */
export async function visit(folder, path, { headers = {}, ...options }, use) {
  const setHeaders = (response) => Object.entries(headers).forEach((header) => response.setHeader(...header));
  const server = createServer(sirv(folder, { dev: true, setHeaders })).listen(0, "127.0.0.1");
  await once(server, "listening");
  const origin = `http://127.0.0.1:${server.address().port}`;
  try {
    await browse(origin, async (open, faults) => use(await open(`${origin}/${path}`, options), open, faults));
  } finally {
    server.close();
  }
}

export async function loaded(page) {
  await page.locator("#loading").waitFor({ state: "hidden" });
  await frames(page, 3);
}

export function titled(page, pattern, timeout = 60_000) {
  return page.waitForFunction((source) => RegExp(source).test(document.title), pattern.source, { timeout, polling: 30 });
}

/** Their names, with `*N` after any that is pressed N times. */
export async function press(page, keys) {
  for (const [key, times = 1] of keys.split(" ").map((word) => word.split("*"))) {
    for (let i = 0; i < times; i++) await page.keyboard.press(key);
  }
}

export function frames(page, count) {
  return page.evaluate(async (count) => {
    while (count-- > 0) await new Promise(requestAnimationFrame);
  }, count);
}

/** The canvas's colour under a point of the page. */
export function colourAt(page, x, y) {
  return page.evaluate(([x, y]) => {
    const canvas = document.querySelector("canvas");
    const box = canvas.getBoundingClientRect();
    const scale = canvas.width / box.width;
    return [...canvas.getContext("2d").getImageData((x - box.x) * scale, (y - box.y) * scale, 1, 1).data];
  }, [x, y]);
}

/** From now on, `window.uploaded` counts the pixels that are put on a canvas. */
export function countUploads(page) {
  return page.evaluate(() => {
    const put = CanvasRenderingContext2D.prototype.putImageData;
    window.uploaded = 0;
    CanvasRenderingContext2D.prototype.putImageData = function (...args) {
      window.uploaded += (args[5] ?? args[0].width) * (args[6] ?? args[0].height);
      put.apply(this, args);
    };
  });
}
