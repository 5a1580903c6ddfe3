/* Commands: `input` events. They wait outside the world's state until a step begins, and every
 * handler then sees them within that step. So no save or snapshot ever holds one. */
#include "local.h"

bool weft_send_command(weft_World *world, uint32_t id, const void *event, int sender) {
    weftp_Host *host = world->host;
    const weft_Store *store = weftp_store(world, id < world->schema->store_count ? id : 0);
    if (store->kind != WEFT_EVENT || !store->input || sender < 0 || sender > UINT8_MAX)
        return false;
    if (!store->handlers.count && !store->local_handlers.count) return true;
    if (!host->commands)
        host->commands =
            weftp_allocate_zeroed(world, world->schema->store_count, sizeof *host->commands);
    if (!host->commands) return false;
    weftp_Commands *commands = &host->commands[id];
    size_t count = commands->waiting.count, size = store->type->size;
    if (!weftp_reserve(world, &commands->waiting, count + 1, size) ||
        !weftp_reserve(world, &commands->senders, count + 1, 1))
        return false;
    memcpy((char *)commands->waiting.items + count * size, event, size);
    ((uint8_t *)commands->senders.items)[count] = (uint8_t)sender;
    commands->waiting.count++;
    return true;
}

void weftp_queue_command(weft_Outbox *outbox, uint32_t id, const void *event) {
    const weft_System *system = weftp_running(outbox->world);
    const char *name = weftp_store(outbox->world, id)->name;
    if (system && !system->local)
        weft_fail(outbox->world, "system '%s' is part of the simulation, and sent the command '%s'",
                  system->name, name);
    else if (id && !weft_send_command(outbox->world, id, event, 0))
        weft_fail(outbox->world, "out of memory while sending the command '%s'", name);
}

/* One for each in the world's queue, or NULL when memory runs out. weft_run_system can leave
 * commands there for a save or a snapshot to keep: they come back as player 0's. */
const uint8_t *weftp_senders(weft_World *world, uint32_t id) {
    weftp_Host *host = world->host;
    if (!host->commands)
        host->commands =
            weftp_allocate_zeroed(world, world->schema->store_count, sizeof *host->commands);
    weftp_Array *senders = host->commands ? &host->commands[id].arrived_senders : NULL;
    size_t count = world->arrays[id].count;
    if (!senders || !weftp_reserve(world, senders, count + 1, 1)) {
        weft_fail(world, "out of memory for the command '%s'", weftp_store(world, id)->name);
        return NULL;
    }
    while (senders->count < count) ((uint8_t *)senders->items)[senders->count++] = 0;
    senders->count = count;
    return senders->items;
}

void weftp_admit_commands(weft_World *world) {
    for (uint32_t i = 0; i < world->schema->handled_events.count; i++) {
        uint32_t id = world->schema->handled_events.ids[i];
        weftp_Commands *commands = &world->host->commands[id];
        weftp_Array *queue = &world->arrays[id];
        size_t more = commands->waiting.count, size = weftp_store(world, id)->type->size;
        if (!more || !weftp_senders(world, id)) continue;
        if (!weftp_reserve(world, queue, queue->count + more, size) ||
            !weftp_reserve(world, &commands->arrived_senders, queue->count + more, 1)) {
            weft_fail(world, "out of memory for the command '%s'", weftp_store(world, id)->name);
            return;
        }
        memcpy((char *)queue->items + queue->count * size, commands->waiting.items, more * size);
        memcpy((char *)commands->arrived_senders.items + queue->count, commands->senders.items,
               more);
        commands->arrived_senders.count = queue->count += more;
        commands->waiting.count = 0;
    }
}

void weftp_drop_commands(weft_World *world) {
    for (uint32_t id = 0; world->host->commands && id < world->schema->store_count; id++)
        world->host->commands[id].waiting.count = 0;
}

void weftp_free_commands(weft_World *world) {
    weftp_Commands *commands = world->host->commands;
    for (uint32_t id = 0; commands && id < world->schema->store_count; id++) {
        weftp_free(world, commands[id].waiting.items);
        weftp_free(world, commands[id].senders.items);
        weftp_free(world, commands[id].arrived_senders.items);
    }
    weftp_free(world, commands);
}

/* Commands that wait count too. */
const void *weft_pending_events(const weft_World *world, uint32_t id, size_t *count) {
    weftp_Array queue = {0};
    if (id < world->schema->store_count && weftp_store(world, id)->kind == WEFT_EVENT) {
        queue = world->arrays[id];
        if (!queue.count && world->host->commands) queue = world->host->commands[id].waiting;
    }
    if (count) *count = queue.count;
    return queue.count ? queue.items : NULL;
}
