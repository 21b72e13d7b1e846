/* Keeps a Box2D 3 world in step with a terrain: static chains for the ground, and a dynamic body for
 * each piece that is cut loose. Include it after both libraries are on the path; there is nothing to link.
 *
 * The world's origin is the map's top left corner and y points down, so give it a positive gravity.
 * A point of the map is at (x, y) / pixels_per_metre. Falling pieces stay in the terrain: edit and draw
 * them with the rest. A piece that falls asleep on the ground becomes ground again.
 */
#ifndef WORMCAST_BOX2D_H
#define WORMCAST_BOX2D_H

#include <stdlib.h>
#include <string.h>

#include <box2d/box2d.h>

#include "wormcast.h"

/* How far colliders may stray from the pixels, and the side of a surface's regions. In pixels. */
#define WC_BOX2D_TOLERANCE 1.5f
#define WC_BOX2D_REGION 128

typedef struct WcBox2dChunk {
    int32_t id;
    b2BodyId body;
} WcBox2dChunk;

typedef struct WcBox2d {
    b2WorldId world;
    float pixels_per_metre;
    /* Use it for blasts that throw debris. */
    WcBreaker *breaker;
    /* The falling pieces. */
    WcBox2dChunk *chunks;
    int32_t chunk_count;
    /* Private. */
    WcSurface *surface;
    b2BodyId walls, *regions;
    int32_t columns, rows;
} WcBox2d;

#define WC_BOX2D_TRY(call) \
    do { \
        WcStatus tried = (call); \
        if (tried != WC_OK) return tried; \
    } while (0)

/* Like the library, it aborts if memory runs out. */
static inline void *wc_box2d_resize(void *items, size_t count, size_t size) {
    void *resized = realloc(items, count * size);
    if (!resized) abort();
    return resized;
}

/* The point of the world at a point of the map. */
static inline b2Vec2 wc_box2d_to_world(const WcBox2d *link, float x, float y) {
    b2Vec2 point = {x / link->pixels_per_metre, y / link->pixels_per_metre};
    return point;
}

/* The point of the map at a point of the world. */
static inline WcVec wc_box2d_to_map(const WcBox2d *link, b2Vec2 point) {
    WcVec vec = {point.x * link->pixels_per_metre, point.y * link->pixels_per_metre};
    return vec;
}

/* Its `userMaterialId` is the WcMaterial. */
static inline b2SurfaceMaterial wc_box2d_material(const WcTerrain *terrain, WcMaterial material) {
    WcMaterialSpec spec = wc_material_spec_default();
    b2SurfaceMaterial surface = b2DefaultSurfaceMaterial();
    wc_terrain_spec(terrain, material, &spec);
    surface.friction = spec.friction;
    surface.restitution = spec.restitution;
    surface.userMaterialId = material;
    return surface;
}

static inline void wc_box2d_add_walls(WcBox2d *link, WcRect bounds, WcSide walls) {
    const WcSide sides[] = {WC_SIDE_LEFT, WC_SIDE_RIGHT, WC_SIDE_TOP, WC_SIDE_BOTTOM};
    const float across[] = {-1, 3, 1, 1}, down[] = {1, 1, -1, 3};
    b2Vec2 half = wc_box2d_to_world(link, (float)bounds.width / 2, (float)bounds.height / 2);
    b2BodyDef body = b2DefaultBodyDef();
    b2ShapeDef shape = b2DefaultShapeDef();
    link->walls = b2CreateBody(link->world, &body);
    for (int side = 0; side < 4; side++) {
        b2Vec2 centre = {half.x * across[side], half.y * down[side]};
        b2Polygon box = b2MakeOffsetBox(half.x * (side < 2 ? 1 : 3), half.y * (side < 2 ? 3 : 1), centre, b2Rot_identity);
        if (walls & sides[side]) b2CreatePolygonShape(link->walls, &shape, &box);
    }
}

static inline WcStatus wc_box2d_build_region(WcBox2d *link, const WcTerrain *terrain, WcPixel region) {
    int32_t count;
    WC_BOX2D_TRY(wc_surface_chains(link->surface, region, NULL, WC_LEND, &count));
    const WcChain *chains = (const WcChain *)wc_lent_list();
    if (region.x >= link->columns || region.y >= link->rows) return WC_ERROR_INVALID;
    b2BodyId *body = &link->regions[region.y * link->columns + region.x];
    /* This wakes whatever lay on it. */
    if (B2_IS_NON_NULL(*body)) b2DestroyBody(*body);
    b2BodyDef fixed = b2DefaultBodyDef();
    *body = count > 0 ? b2CreateBody(link->world, &fixed) : b2_nullBodyId;

    for (const WcChain *chain = chains; chain < chains + count; chain++) {
        /* An open chain's first and last points are its ghosts. That serves for loops too. */
        b2Vec2 *points = (b2Vec2 *)wc_box2d_resize(NULL, (size_t)chain->count + 2, sizeof *points);
        for (int32_t i = -1; i <= chain->count; i++) {
            WcVec point = i < 0 ? chain->before : i == chain->count ? chain->after : chain->points[i];
            points[i + 1] = wc_box2d_to_world(link, point.x, point.y);
        }
        b2SurfaceMaterial material = wc_box2d_material(terrain, chain->material);
        b2ChainDef def = b2DefaultChainDef();
        def.points = points;
        def.count = chain->count + 2;
        def.materials = &material;
        def.materialCount = 1;
        b2CreateChain(*body, &def);
        free(points);
    }
    return WC_OK;
}

