-- The scenario of `examples/c/barrage.c`.
local wc = require("wormcast")

local land = wc.terrain_generate(320, 200, wc.STYLE_LAKES, 7)
local joiner = land:clone()
land:fill(wc.circle({ 100, 20 }, 10), wc.MATERIAL_SAND)
land:pour(wc.rectangle({ 200, 5, 30, 10 }))
local slick = wc.rectangle({ 250, 14, 30, 6 })
land:fill(wc.rectangle({ 240, 20, 80, 8 }), wc.MATERIAL_WOOD)
land:add(slick, wc.FLUID_OIL)
land:ignite(slick)
local breaker = wc.breaker_new()
land:carve(wc.circle({ 316, 24 }, 9))
local walker, flight = wc.walker_default(), wc.flight_default()
walker.buoyancy = 1.25
flight.bounce = wc.BOUNCE_STOP
local worm = wc.body_new({ 150, 0, 5, 9 })

for volley = 0, 4 do
  local rocket = wc.shell_new({ 20 + 55 * volley, 0 }, { 0.75, 0 }, 0)
  local impact
  while not impact do
    walker:step(land, worm, volley < 3 and 0.5 or -0.5)
    impact = flight:step(land, rocket)
    land:flow({ worm.area })
    breaker:step(land, { worm })
  end
  breaker:blast(land, wc.stamp_crater(12), impact.pixel)
end
land:carve(wc.capsule({ worm.area.x, worm.area.y }, { 160, 199 }, 2))

joiner:apply_patch(land:patch_since(joiner))
print(bit.tohex(joiner:checksum()))
