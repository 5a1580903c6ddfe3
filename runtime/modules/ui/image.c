/* Sprites in menus: as a widget, and as a skin of nine slices. */
#include "render/sprite.h"
#include "tree.h"

typedef struct Image {
    weft_Sprite sprite;
    weft_Vec2 size;
} Image;

static weft_Vec2 natural_size(weft_Canvas *canvas, const weft_Sprite *sprite) {
    weftp_Cutout cut;
    if (!weftp_cut_sprite(canvas, sprite, &cut)) return (weft_Vec2){0, 0};
    weft_Rect box = weftp_sprite_box(sprite, &cut);
    return (weft_Vec2){fabsf(box.width), fabsf(box.height)};
}

static void paint_image(weft_Canvas *canvas, weft_Rect area, const weft_Style *style,
                        const void *data) {
    const Image *image = data;
    weft_Sprite sprite = image->sprite;
    float scale = fminf(area.width / image->size.x, area.height / image->size.y);
    sprite.size = weft_vec2_scale(image->size, scale);
    sprite.layer = (int16_t)style->layer;
    sprite.y_sort = false;
    /* Not the middle, which would stand for an exported frame's own pivot. */
    sprite.pivot = (weft_Vec2){sprite.flip_x, sprite.flip_y};
    weft_Vec2 corner = {area.x + (area.width - sprite.size.x) / 2,
                        area.y + (area.height - sprite.size.y) / 2};
    weft_draw_sprite(canvas, &sprite, corner, 0, style);
}

void weft_ui_image(weft_Ui *ui, const weft_Sprite *sprite) {
    if (!ui || !ui->canvas) return;
    Image image = {*sprite, natural_size(ui->canvas, sprite)};
    bool shows = image.size.x > 0 && image.size.y > 0;
    weft_ui_picture(ui, shows ? paint_image : NULL, &image, sizeof image);
    if (ui->last == WEFTP_NO_NODE || !shows) return;
    weftp_UiNode *node = &ui->building.nodes.items[ui->last];
    float scale = node->style.height > 0  ? node->style.height * node->em / image.size.y
                  : node->style.width > 0 ? node->style.width * node->em / image.size.x
                                          : 1;
    node->natural = weft_vec2_scale(image.size, scale);
}

/* Where one axis is cut, in the picture and on the screen. */
typedef struct Cuts {
    float source[4], screen[4];
} Cuts;

/* Edges shrink only when the box is too small for both. */
static Cuts cut_axis(float pixels, float slice, float scale, float at, float length) {
    slice = fminf(slice, floorf((pixels - 1) / 2));
    float edge = fminf(slice * scale, length / 2);
    return (Cuts){{0, slice, pixels - slice, pixels},
                  {at, at + edge, at + length - edge, at + length}};
}

void weftp_paint_nine_slices(weft_Canvas *canvas, const weft_Skin *skin, float scale,
                             weft_Rect area, const weft_Style *style, float opacity) {
    weft_Sprite sprite = {.texture = skin->texture,
                          .sheet = skin->sheet,
                          .frame = skin->frame,
                          .layer = (int16_t)style->layer,
                          .tint = skin->tint};
    sprite.tint.a = (uint8_t)((float)sprite.tint.a * opacity);
    weft_Vec2 pixels = natural_size(canvas, &sprite);
    if (!(pixels.x >= 1 && pixels.y >= 1)) return;
    Cuts x = cut_axis(pixels.x, skin->slice, scale, area.x, area.width);
    Cuts y = cut_axis(pixels.y, skin->slice, scale, area.y, area.height);
    for (int slice = 0; slice < 9; slice++) {
        int i = slice % 3, j = slice / 3;
        sprite.source = (weft_Area){x.source[i], y.source[j], x.source[i + 1] - x.source[i],
                                    y.source[j + 1] - y.source[j]};
        sprite.size = (weft_Vec2){x.screen[i + 1] - x.screen[i], y.screen[j + 1] - y.screen[j]};
        if (sprite.size.x > 0 && sprite.size.y > 0)
            weft_draw_sprite(canvas, &sprite, (weft_Vec2){x.screen[i], y.screen[j]}, 0, style);
    }
}
