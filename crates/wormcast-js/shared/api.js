// All that both entries export.
import { Stamp, Terrain } from "./core.js";
import { openFiles, openPicture, openStamp, openTerrain } from "./sources.js";

Terrain.open = openTerrain;
Terrain.openFiles = openFiles;
Stamp.open = openStamp;

export {
  Bodies, Body, Controller, ControllerState, Flight, Island, Mask, Minimap, Piece, Rope, Shell, Shells, Stamp, Terrain,
  Walker, Watcher, atan2, loadPicture, posePicture, simulationVersion, sinCos,
} from "./core.js";
export { updateCanvas } from "./canvas.js";
export { openPicture };

/** @type {typeof import("./types.d.ts").Material} */
export const Material = Object.freeze({
  AIR: 0, DIRT: 1, ROCK: 2, LOOSE_DIRT: 3, BARRIER: 4, ICE: 5, BOUNCY: 6, SAND: 7,
  WOOD: 8, EMBER: 9, CHARCOAL: 10, STONE: 11, GUNPOWDER: 12, BURNING_GUNPOWDER: 13, ORE: 14, CUSTOM: 16,
});

/** @type {typeof import("./types.d.ts").Fluid} */
export const Fluid = Object.freeze({
  WATER: 128, OIL: 129, LAVA: 130, ACID: 131, STEAM: 132, SMOKE: 133, FIRE: 134, BURNING_OIL: 135, CUSTOM: 144,
});
