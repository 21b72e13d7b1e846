// The entry for Node, which has a quicker way to decode.
import encoded from "./module.js";
import { start } from "./start.js";

start(/** @type {any} */ (globalThis).Buffer.from(encoded, "base64"));

export * from "./api.js";
export { Breaker, Chunk, Follower, LightMap, Router, Surface, themeNames } from "./core.js";