/* The body of the chunk that a WcFallEvent names, or a null one. */
static inline b2BodyId wc_box2d_body(const WcBox2d *link, int32_t id) {
    for (int32_t i = 0; i < link->chunk_count; i++) {
        if (link->chunks[i].id == id) return link->chunks[i].body;
    }
    return b2_nullBodyId;
}

static inline void wc_box2d_remove_chunk(WcBox2d *link, int32_t id) {
    for (int32_t i = 0; i < link->chunk_count; i++) {
        if (link->chunks[i].id == id) {
            b2DestroyBody(link->chunks[i].body);
            link->chunks[i] = link->chunks[--link->chunk_count];
            return;
        }
    }
}

/* Gives `body` the chunk's polygons, and says how many. */
static inline WcStatus wc_box2d_add_parts(const WcBox2d *link, b2BodyId body, const WcChunk *chunk, int32_t *count) {
    WcRect bounds;
    WcMass mass;
    WC_BOX2D_TRY(wc_terrain_bounds(chunk->terrain, &bounds));
    WC_BOX2D_TRY(wc_chunk_mass(chunk, WC_LAYER_BODIES, &mass));
    /* Box2D's own tolerances follow its unit of length. */
    float scale = link->pixels_per_metre * b2GetLengthUnitsPerMeter();
    WC_BOX2D_TRY(wc_terrain_convex_parts_at_scale(chunk->terrain, bounds, WC_BOX2D_TOLERANCE, scale, WC_LAYER_BODIES, NULL, WC_LEND, count));
    const WcConvex *parts = (const WcConvex *)wc_lent_list();
    b2ShapeDef shape = b2DefaultShapeDef();
    shape.material = wc_box2d_material(chunk->terrain, mass.material);
    shape.updateBodyMass = false;
    for (const WcConvex *part = parts; part < parts + *count; part++) {
        b2Vec2 corners[B2_MAX_POLYGON_VERTICES] = {{0, 0}};
        for (int32_t i = 0; i < part->count; i++) {
            corners[i] = wc_box2d_to_world(link, (float)part->corners[2 * i], (float)part->corners[2 * i + 1]);
        }
        b2Hull hull = b2ComputeHull(corners, part->count);
        b2Polygon polygon = b2MakePolygon(&hull, 0);
        b2CreatePolygonShape(body, &shape, &polygon);
    }
    b2Body_ApplyMassFromShapes(body);
    return WC_OK;
}

/* Makes a chunk's body anew. It goes on moving as it did when it was part of the chunk `whole`. */
static inline WcStatus wc_box2d_build_chunk(WcBox2d *link, WcTerrain *terrain, int32_t id, int32_t whole) {
    WcChunk chunk;
    /* It may have landed or crumbled in the same step. */
    if (wc_breaker_chunk(link->breaker, id, terrain, &chunk) != WC_OK) return WC_OK;
    b2BodyDef def = b2DefaultBodyDef();
    def.type = b2_dynamicBody;
    def.position = wc_box2d_to_world(link, chunk.corner.x, chunk.corner.y);
    WcSinCos turn = wc_sin_cos(chunk.angle);
    def.rotation.c = turn.cos;
    def.rotation.s = turn.sin;
    WcBox2dChunk made = {id, b2CreateBody(link->world, &def)};
    int32_t parts = 0;
    WcStatus status = wc_box2d_add_parts(link, made.body, &chunk, &parts);
    wc_terrain_free(chunk.terrain);

    b2BodyId parent = wc_box2d_body(link, whole);
    if (B2_IS_NON_NULL(parent)) {
        b2Vec2 centre = b2Body_GetWorldPoint(made.body, b2Body_GetMassData(made.body).center);
        b2Body_SetLinearVelocity(made.body, b2Body_GetWorldPointVelocity(parent, centre));
        b2Body_SetAngularVelocity(made.body, b2Body_GetAngularVelocity(parent));
    }
    wc_box2d_remove_chunk(link, id);
    if (parts == 0) {
        b2DestroyBody(made.body);
        return status == WC_OK ? wc_breaker_crumble(link->breaker, id, terrain) : status;
    }
    link->chunks = (WcBox2dChunk *)wc_box2d_resize(link->chunks, (size_t)link->chunk_count + 1, sizeof made);
    link->chunks[link->chunk_count++] = made;
    return WC_OK;
}

