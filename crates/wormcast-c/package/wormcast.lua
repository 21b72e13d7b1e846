-- wormcast for LuaJIT and LÖVE. `wormcast.h` documents every call.
--
-- `wc_terrain_carve(terrain, ...)` is `terrain:carve(...)`, and `wc_terrain_new` is `wc.terrain_new`.
-- Results are returned, and errors raised. Lists are tables and bytes are strings, with no count.
-- Arguments that are left out are null or zero. Handles are collected, or freed at once by `:free()`.
-- `step` moves one mover and returns its report. `step_all` is the C call, for FFI arrays.
-- `WC_LAYER_SHOTS` is `wc.LAYER_SHOTS`, and `wc.C` has the plain functions.
local ffi = require("ffi")

local DECLARATIONS = [[
@DECLARATIONS@
]]
ffi.cdef(DECLARATIONS)

-- The library is looked for where Lua's own are, and then where the system's are.
local path = package.searchpath("libwormcast_c", package.cpath) or package.searchpath("wormcast_c", package.cpath)
local C = ffi.load(path or "wormcast_c")
local wc = { C = C }

for name in DECLARATIONS:gmatch("enum { WC_([%w_]+)") do
  wc[name] = C["WC_" .. name]
end

-- For each kind of handle, a struct that holds its pointer. That is null once it has been freed.
local holders = {}
local methods = setmetatable({}, { __index = function(all, kind) all[kind] = {} return all[kind] end })

local function own(kind, pointer)
  return pointer ~= nil and holders[kind](pointer) or nil
end

local function copy_item(kind, item)
  if kind ~= "struct WcChunk" then
    return ffi.new(kind, item)
  end
  -- A chunk is a table, so that its terrain lives as long as it does.
  local chunk = { terrain = own("struct WcTerrain", item.terrain), corner = ffi.new("WcVec", item.corner), angle = item.angle }
  return setmetatable(chunk, { __index = methods[kind] })
end

local function copy_list(kind, items, count)
  local list = {}
  for index = 1, count do
    list[index] = copy_item(kind, items[index - 1])
  end
  return list
end

local function pass(parameter, value)
  local kind = parameter.kind
  if value == nil then
    return parameter.absent
  elseif holders[kind] and ffi.istype(holders[kind], value) then
    return value.pointer
  elseif kind == "struct WcChunk" and type(value) == "table" then
    return ffi.new(kind, value.terrain.pointer, value.corner, value.angle)
  elseif parameter.is_list and type(value) == "table" then
    return ffi.new(kind .. "[?]", #value, value)
  end
  return value
end

local function take(parameter, place)
  local kind, value = parameter.kind, place[0]
  if holders[kind] then
    return own(kind, value)
  elseif kind == "char" then
    return ffi.string(value)
  elseif kind == "struct WcBytes" then
    local bytes = ffi.string(value.data, value.size)
    C.wc_bytes_free(place)
    return bytes
  elseif kind == "int64_t" then
    return tonumber(value)
  end
  return kind:find("^struct") and ffi.new(kind, value) or value
end

-- Calls a C function, with a buffer of `capacity` if it takes one.
local function call(action, parameters, capacity, given)
  local arguments, used = {}, 0
  for index, parameter in ipairs(parameters) do
    local previous = parameters[index - 1]
    if parameter.place then
      arguments[index] = parameter.place()
    elseif parameter.name == "buffer" then
      arguments[index] = ffi.new(parameter.kind .. "[?]", capacity)
    elseif parameter.name == "capacity" then
      arguments[index] = capacity
    elseif previous and previous.is_list then
      arguments[index] = #(given[used] or "")
    else
      used = used + 1
      arguments[index] = pass(parameter, given[used])
    end
  end
  local status = action(unpack(arguments, 1, #parameters))

  local results, count = {}, 0
  for index, parameter in ipairs(parameters) do
    if parameter.name == "out_count" and status == wc.ERROR_SHORT_BUFFER then
      return call(action, parameters, arguments[index][0], given)
    elseif status == wc.OK and parameter.place and not parameter.is_list then
      count = count + 1
      if parameter.name ~= "out_count" then
        results[count] = take(parameter, arguments[index])
      elseif parameters[index - 1].is_list then
        results[count] = copy_list(parameters[index - 1].kind, arguments[index - 1][0], arguments[index][0])
      else
        results[count] = copy_list(parameters[index - 2].kind, arguments[index - 2], arguments[index][0])
      end
    end
  end
  if status ~= wc.OK then
    error(ffi.string(C.wc_error_message()), 2)
  end
  return unpack(results, 1, count)
end

local function read_parameters(text)
  local parameters = {}
  for declaration in text:gmatch("[^,]+") do
    local const, kind, stars, name = declaration:match("^ ?(const) (.-) (%**)([%w_]+)$")
    if not const then
      kind, stars, name = declaration:match("^ ?(.-) (%**)([%w_]+)$")
    end
    local parameter = { const = const, kind = kind, name = name, absent = stars == "" and 0 or nil }
    if name:find("^out_") then
      parameter.place = ffi.typeof((const and "const " or "") .. kind .. stars:sub(2) .. "[1]")
    end
    local previous = parameters[#parameters]
    if previous and previous.const and (name:find("count$") or name == "size") then
      previous.is_list = true
    end
    table.insert(parameters, parameter)
  end
  return parameters
end

for result, name, text in DECLARATIONS:gmatch("\n([^\n(]-) ?wc_([%w_]+)(%b())") do
  local action = C["wc_" .. name]
  if result == "WcStatus" then
    local parameters = read_parameters(text:sub(2, -2))
    wc[name] = function(...)
      return call(action, parameters, 64, { ... })
    end
    local method = name:match("^" .. parameters[1].name .. "_(.*)")
    if method then
      methods[parameters[1].kind][method] = wc[name]
    end
  elseif result ~= "void" then
    wc[name] = action
  elseif name ~= "bytes_free" then
    local kind = text:match("struct %w+")
    methods[kind].free = function(holder)
      action(holder.pointer)
      holder.pointer = nil
    end
  end
end

local walker, flight = methods["struct WcWalker"], methods["struct WcFlight"]
walker.step_all, flight.step_all = walker.step, flight.step

function walker:step(terrain, body, walk)
  local step = ffi.new("WcStep")
  self:step_all(terrain, body, ffi.new("float[1]", walk), step, 1)
  return step
end

function flight:step(terrain, shell, targets)
  local impact = ffi.new("WcImpact")
  self:step_all(terrain, shell, impact, 1, targets)
  return impact.hit and impact or nil
end

for kind, own_methods in pairs(methods) do
  if own_methods.free then
    holders[kind] = ffi.metatype("struct { " .. kind .. " *pointer; }", { __index = own_methods, __gc = own_methods.free })
  else
    ffi.metatype(kind, { __index = own_methods })
  end
end

return wc
