-- wormcast for LuaJIT and LÖVE. `wormcast.h` documents every call.
--
-- `wc_terrain_carve(terrain, ...)` is `terrain:carve(...)`, `wc_terrain_new` is `wc.terrain_new`, and
-- `WC_LAYER_SHOTS` is `wc.LAYER_SHOTS`. Errors are raised.
--
-- Arguments  A struct may be a table: `{ 3, 4 }`, or `{ debris = true }` with defaults for the rest.
--            Lists are tables and files are strings, with no count. `pixels` is FFI memory and its size.
--            A pointer may be left out for null, and so may what the header says an argument usually is.
-- Results    They are returned, as plain tables and numbers. A checksum is a 64-bit integer.
-- Movers     They and their settings are FFI structs, whose parts, such as `body.area`, are good only
--            while you keep the whole. `step` moves one, and returns its report, or nil for a shell that
--            met nothing. `step_all` is the C call, for FFI arrays and their count. A breaker's `step` takes a
--            table of bodies.
-- Handles    They are collected, or freed at once by `:free()`. For `wc.C`, pass their `.pointer`.
local ffi = require("ffi")

local DECLARATIONS = [[
@DECLARATIONS@
]]
ffi.cdef(DECLARATIONS)

-- The library is looked for where Lua's own are, and then where the system's are.
local places = ffi.os == "OSX" and package.cpath:gsub("%.so", ".dylib") or package.cpath
local path = package.searchpath("libwormcast_c", places) or package.searchpath("wormcast_c", places)
local C = ffi.load(path or "wormcast_c")
local wc = { C = C }

for name in DECLARATIONS:gmatch("enum { WC_([%w_]+)") do
  wc[name] = C["WC_" .. name]
end

-- For each kind of handle, a struct that holds its pointer. That is null once it has been freed.
local holders = {}
local methods = setmetatable({}, { __index = function(all, kind) all[kind] = {} return all[kind] end })

local USUAL_ARGUMENTS = {
-- @USUAL_ARGUMENTS@
}

