// Follows the first release's manual, and the types that it points to. It never changes.
import { Body, Flight, Material, Shell, Stamp, Terrain, Walker, updateCanvas } from "wormcast";
import type * as W from "wormcast";

function same<T>(actual: T, expected: T): void {
  const [a, b] = [actual, expected].map((value) => JSON.stringify(value));
  if (a !== b) throw new Error(`${a} is not ${b}`);
}

const { AIR, DIRT, ROCK, LOOSE_DIRT, BARRIER, ICE, BOUNCY, CUSTOM } = Material;
same([AIR, DIRT, ROCK, LOOSE_DIRT, BARRIER, ICE, BOUNCY, CUSTOM], [0, 1, 2, 3, 4, 5, 6, 16]);

const layers: W.Layer[] = ["bodies", "shots"];
const rules: W.Rule[] = ["alpha", "colours", "collision", "liero", "worms"];
const replacements: W.Replace[] = ["air", "destructible", "everything"];
const colour: W.Colour = [150, 90, 40, 255];
const pixels: W.Pixels = { width: 2, height: 1, data: Uint8ClampedArray.of(255, 255, 255, 255, ...colour) };
// One black pixel, as a GIF.
const picture = Uint8Array.from(atob("R0lGODlhAQABAIAAAAAAAP///ywAAAAAAQABAAACAkQBADs="), (letter) => letter.charCodeAt(0));

const options: W.LoadOptions = { name: "dot.gif", rule: rules[0], alphaThreshold: 9, mask: picture };
same([Terrain.load(picture, options).materialAt(0, 0), Terrain.load(picture, { rule: "alpha" }).materialAt(0, 0)], [ROCK, DIRT]);
// With the changelog's step: `fromPixels` now finds the air by itself, unless it is given a rule.
same([Terrain.fromPixels(pixels, "alpha").materialAt(0, 0), Terrain.fromPixels(pixels, rules[1]).materialAt(0, 0)], [DIRT, AIR]);
same([Terrain.generate(640, 360, "caves", 7).materialAt(-1, 0), Terrain.generate(640, 360, "islands", 7).materialAt(-1, 0)], [ROCK, AIR]);
same(Terrain.load(new Uint8Array(504 * 350).fill(12), { name: "plain.lev" }).materialAt(0, 0), DIRT);
let thrown: unknown;
try {
  Terrain.load(Uint8Array.of(1, 2, 3));
} catch (error) {
  thrown = error;
}
same(thrown instanceof Error, true);
const empty = new Terrain(3, 4);
same<[number, number, W.Rect]>([empty.width, empty.height, empty.bounds], [3, 4, { x: 0, y: 0, width: 3, height: 4 }]);
empty.free();

const land = Terrain.fromFunction(200, 100, (_: number, y: number) => (y < 50 ? AIR : DIRT));
const walls: W.Sides = { left: true, right: false, top: false, bottom: true };
const spec: W.MaterialSpec = { name: "steel", stopsBodies: true, stopsShots: false, hardness: 80, friction: 0.5, restitution: 0.1, colour };
land.setWalls(walls);
land.define(CUSTOM, spec);
const base: Terrain = land.clone();

const box: W.Rect = { x: 9, y: 52, width: 1, height: 1 };
same<boolean[]>([land.isSolid(-1, 0), land.isSolid(5, 5, layers[1]), land.overlaps(box), land.overlaps(box, layers[0])], [true, false, true, true]);
same<(W.Point | undefined)[]>([land.nearestFree(box, 9, "bodies"), land.normal(20, 49, 4, "shots")], [[9, 49], [0, -1]]);
same<W.Point[][]>(land.outlines(land.bounds, 1, "bodies"), [[[0, 50], [200, 50], [200, 100], [0, 100]]]);
same<W.Cast[]>([land.castRay(10, 0, 10, 99, "shots"), land.castRay(1, 1, 2, 2), land.castRay(1, 60, 2, 2)], [
  { kind: "hit", pixel: [10, 50], free: [10, 49], material: DIRT, face: "top" }, { kind: "clear" }, { kind: "inside", material: DIRT },
]);
const sweep: W.Sweep = land.sweep({ x: 3, y: 0, width: 4, height: 4 }, -5, 99, "bodies");
same<[number, W.Side?, number?, boolean?]>([sweep.area.y, sweep.x?.side, sweep.y?.material, sweep.inside], [46, "left", DIRT, false]);

