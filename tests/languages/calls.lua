-- Calls each function of the C library through the Lua module. It raises an error at a wrong result.
local ffi = require("ffi")
local wc = require("wormcast")

local function fails(words, action, ...)
  local worked, message = pcall(action, ...)
  assert(not worked and message:find(words, 1, true), message)
end

local function is_at(point, x, y)
  return point.x == x and point.y == y
end

-- Air over dirt, from row 50 down.
local function field()
  local land = wc.terrain_new(200, 100)
  assert(land:fill(wc.rectangle({ 0, 50, 200, 50 }), wc.MATERIAL_DIRT).added == 10000)
  return land
end

local tests = {}

function tests.null_pointers_are_errors()
  local small = { 1, 1 }
  local count = 0
  for line in io.lines(package.searchpath("wormcast", package.path)) do
    local name, parameters = line:match("^WcStatus (wc_[%w_]+)%((.*)%);$")
    if name then
      local arguments, index = {}, 0
      for parameter in parameters:gmatch("[^,]+") do
        index = index + 1
        if not parameter:find("*", 1, true) then
          arguments[index] = parameter:find("struct") and small or 1
        end
      end
      assert(wc.C[name](unpack(arguments, 1, index)) == wc.ERROR_INVALID, name)
      assert(ffi.string(wc.C.wc_error_message()):find("is null"), name)
      count = count + 1
    end
  end
  assert(count > 80)
end

function tests.bad_arguments_are_named()
  local land, dot = field(), wc.circle({ 5, 60 }, 1)
  fails("`width` is negative", wc.terrain_new, -1, 5)
  fails("99 is not a WcMaterial", land.fill, land, dot, 99)
  fails("7 is not a WcLayer", land.is_solid, land, { 0, 0 }, 7)
  fails("`radius` is negative", land.carve, land, wc.circle({ 0, 0 }, -1))
  fails("not made by", land.carve, land, ffi.new("WcShape"))
  fails("needs it for 16", land.write_rgba, land, { 0, 0, 2, 2 }, ffi.new("uint8_t[15]"), 15)
  fails("does not lie in the map", land.write_rgba, land, { -1, 0, 2, 2 }, ffi.new("uint8_t[16]"), 16)
  fails("odd.lev", wc.terrain_read, "odd.lev", "123")
  local cut = wc.cut_default()
  cut.reserved[3] = 1
  fails("`reserved`", land.carve, land, dot, cut)
  fails("`material` is missing", land.fill, land, dot, wc.MATERIAL_DRIT)
  fails("debri", land.carve, land, dot, { debri = true })
  local art = wc.image_new(1, 1, "rgba")
  art:free()
  fails("`front` has been freed", land.set_art, land, art)
  land:free()
  land:free()
  fails("`terrain` has been freed", land.checksum, land)
end

