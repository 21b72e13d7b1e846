import encoded from "./module.js";
import { start } from "./start.js";

const text = atob(encoded);
const module = new Uint8Array(text.length);
// `Uint8Array.from` takes many times as long.
for (let index = 0; index < text.length; index++) module[index] = text.charCodeAt(index);
start(module);

export * from "./api.js";
export { Breaker, Chunk, Follower, LightMap, Router, Surface, themeNames } from "./core.js";
