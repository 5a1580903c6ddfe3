/* Set WEFT_UPDATE_GOLDEN=1 to write the golden images anew, then look at them. */
#include <math.h>

#include "gallery.h"
#include "gallery/count_ends.h"
#include "picture.h"

enum { RED = 0xff0000, GREEN = 0x00ff00, BLUE = 0x0000ff, WHITE = 0xffffff, YELLOW = 0xffff00 };
static const weft_Color INK = {255, 255, 255, 255};

static weft_World *world;
static Studio studio;
static Warnings warnings;

static void count_ends_system(count_ends_Row it) { it.ends->count++; }

static int set_up(void **state) {
    (void)state;
    warnings = (Warnings){0};
    world = gallery_world_create(&(weft_WorldDesc){.user = &warnings, .logger = keep_warning});
    open_studio(&studio);
    return 0;
}

static int tear_down(void **state) {
    (void)state;
    close_studio(&studio);
    weft_world_destroy(world);
    return 0;
}

#define IN_A_STUDIO(test) cmocka_unit_test_setup_teardown(test, set_up, tear_down)

static weft_Entity spawn_at(float x, float y) {
    weft_Entity entity = weft_spawn(world);
    weft_Position_set(world, entity, (weft_Position){x, y});
    return entity;
}

static weft_Sprite *show(weft_Entity entity, weft_Texture texture) {
    weft_Sprite *sprite = weft_Sprite_add(world, entity);
    sprite->texture = texture;
    return sprite;
}

static void assert_golden(const char *name) {
    char path[1024];
    snprintf(path, sizeof path, HERE "/golden/%s.png", name);
    if (getenv("WEFT_UPDATE_GOLDEN")) weftp_write_png(&studio.picture, path, NULL);
    assert_picture(&studio, path);
}

static void assert_corners(uint32_t top_left, uint32_t top_right, uint32_t bottom_left) {
    shoot(&studio, world, 8, 8);
    assert_int_equal(pixel(&studio, 0, 0), top_left);
    assert_int_equal(pixel(&studio, 7, 0), top_right);
    assert_int_equal(pixel(&studio, 0, 7), bottom_left);
}

TEST(a_sprite_flips_turns_crops_and_pivots) {
    weft_Entity entity = spawn_at(4, 4);
    weft_Sprite *sprite = show(entity, texture_quarters);
    assert_corners(RED, GREEN, BLUE);
    sprite->flip_x = true;
    assert_corners(GREEN, RED, WHITE);
    sprite->flip_y = true;
    assert_corners(WHITE, BLUE, GREEN);
    sprite->flip_x = sprite->flip_y = false;
    weft_Rotation_add(world, entity)->angle = WEFT_PI / 2;
    assert_corners(BLUE, RED, WHITE);
    weft_Rotation_remove(world, entity);
    sprite->source = (weft_Area){4, 0, 4, 8};
    sprite->size = (weft_Vec2){8, 8};
    assert_corners(GREEN, GREEN, WHITE);
    sprite->pivot = (weft_Vec2){1, 1};
    assert_corners(WHITE, 0, 0);
}

TEST(tint_blend_modes_and_clip_give_the_expected_colours) {
    studio.desc.background = (weft_Color){100, 100, 100, 255};
    weft_Entity entity = spawn_at(4, 4);
    weft_Sprite *sprite = show(entity, texture_quarters);
    sprite->tint = (weft_Color){255, 255, 255, 51};
    assert_corners(0x835050, 0x508350, 0x505083);
    sprite->tint = (weft_Color){200, 50, 0, 255};
    sprite->blend = weft_Blend_add;
    assert_corners(0xff6464, 0x649664, 0x646464);
    sprite->tint = INK;
    sprite->blend = weft_Blend_multiply;
    assert_corners(0x640000, 0x006400, 0x000064);
    weft_Clip_add(world, entity)->area = (weft_Area){0, 0, 7, 7};
    assert_corners(0x640000, 0x646464, 0x646464);
    weft_Hidden_add(world, entity);
    assert_corners(0x646464, 0x646464, 0x646464);
}

