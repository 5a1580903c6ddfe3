/* Event queues. Each handler counts the events of its queue that it has seen, and the end of a
 * step drops those that all have. */
#include "core.h"

weft_Outbox weftp_make_outbox(weft_World *world, weftp_Array *queues) {
    weft_Module root = world->schema->modules[world->schema->module_count - 1];
    return (weft_Outbox){world, queues, queues + root.first_id, root.key};
}

static bool reserve_events(weft_Outbox *outbox, uint32_t id, size_t more) {
    const weft_Store *event = weftp_store(outbox->world, id);
    weftp_Array *queue = &outbox->queues[id];
    if (weftp_reserve(outbox->world, queue, queue->count + more, event->type->size)) return true;
    weft_fail(outbox->world, "out of memory while sending the event '%s'", event->name);
    return false;
}

bool weftp_grow_queue(weft_Outbox *outbox, weftp_Array *queue) {
    uint32_t id = (uint32_t)(queue - outbox->queues);
    return weftp_store(outbox->world, id)->handlers.count && reserve_events(outbox, id, 16);
}

/* Moves a thread's events to the world's queues. */
void weftp_merge_outbox(weft_World *world, weft_Outbox *outbox) {
    for (uint32_t i = 0; i < world->schema->handled_events.count; i++) {
        uint32_t id = world->schema->handled_events.ids[i];
        weftp_Array *from = &outbox->queues[id], *to = &world->arrays[id];
        size_t size = weftp_store(world, id)->type->size;
        if (from->count && reserve_events(&world->outbox, id, from->count)) {
            memcpy((char *)to->items + to->count * size, from->items, from->count * size);
            to->count += from->count;
        }
        from->count = 0;
    }
}

void weftp_drop_seen_events(weft_World *world) {
    for (uint32_t i = 0; i < world->schema->handled_events.count; i++) {
        uint32_t id = world->schema->handled_events.ids[i];
        weftp_Array *queue = &world->arrays[id];
        if (!queue->count) continue;
        weft_IdList handlers = weftp_store(world, id)->handlers;
        size_t seen = queue->count, size = weftp_store(world, id)->type->size;
        for (uint32_t h = 0; h < handlers.count; h++)
            if (world->events_seen[handlers.ids[h]] < seen)
                seen = world->events_seen[handlers.ids[h]];
        for (uint32_t h = 0; h < handlers.count; h++) world->events_seen[handlers.ids[h]] -= seen;
        queue->count -= seen;
        memmove(queue->items, (char *)queue->items + seen * size, queue->count * size);
    }
}
