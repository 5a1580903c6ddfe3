/* Flashes, the screen's fade, and cameras that turn. */
#include "effects.h"
#include "effects/count_fades.h"
#include "effects/mark_screen.h"
#include "effects/mark_view.h"
#include "picture.h"
#include "worlds.h"

enum { SIDE = 120, MIDDLE = 60, RED = 0xff0000, GREEN = 0x00ff00, BLUE = 0xff, WHITE = 0xffffff };

static weft_World *world;
static Studio studio;
static weft_Entity eye;
static weft_View view;
static bool marks;

static void count_fades_system(count_fades_Row it) {
    *it.fades = (Fades){it.fades->count + 1, it.event->amount};
}

static void mark_view_system(mark_view_Row it) {
    view = *weft_canvas_view(it.canvas);
    if (marks)
        weft_draw_rect(it.canvas, (weft_Rect){0, 0, 4, 4}, (weft_Color){0, 0, 255, 255},
                       &(weft_Style){.space = WEFT_SPACE_VIEW, .layer = 9});
}

static void mark_screen_system(mark_screen_Row it) {
    if (marks)
        weft_draw_rect(it.canvas, (weft_Rect){4, 0, 4, 4}, (weft_Color){0, 255, 0, 255},
                       &(weft_Style){.layer = INT16_MIN});
}

static int set_up(void **state) {
    (void)state;
    marks = false;
    world = effects_world_create(NULL);
    weft_Screen_mut(world)->size = weft_vec2(SIDE, SIDE);
    weft_Camera_add(world, eye = weft_spawn(world))->turns = true;
    weft_Rotation_add(world, eye);
    open_studio(&studio);
    return 0;
}

static int tear_down(void **state) {
    (void)state;
    bool valid = weft_world_validate(world, NULL);
    close_studio(&studio);
    weft_world_destroy(world);
    return !valid;
}

static void step(int count) {
    while (count--) weft_step(world, 0.125f);
}

static uint32_t colour_at(int x, int y) {
    shoot(&studio, world, SIDE, SIDE);
    return pixel(&studio, x, y);
}

static weft_Entity spawn_at(float x, float y) {
    weft_Entity entity = weft_spawn(world);
    weft_Position_set(world, entity, (weft_Position){x, y});
    return entity;
}

static void turn_to(float angle) { weft_Rotation_mut(world, eye)->angle = angle; }

/* The caller frees its pixels. */
static weftp_Bitmap take_picture(int side) {
    shoot(&studio, world, side, side);
    weftp_Bitmap picture = studio.picture;
    studio.picture.pixels = NULL;
    return picture;
}

TEST(a_flash_covers_exactly_the_sprites_own_pixels) {
    weft_Entity thing = spawn_at(0, 0);
    weft_Rotation_set(world, thing, (weft_Rotation){0.4f});
    weft_Mirrored_add(world, thing);
    studio.desc.background = (weft_Color){1, 2, 3, 255};
    for (int i = 0; i < 4; i++) {
        weft_Sprite *sprite = weft_Sprite_add(world, thing);
        sprite->sheet = i < 2 ? sheet_slime : sheet_packed;
        sprite->frame = (uint16_t)(i == 1 ? 5 : i % 2);
        sprite->size = weft_vec2(64, 64);
        weft_Flash_remove(world, thing);
        weftp_Bitmap plain = take_picture(SIDE);
        weft_Flash_set(world, thing, (weft_Flash){.color = {255, 0, 255, 255}, .seconds = 1});
        shoot(&studio, world, SIDE, SIDE);
        int covered = 0;
        for (int at = 0; at < SIDE * SIDE; at++) {
            bool shows = plain.pixels[at] != 0xff010203;
            assert_int_equal(studio.picture.pixels[at], shows ? 0xffff00ff : 0xff010203);
            covered += shows;
        }
        assert_in_range(covered, 100, 64 * 64 + 64);
        free(plain.pixels);
    }
}

TEST(a_flash_fades_waits_out_a_pause_survives_a_save_and_is_removed) {
    weft_Entity knight = Knight_spawn(world);
    weft_Flash_set(world, knight, (weft_Flash){.color = {255, 255, 255, 255}, .seconds = 0.5f});
    weft_follow_parents(world);
    assert_true(colour_at(MIDDLE, MIDDLE) == WHITE && colour_at(MIDDLE + 20, MIDDLE) == BLUE);
    weft_Flash_mut(world, knight)->family = true;
    step(2);
    weft_Time_mut(world)->paused = true;
    for (uint32_t way = 0; way < 3; way++) {
        step(1);
        copy_world(world, way, world);
        assert_int_equal(colour_at(MIDDLE, MIDDLE), 0xff8080);
        assert_int_equal(colour_at(MIDDLE + 20, MIDDLE), 0x8080ff);
    }
    weft_Time_mut(world)->paused = false;
    step(2);
    assert_true(colour_at(MIDDLE, MIDDLE) == RED && !weft_Flash_has(world, knight));
}

