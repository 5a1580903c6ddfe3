/* Sending events.
 *
 * Use the generated NAME_emit(outbox, event), with it.outbox in a system and weft_outbox(world)
 * outside one. An event that no system handles is dropped at once. */
#ifndef WEFT_EVENTS_H
#define WEFT_EVENTS_H

#include <weft/storage.h>

#ifdef __cplusplus
extern "C" {
#endif

static inline weft_Outbox *weft_outbox(weft_World *world) { return &world->outbox; }

/* The rest serves generated code. */

bool weft_grow_queue(weft_Outbox *outbox, weft_Array *queue) WEFT_COLD;
void weft_verify_emit(const weft_Outbox *outbox, uint32_t id);

/* Keeps a handler's loop scalar. gcc would shuffle the events' fields into vectors through the
 * stack, which takes three times as long. */
static inline void weft_keep_scalar(void) {
#ifdef __GNUC__
    __asm__ volatile("");
#endif
}

static inline weft_Array *weft_queue(weft_Outbox *outbox, uint32_t module, uint32_t local) {
    if (WEFT_RARELY(outbox->root != module))
        return &outbox->queues[weft_id(outbox->world, module, local)];
    return &outbox->root_queues[local];
}

/* Makes room for one more event. False when the event is dropped. */
static inline bool weft_make_room(weft_Outbox *outbox, weft_Array *queue) {
#ifndef NDEBUG
    weft_verify_emit(outbox, (uint32_t)(queue - outbox->queues));
#endif
    return !WEFT_RARELY(queue->count == queue->capacity) || weft_grow_queue(outbox, queue);
}

#ifdef __cplusplus
}
#endif

#endif
