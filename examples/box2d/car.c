// A car drives over fresh craters in Box2D, while an overhang that is shot loose falls behind it.
// Usage: car PIXELS_PER_METRE [STRIP.pam]. It fails unless the car arrives and the overhang lands.
#include <stdio.h>

#include <wormcast_box2d.h>

enum { WIDTH = 900, HEIGHT = 220, FLOOR = 170, FRAMES = 6, TICKS_PER_FRAME = 110 };

static void check(WcStatus status) {
    if (status != WC_OK) {
        fprintf(stderr, "%s\n", wc_error_message());
        exit(EXIT_FAILURE);
    }
}

static void fill(WcTerrain *land, WcShape shape) {
    check(wc_terrain_fill(land, &shape, WC_MATERIAL_DIRT, WC_REPLACE_AIR, NULL));
}

static void blast(WcTerrain *land, WcPixel centre, int32_t radius) {
    WcStamp *crater;
    check(wc_stamp_crater(radius, &crater));
    check(wc_terrain_stamp(land, crater, centre, NULL, NULL));
    wc_stamp_free(crater);
}

// The chassis, and then the wheels.
static void make_car(const WcBox2d *link, b2BodyId parts[3]) {
    const float pixel = 1 / link->pixels_per_metre;
    b2BodyDef body = b2DefaultBodyDef();
    body.type = b2_dynamicBody;
    body.position = wc_box2d_to_world(link, 150, FLOOR - 22);
    b2ShapeDef shape = b2DefaultShapeDef();
    b2Polygon box = b2MakeBox(22 * pixel, 4 * pixel);
    parts[0] = b2CreateBody(link->world, &body);
    b2CreatePolygonShape(parts[0], &shape, &box);

    for (int wheel = 1; wheel <= 2; wheel++) {
        const float axle = wheel == 1 ? -18 : 18;
        const b2Circle tyre = {{0, 0}, 9 * pixel};
        body.position = wc_box2d_to_world(link, 150 + axle, FLOOR - 12);
        parts[wheel] = b2CreateBody(link->world, &body);
        b2CreateCircleShape(parts[wheel], &shape, &tyre);

        b2WheelJointDef joint = b2DefaultWheelJointDef();
        joint.base.bodyIdA = parts[0];
        joint.base.bodyIdB = parts[wheel];
        joint.base.localFrameA = (b2Transform){wc_box2d_to_world(link, axle, 10), {0, 1}};
        joint.hertz = 6;
        joint.enableMotor = true;
        joint.motorSpeed = 8;
        joint.maxMotorTorque = 6000 * b2Body_GetMass(parts[0]) * pixel * pixel;
        b2CreateWheelJoint(link->world, &joint);
    }
}

// A game would draw sprites. This paints the car onto a copy of the map.
static void draw(const WcBox2d *link, const WcTerrain *land, const b2BodyId car[3], FILE *strip) {
    static uint8_t rgba[WIDTH * HEIGHT * 4];
    WcPixel at[3];
    for (int part = 0; part < 3; part++) {
        WcVec point = wc_box2d_to_map(link, b2Body_GetPosition(car[part]));
        at[part] = (WcPixel){(int32_t)point.x, (int32_t)point.y};
    }
    const WcShape shapes[] = {wc_capsule(at[1], at[0], 3), wc_capsule(at[2], at[0], 3), wc_circle(at[1], 9), wc_circle(at[2], 9)};
    WcTerrain *copy;
    check(wc_terrain_clone(land, &copy));
    for (int part = 0; part < 4; part++) {
        check(wc_terrain_fill(copy, &shapes[part], part < 2 ? WC_MATERIAL_BOUNCY : WC_MATERIAL_ROCK, WC_REPLACE_EVERYTHING, NULL));
    }
    check(wc_terrain_write_rgba(copy, (WcRect){0, 0, WIDTH, HEIGHT}, rgba, sizeof rgba));
    fwrite(rgba, sizeof rgba, 1, strip);
    wc_terrain_free(copy);
}

int main(int count, char **arguments) {
    const float pixels_per_metre = count > 1 ? strtof(arguments[1], NULL) : 50;
    FILE *strip = count > 2 ? fopen(arguments[2], "wb") : NULL;
    if (strip) fprintf(strip, "P7\nWIDTH %d\nHEIGHT %d\nDEPTH 4\nMAXVAL 255\nTUPLTYPE RGB_ALPHA\nENDHDR\n", WIDTH, HEIGHT * FRAMES);

    WcTerrain *land;
    check(wc_terrain_new(WIDTH, HEIGHT, &land));
    check(wc_terrain_set_walls(land, WC_SIDE_LEFT | WC_SIDE_RIGHT));
    fill(land, wc_rectangle((WcRect){0, FLOOR, WIDTH, HEIGHT - FLOOR}));
    fill(land, wc_rectangle((WcRect){0, 20, 40, FLOOR}));
    fill(land, wc_capsule((WcPixel){20, 40}, (WcPixel){190, 55}, 14));
    fill(land, wc_circle((WcPixel){110, FLOOR + 30}, 40));

    b2WorldDef def = b2DefaultWorldDef();
    def.gravity = (b2Vec2){0, 360 / pixels_per_metre};
    b2WorldId world = b2CreateWorld(&def);
    WcBox2d link;
    check(wc_box2d_new(world, land, pixels_per_metre, &link));
    b2BodyId car[3];
    make_car(&link, car);

    for (int tick = 0; tick < FRAMES * TICKS_PER_FRAME; tick++) {
        if (tick % 100 == 0 && tick < 500) blast(land, (WcPixel){280 + tick * 6 / 5, FLOOR - 36}, 46);
        if (tick == 80) blast(land, (WcPixel){55, 45}, 22);
        check(wc_box2d_update(&link, land));
        b2World_Step(world, 1.0f / 60, 4);
        if (strip && tick % TICKS_PER_FRAME == 0) draw(&link, land, car, strip);
    }

    WcVec end = wc_box2d_to_map(&link, b2Body_GetPosition(car[0]));
    bool hangs, has_landed;
    check(wc_terrain_is_solid(land, (WcPixel){170, 53}, WC_LAYER_BODIES, &hangs));
    check(wc_terrain_is_solid(land, (WcPixel){170, FLOOR - 12}, WC_LAYER_BODIES, &has_landed));
    printf("The car is at %.0f, %.0f, and %d pieces are still loose.\n", end.x, end.y, (int)link.chunk_count);
    const bool is_well = end.x > 800 && end.y < FLOOR && !hangs && has_landed && link.chunk_count == 0;

    if (strip) fclose(strip);
    wc_box2d_free(&link);
    b2DestroyWorld(world);
    wc_terrain_free(land);
    return is_well ? EXIT_SUCCESS : EXIT_FAILURE;
}
