/* The systems that draw sprites, shapes and text. */
#include "show.h"
#include "animation.h"
#include "sprite.h"

#include "weft_render/show_boxes.h"
#include "weft_render/show_circles.h"
#include "weft_render/show_flashes.h"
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

static WEFT_INLINE void show_sprite(weft_show_sprites_Row it, bool silhouette) {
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
    weftp_paint_sprite(it.canvas, sprite, ROW_POSITION(it), ROW_ANGLE(it), ROW_STYLE(it),
                       silhouette);
}

static void weft_show_sprites_system(weft_show_sprites_Row it) { show_sprite(it, false); }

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

/* Draws a copy of the entity's component in the flash's colour, as that component's system would.
 */
#define SHOW_AGAIN(Component, member, color_member, Row, show)                                     \
    do {                                                                                           \
        const Component *own = Component##_get(world, entity);                                     \
        if (!own) break;                                                                           \
        Component copy = *own;                                                                     \
        copy.color_member = color;                                                                 \
        copy.color_member.a = (uint8_t)weftp_scale_byte(own->color_member.a, color.a);             \
        show((Row){.world = world,                                                                 \
                   .entity = entity,                                                               \
                   .member = &copy,                                                                \
                   .position = weft_Position_get(world, entity),                                   \
                   .last_pose = weft_LastPose_get(world, entity),                                  \
                   .rotation = weft_Rotation_get(world, entity),                                   \
                   .parallax = weft_Parallax_get(world, entity),                                   \
                   .clip = weft_Clip_get(world, entity),                                           \
                   .canvas = canvas});                                                             \
    } while (0)

static void show_silhouette(weft_show_sprites_Row it) {
    it.animator = weft_Animator_get(it.world, it.entity);
    show_sprite(it, true);
}

/* A copy ties with its original in the order of drawing, and so lies just above it. */
static void flash(weft_Canvas *canvas, weft_Entity entity, weft_Color color) {
    const weft_World *world = canvas->world;
    if (weft_Hidden_has(world, entity)) return;
    SHOW_AGAIN(weft_BoxShape, box_shape, color, weft_show_boxes_Row, weft_show_boxes_system);
    SHOW_AGAIN(weft_PolygonShape, polygon_shape, color, weft_show_polygons_Row,
               weft_show_polygons_system);
    SHOW_AGAIN(weft_CircleShape, circle_shape, color, weft_show_circles_Row,
               weft_show_circles_system);
    SHOW_AGAIN(weft_LineShape, line_shape, color, weft_show_lines_Row, weft_show_lines_system);
    SHOW_AGAIN(weft_Sprite, sprite, tint, weft_show_sprites_Row, show_silhouette);
}

static void weft_show_flashes_system(weft_show_flashes_Row it) {
    float left = it.flash->seconds > 0 ? 1 - it.flash->age / it.flash->seconds : 0;
    if (!(left > 0)) return;
    weft_Color color = it.flash->color;
    color.a = (uint8_t)((float)color.a * weftp_least(left, 1) + 0.5f);
    for (weft_Entity member = it.entity; !weft_is_null(member);
         member = weft_next_descendant(it.world, it.entity, member)) {
        flash(it.canvas, member, color);
        if (!it.flash->family) break;
    }
}
