// The types of what is written in JavaScript. They name nothing of the DOM, so they also serve in
// a worker and in Node.
/// <reference lib="esnext.disposable" />
import type { Contents, LoadOptions, Pixels, Rect, Terrain } from "./classes.js";

export * from "./classes.js";

/** The built-in materials. Your own 48 are `CUSTOM`, `CUSTOM + 1` and so on. */
export const Material: Readonly<Record<"AIR" | "DIRT" | "ROCK" | "LOOSE_DIRT" | "BARRIER" | "ICE" | "BOUNCY" | "SAND"
  | "WOOD" | "EMBER" | "CHARCOAL" | "STONE" | "GUNPOWDER" | "BURNING_GUNPOWDER" | "ORE" | "CUSTOM", number>>;

/** The built-in liquids and gases. Your own 32 are `CUSTOM`, `CUSTOM + 1` and so on. None has a material's number. */
export const Fluid: Readonly<Record<"WATER" | "OIL" | "LAVA" | "ACID" | "STEAM" | "SMOKE" | "FIRE" | "BURNING_OIL" | "CUSTOM", number>>;

/** A URL to fetch, a `Blob`, a `File`, a `Response`, or a file's bytes. */
export type FileSource = string | { href: string } | { arrayBuffer(): Promise<ArrayBuffer> } | Uint8Array | ArrayBuffer;

/** A file, pixels, or an image, a canvas or a bitmap. */
export type Source = FileSource | Contents | { width: number; height: number };

export interface OpenOptions extends Omit<LoadOptions, "mask"> {
  /** A picture that gives the materials: white air, grey dirt, black rock. */
  mask?: Source;
}

declare module "./classes.js" {
  namespace Terrain {
    /** Like `load`, from any source. */
    let open: (source: Source, options?: OpenOptions) => Promise<Terrain>;
    /** Like `loadFiles`, from URLs or `File`s, such as those of a dropped folder. */
    let openFiles: (files: Iterable<FileSource>, options?: OpenOptions) => Promise<Terrain>;
  }
  namespace Stamp {
    /** Like `load`, from any source. */
    let open: (source: Source) => Promise<Stamp>;
  }
}

/** The pixels of any source, for a girder, a mask or a texture. */
export function openPicture(source: Source): Promise<Pixels>;

/** A canvas's 2D context, on the screen or off it. */
export interface CanvasContext {
  readonly canvas: { width: number; height: number };
  miterLimit: number;
  createImageData(width: number, height: number): Pixels;
  putImageData(image: Pixels, x: number, y: number): void;
}

/**
 * Makes a canvas show `terrain`, at its size, by putting only what changed since the last call.
 * Draw nothing else on that canvas. Gives the rectangles that it put.
 */
export function updateCanvas(context: CanvasContext, terrain: Terrain): Rect[];
