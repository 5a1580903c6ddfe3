/* Adding and removing components where that takes more than flipping a bit. */
#include "core.h"

/* Unsaved components must not bring the next review closer, or it would differ after a load. */
static void count_edit(weft_World *world, uint32_t id) {
    world->edits++;
    if (weftp_store(world, id)->unsaved) world->review_due++;
}

static void *add_default(weft_World *world, uint32_t id, uint32_t slot) {
    weftp_Column *column = weftp_column_at(world, id, slot);
    assert(column != &weftp_no_column);
    void *cell = weftp_cell(column, slot, column->size);
    if (weftp_present(column, slot)) return cell;
    column->bits[weftp_word(slot)] |= weftp_bit(slot);
    weftp_copy(cell, weftp_store(world, id)->type->defaults, column->size);
    count_edit(world, id);
    return cell;
}

static bool is_component(const weft_World *world, uint32_t id) {
    return id < world->schema->store_count && weftp_store(world, id)->kind == WEFT_COMPONENT;
}

void *weft_add(weft_World *world, weft_Entity entity, uint32_t id) {
    uint32_t slot = 0;
    return weftp_locate(world, entity, &slot) ? weftp_add_at(world, slot, id) : NULL;
}

void *weftp_add_at(weft_World *world, uint32_t slot, uint32_t id) {
    assert(weftp_present(weftp_column_at(world, WEFT_ALIVE, slot), slot));
    if (!is_component(world, id)) return NULL;
    weft_IdList needs = weftp_store(world, id)->needs;
    if (!weftp_ensure_column(world, id, slot / WEFTP_PAGE_ROWS)) return NULL;
    for (uint32_t i = 0; i < needs.count; i++)
        if (!weftp_ensure_column(world, needs.ids[i], slot / WEFTP_PAGE_ROWS)) return NULL;
    world->loans++;
    for (uint32_t i = 0; i < needs.count; i++) add_default(world, needs.ids[i], slot);
    return add_default(world, id, slot);
}

void weftp_announce_removal(weft_World *world, weft_Entity entity, weftp_Column *column,
                            uint32_t slot) {
    uint32_t id = weftp_store(world, column->id)->removed_event;
    if (!id) return;
    const weft_Type *type = weftp_store(world, id)->type;
    weftp_Array *queue = &world->arrays[id];
    if (!weftp_make_room(&world->outbox, queue)) return;
    char *event = (char *)queue->items + queue->count++ * type->size;
    memcpy(event + type->fields[0].offset, &entity, sizeof entity);
    if (column->size)
        memcpy(event + type->fields[1].offset, weftp_cell(column, slot, column->size),
               column->size);
}

static void clear_bit(weftp_Column *column, uint32_t slot) {
    if (weftp_present(column, slot)) column->bits[weftp_word(slot)] &= ~weftp_bit(slot);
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
        if (weftp_present(weftp_column_at(world, store->needed_by.ids[i], slot), slot))
            return false;

    weftp_announce_removal(world, weftp_entity_at(world, slot), column, slot);
    clear_bit(column, slot);
    for (uint32_t i = 0; i < store->shadows.count; i++)
        clear_bit(weftp_column_at(world, store->shadows.ids[i], slot), slot);
    count_edit(world, id);
    return true;
}
