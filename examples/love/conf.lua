function love.conf(settings)
  settings.window.title = "wormcast in LÖVE"
  settings.window.width, settings.window.height = 1280, 720
  settings.modules.audio = false
end
