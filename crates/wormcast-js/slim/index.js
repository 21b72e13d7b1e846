import instantiate from "./core.js";
import { addProperties } from "./properties.js";

export * from "./api.js";

/** @type {Promise<void> | undefined} */
let ready;

/** @type {typeof import("./entry.d.ts").default} */
export default function init(module = new URL("./core_bg.wasm", import.meta.url)) {
  ready ??= instantiate({ module_or_path: /** @type {URL} */ (module) }).then(addProperties, (error) => {
    ready = undefined;
    throw error;
  });
  return ready;
}