-- Reads the parameters of a function, or the fields of a struct.
local function read_variables(text)
  local variables = {}
  for declaration in text:gmatch("%w[^,;]*") do
    local bare, consts = declaration:gsub("^const ", "")
    local kind, stars, name, length = bare:match("^(.-) (%**)([%w_]+)(%[?%d*%]?)$")
    local variable = { kind = kind, name = name, is_pointer = stars ~= "", is_const = consts > 0, is_array = length ~= "" }
    if name:find("^out_") then
      variable.place = ffi.typeof(("const "):rep(consts) .. kind .. stars:sub(2) .. "[1]")
    end
    local previous = variables[#variables]
    if previous and previous.is_const and (name:find("count$") or name == "size") then
      previous.count_name = name
    end
    table.insert(variables, variable)
  end
  return variables
end

local fields = {}
for kind, text in DECLARATIONS:gmatch("typedef (struct %w+) {(.-)}") do
  fields[kind] = read_variables(text)
end

local to_lua

local function list_to_lua(kind, items, count)
  local list = {}
  for index = 1, count do
    list[index] = to_lua(kind, items[index - 1])
  end
  return list
end

-- All is copied, since FFI memory goes when its owner is collected.
function to_lua(kind, value)
  if holders[kind] then
    return value ~= nil and holders[kind](value) or nil
  elseif kind == "char" then
    return ffi.string(value)
  elseif kind == "int64_t" then
    return tonumber(value)
  elseif kind == "struct WcBytes" then
    local bytes = ffi.string(value.data, value.size)
    C.wc_bytes_free(value)
    return bytes
  elseif kind == "struct WcShape" then
    return ffi.new(kind, value)
  elseif not fields[kind] then
    return value
  end
  local copy = {}
  for _, field in ipairs(fields[kind]) do
    if field.count_name then
      copy[field.name] = list_to_lua(field.kind, value[field.name], value[field.count_name])
    elseif field.name == "corners" then
      copy.corners = list_to_lua("struct WcPixel", ffi.cast("WcPixel *", value.corners), value.count)
    elseif not field.is_array then
      copy[field.name] = to_lua(field.kind, value[field.name])
    end
  end
  return setmetatable(copy, { __index = methods[kind] })
end

local function pointer_of(name, value)
  for _, holder in pairs(holders) do
    if ffi.istype(holder, value) then
      return value.pointer ~= nil and value.pointer or error(("`%s` has been freed"):format(name), 0)
    end
  end
  return value
end

local function struct_from(kind, given)
  if type(given) ~= "table" or given[1] then
    return ffi.new(kind, given)
  end
  local default = wc[kind:gsub("^struct Wc", ""):gsub("(%l)(%u)", "%1_%2"):lower() .. "_default"]
  local struct = default and default() or ffi.new(kind)
  for name, value in pairs(given) do
    struct[name] = pointer_of(name, value)
  end
  if given.bytes then
    struct.size = #given.bytes
  end
  return struct
end

local function to_c(parameter, value)
  local kind, name = parameter.kind, parameter.name
  if value == nil and not parameter.is_pointer then
    if parameter.default == nil then
      error(("`%s` is missing"):format(name), 0)
    end
    return parameter.default
  elseif type(value) ~= "table" then
    return holders[kind] and pointer_of(name, value) or value
  elseif parameter.count_name then
    local items = ffi.new(kind .. "[?]", #value)
    for index, item in ipairs(value) do
      items[index - 1] = struct_from(kind, item)
    end
    return items
  end
  return parameter.is_const and fields[kind] and struct_from(kind, value) or value
end

local function call(action, parameters, given)
  local arguments, used = {}, 0
  for index, parameter in ipairs(parameters) do
    local previous = parameters[index - 1]
    if parameter.place then
      arguments[index] = parameter.place()
    elseif parameter.name == "buffer" then
      arguments[index] = nil
    elseif parameter.name == "capacity" then
      arguments[index] = wc.LEND
    elseif previous and previous.count_name then
      arguments[index] = #(given[used] or "")
    else
      used = used + 1
      arguments[index] = to_c(parameter, given[used])
    end
  end
  local status = action(unpack(arguments, 1, #parameters))

  local results, count = {}, 0
  for index, parameter in ipairs(parameters) do
    if status == wc.OK and parameter.place and not parameter.count_name then
      count = count + 1
      if parameter.name ~= "out_count" then
        results[count] = to_lua(parameter.kind, arguments[index][0])
      elseif parameters[index - 1].count_name then
        results[count] = list_to_lua(parameters[index - 1].kind, arguments[index - 1][0], arguments[index][0])
      else
        local kind = parameters[index - 2].kind
        results[count] = list_to_lua(kind, ffi.cast(kind .. " *", C.wc_lent_list()), arguments[index][0])
      end
    end
  end
  if status ~= wc.OK then
    error(ffi.string(C.wc_error_message()), 2)
  end
  return unpack(results, 1, count)
end

for result, name, text in DECLARATIONS:gmatch("\n([^\n(]-) ?wc_([%w_]+)(%b())") do
  local action = C["wc_" .. name]
  local parameters = text == "(void)" and {} or read_variables(text:sub(2, -2))
  for _, parameter in ipairs(parameters) do
    parameter.default = (USUAL_ARGUMENTS["wc_" .. name] or {})[parameter.name]
  end
  if result == "WcStatus" then
    wc[name] = function(...)
      return call(action, parameters, { ... })
    end
    local method = name:match("^" .. parameters[1].name .. "_(.*)")
    if method then
      methods[parameters[1].kind][method] = wc[name]
    end
  elseif result ~= "void" then
    wc[name] = function(...)
      local arguments = { ... }
      for index, parameter in ipairs(parameters) do
        arguments[index] = to_c(parameter, arguments[index])
      end
      return action(unpack(arguments))
    end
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
  self:step_all(terrain, body, ffi.new("float[1]", walk or 0), step, 1)
  return to_lua("struct WcStep", step)
end

function flight:step(terrain, shell, targets)
  local impact = ffi.new("WcImpact")
  self:step_all(terrain, shell, impact, 1, targets)
  return impact.hit and to_lua("struct WcImpact", impact) or nil
end

local breaker = methods["struct WcBreaker"]
breaker.step_all = breaker.step

function breaker:step(terrain, bodies)
  bodies = bodies or {}
  local moved = ffi.new("WcBody[?]", #bodies, bodies)
  local events = self:step_all(terrain, moved, #bodies)
  for index, body in ipairs(bodies) do
    ffi.copy(body, moved[index - 1], ffi.sizeof("WcBody"))
  end
  return events
end

for kind, own_methods in pairs(methods) do
  if own_methods.free then
    holders[kind] = ffi.metatype("struct { " .. kind .. " *pointer; }", { __index = own_methods, __gc = own_methods.free })
  else
    ffi.metatype(kind, { __index = own_methods })
  end
end

return wc
