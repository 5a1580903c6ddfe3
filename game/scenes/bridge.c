#include "builder.h"

#define PLANK_LENGTH 32.0f
#define PLANK_THICKNESS 8.0f
#define CRATE 40.0f
#define CRATE_MASS 10.0f /* a plank's is 1 */

Scene scene_bridge(weft_World *world, uint32_t planks) {
    Builder builder = builder_start(world, ROUGH_MATERIAL, GRAVITY, 0);
    const weft_Vec2 left_end = {.x = -PLANK_LENGTH / 2}, right_end = {.x = PLANK_LENGTH / 2};
    float span = (float)planks * PLANK_LENGTH;

    /* Where the next plank hangs: at first from the world's origin. */
    weft_Entity last = {.index = 0};
    weft_Vec2 anchor = {.x = 0};
    for (uint32_t i = 0; i < planks && builder.ok; i++) {
        weft_Entity plank = builder_box(&builder, ((float)i + 0.5f) * PLANK_LENGTH, 0, PLANK_LENGTH,
                                        PLANK_THICKNESS, true);
        builder_hinge(
            &builder,
            (weft_HingeJoint){.a = plank, .b = last, .anchor_a = left_end, .anchor_b = anchor});
        last = plank;
        anchor = right_end;
    }
    if (planks > 0)
        builder_hinge(&builder,
                      (weft_HingeJoint){.a = last, .anchor_a = right_end, .anchor_b = {.x = span}});

    weft_Entity crate =
        builder_box(&builder, span / 2, -(CRATE + PLANK_THICKNESS) / 2, CRATE, CRATE, true);
    builder_body(&builder, crate, weft_BodyType_dynamic, CRATE_MASS);
    return builder_finish(&builder, -PLANK_LENGTH, -span / 4, span + PLANK_LENGTH, span / 4);
}
