/* The row in which a player chooses an action's key and its pad control. */
#include "base/bytes.h"
#include "services.h"
#include "tree.h"

static const float SECONDS_TO_CHOOSE = 6, CELL_WIDTH = 8.5f; /* the second in ems */

typedef struct Bindings {
    uint32_t controls[WEFT_MAX_BINDINGS];
    size_t count;
} Bindings;

static bool is_on_pad(uint32_t control) { return control >= weft_Control_pad_a; }

static Bindings bindings_of(const weftp_Menus *menus, int player, uint32_t action) {
    Bindings list = {.count = 0};
    for (uint32_t control;
         (control = weft_controls_binding(menus->controls, player, action, list.count));)
        list.controls[list.count++] = control;
    return list;
}

/* Unless `to` is 0, it takes the place of `from`. */
static void exchange(weftp_Menus *menus, int player, uint32_t action, uint32_t from, uint32_t to) {
    Bindings old = bindings_of(menus, player, action), fresh = {.count = 0};
    for (size_t i = 0; i < old.count; i++)
        if (old.controls[i] == to) to = 0;
    for (size_t i = 0; i < old.count; i++)
        if (old.controls[i] != from || to)
            fresh.controls[fresh.count++] = old.controls[i] == from ? to : old.controls[i];
    weft_controls_bind(menus->controls, player, action, fresh.controls, fresh.count);
}

/* Whatever had the control gets this action's old one, so no key does two things by accident and no
 * action is left without. The players share a keyboard, but each has a pad. */
static void swap_with_others(weftp_Menus *menus, int player, uint32_t control, uint32_t old) {
    const weft_Names *actions = weft_action_names(menus->world);
    for (uint32_t i = 0; i < actions->count; i++) {
        uint32_t other = actions->items[i].id;
        if (weft_action_entry(menus->world, other)->fixed) continue;
        for (int each = 0; each < WEFT_MAX_PLAYERS; each++)
            if (each == player || !is_on_pad(control)) exchange(menus, each, other, control, old);
    }
}

/* The control replaces all those of its kind of device. */
static void rebind(weftp_Menus *menus, int player, uint32_t action, uint32_t control) {
    Bindings old = bindings_of(menus, player, action), fresh = {{control}, 1};
    uint32_t displaced = 0;
    bool had_it = false;
    for (size_t i = 0; i < old.count; i++) {
        had_it |= old.controls[i] == control;
        if (is_on_pad(old.controls[i]) == is_on_pad(control))
            displaced = displaced ? displaced : old.controls[i];
        else if (fresh.count < WEFT_MAX_BINDINGS)
            fresh.controls[fresh.count++] = old.controls[i];
    }
    if (!had_it) swap_with_others(menus, player, control, displaced);
    weft_controls_bind(menus->controls, player, action, fresh.controls, fresh.count);
    menus->bindings_changed = true;
}

/* As many as fit, and always the first. */
static size_t describe(weftp_Menus *menus, const weftp_UiNode *cell, Bindings list, bool pad) {
    weft_Ui *ui = menus->ui;
    weft_Bytes *text = &ui->scratch;
    weftp_Writer writer = {.bytes = text};
    float room = (CELL_WIDTH - 2 * cell->theme->padding) * cell->em;
    text->size = 0;
    for (size_t i = 0; i < list.count; i++) {
        size_t before = text->size;
        if (is_on_pad(list.controls[i]) != pad) continue;
        weftp_print(&writer, "%s%s", before ? ", " : "",
                    weftp_control_title(menus, list.controls[i]).text);
        if (before && weftp_end_text(&writer) && weftp_ui_text_width(ui, cell, text->data) > room)
            text->size = before;
    }
    return weftp_ui_keep_text(ui, text->size && weftp_end_text(&writer) ? text->data : "-");
}

static bool add_cell(weftp_Menus *menus, int player, uint32_t action, bool pad) {
    weft_Ui *ui = menus->ui;
    weft_ui_next(ui, (weft_UiStyle){.width = CELL_WIDTH,
                                    .align = WEFT_ALIGN_CENTER,
                                    .key = (uint64_t)player << 32 | action});
    weftp_UiNode *cell = weftp_ui_add(ui, WEFTP_UI_BUTTON, pad ? "pad" : "key");
    if (!cell) return false;
    bool changed = false;
    WEFTP_EACH_SIGNAL (signal, ui, cell->id) {
        if (signal->kind != WEFTP_SIGNAL_BIND) continue;
        rebind(menus, player, action, signal->control);
        changed = true;
    }
    if (weftp_ui_take(ui, cell->id, WEFTP_SIGNAL_CLICK)) {
        ui->capture.id = cell->id;
        ui->capture.pad = pad;
        ui->capture.seconds = SECONDS_TO_CHOOSE;
    }
    const weft_MenuWords *words = &menus->shared.words;
    cell->label = ui->capture.id == cell->id
                      ? weftp_ui_keep_text(ui, pad ? words->press_button : words->press_key)
                      : describe(menus, cell, bindings_of(menus, player, action), pad);
    return changed;
}

bool weft_ui_binding(weft_Ui *ui, const char *label, int player, uint32_t action) {
    weftp_Menus *menus = weftp_menus_of(ui);
    if (!menus) return false;
    if (player < 0 || player >= WEFT_MAX_PLAYERS ||
        weft_names_index(weft_action_names(menus->world), action) < 0) {
        weftp_ui_complain(ui->canvas, "weft_ui_binding needs an action, and a player from 0 to 3");
        return false;
    }
    weft_ui_begin_row(ui);
    weft_ui_next(ui, (weft_UiStyle){.grow = 1});
    weft_ui_label(ui, label);
    bool changed = add_cell(menus, player, action, false);
    changed |= add_cell(menus, player, action, true);
    weft_ui_end(ui);
    return changed;
}

const char *weft_ui_control_of(weft_Ui *ui, int player, uint32_t action) {
    weftp_Menus *menus = weftp_menus_of(ui);
    Bindings list = menus ? bindings_of(menus, player, action) : (Bindings){.count = 0};
    if (!list.count) return "-";
    size_t at = 0;
    while (at < list.count && is_on_pad(list.controls[at]) != ui->by_pad) at++;
    menus->prompt = weftp_control_title(menus, list.controls[at % list.count]);
    return menus->prompt.text;
}
