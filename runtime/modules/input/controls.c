/* Turns devices into actions. Presses are counted as they happen and handed out one to a step, so
 * none is lost or doubled however steps and frames fall. */
#include "controls.h"
#include "services.h"

#include <math.h>
#include <stdlib.h>

/* Two thresholds, so that a stick resting near one does not chatter. */
static const float PRESS_AT = 0.5f, RELEASE_AT = 0.35f;

/* More than this between two steps means that the game was paused. */
enum { MAX_WAITING_PRESSES = 8 };

static const weft_Names *find_control_names(const weft_World *world) {
    const weft_Schema *schema = weft_schema(world);
    for (uint32_t id = WEFT_FIRST_SCHEMA_ID; id < schema->store_count; id++) {
        const weft_Store *store = &schema->stores[id];
        if (store->kind == WEFT_CATALOG && store->names == weft_action_names(world) &&
            store->type->size == sizeof(weft_ActionBinding))
            return store->type->fields[0].names;
    }
    return NULL;
}

weft_Controls *weft_controls_create(const weft_World *world) {
    weft_Controls *controls = calloc(1, sizeof *controls);
    if (!controls) return NULL;
    controls->action_names = weft_action_names(world);
    controls->control_names = find_control_names(world);
    controls->action_count = controls->action_names ? controls->action_names->count : 0;
    if (controls->action_count)
        controls->declared = weft_action_entry(world, controls->action_names->items[0].id);
    controls->actions =
        calloc(controls->action_count * WEFT_MAX_PLAYERS + 1, sizeof(weftp_LiveAction));
    if (!controls->actions) {
        free(controls);
        return NULL;
    }
    for (int player = 0; player < WEFT_MAX_PLAYERS; player++)
        controls->pad_of_player[player] = player;
    weft_controls_reset(controls);
    return controls;
}

void weft_controls_destroy(weft_Controls *controls) {
    if (controls) free(controls->actions);
    free(controls);
}

static float past_dead_zone(float value, float dead_zone) {
    return value <= dead_zone ? 0 : value >= 1 ? 1 : (value - dead_zone) / (1 - dead_zone);
}

static float strength_of(const weft_Controls *controls, int player, uint32_t control,
                         float dead_zone) {
    if (!weftp_is_pad_control(control)) return controls->values[0][control];
    if (controls->pad_of_player[player] < 0) return 0;
    const float *values = controls->values[controls->pad_of_player[player]];
    if (control < weft_Control_left_stick_left) return past_dead_zone(values[control], dead_zone);

    /* A stick's dead zone is round, so it does not pull towards the axes. */
    const float *stick = values + control - (control - weft_Control_left_stick_left) % 4;
    float x = stick[1] - stick[0], y = stick[3] - stick[2], length = sqrtf(x * x + y * y);
    if (length <= dead_zone) return 0;
    return fminf(values[control] / length * past_dead_zone(length, dead_zone), 1);
}

void weftp_refresh_actions(weft_Controls *controls, bool may_press) {
    for (size_t i = 0; i < controls->action_count * WEFT_MAX_PLAYERS; i++) {
        weftp_LiveAction *action = &controls->actions[i];
        float dead_zone = controls->declared[i / WEFT_MAX_PLAYERS].dead_zone;
        action->strength = 0;
        for (int b = 0; b < action->bindings.count; b++)
            action->strength =
                fmaxf(action->strength, strength_of(controls, (int)(i % WEFT_MAX_PLAYERS),
                                                    action->bindings.controls[b], dead_zone));
        bool down = action->strength >= (action->down ? RELEASE_AT : PRESS_AT);
        if (down && !action->down && may_press && action->presses < MAX_WAITING_PRESSES)
            action->presses++;
        action->down = down;
    }
}

static bool is_pad(int pad) { return pad >= 0 && pad < WEFT_MAX_PLAYERS; }

void weft_controls_feed(weft_Controls *controls, int pad, uint32_t control, float value) {
    if (!weftp_is_pad_control(control)) pad = 0;
    if (!control || control >= WEFTP_CONTROL_COUNT || !is_pad(pad)) return;
    float *known = &controls->values[pad][control];
    value = value > 1 ? 1 : value > 0 ? value : 0;
    if (value == *known) return;
    if (value >= PRESS_AT && *known < PRESS_AT) controls->any_pressed = (weft_Control)control;
    *known = value;
    weftp_refresh_actions(controls, true);
}

