/* A state machine: sheep graze, stroll, and flee from the mouse or a shout (Space). */
#include "machine.h"
#include "machine/listen.h"
#include "machine/set_up.h"
#include "machine/sheep.h"

static void set_up_system(set_up_Row it) {
    for (int i = 0; i < 200; i++)
        weft_spawn_at(it.world, Lamb_prefab,
                      weft_vec2_add(weft_vec2(400, 300), weft_vec2_polar(i * 2.4f, 18 * sqrtf(i))));
}

static void listen_system(listen_Row it) {
    if (weft_pressed(it.input, 0, action_shout)) Shout_emit(it.outbox, Shout_default());
}

static void walk(sheep_Row it, weft_Vec2 velocity) {
    it.position->x = fmodf(it.position->x + velocity.x * it.dt + 800, 800);
    it.position->y = fmodf(it.position->y + velocity.y * it.dt + 600, 600);
}

static weft_Vec2 from_pointer(sheep_Row it) {
    return weft_vec2_sub(WEFT_XY(it.position), it.input->pointer);
}

static bool sheep_fears_pointer(sheep_Row it) { return weft_vec2_length(from_pointer(it)) < 70; }
static void sheep_calm_down(sheep_Row it) {
    it.circle_shape->color = (weft_Color){240, 240, 230, 255};
}
static void sheep_blush(sheep_Row it) { it.circle_shape->color = (weft_Color){255, 130, 120, 255}; }
static void sheep_pick_heading(sheep_Row it) { it.sheep->heading = it.sheep->luck * 2 * WEFT_PI; }
static void sheep_stroll(sheep_Row it) { walk(it, weft_vec2_polar(it.sheep->heading, 25)); }
static void sheep_flee(sheep_Row it) {
    walk(it, weft_vec2_scale(weft_vec2_unit(from_pointer(it)), 160));
}

int main(int argc, char **argv) {
    weft_AppDesc app = {
        .title = "Machine", .create = machine_world_create, .background = {40, 84, 48, 255}};
    return weft_app_run(&app, argc, argv);
}
