#include "sprite.h"

bool weft_cut_missing_frame(weft_Canvas *canvas, uint32_t sheet, uint32_t frame, weft_Cutout *cut) {
    if (weft_first_complaint(canvas, (uint64_t)1 << 32 | sheet)) {
        const weft_Names *names = weft_sheet_names(canvas->world);
        const weft_Image *image = weft_table_find(&canvas->sheets, sheet, sizeof *image);
        weft_warn(canvas->world, "sheet '%s' has %u frames, so no frame %u; showing a placeholder",
                  names->items[weft_names_index(names, sheet)].name, (unsigned)image->cells,
                  (unsigned)frame);
    }
    const weft_Image *placeholder = weft_load_texture(canvas, 0);
    if (placeholder) cut->region = placeholder->region;
    return placeholder != NULL;
}

static int pixel_within(float value, int limit) {
    return (int)weft_least(weft_most(weft_snap(value), 0), (float)limit);
}

bool weft_crop_cutout(weft_Cutout *cut, weft_Area area, bool placeholder) {
    cut->size = (weft_Vec2){area.width, area.height};
    if (placeholder) return true;
    weft_Region whole = cut->region;
    int left = pixel_within(area.x, whole.width), top = pixel_within(area.y, whole.height);
    int width = pixel_within(area.x + area.width, whole.width) - left;
    int height = pixel_within(area.y + area.height, whole.height) - top;
    cut->region = (weft_Region){(uint16_t)(whole.x + left), (uint16_t)(whole.y + top),
                                (uint16_t)width, (uint16_t)height, whole.page};
    cut->size = (weft_Vec2){(float)width, (float)height};
    cut->flags = WEFT_QUAD_CELL;
    return width > 0 && height > 0;
}

void weft_draw_sprite(weft_Canvas *canvas, const weft_Sprite *sprite, weft_Vec2 at, float angle,
                      const weft_Style *style) {
    weft_paint_sprite(canvas, sprite, at, angle, *weft_style_or_default(style));
}
