"""The scenario of `examples/c/barrage.c`."""

from wormcast import Body, Bounce, Breaker, Flight, Fluid, Material, Shape, Shell, Stamp, Style, Terrain, Walker

land = Terrain.generate(320, 200, Style.LAKES, seed=7)
joiner = land.clone()
land.fill(Shape.circle((100, 20), 10), Material.SAND)
land.pour(Shape.rectangle((200, 5, 30, 10)))
slick = Shape.rectangle((250, 14, 30, 6))
land.fill(Shape.rectangle((240, 20, 80, 8)), Material.WOOD)
land.add(slick, Fluid.OIL)
land.ignite(slick)
breaker = Breaker()
land.carve(Shape.circle((316, 24), 9))
walker, flight = Walker(buoyancy=1.25), Flight(bounce=Bounce.STOP)
worm = Body((150, 0, 5, 9))

for volley in range(5):
    rocket = Shell((20 + 55 * volley, 0), (0.75, 0))
    while True:
        walker.step(land, worm, 0.5 if volley < 3 else -0.5)
        impact = flight.step(land, rocket)
        land.flow([worm.area])
        breaker.step(land, [worm])
        if impact.hit:
            break
    breaker.blast(land, Stamp.crater(12), impact.pixel)
land.carve(Shape.capsule(worm.area[:2], (160, 199), 2))

joiner.apply_patch(land.patch_since(joiner))
print(f"{joiner.checksum():016x}")
