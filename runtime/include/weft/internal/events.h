/* What the generated NAME_emit functions inline. */
#ifndef WEFTP_EVENTS_H
#define WEFTP_EVENTS_H

#include <weft/events.h>

#ifdef __cplusplus
extern "C" {
#endif

bool weftp_grow_queue(weft_Outbox *outbox, weftp_Array *queue) WEFT_COLD;
void weftp_verify_emit(const weft_Outbox *outbox, uint32_t id);
void weftp_queue_command(weft_Outbox *outbox, uint32_t id, const void *event);

static inline void weftp_emit_command(weft_Outbox *outbox, uint32_t id, const void *event) {
#ifndef NDEBUG
    weftp_verify_emit(outbox, id);
#endif
    weftp_queue_command(outbox, id, event);
}

/* Keeps a handler's loop scalar. gcc would shuffle the events' fields into vectors through the
 * stack, which takes three times as long. */
static inline void weftp_keep_scalar(void) {
#ifdef __GNUC__
    __asm__ volatile("");
#endif
}

static inline weftp_Array *weftp_queue(weft_Outbox *outbox, uint32_t module, uint32_t local) {
    if (WEFT_RARELY(outbox->root != module))
        return &outbox->queues[weftp_id(outbox->world, module, local)];
    return &outbox->root_queues[local];
}

/* Makes room for one more event. False when the event is dropped. */
static inline bool weftp_make_room(weft_Outbox *outbox, weftp_Array *queue) {
#ifndef NDEBUG
    weftp_verify_emit(outbox, (uint32_t)(queue - outbox->queues));
#endif
    return !WEFT_RARELY(queue->count == queue->capacity) || weftp_grow_queue(outbox, queue);
}

#ifdef __cplusplus
}
#endif

#endif
