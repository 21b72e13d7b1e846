// Follows the second release's manual and the first lines of its header. It never changes.
// Run it in the checkout's root, with a path at which it may save a map.
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <wormcast.h>

#define HOLDS(claim) holds(claim, #claim, __LINE__)
#define SIZE(type, bytes) HOLDS(sizeof(type) == bytes)
#define AT(type, field, bytes) HOLDS(offsetof(type, field) == bytes)
#define OK(call) HOLDS((call) == WC_OK)

#define MAP "crates/released/tests/samples/thirds.png"

static void holds(bool claim, const char *text, int line) {
    if (!claim) {
        fprintf(stderr, "line %d: %s (last error: %s)\n", line, text, wc_error_message());
        exit(EXIT_FAILURE);
    }
}

static const WcRect FIELD = {0, 0, 200, 100};
static const WcColour RED = {255, 0, 0, 255};

static void fill(WcTerrain *land, WcRect area, WcMaterial material) {
    WcShape shape = wc_rectangle(area);
    OK(wc_terrain_fill(land, &shape, material, WC_REPLACE_AIR, NULL));
}

static int64_t carve(WcTerrain *land, WcShape shape, const WcCut *cut) {
    WcEdit edit;
    OK(wc_terrain_carve(land, &shape, cut, &edit));
    return edit.removed;
}

static WcMaterial at(const WcTerrain *land, int32_t x, int32_t y) {
    WcMaterial material;
    OK(wc_terrain_material_at(land, (WcPixel){x, y}, &material));
    return material;
}

static uint64_t checksum(const WcTerrain *land) {
    uint64_t sum;
    OK(wc_terrain_checksum(land, &sum));
    return sum;
}

// Air, over dirt from row 50 down.
static WcTerrain *field(void) {
    WcTerrain *land;
    OK(wc_terrain_new(200, 100, &land));
    fill(land, (WcRect){0, 50, 200, 50}, WC_MATERIAL_DIRT);
    return land;
}

static int the_example(void) {
    WcTerrain *land;
    if (wc_terrain_open(MAP, NULL, &land) != WC_OK) {
        puts(wc_error_message());
        return 1;
    }
    WcShape hole = wc_circle((WcPixel){300, 100}, 24);
    wc_terrain_carve(land, &hole, NULL, NULL);
    wc_terrain_free(land);
    return 0;
}

// Errors, pointers, lists and ownership.
static void the_headers_rules(void) {
    WcTerrain *land = field(), *clone, *none = NULL;
    WcStatus status = wc_terrain_open("missing.png", NULL, &none);
    HOLDS(status != WC_OK && none == NULL && strlen(wc_error_message()) > 0);
    HOLDS(wc_terrain_carve(land, NULL, NULL, NULL) != WC_OK);
    OK(wc_terrain_flow(land, NULL, 0, NULL));

    WcWalker walker = wc_walker_default();
    WcRect strip = {7, 0, 2, 100};
    WcPixel places[2], size = {5, 9};
    int32_t count = 0;
    wc_walker_standing_places(&walker, land, strip, size, 0, NULL, 0, &count);
    HOLDS(count == 2);
    OK(wc_walker_standing_places(&walker, land, strip, size, 0, places, 2, &count));
    HOLDS(places[1].x == 8 && places[1].y == 41);

    OK(wc_terrain_clone(land, &clone));
    carve(land, wc_rectangle(FIELD), NULL);
    wc_terrain_free(land);
    HOLDS(at(clone, 9, 60) == WC_MATERIAL_DIRT);
    wc_terrain_free(clone);
    wc_terrain_free(NULL);
    wc_bytes_free(NULL);
}

