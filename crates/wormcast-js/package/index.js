import { Chunk, Router, Walker, initSync } from "./core.js";
import encoded from "./module.js";
import { addOptions, addProperties, linkPoint } from "./properties.js";

const text = atob(encoded);
const module = new Uint8Array(text.length);
// `Uint8Array.from` takes many times as long.
for (let index = 0; index < text.length; index++) module[index] = text.charCodeAt(index);
initSync({ module });
addProperties();
addOptions(new Router(new Walker()));
linkPoint(Chunk.prototype, "corner");

export * from "./api.js";
export { Breaker, Chunk, Follower, Router, Surface } from "./core.js";
