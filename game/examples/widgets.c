/* Every widget, in a form. It is local until Enrol sends it into the simulation as a command. */
#include "widgets.h"
#include "widgets/enrol.h"
#include "widgets/show_form.h"

enum { PLACES = 5, TOWNS = 10000 };

static void show_towns(weft_Ui *ui, Form *form) {
    weft_ui_next(ui, (weft_UiStyle){.grow = 1, .height = 9});
    weft_UiRange rows = weft_ui_begin_long_list(ui, "towns", TOWNS);
    for (int32_t town = (int32_t)rows.first; town < (int32_t)rows.end; town++) {
        weft_ui_next(ui, (weft_UiStyle){.selected = town == form->town});
        if (weft_ui_buttonf(ui, "Town %d", town + 1)) form->town = town;
    }
    weft_ui_end(ui);
}

static void show_person(weft_Ui *ui, Form *form) {
    static const char *const trades[] = {"Weaver", "Dyer", "Spinner", NULL};
    weft_ui_next(ui, (weft_UiStyle){.grow = 2});
    weft_ui_begin_column(ui);
    weft_ui_next(ui, (weft_UiStyle){.hint = "Who?"});
    weft_ui_text_field(ui, "Name", form->name, sizeof form->name);
    weft_ui_choice(ui, "Trade", &form->trade, trades);
    weft_ui_slider(ui, "Strength", &form->strength, 0, 10, 1);
    weft_ui_toggle(ui, "Left-handed", &form->left_handed);
    weft_ui_end(ui);
}

static void show_form_system(show_form_Row it) {
    weft_Ui *ui = weft_ui(it.canvas);
    if (it.form->in_options) {
        it.form->in_options = !weft_ui_options(ui);
        return;
    }
    weft_ui_begin_panel(ui, "guild", WEFT_ALIGN_TOP_RIGHT);
    weft_ui_progress(ui, it.guild->newest, (float)it.guild->members / PLACES);
    weft_ui_end(ui);

    weft_ui_begin_menu(ui, "form", WEFT_ALIGN_CENTER);
    weft_ui_next(ui, (weft_UiStyle){.size = 1.6f});
    weft_ui_label(ui, "Join the guild");
    weft_ui_begin_row(ui);
    show_person(ui, it.form);
    show_towns(ui, it.form);
    weft_ui_end(ui);
    weft_ui_begin_row(ui);
    weft_ui_next(ui, (weft_UiStyle){.disabled = !it.form->name[0] || it.guild->members == PLACES});
    if (weft_ui_button(ui, "Enrol")) {
        Enrol command = {""};
        memcpy(command.name, it.form->name, sizeof command.name);
        Enrol_emit(it.outbox, command);
    }
    if (weft_ui_button(ui, "Options")) it.form->in_options = true;
    weft_ui_end(ui);
    weft_ui_end(ui);
}

static void enrol_system(enrol_Row it) {
    if (it.guild->members == PLACES) return;
    it.guild->members++;
    memcpy(it.guild->newest, it.event->name, sizeof it.guild->newest);
}

int main(int argc, char **argv) {
    weft_AppDesc app = {.title = "Widgets",
                        .scaling = WEFT_SCALING_EXPAND,
                        .background = {40, 48, 72, 255},
                        .create = widgets_world_create};
    return weft_app_run(&app, argc, argv);
}
