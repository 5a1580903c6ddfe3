/* Sampling, merging and comparing the players' inputs. */
#include "inputs.h"

#include <math.h>

#include "input/services.h"

static int32_t in_fractions(float value, float most) {
    value *= WEFTP_FRACTIONS;
    return value == value ? (int32_t)roundf(fminf(fmaxf(value, -most), most)) : 0;
}

/* The states come action by action, and so in ascending order. */
static void add_state(weftp_PlayerInput *input, uint16_t action, const weft_ActionState *state) {
    weftp_Held *held = &input->held;
    weftp_Taps *taps = &input->taps;
    uint8_t strength = (uint8_t)roundf(state->strength * WEFTP_FULL_STRENGTH);
    if (state->pressed && taps->count < WEFTP_MOST_HELD &&
        !(taps->count && taps->actions[taps->count - 1] == action))
        taps->actions[taps->count++] = action;
    if (!state->held && !strength) return;
    if (!held->count || held->actions[held->count - 1].action != action) {
        if (held->count == WEFTP_MOST_HELD) return;
        held->actions[held->count++].action = action;
    }
    size_t last = held->count - 1u;
    held->actions[last].down |= state->held;
    if (strength > held->actions[last].strength) held->actions[last].strength = strength;
}

void weftp_sample_player(weft_Controls *controls, const weft_World *world, weft_Vec2 shift,
                         weftp_PlayerInput *input) {
    weft_Input local;
    input->held = (weftp_Held){.count = 0};
    input->taps = (weftp_Taps){.count = 0};
    if (!controls) return;
    weftp_read_controls(controls, &local);
    for (uint32_t i = 0; i < local.actions.count; i++) {
        int action = weft_names_index(weft_action_names(world), local.actions.items[i].action);
        if (action <= UINT16_MAX) add_state(input, (uint16_t)action, &local.actions.items[i]);
    }
    for (int player = 0; player < WEFT_MAX_PLAYERS; player++)
        input->held.has_pad |= local.has_pad[player];
    input->held.pointer[0] = in_fractions(local.pointer.x + shift.x, WEFTP_FARTHEST_POINTER);
    input->held.pointer[1] = in_fractions(local.pointer.y + shift.y, WEFTP_FARTHEST_POINTER);
    input->taps.wheel = (int16_t)in_fractions(local.wheel, INT16_MAX);
    input->taps.any_pressed = (uint8_t)local.any_pressed;
}

static bool has_taps(const weftp_Taps *taps) {
    return taps->count || taps->wheel || taps->any_pressed;
}

bool weftp_only_holds(const weftp_PlayerInput *input, const weftp_Held *held) {
    return !has_taps(&input->taps) && !input->commands.size &&
           memcmp(&input->held, held, sizeof *held) == 0;
}

void weftp_clear_happenings(weftp_StepInput *step) {
    step->singletons.size = 0;
    for (int player = 0; player < WEFT_MAX_PLAYERS; player++) {
        step->players[player].taps = (weftp_Taps){.count = 0};
        step->players[player].commands.size = 0;
    }
}

/* False, changing nothing, when one step cannot show both, as for two presses of one action. */
static bool merge_taps(weftp_Taps *into, const weftp_Taps *more) {
    int wheel = into->wheel + more->wheel;
    if (into->count + more->count > WEFTP_MOST_HELD || wheel < INT16_MIN || wheel > INT16_MAX)
        return false;
    weftp_Taps sum = {(int16_t)wheel,
                      .any_pressed = more->any_pressed ? more->any_pressed : into->any_pressed};
    for (size_t a = 0, b = 0; a < into->count || b < more->count;) {
        bool both = a < into->count && b < more->count;
        if (both && into->actions[a] == more->actions[b]) return false;
        bool first = both ? into->actions[a] < more->actions[b] : a < into->count;
        sum.actions[sum.count++] = first ? into->actions[a++] : more->actions[b++];
    }
    *into = sum;
    return true;
}

uint64_t weftp_take_changes(const weftp_Changes *changes, uint64_t first, uint64_t step,
                            weftp_PlayerInput *input) {
    for (; first < changes->end && weftp_change(changes, first)->step <= step; first++) {
        const weftp_PlayerInput *change = &weftp_change(changes, first)->input;
        size_t bytes = input->commands.size + change->commands.size;
        if (bytes > WEFTP_COMMAND_BYTES || !weftp_bytes_reserve(&input->commands, bytes) ||
            !merge_taps(&input->taps, &change->taps))
            break;
        input->held = change->held;
        weftp_put(&(weftp_Writer){.bytes = &input->commands}, change->commands.data,
                  change->commands.size);
    }
    return first;
}

bool weftp_same_step_input(const weftp_StepInput *a, const weftp_StepInput *b) {
    for (int i = 0; i < WEFT_MAX_PLAYERS; i++) {
        const weftp_PlayerInput *first = &a->players[i], *second = &b->players[i];
        if (memcmp(&first->held, &second->held, sizeof first->held) != 0 ||
            memcmp(&first->taps, &second->taps, sizeof first->taps) != 0 ||
            !weftp_same_bytes(&first->commands, &second->commands))
            return false;
    }
    return a->seated == b->seated && weftp_same_bytes(&a->singletons, &b->singletons);
}

bool weftp_copy_bytes(weft_Bytes *to, const weft_Bytes *from) {
    weftp_Writer writer = {.bytes = to};
    to->size = 0;
    if (from->size) weftp_put(&writer, from->data, from->size);
    return !writer.failed;
}

bool weftp_copy_player_input(weftp_PlayerInput *to, const weftp_PlayerInput *from) {
    to->held = from->held;
    to->taps = from->taps;
    return weftp_copy_bytes(&to->commands, &from->commands);
}

bool weftp_copy_step_input(weftp_StepInput *to, const weftp_StepInput *from) {
    bool copied = weftp_copy_bytes(&to->singletons, &from->singletons);
    to->seated = from->seated;
    for (int i = 0; i < WEFT_MAX_PLAYERS; i++)
        copied &= weftp_copy_player_input(&to->players[i], &from->players[i]);
    return copied;
}

void weftp_free_step_input(weftp_StepInput *step) {
    weft_bytes_free(&step->singletons);
    for (int i = 0; i < WEFT_MAX_PLAYERS; i++) weft_bytes_free(&step->players[i].commands);
}

void weftp_free_changes(weftp_Changes *changes) {
    for (size_t i = 0; i < WEFTP_MOST_CHANGES; i++)
        weft_bytes_free(&changes->items[i].input.commands);
}
