/* What the systems that draw components have in common. */
#ifndef WEFTP_RENDER_SHOW_H
#define WEFTP_RENDER_SHOW_H

#include "canvas/painter.h"
#include "pose.h"
#include "space/frames.h"

static WEFT_INLINE weft_Style weftp_entity_style(const weft_World *world, weft_Entity entity,
                                                 const weft_Parallax *parallax,
                                                 const weft_Clip *clip) {
    weft_Style style = {.entity = entity, .parallax = parallax ? &parallax->factor : NULL};
    if (weft_ScreenSpace_has(world, entity)) style.space = WEFT_SPACE_SCREEN;
    if (clip)
        style.clip = (weft_Rect){clip->area.x, clip->area.y, clip->area.width, clip->area.height};
    return style;
}

/* Rows of different systems are different types, so these are macros. */
#define ROW_STYLE(it) weftp_entity_style((it).world, (it).entity, (it).parallax, (it).clip)
#define ROW_POSITION(it) weftp_row_position((it).canvas, (it).entity, (it).position, (it).last_pose)
#define ROW_ANGLE(it) weftp_row_angle((it).canvas, (it).entity, (it).rotation, (it).last_pose)
#define ROW_MIRRORED(it) ((it).canvas->has_mirrors && weftp_is_mirrored((it).world, (it).entity))

#endif
