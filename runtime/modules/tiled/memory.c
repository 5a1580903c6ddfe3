/* Leaving a level and returning to it. Its memory is a save of a world that holds only that level,
 * kept in a buffer, so it migrates and follows a patched map as any save does. Colliders are left
 * out, and made again. */
#include <stdio.h>

#include "core/prefabs.h"
#include "level.h"
#include "save/saving.h"

static const weft_Entity ROOT = {0, 1}; /* the first that a world spawns */

/* From the world into a memory, or back. */
typedef struct Copying {
    const weft_World *from;
    weft_World *to;
    bool is_leaving, failed;
    weft_Entity *copies; /* by index */
    weft_Entity dead;    /* stands for each that has died, until the copying ends */
} Copying;

static weft_Entity stand_in_for(Copying *copying, weft_Entity entity) {
    weft_Entity stand_in = weft_spawn(copying->to);
    weft_MapOutsider handle = {entity.index, entity.generation};
    copying->failed |=
        weft_is_null(stand_in) ||
        (copying->is_leaving && !weft_MapOutsider_set(copying->to, stand_in, handle));
    return stand_in;
}

static void translate(void *context, weft_Entity *entity) {
    Copying *copying = context;
    if (weft_is_null(*entity)) return;
    weft_Entity *copy = weft_alive(copying->from, *entity) ? &copying->copies[entity->index] : NULL;
    const weft_MapOutsider *outsider = weft_MapOutsider_get(copying->from, *entity);
    if (copy && weft_is_null(*copy) && copying->is_leaving) *copy = stand_in_for(copying, *entity);
    if (copy && weft_is_null(*copy) && outsider)
        *copy = (weft_Entity){outsider->index, outsider->generation};
    if (!copy || !weft_alive(copying->to, *copy)) copy = &copying->dead;
    if (weft_is_null(*copy)) *copy = stand_in_for(copying, weft_null_entity());
    *entity = *copy;
}

static void copy_components(Copying *copying, weft_Entity original) {
    const weft_World *from = copying->from;
    weft_Entity copy = copying->copies[original.index];
    /* By id, since the order of a page's columns is no part of the state. */
    for (uint32_t id = 0; !copying->failed && id < from->schema->store_count; id++) {
        const weft_Store *store = weftp_store(from, id);
        if (store->kind != WEFT_COMPONENT || store->unsaved || id == WEFT_FAMILY ||
            !weft_has(from, original, id))
            continue;
        void *draft = weftp_draft(copying->to, copy, id);
        if (draft) memcpy(draft, weft_get(from, original, id), store->type->size);
        if (draft) weftp_each_entity(store->type, draft, translate, copying);
        copying->failed |= !draft || !weft_set(copying->to, copy, id, draft);
    }
}

static void copy_entity(Copying *copying, weft_Entity original, weft_Entity parent) {
    weft_Entity copy = copying->copies[original.index] = weft_spawn(copying->to);
    copying->failed |= !weft_set_parent(copying->to, copy, parent);
    if (copying->failed) return;
    uint32_t slot = copying->to->records[copy.index].slot;
    weftp_origins(weftp_column_at(copying->to, WEFT_ALIVE, slot))[slot % WEFTP_PAGE_ROWS] =
        (uint16_t)weftp_origin_of(copying->from, original);
}

/* Gives the copy of the root, or the null entity when memory runs out. */
static weft_Entity copy_level(const weft_World *from, weft_Entity root, weft_World *to,
                              bool is_leaving) {
    Copying copying = {from, to, is_leaving, .failed = false};
    WEFTP_ARRAY(weft_Entity) originals = {0};
    weftp_Heap heap = weftp_world_heap(to);
    copying.copies = weftp_allocate_zeroed(to, from->record_count, sizeof(weft_Entity));
    if (!copying.copies) return weft_null_entity();
    for (weft_Entity member = root; !copying.failed && !weft_is_null(member);
         member = weft_next_descendant(from, root, member)) {
        bool is_root = weft_same(member, root);
        weft_Entity parent =
            is_root ? weft_null_entity() : copying.copies[weft_parent(from, member).index];
        if (!is_root && (weft_is_null(parent) || weft_MapCollider_has(from, member))) continue;
        copying.failed |= !WEFTP_PUSH(&heap, originals, member);
        copy_entity(&copying, member, parent);
    }
    for (size_t i = 0; i < originals.count; i++) copy_components(&copying, originals.items[i]);
    weft_Entity copy = copying.copies[root.index];
    if (!is_leaving) weft_destroy(to, copying.dead); /* which lets `when_gone` act */
    if (copying.failed) weft_destroy(to, copy);
    WEFTP_RELEASE(&heap, originals);
    weftp_free(to, copying.copies);
    return weft_alive(to, copy) ? copy : weft_null_entity();
}

static weft_World *create_side_world(const weft_World *world) {
    weft_WorldDesc desc = world->host->desc;
    desc.threads = 1;
    weft_World *side = weft_world_create(world->schema, &desc);
    if (side) side->host->owner = weftp_owner(world);
    return side;
}

static bool copy_buffer(const weft_World *from, weft_World *to, uint32_t id) {
    size_t count = from->arrays[id].count;
    if (!weftp_resize_buffer(to, id, count)) return false;
    if (count)
        memcpy(weftp_items(to, id, WEFTP_USE_WRITE), from->arrays[id].items,
               count * weftp_store(to, id)->type->size);
    return true;
}

