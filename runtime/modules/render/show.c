/* The systems that draw sprites, shapes and text. */
#include "show.h"
#include "animation.h"
#include "sprite.h"

#include "weft_render/show_boxes.h"
#include "weft_render/show_circles.h"
#include "weft_render/show_lines.h"
#include "weft_render/show_polygons.h"
#include "weft_render/show_sprites.h"
#include "weft_render/show_text.h"

static weft_Style shape_style(weft_Style style, int layer, bool y_sort, weft_Blend blend,
                              float outline) {
    style.layer = layer;
    style.y_sort = y_sort;
    style.blend = (int)blend;
    style.outline = outline;
    return style;
}

static weft_Vec2 place(weft_Vec2 point, bool mirrored, weft_Vec2 origin, float sine, float cosine) {
    if (mirrored) point.x = -point.x;
    return (weft_Vec2){origin.x + point.x * cosine - point.y * sine,
                       origin.y + point.x * sine + point.y * cosine};
}

static void weft_show_sprites_system(weft_show_sprites_Row it) {
    const weft_Sprite *sprite = it.sprite;
    weft_Sprite amended;
    bool mirrored = ROW_MIRRORED(it);
    bool unstarted = it.animator && it.animator->playing != it.animator->animation;
    if (WEFT_RARELY(mirrored || unstarted)) {
        amended = *sprite;
        amended.flip_x = sprite->flip_x != mirrored;
        if (unstarted) weftp_pose_sprite(it.world, it.animator, &amended);
        sprite = &amended;
    }
    weftp_paint_sprite(it.canvas, sprite, ROW_POSITION(it), ROW_ANGLE(it), ROW_STYLE(it));
}

static void weft_show_circles_system(weft_show_circles_Row it) {
    const weft_CircleShape *shape = it.circle_shape;
    weft_Style style =
        shape_style(ROW_STYLE(it), shape->layer, shape->y_sort, shape->blend, shape->outline);
    weft_draw_circle(it.canvas, ROW_POSITION(it), shape->radius, shape->color, &style);
}

static void weft_show_boxes_system(weft_show_boxes_Row it) {
    const weft_BoxShape *shape = it.box_shape;
    weft_Style style =
        shape_style(ROW_STYLE(it), shape->layer, shape->y_sort, shape->blend, shape->outline);
    weft_draw_box(it.canvas, ROW_POSITION(it), (weft_Vec2){shape->width, shape->height},
                  ROW_ANGLE(it), shape->color, &style);
}

static void weft_show_polygons_system(weft_show_polygons_Row it) {
    const weft_PolygonShape *shape = it.polygon_shape;
    enum { CAPACITY = sizeof shape->points.items / sizeof(weft_Vec2) };
    weft_Style style =
        shape_style(ROW_STYLE(it), shape->layer, shape->y_sort, shape->blend, shape->outline);
    weft_Vec2 origin = ROW_POSITION(it), points[CAPACITY];
    float angle = ROW_ANGLE(it), sine = weft_sin(angle), cosine = weft_cos(angle);
    size_t count = shape->points.count < CAPACITY ? shape->points.count : CAPACITY;
    bool mirrored = ROW_MIRRORED(it);
    for (size_t i = 0; i < count; i++)
        points[i] = place(shape->points.items[i], mirrored, origin, sine, cosine);
    if (count) weft_draw_polygon(it.canvas, points, count, shape->color, &style);
}

static void weft_show_lines_system(weft_show_lines_Row it) {
    const weft_LineShape *shape = it.line_shape;
    weft_Style style = shape_style(ROW_STYLE(it), shape->layer, shape->y_sort, shape->blend, 0);
    weft_Vec2 from = ROW_POSITION(it);
    float angle = ROW_ANGLE(it);
    weft_Vec2 to = place(shape->to, ROW_MIRRORED(it), from, weft_sin(angle), weft_cos(angle));
    weft_draw_line(it.canvas, from, to, shape->thickness, shape->color, &style);
}

static void weft_show_text_system(weft_show_text_Row it) {
    const weft_Text *text = it.text;
    weft_Style style = shape_style(ROW_STYLE(it), text->layer, text->y_sort, weft_Blend_normal, 0);
    style.font = text->font;
    style.size = text->size;
    style.align = (int)text->align;
    /* Its letters stay readable, on the other side of its Position. */
    if (ROW_MIRRORED(it) && (unsigned)style.align <= WEFT_ALIGN_BOTTOM_RIGHT)
        style.align += 2 - 2 * (style.align % 3);
    style.wrap = text->wrap;
    if (text->size > 0)
        weft_draw_text(it.canvas, ROW_POSITION(it), text->color, &style, text->text);
}
