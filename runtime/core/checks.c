/* What a build with checks asks of the runtime: that a system keeps to its declaration. */
#include <stdio.h>
#include <stdlib.h>

#include "core.h"
#include "values/visit.h"

static bool contains(weft_IdList list, uint32_t id) {
    for (uint32_t i = 0; i < list.count; i++)
        if (list.ids[i] == id) return true;
    return false;
}

static void stop(const weft_System *system, const char *verb, const char *name, const char *fix) {
    fprintf(stderr, "weft: system '%s' %s '%s' without declaring it: %s\n", system->name, verb,
            name, fix);
    abort();
}

void weftp_verify_use(const weft_World *world, uint32_t id, weftp_Use use) {
    const weft_System *system = weftp_running(world);
    const weft_Store *store = weftp_store(world, id);
    if (!system || id < WEFT_FIRST_SCHEMA_ID) return;
    if (store->local && !system->local) {
        fprintf(stderr,
                "weft: system '%s' is part of the simulation, and reaches the local '%s': send it "
                "an input event instead\n",
                system->name, store->name);
        abort();
    }
    if (system->exclusive || contains(system->local_writes, id)) return;
    if (use == WEFTP_USE_WRITE)
        stop(system, "changes", store->name,
             store->local ? "add it to the system's writes"
                          : "write through the row, list it in edits and use a _later call, or "
                            "make the system exclusive");
    if (!contains(use == WEFTP_USE_READ ? system->readable : system->named, id))
        stop(system, "looks up", store->name, "add it to the system's lookups");
}

void weftp_verify_emit(const weft_Outbox *outbox, uint32_t id) {
    const weft_System *system = weftp_running(outbox->world);
    /* `named` holds the events that it emits, not the one that it handles. */
    if (system && !system->exclusive && id >= WEFT_FIRST_SCHEMA_ID && !contains(system->named, id))
        stop(system, "sends", weftp_store(outbox->world, id)->name, "add it to the system's emits");
}

void weftp_verify_edit(weft_Outbox *outbox, weftp_EditKind kind, uint32_t subject) {
    const weft_World *world = outbox->world;
    const weft_System *system = weftp_running(world);
    const weft_Names *prefabs = world->schema->prefab_names;
    if (!system) return;
    outbox->checks_stand_ins |= kind == WEFTP_EDIT_SPAWN || kind == WEFTP_EDIT_SPAWN_ANY;
    if (system->exclusive) return;
    if (kind <= WEFTP_EDIT_REMOVE && subject && !contains(system->edits, subject))
        stop(system, "edits", weftp_store(world, subject)->name, "add it to the system's edits");
    if (kind == WEFTP_EDIT_DESTROY && !system->may_destroy)
        stop(system, "calls", "weft_destroy_later", "give the system destroys: true");
    if (kind == WEFTP_EDIT_SPAWN_ANY && !system->may_spawn)
        stop(system, "calls", "weft_spawn_later", "give the system spawns: true");
    int index = kind == WEFTP_EDIT_SPAWN ? weft_names_index(prefabs, subject) : -1;
    if (index >= 0 && !contains(system->spawns, subject))
        stop(system, "spawns", prefabs->items[index].name, "add it to the system's spawns");
}

void weftp_stop_at_stand_in(const weft_System *system, const char *place) {
    fprintf(stderr,
            "weft: system '%s' stored a stand-in in %s: only the _later calls of the row that "
            "got it can take one\n",
            system->name, place);
    abort();
}

static void note_stand_in(void *found, weft_Entity *entity) {
    *(bool *)found |= entity->generation == WEFTP_STAND_IN;
}

void weftp_verify_no_stand_ins(const weft_World *world, const weft_System *system) {
    for (uint32_t id = WEFT_FIRST_SCHEMA_ID; id < world->schema->store_count; id++) {
        const weft_Type *type = weftp_store(world, id)->type;
        bool found = false;
        if (!type->holds_entities ||
            !(system->exclusive || contains(system->named, id) || contains(system->edits, id)))
            continue;
        for (size_t i = 0; i < world->arrays[id].count; i++)
            weftp_each_entity(type, (char *)world->arrays[id].items + i * type->size, note_stand_in,
                              &found);
        for (weftp_Cursor cursor = weftp_cursor(world); weftp_cursor_next(&cursor, &id, 1, 0);)
            weftp_each_entity(type, weftp_value_at(world, cursor.slot, id, type->size),
                              note_stand_in, &found);
        if (found) weftp_stop_at_stand_in(system, weftp_store(world, id)->name);
    }
}

/* Another pattern each time, so that no stamp left by an earlier row can look current. */
void weftp_scramble(void *scratch, size_t size) {
    memset(scratch, 0x80 | (*(const unsigned char *)scratch + 37), size);
}
