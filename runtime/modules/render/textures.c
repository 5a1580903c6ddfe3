/* The schema's textures and sheets, as images of a canvas. */
#include "sprite.h"

static weftp_ImageRequest texture_request(const weft_World *world, uint32_t texture,
                                          const char *path) {
    const weft_TextureAsset *asset = weft_texture_entry(world, texture);
    return (weftp_ImageRequest){texture, asset ? asset->file : NULL, path, asset && asset->smooth,
                                0};
}

const weftp_Image *weftp_load_texture(weft_Canvas *canvas, uint32_t texture) {
    weftp_ImageRequest request = texture_request(canvas->world, texture, NULL);
    return texture ? weftp_load_image(canvas, &request) : weftp_placeholder_image(canvas);
}

static int cells_across(int pixels, int cell, const weft_SheetAsset *sheet) {
    int room = pixels - sheet->margin + sheet->spacing;
    return room > 0 && cell > 0 ? room / (cell + sheet->spacing) : 0;
}

const weftp_Image *weftp_load_sheet(weft_Canvas *canvas, uint32_t sheet) {
    const weft_SheetAsset *asset = weft_sheet_entry(canvas->world, sheet);
    const weftp_Image *texture = weftp_load_texture(canvas, asset ? asset->texture : 0);
    if (!texture || !asset) return texture;
    weftp_Image image = *texture;
    image.cell_width = asset->width, image.cell_height = asset->height;
    image.margin = asset->margin, image.spacing = asset->spacing;
    image.columns = (uint16_t)cells_across(image.region.width, asset->width, asset);
    image.cells = image.columns * (uint32_t)cells_across(image.region.height, asset->height, asset);
    image.frames = weft_frame_table_entry(canvas->world, asset->frames);
    if (image.frames && !weftp_index_frames(canvas, sheet, &image)) return NULL;
    return weftp_table_put(&canvas->sheets, sheet, &image, sizeof image);
}

void weftp_preload_textures(weft_Canvas *canvas, const weft_World *world) {
    const weft_Names *names = weft_texture_names(world);
    canvas->world = world;
    for (uint32_t i = 0; names && i < names->count; i++)
        weftp_load_texture(canvas, names->items[i].id);
}

bool weftp_reload_texture(weft_Canvas *canvas, const weft_World *world, uint32_t texture,
                          const char *path, weft_Error *error) {
    weftp_ImageRequest request = texture_request(world, texture, path);
    if (!request.file) return weft_error(error, "the schema has no such texture");
    canvas->world = world;
    weftp_table_free(&canvas->sheets);
    return weftp_read_image(canvas, &request, error);
}
