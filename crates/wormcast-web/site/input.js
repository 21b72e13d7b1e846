// Keys, the mouse, fingers and gamepads.

import { canvas } from "./page.js";

/** @import { Host } from "./host.js" */

/** One notch of a wheel, in each of a wheel event's units: pixels, lines and pages. */
const NOTCH = [100, 3, 1];

/** The browser keeps these keys, and any with Ctrl, Alt or Meta. */
const BROWSER_KEYS = /^(Tab|F\d+)$/;

/**
 * @param {MouseEvent} event
 * @returns {[number, number]} where it is on the canvas, in the display's own pixels
 */
function place(event) {
  const { left, top } = canvas.getBoundingClientRect();
  return [(event.clientX - left) * devicePixelRatio, (event.clientY - top) * devicePixelRatio];
}

/** @param {Host} host */
export function listenForInput(host) {
  if (matchMedia("(pointer: coarse)").matches) host.expectTouch();

  addEventListener("keydown", (event) => {
    const pressesControl = event.target !== canvas && event.target !== document.body && /Enter|Space/.test(event.code);
    const closesControls = event.code === "Escape" && document.querySelector(":popover-open");
    if (event.ctrlKey || event.altKey || event.metaKey || pressesControl || closesControls) return;
    if (!BROWSER_KEYS.test(event.code)) event.preventDefault();
    host.key(event.code, true);
  });
  addEventListener("keyup", (event) => host.key(event.code, false));
  addEventListener("blur", () => host.blur());
  document.addEventListener("visibilitychange", () => host.blur());

  /** @type {(isDown: boolean | undefined) => (event: PointerEvent) => void} */
  const point = (isDown) => (event) => {
    if (isDown) canvas.setPointerCapture(event.pointerId);
    host.pointer(event.pointerType === "touch" ? event.pointerId : undefined, event.button <= 0, isDown, ...place(event));
  };
  canvas.addEventListener("pointerdown", point(true));
  canvas.addEventListener("pointermove", point(undefined));
  canvas.addEventListener("pointerup", point(false));
  canvas.addEventListener("pointercancel", point(false));
  canvas.addEventListener("contextmenu", (event) => event.preventDefault());
  const scroll = (/** @type {WheelEvent} */ event) => {
    event.preventDefault();
    host.wheel(-event.deltaY / NOTCH[event.deltaMode], ...place(event));
  };
  canvas.addEventListener("wheel", scroll, { passive: false });
  addEventListener("gamepaddisconnected", (event) => host.pad(event.gamepad.index, 0, 0, 0));
}

/** @param {Host} host */
export function pollGamepads(host) {
  // A page that is not secure has no gamepads.
  for (const pad of navigator.getGamepads?.() ?? []) {
    if (!pad) continue;
    const buttons = pad.buttons.reduce((bits, button, bit) => bits | (Number(button.pressed) << bit), 0);
    host.pad(pad.index, buttons, pad.axes[0] ?? 0, pad.axes[1] ?? 0);
  }
}