TEST(what_is_in_front_follows_layer_then_y_then_age_whatever_else_dies) {
    enum { COUNT = 3000 };
    static weft_Entity entities[COUNT];
    static double ranks[COUNT];
    weft_Random random = {7};
    for (int i = 0; i < COUNT; i++) entities[i] = weft_spawn(world);
    for (int i = 0; i < COUNT; i++) weft_destroy(world, entities[i * 7 % COUNT]);
    for (int i = 0; i < COUNT; i++) {
        int y = (int)weft_random_below(&random, 4), layer = (int)weft_random_below(&random, 3) - 1;
        entities[i] = spawn_at(0, (float)y);
        weft_BoxShape *box = weft_BoxShape_add(world, entities[i]);
        box->color = (weft_Color){0, (uint8_t)(i >> 8), (uint8_t)i, 255};
        box->layer = (int16_t)(layer * 3000);
        box->y_sort = weft_random_below(&random, 2);
        ranks[i] = layer * 1e8 + (box->y_sort ? y + 1 : 0) * 1e6 + i;
    }
    for (int round = 0; round < 40; round++) {
        int front = -1;
        for (int i = 0; i < COUNT; i++)
            if (weft_alive(world, entities[i]) && (front < 0 || ranks[i] > ranks[front])) front = i;
        shoot(&studio, world, 1, 1);
        assert_int_equal(pixel(&studio, 0, 0), front);
        for (int i = 0; i < COUNT; i++)
            if (ranks[i] > ranks[front] - 300 || weft_random_below(&random, 50) == 0)
                if (i == front || round % 2) weft_destroy(world, entities[i]);
        weft_step(world, 1);
    }
}

TEST(sprites_out_of_sight_are_dropped_and_the_rest_share_one_atlas_page) {
    for (int i = 0; i < 100; i++)
        show(spawn_at((float)i * 8 + 4, 4), i % 2 ? texture_quarters : texture_yellow);
    show(spawn_at(NAN, 4), texture_yellow);
    show(spawn_at(4, INFINITY), texture_yellow);
    shoot(&studio, world, 80, 8);
    assert_int_equal(studio.frame.count, 10);
    assert_int_equal(studio.frame.atlas->count, 1);
}

TEST(a_frame_between_steps_is_interpolated_unless_the_entity_is_new_or_teleported) {
    weft_Entity entity = spawn_at(4, 4);
    show(entity, texture_yellow);
    studio.desc.alpha = 0.25f;
    assert_corners(YELLOW, YELLOW, YELLOW);
    weft_step(world, 1);
    weft_Position_mut(world, entity)->x = 44;
    shoot(&studio, world, 64, 8);
    assert_true(!pixel(&studio, 9, 0) && pixel(&studio, 10, 0) && !pixel(&studio, 18, 0));
    weft_LastPose_mut(world, entity)->valid = false;
    shoot(&studio, world, 64, 8);
    assert_true(!pixel(&studio, 39, 0) && pixel(&studio, 40, 0));
}

TEST(an_animation_loops_and_one_that_does_not_ends_once) {
    weft_Entity entity = spawn_at(0, 0);
    weft_Animator_add(world, entity)->animation = animation_cycle;
    for (int step = 1; step <= 9; step++) {
        weft_step(world, 0.25f);
        assert_int_equal(weft_Sprite_get(world, entity)->frame, step % 4);
    }
    weft_Animator_mut(world, entity)->animation = animation_once;
    weft_step(world, 0.125f);
    assert_int_equal(weft_Sprite_get(world, entity)->frame, 3);
    weft_Time_mut(world)->paused = true;
    weft_step(world, 9);
    assert_int_equal(weft_Sprite_get(world, entity)->frame, 3);
    weft_Time_mut(world)->paused = false;
    for (int step = 0; step < 9; step++) weft_step(world, 0.125f);
    assert_int_equal(weft_Sprite_get(world, entity)->frame, 1);
    assert_int_equal(Ends_get(world)->count, 1);
}

