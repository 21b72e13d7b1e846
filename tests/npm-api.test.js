// What each part of the npm package does. The library's own tests hold the results; these hold the way there.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import * as W from "../target/npm/index.js";

const { Body, Flight, Material, Shell, Terrain, Walker } = W;
const box = (x, y, width, height) => ({ x, y, width, height });
const field = () => Terrain.fromFunction(200, 100, (_, y) => (y < 50 ? Material.AIR : Material.DIRT));
const pixels = (width, height, colour) => ({ width, height, data: Uint8Array.from({ length: width * height * 4 }, (_, i) => colour[i % 4]) });

test("errors have a code", () => {
  const land = field();
  assert.throws(() => Terrain.load("map.png"), { code: "invalid", message: /await `open`/ });
  assert.throws(() => Terrain.load(Uint8Array.of(1, 2, 3)), { code: "unsupported" });
  assert.throws(() => Terrain.load(land.save().slice(0, 40)), { code: "damaged" });
  assert.throws(() => new Terrain(70_000, 1), { code: "tooLarge" });
  assert.throws(() => new Terrain(200, 100).applyPatch(land.patchSince(land)), { code: "wrongBase" });
  assert.throws(() => land.carve({ x: 0, y: 0, mask: {} }), { code: "invalid", message: /Mask/ });
  assert.throws(() => (new Walker().climb = "high"), { code: "invalid", message: /climb/ });
});

test("files open from buffers and blobs, alone or together", async () => {
  const [art, mask] = ["map", "mask"].map((name) => readFileSync(`docs/pictures/${name}.png`));
  const masked = Terrain.load(Uint8Array.from(art).buffer, { mask }).checksum();
  assert.notEqual(masked, (await Terrain.open(new Blob([art]))).checksum());
  assert.equal((await Terrain.openFiles([new File([mask], "a-mask.png"), new File([art], "a.png")])).checksum(), masked);
  assert.equal(Terrain.load(W.loadPicture(art), { mask: W.loadPicture(mask) }).checksum(), masked);
  assert.match(Terrain.load(pixels(1, 1, [0, 0, 0, 255])).warnings[0], /no air/);
});

test("changes that an upload threw away are given again", () => {
  const [land, watcher] = [field(), new W.Watcher()];
  assert.throws(() => watcher.draw(land, () => assert.fail("lost context")), /lost context/);
  assert.deepEqual(watcher.changes(land), [land.bounds]);
});

test("each fraction is a seed of its own", () => {
  assert.equal(new Set([0, 0.25, 0.5].map((seed) => Terrain.generate(200, 100, "caves", seed).checksum())).size, 3);
});

test("assignments take effect", () => {
  const [land, flight, shell] = [field(), new Flight(), new Shell(9, 9, 0, 0)];
  flight.acceleration = [1, 0];
  flight.acceleration[1] = 2;
  shell.velocity[0] = 5;
  shell.x = 20;
  flight.clone().step(land, shell);
  assert.deepEqual([shell.position, structuredClone(shell.velocity)], [[26, 10.5], [6, 2]]);
  const walker = new Walker({ maxSlope: 1, oneWay: Material.LOOSE_DIRT });
  walker.maxSlope = Infinity;
  assert.deepEqual([walker.maxSlope, walker.oneWay, walker.bounce], [Infinity, Material.LOOSE_DIRT, "axis"]);
});

test("a body that is moved into the air cannot jump, and its clone still can", () => {
  const worm = new Body(20, 41, 5, 9);
  new Walker().step(field(), worm, 0);
  const clone = worm.clone();
  worm.moveTo(20, 5);
  assert.deepEqual([worm.jump(2), clone.jump(2), clone.resize(field(), 5, 5), clone.y], [false, true, true, 45]);
});