void weft_controls_point(weft_Controls *controls, weft_Vec2 screen_point) {
    controls->pointer = screen_point;
}

void weft_controls_scroll(weft_Controls *controls, float notches) {
    float before = truncf(controls->wheel);
    controls->wheel += notches;
    uint32_t control = notches > 0 ? weft_Control_wheel_up : weft_Control_wheel_down;
    int taps = (int)fminf(fabsf(truncf(controls->wheel) - before), MAX_WAITING_PRESSES);
    for (int i = 0; i < taps; i++) {
        weft_controls_feed(controls, 0, control, 1);
        weft_controls_feed(controls, 0, control, 0);
    }
}

void weft_controls_connect(weft_Controls *controls, int pad, bool connected) {
    if (!is_pad(pad)) return;
    controls->connected[pad] = connected;
    for (int control = weft_Control_pad_a; !connected && control < WEFTP_CONTROL_COUNT; control++)
        controls->values[pad][control] = 0;
    weftp_refresh_actions(controls, false);
}

void weft_controls_assign_pad(weft_Controls *controls, int player, int pad) {
    if (player < 0 || player >= WEFT_MAX_PLAYERS) return;
    controls->pad_of_player[player] = is_pad(pad) ? pad : -1;
    weftp_refresh_actions(controls, false);
}

static void sample_actions(weft_Controls *controls, weft_Input *input) {
    enum { CAPACITY = sizeof input->actions.items / sizeof(weft_ActionState) };
    for (size_t i = 0; i < controls->action_count * WEFT_MAX_PLAYERS; i++) {
        weftp_LiveAction *action = &controls->actions[i];
        bool pressed = action->presses > 0, held = action->down || pressed;
        if (!held && !action->was_held && action->strength == 0) continue;
        if (input->actions.count == CAPACITY) return;
        input->actions.items[input->actions.count++] =
            (weft_ActionState){.action = controls->action_names->items[i / WEFT_MAX_PLAYERS].id,
                               .strength = pressed && !action->down ? 1 : action->strength,
                               .player = (uint8_t)(i % WEFT_MAX_PLAYERS),
                               .held = held,
                               .pressed = pressed,
                               .released = action->was_held && (pressed || !held)};
        action->presses -= pressed;
        action->was_held = held;
    }
}

void weftp_derive_axes(const weft_World *world, weft_Input *input) {
    enum { CAPACITY = sizeof input->axes.items / sizeof(weft_AxisState) };
    const weft_Names *names = weft_axis_names(world);
    for (uint32_t i = 0; names && input->actions.count && i < names->count; i++) {
        const weft_AxisBinding *axis = weft_axis_entry(world, names->items[i].id);
        for (int player = 0; player < WEFT_MAX_PLAYERS; player++) {
            float value = weft_strength(input, player, axis->positive) -
                          weft_strength(input, player, axis->negative);
            if (value != 0 && input->axes.count < CAPACITY)
                input->axes.items[input->axes.count++] =
                    (weft_AxisState){names->items[i].id, value, (uint8_t)player};
        }
    }
}

void weftp_read_controls(weft_Controls *controls, weft_Input *input) {
    memset(input, 0, sizeof *input);
    sample_actions(controls, input);
    input->pointer = input->world_pointer = controls->pointer;
    input->pointers[0] = input->world_pointers[0] = controls->pointer;
    input->wheel = controls->wheel;
    input->any_pressed = controls->any_pressed;
    for (int player = 0; player < WEFT_MAX_PLAYERS; player++) {
        int pad = controls->pad_of_player[player];
        input->has_pad[player] = pad >= 0 && controls->connected[pad];
    }
    controls->wheel = 0;
    controls->any_pressed = weft_Control_none;
}

void weft_controls_sample(weft_Controls *controls, weft_World *world) {
    weft_Input *input = weft_Input_mut(world);
    if (!input) return;
    weftp_read_controls(controls, input);
    weftp_derive_axes(world, input);
}
