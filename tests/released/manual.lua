-- Follows the second release's manual and the first lines of its Lua module. It never changes.
-- Run it in the checkout's root.
local ffi = require("ffi")
local wc = require("wormcast")

local MAP = "crates/released/tests/samples/thirds.png"

-- Air, over dirt from row 50 down.
local function field()
  local land = wc.terrain_new(200, 100)
  land:fill(wc.rectangle({ 0, 50, 200, 50 }), wc.MATERIAL_DIRT)
  return land
end

local tests = {}

function tests.the_example()
  local land = wc.terrain_open(MAP)
  assert(land:carve(wc.circle({ 12, 4 }, 2)).removed == 13)
end

-- The calls of `examples/love`, which passes fractions for pixels.
function tests.the_game()
  local land, crater = wc.terrain_generate(640, 360, wc.STYLE_LAKES, 7), wc.stamp_crater(22)
  local watcher, worm, walker = wc.watcher_new(false), wc.body_new({ 300, 0, 6, 12 }), wc.walker_default()
  walker.climb, walker.buoyancy, walker.water_drag = 4, 1.5, 0.1
  land:stamp(crater, { 250.5, 250.5 })
  for _ = 1, 100 do
    worm:jump(2.5)
    walker:step(land, worm, 1)
    land:flow({ worm.area })
  end
  assert(worm.area.x > 300 and worm.area.y > 0 and worm.area.width == 6 and worm.area.height == 12)
  local drawn = 0
  for _, area in ipairs(watcher:changes(land)) do
    local size = area.width * area.height * 4
    local memory = ffi.new("uint8_t[?]", size)
    land:write_rgba(area, ffi.cast("void *", memory), size)
    drawn = drawn + size + area.x + area.y
  end
  assert(drawn == 640 * 360 * 4)
end

-- The module's first lines.

