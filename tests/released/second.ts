// Follows what the second release's manual added. It never changes.
// @ts-ignore: Node's own types are not installed.
import { readFileSync } from "node:fs";
import {
  Bodies, Body, Breaker, Flight, Follower, Mask, Material, Minimap, Rope, Router, Shell, Shells, Stamp, Surface, Terrain,
  Walker, Watcher, atan2, openPicture, posePicture, simulationVersion, sinCos, updateCanvas,
} from "wormcast";
import init, * as slim from "wormcast/slim";

function same<T>(actual: T, expected: T): void {
  const [a, b] = [actual, expected].map((value) => JSON.stringify(value));
  if (a !== b) throw new Error(`${a} is not ${b}`);
}

function hasCode(attempt: () => unknown): boolean {
  try {
    attempt();
    return false;
  } catch (error) {
    return error instanceof Error && "code" in error && typeof error.code === "string";
  }
}

const { AIR, DIRT, ROCK, LOOSE_DIRT, ICE, BOUNCY, SAND, CUSTOM } = Material;
const box = (x: number, y: number, width: number, height: number) => ({ x, y, width, height });
const field = () => Terrain.fromFunction(200, 100, (_, y) => (y < 50 ? AIR : DIRT));
const sample = (name: string) => Uint8Array.from(readFileSync(`samples/${name}`));
const girder = { width: 3, height: 1, data: new Uint8ClampedArray(12).fill(255) };

// The example in the package's README, where it differs from the first.
{
  const land = Terrain.generate(640, 360, "islands", 7);
  const shot = land.castRay(200, 0, 200, 359);
  same(shot.kind === "hit" && land.stamp(Stamp.crater(24), ...shot.pixel).removed > 0, true);
}

// Opening. The picture is thirds of white, brown and black.
{
  const thirds = sample("thirds.png");
  const url = `data:image/png;base64,${btoa(String.fromCharCode(...thirds))}`;
  const lands = [await Terrain.open(url), await Terrain.open(new Blob([thirds])), Terrain.fromPixels(await openPicture(url), "colours")];
  for (const land of lands) same([land.materialAt(4, 4), land.materialAt(12, 4), land.materialAt(20, 4)], [AIR, DIRT, ROCK]);
  same(Terrain.load(thirds, { rule: "key", air: [0, 0, 0] }).materialAt(20, 4), AIR);
  same([lands[0].warnings.length, Terrain.load(thirds, { air: [1, 2, 3] }).warnings.length > 0], [0, true]);

  const [map, mask] = [sample("hedgewars/map.png"), sample("hedgewars/mask.png")];
  const files = [new File([map], "map.png"), new File([mask], "mask.png")];
  for (const land of [Terrain.loadFiles({ "map.png": map, "mask.png": mask }), await Terrain.openFiles(files)]) {
    same([...land.materials(box(0, 0, 5, 1))], [AIR, DIRT, ROCK, ICE, BOUNCY]);
  }
  same([hasCode(() => Terrain.load(Uint8Array.of(1))), hasCode(() => Terrain.load(thirds, { memoryLimit: 10 }))], [true, true]);
  same(hasCode(() => field().applyPatch(field().patchSince(field()), { memoryLimit: 1 << 24 })), false);
}

// Masks, poses, edits and queries.
{
  const land = field();
  const before = land.clone();
  const angle = atan2(...sinCos(Math.PI / 2));
  const mask = Mask.fromPixels(girder).posed({ angle });
  same([land.overlapsMask(mask, 9, 48), land.carve({ x: 9, y: 48, mask }).removed, posePicture(girder, { angle }).height], [true, 1, 3]);
  land.restore(land.bounds, before);
  same([land.checksum(), simulationVersion() >= 2], [before.checksum(), true]);
  land.setMaterials(box(105, 75, 1, 1), [ROCK]);
  land.stampShadowed(Stamp.crater(20), 100, 75);
  same([land.materialAt(90, 75), land.materialAt(110, 75)], [AIR, DIRT]);
  same([Math.round(land.groundBetween(5, 0, 5, 59)), land.exposure(5, 5, box(20, 20, 4, 4))], [10, 1]);
  same(new Walker().standingPlaces(land, box(7, 0, 1, 100), 5, 9), [[7, 41]]);
}

// Settings are options and properties, and many movers step in one call.
{
  const land = field();
  const walker = new Walker({ climb: 4, bounce: "stop", drag: 0, maxFallSpeed: 9, oneWay: LOOSE_DIRT, buoyancy: 1.5, waterDrag: 0.1 });
  walker.maxSlope = 1;
  same([walker.climb, walker.maxSlope], [4, 1]);
  const bodies = new Bodies();
  for (const x of [20, 90]) bodies.add(new Body(x, 41, 5, 9));
  walker.stepAll(land, bodies, Float32Array.of(1, -1));
  same([[...bodies.positions()].map(Math.round), [...bodies.walls()]], [[21, 41, 89, 41], [0, 0]]);

  const flight = new Flight({ bounce: "stop", drag: 0, maxFallSpeed: 999, buoyancy: 0, waterDrag: 0 });
  const shells = new Shells();
  shells.add(new Shell(9, 0, 0, 99));
  same(flight.stepAll(land, shells).map(({ index, impact }) => [index, impact.pixel]), [[0, [9, 50]]]);
  same(flight.step(land, new Shell(22, 0, 0, 99), [box(20, 41, 5, 9)])?.target, 0);
  same(flight.path(land, new Shell(9, 0, 0, 0), 5).length >= 5, true);

  const [worm, ball] = [new Body(0, 0, 5, 9), new Shell(60, 50, 0, 0, 2)];
  worm.position = [20, 41];
  same([worm.resize(land, 5, 5), worm.y, ball.moveFree(land, 9), ball.y], [true, 45, true, 47]);
}