TEST(a_broken_image_or_missing_frame_warns_once_and_shows_a_placeholder) {
    weft_Sprite *sprite = show(spawn_at(8, 8), texture_broken);
    for (int i = 0; i < 2; i++) assert_corners(0xff00ff, 0, 0);
    assert_int_equal(warnings.count, 1);
    assert_non_null(strstr(warnings.last, "gallery/art/broken.png"));
    *sprite = (weft_Sprite){.sheet = sheet_quarters, .frame = 4, .size = {-16, -16}, .tint = INK};
    for (int i = 0; i < 2; i++) shoot(&studio, world, 8, 8);
    assert_int_equal(warnings.count, 2);
    assert_non_null(strstr(warnings.last, "'quarters' has 4 frames"));
}

/* Two pixels, a light one and a darker one. With a key, tRNS makes the second transparent. */
static void write_grey_png(const char *path, int depth, bool keyed) {
    static const uint8_t rows[][4] = {
        [1] = {0x80}, {0x90}, [4] = {0xa5}, [8] = {0xaa, 0x55}, [16] = {0xaa, 0xaa, 0x55, 0x55}};
    uint8_t size = (uint8_t)(1 + (2 * depth + 7) / 8);
    uint8_t data[16] = {0x78, 1, 1, size, 0, (uint8_t)~size, 0xff}; /* one stored block */
    memcpy(data + 8, rows[depth], size - 1u);
    uint32_t low = 1, high = 0;
    for (int i = 0; i < size; i++) high += low += data[7 + i];
    memcpy(data + 7 + size, &(uint32_t){SDL_SwapBE32(high << 16 | low)}, 4);
    uint16_t key = SDL_SwapBE16(depth == 1 ? 0 : 0x5555 >> (16 - depth));
    const uint8_t header[13] = {0, 0, 0, 2, 0, 0, 0, 1, (uint8_t)depth};
    const struct {
        const char *kind;
        const void *bytes;
        uint32_t size;
    } chunks[] = {
        {"IHDR", header, 13}, {"tRNS", &key, 2}, {"IDAT", data, 11u + size}, {"IEND", "", 0}};
    SDL_RWops *file = present(SDL_RWFromFile(path, "wb"));
    SDL_RWwrite(file, "\x89PNG\r\n\x1a\n", 8, 1);
    for (int i = 0; i < 4; i++) {
        if (i == 1 && !keyed) continue;
        SDL_WriteBE32(file, chunks[i].size);
        SDL_RWwrite(file, chunks[i].kind, 4, 1);
        SDL_RWwrite(file, chunks[i].bytes, 1, chunks[i].size);
        SDL_WriteBE32(file,
                      SDL_crc32(SDL_crc32(0, chunks[i].kind, 4), chunks[i].bytes, chunks[i].size));
    }
    SDL_RWclose(file);
}

TEST(a_grey_png_of_any_depth_keeps_its_shades_and_its_transparent_one) {
    for (int round = 0; round < 10; round++) {
        int depth = 1 << round / 2;
        write_grey_png("grey.png", depth, round % 2);
        weftp_Bitmap image = {0};
        assert_true(studio.media.load_image("grey.png", &image, NULL));
        assert_int_equal(image.pixels[0], depth == 1 ? 0xffffffff : 0xffaaaaaa);
        assert_int_equal(image.pixels[1], round % 2 ? 0 : depth == 1 ? 0xff000000 : 0xff555555);
        free(image.pixels);
    }
}

TEST(an_animation_shows_its_frame_before_its_first_step_and_while_paused) {
    weft_Time_mut(world)->paused = true;
    weft_Entity entity = spawn_at(2, 2);
    weft_Animator_add(world, entity)->animation = animation_once;
    assert_corners(WHITE, 0, 0);
    weft_step(world, 9);
    assert_int_equal(weft_Sprite_get(world, entity)->frame, 3);
    weft_Animator_set(world, entity, (weft_Animator){animation_cycle, .speed = 1, .time = 0.5f});
    weft_step(world, 9);
    assert_corners(BLUE, 0, 0);
    assert_true(weft_Animator_get(world, entity)->time == 0.5f && !Ends_get(world)->count);
}

