/* Taking spawns back, when memory runs out in the middle of a job that is all or none. In reverse
 * order, that leaves the free list, the generations and the open pages exactly as they were. */
#include "keys.h"
#include "prefabs.h"

weftp_Mark weftp_mark(const weft_World *world) {
    uint64_t counter = world->schema->counter ? *weftp_counter(world) : 0;
    return (weftp_Mark){world->edits, world->review_due, counter, world->record_count};
}

static void unspawn(weft_World *world, weftp_Mark mark, weft_Entity entity) {
    uint32_t slot = world->records[entity.index].slot;
    weft_set_parent(world, entity, weft_null_entity());
    for (weft_Entity child; !weft_is_null(child = weft_first_child(world, entity));)
        weft_set_parent(world, child, weft_null_entity());
    for (weftp_Column *column = world->pages[slot / WEFTP_PAGE_ROWS].columns; column;
         column = column->next)
        weftp_leave_keys(world, slot, column->id, NULL);
    weftp_clear_row(world, slot);
    if (entity.index >= mark.record_count) {
        assert(entity.index + 1 == world->record_count);
        world->record_count--;
        return;
    }
    *weftp_edit_record(world, entity.index) =
        (weftp_Record){entity.generation - 1, world->first_free};
    world->first_free = entity.index;
}

static void close_unused(weft_World *world, uint32_t page) {
    weftp_Home *home = weftp_find_home(&world->homes, world->pages[page].signature);
    uint32_t *link = &home->first_open;
    while (*link != page) link = &world->pages[*link].next_open;
    *link = world->pages[page].next_open;
    weftp_close_page(world, home, page);
}

void weftp_undo_spawns(weft_World *world, weftp_Mark mark, const weft_Entity *spawned,
                       size_t count) {
    while (count-- > 0) unspawn(world, mark, spawned[count]);
    for (uint32_t page = 0; page < world->page_count; page++)
        if (world->pages[page].opened > mark.edits && !world->pages[page].live)
            close_unused(world, page);
    world->review_due = mark.review_due + (world->edits - mark.edits);
    if (world->schema->counter) *weftp_counter(world) = mark.counter;
    world->open_pages_version++;
}
