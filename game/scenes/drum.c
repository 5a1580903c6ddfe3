#include "builder.h"

#define BOX 8.0f
#define CELL 12.0f
#define SPIN 0.4f /* radians a second: slow enough that the boxes tumble and do not cling */

/* The drum is at the origin and not yet turned, so its frame is the world's. */
static void add_wall(Builder *builder, weft_Entity drum, float x, float y, float width,
                     float height) {
    weft_World *world = builder->world;
    weft_Entity wall = builder_box(builder, x, y, width, height, false);
    builder->ok &= weft_set_parent(world, wall, drum) &&
                   weft_LocalTransform_set(world, wall, (weft_LocalTransform){.x = x, .y = y}) &&
                   weft_Part_add(world, wall);
}

Scene scene_drum(weft_World *world, uint32_t rows) {
    Builder builder = builder_start(world, ROUGH_MATERIAL, GRAVITY, 0);
    weft_Entity drum = builder_entity(&builder, 0, 0, false);
    builder_body(&builder, drum, weft_BodyType_kinematic, 1);
    builder.ok &= weft_Spin_set(world, drum, (weft_Spin){.rate = SPIN}) != NULL;

    float inside = (float)(rows + 2) * CELL, outside = inside + 2 * WALL_THICKNESS;
    float middle = (inside + WALL_THICKNESS) / 2;
    add_wall(&builder, drum, 0, -middle, outside, WALL_THICKNESS);
    add_wall(&builder, drum, 0, middle, outside, WALL_THICKNESS);
    add_wall(&builder, drum, -middle, 0, WALL_THICKNESS, outside);
    add_wall(&builder, drum, middle, 0, WALL_THICKNESS, outside);

    float first = -CELL * ((float)rows - 1) / 2;
    for (uint32_t row = 0; row < rows && builder.ok; row++)
        for (uint32_t column = 0; column < rows; column++)
            builder_box(&builder, first + (float)column * CELL, first + (float)row * CELL, BOX, BOX,
                        true);
    float reach = 0.75f * outside; /* just beyond the circle that its corners sweep */
    return builder_finish(&builder, -reach, -reach, reach, reach);
}