// "Structs keep their size and layout": each size and each field's offset, with 64-bit pointers.
static void layouts(void) {
    SIZE(WcSinCos, 8); AT(WcSinCos, sin, 0); AT(WcSinCos, cos, 4);
    SIZE(WcRect, 16); AT(WcRect, x, 0); AT(WcRect, y, 4); AT(WcRect, width, 8); AT(WcRect, height, 12);
    SIZE(WcAnchors, 40); AT(WcAnchors, materials, 0); AT(WcAnchors, sides, 8); AT(WcAnchors, max_pixels, 12);
        AT(WcAnchors, min_pixels, 16);
    SIZE(WcVec, 8); AT(WcVec, x, 0); AT(WcVec, y, 4);
    SIZE(WcChunk, 32); AT(WcChunk, terrain, 0); AT(WcChunk, corner, 8); AT(WcChunk, angle, 16);
    SIZE(WcMass, 40); AT(WcMass, pixels, 0); AT(WcMass, centre, 8); AT(WcMass, inertia, 16);
        AT(WcMass, material, 20);
    SIZE(WcPixel, 8); AT(WcPixel, x, 0); AT(WcPixel, y, 4);
    SIZE(WcConvex, 68); AT(WcConvex, count, 0); AT(WcConvex, corners, 4);
    SIZE(WcColour, 4); AT(WcColour, r, 0); AT(WcColour, g, 1); AT(WcColour, b, 2); AT(WcColour, a, 3);
    SIZE(WcDebris, 16); AT(WcDebris, pixel, 0); AT(WcDebris, material, 8); AT(WcDebris, colour, 12);
    SIZE(WcEdit, 72); AT(WcEdit, bounds, 0); AT(WcEdit, removed, 16); AT(WcEdit, added, 24);
        AT(WcEdit, painted, 32); AT(WcEdit, debris, 40); AT(WcEdit, debris_count, 48);
    SIZE(WcCut, 24); AT(WcCut, strength, 0); AT(WcCut, debris, 4); AT(WcCut, shadowed, 5);
    SIZE(WcShape, 136);
    SIZE(WcLoader, 56); AT(WcLoader, mask, 0); AT(WcLoader, memory_limit, 8); AT(WcLoader, rule, 16);
        AT(WcLoader, alpha_threshold, 20); AT(WcLoader, air, 24);
    SIZE(WcFile, 24); AT(WcFile, name, 0); AT(WcFile, bytes, 8); AT(WcFile, size, 16);
    SIZE(WcBytes, 16); AT(WcBytes, data, 0); AT(WcBytes, size, 8);
    SIZE(WcShell, 64); AT(WcShell, pixel, 0); AT(WcShell, offset, 8); AT(WcShell, velocity, 16);
        AT(WcShell, radius, 24); AT(WcShell, at_rest, 28); AT(WcShell, rest, 32);
    SIZE(WcFlight, 72); AT(WcFlight, acceleration, 0); AT(WcFlight, bounce, 8); AT(WcFlight, restitution, 12);
        AT(WcFlight, friction, 16); AT(WcFlight, layer, 20); AT(WcFlight, drag, 24);
        AT(WcFlight, max_fall_speed, 28); AT(WcFlight, buoyancy, 32); AT(WcFlight, water_drag, 36);
    SIZE(WcImpact, 48); AT(WcImpact, hit, 0); AT(WcImpact, inside, 1); AT(WcImpact, pixel, 4);
        AT(WcImpact, material, 12); AT(WcImpact, target, 16); AT(WcImpact, normal, 20); AT(WcImpact, speed, 28);
        AT(WcImpact, bounces, 32);
    SIZE(WcFlow, 64); AT(WcFlow, sand, 0); AT(WcFlow, water, 8); AT(WcFlow, drained_sand, 16);
        AT(WcFlow, drained_water, 24); AT(WcFlow, bounds, 32); AT(WcFlow, at_rest, 48);
    SIZE(WcCast, 44); AT(WcCast, hit, 0); AT(WcCast, inside, 1); AT(WcCast, pixel, 4); AT(WcCast, free, 12);
        AT(WcCast, material, 20); AT(WcCast, face, 24);
    SIZE(WcSweep, 48); AT(WcSweep, area, 0); AT(WcSweep, sides, 16); AT(WcSweep, material_x, 20);
        AT(WcSweep, material_y, 24); AT(WcSweep, inside, 28);
    SIZE(WcBody, 64); AT(WcBody, area, 0); AT(WcBody, offset, 16); AT(WcBody, velocity, 24); AT(WcBody, stride, 32);
        AT(WcBody, climb_debt, 36); AT(WcBody, on_ground, 40);
    SIZE(WcWalker, 100); AT(WcWalker, acceleration, 0); AT(WcWalker, climb, 8); AT(WcWalker, climb_cost, 12);
        AT(WcWalker, descend, 16); AT(WcWalker, air_control, 20); AT(WcWalker, braking, 24);
        AT(WcWalker, bounce, 28); AT(WcWalker, restitution, 32); AT(WcWalker, min_bounce_speed, 36);
        AT(WcWalker, layer, 40); AT(WcWalker, max_slope, 44); AT(WcWalker, one_way, 48); AT(WcWalker, drag, 52);
        AT(WcWalker, max_fall_speed, 56); AT(WcWalker, buoyancy, 60); AT(WcWalker, water_drag, 64);
    SIZE(WcStep, 32); AT(WcStep, ground, 0); AT(WcStep, wall, 4); AT(WcStep, climbed, 8);
        AT(WcStep, impact_speed, 12); AT(WcStep, sliding, 16); AT(WcStep, ceiling, 17); AT(WcStep, inside, 18);
    SIZE(WcRouter, 156); AT(WcRouter, walker, 0); AT(WcRouter, speed, 100); AT(WcRouter, jump, 104);
        AT(WcRouter, dig_cost, 108); AT(WcRouter, reach, 112); AT(WcRouter, budget, 116); AT(WcRouter, flies, 120);
    SIZE(WcInput, 52); AT(WcInput, progress, 0); AT(WcInput, dig, 4); AT(WcInput, walk, 20); AT(WcInput, fly, 24);
        AT(WcInput, jump, 32);
    SIZE(WcMaterialSpec, 32); AT(WcMaterialSpec, hardness, 0); AT(WcMaterialSpec, friction, 4);
        AT(WcMaterialSpec, restitution, 8); AT(WcMaterialSpec, stops_bodies, 12);
        AT(WcMaterialSpec, stops_shots, 13); AT(WcMaterialSpec, is_powder, 14);
    SIZE(WcChain, 48); AT(WcChain, points, 0); AT(WcChain, count, 8); AT(WcChain, material, 12);
        AT(WcChain, before, 16); AT(WcChain, after, 24);
}