static bool is_called(const weft_Named *map, const char *name) {
    size_t length = strnlen(name, sizeof(((weft_LeftMap *)0)->name) - 1);
    if (strncmp(map->name, name, sizeof(((weft_LeftMap *)0)->name) - 1) == 0) return true;
    for (const char *was = map->was; was && *was; was += strspn(was, " ")) {
        size_t word = strcspn(was, " ");
        if (word == length && memcmp(was, name, length) == 0) return true;
        was += word;
    }
    return false;
}

typedef struct Memory {
    size_t place, start, size;
} Memory;

/* By name, so that a save still opens when a map that it remembers has left the game. */
static bool find_memory(const weft_World *world, weft_Map map, Memory *memory) {
    const weft_Names *names = weft_map_names(world);
    int index = weft_names_index(names, map);
    size_t total = weft_left_map_bytes_count(world);
    *memory = (Memory){0, 0, 0};
    for (; index >= 0 && memory->place < weft_left_maps_count(world); memory->place++) {
        const weft_LeftMap *left = &weft_left_maps_get(world)[memory->place];
        memory->start += memory->size;
        memory->size = left->size < total - memory->start ? left->size : total - memory->start;
        if (is_called(&names->items[index], left->name)) return true;
    }
    return false;
}

static void cut_out(weft_World *world, uint32_t id, size_t first, size_t count) {
    size_t size = weftp_store(world, id)->type->size,
           rest = world->arrays[id].count - first - count;
    char *items = weftp_items(world, id, WEFTP_USE_WRITE);
    if (rest) memmove(items + first * size, items + (first + count) * size, rest * size);
    weftp_resize_buffer(world, id, first + rest);
}

bool weft_forget_map(weft_World *world, uint32_t map) {
    Memory memory;
    if (!find_memory(world, map, &memory)) return false;
    cut_out(world, weft_left_maps_id(world), memory.place, 1);
    cut_out(world, weft_left_map_bytes_id(world), memory.start, memory.size);
    return true;
}

/* Takes the place of an earlier one. */
static bool keep_memory(weft_World *world, weft_Map map, const weft_Bytes *bytes) {
    size_t count = weft_left_maps_count(world), start = weft_left_map_bytes_count(world);
    Memory earlier;
    bool replaces = find_memory(world, map, &earlier);
    if (bytes->size > UINT32_MAX || !weft_left_maps_resize(world, count + 1)) return false;
    if (!weft_left_map_bytes_resize(world, start + bytes->size)) {
        weft_left_maps_resize(world, count);
        return false;
    }
    const weft_Names *names = weft_map_names(world);
    weft_LeftMap *left = &weft_left_maps_mut(world)[count];
    snprintf(left->name, sizeof left->name, "%s", names->items[weft_names_index(names, map)].name);
    left->size = (uint32_t)bytes->size;
    memcpy(weft_left_map_bytes_mut(world) + start, bytes->data, bytes->size);
    return !replaces || weft_forget_map(world, map);
}

bool weft_leave_map(weft_World *world, weft_Entity map) {
    weftp_Level level;
    if (!weftp_open_level(world, map, &level)) return false;
    weft_World *side = create_side_world(world);
    weft_Bytes bytes = {0};
    weft_Error error = {"out of memory"};
    bool done = side && !weft_is_null(copy_level(world, map, side, true)) &&
                copy_buffer(world, side, weft_map_tileset_notes_id(world)) &&
                copy_buffer(world, side, weft_map_objects_notes_id(world)) &&
                weft_save_memory(side, WEFT_BINARY, &bytes, &error) &&
                keep_memory(world, level.map->id, &bytes);
    weft_bytes_free(&bytes);
    weft_world_destroy(side);
    if (done) return weft_destroy(world, map);
    weft_warn(world, "cannot remember map '%s': %s", weft_map_entry(world, level.map->id)->file,
              error.message);
    return false;
}

/* It may hold other levels. */
static bool revive(weft_World *world, weft_Entity root, weft_Vec2 corner) {
    bool done = weft_Position_set(world, root, (weft_Position){corner.x, corner.y});
    for (weft_Entity member = root; done && !weft_is_null(member);
         member = weft_next_descendant(world, root, member)) {
        weftp_Filling filling = {.world = world};
        const weft_MapTile *look = weft_MapTile_get(world, member);
        const weftp_LoadedMap *looks = look ? weftp_load_map(world, look->map) : NULL;
        if (looks) done = weftp_note_edition(world, looks);
        weftp_carry_level(world, member);
        if (done && weftp_find_level(world, member, &filling.level))
            done = weftp_note_edition(world, filling.level.map) &&
                   weftp_fill_level(&filling, NULL, NULL);
    }
    return done;
}

weft_Entity weft_enter_map(weft_World *world, uint32_t map, weft_Vec2 corner) {
    Memory memory;
    if (!find_memory(world, map, &memory)) return weft_spawn_map(world, map, corner);
    weft_World *side = create_side_world(world);
    weft_Error error = {"it holds no level"};
    const uint8_t *bytes = memory.size ? weft_left_map_bytes_get(world) + memory.start : NULL;
    bool has_room = side && weftp_share_migrator(world, side);
    bool loaded = has_room && weft_load_memory(side, bytes, memory.size, &error) &&
                  weft_TileMap_has(side, ROOT);
    weft_Entity level = loaded ? copy_level(side, ROOT, world, false) : weft_null_entity();
    weft_world_destroy(side);
    if (has_room && !loaded) {
        weft_warn(world, "cannot recall map '%s': %s; it starts afresh",
                  weft_map_entry(world, map)->file, error.message);
        return weft_spawn_map(world, map, corner);
    }
    if (revive(world, level, corner) && weft_forget_map(world, map)) return level;
    weft_destroy(world, level);
    return weft_null_entity();
}
