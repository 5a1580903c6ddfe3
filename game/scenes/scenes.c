#include "scenes.h"

#include <math.h>
#include <stdio.h>

#include "stage.h"

#define WALL_THICKNESS 20.0f
#define GRAVITY 500.0f

static const weft_Material ELASTIC = {.friction = 0, .restitution = 1};
static const weft_Material ROUGH = {.friction = 0.6f, .restitution = 0};

typedef struct Builder {
    weft_World *world;
    weft_Material material;
    weft_Random random;
    bool ok;
} Builder;

static Builder start(weft_World *world, weft_Material material, float gravity, uint64_t seed) {
    weft_Physics_mut(world)->gravity = (weft_Vec2){0, gravity};
    return (Builder){world, material, {weft_mix(seed)}, true};
}

static weft_Entity add_entity(Builder *builder, float x, float y, bool dynamic) {
    weft_World *world = builder->world;
    weft_Entity entity = weft_spawn(world);
    builder->ok &= weft_Position_set(world, entity, (weft_Position){x, y}) &&
                   weft_Material_set(world, entity, builder->material) &&
                   (!dynamic || weft_Body_add(world, entity));
    return entity;
}

static void add_box(Builder *builder, float x, float y, float width, float height, bool dynamic) {
    weft_BoxCollider box = {.width = width, .height = height};
    builder->ok &=
        weft_BoxCollider_set(builder->world, add_entity(builder, x, y, dynamic), box) != NULL;
}

/* Each part of its velocity is random, within the speed. */
static weft_Entity add_ball(Builder *builder, float x, float y, float radius, float speed) {
    weft_Entity ball = add_entity(builder, x, y, true);
    weft_Velocity velocity;
    velocity.x = weft_random_range(&builder->random, -speed, speed);
    velocity.y = weft_random_range(&builder->random, -speed, speed);
    builder->ok &=
        weft_CircleCollider_set(builder->world, ball, (weft_CircleCollider){.radius = radius}) &&
        weft_Velocity_set(builder->world, ball, velocity);
    return ball;
}

/* Four walls around the room from (left, top) to (right, bottom). */
static Scene enclose(Builder *builder, float left, float top, float right, float bottom) {
    const float wall = WALL_THICKNESS;
    float x = (left + right) / 2, width = right - left + 2 * wall;
    float y = (top + bottom) / 2, height = bottom - top;
    add_box(builder, x, top - wall / 2, width, wall, false);
    add_box(builder, x, bottom + wall / 2, width, wall, false);
    add_box(builder, left - wall / 2, y, wall, height, false);
    add_box(builder, right + wall / 2, y, wall, height, false);
    return (Scene){builder->ok, {left - wall, top - wall}, {right + wall, bottom + wall}};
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
    Builder builder = start(world, ELASTIC, 0, seed);
    const float wall = WALL_THICKNESS;
    Scene scene = enclose(&builder, wall, wall, 800 - wall, 600 - wall);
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
    Builder builder = start(world, ELASTIC, 0, seed);
    const float radius = 5;
    float side = sqrtf((float)(count ? count : 1) * WEFT_PI * radius * radius / 0.15f);
    uint32_t columns = (uint32_t)ceilf(sqrtf((float)count));
    for (uint32_t i = 0; i < count && builder.ok; i++) {
        float cell = side / (float)columns;
        scatter_ball(&builder, i, columns, (weft_Vec2){0, 0}, (weft_Vec2){cell, cell}, radius, 100);
    }
    return enclose(&builder, 0, 0, side, side);
}

Scene scene_pile(weft_World *world, uint32_t count, uint64_t seed) {
    Builder builder = start(world, ROUGH, GRAVITY, seed);
    const float radius = 8, cell = 19;
    uint32_t columns = (uint32_t)ceilf(sqrtf(2 * (float)count + 1)), rows = count / columns + 2;
    for (uint32_t i = 0; i < count && builder.ok; i++)
        scatter_ball(&builder, i, columns, (weft_Vec2){0, 0}, (weft_Vec2){cell, cell}, radius, 20);
    return enclose(&builder, 0, -cell, (float)columns * cell, (float)rows * cell);
}

Scene scene_pyramid(weft_World *world, uint32_t rows) {
    Builder builder = start(world, ROUGH, GRAVITY, 0);
    const float side = 32;
    float height = (float)rows * side, reach = height / 2 + 4 * side;
    add_box(&builder, 0, WALL_THICKNESS / 2, 4 * reach, WALL_THICKNESS, false);
    for (uint32_t row = 0; row < rows && builder.ok; row++)
        for (uint32_t i = 0; i < rows - row; i++)
            add_box(&builder, side * ((float)i - (float)(rows - row - 1) / 2),
                    -side * ((float)row + 0.5f), side, side, true);
    return (Scene){builder.ok, {-reach, -height - 2 * side}, {reach, WALL_THICKNESS}};
}
