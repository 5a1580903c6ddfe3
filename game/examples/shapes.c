/* Shapes and text: as components in the top row, and as immediate calls below. */
#include "shapes.h"
#include "shapes/set_up.h"
#include "shapes/show_caption.h"
#include "shapes/show_lights.h"
#include "shapes/turn.h"

static void set_up_system(set_up_Row it) {
    Star_spawn(it.world);
    Frame_spawn(it.world);
    Ball_spawn(it.world);
}

static void turn_system(turn_Row it) { it.rotation->angle += it.spin->rate * it.dt; }

static void show_lights_system(show_lights_Row it) {
    const weft_Style light = {.blend = WEFT_BLEND_ADD};
    weft_draw_circle(it.canvas, (weft_Vec2){370, 440}, 60, (weft_Color){255, 0, 0, 255}, &light);
    weft_draw_circle(it.canvas, (weft_Vec2){430, 440}, 60, (weft_Color){0, 255, 0, 255}, &light);
    weft_draw_circle(it.canvas, (weft_Vec2){400, 390}, 60, (weft_Color){0, 0, 255, 255}, &light);
    weft_draw_line(it.canvas, (weft_Vec2){80, 310}, (weft_Vec2){720, 310}, 2,
                   (weft_Color){255, 255, 255, 60}, NULL);
}

static void show_caption_system(show_caption_Row it) {
    weft_draw_textf(it.canvas, (weft_Vec2){400, 570}, (weft_Color){255, 255, 255, 255},
                    &(weft_Style){.size = 20, .align = WEFT_ALIGN_BOTTOM}, "Step %llu",
                    (unsigned long long)weft_step_count(it.world));
}

int main(int argc, char **argv) {
    weft_AppDesc app = {
        .title = "Shapes", .create = shapes_world_create, .background = {20, 24, 34, 255}};
    return weft_app_run(&app, argc, argv);
}
