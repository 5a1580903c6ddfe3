/* Sending events, and editing entities from a system that is not exclusive.
 *
 * Use the generated NAME_emit(outbox, event), with it.outbox in a system and weft_outbox(world)
 * outside one. An event that no system handles is dropped at once.
 *
 * The calls that end in _later take effect when the system ends, in the order that one thread would
 * have made them. Outside a system they take effect at once. */
#ifndef WEFT_EVENTS_H
#define WEFT_EVENTS_H

#include <weft/internal/later.h>
#include <weft/math.h>

#ifdef __cplusplus
extern "C" {
#endif

static inline weft_Outbox *weft_outbox(weft_World *world) { return &world->outbox; }

/* The events of that id that have been sent and not yet dropped; NULL when there are none. */
const void *weft_pending_events(const weft_World *world, uint32_t id, size_t *count);

/* Sends an `input` event as that player's, where NAME_emit sends it as player 0's. False when id is
 * no such event, sender is not from 0 to 255, or memory runs out. */
bool weft_send_command(weft_World *world, uint32_t id, const void *event, int sender);

/* Who plays on this machine: 0 offline, and -1 for a watcher. It is for hooks and for `local`,
 * `draw` and `ui` systems, and fails the world in any other. */
int weft_local_player(const weft_World *world);

/* In a handler, with it.event: like weft_random, but another sequence for each event. */
weft_Random weft_random_for_event(const weft_World *world, const void *event, uint64_t stream);

/* Needs `destroys`. */
static inline void weft_destroy_later(weft_Outbox *outbox, weft_Entity entity) {
    weftp_edit_later(outbox, WEFTP_EDIT_DESTROY, 0, entity, NULL, 0);
}

/* Needs `spawns`. Prefab 0 gives an entity with no components. The result is a stand-in, which only
 * the _later calls of this row understand. */
static inline weft_Entity weft_spawn_later(weft_Outbox *outbox, weft_Prefab prefab) {
    return weftp_spawn_later(outbox, WEFTP_EDIT_SPAWN_ANY, prefab);
}

/* Needs any of `edits`, `spawns` and `destroys`. */
static inline void weft_set_parent_later(weft_Outbox *outbox, weft_Entity child,
                                         weft_Entity parent) {
    weftp_edit_later(outbox, WEFTP_EDIT_SET_PARENT, 0, child, &parent, sizeof parent);
}

#ifdef __cplusplus
}
#endif

#endif