test("many movers step as one does", () => {
  const [land, walker, flight] = [field(), new Walker(), new Flight({ bounce: "stop" })];
  land.setWalls({ ...land.walls(), left: true });
  const [bodies, shells, alone] = [new W.Bodies(), new W.Shells(), new Body(9, 0, 5, 9)];
  for (const body of [new Body(90, 0, 5, 9), alone]) bodies.add(body);
  for (let tick = 0; tick < 60; tick++) {
    walker.stepAll(land, bodies, [0, -1]);
    assert.deepEqual(bodies.lastStep(1), walker.step(land, alone, -1));
  }
  assert.deepEqual([[...bodies.walls()], [...bodies.positions().slice(2)]], [[0, -1], alone.position]);
  assert.throws(() => walker.stepAll(land, bodies, [1]), { code: "invalid" });
  assert.throws(() => bodies.get(2), { code: "invalid" });

  for (const x of [10, 30, 50]) shells.add(new Shell(x, x === 30 ? 0 : 45, 0, 9));
  const hits = flight.stepAll(land, shells, [box(48, 47, 5, 3)]);
  assert.deepEqual(hits.map(({ index, impact }) => [index, impact.target]), [[2, 0], [0, undefined]]);
  for (const { index } of hits) shells.remove(index);
  assert.deepEqual([shells.length, shells.get(0).x], [1, 30]);
  assert.deepEqual(flight.path(land, shells.get(0), 1000).at(-1), [30.5, 50]);
});

test("masks, poses, textures, art and restoring", () => {
  const land = field();
  const before = land.clone();
  const mask = W.Mask.fromPixels(pixels(3, 1, [1, 1, 1, 255])).posed({ angle: Math.PI / 2 });
  assert.deepEqual([land.overlapsMask(mask, 0, 48), land.carve({ mask, x: 0, y: 48 }).removed, mask.height], [true, 1, 3]);
  land.restore(land.bounds, before);
  assert.equal(land.checksum(), before.checksum());
  land.define(Material.CUSTOM, { isPowder: true, texture: W.posePicture(pixels(1, 1, [7, 8, 9, 255]), { scale: [2, 2] }) });
  land.setMaterials(box(0, 0, 2, 1), Uint8Array.of(Material.CUSTOM, Material.ICE));
  assert.deepEqual([land.colourAt(0, 0), [...land.materials(box(0, 0, 3, 1))]], [[7, 8, 9, 255], [16, 5, 0]]);
  assert.deepEqual([land.spec(Material.CUSTOM).isPowder, land.materialCounts()[Material.ICE], land.flow().sand], [true, 1, 1]);
  land.setArt(undefined, pixels(200, 100, [1, 2, 3, 255]));
  assert.deepEqual([land.colourAt(9, 9), land.storage().artBytes], [[1, 2, 3, 255], 80_000]);
  const minimap = new W.Minimap(4);
  assert.deepEqual([minimap.update(land), minimap.rgba().length], [[box(0, 0, 50, 25)], 5000]);
});

test("water, cover and places to stand", () => {
  const land = field();
  assert.deepEqual([land.pour(box(5, 49, 1, 2)), land.isWater(5, 49), land.waterIn(land.bounds), land.drain(land.bounds)], [1, true, 1, 1]);
  assert.deepEqual([land.exposure(5, 5, box(20, 20, 4, 4)), Math.round(land.groundBetween(5, 0, 5, 59))], [1, 10]);
  assert.deepEqual(new Walker().standingPlaces(land, box(7, 0, 1, 100), 5, 9), [[7, 41]]);
  assert.equal(land.leaves(box(0, 0, 1, 1), 1)[0].size, 32);
  assert.ok(Math.abs(W.atan2(...W.sinCos(1)) - 1) < 1e-6);
});

