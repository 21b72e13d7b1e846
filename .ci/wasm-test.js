// Cargo's runner for tests built for wasm. They cannot print there, and a failure traps.
import { readFileSync } from "node:fs";

const { instance } = await WebAssembly.instantiate(readFileSync(process.argv[2]));
const main = /** @type {(argc: number, argv: number) => number} */ (instance.exports.main);
process.exitCode = main(0, 0);
console.log(`wasm tests ended with status ${process.exitCode}`);
