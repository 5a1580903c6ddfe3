#include "scenes.h"

#include <math.h>
#include <stdio.h>

#include "builder.h"

/* Each part of its velocity is random, within the speed. */
static weft_Entity add_ball(Builder *builder, float x, float y, float radius, float speed) {
    weft_Entity ball = builder_entity(builder, x, y, true);
    weft_Velocity velocity;
    velocity.x = weft_random_range(&builder->random, -speed, speed);
    velocity.y = weft_random_range(&builder->random, -speed, speed);
    builder->ok &=
        weft_CircleCollider_set(builder->world, ball, (weft_CircleCollider){.radius = radius}) &&
        weft_Velocity_set(builder->world, ball, velocity);
    return ball;
}

/* A ball somewhere in its cell of a lattice, so that no two start in overlap. */
static weft_Entity scatter_ball(Builder *builder, uint32_t number, uint32_t columns,
                                weft_Vec2 origin, weft_Vec2 cell, float radius, float speed) {
    uint32_t column = number % columns, row = number / columns;
    float x = weft_random_range(&builder->random, radius, cell.x - radius);
    float y = weft_random_range(&builder->random, radius, cell.y - radius);
    return add_ball(builder, origin.x + (float)column * cell.x + x,
                    origin.y + (float)row * cell.y + y, radius, speed);
}

Scene scene_balls(weft_World *world, uint64_t seed) {
    Builder builder = builder_start(world, ELASTIC_MATERIAL, 0, seed);
    const float wall = WALL_THICKNESS;
    Scene scene = builder_enclose(&builder, wall, wall, 800 - wall, 600 - wall);
    for (uint32_t i = 0; i < 10; i++) {
        weft_Entity ball =
            scatter_ball(&builder, i, 5, (weft_Vec2){50, 50}, (weft_Vec2){140, 250}, 10, 100);
        weft_Name *name = weft_Name_add(world, ball);
        if (name) snprintf(name->text, sizeof name->text, "Ball %u", (unsigned)i + 1);
        builder.ok &= name != NULL;
    }
    scene.ok = builder.ok;
    return scene;
}

Scene scene_gas(weft_World *world, uint32_t count, uint64_t seed) {
    Builder builder = builder_start(world, ELASTIC_MATERIAL, 0, seed);
    const float radius = 5;
    float side = sqrtf((float)(count ? count : 1) * WEFT_PI * radius * radius / 0.15f);
    uint32_t columns = (uint32_t)ceilf(sqrtf((float)count));
    for (uint32_t i = 0; i < count && builder.ok; i++) {
        float cell = side / (float)columns;
        scatter_ball(&builder, i, columns, (weft_Vec2){0, 0}, (weft_Vec2){cell, cell}, radius, 100);
    }
    return builder_enclose(&builder, 0, 0, side, side);
}

Scene scene_pile(weft_World *world, uint32_t count, uint64_t seed) {
    Builder builder = builder_start(world, ROUGH_MATERIAL, GRAVITY, seed);
    const float radius = 8, cell = 19;
    uint32_t columns = (uint32_t)ceilf(sqrtf(2 * (float)count + 1)), rows = count / columns + 2;
    for (uint32_t i = 0; i < count && builder.ok; i++)
        scatter_ball(&builder, i, columns, (weft_Vec2){0, 0}, (weft_Vec2){cell, cell}, radius, 20);
    return builder_enclose(&builder, 0, -cell, (float)columns * cell, (float)rows * cell);
}

Scene scene_pyramid(weft_World *world, uint32_t rows) {
    Builder builder = builder_start(world, ROUGH_MATERIAL, GRAVITY, 0);
    const float side = 32;
    float height = (float)rows * side, reach = height / 2 + 4 * side;
    builder_box(&builder, 0, WALL_THICKNESS / 2, 4 * reach, WALL_THICKNESS, false);
    for (uint32_t row = 0; row < rows && builder.ok; row++)
        for (uint32_t i = 0; i < rows - row; i++)
            builder_box(&builder, side * ((float)i - (float)(rows - row - 1) / 2),
                        -side * ((float)row + 0.5f), side, side, true);
    return (Scene){builder.ok, {-reach, -height - 2 * side}, {reach, WALL_THICKNESS}};
}
