/* Adding and removing components where that takes more than flipping a bit. */
#include "core.h"

/* Unsaved components must not bring the next review closer, or it would differ after a load. */
static void count_edit(weft_World *world, uint32_t id) {
    world->edits++;
    if (weft_store(world, id)->unsaved) world->review_due++;
}

static void *add_default(weft_World *world, uint32_t id, uint32_t slot) {
    weft_Column *column = weft_column_at(world, id, slot);
    void *cell = weft_cell(column, slot, column->size);
    if (weft_present(column, slot)) return cell;
    column->bits[weft_word(slot)] |= weft_bit(slot);
    weft_copy(cell, weft_store(world, id)->type->defaults, column->size);
    count_edit(world, id);
    return cell;
}

static bool is_component(const weft_World *world, uint32_t id) {
    return id < world->schema->store_count && weft_store(world, id)->kind == WEFT_COMPONENT;
}

void *weft_add(weft_World *world, weft_Entity entity, uint32_t id) {
    uint32_t slot = 0;
    return weft_locate(world, entity, &slot) ? weft_add_at(world, slot, id) : NULL;
}

void *weft_add_at(weft_World *world, uint32_t slot, uint32_t id) {
    if (!is_component(world, id)) return NULL;
    weft_IdList needs = weft_store(world, id)->needs;
    if (!weft_ensure_column(world, id, slot / WEFT_PAGE_ROWS)) return NULL;
    for (uint32_t i = 0; i < needs.count; i++)
        if (!weft_ensure_column(world, needs.ids[i], slot / WEFT_PAGE_ROWS)) return NULL;
    world->loans++;
    for (uint32_t i = 0; i < needs.count; i++) add_default(world, needs.ids[i], slot);
    return add_default(world, id, slot);
}

void weft_announce_removal(weft_World *world, weft_Entity entity, weft_Column *column,
                           uint32_t slot) {
    uint32_t id = weft_store(world, column->id)->removed_event;
    if (!id) return;
    const weft_Type *type = weft_store(world, id)->type;
    weft_Array *queue = &world->arrays[id];
    if (!weft_make_room(&world->outbox, queue)) return;
    char *event = (char *)queue->items + queue->count++ * type->size;
    memcpy(event + type->fields[0].offset, &entity, sizeof entity);
    if (column->size)
        memcpy(event + type->fields[1].offset, weft_cell(column, slot, column->size), column->size);
}

static void clear_bit(weft_Column *column, uint32_t slot) {
    if (weft_present(column, slot)) column->bits[weft_word(slot)] &= ~weft_bit(slot);
}

bool weft_remove(weft_World *world, weft_Entity entity, uint32_t id) {
    uint32_t slot = 0;
    return weft_locate(world, entity, &slot) && weft_remove_at(world, slot, id);
}

bool weft_remove_at(weft_World *world, uint32_t slot, uint32_t id) {
    if (!is_component(world, id)) return false;
    const weft_Store *store = weft_store(world, id);
    weft_Column *column = weft_column_at(world, id, slot);
    if (!weft_present(column, slot)) return false;
    for (uint32_t i = 0; i < store->needed_by.count; i++)
        if (weft_present(weft_column_at(world, store->needed_by.ids[i], slot), slot)) return false;

    weft_announce_removal(world, weft_entity_at(world, slot), column, slot);
    clear_bit(column, slot);
    for (uint32_t i = 0; i < store->shadows.count; i++)
        clear_bit(weft_column_at(world, store->shadows.ids[i], slot), slot);
    count_edit(world, id);
    return true;
}