test("fluids, fire, reactions and the sea", () => {
  const [land, beam, { Fluid }] = [field(), box(10, 45, 20, 5), W];
  assert.deepEqual([land.add(beam, Material.WOOD), land.ignite(beam)], [100, 100]);
  for (let tick = 0; tick < 60 && land.flow().reactions === 0; ) tick++;
  assert.equal(land.reacted()[0].reaction.from[0], Material.EMBER);
  land.defineFluid(Fluid.CUSTOM, { density: 3, colour: [1, 2, 3, 255] });
  assert.deepEqual([land.add(box(90, 0, 2, 2), Fluid.CUSTOM), land.fluidAt(90, 0), land.fluidSpec(Fluid.CUSTOM).density], [4, Fluid.CUSTOM, 3]);
  const rot = { from: [Fluid.CUSTOM], to: [Material.SAND], chance: 1, crumbles: false };
  land.setReactions([rot]);
  assert.throws(() => land.setReactions([rot, rot]), /repeats/);
  land.flow();
  assert.deepEqual([land.reactions(), land.amountIn(land.bounds, Material.SAND)], [[rot], 4]);
  land.seaLevel = 48;
  assert.deepEqual([land.seaLevel, land.isLiquid(-9, 49), land.spill(box(60, 49, 3, 1), Fluid.OIL)], [48, true, 3]);
});

test("a rope holds, and a follower arrives", () => {
  const [land, walker, worm] = [field(), new Walker(), new Body(100, 20, 5, 9)];
  assert.equal(W.Rope.cast(land, worm, 102, 0), undefined);
  land.fill(box(90, 0, 30, 3), Material.ROCK);
  const rope = W.Rope.fromJSON(JSON.parse(JSON.stringify(W.Rope.cast(land, worm, 102, 0))));
  for (let tick = 0; tick < 60; tick++) rope.step(land, walker, worm, 0);
  assert.deepEqual([rope.holds, rope.points()[0], worm.y], [true, [102, 3], 20]);

  const [router, follower] = [new W.Router(walker, { speed: 1 }), new W.Follower(150, 41)];
  assert.equal(router.find(land, worm, 150, 41).arrives, true);
  for (let tick = 0; tick < 200; tick++) router.apply(land, worm, follower.input(router, land, worm));
  assert.deepEqual([follower.progress, worm.x], ["arrived", 150]);
});

test("a follower chases round what it finds deadly", () => {
  const [land, worm, follower] = [field(), new Body(20, 41, 5, 9), new W.Follower(60, 41)];
  const router = new W.Router(new Walker(), { speed: 1, workPerTick: 5000 });
  land.fill(box(100, 50, 4, 1), Material.ICE, "everything");
  follower.setCost(Material.ICE, Infinity);
  follower.setGoal(150, 41);
  do follower.search(router, land, worm);
  while (follower.isSearching);
  assert.deepEqual([follower.goal, follower.points().at(-1)], [[150, 41], [150, 41]]);
  while (follower.progress === "underway") {
    assert.notEqual(router.apply(land, worm, follower.input(router, land, worm)).ground, Material.ICE);
  }
  assert.equal(worm.x, 150);
});

test("a player jumps, swims and dives", () => {
  const [land, walker, worm] = [field(), new Walker(), new Body(20, 41, 5, 9)];
  const [controller, state] = [new W.Controller(walker, { graceTicks: 3 }), new W.ControllerState()];
  controller.step(land, worm, state, {});
  controller.step(land, worm, state, { jump: true });
  assert.deepEqual([controller.graceTicks, W.ControllerState.fromJSON(state.toJSON()).hasJumped], [3, true]);
  assert.throws(() => controller.step(land, worm, state, { jupm: true }), /jupm/);
  land.pour(box(0, 20, 200, 30));
  for (let tick = 0; tick < 200; tick++) walker.step(land, worm, 0);
  assert.ok(Body.fromJSON(JSON.parse(JSON.stringify(worm))).isSwimming);
  for (let tick = 0; tick < 200; tick++) walker.step(land, worm, 0, 1);
  assert.equal(worm.y, 41);
});

