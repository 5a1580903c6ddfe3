/* Ties a weft_Ui to a game's world: its theme, its controls and its settings. */
#include "services.h"

#include <stdio.h>

#include "tree.h"

static const char KEY = 0;

static void release(weft_World *world, void *menus) {
    (void)world;
    weftp_ui_destroy(((weftp_Menus *)menus)->ui);
}

static weftp_Menus *open_menus(weft_World *world, weft_Controls *controls,
                               const weftp_Keyboard *keyboard) {
    weftp_Menus *menus = weft_scratch(world, &KEY, sizeof *menus, release);
    if (!menus) return NULL;
    *menus = (weftp_Menus){weftp_ui_create(keyboard), world, .controls = controls};
    if (!menus->ui) return NULL;
    menus->ui->paint_skin = weftp_paint_nine_slices;
    return menus;
}

weftp_Menus *weftp_menus_of(const weft_Ui *ui) {
    weftp_Menus *menus = ui && ui->canvas ? weft_find_scratch(ui->canvas->world, &KEY) : NULL;
    return menus && menus->ui == ui ? menus : NULL;
}

weft_Ui *weft_ui(weft_Canvas *canvas) {
    if (!canvas) return NULL;
    const weftp_Menus *menus = weft_find_scratch(canvas->world, &KEY);
    if (menus && canvas->view.ui) return menus->ui;
    weftp_ui_complain(canvas, menus ? "widgets belong in a system with 'phase: ui'"
                                    : "widgets need 'import: [weft/ui]' in the schema");
    return NULL;
}

static uint32_t action_called(const weft_Names *actions, const char *name) {
    for (uint32_t i = 0; actions && i < actions->count; i++)
        if (strcmp(actions->items[i].name, name) == 0) return actions->items[i].id;
    return 0;
}

static bool apply_settings(weftp_Menus *menus, bool fullscreen) {
    const weft_World *world = menus->world;
    for (size_t i = 0; i < weft_rebindings_count(world); i++) {
        const weft_Rebinding *kept = &weft_rebindings_get(world)[i];
        uint32_t controls[WEFT_MAX_BINDINGS], count = 0;
        for (uint32_t c = 0; c < kept->controls.count && c < WEFT_MAX_BINDINGS; c++)
            if (kept->controls.items[c]) controls[count++] = kept->controls.items[c];
        uint32_t action = action_called(weft_action_names(world), kept->action);
        weft_controls_bind(menus->controls, kept->player, action, controls, count);
    }
    weft_WindowMode mode = weft_Display_get(world)->window;
    if (mode != weft_WindowMode_unchosen) fullscreen = mode == weft_WindowMode_fullscreen;
    return menus->was_fullscreen = fullscreen;
}

/* Only differences are kept, so a new version's bindings reach what the player has left alone. */
static void keep_bindings(const weftp_Menus *menus) {
    weft_World *world = menus->world;
    const weft_Names *actions = weft_action_names(world);
    weft_Controls *declared = weft_controls_create(world);
    if (!declared) return;
    weft_rebindings_resize(world, 0);
    for (uint32_t i = 0; actions && i < actions->count * WEFT_MAX_PLAYERS; i++) {
        const weft_Named *action = &actions->items[i / WEFT_MAX_PLAYERS];
        weft_Rebinding now = {.player = i % WEFT_MAX_PLAYERS};
        snprintf(now.action, sizeof now.action, "%s", action->name);
        bool differs = false;
        for (size_t c = 0; c < WEFT_MAX_BINDINGS; c++) {
            uint32_t control = weft_controls_binding(menus->controls, now.player, action->id, c);
            differs |= control != weft_controls_binding(declared, now.player, action->id, c);
            if (control) now.controls.items[now.controls.count++] = (weft_Control)control;
        }
        size_t count = weft_rebindings_count(world);
        if (differs && weft_rebindings_resize(world, count + 1))
            weft_rebindings_mut(world)[count] = now;
    }
    weft_controls_destroy(declared);
}

static void map_controls(weft_Ui *ui, weftp_Move move, const weft_Control *controls,
                         uint32_t count) {
    for (uint32_t i = 0; i < count; i++)
        if (controls[i] && controls[i] < (int)WEFTP_UI_CONTROLS) ui->moves[controls[i]] = move;
}

static const weft_ThemeAsset *choose_theme(const weft_World *world, weft_Theme chosen) {
    const weft_Names *names = weft_theme_names(world);
    if (!chosen && names && names->count) chosen = names->items[0].id;
    const weft_ThemeAsset *theme = weft_theme_entry(world, chosen);
    return theme ? theme : &weft_ThemeAsset_Defaults;
}

static void begin_frame(weftp_Menus *menus, weft_Canvas *canvas, float seconds, bool inert,
                        bool fullscreen) {
    weft_Ui *ui = menus->ui;
    const weft_Menus *shared = &menus->shared;
    menus->shared = *weft_Menus_get(menus->world);
    menus->volume = *weft_Volume_get(menus->world);
    menus->fullscreen = fullscreen;
    memset(ui->moves, 0, sizeof ui->moves);
    map_controls(ui, WEFTP_MOVE_UP, shared->up.items, shared->up.count);
    map_controls(ui, WEFTP_MOVE_DOWN, shared->down.items, shared->down.count);
    map_controls(ui, WEFTP_MOVE_LEFT, shared->left.items, shared->left.count);
    map_controls(ui, WEFTP_MOVE_RIGHT, shared->right.items, shared->right.count);
    map_controls(ui, WEFTP_MOVE_CONFIRM, shared->confirm.items, shared->confirm.count);
    map_controls(ui, WEFTP_MOVE_BACK, shared->back.items, shared->back.count);
    weftp_ui_begin_frame(ui, canvas, choose_theme(menus->world, shared->theme), seconds, inert);
}

static uint32_t end_frame(weftp_Menus *menus) {
    weft_Ui *ui = menus->ui;
    weftp_ui_end_frame(ui);
    if (ui->inert) return 0;
    if (menus->volume_changed) *weft_Volume_mut(menus->world) = menus->volume;
    if (menus->bindings_changed) keep_bindings(menus);
    if (menus->fullscreen != menus->was_fullscreen)
        weft_Display_mut(menus->world)->window =
            menus->fullscreen ? weft_WindowMode_fullscreen : weft_WindowMode_windowed;
    menus->was_fullscreen = menus->fullscreen;
    menus->volume_changed = menus->bindings_changed = false;
    uint32_t sound = ui->sound;
    ui->sound = 0;
    return sound;
}

const weftp_UiServices weftp_ui_services = {.open = open_menus,
                                            .apply_settings = apply_settings,
                                            .begin_frame = begin_frame,
                                            .end_frame = end_frame,
                                            .claim_event = weftp_ui_claim_event,
                                            .claim_pad = weftp_ui_claim_pad,
                                            .is_typing = weftp_ui_is_typing};
