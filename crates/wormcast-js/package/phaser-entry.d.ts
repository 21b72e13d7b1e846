import type * as Phaser from "phaser";
import type { Breaker, Edit, FallEvent, LightMap, LoadOptions, Body, Lamp, Stamp, Terrain } from "./types.js";

export interface GroundOptions extends LoadOptions {
  /** One of `themeNames()`. */
  theme?: string;
  /** Whether it is dark where neither the sky nor a lamp reaches. Default false. */
  light?: boolean;
  /** Whether it steps its fluids and its falling ground 60 times a second. Default true. */
  simulate?: boolean;
}

/**
 * A game object that shows a terrain, with its falling ground, debris and light, and keeps up with every edit.
 * It is a container in the map's pixels, so what you add to it moves, scales and is lit with it.
 * It emits `"tick"` with the `FallEvent`s of each step.
 */
export class Ground extends Phaser.GameObjects.Container {
  /** Adds itself to `scene`. `map` is a terrain, or the key of a loaded texture. */
  constructor(scene: Phaser.Scene, x: number, y: number, map: Terrain | string, options?: GroundOptions);
  /** Edit it freely. To roll back, assign an earlier clone, and one of the breaker. */
  terrain: Terrain;
  /** It owns what is falling or flying. */
  breaker: Breaker;
  /** Assign one, or `undefined`, to turn light on or off. */
  light: LightMap | undefined;
  /** In the map's pixels. */
  lamps: Lamp[];
  /** Walkers, which ride falling ground and are not buried by sand. */
  bodies: Body[];
  simulate: boolean;
  /** Steps the fluids and the falling ground once. With `simulate` off, call it from your own loop. */
  tick(): FallEvent[];
  /** The pixel of the map at a point of the scene, such as a pointer's `worldX` and `worldY`. */
  toMap(x: number, y: number): [number, number];
  /** Makes a crater at a point of the scene, and throws debris. A radius is in the map's pixels. */
  blast(x: number, y: number, crater: number | Stamp): Edit;
}