static void loading(const char *scratch) {
    static uint8_t file[4096];
    FILE *stream = fopen(MAP, "rb");
    size_t size = fread(file, 1, sizeof file, stream);
    fclose(stream);

    WcLoader loader = wc_loader_default();
    loader.rule = WC_RULE_COLOURS;
    WcTerrain *lands[6];
    WcImage *image;
    WcBytes saved;
    WcFile files[] = {{"thirds.png", file, size}};
    OK(wc_image_read(file, size, &image));
    OK(wc_terrain_open(MAP, &loader, &lands[0]));
    OK(wc_terrain_read("thirds.png", file, size, &loader, &lands[1]));
    OK(wc_terrain_read_folder(files, 1, &loader, &lands[2]));
    OK(wc_terrain_read_image(image, &loader, &lands[3]));
    OK(wc_terrain_to_wcmap(lands[0], &saved));
    OK(wc_terrain_read("", saved.data, saved.size, NULL, &lands[4]));
    OK(wc_terrain_save(lands[0], scratch));
    OK(wc_terrain_open(scratch, NULL, &lands[5]));
    for (int i = 0; i < 6; i++) {
        HOLDS(at(lands[i], 4, 4) == WC_MATERIAL_AIR && at(lands[i], 20, 4) == WC_MATERIAL_ROCK);
        wc_terrain_free(lands[i]);
    }
    loader.memory_limit = 10;
    HOLDS(wc_terrain_read("", saved.data, saved.size, &loader, &lands[0]) != WC_OK);
    wc_bytes_free(&saved);
    wc_image_free(image);

    WcStyle styles[] = {WC_STYLE_CAVES, WC_STYLE_ISLANDS, WC_STYLE_LAKES};
    for (int i = 0; i < 3; i++) {
        OK(wc_terrain_generate(320, 200, styles[i], 7, &lands[0]));
        HOLDS((at(lands[0], -1, 0) == WC_MATERIAL_ROCK) == (styles[i] != WC_STYLE_ISLANDS));
        wc_terrain_free(lands[0]);
    }
}