TEST(a_flash_stays_behind_what_is_in_front_and_hides_with_its_entity) {
    weft_Entity knight = Knight_spawn(world);
    weft_Flash_add(world, knight);
    weft_BoxShape_add(world, spawn_at(-8, 0))->color = (weft_Color){0, 255, 0, 255};
    assert_true(colour_at(MIDDLE - 4, MIDDLE) == GREEN && colour_at(MIDDLE + 4, MIDDLE) == WHITE);
    weft_Hidden_add(world, knight);
    assert_int_equal(colour_at(MIDDLE + 4, MIDDLE), 0);
}

TEST(a_flash_takes_the_shape_of_a_reloaded_texture) {
    weft_Entity thing = spawn_at(0, 0);
    weft_Sprite_add(world, thing)->texture = texture_quarters;
    weft_Flash_add(world, thing);
    assert_int_equal(colour_at(MIDDLE - 1, MIDDLE - 1), WHITE);
    uint32_t clear[8 * 8] = {0};
    assert_true(weftp_write_png(&(weftp_Bitmap){clear, 8, 8, 8}, "clear.png", NULL));
    assert_true(weftp_render_of(world)->reload_texture(studio.canvas, world, texture_quarters,
                                                       "clear.png", NULL));
    assert_int_equal(colour_at(MIDDLE - 1, MIDDLE - 1), 0);
}

TEST(a_fade_covers_the_cameras_but_not_the_ui_and_says_once_when_it_is_done) {
    marks = true;
    Knight_spawn(world);
    weft_Time_mut(world)->paused = true;
    weft_ScreenFade_mut(world)->goal = 1;
    step(2);
    copy_world(world, 1, world);
    assert_true(colour_at(MIDDLE, MIDDLE) == 0x7f0000 && Fades_get(world)->count == 0);
    step(9);
    assert_true(colour_at(MIDDLE, MIDDLE) == 0 && colour_at(0, 0) == 0 && colour_at(4, 0) == GREEN);
    assert_true(Fades_get(world)->count == 1 && Fades_get(world)->amount == 1);
    weft_ScreenFade_mut(world)->goal = 0;
    for (int i = 0; i < 30; i++) weft_step(world, 1.0f / 60);
    assert_true(weft_ScreenFade_get(world)->amount == 0 && colour_at(MIDDLE, MIDDLE) == RED);
    step(1);
    assert_true(Fades_get(world)->count == 2 && Fades_get(world)->amount == 0);
}

static void stage_everything(void) {
    weft_Random random = {5};
    for (int i = 0; i < 150; i++) {
        float x = floorf(weft_random_range(&random, -90, 90));
        weft_Entity thing = spawn_at(x, floorf(weft_random_range(&random, -90, 90)));
        weft_Sprite *sprite = weft_Sprite_add(world, thing);
        sprite->texture = texture_quarters;
        sprite->size = weft_vec2(24, 24);
        sprite->y_sort = true;
        if (i % 5 == 0) weft_Parallax_set(world, thing, (weft_Parallax){{0.5f, 0.5f}});
        if (i % 7 == 0) weft_Clip_set(world, thing, (weft_Clip){{x - 5, -200, 9, 400}});
    }
    weft_Burst_emit(weft_outbox(world), (weft_Burst){.effect = effect_jet});
    weft_Position_set(world, eye, (weft_Position){10, -6});
    step(4);
}

/* Whether a colour is at a point of a picture, or beside it. */
static bool is_near(const weftp_Bitmap *picture, weft_Vec2 point, uint32_t colour) {
    for (int i = 0; i < 4; i++) {
        int x = (int)(point.x + (i & 1 ? 0.02f : -0.02f)),
            y = (int)(point.y + (i & 2 ? 0.02f : -0.02f));
        if (picture->pixels[y * picture->stride + x] == colour) return true;
    }
    return false;
}