TEST(a_reloaded_texture_shows_at_once_and_a_faulty_one_changes_nothing) {
    show(spawn_at(2, 2), 0)->sheet = sheet_quarters;
    assert_corners(RED, 0, 0);
    weft_Error error;
    assert_false(weftp_render_of(world)->reload_texture(studio.canvas, world, texture_quarters,
                                                        HERE "/art/broken.png", &error));
    assert_corners(RED, 0, 0);
    assert_true(weftp_render_of(world)->reload_texture(studio.canvas, world, texture_quarters,
                                                       HERE "/art/yellow.png", &error));
    assert_corners(YELLOW, 0, 0);
}

TEST(a_camera_follows_inside_its_bounds_and_converts_points_both_ways) {
    weft_Entity eye = spawn_at(500, 500), target = spawn_at(900, 500);
    weft_Camera *camera = weft_Camera_add(world, eye);
    camera->viewport = (weft_Area){0.5f, 0, 0.5f, 1};
    camera->zoom = 2;
    camera->target = target;
    camera->lag = 1;
    camera->started = true;
    camera->bounds = (weft_Area){0, 0, 900, 1000};
    weft_Shake_emit(weft_outbox(world), (weft_Shake){.amount = 40});
    weft_step(world, 1);
    assert_true(weft_Position_get(world, eye)->x == 700);
    assert_true(weft_Camera_get(world, eye)->shake == 10);
    for (int i = 0; i < 9; i++) weft_step(world, 1);
    assert_true(weft_Position_get(world, eye)->x == 800);

    weft_Vec2 corner = weft_screen_to_world(world, eye, (weft_Vec2){800, 0});
    weft_Vec2 back = weft_world_to_screen(world, eye, corner);
    assert_true(corner.x == 900 && corner.y == 350 && back.x == 800 && back.y == 0);
    assert_true(weft_same(weft_camera_at(world, (weft_Vec2){400, 9}), eye));
    assert_true(weft_is_null(weft_camera_at(world, (weft_Vec2){399, 9})));
}

TEST(each_scaling_places_the_screen_in_the_window) {
    weft_Vec2 screen = {320, 180};
    weftp_Layout fit = weftp_lay_out(screen, WEFT_SCALING_FIT, 800, 600);
    weftp_Layout whole = weftp_lay_out(screen, WEFT_SCALING_WHOLE, 800, 600);
    weftp_Layout expand = weftp_lay_out(screen, WEFT_SCALING_EXPAND, 800, 600);
    assert_true(fit.scale == 2.5f && fit.box.top == 75 && fit.box.left == 0);
    assert_true(whole.scale == 2 && whole.box.top == 120 && whole.box.left == 80);
    assert_true(expand.box.top == 0 && expand.screen.y == 240);
    assert_true(weftp_lay_out(screen, WEFT_SCALING_WHOLE, 160, 90).scale == 0.5f);
}

TEST(neighbouring_cells_leave_no_seam_and_never_bleed_at_any_zoom) {
    for (int i = 0; i < 40 * 40; i++) {
        int column = i % 40 - 20, row = i / 40 - 20;
        weft_Sprite *sprite = show(spawn_at((float)column * 4, (float)row * 4), 0);
        sprite->sheet = sheet_quarters;
        sprite->frame = 1;
    }
    weft_Entity eye = spawn_at(0, 0);
    weft_Random random = {3};
    for (int round = 0; round < 100; round++) {
        weft_Camera_add(world, eye)->zoom = weft_random_range(&random, 0.6f, 7);
        weft_Position_mut(world, eye)->x = weft_random_range(&random, -9, 9);
        shoot(&studio, world, 61, 47);
        for (int i = 0; i < 61 * 47; i++) assert_int_equal(pixel(&studio, i % 61, i / 61), GREEN);
    }
}

static void check_built_in_text(void *context, weft_Canvas *canvas) {
    (void)context;
    weft_Vec2 word = weft_measure_text(canvas, NULL, "word");
    weft_Vec2 wrapped = weft_measure_text(canvas, &(weft_Style){.wrap = word.x + 9}, "word  word");
    assert_true(word.x > 20 && wrapped.x == word.x && wrapped.y == 2 * word.y);
    float box = weft_measure_text(canvas, NULL, "\xef\xbf\xbd").x;
    const char *invalid[] = {"\xff", "\xc0\xaf", "\xe2\x82", "\xed\xa0\x80", "\xf4\x90\x80\x80"};
    for (int i = 0; i < 5; i++) assert_true(weft_measure_text(canvas, NULL, invalid[i]).x == box);
    assert_true(weft_measure_text(canvas, &(weft_Style){.font = font_broken}, "word").x == word.x);
}

