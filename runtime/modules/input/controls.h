/* The inside of weft_Controls. */
#ifndef WEFTP_INPUT_CONTROLS_H
#define WEFTP_INPUT_CONTROLS_H

#include "weft_input.h"

enum { WEFTP_CONTROL_COUNT = weft_Control_right_stick_down + 1 };

typedef struct weftp_BindingList {
    uint8_t count;
    uint8_t controls[WEFT_MAX_BINDINGS];
} weftp_BindingList;

/* One action of one player. */
typedef struct weftp_LiveAction {
    weftp_BindingList bindings;
    float strength;
    bool down;
    bool was_held;   /* as the last step saw it */
    uint8_t presses; /* that no step has seen yet */
} weftp_LiveAction;

struct weft_Controls {
    const weft_Names *action_names, *control_names; /* NULL in a world without weft/input */
    size_t action_count;
    const weft_ActionBinding *declared;
    weftp_LiveAction *actions; /* by action, then player */

    /* By pad; the keyboard and mouse are in the first row. */
    float values[WEFT_MAX_PLAYERS][WEFTP_CONTROL_COUNT];
    bool connected[WEFT_MAX_PLAYERS];
    int pad_of_player[WEFT_MAX_PLAYERS];
    weft_Vec2 pointer;
    float wheel;
    weft_Control any_pressed;
};

/* Brings every action up to date with the devices. Only with `may_press` does one that goes down
 * count as a press: rebinding to a key that is still held must not fire the action. */
void weftp_refresh_actions(weft_Controls *controls, bool may_press);

static inline bool weftp_is_pad_control(uint32_t control) { return control >= weft_Control_pad_a; }

#endif
