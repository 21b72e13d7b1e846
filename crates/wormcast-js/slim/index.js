import instantiate from "./core.js";
import { addProperties } from "./properties.js";

export * from "./api.js";

/** @type {Promise<void> | undefined} */
let ready;

/** Vite's dev server moves this script to `node_modules/.vite/deps`, and leaves the `.wasm` behind. */
const FROM_VITE = "../../wormcast/slim/core_bg.wasm";

function usualAddress() {
  const script = import.meta.url;
  return script.includes("/.vite/deps") ? new URL(FROM_VITE, script) : new URL("./core_bg.wasm", import.meta.url);
}

/** @type {typeof import("./entry.d.ts").default} */
export default function init(module = usualAddress()) {
  ready ??= instantiate({ module_or_path: /** @type {URL} */ (module) }).then(addProperties, (error) => {
    ready = undefined;
    throw error;
  });
  return ready;
}
