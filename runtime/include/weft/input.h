/* Functions of the module weft/input, whose generated header includes this one.
 *
 * A system that reads the singleton Input asks it about the actions and axes of the schema:
 *
 *     it.velocity->x = 200 * weft_axis(it.input, 0, axis_move_x);
 *     if (weft_pressed(it.input, 0, action_jump)) it.velocity->y = -400;
 *
 * Players count from 0. Input is written before each step from a weft_Controls, which holds the
 * devices and the bindings outside the world. See docs/input.md. */
#ifndef WEFT_INPUT_FUNCTIONS_H
#define WEFT_INPUT_FUNCTIONS_H

#include <weft/types.h>

#ifdef __cplusplus
extern "C" {
#endif

enum { WEFT_MAX_PLAYERS = 4, WEFT_MAX_BINDINGS = 16, WEFT_ANY_PLAYER = -1 };

struct weft_Input;

/* Each press is seen by exactly one step, however short it was; the action is held in that step. */
bool weft_pressed(const struct weft_Input *input, int player, uint32_t action);
bool weft_held(const struct weft_Input *input, int player, uint32_t action);
bool weft_released(const struct weft_Input *input, int player, uint32_t action);
/* From 0 to 1, past the dead zone. */
float weft_strength(const struct weft_Input *input, int player, uint32_t action);
/* From -1 to 1. */
float weft_axis(const struct weft_Input *input, int player, uint32_t axis);
/* Two axes as a vector no longer than 1, so that a diagonal is not faster. */
weft_Vec2 weft_direction(const struct weft_Input *input, int player, uint32_t x, uint32_t y);

/* A `control` below is a weft_Control. An app has its own: weft_app_controls(). */
typedef struct weft_Controls weft_Controls;

/* With the bindings of the world's schema. NULL when memory runs out. */
weft_Controls *weft_controls_create(const weft_World *world);
void weft_controls_destroy(weft_Controls *controls);

/* Replaces a player's bindings of an action. False, changing nothing, for an unknown player, action
 * or control, or more than WEFT_MAX_BINDINGS. */
bool weft_controls_bind(weft_Controls *controls, int player, uint32_t action, const uint32_t *list,
                        size_t count);
/* The control at an index of a player's bindings; 0 past the last. */
uint32_t weft_controls_binding(const weft_Controls *controls, int player, uint32_t action,
                               size_t index);
void weft_controls_reset(weft_Controls *controls);
/* Bindings as a text file. A failed load changes nothing. */
bool weft_controls_save(const weft_Controls *controls, const char *path, weft_Error *error);
bool weft_controls_load(weft_Controls *controls, const char *path, weft_Error *error);
/* As in the schema, or NULL. */
const char *weft_control_name(const weft_Controls *controls, uint32_t control);

/* Gives a player another pad, or none with -1. At first player n has pad n. */
void weft_controls_assign_pad(weft_Controls *controls, int player, int pad);

/* What a platform reports, and how a bot or a test plays. `value` is from 0 to 1, and `pad` counts
 * only for a pad's control. */
void weft_controls_feed(weft_Controls *controls, int pad, uint32_t control, float value);
void weft_controls_point(weft_Controls *controls, weft_Vec2 screen_point);
void weft_controls_scroll(weft_Controls *controls, float notches);
void weft_controls_connect(weft_Controls *controls, int pad, bool connected);

/* Writes the world's Input. An app calls it before each step. */
void weft_controls_sample(weft_Controls *controls, weft_World *world);

#ifdef __cplusplus
}
#endif

#endif
