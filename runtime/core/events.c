/* Event queues. Each handler counts the events of its queue that it has seen, and the end of a
 * step drops those that all have. */
#include "core.h"

enum { SMALL_EVENT = 1024 }; /* bytes */

weft_Outbox weftp_make_outbox(weft_World *world, weftp_Array *queues) {
    weft_Module root = world->schema->modules[world->schema->module_count - 1];
    return (weft_Outbox){world, queues, queues + root.first_id, .root = root.key};
}

void weftp_free_outbox(const weft_World *world, weft_Outbox *outbox) {
    for (uint32_t id = 0; outbox->queues && id < world->schema->store_count; id++)
        weftp_free(world, outbox->queues[id].items);
    weftp_free(world, outbox->queues);
    weftp_free(world, outbox->edits.items);
}

/* A handler that sends its own kind of event goes on reading the memory that the queue had. */
static bool outgrow(const weft_World *world, weftp_Array *queue, size_t count, size_t size) {
    weftp_Array grown = {NULL, queue->count, 0};
    if (!weftp_reserve(world, &grown, count * 2, size)) return false;
    memcpy(grown.items, queue->items, queue->count * size);
    weftp_free(world, world->host->outgrown_queue);
    world->host->outgrown_queue = queue->items;
    *queue = grown;
    return true;
}

static bool reserve_events(weft_Outbox *outbox, uint32_t id, size_t more) {
    weft_World *world = outbox->world;
    const weft_System *reader = outbox == &world->outbox ? world->host->running[0] : NULL;
    const weft_Store *event = weftp_store(world, id);
    weftp_Array *queue = &outbox->queues[id];
    bool is_read =
        reader && reader->handles == id && weftp_activity(world, reader)->events == queue->items;
    if ((is_read ? outgrow : weftp_reserve)(world, queue, queue->count + more, event->type->size))
        return true;
    weft_fail(world, "out of memory while sending the event '%s'", event->name);
    return false;
}

bool weftp_grow_queue(weft_Outbox *outbox, weftp_Array *queue) {
    uint32_t id = (uint32_t)(queue - outbox->queues);
    const weft_Store *event = weftp_store(outbox->world, id);
    size_t more = event->type->size <= SMALL_EVENT ? 16 : 1;
    return (event->handlers.count || event->local_handlers.count) &&
           reserve_events(outbox, id, more);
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
        weft_IdList locals = weftp_store(world, id)->local_handlers;
        size_t seen = queue->count, size = weftp_store(world, id)->type->size;
        for (uint32_t h = 0; h < handlers.count; h++)
            if (world->events_seen[handlers.ids[h]] < seen)
                seen = world->events_seen[handlers.ids[h]];
        for (uint32_t h = 0; h < handlers.count; h++) world->events_seen[handlers.ids[h]] -= seen;
        for (uint32_t h = 0; h < locals.count; h++) {
            world->schema->local->collect_events(world, locals.ids[h]);
            world->events_seen[locals.ids[h]] -= seen;
        }
        queue->count -= seen;
        memmove(queue->items, (char *)queue->items + seen * size, queue->count * size);
    }
}
