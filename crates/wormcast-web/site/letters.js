// Words that the game's own fonts lack, which the browser draws over the canvas.

import { element } from "./page.js";

const layer = element("letters", HTMLElement);

/**
 * @param {string[]} letterings as the host describes them
 * @param {number} scale how many CSS pixels make one of the frame's
 */
export function showLetters(letterings, scale) {
  while (layer.children.length > letterings.length) layer.lastChild?.remove();
  letterings.forEach((lettering, index) => {
    const span = /** @type {HTMLElement} */ (layer.children[index] ?? layer.appendChild(document.createElement("span")));
    const [x, y, width, height, color, text] = lettering.split("\t");
    const [left, top, room, size] = [x, y, width, height].map((pixels) => Number(pixels) * scale);
    Object.assign(span.style, { left: `${left}px`, top: `${top}px`, color });
    // Measuring makes the browser lay the page out, so it is done only for new words.
    if (span.textContent === text && span.dataset.size === String(size)) return;
    Object.assign(span, { textContent: text, dir: "auto" });
    span.dataset.size = String(size);
    Object.assign(span.style, { fontSize: `${size * 0.95}px`, lineHeight: `${size}px` });
    span.style.transform = `scaleX(${Math.min(1, room / span.offsetWidth)})`;
  });
}
