// Starts the scenes, and shows their frames.

import { listenForFiles, save } from "./files.js";
import init, { Host } from "./host.js";
import { listenForInput, pollGamepads } from "./input.js";
import { canvas, displaySize, element, showProblem } from "./page.js";
import { play } from "./sound.js";

const SETTINGS = "wormcast-settings";

/**
 * A browser may forbid storage. The keys then last as long as the page.
 * @param {(storage: Storage) => string | null | void} use
 * @returns {string}
 */
function withStorage(use) {
  try {
    return use(localStorage) ?? "";
  } catch {
    return "";
  }
}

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
  if (document.title === `${host.title} - wormcast`) return;
  document.title = `${host.title} - wormcast`;
  history.replaceState(null, "", host.inSandbox ? "#sandbox" : location.pathname + location.search);
  element("to-game", HTMLElement).ariaCurrent = String(!host.inSandbox);
  element("to-sandbox", HTMLElement).ariaCurrent = String(host.inSandbox);
}

async function start() {
  const { memory } = await init({ module_or_path: new URL("host_bg.wasm", import.meta.url) });
  const store = (/** @type {string} */ text) => void withStorage((storage) => storage.setItem(SETTINGS, text));
  const settings = withStorage((storage) => storage.getItem(SETTINGS));
  const host = new Host({ play, save, store }, ...displaySize(), settings, Math.random() * 2 ** 32);
  const followAddress = () => {
    host.inSandbox = location.hash === "#sandbox";
    canvas.focus();
  };
  followAddress();
  addEventListener("hashchange", followAddress);
  listenForInput(host);
  listenForFiles(host);

  requestAnimationFrame(function frame(now) {
    const began = performance.now();
    host.resize(...displaySize());
    pollGamepads(host);
    const changed = host.advance(now);
    if (changed.length > 0) upload(host, memory, changed);
    showPlace(host);
    host.noteWork(performance.now() - began);
    requestAnimationFrame(frame);
  });
}

addEventListener("error", (event) => showProblem(`wormcast has stopped: ${event.message}. Reload the page.`));
await start().catch((error) => showProblem(`wormcast could not start: ${error}`));
element("loading", HTMLElement).hidden = true;