function tests.results_outlive_what_gave_them()
  local surface = wc.surface_new(1.5)
  local points = surface:chains(surface:update(field())[1])[1].points
  local edit = field():carve(wc.circle({ 9, 60 }, 1), { debris = true })
  local bounds, debris, half = edit.bounds, edit.debris, edit.removed / 2
  surface, edit = nil, nil -- luacheck: ignore 311
  collectgarbage()
  collectgarbage()
  assert(is_at(points[#points], 128, 50) and is_at(bounds, 8, 59) and #debris == 5 and half == 2.5)
end

function tests.queries()
  local land = field()
  local cast = land:cast_ray({ 10, 0 }, { 10, 99 }, wc.LAYER_SHOTS)
  assert(cast.hit and is_at(cast.pixel, 10, 50) and is_at(cast.free, 10, 49) and cast.face == wc.SIDE_TOP)
  assert(not land:cast_ray({ 0, 0 }, { 9, 9 }).hit and land:cast_ray({ 0, 60 }, { 9, 9 }).inside)
  land:set_walls(wc.SIDE_LEFT + wc.SIDE_BOTTOM)
  assert(land:walls() == 9 and land:material_at({ -1, 0 }) == wc.MATERIAL_ROCK)
  local sweep = land:sweep({ 3, 0, 4, 4 }, { -5, 99 })
  assert(is_at(sweep.area, 0, 46) and sweep.sides == 9 and sweep.material_y == wc.MATERIAL_DIRT)
  assert(is_at(land:normal({ 20, 49 }, 4), 0, -1) and is_at(land:nearest_free({ 9, 52, 1, 1 }, 9), 9, 49))
  assert(land:is_solid({ 5, 50 }) and not land:overlaps({ 5, 40, 10, 10 }))
  assert(land:exposure({ 5, 5 }, { 20, 20, 4, 4 }) == 1 and math.abs(land:ground_between({ 5, 0 }, { 5, 59 }) - 10) < 1)
  local aim = wc.sin_cos(1)
  assert(math.abs(wc.atan2(aim.sin, aim.cos) - 1) < 1e-6 and wc.simulation_version() >= 2)
end

function tests.a_layer_that_is_left_out_suits_the_call()
  local land = field()
  land:fill(wc.rectangle({ 0, 20, 200, 1 }), wc.MATERIAL_BARRIER)
  assert(land:is_solid({ 5, 20 }) and is_at(land:cast_ray({ 5, 0 }, { 5, 99 }).pixel, 5, 50))
  assert(land:ground_between({ 5, 0 }, { 5, 40 }) == 0 and land:exposure({ 5, 0 }, { 5, 30, 4, 4 }) == 1)
end

function tests.edits()
  local land = field()
  local before = land:clone()
  assert(land:paint(wc.circle({ 9, 60 }, 0), { 1, 2, 3, 255 }).painted == 1)
  local edit = land:carve(wc.circle({ 9, 60 }, 0), { debris = true })
  assert(#edit.debris == 1 and is_at(edit.debris[1].pixel, 9, 60) and edit.debris[1].colour.b == 3)
  assert(land:carve(wc.polygon({ { 20, 60 }, { 22, 60 }, { 22, 63 }, { 20, 63 } })).removed == 6)
  land:restore(wc.rectangle(land:bounds()), before)
  land:restore(wc.rectangle(land:bounds()), land)
  assert(land:checksum() == before:checksum())

  local spec = land:spec(wc.MATERIAL_CUSTOM)
  spec.hardness = 255
  land:define(wc.MATERIAL_CUSTOM, spec)
  land:set_look(wc.MATERIAL_CUSTOM, { 7, 8, 9, 255 })
  land:set_materials({ 0, 0, 2, 1 }, "\16\1")
  assert(land:carve(wc.circle({ 0, 0 }, 3)).removed == 1)
  local bytes = ffi.new("uint8_t[80000]")
  land:write_materials({ 0, 0, 2, 1 }, bytes, 2)
  assert(ffi.string(bytes, 2) == "\16\0")
  land:update_rgba({ 0, 0, 1, 1 }, bytes, 80000)
  assert(ffi.string(bytes, 4) == "\7\8\9\255")

  local girder = wc.image_new(3, 1, ("\255"):rep(12)):posed(math.pi / 2, { 1, 1 })
  assert(girder:bounds().height == 3)
  assert(land:remove_islands(land:place_image(girder, { 30, 9 }, wc.MATERIAL_DIRT).bounds, 5).removed == 3)
  assert(land:stamp(wc.stamp_new(girder), { 40, 70 }).removed == 3)
  assert(land:stamp(wc.stamp_keyed(girder, { 0, 0, 0 }), { 50, 70 }).removed == 0)
end

function tests.files()
  local function contents(path)
    return assert(io.open(path, "rb")):read("*a")
  end
  local art, mask = contents("docs/pictures/map.png"), contents("docs/pictures/mask.png")
  local mask_image = wc.image_read(mask)
  local loader = { mask = mask_image }
  local masked = wc.terrain_open("docs/pictures/map.png", loader)
  assert(wc.terrain_read_image(wc.image_read(art), loader):checksum() == masked:checksum())
  assert(wc.terrain_read_folder({ { name = "a-mask.png", bytes = mask }, { name = "a.png", bytes = art } }):checksum() == masked:checksum())
  masked:set_art(mask_image)
  assert(wc.terrain_read("", masked:to_wcmap()):checksum() == masked:checksum())
  local path = os.tmpname()
  masked:save(path)
  assert(contents(path) == masked:to_wcmap() and os.remove(path))
  assert(wc.terrain_read_image(wc.image_new(1, 1, "\0\0\0\255")):warnings():find("no air"))
end

function tests.changes_and_flow()
  local land, watcher = field(), wc.watcher_new(false, 64)
  assert(#watcher:changes(land) == 8 and #watcher:changes(land) == 0)
  assert(land:pour(wc.rectangle({ 5, 5, 1, 1 })) == 1 and #watcher:changes(land) == 1)
  assert(land:flow().water == 1 and land:water_in(land:bounds()) == 1 and land:drain(wc.rectangle(land:bounds())) == 1)
  assert(land:flow().at_rest and land:loosen(wc.circle({ 9, 60 }, 1)).added == 5)
end

function tests.fluids_and_fire()
  local land, all = field(), { 0, 0, 200, 100 }
  local beam = wc.rectangle({ 10, 45, 20, 5 })
  assert(land:add(beam, wc.MATERIAL_WOOD) == 100 and land:ignite(beam) == 100)
  for _ = 1, 60 do
    if land:flow().reactions > 0 then break end
  end
  assert(land:reacted()[1].reaction.first == wc.MATERIAL_EMBER)
  local spec = land:fluid_spec(wc.FLUID_OIL)
  spec.density = 3
  land:define_fluid(wc.FLUID_CUSTOM, spec)
  assert(land:add(wc.rectangle({ 90, 0, 2, 2 }), wc.FLUID_CUSTOM) == 4 and land:fluid_at({ 90, 0 }) == wc.FLUID_CUSTOM)
  local rust = land:reactions()[1]
  land:set_reactions({ rust })
  assert(#land:reactions() == 1)
  fails("repeats", land.set_reactions, land, { rust, rust })
  land:set_sea_level(48)
  assert(land:sea_level() == 48 and land:amount_in(all, wc.FLUID_WATER) > 300)
end

function tests.movers()
  local land, walker = field(), wc.walker_default()
  assert(#walker:standing_places(land, { 0, 0, 100, 100 }, { 5, 9 }) == 100)
  local worm = wc.body_new({ 0, 0, 5, 9 })
  worm:set_position({ 20, 41 })
  assert(walker:step(land, worm, 1).ground == wc.MATERIAL_DIRT and worm:resize(land, 5, 5) and worm.area.y == 45)
  assert(worm:jump(2) and worm.velocity.y == -2 and not worm:jump(2))

  local shell = wc.shell_new({ 0, 0 }, { 9, 0 }, 2)
  shell:set_position({ 60.5, 50.5 })
  assert(shell:move_free(land, 9) and is_at(shell.pixel, 60, 47))
  assert(wc.flight_default():step(land, shell, { { 0, 0, 1, 1 }, { 66, 40, 5, 9 } }).target == 1)
end

function tests.rope_and_routes()
  local land, worm = field(), wc.body_new({ 100, 20, 5, 9 })
  assert(wc.rope_cast(land, worm, { 102, 0 }) == nil)
  land:fill(wc.rectangle({ 90, 0, 30, 3 }), wc.MATERIAL_ROCK)
  local rope = wc.rope_cast(land, worm, { 102, 0 })
  local before = rope:clone()
  rope:wind(5)
  assert(rope:length() == before:length() - 5)
  rope:step(land, wc.walker_default(), worm, 0.1)
  assert(rope:holds() and worm.area.y < 20 and #rope:points() == 2)

  local router, follower = wc.router_default(), wc.follower_new({ 150, 41 }):clone()
  local points, arrives = router:find(land, worm, { 150, 41 })
  assert(arrives and is_at(points[#points], 150, 41))
  for _ = 1, 200 do
    router:apply(land, worm, follower:input(router, land, worm))
  end
  assert(follower:input(router, land, worm).progress == wc.PROGRESS_ARRIVED and is_at(worm.area, 150, 41))
end

function tests.players_targets_and_chases()
  local land, worm = field(), wc.body_new({ 20, 41, 5, 9 })
  local controller, state = wc.controller_default(), wc.controller_state_new()
  controller:step(land, worm, state, {})
  controller:step(land, worm, state, { jump = true })
  assert(state.has_jumped and worm.velocity.y < -2)
  wc.walker_default():step_toward(land, worm, { 0, 1 })

  local targets = { { area = { 80, 20, 0, 0 }, radius = 5 }, { area = { 30, 15, 5, 9 }, is_pierced = true } }
  local passes, impact = wc.flight_default():step_among_targets(land, wc.shell_new({ 0, 20 }, { 100, 0 }), targets)
  assert(impact.target == 0 and passes[1].target == 1 and is_at(passes[1].pixel, 32, 20))
  local path, last = wc.flight_default():path_among_targets(land, wc.shell_new({ 0, 20 }, { 100, 0 }), 1, targets)
  assert(#path == 1 and path[1].x < 80 and last.target == 0)

  local follower = wc.follower_new({ 0, 0 })
  follower:set_goal({ 150, 41 })
  follower:set_cost(wc.FLUID_WATER, 3)
  repeat
    follower:search(wc.router_default(), land, worm)
  until not follower:is_searching()
  local points = follower:points()
  assert(is_at(follower:goal(), 150, 41) and is_at(points[#points], 150, 41))
end

function tests.themes_sight_and_light()
  local land = field()
  local checksum, plain = land:checksum(), land:colour_at({ 100, 51 })
  land:set_theme("tundra")
  assert(land:checksum() == checksum and land:colour_at({ 100, 51 }).b > plain.b + 100)
  land:set_edges(false)
  fails("choose from meadow", land.set_theme, land, "medow")
  fails("cannot be read", land.open_theme, land, "nowhere")

  local seen = ffi.new("uint8_t[3]")
  land:sight({ 100, 20 }, 60, wc.LAYER_SHOTS, { 100, 49, 1, 3 }, seen, 3)
  assert(seen[0] == 255 and seen[1] == 255 and seen[2] == 0 and #land:sight_polygon({ 100, 20 }, 60) > 64)

  local light = wc.light_map_new()
  light:set_colours({ 0, 0, 0, 255 }, { 9, 9, 9, 255 })
  light:set_glow(wc.MATERIAL_ORE, { 255, 200, 0, 255 })
  assert(#light:update(land, { { pixel = { 40, 20 }, radius = 30 } }) > 0)
  assert(light:cell_size() == 4 and light:bounds().width == 50)
  assert(light:light_at({ 40, 20 }).r > 240 and light:light_at({ 140, 20 }).r == 9)
end

function tests.surfaces_and_chunks()
  local land, surface = field(), wc.surface_new(1.5)
  local regions = surface:update(land)
  local chain = surface:chains(regions[1])[1]
  assert(#regions == 2 and chain.material == wc.MATERIAL_DIRT and is_at(chain.points[#chain.points], 128, 50))

  land:fill(wc.rectangle({ 40, 10, 10, 40 }), wc.MATERIAL_DIRT)
  local breaker = wc.breaker_new(wc.anchors_default())
  assert(#breaker:update(land) == 0)
  land:carve(wc.rectangle({ 0, 40, 100, 10 }))
  local chunk = breaker:clone():update(land)[1]
  collectgarbage()
  assert(chunk:mass().pixels == 300 and is_at(chunk:pixel_at({ 41.5, 12.5 }), 1, 2))
  assert(is_at(chunk:to_map({ 1, 2 }), 41, 12) and not chunk:is_lost_from(land))
  assert(#chunk.terrain:convex_parts(chunk.terrain:bounds(), 1.5)[1].corners == 4)
  chunk.terrain:carve(wc.rectangle({ 0, 10, 10, 1 }))
  local part = chunk:split()[1]
  assert(part:mass().pixels == 100 and chunk:mass().pixels == 190)
  assert(not land:settle(chunk) and land:place_chunk(part).added == 100)
end

function tests.views_of_the_map()
  local land, minimap = field(), wc.minimap_new(4)
  local before = land:clone()
  assert(#minimap:update(land) > 0 and minimap:bounds().width == 50 and #minimap:update(land) == 0)
  assert(#land:outlines(land:bounds(), 1) == 4 and land:material_counts()[2].pixels == 10000)
  land:paint(wc.circle({ 9, 60 }, 0), { 1, 2, 3, 255 })
  assert(land:colour_at({ 9, 60 }).b == 3 and #land:changed_since(before) == 1)
  land:pour(wc.circle({ 5, 5 }, 0))
  assert(land:is_water({ 5, 5 }) and not land:is_water({ 6, 5 }))
end

function tests.state_is_saved_as_bytes()
  local land, worm = field(), wc.body_new({ 100, 20, 5, 9 })
  local rope = wc.rope_cast(land, worm, { 102, 99 })
  assert(wc.rope_from_bytes(rope:to_bytes()):length() == rope:length())
  local follower = wc.follower_new({ 150, 41 }):to_bytes()
  assert(wc.follower_from_bytes(follower):to_bytes() == follower)
  fails("", wc.rope_from_bytes, "\255")
end

function tests.ground_falls_and_carries_a_body()
  local land, breaker, worm = field(), wc.breaker_new(), wc.body_new({ 40, 11, 5, 9 })
  land:fill(wc.rectangle({ 0, 20, 60, 8 }), wc.MATERIAL_ICE)
  breaker:restart(land)
  land:carve(wc.rectangle({ 0, 20, 20, 8 }))
  local spawn = breaker:step(land, { worm })[1]
  assert(spawn.kind == wc.FALL_SPAWN and breaker:chunk(spawn.chunk, land):mass().pixels == 320)
  assert(not breaker:fixed_ground(land):is_solid({ 40, 24 }) and land:is_solid({ 40, 24 }))
  while not breaker:at_rest() do
    breaker:step(land, { worm })
  end
  assert(worm.area.y == 33 and land:material_at({ 40, 49 }) == wc.MATERIAL_ICE)
end

function tests.debris_and_wear()
  local land, breaker = field(), wc.breaker_new()
  breaker:set_falling({ debris_share = 1 })
  local edit = breaker:blast(land, wc.stamp_crater(6), { 100, 50 })
  assert(#breaker:debris() == edit.removed and #breaker:collect(land:bounds()) == edit.removed)
  breaker:throw({ 100, 50 }, 2, edit.debris)
  assert(#breaker:debris() == edit.removed and breaker:checksum() ~= wc.breaker_new():checksum())
  local shot = land:pierce({ 5, 0 }, { 5, 99 }, 25)
  assert(shot.stopped and is_at(shot.stop, 5, 52) and shot.edit.removed == 2 and land:wear_at(shot.stop) == 5)
  assert(land:carve(wc.circle(shot.stop, 0), { strength = 5, wears = true }).removed == 1)
end

for _, test in pairs(tests) do
  test()
end
