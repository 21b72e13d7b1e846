"""Times the tick of `crates/wormcast-c/benches/walkers.rs` from Python: the call, without the turning."""

import statistics
import time

import numpy as np

import wormcast as wc

WALKERS, TICKS, ROUNDS = 1000, 200, 41

land = wc.Terrain.generate(4096, 2048, wc.Style.CAVES, seed=1)
walker = wc.Walker()
places = walker.standing_places(land, land.bounds, (8, 14))
starts = [wc.Body((*places[index * len(places) // WALKERS], 8, 14)) for index in range(WALKERS)]


def time_ticks() -> float:
    bodies, steps = wc.Body.array(starts), wc.Step.array(WALKERS)
    walks = np.resize(np.float32([1, -1]), WALKERS)
    walls = np.frombuffer(steps, np.dtype(wc.Step))["wall"]
    seconds = 0.0
    for _ in range(TICKS):
        start = time.perf_counter()
        walker.step_all(land, bodies, walks, steps)
        seconds += time.perf_counter() - start
        walks[walls != 0] *= -1
    return seconds / TICKS


print(f"A tick: {statistics.median(time_ticks() for _ in range(ROUNDS)) * 1e6:.1f} µs")
