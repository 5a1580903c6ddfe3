/* The systems, and a picture of everything that can be drawn. */
#include "game.h"

#include "arcade/draw_jumps.h"
#include "arcade/draw_second_row.h"
#include "arcade/hear.h"
#include "arcade/note_burst.h"
#include "arcade/note_ending.h"
#include "arcade/paint_frames.h"
#include "arcade/steer.h"

static const weft_Color RED = {255, 0, 0, 255}, GREEN = {0, 255, 0, 255}, BLUE = {0, 0, 255, 255},
                        YELLOW = {255, 255, 0, 255}, WHITE = {255, 255, 255, 255};

static weft_Vec2 middle(int column, int row) {
    return (weft_Vec2){(column + 0.5f) * CELL, (row + 0.5f) * CELL};
}

static weft_Rect cell(int column, int row) {
    return (weft_Rect){column * CELL, row * CELL, CELL, CELL};
}

static void steer_system(steer_Row it) {
    it.position->x += 60 * weft_axis(it.input, 0, axis_walk) * it.dt;
    if (!weft_pressed(it.input, 0, action_jump)) return;
    it.tally->jumps++;
    weft_play(it.outbox, sound_step);
    weft_play_at(it.outbox, sound_hop, WEFT_XY(it.position));
}

static void hear_system(hear_Row it) {
    it.tally->sounds++;
    it.tally->last_sound = it.event->sound;
    if (it.event->positional) it.tally->heard_at = it.event->position;
    CHECK(it.event->decibels == 0);
}

static void note_ending_system(note_ending_Row it) {
    const weft_AnimationEnd *end = it.event;
    CHECK(end->animation == animation_once && weft_alive(it.world, end->entity));
    it.tally->endings++;
}

static void note_burst_system(note_burst_Row it) { it.tally->bursts++; }

void hang_gallery(weft_World *world) {
    const weft_Prefab top_row[] = {Flag_prefab,   Mirrored_prefab, Cropped_prefab, Animated_prefab,
                                   Disc_prefab,   Frame_prefab,    Corner_prefab,  Stroke_prefab,
                                   Letter_prefab, Clipped_prefab};
    for (int i = 0; i < 10; i++) weft_spawn_at(world, top_row[i], middle(i, 0));
    Unseen_spawn(world);
    weft_spawn_map(world, map_room, (weft_Vec2){0, 2 * CELL});
    weft_Burst burst = {.effect = effect_glow, .position = middle(3, 2), .angle = 1, .count = 2};
    weft_Burst_emit(weft_outbox(world), burst);
    weft_spawn_at(world, Badge_prefab, middle(9, 3));
    weft_spawn_at(world, Distant_prefab, (weft_Vec2){504, 1000});

    weft_Entity upper = weft_spawn(world), lower = weft_spawn(world);
    weft_Camera_add(world, upper)->viewport = (weft_Area){0, 0, 1, 0.75f};
    weft_Position_set(world, upper, (weft_Position){WIDTH / 2, 1.5f * CELL});
    weft_Camera *camera = weft_Camera_add(world, lower);
    camera->viewport = (weft_Area){.x = 0, .y = 0.75f, .width = 1, .height = 0.25f};
    camera->zoom = 2;
    camera->background = BLUE;
    weft_Position_set(world, lower, (weft_Position){1000, 1000});
}

static void paint_frames_system(paint_frames_Row it) {
    weft_Vec2 at = weft_drawn_position(it.canvas, it.entity);
    weft_draw_box(it.canvas, at, (weft_Vec2){8, 8}, 0, it.canvas_->paint,
                  &(weft_Style){.entity = it.entity});
}

static void draw_shapes(weft_Canvas *canvas) {
    weft_draw_circle(canvas, middle(0, 1), 8, GREEN, NULL);
    weft_draw_rect(canvas, cell(1, 1), RED, &(weft_Style){.outline = 4});
    weft_draw_box(canvas, middle(2, 1), (weft_Vec2){16, 8}, WEFT_PI / 2, YELLOW, NULL);
    weft_draw_line(canvas, (weft_Vec2){48, 24}, (weft_Vec2){64, 24}, 8, WHITE, NULL);
    const weft_Vec2 corners[] = {{64, 16}, {82, 16}, {64, 34}};
    weft_draw_polygon(canvas, corners, 3, BLUE, &(weft_Style){.clip = cell(4, 1)});

    weft_Sprite sprite = weft_Sprite_default();
    sprite.texture = texture_flag;
    weft_draw_sprite(canvas, &sprite, middle(5, 1), WEFT_PI / 2, NULL);
    weft_draw_particles(canvas, effect_glow, middle(6, 1), 0, 1, 7, NULL);
}