const circle: W.Circle = { x: 150, y: 75, radius: 1 };
const capsule: W.Capsule = { from: [160, 75], to: [163, 75], radius: 0 };
const polygon: W.Polygon = { corners: [[170, 70], [172, 70], [172, 73], [170, 73]] };
const shapes: W.Shape[] = [box, circle, capsule, polygon];
const cut: W.Cut = { strength: 20, debris: true };
same(shapes.map((shape) => land.paint(shape, colour).painted), [1, 5, 4, 6]);
const edit: W.Edit = land.carve(box, cut);
same([edit.bounds, edit.removed, edit.debris[0].pixel, edit.debris[0].material, edit.debris[0].colour], [box, 1, [9, 52], DIRT, colour]);
same(replacements.map((replace) => land.fill(circle, CUSTOM, replace).added), [0, 5, 5]);
same(land.removeIslands(land.placeImage(pixels, 30, 9, DIRT, "air").bounds, 5).removed, 2);
const stamps = [Stamp.crater(2), Stamp.fromPixels(pixels), Stamp.load(picture)];
same(stamps.map((stamp, i) => land.stamp(stamp, 20 + i * 20, 80, cut).removed), [13, 1, 0]);
same([...land.rgba({ x: 150, y: 75, width: 1, height: 1 })], colour);

const changed: W.Rect[] = land.changedSince(base);
const [patch, saved]: Uint8Array[] = [land.patchSince(base), land.save()];
base.applyPatch(patch);
same([changed.length > 0, base.checksum(), Terrain.load(saved).checksum()], [true, land.checksum(), land.checksum()]);

const walking: W.WalkerOptions = {
  acceleration: [0, 0.2], climb: 2, climbCost: 1, descend: 2, airControl: 1, braking: 0.1, restitution: 0, minBounceSpeed: 1, layer: "bodies",
};
const body = new Body(60, 0, 5, 9);
body.moveTo(70, 41);
const step: W.Step = new Walker(walking).step(land, body, 1);
same([step.ground, step.wall, step.ceiling, step.climbed, step.impactSpeed, step.inside], [DIRT, undefined, false, 0, 0, false]);
same([body.x, body.y, body.area.width, body.onGround, body.leftMap(land), body.jump(2)], [71, 41, 5, true, undefined, true]);
body.push(1, 0);
same<W.Point>(Body.fromJSON(body.toJSON()).velocity, [1, -2]);

const flying: W.FlightOptions = { acceleration: [0, 0], bounce: "axis", restitution: 1, friction: 0, layer: "shots" };
const shell = new Shell(0, 0, 0, 1, 1);
shell.moveTo(100, 48);
shell.push(0, 1);
const impact: W.Impact | undefined = new Flight(flying).step(land, shell);
same([impact?.pixel, impact?.material, impact?.normal, impact?.speed, impact?.bounces, impact?.inside], [[100, 50], DIRT, [0, -1], 2, 1, false]);
same([shell.x, shell.y, shell.atRest, shell.leftMap(land), Shell.fromJSON(shell.toJSON()).velocity], [100, 47, false, undefined, [0, -2]]);
for (const bounce of ["normal", "stop"] as const) new Flight({ bounce }).free();
new Walker().free();

// The example in the package's README.
const island = Terrain.generate(640, 360, "islands", 7);
const before = island.clone();
island.stamp(Stamp.crater(24), 320, 200);
const worm = new Body(300, 0, 5, 9);
const walker = new Walker();
for (let tick = 0; tick < 200; tick++) walker.step(island, worm, 0.5);
same([worm.x > 300, worm.y > 0, Array.isArray(island.changedSince(before)), island.patchSince(before).length > 0], [true, true, true, true]);
same(Body.fromJSON(JSON.parse(JSON.stringify(worm))), worm);

// Node has no canvas, so this is only held to its type.
export const show: (context: CanvasRenderingContext2D | OffscreenCanvasRenderingContext2D, terrain: Terrain) => W.Rect[] = updateCanvas;
