/* Adding, setting and removing components where that takes more than flipping a bit. */
#include "keys.h"

static WEFT_INLINE bool prepare(weft_World *world, uint32_t slot, uint32_t id, const void *value) {
    return weftp_ensure_column(world, id, slot / WEFTP_PAGE_ROWS) &&
           (!weftp_store(world, id)->indexes.count || weftp_prepare_keys(world, slot, id, value));
}

/* Gives the row that value, which may be the one that it has. */
static WEFT_INLINE void *put(weft_World *world, uint32_t slot, uint32_t id, const void *value) {
    const weft_Store *store = weftp_store(world, id);
    weftp_Column *column = weftp_column_at(world, id, slot);
    assert(column != &weftp_no_column);
    void *cell = weftp_cell(column, slot, column->size);
    if (!weftp_present(column, slot))
        weftp_count_edit(world, store);
    else if (store->indexes.count)
        weftp_leave_keys(world, slot, id, value);
    weftp_set_present(world, column, slot);
    if (cell != value) weftp_copy(cell, value, column->size);
    if (id == world->schema->numbered && !*(uint64_t *)cell)
        *(uint64_t *)cell = ++*weftp_counter(world);
    if (store->indexes.count) weftp_enter_keys(world, slot, id);
    return cell;
}

static bool has(const weft_World *world, uint32_t slot, uint32_t id) {
    return weftp_present(weftp_column_at(world, id, slot), slot);
}

static bool add_needs(weft_World *world, uint32_t slot, weft_IdList needs) {
    assert(needs.count);
    for (const uint32_t *id = needs.ids; id < needs.ids + needs.count; id++)
        if (!has(world, slot, *id) &&
            !prepare(world, slot, *id, weftp_store(world, *id)->type->defaults))
            return false;
    for (const uint32_t *id = needs.ids; id < needs.ids + needs.count; id++)
        if (!has(world, slot, *id)) put(world, slot, *id, weftp_store(world, *id)->type->defaults);
    return true;
}

static bool is_component(const weft_World *world, uint32_t id) {
    return id < world->schema->store_count && weftp_store(world, id)->kind == WEFT_COMPONENT;
}

static void count_loan(weft_World *world, const weft_Store *store) {
    world->loans++;
    world->unsaved_writes += store->unsaved;
}

/* All memory is found before anything changes. */
static void *set_at(weft_World *world, uint32_t slot, uint32_t id, const void *value) {
    const weft_Store *store = weftp_store(world, id);
    if (!prepare(world, slot, id, value) ||
        (store->needs.count && !add_needs(world, slot, store->needs)))
        return NULL;
    count_loan(world, store);
    return put(world, slot, id, value);
}

const void *weft_set(weft_World *world, weft_Entity entity, uint32_t id, const void *value) {
    uint32_t slot = 0;
    if (!weftp_locate(world, entity, &slot) || !is_component(world, id)) return NULL;
    return set_at(world, slot, id, value);
}

void *weft_add(weft_World *world, weft_Entity entity, uint32_t id) {
    uint32_t slot = 0;
    if (!weftp_locate(world, entity, &slot) || !is_component(world, id)) return NULL;
    const weft_Type *type = weftp_store(world, id)->type;
    if (!weftp_put_at(world, slot, id, type->defaults, false)) return NULL;
    return weftp_lend_at(world, slot, id, type->size);
}

bool weftp_put_at(weft_World *world, uint32_t slot, uint32_t id, const void *value, bool replaces) {
    assert(has(world, slot, WEFT_ALIVE));
    if (!is_component(world, id)) return false;
    if (replaces || !has(world, slot, id)) return set_at(world, slot, id, value) != NULL;
    count_loan(world, weftp_store(world, id));
    return true;
}

void weftp_announce_removal(weft_World *world, weft_Entity entity, weftp_Column *column,
                            uint32_t slot) {
    uint32_t id = weftp_store(world, column->id)->removed_event;
    if (!id) return;
    const weft_Type *type = weftp_store(world, id)->type;
    weftp_Array *queue = &world->arrays[id];
    if (queue->count == queue->capacity && !weftp_grow_queue(&world->outbox, queue)) return;
    char *event = (char *)queue->items + queue->count++ * type->size;
    memcpy(event + type->fields[0].offset, &entity, sizeof entity);
    if (column->size)
        memcpy(event + type->fields[1].offset, weftp_cell(column, slot, column->size),
               column->size);
}

bool weft_remove(weft_World *world, weft_Entity entity, uint32_t id) {
    uint32_t slot = 0;
    return weftp_locate(world, entity, &slot) && weftp_remove_at(world, slot, id);
}

bool weftp_remove_at(weft_World *world, uint32_t slot, uint32_t id) {
    if (!is_component(world, id)) return false;
    const weft_Store *store = weftp_store(world, id);
    weftp_Column *column = weftp_column_at(world, id, slot);
    if (!weftp_present(column, slot)) return false;
    for (uint32_t i = 0; i < store->needed_by.count; i++)
        if (has(world, slot, store->needed_by.ids[i])) return false;

    if (store->removed_event)
        weftp_announce_removal(world, weftp_entity_at(world, slot), column, slot);
    if (store->indexes.count) weftp_leave_keys(world, slot, id, NULL);
    weftp_set_absent(world, column, slot);
    for (uint32_t i = 0; i < store->shadows.count; i++) {
        weftp_Column *shadow = weftp_column_at(world, store->shadows.ids[i], slot);
        if (weftp_present(shadow, slot)) weftp_set_absent(world, shadow, slot);
    }
    weftp_count_edit(world, store);
    return true;
}
