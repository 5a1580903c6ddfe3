/* What the players do, as it is sent, predicted and given to a step. */
#ifndef WEFTP_NET_INPUTS_H
#define WEFTP_NET_INPUTS_H

#include "quotas.h"
#include "save/loading.h"
#include "weft_input.h"

/* Pointers and the wheel are sent in whole multiples of this share of a unit. */
enum { WEFTP_FRACTIONS = 8, WEFTP_FARTHEST_POINTER = 1 << 22, WEFTP_FULL_STRENGTH = 255 };

/* What lasts until it is changed, and so what a prediction repeats. Actions go by their places in
 * the catalog, in ascending order. It has no padding, and what is unused is zero. */
typedef struct weftp_Held {
    int32_t pointer[2];
    uint16_t count, has_pad;
    struct {
        uint16_t action;
        uint8_t strength, down;
    } actions[WEFTP_MOST_HELD];
} weftp_Held;

/* What happens once. The same holds for it. */
typedef struct weftp_Taps {
    int16_t wheel;
    uint8_t any_pressed, count;
    uint16_t actions[WEFTP_MOST_HELD];
} weftp_Taps;

typedef struct weftp_PlayerInput {
    weftp_Held held;
    weftp_Taps taps;
    weft_Bytes commands; /* each a store's id and a packed value */
} weftp_PlayerInput;

/* All that a step takes from outside. */
typedef struct weftp_StepInput {
    uint8_t seated; /* a bit for each player */
    weftp_PlayerInput players[WEFT_MAX_PLAYERS];
    weft_Bytes singletons; /* the game's own `input` ones, packed; empty unless they change */
} weftp_StepInput;

/* A player's input whenever it is not that of the step before. Changes are numbered, and the host
 * takes each exactly once: in the step that it is meant for, or else in the next that is open. */
typedef struct weftp_Change {
    uint64_t step;
    weftp_PlayerInput input;
} weftp_Change;

typedef struct weftp_Changes {
    weftp_Change items[WEFTP_MOST_CHANGES]; /* round and round */
    uint64_t end;                           /* the next one's number */
} weftp_Changes;

static inline weftp_Change *weftp_change(const weftp_Changes *changes, uint64_t number) {
    return (weftp_Change *)&changes->items[number % WEFTP_MOST_CHANGES];
}

/* What was held before a change. */
static inline weftp_Held weftp_held_before(const weftp_Changes *changes, uint64_t number) {
    return number ? weftp_change(changes, number - 1)->input.held : (weftp_Held){.count = 0};
}

static inline bool weftp_same_bytes(const weft_Bytes *a, const weft_Bytes *b) {
    return a->size == b->size && (!a->size || memcmp(a->data, b->data, a->size) == 0);
}

/* inputs.c. Those that give a bool are false when memory runs out. */

/* Every device of this machine plays its one seat. `shift` is added to the pointer. */
void weftp_sample_player(weft_Controls *controls, const weft_World *world, weft_Vec2 shift,
                         weftp_PlayerInput *input);
/* Whether it does no more than go on holding that. */
bool weftp_only_holds(const weftp_PlayerInput *input, const weftp_Held *held);
/* Leaves what is held. */
void weftp_clear_happenings(weftp_StepInput *step);
/* Adds the changes that are due, from a number on, and gives the number after them. */
uint64_t weftp_take_changes(const weftp_Changes *changes, uint64_t first, uint64_t step,
                            weftp_PlayerInput *input);
bool weftp_same_step_input(const weftp_StepInput *a, const weftp_StepInput *b);
bool weftp_copy_bytes(weft_Bytes *to, const weft_Bytes *from);
bool weftp_copy_player_input(weftp_PlayerInput *to, const weftp_PlayerInput *from);
bool weftp_copy_step_input(weftp_StepInput *to, const weftp_StepInput *from);
void weftp_free_step_input(weftp_StepInput *step);
void weftp_free_changes(weftp_Changes *changes);

/* apply.c: readies the world for its next step. */
bool weftp_apply_step_input(weft_World *world, const weftp_StepInput *step, weft_Vec2 screen);

/* commands.c */

/* Moves the commands that wait in the world to the end of a queue, as the wire has them. One that a
 * host would refuse is dropped, with a warning. */
void weftp_collect_commands(weft_World *world, weft_Bytes *queue);
/* Moves as many as one step may have. */
void weftp_dequeue_commands(weft_World *world, weft_Bytes *queue, weft_Bytes *commands);
/* Sends them as that player's; with a sender of -1, only checks them. */
bool weftp_send_commands(weft_World *world, const weft_Bytes *commands, int sender,
                         weft_Error *error);
/* The game's own `input` singletons. The second is false when the bytes are not those. */
bool weftp_pack_singletons(const weft_World *world, weft_Bytes *bytes);
bool weftp_unpack_singletons(weft_World *world, const weft_Bytes *bytes, bool only_checks);

#endif
