import { Watcher, initSync } from "./core.js";
import encoded from "./module.js";

initSync({ module: Uint8Array.from(atob(encoded), (byte) => byte.charCodeAt(0)) });

export { Body, Flight, Shell, Stamp, Terrain, Walker, Watcher } from "./core.js";

export const Material = Object.freeze({ AIR: 0, DIRT: 1, ROCK: 2, LOOSE_DIRT: 3, BARRIER: 4, ICE: 5, BOUNCY: 6, CUSTOM: 16 });

/** @type {WeakMap<object, Watcher>} for each context, what it shows */
const watchers = new WeakMap();

/** @type {typeof import("./index.d.ts").updateCanvas} */
export function updateCanvas(context, terrain) {
  const { width, height } = terrain;
  const fits = context.canvas.width === width && context.canvas.height === height;
  if (!fits) Object.assign(context.canvas, { width, height });
  const watcher = (fits && watchers.get(context)) || new Watcher();
  watchers.set(context, watcher);
  const changed = watcher.changes(terrain);
  for (const area of changed) {
    const image = context.createImageData(area.width, area.height);
    image.data.set(terrain.rgba(area));
    context.putImageData(image, area.x, area.y);
  }
  return changed;
}
