// Two servers behind nginx, set up by the text of docs/hosting.md. Only its ports and paths are changed.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { get } from "node:https";
import { tmpdir } from "node:os";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { bot, freePort, serve, until } from "./rooms.js";

function makeCertificate(folder, key) {
  const subject = ["-subj", "/CN=wormcast", "-addext", "subjectAltName=IP:127.0.0.1", "-addext", "basicConstraints=CA:FALSE"];
  const files = ["-keyout", `${folder}/wormcast.key`, "-out", `${folder}/wormcast.pem`];
  execFileSync("openssl", ["req", "-x509", "-nodes", "-days", "1", "-newkey", ...key, ...subject, ...files], { stdio: "pipe" });
}

/** The manual's two blocks, in a file that logs as a distribution's does. */
function configuration(folder, front, servers) {
  const [http, top] = [...readFileSync("docs/hosting.md", "utf8").matchAll(/```nginx\n([^]*?)```/g)].map((match) => match[1]);
  const site = http
    .replace(/127\.0\.0\.1:804([12])\b/g, (_, number) => new URL(servers[number - 1].origin).host)
    .replace("listen 443", `listen ${front}`)
    .replaceAll("/etc/ssl", folder);
  const temporary = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map((kind) => `${kind}_temp_path ${folder};`).join("");
  return `daemon off; pid ${folder}/pid; error_log ${folder}/error.log; ${top} http { access_log ${folder}/access.log; ${temporary} ${site} }`;
}

/** Starts it all, for as long as the test `t` lasts. */
async function hosting(t, key, flags) {
  const folder = mkdtempSync(`${tmpdir()}/wormcast-`);
  writeFileSync(`${folder}/index.html`, "the page");
  makeCertificate(folder, key);
  const servers = [await serve({ site: folder, flags }), await serve({ site: folder, flags })];
  const front = `127.0.0.1:${await freePort()}`;
  writeFileSync(`${folder}/nginx.conf`, configuration(folder, front, servers));
  const nginx = spawn("/usr/sbin/nginx", ["-c", `${folder}/nginx.conf`, "-e", "stderr"], { stdio: "inherit" });
  const ended = once(nginx, "exit");
  const bots = new AbortController();
  t.after(async () => {
    bots.abort();
    for (const process of [nginx, ...servers.map(({ server }) => server)]) process.kill();
    await ended;
    rmSync(folder, { recursive: true });
  });
  const ca = readFileSync(`${folder}/wormcast.pem`);
  const status = (path) =>
    new Promise((resolve) => get(`https://${front}${path}`, { ca }, (response) => resolve(response.resume().statusCode)).on("error", resolve));
  await until(async () => (await status("/")) === 200);
  const trusting = { ...process.env, SSL_CERT_FILE: `${folder}/wormcast.pem` };
  return {
    folder,
    servers,
    status,
    play: (code, ticks, env = trusting) => bot(`https://${front}/#room=${code}`, 2, ticks, { env, signal: bots.signal }),
    connections: () => Promise.all(servers.map(async ({ origin }) => (await (await fetch(`${origin}/health`)).json()).connections)),
  };
}

const ECDSA = ["ec", "-pkeyopt", "ec_paramgen_curve:P-256"];

test("a room stays whole while its server restarts, and no log of nginx holds its code", async (t) => {
  const { folder, servers, status, play, connections } = await hosting(t, ECDSA);
  const playing = Promise.all([play("secret-code", 600), play("secret-code", 600)]);
  await until(async () => (await connections()).includes(2));
  const before = await connections();
  const own = before.indexOf(2);
  await sleep(1500);

  servers[own].server.kill("SIGTERM");
  assert.deepEqual(await once(servers[own].server, "exit"), [0, null]);
  // The bots try again meanwhile. The site is served by the other server.
  await sleep(1500);
  assert.deepEqual([await status("/rooms/secret-code"), await status("/"), await status("/index.html")], [502, 200, 200]);
  servers[own] = await serve({ listen: new URL(servers[own].origin).host, site: folder });
  await until(async () => (await connections()).reduce((a, b) => a + b) === 2);
  assert.deepEqual(await connections(), before);
  const [first, second] = await playing;
  assert.deepEqual([first, first.ticks], [second, 600]);

  const logs = ["access", "error"].map((log) => readFileSync(`${folder}/${log}.log`, "utf8")).join("");
  assert.equal(await status("/rooms"), 200);
  assert.match(logs, /GET \/index.html/);
  assert.doesNotMatch(logs, /secret-code/);
});

test("both servers get rooms", async (t) => {
  const { servers, status } = await hosting(t, ECDSA);
  servers[0].server.kill();
  await once(servers[0].server, "exit");
  const statuses = await Promise.all(Array.from({ length: 40 }, (_, room) => status(`/rooms/shared-${room}`)));
  // The one that is left answers that this is no WebSocket.
  assert.deepEqual(new Set(statuses), new Set([400, 502]));
});

test("a visitor has a limit behind nginx", async (t) => {
  const { play, connections } = await hosting(t, ["rsa:2048"], ["--per-address", "1"]);
  // It waits for a second player until the test ends.
  play("crowded-room", 60).catch(() => {});
  await until(async () => (await connections()).includes(1));
  await assert.rejects(play("crowded-room", 60), /too many connections from your address/);
});

test("the desktop program refuses a certificate that it has no reason to trust, and says so", async (t) => {
  const { play } = await hosting(t, ECDSA);
  await assert.rejects(play("untrusted-room", 60, process.env), /certificate is not trusted/);
});
