"""The parts of the Python package that do more than pass a call on."""

import copy
import gc
import inspect
import pickle
import re
import threading
import weakref
from pathlib import Path

import numpy as np
import pygame
import pytest

import wormcast as wc
from wormcast import Body, InvalidError, Material, Shape, Terrain, Walker


@pytest.fixture
def land():
    land = Terrain(200, 100)
    land.fill(Shape.rectangle((0, 50, 200, 50)), Material.DIRT)
    return land


def test_paths_and_bytes_open(land, tmp_path):
    path = tmp_path / "länd.wcmap"
    land.save(path)
    assert Terrain.open(path).checksum() == Terrain.open(str(path)).checksum() == land.checksum()
    assert Terrain.read_folder({"map.wcmap": land.to_wcmap()}).checksum() == land.checksum()
    with pytest.raises(OSError, match=r"nöne\.png"):
        Terrain.open(Path("nöne.png"))
    with pytest.raises(wc.WormcastError):
        Terrain.read("map.png", b"words")


def test_a_loader_takes_a_mask_and_keeps_its_defaults():
    picture, mask = (wc.Image(2, 1, bytes(pixels)) for pixels in ([9, 9, 9, 255] * 2, [255] * 4 + [0, 0, 0, 255]))
    land = Terrain.read_image(picture, wc.Loader(mask=mask))
    assert [land.material_at((x, 0)) for x in (0, 1)] == [Material.AIR, Material.ROCK]


def test_results_are_copies(land):
    edit = land.carve(Shape.circle((9.7, 60), 0), wc.Cut(debris=True))
    land.carve(Shape.circle((50, 60), 9), wc.Cut(debris=True))
    assert [(debris.pixel, debris.material) for debris in edit.debris] == [((9, 60), Material.DIRT)]
    assert land.pierce((120, 0), (120, 99), 25).edit.removed == 2
    assert len(Walker().standing_places(land, (100, 0, 20, 100), (5, 9))) == 20
    assert land.nearest_free((9, 45, 5, 9), 20) == (9, 41)
    assert land.nearest_free((9, 80, 5, 9), 2) is None
    assert wc.Rope.cast(land, Body((9, 9, 5, 9)), (11, 0)) is None
    surface = wc.Surface()
    assert surface.chains(surface.update(land)[1])[0].points[0] == (128, 50)


def test_an_edit_is_counted_by_material(land):
    land.fill(Shape.rectangle((0, 60, 3, 3)), Material.ORE, wc.Replace.EVERYTHING)
    land.carve(Shape.rectangle((0, 59, 10, 10)))
    assert [land.last_removed(own) for own in (Material.ORE, Material.DIRT, Material.ICE)] == [9, 91, 0]


def test_chunks_own_their_terrains(land):
    land.fill(Shape.rectangle((40, 10, 10, 40)), Material.DIRT)
    breaker = wc.Breaker()
    breaker.update(land)
    land.carve(Shape.rectangle((0, 40, 100, 10)))
    [chunk] = breaker.update(land)
    assert (10, 30) in chunk.terrain.convex_parts(chunk.terrain.bounds, 1.5)[0]
    chunk.terrain.carve(Shape.rectangle((0, 10, 10, 1)))
    assert chunk.split()[0].mass().pixels == 100
    chunk.terrain.free()
    with pytest.raises(InvalidError, match="freed"):
        chunk.mass()


def test_lists_and_arrays_of_movers_step_alike(land):
    listed = [Body((x, 41, 5, 9)) for x in (20, 90)]
    packed, single, steps = Body.array(listed), listed[1].copy(), wc.Step.array(2)
    Walker().step_all(land, listed, [1, -1])
    Walker().step_all(land, packed, np.float32([1, -1]), steps)
    assert Walker().step(land, single, -1) == steps[1]
    assert listed == list(packed)
    assert (listed[0].area.x, listed[1]) == (21, single)
    assert pickle.loads(pickle.dumps(single)) == copy.deepcopy(single) == single


