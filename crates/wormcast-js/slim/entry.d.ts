export * from "./types.js";

/**
 * Fetches and compiles the `.wasm` that lies beside this script. Await it before all else.
 * To take it from elsewhere, as in Node, pass its URL or its bytes.
 */
export default function init(module?: string | { href: string } | Uint8Array | ArrayBuffer): Promise<void>;
