// Keys, the mouse, fingers and gamepads.

import { canvas, showProblem } from "./page.js";
import { showPrompt } from "./prompt.js";

/** @import { Host } from "./host.js" */

/** One notch of a wheel, in each of a wheel event's units: pixels, lines and pages. */
const NOTCH = [100, 3, 1];

/** The browser keeps these keys, and any with Ctrl, Alt or Meta. */
const BROWSER_KEYS = /^(Tab|F\d+)$/;
const MODIFIERS = /^(Control|Alt|Meta)/;

/** The bit of a pointer event's `buttons` for the main one. */
const MAIN_BUTTON = 1;

/**
 * @param {MouseEvent} event
 * @returns {[number, number]} where it is on the canvas, in the display's own pixels
 */
function place(event) {
  const { left, top } = canvas.getBoundingClientRect();
  return [(event.clientX - left) * devicePixelRatio, (event.clientY - top) * devicePixelRatio];
}

/** @param {Host} host */
function listenForKeys(host) {
  addEventListener("keydown", (event) => {
    if (event.target !== canvas && event.target !== document.body && /Enter|Space/.test(event.code)) return;
    if (!(event.ctrlKey || event.altKey || event.metaKey)) {
      if (!BROWSER_KEYS.test(event.code) || host.takesAnyKey) event.preventDefault();
      // A key that is still down from the form is not pressed anew.
      if (event.repeat && /Enter|Escape/.test(event.code)) return;
      showProblem(undefined);
      host.key(event.code, event.key, true);
      showPrompt(host);
    } else if (MODIFIERS.test(event.code)) {
      host.key(event.code, event.key, true);
    } else if (!event.altKey && host.shortcut(event.code, event.key, event.shiftKey)) {
      event.preventDefault();
    }
  });
  addEventListener("keyup", (event) => host.key(event.code, event.key, false));
}

/** @param {Host} host */
function listenForPointers(host) {
  // A mouse button that goes down or up while another is down comes only as a move.
  let buttons = 0;
  /** @type {(event: PointerEvent) => void} */
  const point = (event) => {
    if (event.type === "pointercancel") {
      if (event.pointerType !== "touch") buttons = 0;
      return host.cancelPointer(event.pointerType === "touch" ? event.pointerId : undefined);
    }
    const isDown = event.type === "pointermove" ? undefined : event.type === "pointerdown";
    if (isDown) {
      canvas.setPointerCapture(event.pointerId);
      showProblem(undefined);
    }
    if (event.pointerType === "touch") return host.pointer(event.pointerId, true, isDown, ...place(event));
    host.pointer(undefined, true, undefined, ...place(event));
    for (const bits of [MAIN_BUTTON, ~MAIN_BUTTON]) {
      const isHeld = (event.buttons & bits) !== 0;
      if (isHeld !== ((buttons & bits) !== 0)) host.pointer(undefined, bits === MAIN_BUTTON, isHeld, ...place(event));
    }
    buttons = event.buttons;
  };
  for (const type of /** @type {const} */ (["pointerdown", "pointermove", "pointerup", "pointercancel"])) {
    canvas.addEventListener(type, point);
  }
  // A phone shows its keyboard only for a field that is focused in a tap, after which the canvas must not take it.
  canvas.addEventListener("touchend", (event) => {
    if (event.cancelable) event.preventDefault();
    showPrompt(host);
  });
}

/** @param {Host} host */
export function listenForInput(host) {
  if (matchMedia("(pointer: coarse)").matches) host.expectTouch();
  listenForKeys(host);
  listenForPointers(host);
  addEventListener("blur", () => host.blur());
  canvas.addEventListener("contextmenu", (event) => event.preventDefault());
  const scroll = (/** @type {WheelEvent} */ event) => {
    event.preventDefault();
    host.wheel(-event.deltaY / NOTCH[event.deltaMode], ...place(event));
  };
  canvas.addEventListener("wheel", scroll, { passive: false });
  addEventListener("gamepaddisconnected", (event) => host.pad(event.gamepad.index, 0, 0, 0));
}

/** @returns {(Gamepad | null)[]} none on a page that is not secure, or whose server forbids them */
function gamepads() {
  try {
    return navigator.getGamepads();
  } catch {
    return [];
  }
}

/** @param {Host} host */
export function pollGamepads(host) {
  for (const pad of gamepads()) {
    // Another's axes may be anything, such as pedals that rest at one end.
    if (pad?.mapping !== "standard") continue;
    const buttons = pad.buttons.reduce((bits, button, bit) => bits | (Number(button.pressed) << bit), 0);
    host.pad(pad.index, buttons, pad.axes[0] ?? 0, pad.axes[1] ?? 0);
  }
}
