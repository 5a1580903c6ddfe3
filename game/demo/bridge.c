/* Planks on hinges between two banks, which bear the falling cargo but not the boulder. */
#include "attractions.h"
#include "playground/drop_cargo.h"

enum { PLANKS = 20, BANK_WIDTH = 140, DECK_Y = 330, SAG = 40, CARGO_SECONDS = 12 };
enum { SPAN = SCREEN_WIDTH - 2 * BANK_WIDTH };

#define BREAK_FORCE 200000.0f

static const weft_Color DARK_WOOD = {160, 110, 66, 255};

/* Hinge 0 is on the left bank. They lie on a parabola, since a taut bridge could bear nothing. */
static weft_Vec2 hinge_point(int hinge) {
    float share = (float)hinge / PLANKS;
    return weft_vec2(BANK_WIDTH + SPAN * share, DECK_Y + 4 * SAG * share * (1 - share));
}

static bool add_hinge(weft_World *world, weft_HingeJoint hinge) {
    hinge.break_force = BREAK_FORCE;
    return weft_HingeJoint_set(world, weft_spawn(world), hinge) != NULL;
}

static bool add_planks(weft_World *world) {
    /* The null entity is the world, so the ends hang from points on the banks. */
    weft_Entity last = weft_null_entity();
    weft_Vec2 last_end = hinge_point(0);
    for (int i = 0; i < PLANKS; i++) {
        weft_Vec2 from = hinge_point(i), to = hinge_point(i + 1);
        weft_Entity plank = weft_spawn_at(world, Plank_prefab, weft_vec2_lerp(from, to, 0.5f));
        if (weft_is_null(plank)) return false;
        if (i % 2) Paint_mut(world, plank)->color = DARK_WOOD;
        /* A capsule stands upright, so its lower end is turned towards the next plank. */
        weft_Rotation_mut(world, plank)->angle =
            weft_vec2_angle(weft_vec2_sub(to, from)) - WEFT_PI / 2;
        float half = weft_vec2_distance(from, to) / 2;
        weft_HingeJoint hinge = {.a = plank, .b = last, .anchor_a.y = -half, .anchor_b = last_end};
        if (!add_hinge(world, hinge)) return false;
        last = plank;
        last_end = weft_vec2(0, half);
    }
    return add_hinge(
        world, (weft_HingeJoint){.a = last, .anchor_a = last_end, .anchor_b = hinge_point(PLANKS)});
}

bool build_bridge(weft_World *world) {
    /* The banks stop short of the hinges, to leave the end planks room to swing. */
    const float width = BANK_WIDTH - 4, top = DECK_Y - 5, height = SCREEN_HEIGHT - top;
    return add_wall(world, (weft_Rect){0, top, width, height}) &&
           add_wall(world, (weft_Rect){SCREEN_WIDTH - width, top, width, height}) &&
           add_pit(world) && add_planks(world) &&
           !weft_is_null(weft_spawn_at(world, Boulder_prefab, weft_vec2(width / 2, top - 34)));
}

static void drop_cargo_system(drop_cargo_Row it) {
    weft_Random random = weft_random(it.world, weft_null_entity(), 0);
    weft_Prefab prefab = weft_random_below(&random, 2) ? Crate_prefab : Ball_prefab;
    weft_Vec2 at = {BANK_WIDTH + SPAN * weft_random_range(&random, 0.1f, 0.9f), -20};
    weft_Entity cargo = weft_spawn_at(it.world, prefab, at);
    if (!weft_Lifetime_set(it.world, cargo, (weft_Lifetime){CARGO_SECONDS}))
        weft_fail(it.world, "out of memory for the cargo");
}
