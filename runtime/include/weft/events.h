/* Sending events.
 *
 * Use the generated NAME_emit(outbox, event), with it.outbox in a system and weft_outbox(world)
 * outside one. An event that no system handles is dropped at once. */
#ifndef WEFT_EVENTS_H
#define WEFT_EVENTS_H

#include <weft/internal/storage.h>

#ifdef __cplusplus
extern "C" {
#endif

static inline weft_Outbox *weft_outbox(weft_World *world) { return &world->outbox; }

#ifdef __cplusplus
}
#endif

#endif