static void edits(void) {
    WcTerrain *land = field(), *fresh = field();
    WcShape shape, all = wc_rectangle(FIELD);
    WcPixel corners[16] = {{20, 60}, {22, 60}, {22, 63}, {20, 63}};
    OK(wc_polygon(corners, 16, &shape));
    OK(wc_polygon(corners, 4, &shape));
    HOLDS(carve(land, shape, NULL) == 6);
    HOLDS(carve(land, wc_capsule((WcPixel){20, 70}, (WcPixel){29, 70}, 1), NULL) == 32);

    WcCut cut = wc_cut_default();
    cut.strength = 9;
    HOLDS(carve(land, all, &cut) == 0);
    cut.strength = 10;
    cut.debris = true;
    WcEdit edit;
    shape = wc_circle((WcPixel){9, 60}, 0);
    OK(wc_terrain_paint(land, &shape, RED, NULL));
    OK(wc_terrain_carve(land, &shape, &cut, &edit));
    HOLDS(edit.bounds.x == 9 && edit.debris_count == 1);
    HOLDS(edit.debris[0].pixel.y == 60 && edit.debris[0].colour.r == 255);
    OK(wc_terrain_restore(land, &all, fresh, NULL));
    HOLDS(checksum(land) == checksum(fresh));

    WcStamp *crater;
    OK(wc_terrain_set_materials(land, (WcRect){105, 75, 1, 1}, (uint8_t[]){WC_MATERIAL_ROCK}, 1, NULL));
    OK(wc_stamp_crater(20, &crater));
    cut.shadowed = true;
    OK(wc_terrain_stamp(land, crater, (WcPixel){100, 75}, &cut, NULL));
    HOLDS(at(land, 90, 75) == WC_MATERIAL_AIR && at(land, 110, 75) == WC_MATERIAL_DIRT);

    WcImage *girder, *upright;
    OK(wc_image_new(2, 1, (uint8_t[]){9, 9, 9, 255, 9, 9, 9, 255}, 8, &girder));
    OK(wc_image_posed(girder, wc_atan2(1, 0), (WcVec){1, 1}, &upright));
    OK(wc_terrain_place_image(land, upright, (WcPixel){9, 9}, WC_MATERIAL_ICE, WC_REPLACE_AIR, &edit));
    HOLDS(at(land, 9, 10) == WC_MATERIAL_ICE && wc_sin_cos(0).cos == 1);
    OK(wc_terrain_remove_islands(land, edit.bounds, 9, &edit));
    HOLDS(edit.removed == 2);

    WcMaterialSpec steel;
    OK(wc_terrain_spec(land, WC_MATERIAL_CUSTOM, &steel));
    steel.hardness = 80;
    OK(wc_terrain_define(land, WC_MATERIAL_CUSTOM, &steel));
    fill(land, (WcRect){0, 0, 2, 2}, WC_MATERIAL_CUSTOM);
    HOLDS(carve(land, wc_circle((WcPixel){0, 0}, 5), &cut) == 0);

    WcBytes patch;
    OK(wc_terrain_patch_since(land, fresh, &patch));
    OK(wc_terrain_apply_patch(fresh, patch.data, patch.size, 0));
    HOLDS(checksum(land) == checksum(fresh) && wc_simulation_version() >= 2);
    wc_bytes_free(&patch);
    wc_image_free(girder);
    wc_image_free(upright);
    wc_stamp_free(crater);
    wc_terrain_free(fresh);
    wc_terrain_free(land);
}

static void queries(void) {
    WcTerrain *land = field();
    WcMaterial materials[] = {WC_MATERIAL_LOOSE_DIRT, WC_MATERIAL_BARRIER, WC_MATERIAL_BOUNCY};
    bool answer;
    for (int32_t i = 0; i < 3; i++) {
        fill(land, (WcRect){190 + i, 0, 1, 1}, materials[i]);
        OK(wc_terrain_is_solid(land, (WcPixel){190 + i, 0}, WC_LAYER_BODIES, &answer));
        HOLDS(answer == (i != 0));
    }
    OK(wc_terrain_overlaps(land, (WcRect){9, 42, 5, 9}, WC_LAYER_BODIES, &answer));
    HOLDS(answer);
    WcPixel sky = {9, 0}, deep = {9, 59}, place;
    OK(wc_terrain_nearest_free(land, (WcRect){9, 45, 5, 9}, 20, WC_LAYER_BODIES, &place, &answer));
    HOLDS(answer && place.y == 41);
    WcCast cast;
    OK(wc_terrain_cast_ray(land, sky, deep, WC_LAYER_SHOTS, &cast));
    HOLDS(cast.hit && !cast.inside && cast.pixel.y == 50);
    WcSweep sweep;
    OK(wc_terrain_set_walls(land, WC_SIDE_ALL));
    OK(wc_terrain_sweep(land, (WcRect){9, 0, 5, 9}, (WcPixel){-99, 99}, WC_LAYER_BODIES, &sweep));
    HOLDS(sweep.area.x == 0 && sweep.area.y == 41);
    WcVec normal;
    OK(wc_terrain_normal(land, (WcPixel){20, 50}, 4, WC_LAYER_SHOTS, &normal));
    float ground, seen;
    OK(wc_terrain_ground_between(land, sky, deep, WC_LAYER_SHOTS, &ground));
    OK(wc_terrain_exposure(land, sky, (WcRect){20, 20, 5, 9}, WC_LAYER_SHOTS, &seen));
    HOLDS(normal.y == -1 && ground > 9 && ground < 11 && seen == 1);
    wc_terrain_free(land);
}

