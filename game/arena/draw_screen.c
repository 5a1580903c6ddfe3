/* The HUD. */
#include <stdarg.h>
#include <stdio.h>

#include "game.h"

#include "arena/draw_hero_panel.h"
#include "arena/draw_hud.h"

enum { VIGNETTE_LAYER = 40, HUD_LAYER };

static const weft_Color NIGHT = {10, 7, 22, 215}, KEEPERS[] = {{47, 208, 192, 255},
                                                               {255, 152, 56, 255},
                                                               {110, 150, 255, 255},
                                                               {255, 110, 130, 255}};

typedef struct Pen {
    weft_Canvas *canvas;
    weft_Style style;
} Pen;

static void label(Pen pen, float x, float y, float size, int align, weft_Color color,
                  const char *format, ...) WEFT_PRINTF(7, 8);

/* Text with a shadow. */
static void label(Pen pen, float x, float y, float size, int align, weft_Color color,
                  const char *format, ...) {
    char text[256];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    pen.style.size = size;
    pen.style.align = align;
    float drop = 1 + size / 24;
    weft_draw_text(pen.canvas, weft_vec2(x + drop, y + drop), (weft_Color){10, 7, 22, color.a},
                   &pen.style, text);
    weft_draw_text(pen.canvas, weft_vec2(x, y), color, &pen.style, text);
}

static void bar(Pen pen, weft_Rect box, float share, weft_Color color) {
    weft_draw_rect(pen.canvas, (weft_Rect){box.x - 2, box.y - 2, box.width + 4, box.height + 4},
                   NIGHT, &pen.style);
    box.width *= greater(lesser(share, 1), 0);
    weft_draw_rect(pen.canvas, box, color, &pen.style);
}

static void darken_edges(Pen pen, weft_Vec2 size, weft_Color color) {
    weft_Sprite shade = {
        .texture = texture_vignette, .size = size, .tint = color, .layer = VIGNETTE_LAYER};
    weft_draw_sprite(pen.canvas, &shade, weft_vec2(0, 0), 0, &pen.style);
}

/* Shows the pickups that are out of sight at the edge of the view. */
static void point_to_pickups(draw_hero_panel_Row it, const weft_View *view) {
    weft_Rect seen = view->visible;
    for (pickups_Iter each = pickups_iter(it.world); pickups_next(&each);) {
        if (each.pickup->gift == Gift_sparks) continue;
        weft_Vec2 at = {lesser(greater(each.position->x, seen.x + 18), seen.x + seen.width - 18),
                        lesser(greater(each.position->y, seen.y + 30), seen.y + seen.height - 18)};
        const weft_Sprite *sprite = weft_Sprite_get(it.world, each.entity);
        if (!sprite || weft_vec2_distance(at, WEFT_XY(each.position)) < 40) continue;
        weft_Sprite marker = *sprite;
        marker.size = weft_vec2(30, 30);
        marker.layer = HUD_LAYER;
        weft_draw_sprite(it.canvas, &marker, at, 0, NULL);
    }
}

/* A draw system runs for each camera, so each half of a split screen gets its own. */
static void draw_hero_panel_system(draw_hero_panel_Row it) {
    const weft_View *view = weft_canvas_view(it.canvas);
    const weft_Camera *camera = weft_Camera_get(it.world, view->camera);
    const Hero *hero = camera ? Hero_get(it.world, camera->target) : NULL;
    if (!hero) return;
    const Health *health = Health_get(it.world, camera->target);
    Pen pen = {it.canvas, {.space = WEFT_SPACE_VIEW, .layer = HUD_LAYER}};
    weft_Vec2 size = {view->viewport.width, view->viewport.height};
    bool ailing = health->hp < health->most / 4 || weft_step_count(it.world) < health->flash_until;
    darken_edges(pen, size, ailing ? (weft_Color){150, 10, 30, 255} : (weft_Color){6, 3, 18, 235});
    if (it.game->mode == Mode_title || it.game->mode == Mode_over) return;

    point_to_pickups(it, view);
    const WeaponStats *weapon = weapon_entry(it.world, hero->weapon);
    float top = size.y - 52;
    label(pen, 24, top - 8, 20, WEFT_ALIGN_BOTTOM_LEFT, KEEPERS[hero->player % COUNT_OF(KEEPERS)],
          "%s",
          Down_has(it.world, camera->target) ? "Fallen"
          : weapon                           ? weapon->title
                                             : "");
    label(pen, 284, top - 8, 20, WEFT_ALIGN_BOTTOM_RIGHT, CREAM, "%.0f", (double)health->hp);
    bar(pen, (weft_Rect){24, top, 260, 16}, health->hp / health->most, BLOOD);
    bar(pen, (weft_Rect){24, top + 23, 126, 6}, 1 - hero->dash / DASH_RECHARGE,
        hero->dash > 0 ? DIM : SPARK);
    bar(pen, (weft_Rect){158, top + 23, 126, 6}, hero->weapon_seconds / WEAPON_SECONDS, GOLD);
}

static void draw_hud_system(draw_hud_Row it) {
    const Round *round = it.round;
    Pen pen = {it.canvas, {.layer = HUD_LAYER}};
    float width = weft_canvas_view(it.canvas)->screen.x, middle = width / 2;
    int seconds = (int)round->seconds;
    bar(pen, (weft_Rect){2, 2, width - 4, 7}, (float)round->sparks / sparks_for_level(round),
        SPARK);
    label(pen, 24, 18, 30, WEFT_ALIGN_TOP_LEFT, GOLD, "%u", (unsigned)round->score);
    label(pen, 24, 54, 17, WEFT_ALIGN_TOP_LEFT, SPARK, "Level %d", round->level);
    label(pen, middle, 18, 30, WEFT_ALIGN_TOP, CREAM, "%d:%02d", seconds / 60, seconds % 60);
    label(pen, width - 24, 18, 30, WEFT_ALIGN_TOP_RIGHT, CREAM, "Wave %d", round->wave);
    label(pen, width - 24, 54, 17, WEFT_ALIGN_TOP_RIGHT, DIM, "%zu abroad",
          enemies_count(it.world));
    float y = 64;
    for (queens_Iter queen = queens_iter(it.world); queens_next(&queen); y += 16)
        bar(pen, (weft_Rect){middle - 220, y, 440, 9}, queen.health->hp / queen.health->most,
            (weft_Color){200, 110, 255, 255});
    weft_Color fading = GOLD;
    fading.a = (uint8_t)(255 * lesser(round->banner_seconds * 2, 1));
    if (fading.a && !weft_Time_get(it.world)->paused)
        label(pen, middle, 150, 44, WEFT_ALIGN_CENTER, fading, "%s", round->banner);
    if (it.game->mode == Mode_attract && !it.game->swarm)
        label(pen, width - 24, weft_canvas_view(it.canvas)->screen.y - 20, 22,
              WEFT_ALIGN_BOTTOM_RIGHT, CREAM, "Press any key");
}
