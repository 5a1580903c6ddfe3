/* Making the edits that a system has written down. */
#include "core/keys.h"
#include "values/visit.h"

typedef struct Row {
    weft_World *world;
    uint32_t stand_ins; /* that it had been given, when it made the edit at hand */
    bool checked;
} Row;

static void resolve(void *context, weft_Entity *entity) {
    const Row *row = context;
    const weftp_Array *spawned = &row->world->host->spawned;
    if (entity->generation != WEFTP_STAND_IN) return;
    if (entity->index < row->stand_ins) {
        bool was_spawned = entity->index < spawned->count; /* unless memory ran out */
        *entity =
            was_spawned ? ((const weft_Entity *)spawned->items)[entity->index] : weft_null_entity();
    } else if (row->checked) {
        weftp_stop_at_stand_in(row->world->host->running[0], "a later edit of another row");
    }
}

static void out_of_memory(const weft_World *world) {
    weft_fail(world, "out of memory for a later edit");
}

static weft_Entity spawn(weft_World *world, weft_Prefab prefab) {
    weft_Entity entity = prefab ? weft_spawn_prefab(world, prefab) : weft_spawn(world);
    if (weft_is_null(entity) &&
        (!prefab || weft_names_index(world->schema->prefab_names, prefab) >= 0))
        out_of_memory(world);
    return entity;
}

static void spawn_for_stand_in(weft_World *world, weft_Prefab prefab, uint32_t ordinal) {
    weftp_Array *spawned = &world->host->spawned;
    if (ordinal >= spawned->capacity &&
        !weftp_reserve(world, spawned, (size_t)ordinal + 1, sizeof(weft_Entity))) {
        out_of_memory(world);
        return;
    }
    ((weft_Entity *)spawned->items)[ordinal] = spawn(world, prefab);
    spawned->count = (size_t)ordinal + 1;
}

/* Any edit but a spawn. */
static void make_edit(weft_World *world, weftp_EditKind kind, uint32_t id, weft_Entity entity,
                      const void *value) {
    uint32_t slot = 0;
    if (kind == WEFTP_EDIT_DESTROY) {
        weft_destroy(world, entity);
    } else if (kind == WEFTP_EDIT_SET_PARENT) {
        weft_set_parent(world, entity, *(const weft_Entity *)value);
    } else if (!id || !weftp_locate(world, entity, &slot)) {
        return;
    } else if (kind == WEFTP_EDIT_REMOVE) {
        weftp_remove_at(world, slot, id);
    } else if (kind == WEFTP_EDIT_ADD
                   ? !weftp_put_at(world, slot, id, weftp_store(world, id)->type->defaults, false)
                   : !weft_set(world, entity, id, value) &&
                         !weftp_names_the_dead(world, id, value)) {
        out_of_memory(world);
    }
}

static WEFT_NOINLINE void apply(weft_World *world, const weft_Outbox *outbox, weftp_Edit *edit) {
    weftp_EditKind kind = (weftp_EditKind)(edit->tag % WEFTP_EDIT_KINDS);
    Row row = {world, edit->tag / WEFTP_EDIT_KINDS, outbox->checks_stand_ins};
    if (kind == WEFTP_EDIT_SPAWN || kind == WEFTP_EDIT_SPAWN_ANY) {
        spawn_for_stand_in(world, edit->subject, row.stand_ins);
        return;
    }
    resolve(&row, &edit->entity);
    if (kind == WEFTP_EDIT_SET_PARENT) resolve(&row, (weft_Entity *)(edit + 1));
    if (kind == WEFTP_EDIT_SET && (row.stand_ins || row.checked))
        weftp_each_entity(weftp_store(world, edit->subject)->type, edit + 1, resolve, &row);
    make_edit(world, kind, edit->subject, edit->entity, edit + 1);
}

/* The edits that only flip a bit and copy a value, as the generated accessors do. False for any
 * other, and for one that may hold a stand-in. */
static WEFT_INLINE bool apply_quickly(weft_World *world, const weftp_Edit *edit) {
    uint32_t slot = 0;
    if (edit->tag > WEFTP_EDIT_REMOVE || !weftp_locate(world, edit->entity, &slot)) return false;
    weftp_Column *column = weftp_column_at(world, edit->subject, slot);
    uint64_t *word = &column->bits[weftp_word(slot)], present = *word >> slot % 64 & 1;
    if (edit->tag == WEFTP_EDIT_REMOVE) {
        if (!column->quick_remove) return false;
        *word &= ~weftp_bit(slot);
        column->stamps.written = world->clock;
        world->edits += present;
        return true;
    }
    if (!column->quick_add) return false;
    *word |= weftp_bit(slot);
    column->stamps.written = world->clock;
    world->edits += !present;
    if (edit->tag == WEFTP_EDIT_SET)
        weftp_copy(weftp_cell(column, slot, column->size), edit + 1, column->size);
    else if (column->size && !present)
        weftp_copy(weftp_cell(column, slot, column->size),
                   weftp_store(world, edit->subject)->type->defaults, column->size);
    return true;
}

void weftp_apply_edits(weft_World *world, weft_Outbox *outbox) {
    weftp_Edit *edit = outbox->edits.items, *end = outbox->next_edit;
    if (!end) return;
    world->loans++;
    while (edit != end) {
        size_t size = 0;
        if (edit->tag % WEFTP_EDIT_KINDS == WEFTP_EDIT_SET)
            size = weftp_store(world, edit->subject)->type->size;
        else if (edit->tag % WEFTP_EDIT_KINDS == WEFTP_EDIT_SET_PARENT)
            size = sizeof(weft_Entity);
        if (!apply_quickly(world, edit)) apply(world, outbox, edit);
        edit = (weftp_Edit *)((char *)edit + weftp_edit_size(size));
    }
    outbox->next_edit = outbox->edits.items;
}

static void close_edits(weft_World *world, weft_Outbox *outbox) {
    weftp_apply_edits(world, outbox);
    outbox->next_edit = outbox->edit_limit = NULL;
    outbox->stand_ins = 0;
    outbox->checks_stand_ins = false;
}

weft_Entity weftp_edit_slowly(weft_Outbox *outbox, weftp_Edit edit, const void *value,
                              size_t size) {
    weft_World *world = outbox->world;
    const weft_System *system = weftp_running(world);
    weftp_EditKind kind = (weftp_EditKind)(edit.tag % WEFTP_EDIT_KINDS);
    if (!system) {
        if (kind == WEFTP_EDIT_SPAWN || kind == WEFTP_EDIT_SPAWN_ANY)
            return spawn(world, edit.subject);
        make_edit(world, kind, edit.subject, edit.entity, value);
        return edit.entity;
    }
    if (!system->exclusive && !system->edits.count && !system->may_spawn && !system->may_destroy) {
        weft_fail(world, "system '%s' makes a later edit, and has no edits, spawns or destroys",
                  system->name);
        return weft_null_entity();
    }
    char *start = outbox->edits.items;
    size_t used = outbox->next_edit ? (size_t)((char *)outbox->next_edit - start) : 0;
    if (!weftp_reserve(world, &outbox->edits, used + weftp_edit_size(size), 1)) {
        out_of_memory(world);
        return weft_null_entity();
    }
    outbox->close_edits = close_edits;
    start = outbox->edits.items;
    memcpy(start + used, &edit, sizeof edit);
    if (size) memcpy(start + used + sizeof edit, value, size);
    outbox->next_edit = (weftp_Edit *)(start + used + weftp_edit_size(size));
    outbox->edit_limit = (weftp_Edit *)(start + outbox->edits.capacity);
    return edit.entity;
}
