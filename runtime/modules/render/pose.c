/* A draw system may ask where any entity appears without declaring it, so the checks that bind
 * the generated accessors in a debug build are off here. */
#ifndef NDEBUG
#define NDEBUG
#endif

#include "pose.h"
#include "painter.h"

weft_Vec2 weft_drawn_position(const weft_Canvas *canvas, weft_Entity entity) {
    const weft_Position *position = weft_Position_get(canvas->world, entity);
    if (!position) return (weft_Vec2){0, 0};
    return weftp_blend_position(position, weft_LastPose_get(canvas->world, entity),
                                canvas->view.alpha);
}
