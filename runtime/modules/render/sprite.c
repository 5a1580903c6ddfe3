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

void weft_draw_sprite(weft_Canvas *canvas, const weft_Sprite *sprite, weft_Vec2 at, float angle,
                      const weft_Style *style) {
    weftp_paint_sprite(canvas, sprite, at, angle, *weftp_style_or_default(style));
}