TEST(text_wraps_at_spaces_and_survives_bad_bytes_and_a_broken_font) {
    studio.desc.overlay = check_built_in_text;
    shoot(&studio, world, 8, 8);
    assert_int_equal(warnings.count, 1);
    assert_non_null(strstr(warnings.last, "using the built-in font"));
}

TEST(a_font_file_draws_letters_that_the_built_in_font_lacks) {
#ifdef REAL_FONT
    weft_Text *text = weft_Text_add(world, spawn_at(20, 20));
    *text = (weft_Text){"\xe2\x96\x88", .font = font_broken, .size = 24, .color = INK,
                        .align = weft_Align_center}; /* a full block */
    assert_true(weftp_reload_font(&studio.media, world, font_broken, REAL_FONT, NULL));
    shoot(&studio, world, 40, 40);
    assert_true(pixel(&studio, 20, 10) == WHITE && pixel(&studio, 20, 30) == WHITE);
    assert_true(!pixel(&studio, 20, 2) && !pixel(&studio, 5, 20) && warnings.count == 0);
#else
    skip();
#endif
}

TEST(text_that_zooms_keeps_the_glyph_cache_bounded) {
    weft_Text *text = present(weft_Text_add(world, spawn_at(0, 0)));
    strcpy(text->text, "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz");
    for (int size = 16; size <= 256; size += size < 64 ? 4 : 16) {
        text->size = (float)size;
        shoot(&studio, world, 4, 4);
    }
    assert_in_range(studio.frame.atlas->count, 2, 7);
}

static void draw_nonsense(void *context, weft_Canvas *canvas) {
    (void)context;
    static const float values[] = {0, -1, 3.5f, 40, 1e-30f, 1e9f, -1e20f, 3e38f, INFINITY, NAN};
    weft_Random random = {5};
    for (int round = 0; round < 1500; round++) {
        float v[10];
        for (int i = 0; i < 10; i++)
            v[i] = values[weft_random_below(&random, i % 3 ? 4 + round % 7 : 10)];
        weft_Vec2 points[] = {{v[0], v[1]}, {v[2], v[3]}, {v[4], v[5]}, {v[6], v[7]}};
        weft_Style style = {.y_sort = true, .outline = v[8], .size = v[9], .wrap = v[7]};
        if (round % 4 == 0)
            style.clip = (weft_Rect){v[3], v[4], v[5], v[6]}, style.parallax = points;
        weft_Sprite sprite = {.texture = round % 2 ? texture_blurred : texture_quarters,
                              .source = {v[5], v[6], v[7], v[8]},
                              .size = points[1],
                              .tint = INK};
        weft_draw_sprite(canvas, &sprite, points[0], v[9], &style);
        weft_draw_circle(canvas, points[0], v[2], INK, &style);
        weft_draw_box(canvas, points[0], points[1], v[4], INK, &style);
        weft_draw_rect(canvas, (weft_Rect){v[0], v[1], v[2], v[3]}, INK, &style);
        weft_draw_line(canvas, points[0], points[1], v[4], INK, &style);
        weft_draw_polygon(canvas, points, 4, INK, &style);
        weft_draw_text(canvas, points[0], INK, &style, "a b\nc");
        weft_draw_particles(canvas, effect_sparks, points[0], v[2], v[3], 1, &style);
    }
}

TEST(absurd_numbers_never_draw_outside_the_screen) {
    studio.desc.overlay = draw_nonsense;
    shoot_layout(&studio, world, weftp_lay_out((weft_Vec2){16, 16}, WEFT_SCALING_FIT, 20, 16));
    for (int y = 0; y < 16; y++) assert_true(!pixel(&studio, 1, y) && !pixel(&studio, 18, y));
    assert_int_equal(pixel(&studio, 2, 0), WHITE);
}