// Sand and water.
{
  const land = field();
  land.define(CUSTOM, { isPowder: true });
  land.fill(box(100, 9, 1, 1), CUSTOM);
  land.carve(box(9, 50, 1, 1));
  land.pour(box(9, 50, 1, 1));
  land.loosen(box(30, 60, 1, 1));
  while (!land.flow([box(98, 41, 5, 9)]).atRest);
  same([land.materialAt(100, 40), land.materialAt(30, 60), land.isWater(9, 50), land.drain(land.bounds), land.waterIn(land.bounds)], [CUSTOM, SAND, true, 1, 0]);
  same(Terrain.generate(640, 360, "lakes", 7).waterIn(box(0, 0, 640, 360)) > 0, true);
}

// A rope and a route.
{
  const [land, walker, worm] = [field(), new Walker(), new Body(98, 20, 5, 9)];
  land.fill(box(0, 0, 200, 3), ROCK);
  const rope = Rope.cast(land, worm, 100, 0)!;
  rope.wind(0.5);
  rope.step(land, walker, worm, 0.03);
  same([rope.holds, rope.points().length], [true, 2]);

  const router = new Router(walker, { speed: 1, jump: 2, digCost: 0.02, flies: false, reach: 2, budget: 1_000_000 });
  const follower = new Follower(150, 70);
  same(router.find(land, worm, 150, 70)?.arrives, true);
  while (follower.progress === "underway") router.apply(land, worm, follower.input(router, land, worm));
  same(follower.progress, "arrived");
}

// Pieces, surfaces and chunks.
{
  const [land, breaker, surface] = [field(), new Breaker(), new Surface()];
  same(surface.chains(surface.update(land)[0])[0].points.length >= 2, true);
  land.fill(box(40, 10, 10, 40), DIRT);
  breaker.update(land);
  const before = land.clone();
  const { bounds } = land.carve(box(0, 40, 100, 10));
  const [lifted, detached] = [land.clone(), land.clone()];
  same(lifted.placePiece(lifted.lift(lifted.cutLoose(before, bounds)[0]), 100, 0).added, 300);
  same(detached.placeChunk(detached.detach(detached.islands(bounds, 999)[0])).added, 300);

  const [chunk] = breaker.update(land);
  same([chunk.terrain.convexParts(chunk.terrain.bounds).length, chunk.angle], [1, 0]);
  chunk.terrain.carve(box(0, 10, 10, 1));
  same(chunk.split()[0].mass().pixels, 100);
  while (!land.settle(chunk) && !chunk.isLostFrom(land)) chunk.corner[1] += 1;
  same(land.materialAt(45, 45), DIRT);
}

// Drawing.
{
  const [land, watcher, minimap] = [field(), new Watcher(), new Minimap(4)];
  const lent: number[][] = [];
  for (let frame = 0; frame < 2; frame++) watcher.draw(land, ({ x, y, width, height }, rgba) => lent.push([x, y, width, height, rgba.length]));
  same(lent, [[0, 0, 200, 100, 80_000]]);
  same(new Watcher({ collisionOnly: true, grid: 128 }).changes(land).length, 2);
  minimap.update(land);
  same(minimap.rgba().length, 5000);
}

// The slim entry, as `examples/pixi` uses it.
{
  await init(readFileSync(new URL(import.meta.resolve("wormcast/slim.wasm"))));
  const land = slim.Terrain.generate(640, 360, "lakes", 7);
  const [lemmings, watcher] = [new slim.Bodies(), new slim.Watcher()];
  lemmings.add(new slim.Body(300, 0, 2, 4));
  new slim.Walker({ buoyancy: 1.5 }).stepAll(land, lemmings, [0.5]);
  land.stamp(slim.Stamp.crater(22), 300, 300);
  same([watcher.changes(land), Terrain.load(land.save()).checksum()], [[box(0, 0, 640, 360)], land.checksum()]);
  land.flow();
}

// Node has no page, so these are only held to their types.
export async function onAPage(canvas: HTMLCanvasElement, gl: WebGL2RenderingContext, watcher: Watcher, data: ImageData) {
  const land = await Terrain.open("castle.png");
  await Promise.all([init(), Terrain.open(new Image()), Terrain.open(canvas), Terrain.openFiles(["map.png", "mask.png"])]);
  land.placeImage(posePicture(data, { scale: [-1, 1] }), 0, 0, ROCK);
  updateCanvas(canvas.getContext("2d")!, land);
  watcher.draw(land, ({ x, y, width, height }, rgba) =>
    gl.texSubImage2D(gl.TEXTURE_2D, 0, x, y, width, height, gl.RGBA, gl.UNSIGNED_BYTE, rgba));
}
