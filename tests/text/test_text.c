/* Kerning, wrapping and bitmap fonts, as the software renderer draws them. */
#include "picture.h"

#include <SDL_ttf.h>

#include <weft/assets.h>

#include "base/file.h"
#include "canvas/font_bitmap.h"
#include "signs.h"

static weft_World *world;
static Studio studio;
static Warnings warnings;
static weft_Style style;
static const char *shown;
static weft_Vec2 measured;

static void draw(void *context, weft_Canvas *canvas) {
    (void)context;
    if (!weft_canvas_view(canvas)->ui) return;
    measured = weft_measure_text(canvas, &style, shown);
    weft_draw_text(canvas, (weft_Vec2){0, 0}, (weft_Color){255, 255, 255, 255}, &style, shown);
}

static int create_world(void **state) {
    (void)state;
    warnings = (Warnings){0};
    world = signs_world_create(&(weft_WorldDesc){.logger = keep_warning, .user = &warnings});
    open_studio(&studio);
    studio.desc.overlay = draw;
    style = (weft_Style){0};
    return !world;
}

static int destroy_world(void **state) {
    (void)state;
    close_studio(&studio);
    weft_world_destroy(world);
    return warnings.count;
}

static void show(const char *text, int width, int height) {
    shown = text;
    shoot(&studio, world, width, height);
}

static void use_font(const char *path) {
    if (!weftp_file_stamp(path)) skip();
    assert_true(weftp_reload_font(&studio.media, world, font_other, path, NULL));
    weftp_forget_glyphs(studio.canvas);
    style.font = font_other;
}

/* SDL_ttf counts ink that sticks out of either end, so these have none there. */
static void expect_the_widths_of_sdl_ttf(const char *path) {
    static const char *const TEXTS[] = {
        "HAVATAR To Yo, WAVE. P.A. LT H", "Hillililliliillillil 1111 7.47 H",
        "HAVAVAVAVAVAVAVAVAVAVAVAVAVAVAVAVAVAVAVAH", "H “Tête-à-tête” Тут ГАТА H",
        "Now is the time: a fine quick brown fox jumps over the lazy dog H"};
    use_font(path);
    for (int size = 9; size <= 64; size += 5) {
        TTF_Font *font = present(TTF_OpenFont(path, size));
        style.size = (float)size;
        for (size_t i = 0; i < sizeof TEXTS / sizeof *TEXTS; i++) {
            int width = 0;
            TTF_SizeUTF8(font, TEXTS[i], &width, NULL);
            show(TEXTS[i], 4, 4);
            if (measured.x != (float)width)
                fail_msg("'%s' at %d is %g wide, not %d", TEXTS[i], size, measured.x, width);
        }
        TTF_CloseFont(font);
    }
}

TEST(text_is_as_wide_as_sdl_ttf_lays_it_out) {
    expect_the_widths_of_sdl_ttf(GPOS_FONT);
    expect_the_widths_of_sdl_ttf(KERN_FONT);
}

TEST(each_letter_is_drawn_where_sdl_ttf_draws_it) {
    const char *text = "HAVATAR, To Yolanda";
    use_font(GPOS_FONT);
    style.size = 31;
    TTF_Font *font = present(TTF_OpenFont(GPOS_FONT, 31));
    SDL_Surface *own = present(TTF_RenderUTF8_Blended(font, text, (SDL_Color){255, 255, 255, 255}));
    show(text, own->w, own->h);
    int differing = 0, inked = 0;
    for (int y = 0; y < own->h; y++)
        for (int x = 0; x < own->w; x++) {
            int alpha = (int)(((const uint32_t *)own->pixels)[y * own->pitch / 4 + x] >> 24);
            differing += abs(alpha - (int)(pixel(&studio, x, y) & 255)) > 64;
            inked += alpha > 64;
        }
    SDL_FreeSurface(own);
    TTF_CloseFont(font);
    assert_true(inked > 1000);
    assert_int_equal(differing, 0);
}

/* The text must look as it does with its lines given. */
static void expect_lines(const char *lines, float wrap) {
    char text[256] = "";
    for (size_t from = 0, to = 0; lines[from]; from++)
        if (lines[from] != '\n') text[to++] = lines[from];
    style.wrap = 0;
    show(lines, 200, 150);
    weftp_Bitmap expected = studio.picture;
    studio.picture.pixels = NULL;
    style.wrap = wrap;
    show(text, 200, 150);
    int differing = count_differing(&expected, &studio.picture, 0);
    free(expected.pixels);
    if (differing) fail_msg("the lines are not:\n%s", lines);
}

TEST(chinese_and_japanese_wrap_between_characters_but_not_at_the_wrong_ones) {
    use_font(CJK_FONT);
    style.size = 20;
    expect_lines("我们今天\n去公园玩\n吧", 85);
    expect_lines("我们今\n天。去公\n园", 85);
    expect_lines("他对我\n「你好」\n了", 85);
    expect_lines("ここに\nちょっと\nある", 85);
    expect_lines("あの白\nコーヒー", 85);
    expect_lines("OK 我们\n今天", 75);
    expect_lines("我们用\nWeft做", 85);
    expect_lines("。。。。\n。。", 85); /* with no good place, anywhere */
}

TEST(a_zero_width_space_is_a_place_to_wrap_and_shows_as_nothing) {
    style.font = font_tiny;
    expect_lines("LL\xe2\x80\x8b\nTTT", 17);
    assert_true(measured.x == 12 && measured.y == 10);
}

TEST(text_fits_the_width_that_it_was_measured_at) {
    use_font(GPOS_FONT);
    for (int size = 10; size < 40; size++) {
        style = (weft_Style){.font = font_other, .size = (float)size};
        show("To wave, AT last", 4, 4);
        weft_Vec2 one_line = measured;
        style.wrap = one_line.x;
        show(shown, 4, 4);
        assert_true(measured.y == one_line.y);
        style.wrap--;
        show(shown, 4, 4);
        assert_true(measured.y == 2 * one_line.y);
    }
}

