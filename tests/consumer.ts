// A user's script. It prints a checksum, or throws.
import { Body, Flight, Material, Shell, Stamp, Terrain, Walker, type Edit } from "wormcast";

function same(actual: unknown, expected: unknown): void {
  const [a, b] = [actual, expected].map((value) => JSON.stringify(value));
  if (a !== b) throw new Error(`${a} is not ${b}`);
}

function throws(attempt: () => unknown, words: string): void {
  try {
    attempt();
  } catch (error) {
    return same(error instanceof Error && error.message.includes(words) ? words : String(error), words);
  }
  throw new Error(`nothing was thrown, where "${words}" was expected`);
}

const land = Terrain.fromFunction(200, 100, (_, y) => (y < 50 ? Material.AIR : Material.DIRT));
same(land.outlines(land.bounds), [[[0, 50], [200, 50], [200, 100], [0, 100]]]);
same(land.castRay(10.9, 0, 10, 99), { kind: "hit", pixel: [10, 50], free: [10, 49], material: Material.DIRT, face: "top" });
same(land.sweep({ x: 0, y: 0, width: 4, height: 4 }, 5, 99).area, { x: 5, y: 46, width: 4, height: 4 });
same([land.normal(20, 50, 4), land.nearestFree({ x: 9, y: 52, width: 1, height: 1 }, 9)], [[0, -1], [9, 49]]);

const base = land.clone();
const edit: Edit = land.stamp(Stamp.crater(12), 150, 75, { debris: true });
same([edit.removed, edit.painted, edit.debris.length], [441, 268, 441]);
land.define(Material.CUSTOM, { name: "steel", hardness: 255, colour: [1, 2, 3, 255] });
same(land.fill({ x: 100, y: 40, width: 2, height: 10 }, Material.CUSTOM).added, 20);
same(land.carve({ from: [90, 42], to: [110, 42], radius: 3 }).removed, 0);
same([...land.rgba({ x: 100, y: 40, width: 1, height: 1 })], [1, 2, 3, 255]);
const plank = land.placeImage({ width: 1, height: 1, data: Uint8Array.of(9, 9, 9, 255) }, 30, 9, Material.DIRT);
same(land.removeIslands(plank.bounds, 5).removed, 1);

const patch = land.patchSince(base);
base.applyPatch(patch);
same([base.changedSince(land), Terrain.load(land.save()).changedSince(land)], [[], []]);

const [walker, flight] = [new Walker({ climb: 2 }), new Flight({ bounce: "axis", restitution: 0.7 })];
const [worm, shell] = [new Body(60, 0, 5, 9), new Shell(20, 10, 0.13, -1)];
const advance = (body: Body, shot: Shell) => {
  for (let tick = 0; tick < 50; tick++) flight.step(land, shot);
  return Array.from({ length: 50 }, () => walker.step(land, body, 0.7)).pop();
};
advance(worm, shell);
const [savedWorm, savedShell] = JSON.parse(JSON.stringify([worm, shell]));
const twins = [Body.fromJSON(savedWorm), Shell.fromJSON(savedShell)] as const;
same([advance(worm, shell)?.wall, advance(...twins)?.ground, worm.x], ["right", Material.DIRT, 95]);
same(twins, [worm, shell]);

/** A row of pixels as a BMP file, which is simple enough to write here. */
function picture(...colours: number[][]): Uint8Array {
  const header = new Int32Array([0, 0, 122, 108, colours.length, 1, 0x20_0001, 3, 0, 0, 0, 0, 0, 0xff, 0xff00, 0xff_0000, 0xff << 24]);
  return Uint8Array.of(66, 77, ...new Uint8Array(header.buffer), ...new Array<number>(52).fill(0), ...colours.flat());
}
const row = (map: Terrain) => [0, 1, 2].map((x) => map.materialAt(x, 0)).join("");
const [brown, black, white] = [[150, 90, 40, 255], [0, 0, 0, 255], [255, 255, 255, 255]];
const art = picture(black, brown, brown);
const mask = picture([0, 0, 0, 0], white, [255, 0, 0, 255]);
same([Terrain.load(art, { mask }), Terrain.loadFiles({ "hill-mask.bmp": mask, "hill.bmp": art })].map(row), ["012", "012"]);
same([row(Terrain.load(art)), Terrain.load(picture(brown, brown, brown)).warnings[0].includes("no air")], ["011", true]);
same(row(Terrain.load(picture(black, white, brown), { air: [0, 0, 0], moreAir: [[255, 255, 255]] })), "001");
same(row(Terrain.fromPixels({ width: 3, height: 1, data: Uint8Array.from([white, white, black].flat()) })), "001");
same([row(Terrain.load(art, { air: [0, 0, 0] })), Terrain.load(art, { air: [0, 0, 0] }).warnings], ["011", []]);
const foreign = Stamp.load(picture(brown, black, brown));
same([foreign.warning?.includes("no hole"), foreign.keyed([0, 0, 0]).warning], [true, undefined]);
same(land.stamp(foreign.keyed([0, 0, 0]), 5, 90).removed, 1);
throws(() => Terrain.load(land.save(), { memoryLimit: 1000 }), "memory limit");
throws(() => base.applyPatch(land.patchSince(base), { memoryLimit: 10 }), "memory limit");

throws(() => base.applyPatch(patch), "patch");
throws(() => Terrain.load(Uint8Array.of(1, 2, 3), { name: "odd.lev" }), "odd.lev");
throws(() => new Terrain(0, 70_000), "70000");
throws(() => land.carve({ x: NaN, y: 0, radius: 3 }), "not a number");
throws(() => land.fill(land.bounds, 99), "not a material");
throws(() => Body.fromJSON({}), "missing field");
// @ts-expect-error: the types refuse it too.
throws(() => new Walker({ clim: 2 }), "unknown option `clim`");
// @ts-expect-error: a circle needs a radius.
throws(() => land.carve({ x: 1, y: 2 }), "shape");

console.log(Terrain.generate(640, 360, "islands", 7).checksum());
