// A worm walks under a barrage while sand and water fall, oil burns, and a beam comes down.
// A late joiner then catches up by a patch.
#include <stdio.h>
#include <stdlib.h>

#include <wormcast.h>

enum { WIDTH = 320, HEIGHT = 200 };

static void check(WcStatus status) {
    if (status != WC_OK) {
        fprintf(stderr, "%s\n", wc_error_message());
        exit(EXIT_FAILURE);
    }
}

// A game would upload each of these rectangles to its texture.
static void redraw(WcWatcher *watcher, const WcTerrain *land) {
    static uint8_t rgba[WIDTH * HEIGHT * 4];
    const WcRect *areas;
    int32_t count;
    check(wc_watcher_changes(watcher, land, &areas, &count));
    for (int32_t i = 0; i < count; i++) {
        check(wc_terrain_write_rgba(land, areas[i], rgba, sizeof rgba));
    }
}

static void play(WcTerrain *land) {
    WcStamp *crater;
    WcWatcher *watcher;
    check(wc_stamp_crater(12, &crater));
    check(wc_watcher_new(false, 0, &watcher));

    WcShape heap = wc_circle((WcPixel){100, 20}, 10);
    WcShape cloud = wc_rectangle((WcRect){200, 5, 30, 10});
    check(wc_terrain_fill(land, &heap, WC_MATERIAL_SAND, WC_REPLACE_AIR, NULL));
    check(wc_terrain_pour(land, &cloud, NULL));

    WcShape beam = wc_rectangle((WcRect){240, 20, 80, 8});
    WcShape slick = wc_rectangle((WcRect){250, 14, 30, 6});
    WcShape root = wc_circle((WcPixel){316, 24}, 9);
    WcBreaker *breaker;
    check(wc_terrain_fill(land, &beam, WC_MATERIAL_WOOD, WC_REPLACE_AIR, NULL));
    check(wc_terrain_add(land, &slick, WC_FLUID_OIL, NULL));
    check(wc_terrain_ignite(land, &slick, NULL));
    check(wc_breaker_new(NULL, &breaker));
    check(wc_terrain_carve(land, &root, NULL, NULL));

    WcWalker walker = wc_walker_default();
    walker.buoyancy = 1.25f;
    WcFlight flight = wc_flight_default();
    flight.bounce = WC_BOUNCE_STOP;
    WcBody worm = wc_body_new((WcRect){150, 0, 5, 9});

    for (int32_t volley = 0; volley < 5; volley++) {
        WcShell rocket = wc_shell_new((WcPixel){20 + 55 * volley, 0}, (WcVec){0.75f, 0}, 0);
        WcImpact impact = {0};
        while (!impact.hit) {
            float walk = volley < 3 ? 0.5f : -0.5f;
            check(wc_walker_step(&walker, land, &worm, &walk, NULL, 1));
            check(wc_flight_step(&flight, land, &rocket, &impact, 1, NULL, 0));
            check(wc_terrain_flow(land, &worm.area, 1, NULL));
            const WcFallEvent *events;
            int32_t event_count;
            check(wc_breaker_step(breaker, land, &worm, 1, &events, &event_count));
            redraw(watcher, land);
        }
        check(wc_breaker_blast(breaker, land, crater, impact.pixel, NULL, NULL));
    }

    WcShape tunnel = wc_capsule((WcPixel){worm.area.x, worm.area.y}, (WcPixel){160, 199}, 2);
    check(wc_terrain_carve(land, &tunnel, NULL, NULL));
    wc_breaker_free(breaker);
    wc_watcher_free(watcher);
    wc_stamp_free(crater);
}

int main(void) {
    WcTerrain *land, *joiner;
    check(wc_terrain_generate(WIDTH, HEIGHT, WC_STYLE_LAKES, 7, &land));
    check(wc_terrain_clone(land, &joiner));
    play(land);

    WcBytes patch;
    uint64_t checksum;
    check(wc_terrain_patch_since(land, joiner, &patch));
    check(wc_terrain_apply_patch(joiner, patch.data, patch.size, 0));
    check(wc_terrain_checksum(joiner, &checksum));
    printf("%016llx\n", (unsigned long long)checksum);

    wc_bytes_free(&patch);
    wc_terrain_free(joiner);
    wc_terrain_free(land);
}
