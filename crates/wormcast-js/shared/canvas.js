import { Watcher } from "./core.js";

/** Whatever clears a canvas, such as setting its size, also resets its context. This odd value then goes. */
const MARK = 10.125;

/** @type {WeakMap<object, Watcher>} for each context, what it shows */
const watchers = new WeakMap();

/** @type {typeof import("./types.d.ts").updateCanvas} */
export function updateCanvas(context, terrain) {
  const { width, height } = terrain;
  const fits = context.canvas.width === width && context.canvas.height === height;
  if (!fits) Object.assign(context.canvas, { width, height });
  const watcher = (fits && context.miterLimit === MARK && watchers.get(context)) || new Watcher();
  watchers.set(context, watcher);
  context.miterLimit = MARK;

  /** @type {import("./types.d.ts").Rect[]} */
  const changed = [];
  watcher.draw(terrain, (area, rgba) => {
    const image = context.createImageData(area.width, area.height);
    image.data.set(rgba);
    context.putImageData(image, area.x, area.y);
    changed.push(area);
  });
  return changed;
}