static void draw_overlaps(weft_Canvas *canvas) {
    const int blends[] = {WEFT_BLEND_NORMAL, WEFT_BLEND_ADD, WEFT_BLEND_MULTIPLY};
    for (int i = 0; i < 3; i++) {
        weft_draw_rect(canvas, cell(7 + i, 1), (weft_Color){0, 255, 255, 255},
                       &(weft_Style){.layer = 1, .blend = blends[i]});
        weft_draw_rect(canvas, cell(7 + i, 1), YELLOW, NULL);
    }
    weft_Style sorted = {.y_sort = true};
    weft_draw_rect(canvas, (weft_Rect){64, 36, 16, 12}, RED, &sorted);
    weft_draw_rect(canvas, (weft_Rect){64, 32, 16, 8}, GREEN, &sorted);
}

/* The font has one letter, which is a filled square. */
static void draw_letters(weft_Canvas *canvas) {
    const int aligns[] = {WEFT_ALIGN_TOP_LEFT,    WEFT_ALIGN_TOP,    WEFT_ALIGN_TOP_RIGHT,
                          WEFT_ALIGN_LEFT,        WEFT_ALIGN_CENTER, WEFT_ALIGN_RIGHT,
                          WEFT_ALIGN_BOTTOM_LEFT, WEFT_ALIGN_BOTTOM, WEFT_ALIGN_BOTTOM_RIGHT};
    for (int i = 0; i < 9; i++) CHECK(aligns[i] == i);
    weft_Style style = {.font = font_block, .size = 8, .align = WEFT_ALIGN_TOP_LEFT};
    weft_draw_text(canvas, middle(5, 2), WHITE, &style, "A");
    style.align = WEFT_ALIGN_BOTTOM;
    weft_draw_textf(canvas, middle(6, 2), YELLOW, &style, "%X", 0xAA);
    CHECK(within(weft_measure_text(canvas, &style, "AAA").x, 24, 1));
    style.wrap = 20;
    CHECK(weft_measure_text(canvas, &style, "AA AA").y >= 16);
    CHECK(weft_measure_text(canvas, NULL, "Built in").x > 16);
}

static void draw_second_row_system(draw_second_row_Row it) {
    const weft_View *view = weft_canvas_view(it.canvas);
    CHECK(!view->ui && view->screen.y >= HEIGHT && view->alpha >= 0 && view->alpha <= 1);
    CHECK(within(view->visible.width * view->zoom, view->viewport.width, 0.01));
    if (weft_is_null(view->camera)) return;
    if (view->zoom == 2) {
        weft_Space space = WEFT_SPACE_VIEW;
        weft_draw_rect(it.canvas, (weft_Rect){0, 0, 8, 8}, RED, &(weft_Style){.space = space});
        weft_draw_rect(it.canvas, (weft_Rect){.x = 980, .y = 1000, .width = 4, .height = 4}, WHITE,
                       &(weft_Style){.space = WEFT_SPACE_WORLD});
        weft_draw_rect(it.canvas, (weft_Rect){520, 996, 4, 4}, YELLOW,
                       &(weft_Style){.parallax = &(weft_Vec2){0.5f, 1}});
        return;
    }
    draw_shapes(it.canvas);
    draw_overlaps(it.canvas);
    draw_letters(it.canvas);
    weft_draw_rect(it.canvas, cell(1, 3), GREEN, &(weft_Style){.space = WEFT_SPACE_SCREEN});
}

static void draw_jumps_system(draw_jumps_Row it) {
    CHECK(weft_canvas_view(it.canvas)->ui);
    weft_draw_rect(it.canvas, (weft_Rect){7 * CELL, 2 * CELL, 4.0f * it.tally->jumps, 4}, RED,
                   NULL);
}
