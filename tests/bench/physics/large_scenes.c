#include "large_scenes.h"

#include "builder.h"

static void add_pyramid(Builder *builder, float left, float floor, float box) {
    for (int row = 0; row < SMALL_PYRAMID_ROWS; row++)
        for (int i = 0; i < SMALL_PYRAMID_ROWS - row; i++)
            builder_box(builder, left + box * ((float)i + (float)(row + 1) / 2),
                        floor - box * ((float)row + 0.5f), box, box, true);
}

Scene scene_pyramids(weft_World *world) {
    Builder builder = builder_start(world, ROUGH_MATERIAL, GRAVITY, 0);
    const int shelves = 10, columns = 20;
    const float box = 32, cell = (SMALL_PYRAMID_ROWS + 2) * box, width = (float)columns * cell;
    for (int shelf = 1; shelf <= shelves; shelf++) {
        float floor = (float)shelf * cell;
        builder_box(&builder, width / 2, floor + WALL_THICKNESS / 2, width, WALL_THICKNESS, false);
        for (int column = 0; column < columns; column++)
            add_pyramid(&builder, (float)column * cell + box, floor, box);
    }
    return builder_finish(&builder, 0, 0, width, (float)shelves * cell + WALL_THICKNESS);
}

/* A box stays clear of the edges of its cell, and a circle starts on a corner, so none overlap. */
Scene scene_scattered(weft_World *world) {
    Builder builder = builder_start(world, ELASTIC_MATERIAL, 0, 1);
    weft_Random *random = &builder.random;
    const int columns = 400, rows = 250;
    const float cell = 128, margin = 34, radius = 8, speed = 300;
    /* Centred on the origin, where floats are finest. */
    const float left = -cell * (float)columns / 2, top = -cell * (float)rows / 2;
    for (int row = 0; row < rows; row++) {
        for (int column = 0; column < columns; column++) {
            float x = left + (float)column * cell, y = top + (float)row * cell;
            if (column % 20 == 10 && row % 25 == 12) {
                weft_Entity ball = builder_entity(&builder, x, y, true);
                weft_Vec2 way = weft_vec2_polar(weft_random_range(random, 0, 2 * WEFT_PI), speed);
                builder.ok &=
                    weft_CircleCollider_set(world, ball, (weft_CircleCollider){.radius = radius}) &&
                    weft_Velocity_set(world, ball, (weft_Velocity){.x = way.x, .y = way.y});
            }
            x += weft_random_range(random, margin, cell - margin);
            y += weft_random_range(random, margin, cell - margin);
            float width = weft_random_range(random, 16, 48);
            float height = weft_random_range(random, 16, 48);
            builder_box(&builder, x, y, width, height, false);
        }
    }
    return builder_finish(&builder, left, top, -left, -top);
}

Scene scene_ragdolls(weft_World *world) {
    Builder builder = builder_start(world, ROUGH_MATERIAL, GRAVITY, 1);
    const int bins_across = 10, bins_down = 5, columns = 4, rows = 5;
    const float cell = 2 * SCENE_RAGDOLL_REACH, gap = 3 * WALL_THICKNESS;
    const float width = (float)columns * cell, height = (float)rows * cell;
    for (int bin = 0; bin < bins_across * bins_down; bin++) {
        int across = bin % bins_across, down = bin / bins_across;
        float left = (float)across * (width + gap), top = (float)down * (height + gap);
        builder_enclose(&builder, left, top, left + width, top + height);
        for (int i = 0; i < columns * rows; i++) {
            int column = i % columns, row = i / columns;
            weft_Vec2 place = {.x = left + ((float)column + 0.5f) * cell,
                               .y = top + ((float)row + 0.5f) * cell};
            float angle = weft_random_range(&builder.random, -WEFT_PI, WEFT_PI);
            builder.ok &= scene_add_ragdoll(world, place, angle);
        }
    }
    return builder_finish(&builder, -gap, -gap, (float)bins_across * (width + gap),
                          (float)bins_down * (height + gap));
}
