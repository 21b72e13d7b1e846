/// <reference lib="dom" />
/// <reference lib="esnext.disposable" />
import type { Rect, Terrain } from "./core.js";

export { Body, Flight, Shell, Stamp, Terrain, Walker, Watcher } from "./core.js";
export type {
  Capsule, Cast, Circle, Colour, Cut, Edit, FlightOptions, Impact, Layer, LoadOptions, MaterialSpec, Pixels, Point,
  Polygon, Rect, Replace, Rgb, Rule, Shape, Side, Sides, Step, Sweep, WalkerOptions, WatcherOptions,
} from "./core.js";

/** The built-in materials. Your own 48 are `CUSTOM`, `CUSTOM + 1` and so on. */
export const Material: Readonly<Record<"AIR" | "DIRT" | "ROCK" | "LOOSE_DIRT" | "BARRIER" | "ICE" | "BOUNCY" | "CUSTOM", number>>;

/**
 * Makes a canvas show `terrain`, at its size, by putting only what changed since the last call.
 * Draw nothing else on that canvas. Gives the rectangles that it put.
 */
export function updateCanvas(context: CanvasRenderingContext2D | OffscreenCanvasRenderingContext2D, terrain: Terrain): Rect[];
