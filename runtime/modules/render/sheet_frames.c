/* The frames of exported sheets, which may be trimmed, and lie turned in their texture. */
#include "sprite.h"

enum {
    TABLE_FRAMES = sizeof(((weft_FrameTableAsset *)0)->frames.items) / sizeof(weft_SheetFrame),
    MOST_FRAMES = UINT16_MAX + 1
};

/* Among the canvas's sheets, each later table has an image of its own. The first's key is the
 * sheet's. */
static uint64_t table_key(uint32_t sheet, uint32_t frame) {
    return (uint64_t)(frame / TABLE_FRAMES) << 32 | sheet;
}

bool weftp_index_frames(weft_Canvas *canvas, uint32_t sheet, weftp_Image *image) {
    weftp_Image later = *image;
    image->cells = image->frames->frames.count;
    while (later.frames->frames.count == TABLE_FRAMES && image->cells < MOST_FRAMES) {
        later.frames = weft_frame_table_entry(canvas->world, later.frames->next);
        if (!later.frames || !later.frames->frames.count) break;
        if (!weftp_table_put(&canvas->sheets, table_key(sheet, image->cells), &later, sizeof later))
            return false;
        image->cells += later.frames->frames.count;
    }
    return true;
}

/* A texture that is reloaded may have become smaller than its export says. */
static bool fits(const weft_SheetFrame *frame, weftp_Region texture) {
    return frame->x + (frame->rotated ? frame->height : frame->width) <= texture.width &&
           frame->y + (frame->rotated ? frame->width : frame->height) <= texture.height;
}

static int edge_within(float edge, int least, int most) {
    return (int)weftp_least(weftp_most(weftp_snap(edge), (float)least), (float)most);
}

static weftp_PixelBox crop(weftp_PixelBox box, weft_Area area) {
    return (weftp_PixelBox){edge_within(area.x, box.left, box.right),
                            edge_within(area.y, box.top, box.bottom),
                            edge_within(area.x + area.width, box.left, box.right),
                            edge_within(area.y + area.height, box.top, box.bottom)};
}

/* Where a part of the full frame lies in the atlas. */
static weftp_Region region_of(const weft_SheetFrame *frame, weftp_PixelBox part,
                              weftp_Region texture) {
    int x = part.left - frame->left, width = part.right - part.left;
    int y = part.top - frame->top, height = part.bottom - part.top;
    texture.x += (uint16_t)(frame->x + (frame->rotated ? frame->height - y - height : x));
    texture.y += (uint16_t)(frame->y + (frame->rotated ? x : y));
    texture.width = (uint16_t)(frame->rotated ? height : width);
    texture.height = (uint16_t)(frame->rotated ? width : height);
    return texture;
}

bool weftp_cut_frame(weft_Canvas *canvas, const weft_Sprite *sprite, const weftp_Image *image,
                     weftp_Cutout *cut) {
    if (sprite->frame >= image->cells) {
        cut->size = (weft_Vec2){image->cell_width, image->cell_height};
        return weftp_cut_missing_frame(canvas, sprite->sheet, sprite->frame, cut);
    }
    if (sprite->frame >= TABLE_FRAMES)
        image = weftp_table_find(&canvas->sheets, table_key(sprite->sheet, sprite->frame),
                                 sizeof *image);
    const weft_SheetFrame *frame = &image->frames->frames.items[sprite->frame % TABLE_FRAMES];
    cut->size = (weft_Vec2){frame->full_width, frame->full_height};
    if (image->missing || !fits(frame, image->region)) {
        const weftp_Image *placeholder = weftp_placeholder_image(canvas);
        if (placeholder) cut->region = placeholder->region;
        return placeholder != NULL;
    }

    weftp_PixelBox whole = {0, 0, frame->full_width, frame->full_height};
    weftp_PixelBox part = {frame->left, frame->top, frame->left + frame->width,
                           frame->top + frame->height};
    if (sprite->source.width > 0) {
        whole = crop(whole, sprite->source);
        part = crop(part, sprite->source);
        cut->size =
            (weft_Vec2){(float)(whole.right - whole.left), (float)(whole.bottom - whole.top)};
    }
    cut->frame = frame;
    cut->part = (weft_Rect){(float)(part.left - whole.left), (float)(part.top - whole.top),
                            (float)(part.right - part.left), (float)(part.bottom - part.top)};
    cut->region = region_of(frame, part, image->region);
    cut->flags = WEFTP_QUAD_CELL;
    return cut->size.x > 0 && cut->size.y > 0;
}

void weftp_paint_frame(const weftp_Brush *brush, weft_Vec2 center, weft_Rect box, float angle,
                       bool snaps, const weftp_Cutout *cut) {
    weft_Rect part = cut->part;
    if (!(part.width > 0 && part.height > 0)) return;
    weft_Vec2 scale = {box.width / cut->size.x, box.height / cut->size.y};
    float sine = angle == 0 ? 0 : weft_sin(angle), cosine = angle == 0 ? 1 : weft_cos(angle);
    float x[4], y[4];
    for (int corner = 0; corner < 4; corner++) {
        float across = box.x + (part.x + (corner == 1 || corner == 2 ? part.width : 0)) * scale.x;
        float down = box.y + (part.y + (corner >= 2 ? part.height : 0)) * scale.y;
        weft_Vec2 at = {center.x + across * cosine - down * sine,
                        center.y + across * sine + down * cosine};
        /* The top left of a rotated frame is the top right of its region. */
        int shown = (corner + cut->frame->rotated) % 4;
        x[shown] = snaps ? weftp_snap(at.x) : at.x;
        y[shown] = snaps ? weftp_snap(at.y) : at.y;
    }
    weftp_paint(brush, x, y, &cut->region, cut->flags);
}
