/* Local data, which outlasts a load and a restore. */
#include "local.h"

#include "values/visit.h"

/* A retired index has had every generation. */
static void null_if_unborn(void *context, weft_Entity *entity) {
    const weft_World *world = context;
    if (entity->index >= world->record_count ||
        world->records[entity->index].generation - 1 < entity->generation - 1)
        *entity = weft_null_entity();
}

static void null_the_unborn(weft_World *world, uint32_t id) {
    const weft_Type *type = weftp_store(world, id)->type;
    for (size_t i = 0; type->holds_entities && i < world->arrays[id].count; i++)
        weftp_each_entity(type, (char *)world->arrays[id].items + i * type->size, null_if_unborn,
                          world);
}

void weftp_roll_back_local(weft_World *world) {
    weftp_rewind_local_systems(world);
    for (uint32_t id = 0; id < world->schema->store_count; id++)
        if (weftp_store(world, id)->local) null_the_unborn(world, id);
}

bool weftp_carry_local(weft_World *fresh, const weft_World *from) {
    assert(fresh->record_count == 0);
    for (uint32_t id = 0; id < from->schema->store_count; id++) {
        size_t count = from->arrays[id].count, size = weftp_store(from, id)->type->size;
        if (!weftp_store(from, id)->local || !count) continue;
        if (!weftp_reserve(fresh, &fresh->arrays[id], count, size)) return false;
        memcpy(fresh->arrays[id].items, from->arrays[id].items, count * size);
        fresh->arrays[id].count = count;
        null_the_unborn(fresh, id);
    }
    return true;
}

void weftp_adopt_loaded(weft_World *world, weft_World *loaded) {
    weftp_swap_state(world, loaded);
    weft_forget_future(world);
    weftp_Commands *dropped = world->host->commands;
    world->host->commands = loaded->host->commands;
    loaded->host->commands = dropped;
}

static void release(weft_World *world) {
    weftp_free_inboxes(world);
    weftp_free_commands(world);
}

const weftp_Local weftp_local = {weftp_admit_commands, weftp_senders, weftp_collect_local_events,
                                 weftp_deliver_local_events, release};
