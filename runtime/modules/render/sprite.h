/* Drawing one sprite. It is inline, since the system that shows sprites spends its time here. */
#ifndef WEFTP_RENDER_SPRITE_H
#define WEFTP_RENDER_SPRITE_H

#include "canvas/painter.h"
#include "weft_render.h"

/* textures.c. The first two are as weftp_load_image. */
const weftp_Image *weftp_load_texture(weft_Canvas *canvas, uint32_t texture);
const weftp_Image *weftp_load_sheet(weft_Canvas *canvas, uint32_t sheet);
void weftp_preload_textures(weft_Canvas *canvas, const weft_World *world);
bool weftp_reload_texture(weft_Canvas *canvas, const weft_World *world, uint32_t texture,
                          const char *path, weft_Error *error);

/* The pixels to show, and how large they are by nature. */
typedef struct weftp_Cutout {
    weftp_Region region;
    weft_Vec2 size;
    bool smooth;
    uint8_t flags;
    /* Unless it is NULL, the cutout is of an exported frame, and the region covers only this part
     * of its size. */
    const weft_SheetFrame *frame;
    weft_Rect part;
} weftp_Cutout;

/* sheet_frames.c. The first readies an image for the second, and is false when memory runs out. */
bool weftp_index_frames(weft_Canvas *canvas, uint32_t sheet, weftp_Image *image);
bool weftp_cut_frame(weft_Canvas *canvas, const weft_Sprite *sprite, const weftp_Image *image,
                     weftp_Cutout *cut);
/* `box` is the whole frame's, in pixels from the center. */
void weftp_paint_frame(const weftp_Brush *brush, weft_Vec2 center, weft_Rect box, float angle,
                       bool snaps, const weftp_Cutout *cut);

/* Makes the cutout a placeholder, for a frame that the sheet does not have, and says so once. */
bool weftp_cut_missing_frame(weft_Canvas *canvas, uint32_t sheet, uint32_t frame,
                             weftp_Cutout *cut);
/* False when the area is wholly outside the cutout. */
bool weftp_crop_cutout(weftp_Cutout *cut, weft_Area area, bool placeholder);

static WEFT_INLINE bool weftp_cut_sprite(weft_Canvas *canvas, const weft_Sprite *sprite,
                                         weftp_Cutout *cut) {
    uint32_t id = sprite->sheet ? sprite->sheet : sprite->texture;
    if (!id) return false;
    const weftp_Image *image =
        weftp_table_find(sprite->sheet ? &canvas->sheets : &canvas->images, id, sizeof *image);
    if (WEFT_RARELY(!image)) {
        image = sprite->sheet ? weftp_load_sheet(canvas, id) : weftp_load_texture(canvas, id);
        if (!image) return false;
    }
    cut->region = image->region;
    cut->size = (weft_Vec2){image->region.width, image->region.height};
    cut->smooth = image->smooth;
    cut->flags = 0;
    cut->frame = NULL;
    if (image->cell_width) {
        if (image->frames) return weftp_cut_frame(canvas, sprite, image, cut);
        cut->size = (weft_Vec2){image->cell_width, image->cell_height};
        if (WEFT_RARELY(image->missing)) return true;
        if (WEFT_RARELY(sprite->frame >= image->cells))
            return weftp_cut_missing_frame(canvas, id, sprite->frame, cut);
        int column = sprite->frame % image->columns, row = sprite->frame / image->columns;
        cut->region.x += (uint16_t)(image->margin + column * (image->cell_width + image->spacing));
        cut->region.y += (uint16_t)(image->margin + row * (image->cell_height + image->spacing));
        cut->region.width = image->cell_width;
        cut->region.height = image->cell_height;
        cut->flags = WEFTP_QUAD_CELL;
    }
    return !(sprite->source.width > 0) || weftp_crop_cutout(cut, sprite->source, image->missing);
}

/* What the cutout covers, from the sprite's Position. A flip mirrors it about its pivot, and makes
 * that side negative. */
static WEFT_INLINE weft_Rect weftp_sprite_box(const weft_Sprite *sprite, const weftp_Cutout *cut) {
    weft_Vec2 size = {sprite->size.x != 0 ? sprite->size.x : cut->size.x,
                      sprite->size.y != 0 ? sprite->size.y : cut->size.y};
    size = (weft_Vec2){sprite->flip_x ? -size.x : size.x, sprite->flip_y ? -size.y : size.y};
    weft_Vec2 pivot = sprite->pivot;
    if (cut->frame && pivot.x == 0.5f && pivot.y == 0.5f && !(sprite->source.width > 0))
        pivot = cut->frame->pivot;
    return (weft_Rect){-pivot.x * size.x, -pivot.y * size.y, size.x, size.y};
}

/* Replaces the cutout's pixels with white ones that are as opaque. False when memory runs out. */
bool weftp_cut_silhouette(weft_Canvas *canvas, const weft_Sprite *sprite, weftp_Cutout *cut);

/* Ignores the style's layer, blend mode and y_sort. A silhouette has the colour of the tint. */
static WEFT_INLINE void weftp_paint_sprite(weft_Canvas *canvas, const weft_Sprite *sprite,
                                           weft_Vec2 at, float angle, weft_Style style,
                                           bool silhouette) {
    weftp_Brush brush;
    weftp_Cutout cut;
    style.layer = sprite->layer;
    style.blend = (int)sprite->blend;
    style.y_sort = sprite->y_sort;
    if (!weftp_take_brush(&brush, canvas, &style, sprite->tint, at.y) ||
        !weftp_cut_sprite(canvas, sprite, &cut) ||
        (silhouette && !weftp_cut_silhouette(canvas, sprite, &cut)))
        return;

    weft_Rect area = weftp_sprite_box(sprite, &cut);
    weft_Vec2 corner = {area.x, area.y}, size = {area.width, area.height};
    if (canvas->pixel_snap && style.space == WEFT_SPACE_WORLD)
        at = (weft_Vec2){weftp_snap(at.x + corner.x) - corner.x,
                         weftp_snap(at.y + corner.y) - corner.y};
    float scale = brush.mapping.scale;
    if (angle != 0 || cut.frame) {
        weft_Rect box = {corner.x * scale, corner.y * scale, size.x * scale, size.y * scale};
        weft_Vec2 center = weftp_to_pixels(&brush, at);
        if (cut.frame)
            weftp_paint_frame(&brush, center, box, angle, angle == 0 && !cut.smooth, &cut);
        else
            weftp_paint_turned(&brush, center, box, angle, &cut.region, cut.flags);
        return;
    }
    corner = (weft_Vec2){at.x + corner.x, at.y + corner.y};
    weft_Vec2 from = weftp_to_pixels(&brush, corner);
    weft_Vec2 to = weftp_to_pixels(&brush, (weft_Vec2){corner.x + size.x, corner.y + size.y});
    if (!cut.smooth) {
        from = (weft_Vec2){weftp_snap(from.x), weftp_snap(from.y)};
        to = (weft_Vec2){weftp_snap(to.x), weftp_snap(to.y)};
    }
    weftp_paint_upright(&brush, from.x, from.y, to.x, to.y, &cut.region, cut.flags);
}

#endif