static void draw_sampler(void *context, weft_Canvas *canvas) {
    (void)context;
    if (!weft_canvas_view(canvas)->ui) return;
    const weft_Color glass = {80, 200, 255, 128};
    const weft_Vec2 arrow[] = {{10, 10}, {60, 30}, {10, 50}, {25, 30}};
    const weft_Vec2 bow[] = {{70, 10}, {110, 50}, {110, 10}, {70, 50}};
    weft_draw_polygon(canvas, arrow, 4, glass, NULL);
    weft_draw_polygon(canvas, arrow, 4, INK, &(weft_Style){.outline = 2});
    weft_draw_polygon(canvas, bow, 4, glass, NULL);
    weft_draw_circle(canvas, (weft_Vec2){140, 30}, 20, glass, NULL);
    weft_draw_circle(canvas, (weft_Vec2){160, 30}, 20, glass, &(weft_Style){.outline = 5});
    weft_draw_box(canvas, (weft_Vec2){210, 30}, (weft_Vec2){36, 24}, 0.4f, glass,
                  &(weft_Style){.outline = 4});
    weft_draw_line(canvas, (weft_Vec2){10, 58}, (weft_Vec2){230, 62}, 2, INK, NULL);
    weft_draw_text(canvas, (weft_Vec2){120, 66}, INK,
                   &(weft_Style){.align = WEFT_ALIGN_TOP, .wrap = 150},
                   "Zwölf große Boxkämpfer, 12 € \xe4\xb8\xad");
}

static void stage_split_screen(void) {
    for (int i = 0; i < 2; i++) {
        weft_Camera *camera = weft_Camera_add(world, spawn_at((float)i * 10, 0));
        camera->viewport = (weft_Area){(float)i / 2, 0.55f, 0.5f, 0.45f};
        camera->zoom = (float)i + 1;
        camera->background = (weft_Color){(uint8_t)(60 * i), 40, 60, 255};
    }
    show(spawn_at(0, 0), 0)->sheet = sheet_slime;
    weft_Entity turned = spawn_at(25, 10), far = spawn_at(0, -16), label = spawn_at(120, 215);
    show(turned, texture_blurred)->size = (weft_Vec2){20, 20};
    weft_Rotation_add(world, turned)->angle = 0.5f;
    show(far, texture_yellow);
    weft_Parallax_add(world, far)->factor.x = 0;
    weft_Text *caption = present(weft_Text_add(world, label));
    strcpy(caption->text, "on the screen");
    weft_ScreenSpace_add(world, label);
    weft_Burst_emit(weft_outbox(world), (weft_Burst){effect_sparks, {-30, 0}, 0, 0});
    weft_step(world, 0.4f);
    studio.desc.overlay = draw_sampler;
    studio.desc.background = (weft_Color){30, 30, 30, 255};
}

TEST(shapes_text_particles_and_split_screen_match_the_golden_image) {
    stage_split_screen();
    shoot(&studio, world, 240, 240);
    assert_golden("sampler");
}

TEST(a_high_dpi_letterboxed_window_matches_the_golden_image) {
    stage_split_screen();
    shoot_layout(&studio, world, weftp_lay_out((weft_Vec2){240, 240}, WEFT_SCALING_FIT, 540, 480));
    assert_golden("sampler_doubled");
}

TEST(a_save_names_assets_and_draws_the_same_after_a_load) {
    stage_split_screen();
    assert_true(weft_save(world, "gallery.json", NULL));
    char *text = SDL_LoadFile("gallery.json", NULL);
    assert_non_null(strstr(text, "blurred\""));
    SDL_free(text);
    weft_step(world, 2);
    weft_step(world, 2);
    assert_int_equal(weft_live_bursts_count(world), 0);
    assert_true(weft_load(world, "gallery.json", NULL));
    shoot(&studio, world, 240, 240);
    assert_golden("sampler");
}

static void stage_effects(void) {
    for (weft_cameras_Iter it = weft_cameras_iter(world); weft_cameras_next(&it);) {
        weft_Camera_mut(world, it.entity)->turns = true;
        weft_Rotation_set(world, it.entity, (weft_Rotation){0.6f});
        weft_Position at = *weft_Position_get(world, it.entity);
        weft_Entity slime = spawn_at(at.x, at.y);
        *show(slime, 0) = (weft_Sprite){
            .sheet = sheet_slime, .layer = 99, .size = {40, 40}, .tint = {255, 255, 255, 255}};
        weft_Flash_add(world, slime)->age = 0.05f;
        weft_Clip_set(world, slime, (weft_Clip){{at.x, at.y, 25, 30}});
    }
    weft_ScreenFade_mut(world)->amount = 0.25f;
}

