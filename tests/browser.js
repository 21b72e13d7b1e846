// Chromium, and a server on 127.0.0.1 for it to visit.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:http";
import { chromium } from "playwright-core";
import sirv from "sirv";

export const PHONE = { viewport: { width: 390, height: 780 }, deviceScaleFactor: 3, hasTouch: true, isMobile: true };

export function wormcast(...args) {
  return execFileSync(process.env.WORMCAST ?? "target/release/wormcast", args, { encoding: "utf8" });
}

/** Opens a page from under `folder`, runs `use` on it, and fails on any error or request elsewhere. */
export async function visit(folder, path, options, use) {
  const server = createServer(sirv(folder, { dev: true })).listen(0, "127.0.0.1");
  await once(server, "listening");
  const origin = `http://127.0.0.1:${server.address().port}`;
  const browser = await chromium.launch({
    executablePath: process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim(),
    args: ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"],
  });
  try {
    const page = await browser.newPage({ viewport: { width: 1280, height: 752 }, ...options });
    const faults = [];
    page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("request", (request) => request.url().includes(origin) || faults.push(`asked for ${request.url()}`));
    await page.goto(`${origin}/${path}`);
    await page.locator("#loading").waitFor({ state: "hidden" });
    await frames(page, 3);
    await use(page);
    assert.deepEqual(faults, []);
  } finally {
    await browser.close();
    server.close();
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
