/** `[x, y]` from the top left, with y pointing down. A pixel's numbers are rounded down. */
export type Point = [number, number];
/** Red, green, blue and alpha, from 0 to 255. */
export type Colour = [number, number, number, number];
/** Red, green and blue, from 0 to 255. */
export type Rgb = [number, number, number];
export interface Rect { x: number; y: number; width: number; height: number }
export interface Circle { x: number; y: number; radius: number }
export interface Capsule { from: Point; to: Point; radius: number }
export interface Polygon { corners: Point[] }
export type Shape = Rect | Circle | Capsule | Polygon;
/** RGBA pixels, row by row. An `ImageData` is one. */
export interface Pixels { width: number; height: number; data: Uint8ClampedArray | Uint8Array }
/** What is solid: all that stops bodies, or all that stops shots. */
export type Layer = "bodies" | "shots";
export type Side = "left" | "right" | "top" | "bottom";
export interface Sides { left: boolean; right: boolean; top: boolean; bottom: boolean }
/** What a fill may overwrite. */
export type Replace = "air" | "destructible" | "everything";
/** How a picture's pixels become materials. */
export type Rule = "alpha" | "colours" | "collision" | "liero" | "worms" | "key";
export interface LoadOptions {
  /** For error messages. A plain Liero level is known only by its ending, `.lev`. */
  name?: string;
  rule?: Rule;
  alphaThreshold?: number;
  /** A picture file that gives the materials: white air, grey dirt, black rock. */
  mask?: Uint8Array;
  /** This colour, and what is transparent, is air, and all else is dirt. With a mask, it is the mask's. */
  air?: Rgb;
  /** The most bytes that reading may take. By default 1 GiB for a saved terrain, and else 3 GiB. */
  memoryLimit?: number;
}
/** What is left out stays as it was. */
export interface MaterialSpec {
  name?: string;
  stopsBodies?: boolean;
  stopsShots?: boolean;
  /** From 0 to 255, which is indestructible. */
  hardness?: number;
  friction?: number;
  restitution?: number;
  colour?: Colour;
}
export interface WatcherOptions {
  /** Whether to leave out paint and art. */
  collisionOnly?: boolean;
  /** Cuts each rectangle to lie in one square of a grid with this side. */
  chunks?: number;
}
export interface Cut {
  /** Harder material is spared. By default only the indestructible is. */
  strength?: number;
  /** Whether to list the removed pixels. */
  debris?: boolean;
}
export interface Edit {
  bounds: Rect;
  /** These three count pixels. */
  removed: number;
  added: number;
  painted: number;
  debris: { pixel: Point; material: number; colour: Colour }[];
}
export type Cast =
  | { kind: "clear" }
  | { kind: "inside"; material: number }
  | { kind: "hit"; pixel: Point; free: Point; material: number; face: Side };
export interface Sweep {
  /** Where the box ends up. */
  area: Rect;
  /** What stopped it along each axis. */
  x?: { side: Side; material: number };
  y?: { side: Side; material: number };
  inside: boolean;
}
/** Distances are in pixels and times in ticks. */
export interface WalkerOptions {
  /** Gravity and wind. Default `[0, 0.1]`. */
  acceleration?: Point;
  /** The highest wall that it climbs. Default 3. */
  climb?: number;
  /** The distance that each pixel of a climb costs. Default 1. */
  climbCost?: number;
  /** The deepest drop that it follows. Default 3. */
  descend?: number;
  airControl?: number;
  braking?: number;
  restitution?: number;
  minBounceSpeed?: number;
  layer?: Layer;
}
export interface Step {
  /** The material that it stands on. */
  ground?: number;
  wall?: Side;
  ceiling: boolean;
  climbed: number;
  /** The speed of its hardest knock. */
  impactSpeed: number;
  /** Whether it began inside something solid, and so stayed put. */
  inside: boolean;
}
export interface FlightOptions {
  /** Gravity and wind. Default `[0, 0.1]`. */
  acceleration?: Point;
  bounce?: "normal" | "axis" | "stop";
  restitution?: number;
  friction?: number;
  layer?: Layer;
}
export interface Impact { pixel: Point; material: number; normal: Point; speed: number; bounces: number; inside: boolean }
