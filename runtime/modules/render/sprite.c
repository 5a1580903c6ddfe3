#include "sprite.h"

bool weftp_cut_missing_frame(weft_Canvas *canvas, uint32_t sheet, uint32_t frame,
                             weftp_Cutout *cut) {
    if (weftp_first_complaint(canvas, (uint64_t)1 << 32 | sheet)) {
        const weft_Names *names = weft_sheet_names(canvas->world);
        const weftp_Image *image = weftp_table_find(&canvas->sheets, sheet, sizeof *image);
        weft_warn(canvas->world, "sheet '%s' has %u frames, so no frame %u; showing a placeholder",
                  names->items[weft_names_index(names, sheet)].name, (unsigned)image->cells,
                  (unsigned)frame);
    }
    const weftp_Image *placeholder = weftp_load_texture(canvas, 0);
    if (placeholder) cut->region = placeholder->region;
    return placeholder != NULL;
}

static int pixel_within(float value, int limit) {
    return (int)weftp_least(weftp_most(weftp_snap(value), 0), (float)limit);
}

bool weftp_crop_cutout(weftp_Cutout *cut, weft_Area area, bool placeholder) {
    cut->size = (weft_Vec2){area.width, area.height};
    if (placeholder) return true;
    weftp_Region whole = cut->region;
    int left = pixel_within(area.x, whole.width), top = pixel_within(area.y, whole.height);
    int width = pixel_within(area.x + area.width, whole.width) - left;
    int height = pixel_within(area.y + area.height, whole.height) - top;
    cut->region = (weftp_Region){(uint16_t)(whole.x + left), (uint16_t)(whole.y + top),
                                 (uint16_t)width, (uint16_t)height, whole.page};
    cut->size = (weft_Vec2){(float)width, (float)height};
    cut->flags = WEFTP_QUAD_CELL;
    return width > 0 && height > 0;
}

static bool contains(weftp_Region whole, weftp_Region part) {
    return whole.page == part.page && part.x >= whole.x && part.y >= whole.y &&
           part.x + part.width <= whole.x + whole.width &&
           part.y + part.height <= whole.y + whole.height;
}

bool weftp_cut_silhouette(weft_Canvas *canvas, const weft_Sprite *sprite, weftp_Cutout *cut) {
    const weftp_Image *image =
        weftp_table_find(sprite->sheet ? &canvas->sheets : &canvas->images,
                         sprite->sheet ? sprite->sheet : sprite->texture, sizeof *image);
    /* The placeholder of a missing frame lies elsewhere. */
    weftp_Region whole =
        image && contains(image->region, cut->region) ? image->region : cut->region;
    const weftp_Image *white = whole.width ? weftp_load_silhouette(canvas, whole) : NULL;
    if (!white) return false;
    cut->region.x = (uint16_t)(cut->region.x - whole.x + white->region.x);
    cut->region.y = (uint16_t)(cut->region.y - whole.y + white->region.y);
    cut->region.page = white->region.page;
    return true;
}

void weft_draw_sprite(weft_Canvas *canvas, const weft_Sprite *sprite, weft_Vec2 at, float angle,
                      const weft_Style *style) {
    weftp_paint_sprite(canvas, sprite, at, angle, *weftp_style_or_default(style), false);
}