static void movers(void) {
    WcTerrain *land = field();
    WcWalker walker = wc_walker_default();
    WcBody worms[] = {wc_body_new((WcRect){20, 41, 5, 9}), wc_body_new((WcRect){90, 41, 5, 9})};
    WcStep steps[2];
    worms[1].velocity.y += -2;
    WcBody snapshot[2];
    memcpy(snapshot, worms, sizeof worms);
    for (int round = 0; round < 2; round++) {
        memcpy(worms, snapshot, sizeof worms);
        for (int tick = 0; tick < 10; tick++) OK(wc_walker_step(&walker, land, worms, (float[]){1, 0}, steps, 2));
        HOLDS(worms[0].area.x == 30 && worms[1].area.y < 30 && !steps[0].wall && !steps[0].inside);
    }
    bool done;
    OK(wc_body_resize(&worms[0], land, 5, 5, WC_LAYER_BODIES, &done));
    HOLDS(done && worms[0].area.y == 45);

    WcFlight flight = wc_flight_default();
    flight.bounce = WC_BOUNCE_STOP;
    WcShell shells[] = {wc_shell_new((WcPixel){0, 0}, (WcVec){0, 99}, 0), wc_shell_new((WcPixel){32, 0}, (WcVec){0, 99}, 0)};
    WcImpact impacts[2];
    OK(wc_shell_set_position(&shells[0], (WcVec){60.5f, 52.5f}));
    OK(wc_shell_move_free(&shells[0], land, 9, WC_LAYER_SHOTS, &done));
    OK(wc_flight_step(&flight, land, shells, impacts, 2, &worms[0].area, 1));
    HOLDS(done && impacts[0].hit && impacts[0].pixel.y == 50 && impacts[1].target == 0);

    WcRope *rope;
    WcPixel points[2];
    int32_t count;
    fill(land, (WcRect){0, 0, 200, 3}, WC_MATERIAL_ROCK);
    OK(wc_body_set_position(&worms[1], (WcVec){98, 30}));
    OK(wc_rope_cast(land, &worms[1], (WcPixel){100, 0}, WC_LAYER_BODIES, &rope));
    OK(wc_rope_wind(rope, 0.5f));
    OK(wc_rope_step(rope, land, &walker, &worms[1], 0.03f, NULL));
    OK(wc_rope_holds(rope, &done));
    OK(wc_rope_points(rope, points, 2, &count));
    HOLDS(done && count == 2 && points[0].x == 100);
    wc_rope_free(rope);
    wc_terrain_free(land);
}

static void routes(void) {
    WcTerrain *land = field();
    WcRouter router = wc_router_default();
    router.dig_cost = 0.02f;
    router.reach = 2;
    WcBody mole = wc_body_new((WcRect){20, 41, 5, 9});
    WcPixel goal = {60, 70}, points[999];
    int32_t count;
    bool arrives;
    OK(wc_router_find(&router, land, &mole, goal, points, 999, &count, &arrives));
    WcFollower *follower;
    WcInput input;
    OK(wc_follower_new(goal, &follower));
    do {
        OK(wc_follower_input(follower, &router, land, &mole, &input));
        OK(wc_router_apply(&router, land, &mole, &input, NULL));
    } while (input.progress == WC_PROGRESS_UNDERWAY);
    HOLDS(arrives && input.progress == WC_PROGRESS_ARRIVED && input.progress != WC_PROGRESS_NO_WAY);
    wc_follower_free(follower);
    wc_terrain_free(land);
}

