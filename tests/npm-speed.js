// Prints the npm package's import time and the time that 1,000 walkers take. Run it after `cargo xtask npm`.
import { readFileSync } from "node:fs";

const [WALKERS, TICKS] = [1000, 2000];

function timeWalkers({ Bodies, Body, Terrain, Walker }) {
  const land = Terrain.generate(4096, 2048, "caves", 1);
  const walker = new Walker();
  const places = walker.standingPlaces(land, land.bounds, 8, 14);
  const bodies = new Bodies();
  const walks = Float32Array.from({ length: WALKERS }, (_, index) => {
    bodies.add(new Body(...places[Math.floor((index * places.length) / WALKERS)], 8, 14));
    return index % 2 ? 1 : -1;
  });
  const times = Array.from({ length: TICKS }, () => {
    const start = performance.now();
    walker.stepAll(land, bodies, walks);
    bodies.walls().forEach((wall, index) => (walks[index] *= wall ? -1 : 1));
    bodies.positions();
    return performance.now() - start;
  });
  return times.sort((a, b) => a - b)[TICKS / 2].toFixed(2);
}

const before = process.cpuUsage();
const main = await import("../target/npm/node.js");
const { user, system } = process.cpuUsage(before);
console.log(`Import: ${((user + system) / 1000).toFixed(0)} ms of CPU`);

const slim = await import("../target/npm/slim/index.js");
await slim.default(readFileSync("target/npm/slim/core_bg.wasm"));
console.log(`A tick of ${WALKERS} walkers: ${timeWalkers(main)} ms, and ${timeWalkers(slim)} ms with the slim entry`);