test("a shell pierces one target and stops at a disc", () => {
  const targets = [{ x: 80, y: 20, radius: 5 }, { ...box(30, 15, 5, 9), pierced: true }];
  const flight = new Flight({ bounce: "stop" });
  const { impact, passes } = flight.stepAmongTargets(field(), new Shell(0, 20, 100, 0), targets);
  assert.deepEqual([impact.target, passes], [0, [{ target: 1, pixel: [32, 20], beganInside: false }]]);
  const path = flight.pathAmongTargets(field(), new Shell(0, 20, 100, 0), 50, targets);
  assert.deepEqual([path.length, Math.round(path[0][0])], [1, 75]);
});

test("a theme changes looks alone, and sight and light follow the ground", () => {
  const land = field();
  const checksum = land.checksum();
  land.setTheme(W.themeNames()[2]);
  assert.deepEqual([land.checksum(), land.edges], [checksum, true]);
  const toml = (text) => ({ "theme.toml": new TextEncoder().encode(text) });
  land.loadTheme(toml('[materials.dirt]\nlook = "#00ff00"'));
  assert.ok(land.colourAt(100, 58)[1] > 200);
  assert.throws(() => land.loadTheme(toml("\nwal = 1")), /theme.toml: line 2/);

  const sight = land.sight(100, 20, 60);
  assert.deepEqual([sight.contains(100, 50), sight.contains(100, 51), sight.mask().width], [true, false, sight.area.width]);
  assert.ok(land.sightPolygon(100, 20, 60).every(([, y]) => y < 51));
  const light = new W.LightMap({ daylight: [0, 0, 0, 255], darkness: [9, 9, 9, 255] });
  light.update(land, [{ x: 40, y: 20, radius: 30 }]);
  assert.deepEqual([light.lightAt(40, 20)[0] > 240, light.lightAt(140, 20)[0], light.width * light.cellSize], [true, 9, 200]);
});

test("pieces lift, and chunks split and settle", () => {
  const [land, breaker, surface] = [field(), new W.Breaker(), new W.Surface()];
  assert.deepEqual(surface.chains(surface.update(land)[0])[0].points.at(-1), [128, 50]);
  land.fill(box(40, 10, 10, 40), Material.DIRT);
  breaker.update(land);
  const before = land.clone();
  const { bounds } = land.carve(box(0, 40, 100, 10));
  const other = land.clone();
  const piece = other.lift(other.cutLoose(before, bounds)[0]).posed({ angle: Math.PI / 2 });
  assert.deepEqual([piece.pixels().width, other.placePiece(piece, 0, 0).added], [30, 300]);

  const [chunk] = breaker.update(land);
  assert.equal(chunk.terrain.convexParts(chunk.terrain.bounds).length, 1);
  chunk.terrain.carve(box(0, 10, 10, 1));
  assert.deepEqual([chunk.split()[0].mass().pixels, chunk.mass().pixels, land.settle(chunk)], [100, 190, undefined]);
  chunk.corner[1] += 10;
  assert.equal(land.settle(chunk).added, 190);
});

test("ground falls with a body on it, throws debris and wears", () => {
  const [land, breaker, worm] = [field(), new W.Breaker(), new W.Body(40, 11, 5, 9)];
  land.fill(box(0, 20, 60, 8), Material.ICE);
  breaker.restart(land);
  land.carve(box(0, 20, 20, 8));
  const [spawn] = breaker.step(land, [worm]);
  assert.deepEqual([spawn.kind, breaker.chunk(spawn.chunk, land).mass().pixels], ["spawn", 320]);
  while (!breaker.atRest) breaker.step(land, [worm]);
  assert.deepEqual([worm.y, land.materialAt(40, 49)], [33, Material.ICE]);

  breaker.debrisShare = 1;
  const { removed, debris } = breaker.blast(land, W.Stamp.crater(6), 100, 50);
  assert.deepEqual([breaker.collect(land.bounds).length, breaker.throw(debris, 100, 50, 2)], [removed, removed]);
  assert.deepEqual([land.pierce(5, 0, 5, 99, 25).stop, land.wearAt(5, 52)], [[5, 52], 5]);
});
