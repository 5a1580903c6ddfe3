/* An *edition* is a map as one build compiled it. A world notes the tilesets and the objects of
 * each edition that it uses, so that a save can be read under a later one. */
#include <stdio.h>

#include "core/core.h"
#include "level.h"

enum { MOST_TILESETS = 4096 /* the build refuses more */ };
enum { NAME_ROOM = sizeof(((weft_MapTilesetNote *)0)->name) };

static bool is_noted(const weft_World *world, uint64_t edition) {
    for (size_t i = 0; i < weft_map_objects_notes_count(world); i++)
        if (weft_map_objects_notes_get(world)[i].edition == edition) return true;
    return false;
}

static bool note_run(weft_World *world, weft_MapObjectsNote run) {
    size_t count = weft_map_objects_notes_count(world);
    if (!weft_map_objects_notes_resize(world, count + 1)) return false;
    weft_map_objects_notes_mut(world)[count] = run;
    return true;
}

/* The first run starts at the id 0, which no object has, so every edition has one. */
bool weftp_note_edition(weft_World *world, const weftp_LoadedMap *map) {
    const weftp_MapHeader *header = map->header;
    if (is_noted(world, map->edition)) return true;
    size_t count = weft_map_tileset_notes_count(world);
    if (!weft_map_tileset_notes_resize(world, count + header->tilesets)) return false;
    for (uint32_t i = 0; i < header->tilesets; i++) {
        weft_MapTilesetNote *note = &weft_map_tileset_notes_mut(world)[count + i];
        note->edition = map->edition;
        note->first_id = map->tilesets[i].first_id;
        snprintf(note->name, NAME_ROOM, "%s", map->texts + map->tilesets[i].about.name);
    }
    weft_MapObjectsNote run = {map->edition, 0, 0};
    for (uint32_t i = 0; i < header->objects.count; i++) {
        uint32_t id = map->spawns[map->words[header->objects.first + i]].object_id;
        if (id != run.last + 1 && !note_run(world, run)) return false;
        run = (weft_MapObjectsNote){map->edition, id == run.last + 1 ? run.first : id, id};
    }
    return note_run(world, run);
}

/* An edition's runs lie together, in order. One with no notes is taken to have had everything. */
weftp_KnownObjects weftp_objects_of_edition(const weft_World *world, uint64_t edition) {
    const weft_MapObjectsNote *notes = weft_map_objects_notes_get(world);
    weftp_KnownObjects known = {world, 0, 0};
    while (known.first < weft_map_objects_notes_count(world) &&
           notes[known.first].edition != edition)
        known.first++;
    for (known.end = known.first;
         known.end < weft_map_objects_notes_count(world) && notes[known.end].edition == edition;)
        known.end++;
    return known;
}

bool weftp_is_new_object(const void *known_objects, uint32_t id) {
    const weftp_KnownObjects *known = known_objects;
    const weft_MapObjectsNote *notes = weft_map_objects_notes_get(known->world);
    for (size_t below = known->first, above = known->end; below < above;) {
        size_t middle = (below + above) / 2;
        if (id > notes[middle].last)
            below = middle + 1;
        else if (id < notes[middle].first)
            above = middle;
        else
            return false;
    }
    return known->first < known->end;
}

static bool has_name(const weftp_LoadedMap *map, uint32_t tileset,
                     const weft_MapTilesetNote *note) {
    return strncmp(map->texts + map->tilesets[tileset].about.name, note->name, NAME_ROOM - 1) == 0;
}

/* Namesakes pair off in order. One that was renamed is known by its place, if that has a new name.
 */
static uint32_t find_successor(const weftp_LoadedMap *map, const weft_MapTilesetNote *notes,
                               uint32_t count, uint32_t place) {
    uint32_t namesakes = 0;
    for (uint32_t i = 0; i < place; i++)
        namesakes += strncmp(notes[i].name, notes[place].name, NAME_ROOM - 1) == 0;
    for (uint32_t i = 0; i < map->header->tilesets; i++)
        if (has_name(map, i, &notes[place]) && namesakes-- == 0) return i;
    bool is_renamed = count == map->header->tilesets;
    for (uint32_t i = 0; is_renamed && i < count; i++)
        is_renamed = !has_name(map, place, &notes[i]);
    return is_renamed ? place : WEFTP_NONE;
}

static void pair_tilesets(weft_World *world, weftp_Renumbering *renumbering) {
    const weft_MapTilesetNote *notes = weft_map_tileset_notes_get(world);
    size_t total = weft_map_tileset_notes_count(world), first = 0;
    uint32_t count = 0;
    while (first < total && notes[first].edition != renumbering->edition) first++;
    while (first + count < total && notes[first + count].edition == renumbering->edition &&
           count < MOST_TILESETS)
        count++;
    weftp_Heap heap = weftp_world_heap(world);
    renumbering->tilesets.count = 0;
    for (uint32_t i = 0; i < count; i++) {
        weftp_OldTileset old = {notes[first + i].first_id,
                                find_successor(renumbering->map, notes + first, count, i)};
        if (!WEFTP_PUSH(&heap, renumbering->tilesets, old))
            weft_fail(world, "out of memory for the tiles of a map");
    }
}

uint32_t weftp_renumber_tile(weft_World *world, weftp_Renumbering *renumbering, uint64_t edition,
                             const weftp_LoadedMap *map, uint32_t tile) {
    if (renumbering->edition != edition || renumbering->map != map) {
        renumbering->edition = edition;
        renumbering->map = map;
        pair_tilesets(world, renumbering);
    }
    if (!renumbering->tilesets.count) return tile;
    uint32_t id = tile & WEFT_TILE_ID;
    for (size_t i = renumbering->tilesets.count; i-- > 0;) {
        weftp_OldTileset old = renumbering->tilesets.items[i];
        if (old.first_id > id) continue;
        if (old.successor == WEFTP_NONE) return 0;
        id = weftp_global_id(map, &map->tilesets[old.successor], id - old.first_id);
        return id ? id | (tile & ~WEFT_TILE_ID) : 0;
    }
    return 0;
}