static uint32_t color_of(char letter) {
    const char *letters = "#rgb";
    const uint32_t colors[] = {0xffffff, 0xff0000, 0x00ff00, 0x0000ff};
    return letter == '.' ? 0 : colors[strchr(letters, letter) - letters];
}

static void expect_squares(const char *text, int scale, const char *const *rows, int count) {
    int width = (int)strlen(rows[0]) * scale;
    show(text, width, count * scale);
    for (int y = 0; y < count * scale; y++)
        for (int x = 0; x < width; x++)
            if (pixel(&studio, x, y) != color_of(rows[y / scale][x / scale]))
                fail_msg("at %d times, (%d, %d) is %06x", scale, x, y, pixel(&studio, x, y));
}

TEST(a_bitmap_font_has_pages_colours_and_kerning_and_is_crisp_at_whole_multiples) {
    static const char *const ROWS[] = {"..........rg.", "#..###....b#.", "#...#........",
                                       "###.#........", "............."};
    const int scales[] = {1, 2, 3, 17, 70};
    style.font = font_tiny;
    expect_squares("LT ♥", 1, ROWS, 5); /* at its own size, without one */
    for (size_t i = 0; i < sizeof scales / sizeof *scales; i++) {
        style.size = 4.0f * (float)scales[i];
        expect_squares("LT ♥", scales[i], ROWS, 5);
        assert_true(measured.x == 12.0f * (float)scales[i] &&
                    measured.y == 5.0f * (float)scales[i]);
    }
}

TEST(between_multiples_a_bitmap_font_keeps_its_ink_and_its_proportions) {
    style = (weft_Style){.font = font_tiny, .size = 6};
    show("T", 8, 8);
    int ink = 0;
    for (int i = 0; i < 64; i++) ink += (int)(pixel(&studio, i % 8, i / 8) & 255);
    assert_near(ink / 255.0, 5 * 1.5 * 1.5, 0.1);
    style.size = 5;
    show("LTLTLTLT", 8, 8);
    assert_true(measured.x == 35);
}

TEST(a_packed_font_takes_each_glyph_from_its_channel) {
    style.font = font_packed;
    expect_squares("rb", 1, (const char *const[]){"#...", ".###"}, 2);
}

TEST(what_a_bitmap_font_lacks_comes_from_the_built_in_one) {
    style.size = 20;
    show("Q", 4, 4);
    float built_in = measured.x;
    style.font = font_tiny;
    show("LQ", 4, 4);
    assert_true(built_in > 0 && measured.x == 20 + built_in);
}

static bool decode_grey(const void *data, size_t size, const char *type, weftp_Bitmap *page,
                        weft_Error *error) {
    (void)data, (void)size, (void)type;
    *page = (weftp_Bitmap){calloc(36, 4), 6, 6, 6};
    return page->pixels || weft_error(error, "out of memory");
}

TEST(a_damaged_compiled_font_is_refused_or_drawn_without_harm) {
    char path[WEFT_MAX_PATH];
    weft_Bytes file = {0};
    assert_true(weft_asset_path(world, weft_font_entry(world, font_tiny)->file, path, sizeof path));
    assert_true(weftp_read_file(path, &file, NULL));
    weft_Random random = {7};
    int opened = 0, rounds = 20000;
    for (int round = 0; round < rounds; round++) {
        size_t size = round % 8 ? file.size : 1 + weft_random_below(&random, (uint32_t)file.size);
        char *copy = memcpy(present(malloc(size)), file.data, size);
        for (int i = 0; i <= round % 3; i++)
            copy[weft_random_below(&random, size < 240 ? (uint32_t)size : 240)] =
                (char)weft_random_below(&random, round % 2 ? 256 : 4);
        weft_Error error = {""};
        weftp_BitmapFont *font = weftp_open_bitmap_font(copy, size, decode_grey, &error);
        free(copy);
        assert_true(font || error.message[0]);
        for (const char *letter = "LT "; font && *letter; letter++) {
            weftp_GlyphImage image = {0};
            int at = 1 + round % 7;
            weftp_bitmap_font_metrics(font, at);
            weftp_bitmap_font_kerning(font, at, (uint32_t)*letter, 'T');
            if (weftp_bitmap_font_glyph(font, at, (uint32_t)*letter, &image))
                free(image.bitmap.pixels);
        }
        opened += font != NULL;
        weftp_close_bitmap_font(font);
    }
    assert_in_range(opened, rounds / 20, rounds - rounds / 20);
    weft_bytes_free(&file);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_A_WORLD(text_is_as_wide_as_sdl_ttf_lays_it_out),
        IN_A_WORLD(each_letter_is_drawn_where_sdl_ttf_draws_it),
        IN_A_WORLD(chinese_and_japanese_wrap_between_characters_but_not_at_the_wrong_ones),
        IN_A_WORLD(a_zero_width_space_is_a_place_to_wrap_and_shows_as_nothing),
        IN_A_WORLD(text_fits_the_width_that_it_was_measured_at),
        IN_A_WORLD(a_bitmap_font_has_pages_colours_and_kerning_and_is_crisp_at_whole_multiples),
        IN_A_WORLD(between_multiples_a_bitmap_font_keeps_its_ink_and_its_proportions),
        IN_A_WORLD(a_packed_font_takes_each_glyph_from_its_channel),
        IN_A_WORLD(what_a_bitmap_font_lacks_comes_from_the_built_in_one),
        IN_A_WORLD(a_damaged_compiled_font_is_refused_or_drawn_without_harm),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
