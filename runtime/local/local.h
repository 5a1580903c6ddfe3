/* What stands outside the simulation: local data, local handlers, and the commands that they send
 * into it. */
#ifndef WEFTP_LOCAL_H
#define WEFTP_LOCAL_H

#include "core/core.h"

/* The commands of one id. */
typedef struct weftp_Commands {
    weftp_Array waiting, senders; /* for the next step; a sender is a uint8_t */
    weftp_Array arrived_senders;  /* beside the world's queue */
} weftp_Commands;

/* Whether the step under way has run before, and is being run again after a rollback. */
static inline bool weftp_is_repeating(const weft_World *world) {
    return world->steps < world->host->local_steps;
}

/* commands.c */
void weftp_admit_commands(weft_World *world);
const uint8_t *weftp_senders(weft_World *world, uint32_t id);
void weftp_drop_commands(weft_World *world);
void weftp_free_commands(weft_World *world);

/* inbox.c */
void weftp_collect_local_events(weft_World *world, uint32_t index);
bool weftp_deliver_local_events(weft_World *world, uint32_t index, weft_Call *call);
/* After the world has been restored. */
void weftp_rewind_local_systems(weft_World *world);
void weftp_free_inboxes(weft_World *world);

/* local.c. The first follows a restore. */
void weftp_roll_back_local(weft_World *world);
/* Copies local data to a fresh world, without its entities. False when memory runs out. */
bool weftp_carry_local(weft_World *fresh, const weft_World *from);
/* Gives world the state and the commands of one that a load has filled, which gets the old. */
void weftp_adopt_loaded(weft_World *world, weft_World *loaded);

/* player.c. The first is false when memory runs out. Without a seat, the player is -1. */
bool weftp_set_local_player(weft_World *world, bool online, int player);
bool weftp_is_online(const weft_World *world, int *player);

/* value_hash.c. Equal for values that weft_values_equal finds equal. It differs between machines.
 */
uint64_t weftp_hash_value(const weft_Type *type, const void *value);

#endif
