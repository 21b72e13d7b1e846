// Box2D takes every convex part as it is, at any scale.
#include <stdio.h>

#include <wormcast_box2d.h>

int main(void) {
    const float scales[] = {1, 20, 50, 100, 250, 1000};
    int total = 0, refused = 0;
    for (WcStyle style = WC_STYLE_CAVES; style <= WC_STYLE_MINE; style++) {
        WcTerrain *land;
        if (wc_terrain_generate(640, 360, style, 7, &land) != WC_OK) return EXIT_FAILURE;
        for (int trial = 0; trial < 12; trial++) {
            const float scale = scales[trial / 2], tolerance = trial % 2 ? 1.5f : 0;
            int32_t count = 0;
            wc_terrain_convex_parts_at_scale(land, (WcRect){0, 0, 640, 360}, tolerance, scale, WC_LAYER_BODIES, NULL, WC_LEND, &count);
            const WcConvex *parts = wc_lent_list();
            for (const WcConvex *part = parts; part < parts + count; part++) {
                b2Vec2 corners[8] = {{0, 0}};
                for (int32_t i = 0; i < part->count; i++) {
                    corners[i] = (b2Vec2){part->corners[2 * i] / scale, part->corners[2 * i + 1] / scale};
                }
                const b2Hull hull = b2ComputeHull(corners, part->count);
                refused += !b2ValidateHull(&hull);
                total++;
            }
        }
        wc_terrain_free(land);
    }
    printf("Box2D refused %d of %d parts.\n", refused, total);
    return refused == 0 && total > 10000 ? EXIT_SUCCESS : EXIT_FAILURE;
}
