/* Atlas pages that are larger than the GPU's largest texture. It needs a display with OpenGL. */
#include "sdl/desktop.h"
#include "testing.h"

enum { SIDE = 256, IMAGE_SIDE = 200, SMALL_GPU = 64 };

static SDL_Renderer *renderer;
static weftp_Atlas atlas;
static uint32_t image_pixels[IMAGE_SIDE * IMAGE_SIDE];

static weftp_Bitmap paint(int shade) {
    for (int y = 0; y < IMAGE_SIDE; y++)
        for (int x = 0; x < IMAGE_SIDE; x++)
            image_pixels[y * IMAGE_SIDE + x] =
                0xff000000u | (uint32_t)(x * 37 % 256 << 16 | y * 59 % 256 << 8 | shade);
    return (weftp_Bitmap){image_pixels, IMAGE_SIDE, IMAGE_SIDE, IMAGE_SIDE};
}

static weftp_Quad showing(weftp_Region at, weftp_Quad corners) {
    corners.u0 = at.x, corners.u1 = (uint16_t)(at.x + at.width);
    corners.v0 = at.y, corners.v1 = (uint16_t)(at.y + at.height);
    corners.page = at.page;
    corners.color = 0xffffffffu;
    return corners;
}

static void draw(weftp_Output *output, const weftp_Frame *frame, uint32_t *pixels) {
    weftp_output_draw(output, frame, SIDE, SIDE);
    assert_false(output->software);
    SDL_RenderReadPixels(renderer, NULL, SDL_PIXELFORMAT_ARGB8888, pixels, SIDE * 4);
}

static int count_unlike(const uint32_t *a, const uint32_t *b) {
    int count = 0;
    for (int i = 0; i < SIDE * SIDE; i++)
        for (int shift = 0; shift < 24; shift += 8)
            count += abs((int)(a[i] >> shift & 255) - (int)(b[i] >> shift & 255)) > 12;
    return count;
}

static void compare_with_one_texture(weftp_AtlasKind kind) {
    static uint32_t whole_pixels[SIDE * SIDE], cut_pixels[SIDE * SIDE];
    weftp_Bitmap image = paint(0);
    weftp_Region region;
    assert_true(weftp_atlas_add(&atlas, &image, kind, &region));
    const weftp_Quad quads[] = {
        showing(region, (weftp_Quad){.x = {3, 203, 203, 3}, .y = {5, 5, 205, 205}}),
        {{0, 40, 40, 0}, {0, 0, 30, 30}, .color = 0xff2040f0u, .page = WEFTP_SOLID_PAGE},
        showing(region, (weftp_Quad){.x = {420, 130, 40, 330}, .y = {150, 90, 400, 460}})};
    weftp_Frame frame = {
        quads, (const uint32_t[]){0, 1, 2}, 3, &(weftp_PixelBox){0, 0, SIDE, SIDE}, 0, &atlas};
    weftp_Output whole, cut;
    assert_true(weftp_output_open(&whole, renderer) && weftp_output_open(&cut, renderer));
    cut.largest_texture = SMALL_GPU;
    for (int shade = 100; shade <= 200; shade += 100) {
        image = paint(shade);
        weftp_atlas_overwrite(&atlas, &image, region);
        draw(&cut, &frame, cut_pixels);
        weftp_output_drop_textures(&whole);
        draw(&whole, &frame, whole_pixels);
        assert_int_equal(cut_pixels[50 * SIDE + 150] & 255, shade);
        /* A pixel whose centre is on an edge may go either way. */
        assert_in_range(count_unlike(whole_pixels, cut_pixels), 0,
                        kind == WEFTP_PAGE_SHARP ? 200 : 20);
    }
    for (int i = 0, width = 0, height = 0; i < cut.pages[0].columns * cut.pages[0].rows; i++) {
        SDL_QueryTexture(cut.pages[0].pieces[i], NULL, NULL, &width, &height);
        assert_in_range(SDL_max(width, height), 1, SMALL_GPU);
    }
    weftp_output_close(&whole);
    weftp_output_close(&cut);
    weftp_atlas_free(&atlas);
}

static void a_sharp_page_in_pieces_looks_as_it_does_whole_also_after_a_change(void **state) {
    (void)state;
    compare_with_one_texture(WEFTP_PAGE_SHARP);
}

static void a_filter_shows_no_seam_between_the_pieces(void **state) {
    (void)state;
    compare_with_one_texture(WEFTP_PAGE_SMOOTH);
}

int main(void) {
    SDL_SetHint(SDL_HINT_RENDER_DRIVER, "opengl");
    SDL_Init(SDL_INIT_VIDEO);
    SDL_Window *window = SDL_CreateWindow("", 0, 0, SIDE, SIDE, SDL_WINDOW_OPENGL);
    renderer = SDL_CreateRenderer(window, -1, SDL_RENDERER_ACCELERATED);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_sharp_page_in_pieces_looks_as_it_does_whole_also_after_a_change),
        cmocka_unit_test(a_filter_shows_no_seam_between_the_pieces)};
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    SDL_Quit();
    return failures;
}