function tests.errors_are_raised()
  local worked, message = pcall(wc.terrain_open, "missing.png")
  assert(not worked and #message > 0)
end

function tests.a_struct_may_be_a_table_with_defaults_and_results_are_plain()
  local land = field()
  land:paint(wc.circle({ 9, 60 }, 0), { 1, 2, 3, 255 })
  local edit = land:carve(wc.circle({ 9, 60 }, 0), { debris = true })
  assert(type(edit) == "table" and type(edit.removed) == "number" and edit.bounds.x == 9)
  assert(#edit.debris == 1 and edit.debris[1].pixel.y == 60 and edit.debris[1].colour.b == 3)
  assert(land:carve(wc.circle({ 30, 60 }, 5), { strength = 9 }).removed == 0)
  assert(ffi.istype("uint64_t", land:checksum()))
end

function tests.lists_are_tables_and_files_are_strings()
  local land, guest = field(), field()
  assert(land:carve(wc.polygon({ { 20, 60 }, { 22, 60 }, { 22, 63 }, { 20, 63 } })).removed == 6)
  guest:apply_patch(land:patch_since(guest))
  local saved = land:to_wcmap()
  assert(type(saved) == "string" and wc.terrain_read("", saved):checksum() == guest:checksum())
  assert(not pcall(wc.terrain_read, "", saved, { memory_limit = 10 }))

  local file, loader = assert(io.open(MAP, "rb")):read("*a"), { rule = wc.RULE_COLOURS }
  for _, read in ipairs({
    wc.terrain_open(MAP, loader),
    wc.terrain_read_folder({ { name = "thirds.png", bytes = file } }, loader),
    wc.terrain_read_image(wc.image_read(file), loader),
  }) do
    assert(read:material_at({ 20, 4 }) == wc.MATERIAL_ROCK)
  end
end

function tests.a_layer_that_is_left_out_suits_the_call()
  local land = field()
  land:fill(wc.rectangle({ 0, 20, 200, 1 }), wc.MATERIAL_BARRIER)
  assert(land:is_solid({ 5, 20 }) and not land:is_solid({ 5, 20 }, wc.LAYER_SHOTS))
  assert(land:overlaps({ 5, 15, 5, 9 }) and land:sweep({ 5, 0, 5, 9 }, { 0, 99 }).area.y == 11)
  assert(land:nearest_free({ 5, 12, 5, 9 }, 9).y == 11 and land:normal({ 20, 50 }, 4).y == -1)
  assert(land:cast_ray({ 5, 0 }, { 5, 99 }).pixel.y == 50)
  assert(land:cast_ray({ 5, 0 }, { 5, 99 }, wc.LAYER_BODIES).pixel.y == 20)
  assert(land:ground_between({ 5, 0 }, { 5, 40 }) == 0 and land:exposure({ 5, 0 }, { 5, 30, 4, 4 }) == 1)
  local shell = wc.shell_new({ 5, 20 }, { 0, 0 }, 0)
  assert(shell:move_free(land, 9) and shell.pixel.y == 20)
end

function tests.movers_step_alone_or_in_arrays()
  local land, walker, flight = field(), wc.walker_default(), wc.flight_default()
  local worm = wc.body_new({ 20, 41, 5, 9 })
  assert(walker:step(land, worm, 1).inside == false and worm.area.x == 21)
  worm.velocity.y = worm.velocity.y - 2
  local worms = ffi.new("WcBody[2]", { worm, wc.body_new({ 90, 41, 5, 9 }) })
  walker:step_all(land, worms, ffi.new("float[2]", 0, -1), ffi.new("WcStep[2]"), 2)
  assert(worms[0].area.y < 41 and worms[1].area.x == 89)

  flight.bounce = wc.BOUNCE_STOP
  assert(flight:step(land, wc.shell_new({ 9, 0 }, { 0, 1 }, 0)) == nil)
  assert(flight:step(land, wc.shell_new({ 22, 0 }, { 0, 99 }, 0), { worm.area }).target == 0)
  local shells, impacts = ffi.new("WcShell[1]", { wc.shell_new({ 9, 0 }, { 0, 99 }, 0) }), ffi.new("WcImpact[1]")
  flight:step_all(land, shells, impacts, 1)
  assert(impacts[0].hit and impacts[0].pixel.y == 50)
end

function tests.handles_are_freed_and_have_a_pointer()
  local land, material = field(), ffi.new("WcMaterial[1]")
  assert(wc.C.wc_terrain_material_at(land.pointer, { 9, 60 }, material) == wc.OK)
  assert(material[0] == wc.MATERIAL_DIRT)
  land:free()
end

-- The guide's other calls, by the rule that `wc_terrain_carve(terrain, ...)` is `terrain:carve(...)`.

function tests.edits_and_flow()
  local land = field()
  local fresh, pit = land:clone(), wc.capsule({ 9, 50 }, { 9, 51 }, 0)
  land:set_walls(wc.SIDE_ALL)
  land:carve(pit)
  assert(land:pour(pit) == 2 and land:water_in({ 9, 50, 1, 1 }) == 1 and land:drain(pit) == 2)
  land:restore(pit, fresh)
  assert(land:loosen(pit).added == 2 and land:flow().at_rest)
  local girder = wc.image_new(3, 1, ("\255"):rep(12)):posed(wc.atan2(1, 0), { 1, 1 })
  assert(land:remove_islands(land:place_image(girder, { 30, 9 }, wc.MATERIAL_ICE).bounds, 5).removed == 3)
  local steel = land:spec(wc.MATERIAL_CUSTOM)
  steel.hardness = 80
  land:define(wc.MATERIAL_CUSTOM, steel)
  land:set_materials({ 0, 0, 1, 1 }, string.char(wc.MATERIAL_CUSTOM))
  assert(land:carve(wc.circle({ 0, 0 }, 3), { strength = 20 }).removed == 0)
end

function tests.ropes_and_routes()
  local land, worm, walker = field(), wc.body_new({ 98, 20, 5, 9 }), wc.walker_default()
  land:fill(wc.rectangle({ 0, 0, 200, 3 }), wc.MATERIAL_ROCK)
  local rope = wc.rope_cast(land, worm, { 100, 0 })
  rope:wind(0.5)
  rope:step(land, walker, worm, 0.03)
  assert(rope:holds() and #rope:points() == 2)

  local goal = walker:standing_places(land, { 150, 0, 1, 100 }, { 5, 9 })[1]
  local router, follower = wc.router_default(), wc.follower_new(goal)
  local points, arrives = router:find(land, worm, goal)
  assert(arrives and points[#points].x == 150)
  repeat
    local input = follower:input(router, land, worm)
    router:apply(land, worm, input)
  until input.progress ~= wc.PROGRESS_UNDERWAY
  assert(worm.area.x == 150 and worm:resize(land, 5, 5))
end

function tests.surfaces_and_chunks()
  local land, surface, breaker = field(), wc.surface_new(1.5), wc.breaker_new({ min_pixels = 100 })
  assert(#surface:chains(surface:update(land)[1])[1].points >= 2)
  land:fill(wc.rectangle({ 40, 10, 10, 40 }), wc.MATERIAL_DIRT)
  breaker:update(land)
  land:carve(wc.rectangle({ 0, 40, 100, 10 }))
  local chunk = breaker:update(land)[1]
  assert(#chunk.terrain:convex_parts(chunk.terrain:bounds(), 1.5)[1].corners == 4)
  chunk.terrain:carve(wc.rectangle({ 0, 10, 10, 1 }))
  local part = chunk:split()[1]
  while not land:settle(chunk) and not chunk:is_lost_from(land) do
    chunk.corner.y = chunk.corner.y + 1
  end
  assert(land:material_at({ 45, 45 }) == wc.MATERIAL_DIRT)
  assert(part:mass().pixels == 100 and land:place_chunk(part).added == 100)
end

for _, test in pairs(tests) do
  test()
end
