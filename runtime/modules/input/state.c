/* Questions about the singleton Input. */
#include <math.h>

#include "weft_input.h"

/* For any player, everybody's state taken together. */
static weft_ActionState state_of(const weft_Input *input, int player, uint32_t action) {
    enum { CAPACITY = sizeof input->actions.items / sizeof(weft_ActionState) };
    weft_ActionState sum = {0};
    for (uint32_t i = 0; i < input->actions.count && i < CAPACITY; i++) {
        const weft_ActionState *state = &input->actions.items[i];
        if (state->action != action || (player != WEFT_ANY_PLAYER && state->player != player))
            continue;
        sum.held |= state->held;
        sum.pressed |= state->pressed;
        sum.released |= state->released;
        if (state->strength > sum.strength) sum.strength = state->strength;
    }
    return sum;
}

bool weft_pressed(const weft_Input *input, int player, uint32_t action) {
    return state_of(input, player, action).pressed;
}

bool weft_held(const weft_Input *input, int player, uint32_t action) {
    return state_of(input, player, action).held;
}

bool weft_released(const weft_Input *input, int player, uint32_t action) {
    return state_of(input, player, action).released;
}

float weft_strength(const weft_Input *input, int player, uint32_t action) {
    return state_of(input, player, action).strength;
}

float weft_axis(const weft_Input *input, int player, uint32_t axis) {
    enum { CAPACITY = sizeof input->axes.items / sizeof(weft_AxisState) };
    float value = 0;
    for (uint32_t i = 0; i < input->axes.count && i < CAPACITY; i++) {
        const weft_AxisState *state = &input->axes.items[i];
        if (state->axis == axis && (player == WEFT_ANY_PLAYER || state->player == player) &&
            fabsf(state->value) > fabsf(value))
            value = state->value;
    }
    return value;
}

weft_Vec2 weft_direction(const weft_Input *input, int player, uint32_t x, uint32_t y) {
    weft_Vec2 direction = {weft_axis(input, player, x), weft_axis(input, player, y)};
    float length = sqrtf(direction.x * direction.x + direction.y * direction.y);
    return length > 1 ? (weft_Vec2){direction.x / length, direction.y / length} : direction;
}
