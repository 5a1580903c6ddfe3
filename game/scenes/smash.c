#include "builder.h"

#define BOX 12.0f
#define BLOCK (10 * BOX)
#define BLOCK_MASS 800.0f /* eight times as dense as a box */
#define SPEED 1200.0f
#define FLIGHT_SECONDS 1.0f

Scene scene_smash(weft_World *world, uint32_t columns, uint32_t rows) {
    Builder builder = builder_start(world, ROUGH_MATERIAL, 0, 0);
    float width = (float)columns * BOX, height = (float)rows * BOX;
    for (uint32_t row = 0; row < rows && builder.ok; row++)
        for (uint32_t column = 0; column < columns; column++)
            builder_box(&builder, ((float)column + 0.5f) * BOX,
                        ((float)row + 0.5f) * BOX - height / 2, BOX, BOX, true);

    float start = -SPEED * FLIGHT_SECONDS - BLOCK / 2;
    weft_Entity block = builder_box(&builder, start, 0, BLOCK, BLOCK, true);
    builder_body(&builder, block, weft_BodyType_dynamic, BLOCK_MASS);
    builder.ok &= weft_Velocity_set(world, block, (weft_Velocity){.x = SPEED}) != NULL;
    return builder_finish(&builder, start - BLOCK, -height, 1.5f * width, height);
}
