"""A click blasts a themed map. The right button pours lava."""

import pygame

import wormcast as wc

pygame.init()
screen = pygame.display.set_mode((1280, 720))
clock = pygame.time.Clock()

land = wc.Terrain.generate(1280, 720, wc.Style.ARCHIPELAGO, seed=7)
land.set_theme("meadow")
breaker, picture = wc.Breaker(), wc.Picture(land)
surface = pygame.image.frombuffer(picture.pixels, picture.size, "RGBA")

while not pygame.event.get(pygame.QUIT):
    for event in pygame.event.get(exclude=pygame.QUIT):
        if event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
            breaker.blast(land, wc.Stamp.crater(40), event.pos)
    if pygame.mouse.get_pressed()[2]:
        land.add(wc.Shape.circle(pygame.mouse.get_pos(), 4), wc.Fluid.LAVA)
    land.flow()
    breaker.step(land)
    picture.update(land)

    screen.fill((142, 186, 222))
    screen.blit(surface)
    for debris in breaker.debris():
        screen.fill(debris.colour, (debris.pixel, (2, 2)))
    pygame.display.flip()
    clock.tick(60)
