#include "worlds.h"

#include <stdlib.h>

#include "rewound.h"
#include "scenes.h"

enum { COLUMNS = 250, SPACING = 24, SHELF = 64, BOX_SIDE = 600 };

static weft_World *open_world(void) {
    weft_World *world = rewound_world_create(&(weft_WorldDesc){.threads = 1});
    if (!world) abort();
    return world;
}

static weft_World *settled(weft_World *world, int steps) {
    while (steps--) weft_step(world, STEP);
    if (weft_failure(world)) abort();
    return world;
}

static void add_wall(weft_World *world, float x, float y, float width, float height) {
    weft_Entity wall = weft_spawn_at(world, Wall_prefab, weft_vec2(x, y));
    weft_BoxCollider_set(world, wall, (weft_BoxCollider){.width = width, .height = height});
}

static weft_Vec2 stack_place(uint32_t stack) {
    uint32_t shelf = stack / COLUMNS;
    return weft_vec2((float)(stack % COLUMNS * SPACING), (float)(shelf * SHELF));
}

/* One that is scattered is a crate turned into a ball, which keeps it in the crates' pages. */
static void add_ball(weft_World *world, uint32_t number, bool scattered, weft_Random *random) {
    uint32_t row = number / 40;
    weft_Vec2 at = {-1000 + 14.0f * (float)(number % 40 + 1), 14.0f * (float)(row + 1)};
    weft_Entity ball = weft_spawn_at(world, scattered ? Crate_prefab : Ball_prefab, at);
    if (scattered) {
        weft_BoxCollider_set(world, ball, (weft_BoxCollider){.width = 6, .height = 6});
        weft_Body_set(world, ball, (weft_Body){.mass = 1, .never_sleep = true});
    }
    weft_Velocity velocity = {weft_random_range(random, -60, 60),
                              weft_random_range(random, -60, 60)};
    weft_Velocity_set(world, ball, velocity);
}

weft_World *open_level(Level level) {
    weft_World *world = open_world();
    weft_Random random = {1};
    weft_Physics_mut(world)->gravity = weft_vec2(0, 980);
    for (int side = 0; side < 2; side++) {
        add_wall(world, (float)(-1000 + side * BOX_SIDE), BOX_SIDE / 2.0f, 10, BOX_SIDE);
        add_wall(world, -1000 + BOX_SIDE / 2.0f, (float)(side * BOX_SIDE), BOX_SIDE, 10);
    }
    uint32_t balls = 0;
    for (uint32_t i = 0; i < level.crates; i++) {
        weft_Vec2 at = stack_place(i / 2);
        if (i % (2 * COLUMNS) == 0)
            add_wall(world, COLUMNS * SPACING / 2.0f, at.y + 13, COLUMNS * SPACING + SHELF, 10);
        weft_spawn_at(world, Crate_prefab, weft_vec2(at.x, at.y - (float)(i % 2 * 16)));
        if (level.scattered && (uint64_t)balls * level.crates < (uint64_t)i * level.balls)
            add_ball(world, balls++, true, &random);
    }
    while (balls < level.balls) add_ball(world, balls++, false, &random);
    for (uint32_t i = 0; i < level.tiles; i++) {
        weft_Vec2 at = stack_place(i);
        weft_spawn_at(world, Tile_prefab, weft_vec2(at.x + 10000, at.y));
    }
    settled(world, 120);
    if (weft_resting_contacts_count(world) < level.crates) abort();
    return world;
}

void kick_a_crate(weft_World *world, uint32_t which) {
    weft_Entity crate;
    if (!weft_overlap_point(world, stack_place(which), NULL, &crate, 1) ||
        !weft_apply_impulse(world, crate, weft_vec2(0, -100)))
        abort();
}

weft_World *open_bodies(Bodies kind, uint32_t count) {
    weft_World *world = open_world();
    Scene scene = kind == GAS        ? scene_gas(world, count, 1)
                  : kind == PILE     ? scene_pile(world, count, 1)
                  : kind == POLYGONS ? scene_polygons(world, count, 1)
                                     : scene_pyramid(world, count);
    if (!scene.ok) abort();
    weft_Physics_mut(world)->never_sleep = true;
    return settled(world, 240);
}

void scatter_tiles(uint32_t count, Placing placing) {
    weft_World *world = open_world();
    for (uint32_t i = 0; i < count; i++) {
        weft_Vec2 at = stack_place(i);
        if (weft_overlap_circle(world, at, 4, NULL, NULL, 0)) abort();
        if (placing == SPAWN_AT)
            weft_spawn_at(world, Tile_prefab, at);
        else if (placing == BY_SET)
            weft_Position_set(world, Tile_spawn(world), (weft_Position){at.x, at.y});
        else
            *weft_Position_mut(world, Tile_spawn(world)) = (weft_Position){at.x, at.y};
    }
    weft_world_destroy(world);
}
