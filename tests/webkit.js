// A match in WebKit, against a native bot: `xvfb-run node tests/webkit.js`. It needs Debian's webkit2gtk-driver.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { writeFileSync } from "node:fs";
import { bot, freePort, serving, until } from "./rooms.js";

const TICK = 900;
const ENTER = "\uE007";

const port = await freePort();
const driver = spawn("WebKitWebDriver", [`--port=${port}`, "--host=127.0.0.1"], { stdio: "ignore" });

async function ask(method, path, body) {
  const response = await fetch(`http://127.0.0.1:${port}${path}`, { method, body: JSON.stringify(body) });
  const { value } = await response.json();
  assert.ok(response.ok, JSON.stringify(value));
  return value;
}

try {
  await serving(async (origin) => {
    await until(() => ask("GET", "/status").catch(() => false));
    const session = `/session/${(await ask("POST", "/session", { capabilities: {} })).sessionId}`;
    const run = (script) => ask("POST", `${session}/execute/sync`, { script, args: [] });
    const keys = (...actions) => ask("POST", `${session}/actions`, { actions: [{ type: "key", id: "keys", actions }] });
    const link = `${origin}/#room=webkit-room`;
    const native = bot(link, 2, TICK);
    await ask("POST", `${session}/url`, { url: link });
    await until(async () => (await run("return document.title")).startsWith("Your name"));
    await run(`document.querySelector("#answer").value = "小虫🐛";
      const canvas = document.querySelector("canvas");
      window.confirmed = [];
      new MutationObserver(() => confirmed.push(canvas.dataset.confirmed)).observe(canvas, { attributeFilter: ["data-confirmed"] });`);
    await keys({ type: "keyDown", value: ENTER }, { type: "keyUp", value: ENTER });
    await until(async () => (await run("return document.title")).startsWith("Duel"));
    await keys({ type: "keyDown", value: "f" }, { type: "keyDown", value: "d" });
    const { checksum, desyncs, removed } = await native;
    writeFileSync("target/shots/webkit.png", Buffer.from(await ask("GET", `${session}/screenshot`), "base64"));
    await until(async () => (await run("return confirmed")).includes(`${TICK} ${checksum}`));
    assert.deepEqual([desyncs, removed > 0], [0, true]);
    console.log(await run("return navigator.userAgent"), `agrees at tick ${TICK}`);
    await ask("DELETE", session);
  });
} finally {
  driver.kill();
}
