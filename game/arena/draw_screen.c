/* The HUD and the menus. */
#include <stdarg.h>
#include <stdio.h>

#include "game.h"

#include "arena/draw_hero_panel.h"
#include "arena/draw_hud.h"
#include "arena/draw_menus.h"

enum { VIGNETTE_LAYER = 40, HUD_LAYER, MENU_LAYER };

static const weft_Color CREAM = {255, 244, 222, 255}, GOLD = {255, 207, 90, 255},
                        DIM = {176, 168, 204, 255}, NIGHT = {10, 7, 22, 215},
                        SPARK = {111, 245, 255, 255}, BLOOD = {255, 90, 110, 255},
                        KEEPERS[] = {{47, 208, 192, 255}, {255, 152, 56, 255}};

static const char *const COMMANDS[] = {
    [COMMAND_CONTINUE] = "Continue",       [COMMAND_ONE_PLAYER] = "One player",
    [COMMAND_TWO_PLAYERS] = "Two players", [COMMAND_QUIT] = "Quit",
    [COMMAND_RESUME] = "Resume",           [COMMAND_SAVE] = "Save",
    [COMMAND_LEAVE] = "Back to the title", [COMMAND_AGAIN] = "Play again"};

static const char *const UPGRADE_TEXTS[UPGRADES][2] = {
    [Upgrade_damage] = {"Whetstone", "Everything you wield hits harder"},
    [Upgrade_haste] = {"Treadle", "Fire faster"},
    [Upgrade_needles] = {"Spare needle", "One more shot in each volley"},
    [Upgrade_pierce] = {"Awl", "Shots pass through one more enemy"},
    [Upgrade_boots] = {"Felt boots", "Run faster"},
    [Upgrade_magnet] = {"Lodestone", "Draw in sparks from further away"},
    [Upgrade_shuttles] = {"Flying shuttle", "One more blade circles you"},
    [Upgrade_vigour] = {"Quilted coat", "Heal, and gain 20 health for good"}};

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
    label(pen, 24, top - 8, 20, WEFT_ALIGN_BOTTOM_LEFT, KEEPERS[hero->player % 2], "%s",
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
}

static void draw_offer(Pen pen, weft_Rect box, const Round *round, Upgrade offer, weft_Color ink) {
    label(pen, box.x + 22, box.y + 10, 27, WEFT_ALIGN_TOP_LEFT, ink, "%s", UPGRADE_TEXTS[offer][0]);
    label(pen, box.x + 22, box.y + 47, 18, WEFT_ALIGN_TOP_LEFT, DIM, "%s", UPGRADE_TEXTS[offer][1]);
    for (int rank = 0; rank < MOST_RANKS; rank++) {
        pen.style.outline = rank > round->ranks[offer] ? 1.5f : 0;
        weft_draw_circle(pen.canvas, weft_vec2(box.x + box.width - 116 + 18 * rank, box.y + 27), 6,
                         rank == round->ranks[offer] ? GOLD : DIM, &pen.style);
    }
}

static void draw_buttons(draw_menus_Row it, Pen pen, weft_Vec2 screen) {
    Menu menu = current_menu(it.game, it.storage);
    for (int i = 0; i < menu.count; i++) {
        weft_Rect box = menu_button(it.game->mode, i, screen);
        bool chosen = i == it.game->choice;
        weft_draw_rect(it.canvas, box, chosen ? (weft_Color){70, 36, 78, 240} : NIGHT, &pen.style);
        weft_draw_rect(it.canvas, box, chosen ? GOLD : (weft_Color){90, 80, 130, 255},
                       &(weft_Style){.layer = MENU_LAYER, .outline = 2});
        if (menu.commands[i] == COMMAND_UPGRADE)
            draw_offer(pen, box, it.round, it.round->offers[i], chosen ? GOLD : CREAM);
        else
            label(pen, screen.x / 2, box.y + box.height / 2, 25, WEFT_ALIGN_CENTER,
                  chosen ? GOLD : CREAM, "%s", COMMANDS[menu.commands[i]]);
    }
}

static void draw_title(Pen pen, weft_Vec2 screen) {
    weft_Sprite queen = weft_Sprite_default();
    queen.sheet = sheet_queen;
    queen.size = weft_vec2(210, 210);
    queen.layer = MENU_LAYER;
    weft_draw_sprite(pen.canvas, &queen, weft_vec2(screen.x / 2, 115), -WEFT_PI / 2, NULL);
    label(pen, screen.x / 2, 258, 104, WEFT_ALIGN_CENTER, GOLD, "MOTHFALL");
    label(pen, screen.x / 2, 328, 22, WEFT_ALIGN_CENTER, CREAM, "Keep your lantern lit");
}

static void draw_heading(draw_menus_Row it, Pen pen, weft_Vec2 screen) {
    const Round *round = it.round;
    float middle = screen.x / 2;
    int seconds = (int)round->seconds;
    switch (it.game->mode) {
    case Mode_title: draw_title(pen, screen); break;
    case Mode_paused: label(pen, middle, 220, 64, WEFT_ALIGN_CENTER, CREAM, "Paused"); break;
    case Mode_choosing:
        label(pen, middle, 190, 56, WEFT_ALIGN_CENTER, SPARK, "Level %d", round->level + 1);
        break;
    default:
        label(pen, middle, 170, 72, WEFT_ALIGN_CENTER, BLOOD, "Game over");
        label(pen, middle, 255, 40, WEFT_ALIGN_CENTER, GOLD, "%u points", (unsigned)round->score);
        label(pen, middle, 310, 22, WEFT_ALIGN_CENTER, CREAM,
              "Wave %d after %d:%02d, with %u slain. Best: %u", round->wave, seconds / 60,
              seconds % 60, (unsigned)round->kills, (unsigned)it.game->best);
    }
}

static void draw_menus_system(draw_menus_Row it) {
    Pen pen = {it.canvas, {.layer = MENU_LAYER}};
    weft_Vec2 screen = weft_canvas_view(it.canvas)->screen;
    Mode mode = it.game->mode;
    if (mode == Mode_attract && !it.game->swarm)
        label(pen, screen.x - 24, screen.y - 20, 22, WEFT_ALIGN_BOTTOM_RIGHT, CREAM,
              "Press any key");
    if (mode == Mode_attract || mode == Mode_playing) return;
    weft_draw_rect(it.canvas, (weft_Rect){0, 0, screen.x, screen.y}, (weft_Color){10, 7, 22, 140},
                   &pen.style);
    draw_heading(it, pen, screen);
    draw_buttons(it, pen, screen);
    pen.style.wrap = screen.x - 100;
    label(pen, screen.x / 2, 620, 18, WEFT_ALIGN_CENTER, GOLD, "%s", it.game->notice);
    if (mode == Mode_title || mode == Mode_paused)
        label(pen, screen.x / 2, screen.y - (mode == Mode_title ? 16 : 150), 17, WEFT_ALIGN_BOTTOM,
              DIM,
              "WASD moves, Space dashes. You fire by yourself; hold the mouse button to aim.\n"
              "Second player: arrows and right Shift. Pads work too.");
}
