// Starts the scenes, and shows their frames.

import { listenForFiles, save } from "./files.js";
import init, { Host } from "./host.js";
import { listenForInput, pollGamepads } from "./input.js";
import { listenForLeaving } from "./leaving.js";
import { showLetters } from "./letters.js";
import { mapStore } from "./maps.js";
import { canvas, displaySize, element, showProblem } from "./page.js";
import { listenForAnswers, showPrompt } from "./prompt.js";
import { rooms } from "./rooms.js";
import { connect, send } from "./socket.js";
import { play } from "./sound.js";
import { lastMap, loadSettings, storeSettings } from "./storage.js";

/** With no frame for so many milliseconds, as in a hidden tab, an online match goes on by its messages. */
const UNSEEN = 40;

const address = location.origin + location.pathname + location.search;
const loading = element("loading", HTMLElement);
const notice = element("notice", HTMLElement);
let lastFrame = 0;

/**
 * Puts the changed parts of the frame on the canvas.
 * @param {Host} host
 * @param {WebAssembly.Memory} memory
 * @param {Uint32Array} changed
 */
function upload(host, memory, changed) {
  const [address, width, height, scale] = host.frame();
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  // Each of the frame's pixels covers a whole number of the display's.
  canvas.style.width = `${(width * scale) / devicePixelRatio}px`;
  canvas.style.height = `${(height * scale) / devicePixelRatio}px`;
  const image = new ImageData(new Uint8ClampedArray(memory.buffer, address, width * height * 4), width);
  for (let i = 0; i < changed.length; i += 4) {
    canvas.getContext("2d")?.putImageData(image, 0, 0, changed[i], changed[i + 1], changed[i + 2], changed[i + 3]);
  }
}

/**
 * Keeps the title, the address and the links in step with the scene.
 * @param {Host} host
 */
function showPlace(host) {
  const wanted = host.inSandbox ? `${address}#sandbox` : (host.link ?? address);
  if (canvas.dataset.confirmed !== (host.confirmed ?? "")) canvas.dataset.confirmed = host.confirmed ?? "";
  if (document.title === `${host.title} - wormcast` && canvas.dataset.address === wanted) return;
  document.title = `${host.title} - wormcast`;
  history.replaceState(null, "", (canvas.dataset.address = wanted));
  element("to-game", HTMLElement).ariaCurrent = String(!host.inSandbox);
  element("to-sandbox", HTMLElement).ariaCurrent = String(host.inSandbox);
}

/** @param {Host} host */
function followAddress(host) {
  host.inSandbox = location.hash === "#sandbox";
  canvas.focus();
  if (/^#room=/i.test(location.hash)) host.join(location.href);
  // The next frame puts the room back in the address, if a link has taken it out.
  delete canvas.dataset.address;
}

/** @returns {Host} */
function newHost() {
  /** @type {(isOpen: boolean, message?: Uint8Array) => void} */
  const hear = (isOpen, message) => {
    host.hear(isOpen, message, performance.now());
    if (performance.now() - lastFrame < UNSEEN) return;
    host.play(performance.now());
    showPlace(host);
  };
  /** @param {string} text */
  const copy = async (text) => navigator.clipboard.writeText(text);
  const server = document.querySelector("meta[name=wormcast-server]")?.getAttribute("content") || undefined;
  /** @type {import("./host.js").Page} */
  const page = {
    play,
    save,
    send,
    loadSettings,
    storeSettings,
    rooms,
    maps: mapStore(() => host),
    copy: (text) => void copy(text).then(() => host.notify("Copied"), () => host.notify("Copy the link from the address bar")),
    // A picker may take the focus at once, which the host cannot hear of while it is asking.
    pickFile: () => queueMicrotask(() => element("map-file", HTMLElement).click()),
    connect: (socketAddress) => connect(socketAddress, hear),
  };
  const host = new Host(page, address, server);
  return host;
}

async function start() {
  const { memory } = await init({ module_or_path: new URL("host_bg.wasm", import.meta.url) });
  const host = newHost();
  host.startKeeping(lastMap());
  followAddress(host);
  addEventListener("hashchange", () => followAddress(host));
  addEventListener("storage", () => host.readSettings());
  element("controls", HTMLElement).addEventListener("click", () => host.showControls());
  // Otherwise Enter and Space would work the last control again, and not the game.
  document.querySelector("header")?.addEventListener("click", () => canvas.focus());
  listenForInput(host);
  listenForLeaving(host);
  listenForFiles(host);
  listenForAnswers(host);

  requestAnimationFrame(function frame(now) {
    const began = performance.now();
    host.resize(...displaySize(), devicePixelRatio);
    pollGamepads(host);
    const changed = host.advance(now);
    if (changed.length > 0) upload(host, memory, changed);
    showLetters(host.letterings, host.frame()[3] / devicePixelRatio);
    showPlace(host);
    showPrompt(host);
    if (notice.textContent !== (host.notice ?? "")) notice.textContent = host.notice ?? "";
    if (!host.awaitsMap) loading.hidden = true;
    lastFrame = performance.now();
    host.noteWork(lastFrame - began);
    requestAnimationFrame(frame);
  });
}

addEventListener("error", (event) => showProblem(`wormcast has stopped: ${event.message}. Reload the page.`));
await start().catch((error) => {
  showProblem(`wormcast could not start: ${error}`);
  loading.hidden = true;
});
