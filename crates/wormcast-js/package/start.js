import { Chunk, Router, Walker, initSync } from "./core.js";
import { addOptions, addProperties, linkPoint } from "./properties.js";

/** @param {Uint8Array<ArrayBuffer>} module */
export function start(module) {
  initSync({ module });
  addProperties();
  addOptions(new Router(new Walker()));
  linkPoint(Chunk.prototype, "corner");
}
