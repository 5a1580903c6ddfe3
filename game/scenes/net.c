#include <stdlib.h>

#include "builder.h"

#define RADIUS 6.0f
#define SPACING 16.0f
#define PINS 7

/* Spread evenly, from one corner to the other. */
static bool is_pin(uint32_t column, uint32_t columns) {
    for (uint32_t pin = 0; pin < PINS; pin++)
        if (column == pin * (columns - 1) / (PINS - 1)) return true;
    return false;
}

/* The hinge is halfway from a to b. */
static void join(Builder *builder, weft_Entity a, weft_Entity b, weft_Vec2 a_to_b) {
    builder_hinge(builder, (weft_HingeJoint){.a = a,
                                             .b = b,
                                             .anchor_a = weft_vec2_scale(a_to_b, 0.5f),
                                             .anchor_b = weft_vec2_scale(a_to_b, -0.5f)});
}

Scene scene_net(weft_World *world, uint32_t rows, uint32_t layer) {
    Builder builder = builder_start(world, ROUGH_MATERIAL, GRAVITY, 0);
    weft_CircleCollider circle = {.radius = RADIUS, .layer = layer};
    weft_Entity *lowest = calloc((size_t)rows + 1, sizeof *lowest); /* of each column, so far */
    if (!lowest) return (Scene){.ok = false};
    for (uint32_t row = 0; row < rows && builder.ok; row++) {
        for (uint32_t column = 0; column < rows; column++) {
            bool pinned = row == 0 && is_pin(column, rows);
            weft_Entity knot =
                builder_entity(&builder, (float)column * SPACING, (float)row * SPACING, true);
            if (pinned) builder_body(&builder, knot, weft_BodyType_static, 1);
            builder.ok &= weft_CircleCollider_set(world, knot, circle) != NULL;
            if (row > 0) join(&builder, knot, lowest[column], weft_vec2(0, -SPACING));
            /* A hinge between two pins would have nothing to move. */
            if (column > 0 && !(pinned && is_pin(column - 1, rows)))
                join(&builder, knot, lowest[column - 1], weft_vec2(-SPACING, 0));
            lowest[column] = knot;
        }
    }
    free(lowest);
    float side = (float)rows * SPACING;
    return builder_finish(&builder, -SPACING, -SPACING, side, 1.25f * side);
}
