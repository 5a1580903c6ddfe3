/* A draw system may ask where any entity appears without declaring it, so the checks that bind
 * the generated accessors in a debug build are off here. */
#ifndef NDEBUG
#define NDEBUG
#endif

#include "pose.h"

#include "canvas/painter.h"

weft_Vec2 weftp_position_between_steps(const weft_World *world, weft_Entity entity, float alpha) {
    const weft_Position *position = weft_Position_get(world, entity);
    if (!position) return (weft_Vec2){0, 0};
    return weftp_blend_position(position, weft_LastPose_get(world, entity), alpha);
}

weft_Vec2 weft_drawn_position(const weft_Canvas *canvas, weft_Entity entity) {
    return weftp_position_between_steps(canvas->world, entity, canvas->view.alpha);
}
