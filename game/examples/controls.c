/* Two players on one keyboard or on pads, the mouse, and rebinding a key. */
#include "controls.h"
#include "controls/set_up.h"
#include "controls/show_pointer.h"
#include "controls/steer.h"

static const weft_Color WHITE = {255, 255, 255, 255};

static void set_up_system(set_up_Row it) {
    One_spawn(it.world);
    Two_spawn(it.world);
}

static void steer_system(steer_Row it) {
    weft_Vec2 direction = weft_direction(it.input, it.player->number, axis_move_x, axis_move_y);
    it.position->x += 250 * direction.x * it.dt;
    it.position->y += 250 * direction.y * it.dt;
    if (weft_pressed(it.input, it.player->number, action_grow)) it.circle_shape->radius += 4;
}

static void show_pointer_system(show_pointer_Row it) {
    weft_draw_circle(it.canvas, it.input->world_pointer, 10, WHITE, &(weft_Style){.outline = 2});
}

/* Bindings are the player's settings, not part of the world, so a hook changes them. */
static void handle_menu(weft_App *app, weft_World *world) {
    bool *choosing = weft_app_user(app);
    const weft_Input *input = weft_Input_get(world);
    uint32_t chosen = input->any_pressed;
    if (*choosing && chosen) {
        weft_controls_bind(weft_app_controls(app), 0, action_grow, &chosen, 1);
        *choosing = false;
    } else if (weft_pressed(input, 0, action_rebind)) {
        *choosing = true;
    } else if (weft_pressed(input, 0, action_quit)) {
        weft_app_quit(app);
    }
}

static void show_help(weft_App *app, weft_Canvas *canvas) {
    if (!weft_canvas_view(canvas)->ui) return;
    const weft_Controls *controls = weft_app_controls(app);
    const char *key =
        weft_control_name(controls, weft_controls_binding(controls, 0, action_grow, 0));
    bool choosing = *(bool *)weft_app_user(app);
    weft_draw_textf(canvas, (weft_Vec2){16, 12}, WHITE, &(weft_Style){.size = 20},
                    "WASD and the arrows move. Red grows with: %s\n%s", key,
                    choosing ? "Press the new key." : "F2 changes that key.");
}

int main(int argc, char **argv) {
    bool choosing = false;
    weft_AppDesc app = {.title = "Controls",
                        .create = controls_world_create,
                        .user = &choosing,
                        .between_steps = handle_menu,
                        .overlay = show_help};
    return weft_app_run(&app, argc, argv);
}
