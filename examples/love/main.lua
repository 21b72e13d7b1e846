-- Click to blast. The arrow keys walk and jump.
local wc = require("wormcast")

local SCALE, TICK = 2, 1 / 60
local land = wc.terrain_generate(640, 360, wc.STYLE_LAKES, 7)
local crater = wc.stamp_crater(22)
local watcher = wc.watcher_new(false)
local worm = wc.body_new({ 300, 0, 6, 12 })
local walker = wc.walker_default()
walker.climb, walker.buoyancy, walker.water_drag = 4, 1.5, 0.1

local texture = love.graphics.newImage(love.image.newImageData(640, 360))
texture:setFilter("nearest")
love.graphics.setNewFont(20)
love.graphics.setBackgroundColor(0.55, 0.73, 0.87)

function love.mousepressed(x, y)
  land:stamp(crater, { x / SCALE, y / SCALE })
end

local owed = 0
function love.update(seconds)
  owed = math.min(owed + seconds, 0.25)
  while owed >= TICK do
    owed = owed - TICK
    local is_down = love.keyboard.isDown
    if is_down("up") then
      worm:jump(2.5)
    end
    walker:step(land, worm, (is_down("right") and 1 or 0) - (is_down("left") and 1 or 0))
    land:flow({ worm.area })
  end
end

function love.draw()
  for _, area in ipairs(watcher:changes(land)) do
    local pixels = love.image.newImageData(area.width, area.height)
    land:write_rgba(area, pixels:getFFIPointer(), pixels:getSize())
    texture:replacePixels(pixels, 1, 1, area.x, area.y)
    pixels:release()
  end
  love.graphics.setColor(0.1, 0.13, 0.2)
  love.graphics.print("Click to blast. The arrow keys walk and jump.", 16, 12)
  love.graphics.scale(SCALE)
  love.graphics.setColor(0.89, 0.2, 0.2)
  love.graphics.rectangle("fill", worm.area.x, worm.area.y, worm.area.width, worm.area.height, 3)
  love.graphics.setColor(1, 1, 1)
  love.graphics.draw(texture)
end
