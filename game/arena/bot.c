/* The player of the attract mode. It writes an Intent, as the controls do. */
#include "game.h"

#include "arena/bot.h"

static void bot_choose_goal(bot_Row it) {
    float best = 0;
    it.bot->goal = weft_null_entity();
    for (pickups_Iter each = pickups_iter(it.world); pickups_next(&each);) {
        float worth = each.pickup->gift == Gift_sparks ? 1 : 6;
        float appeal =
            worth / (weft_vec2_distance(WEFT_XY(each.position), WEFT_XY(it.position)) + 1);
        if (appeal <= best) continue;
        best = appeal;
        it.bot->goal = each.entity;
    }
}

/* The share of a short run that is free of obstacles. */
static float room_for(bot_Row it, weft_Vec2 way, uint64_t layers, float radius) {
    weft_Shape body = {.position = weft_vec2_add_scaled(WEFT_XY(it.position), way, radius),
                       .radius = radius};
    weft_Hit hit;
    bool blocked = weft_cast_shape(it.world, &body, weft_vec2_scale(way, 130),
                                   &(weft_Filter){.layers = layers}, &hit);
    return blocked ? hit.fraction : 1;
}

/* From 0 to 1: how near the closest hostile shot would be in a moment. */
static float peril(bot_Row it, weft_Vec2 way) {
    const float moment = 0.25f;
    weft_Vec2 there = weft_vec2_add_scaled(WEFT_XY(it.position), way, 220 * moment);
    float nearest = 50;
    for (shots_Iter each = shots_iter(it.world); shots_next(&each);) {
        weft_Vec2 soon =
            weft_vec2_add_scaled(WEFT_XY(each.position), WEFT_XY(each.velocity), moment);
        if (each.shot->hostile) nearest = lesser(nearest, weft_vec2_distance(soon, there));
    }
    return 1 - nearest / 50;
}

/* Tries twelve headings, and takes the best mix of safe, useful and steady. */
static void bot_steer(bot_Row it) {
    const weft_Position *goal = weft_Position_get(it.world, it.bot->goal);
    weft_Vec2 middle = {COLUMNS * TILE / 2.0f, ROWS * TILE / 2.0f}, before = it.intent->move;
    weft_Vec2 wish = way_to(WEFT_XY(it.position), goal ? WEFT_XY(goal) : middle);
    uint64_t solid = weft_layer_mask(it.world, layer_wall) | weft_layer_mask(it.world, layer_prop);
    float best = -INFINITY;
    for (int i = 0; i < 12; i++) {
        weft_Vec2 way = weft_vec2_polar(i * WEFT_PI / 6, 1);
        float score = 5 * room_for(it, way, enemy_layers(it.world), 38) +
                      3 * lesser(room_for(it, way, solid, 14) * 2, 1) + weft_vec2_dot(way, wish) +
                      0.7f * weft_vec2_dot(way, before) - 9 * peril(it, way);
        if (score <= best) continue;
        best = score;
        it.intent->move = way;
    }
    it.intent->dash = false;
}

static bool bot_is_surrounded(bot_Row it) {
    weft_Filter enemies = {.layers = enemy_layers(it.world)};
    return weft_overlap_circle(it.world, WEFT_XY(it.position), 55, &enemies, NULL, 0) >= 2;
}

static void bot_dash(bot_Row it) { it.intent->dash = true; }