TEST(a_turned_view_is_the_upright_picture_turned) {
    stage_everything();
    weftp_Bitmap upright = take_picture(2 * SIDE);
    for (int eighth = 1; eighth < 9; eighth++) {
        float angle = eighth == 8 ? 100 : (float)eighth * WEFT_PI / 4;
        turn_to(angle);
        shoot(&studio, world, SIDE, SIDE);
        int wrong = 0;
        for (int y = 0; y < SIDE; y++) {
            for (int x = 0; x < SIDE; x++) {
                weft_Vec2 aside = {(float)x + 0.5f - MIDDLE, (float)y + 0.5f - MIDDLE};
                weft_Vec2 there =
                    weft_vec2_add(weft_vec2_rotate(aside, angle), weft_vec2(SIDE, SIDE));
                wrong += !is_near(&upright, there, studio.picture.pixels[y * SIDE + x]);
            }
        }
        /* Only particles lie between pixels. */
        assert_in_range(wrong, 0, 80);
    }
    free(upright.pixels);
}

TEST(it_turns_only_when_asked_within_its_viewport_and_between_steps) {
    marks = true;
    weft_BoxShape_add(world, spawn_at(20, 0))->width = 4;
    weft_BoxShape *ground = weft_BoxShape_add(world, spawn_at(0, 0));
    *ground = (weft_BoxShape){900, 900, {255, 0, 0, 255}, .layer = -1};
    weft_Camera_mut(world, eye)->viewport.width = 0.5f;
    step(1);
    turn_to(WEFT_PI - 0.001f);
    assert_true(colour_at(10, MIDDLE) == WHITE && colour_at(0, 0) == BLUE);
    studio.desc.alpha = 0.5f;
    assert_true(colour_at(30, MIDDLE - 20) == WHITE && colour_at(0, 0) == BLUE);
    assert_near(view.angle, WEFT_PI / 2, 0.001);
    assert_near(view.visible.width, SIDE, 0.1);
    assert_near(view.visible.y, -30, 0.1);
    for (int y = 4; y < SIDE; y++)
        assert_true(pixel(&studio, MIDDLE - 1, y) == RED && pixel(&studio, MIDDLE, y) == 0);
    turn_to(NAN);
    assert_int_equal(colour_at(50, MIDDLE), WHITE);
    turn_to(1);
    weft_Camera_mut(world, eye)->turns = false;
    assert_int_equal(colour_at(50, MIDDLE), WHITE);
}

TEST(points_convert_to_where_they_are_drawn) {
    weft_BoxShape *dot = weft_BoxShape_add(world, spawn_at(515, 290));
    dot->width = dot->height = 2;
    weft_Position_set(world, eye, (weft_Position){500, 300});
    weft_Camera_mut(world, eye)->zoom = 2;
    for (int angle = 0; angle < 7; angle++) {
        turn_to((float)angle);
        weft_Vec2 shown = weft_world_to_screen(world, eye, weft_vec2(515, 290));
        assert_int_equal(colour_at((int)shown.x, (int)shown.y), WHITE);
        weft_Vec2 back = weftp_render_of(world)->screen_to_world(world, 0, shown);
        assert_near(weft_vec2_distance(back, weft_vec2(515, 290)), 0, 0.001);
    }
}

TEST(a_turned_view_stays_in_its_bounds_also_while_it_shakes) {
    weft_BoxShape *ground = weft_BoxShape_add(world, spawn_at(0, 0));
    ground->width = ground->height = 402;
    weft_Camera *camera = weft_Camera_mut(world, eye);
    camera->bounds = (weft_Area){-200, -200, 400, 400};
    camera->target = spawn_at(900, -900);
    camera->shake = 30;
    camera->shake_fade = 0;
    for (int i = 0; i < 12; i++) {
        turn_to((float)i * WEFT_PI / 12);
        step(1);
        shoot(&studio, world, SIDE, SIDE);
        for (int at = 0; at < SIDE * SIDE; at++) assert_int_equal(studio.picture.pixels[at], ~0u);
        if (i == 3) assert_near(weft_Position_get(world, eye)->x, 200 - MIDDLE * sqrt(2), 0.01);
    }
}

#define AFRESH(test) cmocka_unit_test_setup_teardown(test, set_up, tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        AFRESH(a_flash_covers_exactly_the_sprites_own_pixels),
        AFRESH(a_flash_fades_waits_out_a_pause_survives_a_save_and_is_removed),
        AFRESH(a_flash_stays_behind_what_is_in_front_and_hides_with_its_entity),
        AFRESH(a_flash_takes_the_shape_of_a_reloaded_texture),
        AFRESH(a_fade_covers_the_cameras_but_not_the_ui_and_says_once_when_it_is_done),
        AFRESH(a_turned_view_is_the_upright_picture_turned),
        AFRESH(it_turns_only_when_asked_within_its_viewport_and_between_steps),
        AFRESH(points_convert_to_where_they_are_drawn),
        AFRESH(a_turned_view_stays_in_its_bounds_also_while_it_shakes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
