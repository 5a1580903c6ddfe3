/* What is drawn in the world besides sprites and particles. */
#include "game.h"

#include "arena/draw_charges.h"
#include "arena/draw_flashes.h"
#include "arena/draw_fuses.h"
#include "arena/draw_heroes.h"
#include "arena/draw_swoops.h"

enum { WARNING_LAYER = 5, SHUTTLE_LAYER = 22, SHUTTLE_FRAME = 41 };

static const weft_Color WARNING = {255, 70, 70, 70};

static void draw_flashes_system(draw_flashes_Row it) {
    if (weft_step_count(it.world) >= it.health->flash_until) return;
    weft_Sprite flash = *it.sprite;
    flash.blend = weft_Blend_add;
    flash.tint = (weft_Color){255, 255, 255, it.health->most > 1000 ? 70 : 255};
    flash.layer++;
    weft_draw_sprite(it.canvas, &flash, weft_drawn_position(it.canvas, it.entity),
                     it.rotation->angle, NULL);
}

static void warn_of_run(weft_Canvas *canvas, weft_Vec2 from, weft_Vec2 run, float width) {
    weft_draw_line(canvas, from, weft_vec2_add(from, run), width, WARNING,
                   &(weft_Style){.layer = WARNING_LAYER});
}

static void draw_charges_system(draw_charges_Row it) {
    if (it.charger->state != ChargerState_winding_up) return;
    float length = 420 * lesser((float)it.charger->time * 3, 1);
    warn_of_run(it.canvas, WEFT_XY(it.position), weft_vec2_polar(it.rotation->angle, length), 36);
}

static void draw_swoops_system(draw_swoops_Row it) {
    if (it.queen->running == QueenAction_take_aim)
        warn_of_run(it.canvas, WEFT_XY(it.position), weft_vec2_polar(it.rotation->angle, 560), 110);
}

static void draw_fuses_system(draw_fuses_Row it) {
    if (it.bomber->state != BomberState_swelling) return;
    float radius = it.explosive->radius;
    weft_draw_circle(it.canvas, WEFT_XY(it.position), radius * lesser((float)it.bomber->time, 1),
                     WARNING, &(weft_Style){.layer = WARNING_LAYER});
    weft_draw_circle(it.canvas, WEFT_XY(it.position), radius, WARNING,
                     &(weft_Style){.layer = WARNING_LAYER, .outline = 4});
}

static void draw_heroes_system(draw_heroes_Row it) {
    weft_Vec2 at = weft_drawn_position(it.canvas, it.entity);
    weft_Color halo = {150, 235, 255, (uint8_t)(200 * lesser(it.hero->shield * 2, 1))};
    if (halo.a)
        weft_draw_circle(it.canvas, at, 31, halo,
                         &(weft_Style){.layer = SHUTTLE_LAYER, .outline = 3});
    weft_Sprite shuttle = weft_Sprite_default();
    shuttle.sheet = sheet_things;
    shuttle.frame = SHUTTLE_FRAME;
    shuttle.size = weft_vec2(50, 50);
    shuttle.layer = SHUTTLE_LAYER;
    for (int i = 0; i < it.round->ranks[Upgrade_shuttles]; i++) {
        weft_Vec2 offset = shuttle_offset(it.round, i);
        weft_draw_sprite(it.canvas, &shuttle, weft_vec2_add(at, offset), weft_vec2_angle(offset),
                         NULL);
    }
}
