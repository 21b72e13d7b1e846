// The scenario of `examples/c/barrage.c`.
import { Body, Breaker, Flight, Fluid, Material, Shell, Stamp, Terrain, Walker } from "wormcast";

const land = Terrain.generate(320, 200, "lakes", 7);
const joiner = land.clone();
land.fill({ x: 100, y: 20, radius: 10 }, Material.SAND);
land.pour({ x: 200, y: 5, width: 30, height: 10 });
const slick = { x: 250, y: 14, width: 30, height: 6 };
land.fill({ x: 240, y: 20, width: 80, height: 8 }, Material.WOOD);
land.add(slick, Fluid.OIL);
land.ignite(slick);
const breaker = new Breaker();
land.carve({ x: 316, y: 24, radius: 9 });
const walker = new Walker({ buoyancy: 1.25 });
const flight = new Flight({ bounce: "stop" });
const worm = new Body(150, 0, 5, 9);

for (let volley = 0; volley < 5; volley++) {
  const rocket = new Shell(20 + 55 * volley, 0, 0.75, 0);
  let impact;
  while (!impact) {
    walker.step(land, worm, volley < 3 ? 0.5 : -0.5);
    impact = flight.step(land, rocket);
    land.flow([worm.area]);
    breaker.step(land, [worm]);
  }
  breaker.blast(land, Stamp.crater(12), ...impact.pixel);
}
land.carve({ from: [worm.x, worm.y], to: [160, 199], radius: 2 });

joiner.applyPatch(land.patchSince(joiner));
console.log(joiner.checksum());