TEST(opengl_draws_what_the_software_renderer_draws_also_after_losing_its_textures) {
    if (!getenv("WEFT_TEST_OPENGL")) skip(); /* tests/app/test_window.py sets it, on a display */
    SDL_SetHint(SDL_HINT_RENDER_DRIVER, "opengl");
    assert_int_equal(SDL_Init(SDL_INIT_VIDEO), 0);
    SDL_Window *window = SDL_CreateWindow("", 0, 0, 240, 240, SDL_WINDOW_OPENGL);
    SDL_Renderer *renderer = SDL_CreateRenderer(window, -1, SDL_RENDERER_ACCELERATED);
    weftp_Output output;
    assert_true(renderer && weftp_output_open(&output, renderer));
    stage_split_screen();
    show(spawn_at(4, 4), texture_quarters)->blend = weft_Blend_multiply;
    static uint32_t pixels[240 * 240];
    for (int round = 0; round < 3; round++) {
        if (round == 2) stage_effects();
        shoot(&studio, world, 240, 240);
        weftp_output_draw(&output, &studio.frame, 240, 240);
        SDL_RenderReadPixels(renderer, NULL, SDL_PIXELFORMAT_ARGB8888, pixels, 240 * 4);
        assert_false(output.software);
        /* A pixel whose centre is on an edge may go either way. */
        assert_in_range(count_differing(&studio.picture, &(weftp_Bitmap){pixels, 240, 240, 240}, 8),
                        0, 60);
        weftp_output_drop_textures(&output);
    }
    weftp_output_close(&output);
    SDL_DestroyRenderer(renderer);
    SDL_Quit();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_A_STUDIO(a_sprite_flips_turns_crops_and_pivots),
        IN_A_STUDIO(tint_blend_modes_and_clip_give_the_expected_colours),
        IN_A_STUDIO(what_is_in_front_follows_layer_then_y_then_age_whatever_else_dies),
        IN_A_STUDIO(sprites_out_of_sight_are_dropped_and_the_rest_share_one_atlas_page),
        IN_A_STUDIO(a_frame_between_steps_is_interpolated_unless_the_entity_is_new_or_teleported),
        IN_A_STUDIO(an_animation_loops_and_one_that_does_not_ends_once),
        IN_A_STUDIO(a_broken_image_or_missing_frame_warns_once_and_shows_a_placeholder),
        IN_A_STUDIO(a_grey_png_of_any_depth_keeps_its_shades_and_its_transparent_one),
        IN_A_STUDIO(an_animation_shows_its_frame_before_its_first_step_and_while_paused),
        IN_A_STUDIO(a_reloaded_texture_shows_at_once_and_a_faulty_one_changes_nothing),
        IN_A_STUDIO(a_camera_follows_inside_its_bounds_and_converts_points_both_ways),
        IN_A_STUDIO(each_scaling_places_the_screen_in_the_window),
        IN_A_STUDIO(neighbouring_cells_leave_no_seam_and_never_bleed_at_any_zoom),
        IN_A_STUDIO(text_wraps_at_spaces_and_survives_bad_bytes_and_a_broken_font),
        IN_A_STUDIO(a_font_file_draws_letters_that_the_built_in_font_lacks),
        IN_A_STUDIO(text_that_zooms_keeps_the_glyph_cache_bounded),
        IN_A_STUDIO(absurd_numbers_never_draw_outside_the_screen),
        IN_A_STUDIO(shapes_text_particles_and_split_screen_match_the_golden_image),
        IN_A_STUDIO(a_high_dpi_letterboxed_window_matches_the_golden_image),
        IN_A_STUDIO(a_save_names_assets_and_draws_the_same_after_a_load),
        IN_A_STUDIO(opengl_draws_what_the_software_renderer_draws_also_after_losing_its_textures),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