def test_nested_settings_are_set_in_place():
    router = wc.Router(flies=True)
    router.walker.climb = 7
    assert (router.flies, router.walker.climb, router.reach) == (True, 7, wc.Router().reach)


def test_pygame_and_numpy_share_a_picture(land):
    picture = wc.Picture(land)
    array, surface = np.asarray(picture.pixels), pygame.image.frombuffer(picture.pixels, picture.size, "RGBA")
    land.paint(Shape.circle(pygame.Vector2(30, 70), 2), pygame.Color("red"))
    assert picture.update(land) != []
    assert tuple(array[70, 30]) == tuple(surface.get_at((30, 70))) == (255, 0, 0, 255)
    materials = np.zeros((2, 3), np.uint8)
    land.write_materials(pygame.Rect(0, 49, 3, 2), materials)
    assert materials.tolist() == [[0] * 3, [1] * 3]


MISTAKES = [
    (TypeError, "climbb", lambda land: Walker(climbb=4)),
    (AttributeError, "climbb", lambda land: setattr(Walker(), "climbb", 4)),
    (AttributeError, "sea_levl", lambda land: setattr(land, "sea_levl", 4)),
    (AttributeError, "set", lambda land: setattr(Body((0, 0, 1, 1)).velocity, "y", 4)),
    (TypeError, "`shape`", lambda land: land.carve(None)),
    (TypeError, "`terrain`", lambda land: Walker().step(wc.Watcher(), Body((0, 0, 1, 1)), 0)),
    (TypeError, "`pixel`", lambda land: land.is_solid((1, 2, 3))),
    (TypeError, "`pixels`", lambda land: land.write_rgba((0, 0, 1, 1), b"four")),
    (TypeError, "static", lambda land: wc.Rope()),
    (TypeError, "bytes", pickle.dumps),
    (TypeError, "make another", lambda land: copy.copy(wc.Watcher())),
    (InvalidError, "`radius`", lambda land: wc.Stamp.crater(2**32 + 1)),
    (InvalidError, "`pixel`", lambda land: land.is_solid((float("nan"), 0))),
    (InvalidError, "`walks`", lambda land: Walker().step_all(land, Body.array(3), [1])),
    (InvalidError, "80000", lambda land: land.write_rgba(land.bounds, bytearray(4))),
    (InvalidError, "null character", lambda land: land.set_theme("meadow\0x")),
    (wc.WormcastError, "meadow", lambda land: land.set_theme("medow")),
]


@pytest.mark.parametrize(("error", "words", "mistake"), MISTAKES)
def test_a_mistake_is_named(land, error, words, mistake):
    with pytest.raises(error, match=re.escape(words)):
        mistake(land)


def test_a_deep_copy_of_a_game_is_a_snapshot(land):
    game = [land, wc.Breaker(), wc.Follower((1, 1)), Body((0, 0, 1, 1))]
    snapshot, before = copy.deepcopy(game), land.checksum()
    land.carve(wc.Shape.rectangle(land.bounds))
    assert snapshot[0].checksum() == before != land.checksum()


def test_every_method_refuses_a_freed_terrain_and_none(land):
    with land.clone() as freed:
        pass
    freed.free()
    methods = [name for name, member in vars(Terrain).items() if inspect.isfunction(member) and name[0] != "_"]
    assert len(methods) > 50
    for name in methods:
        nones = [None] * (len(inspect.signature(getattr(land, name)).parameters))
        for terrain in (freed, land) if nones else (freed,):
            with pytest.raises((TypeError, InvalidError)):
                getattr(terrain, name)(*nones)


def test_a_forgotten_handle_is_freed(land):
    forgotten = weakref.ref(land.clone())
    gc.collect()
    assert forgotten() is None


def test_threads_may_share_a_terrain(land):
    def dig(x):
        for y in range(50, 100):
            land.carve(Shape.rectangle((x, y, 50, 1)))

    threads = [threading.Thread(target=dig, args=[x]) for x in range(0, 200, 50)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert not land.overlaps(land.bounds)
