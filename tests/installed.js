// A project away from the checkout, with the package that `cargo xtask npm` built, as its users get it.
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { after } from "node:test";

export const folder = mkdtempSync(join(tmpdir(), "wormcast-npm-"));
after(() => rmSync(folder, { recursive: true }));

export function run(program, ...args) {
  return execFileSync(program, args, { cwd: folder, encoding: "utf8", stdio: ["ignore", "pipe", "inherit"] });
}

writeFileSync(join(folder, "package.json"), '{ "type": "module" }');
run("npm", "install", "--offline", "--no-audit", run("npm", "pack", "--silent", resolve("target/npm")).trim());