static void flow_and_drawing(void) {
    static uint8_t picture[200 * 100 * 4];
    WcTerrain *land = field();
    WcWatcher *watcher;
    const WcRect *areas;
    int32_t count;
    OK(wc_watcher_new(false, 0, &watcher));
    OK(wc_watcher_changes(watcher, land, &areas, &count));
    HOLDS(count == 1 && areas[0].width == 200 && areas[0].height == 100);
    OK(wc_terrain_update_rgba(land, areas[0], picture, sizeof picture));
    HOLDS(picture[3] == 0 && picture[sizeof picture - 1] == 255);

    WcRect player = {98, 41, 5, 9};
    WcShape grain = wc_circle((WcPixel){100, 9}, 0), pit = wc_rectangle((WcRect){9, 50, 1, 1});
    fill(land, (WcRect){100, 9, 1, 1}, WC_MATERIAL_DIRT);
    OK(wc_terrain_loosen(land, &grain, NULL));
    carve(land, pit, NULL);
    OK(wc_terrain_pour(land, &pit, NULL));
    WcFlow flow;
    do OK(wc_terrain_flow(land, &player, 1, &flow));
    while (!flow.at_rest);
    int64_t water;
    OK(wc_terrain_water_in(land, (WcRect){9, 50, 1, 1}, &water));
    OK(wc_terrain_write_materials(land, (WcRect){100, 40, 1, 1}, picture, 1));
    HOLDS(water == 1 && picture[0] == WC_MATERIAL_SAND);
    OK(wc_terrain_drain(land, &pit, &water));
    OK(wc_terrain_write_rgba(land, (WcRect){9, 50, 1, 1}, picture, sizeof picture));
    HOLDS(water == 1 && picture[3] == 0);
    wc_watcher_free(watcher);
    wc_terrain_free(land);
}

static void surfaces_and_chunks(void) {
    WcTerrain *land = field();
    WcSurface *surface;
    const WcPixel *regions;
    WcChain chains[4];
    int32_t count;
    OK(wc_surface_new(1.5f, WC_LAYER_BODIES, &surface));
    OK(wc_surface_update(surface, land, &regions, &count));
    OK(wc_surface_chains(surface, regions[0], chains, 4, &count));
    HOLDS(count == 1 && chains[0].count >= 2 && chains[0].points[0].y >= 50);

    WcAnchors anchors = wc_anchors_default();
    anchors.min_pixels = 100;
    WcBreaker *breaker;
    const WcChunk *chunks;
    fill(land, (WcRect){40, 10, 10, 40}, WC_MATERIAL_DIRT);
    fill(land, (WcRect){60, 31, 10, 19}, WC_MATERIAL_DIRT);
    OK(wc_breaker_new(&anchors, &breaker));
    OK(wc_breaker_update(breaker, land, &chunks, &count));
    carve(land, wc_rectangle((WcRect){0, 40, 100, 10}), NULL);
    OK(wc_breaker_update(breaker, land, &chunks, &count));
    HOLDS(count == 1);

    WcChunk chunk = chunks[0], part;
    WcConvex convex;
    WcMass mass;
    OK(wc_terrain_convex_parts(chunk.terrain, FIELD, 1.5f, WC_LAYER_BODIES, &convex, 1, &count));
    carve(chunk.terrain, wc_rectangle((WcRect){0, 10, 10, 1}), NULL);
    OK(wc_chunk_split(&chunk, &part, 1, &count));
    OK(wc_chunk_mass(&part, WC_LAYER_BODIES, &mass));
    HOLDS(convex.count == 4 && mass.pixels == 100 && part.angle == 0);
    OK(wc_terrain_place_chunk(land, &part, WC_REPLACE_AIR, NULL));
    for (bool settled = false, lost = false; !settled; chunk.corner.y += 1) {
        OK(wc_terrain_settle(land, &chunk, &settled));
        OK(wc_chunk_is_lost_from(&chunk, land, &lost));
        HOLDS(!lost);
    }
    HOLDS(at(land, 45, 15) == WC_MATERIAL_DIRT && at(land, 45, 35) == WC_MATERIAL_DIRT);
    wc_terrain_free(part.terrain);
    wc_terrain_free(chunk.terrain);
    wc_breaker_free(breaker);
    wc_surface_free(surface);
    wc_terrain_free(land);
}

int main(int count, char **arguments) {
    HOLDS(count == 2);
    HOLDS(the_example() == 0);
    the_headers_rules();
    if (sizeof(void *) == 8) layouts();
    loading(arguments[1]);
    edits();
    queries();
    movers();
    routes();
    flow_and_drawing();
    surfaces_and_chunks();
}
