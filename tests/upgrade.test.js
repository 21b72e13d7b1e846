// A site that is upgraded under a browser which has the old one cached.
import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { extname } from "node:path";
import { test } from "node:test";
import { browse, loaded } from "./browser.js";

const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml", ".wasm": "application/wasm" };

test("a reload fetches every file of an upgrade, from a static host that says nothing of caching", async () => {
  const [version] = readFileSync("target/web/index.html", "utf8").match(/\?v=\w+/);
  let isUpgraded = false;
  const fetched = new Set();
  const server = createServer((request, response) => {
    const path = request.url.split("?")[0];
    let body = readFileSync(`target/web${path}`);
    // A build of other files differs in its version, as xtask's own test shows.
    if (isUpgraded && extname(path) !== ".wasm") body = body.toString().replaceAll(version, "?v=upgraded");
    // A browser fetches an icon when it pleases.
    if (extname(path) !== ".svg") fetched.add(path);
    // A browser takes a file that has not changed for years to be good for months.
    response.writeHead(200, { "Content-Type": TYPES[extname(path)], "Last-Modified": "Wed, 01 Jan 2020 00:00:00 GMT" }).end(body);
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  const origin = `http://127.0.0.1:${server.address().port}`;
  try {
    await browse(origin, async (open) => {
      const page = await open(`${origin}/index.html`);
      const everything = new Set(fetched);
      const reload = async () => {
        fetched.clear();
        await page.reload();
        await loaded(page);
        return fetched;
      };
      assert.ok(everything.has("/host_bg.wasm") && !(await reload()).has("/host.js"), "the browser caches");
      isUpgraded = true;
      assert.deepEqual(await reload(), everything);
    });
  } finally {
    server.close();
  }
});
