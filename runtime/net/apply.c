/* Turns a step's input into what systems read. What follows from it, such as a release or the
 * pointer in the world, is worked out here from saved state, so that it need not be sent. */
#include "input/services.h"
#include "inputs.h"
#include "render/services.h"

/* NULL when the list is full. */
static weft_ActionState *state_of(weft_Input *input, int player, uint32_t action) {
    enum { CAPACITY = sizeof input->actions.items / sizeof(weft_ActionState) };
    weft_ActionState *states = input->actions.items;
    for (uint32_t i = 0; i < input->actions.count; i++)
        if (states[i].action == action && states[i].player == player) return &states[i];
    if (input->actions.count == CAPACITY) return NULL;
    states[input->actions.count] = (weft_ActionState){action, .player = (uint8_t)player};
    return &states[input->actions.count++];
}

static void add_actions(const weft_Names *names, const weftp_PlayerInput *from, int player,
                        weft_Input *input) {
    for (size_t i = 0; i < from->held.count; i++) {
        weft_ActionState *state =
            state_of(input, player, names->items[from->held.actions[i].action].id);
        if (!state) continue;
        state->strength = (float)from->held.actions[i].strength / WEFTP_FULL_STRENGTH;
        state->held = from->held.actions[i].down;
    }
    for (size_t i = 0; i < from->taps.count; i++) {
        weft_ActionState *state = state_of(input, player, names->items[from->taps.actions[i]].id);
        if (!state) continue;
        if (!state->held) state->strength = 1;
        state->held = state->pressed = true;
    }
}

static void add_releases(const weft_Input *before, weft_Input *input) {
    for (uint32_t i = 0; i < before->actions.count; i++) {
        const weft_ActionState *was = &before->actions.items[i];
        weft_ActionState *state = was->held ? state_of(input, was->player, was->action) : NULL;
        if (state) state->released = state->pressed || !state->held;
    }
}

static void add_devices(const weft_World *world, const weftp_PlayerInput *from, int player,
                        weft_Input *input) {
    const weftp_RenderServices *render = weftp_render_of(world);
    weft_Vec2 pointer = {(float)from->held.pointer[0] / WEFTP_FRACTIONS,
                         (float)from->held.pointer[1] / WEFTP_FRACTIONS};
    input->pointers[player] = pointer;
    input->world_pointers[player] =
        render ? render->screen_to_world(world, player, pointer) : pointer;
    input->has_pad[player] = from->held.has_pad;
    input->wheel += (float)from->taps.wheel / WEFTP_FRACTIONS;
    if (from->taps.any_pressed) input->any_pressed = (weft_Control)from->taps.any_pressed;
}

static bool write_input(weft_World *world, const weftp_StepInput *step, weft_Input *input) {
    const weft_Input before = *input;
    bool sent = true;
    memset(input, 0, sizeof *input);
    input->online = true;
    for (int player = 0; player < WEFT_MAX_PLAYERS; player++) {
        bool seated = input->seated[player] = step->seated >> player & 1;
        const weft_PlayerJoined event = {(uint8_t)player};
        uint32_t id = seated ? weft_PlayerJoined_id(world) : weft_PlayerLeft_id(world);
        if (seated != before.seated[player]) sent &= weft_send_command(world, id, &event, player);
        if (!seated) continue;
        add_actions(weft_action_names(world), &step->players[player], player, input);
        add_devices(world, &step->players[player], player, input);
    }
    input->pointer = input->pointers[0];
    input->world_pointer = input->world_pointers[0];
    add_releases(&before, input);
    weftp_derive_axes(world, input);
    return sent;
}

bool weftp_apply_step_input(weft_World *world, const weftp_StepInput *step, weft_Vec2 screen) {
    weft_Screen *own_screen = weft_Screen_mut(world);
    weft_Input *input = weft_Input_mut(world);
    if (own_screen) own_screen->size = screen;
    bool done = !step->singletons.size || weftp_unpack_singletons(world, &step->singletons, false);
    if (input) done &= write_input(world, step, input);
    for (int player = 0; player < WEFT_MAX_PLAYERS; player++)
        done &= weftp_send_commands(world, &step->players[player].commands, player, NULL);
    return done;
}