static inline WcStatus wc_box2d_update_chunks(WcBox2d *link, WcTerrain *terrain) {
    for (int32_t i = 0; i < link->chunk_count; i++) {
        b2BodyId body = link->chunks[i].body;
        /* Box2D's own angle is too rough for a large piece. */
        b2Rot turn = b2Body_GetRotation(body);
        WcVec corner = wc_box2d_to_map(link, b2Body_GetPosition(body));
        WC_BOX2D_TRY(wc_breaker_set_pose(link->breaker, link->chunks[i].id, corner, wc_atan2(turn.s, turn.c), !b2Body_IsAwake(body)));
    }
    const WcFallEvent *events;
    int32_t count;
    WC_BOX2D_TRY(wc_breaker_step(link->breaker, terrain, NULL, 0, &events, &count));
    for (const WcFallEvent *event = events; event < events + count; event++) {
        if (event->kind == WC_FALL_SPAWN) WC_BOX2D_TRY(wc_box2d_build_chunk(link, terrain, event->chunk, event->parent));
        if (event->kind == WC_FALL_RESHAPE) WC_BOX2D_TRY(wc_box2d_build_chunk(link, terrain, event->chunk, event->chunk));
    }
    for (const WcFallEvent *event = events; event < events + count; event++) {
        if (event->kind == WC_FALL_REMOVE) wc_box2d_remove_chunk(link, event->chunk);
    }
    return WC_OK;
}

/* Call it before each b2World_Step. It rebuilds only what has changed. */
static inline WcStatus wc_box2d_update(WcBox2d *link, WcTerrain *terrain) {
    WC_BOX2D_TRY(wc_box2d_update_chunks(link, terrain));
    WcTerrain *fixed;
    WC_BOX2D_TRY(wc_breaker_fixed_ground(link->breaker, terrain, &fixed));
    const WcPixel *regions;
    int32_t count;
    WcStatus status = wc_surface_update(link->surface, fixed, &regions, &count);
    wc_terrain_free(fixed);
    WC_BOX2D_TRY(status);
    for (int32_t i = 0; i < count; i++) WC_BOX2D_TRY(wc_box2d_build_region(link, terrain, regions[i]));
    return WC_OK;
}

/* Starts to follow `terrain`, with the walls that it has now. What hangs in the air now stays there. */
static inline WcStatus wc_box2d_new(b2WorldId world, const WcTerrain *terrain, float pixels_per_metre, WcBox2d *out_link) {
    WcRect bounds;
    WcSide walls;
    memset(out_link, 0, sizeof *out_link);
    WC_BOX2D_TRY(wc_terrain_bounds(terrain, &bounds));
    WC_BOX2D_TRY(wc_terrain_walls(terrain, &walls));
    if (!(pixels_per_metre > 0)) return WC_ERROR_INVALID;
    out_link->world = world;
    out_link->pixels_per_metre = pixels_per_metre;
    out_link->columns = (bounds.width + WC_BOX2D_REGION - 1) / WC_BOX2D_REGION;
    out_link->rows = (bounds.height + WC_BOX2D_REGION - 1) / WC_BOX2D_REGION;
    size_t regions = (size_t)out_link->columns * (size_t)out_link->rows;
    out_link->regions = (b2BodyId *)wc_box2d_resize(NULL, regions, sizeof(b2BodyId));
    memset(out_link->regions, 0, regions * sizeof(b2BodyId));
    wc_box2d_add_walls(out_link, bounds, walls);

    WcFalling falling = wc_falling_default();
    falling.has_engine = true;
    WC_BOX2D_TRY(wc_surface_new(WC_BOX2D_TOLERANCE, WC_LAYER_BODIES, &out_link->surface));
    WC_BOX2D_TRY(wc_breaker_new(NULL, &out_link->breaker));
    WC_BOX2D_TRY(wc_breaker_set_falling(out_link->breaker, &falling));
    return wc_breaker_restart(out_link->breaker, terrain);
}

/* Destroys its bodies, unless the world has gone already, and frees the rest. */
static inline void wc_box2d_free(WcBox2d *link) {
    if (b2World_IsValid(link->world)) {
        while (link->chunk_count > 0) wc_box2d_remove_chunk(link, link->chunks[0].id);
        for (int32_t i = 0; i < link->columns * link->rows; i++) {
            if (B2_IS_NON_NULL(link->regions[i])) b2DestroyBody(link->regions[i]);
        }
        b2DestroyBody(link->walls);
    }
    wc_surface_free(link->surface);
    wc_breaker_free(link->breaker);
    free(link->regions);
    free(link->chunks);
    memset(link, 0, sizeof *link);
}

#undef WC_BOX2D_TRY
#endif
