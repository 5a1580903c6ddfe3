/* The life of a world's physics caches, and the matrix of layers. */
#include "space.h"

static const char scratch_key;

static void release(weft_World *world, void *scratch) {
    Space *space = scratch;
    weftp_Heap *heap = &space->heap;
    *heap = weftp_world_heap(world);
    weftp_release_blocks(space);
    weftp_release_grid(heap, &space->moving);
    weftp_release_grid(heap, &space->recent);
    weftp_release_grid(heap, &space->settled);
    weftp_release_solver(heap, &space->solver);
    void *lists[] = {space->contacts.items,   space->old_store.items,  space->taken.items,
                     space->merged.items,     space->touches.items,    space->pairs.items,
                     space->keys.items,       space->ids.items,        space->disturbed.items,
                     space->spare_keys.items, space->bouncy.items,     space->sleepy.items,
                     space->fast.items,       space->characters.items, space->bullets.items,
                     space->corrections.items};
    for (size_t i = 0; i < sizeof lists / sizeof *lists; i++) weft_reallocate(world, lists[i], 0);
    memset(space, 0, sizeof *space);
}

bool weftp_check_memory(Space *space) {
    if (!space->heap.exhausted) return true;
    if (space->pairs.overflowed)
        weft_fail(space->world,
                  "physics: more than %lu pairs of colliders overlap; spread out those that were "
                  "spawned on one spot",
                  (unsigned long)space->pairs.limit);
    else
        weft_fail(space->world, "physics ran out of memory");
    release(space->world, space);
    return false;
}

/* The default layer is declared first, and stands in for any that is unknown. */
uint8_t weftp_layer_index(const weft_World *world, weft_Layer layer) {
    int index = layer ? weft_names_index(weft_layer_names(world), layer) : 0;
    return (uint8_t)(index > 0 && index < MAX_LAYERS ? index : 0);
}

uint64_t weft_layer_mask(const weft_World *world, uint32_t layer) {
    return (uint64_t)1 << weftp_layer_index(world, layer);
}

static uint64_t mask_of(const weft_World *world, const weft_Layer *layers, uint32_t count) {
    uint64_t mask = 0;
    for (uint32_t i = 0; i < count; i++) mask |= weft_layer_mask(world, layers[i]);
    return mask;
}

static void build_matrix(Space *space) {
    const weft_World *world = space->world;
    const weft_Names *names = weft_layer_names(world);
    if (names->count > MAX_LAYERS)
        weft_fail(world, "the schema has %u layers, and physics allows %d, `default` included",
                  (unsigned)names->count, MAX_LAYERS);
    memset(space->collides, 0xff, sizeof space->collides);
    for (uint32_t layer = 0; layer < names->count && layer < MAX_LAYERS; layer++) {
        const weft_LayerRule *rule = weft_layer_entry(world, names->items[layer].id);
        uint64_t forbidden = mask_of(world, rule->ignores.items, rule->ignores.count);
        if (rule->only.count) forbidden |= ~mask_of(world, rule->only.items, rule->only.count);
        space->collides[layer] &= ~forbidden;
        EACH_BIT (other, forbidden) space->collides[other] &= ~weftp_bit(layer);
    }
}

static void set_up(Space *space, weft_World *world) {
    const uint32_t ids[PARTS] = {
        [PART_POSITION] = weft_Position_id(world),
        [PART_ROTATION] = weft_Rotation_id(world),
        [PART_INDEX] = WEFT_ALIVE,
        [PART_BODY] = weft_Body_id(world),
        [PART_CIRCLE] = weft_CircleCollider_id(world),
        [PART_BOX] = weft_BoxCollider_id(world),
        [PART_POLYGON] = weft_PolygonCollider_id(world),
        [PART_MATERIAL] = weft_Material_id(world),
        [PART_ONE_WAY] = weft_OneWay_id(world),
        [PART_SENSOR] = weft_Sensor_id(world),
        [PART_CHARACTER] = weft_Character_id(world),
        [PART_LOCAL] = weft_LocalTransform_id(world),
        [PART_VELOCITY] = weft_Velocity_id(world),
        [PART_SPIN] = weft_Spin_id(world),
        [PART_SLEEP] = weft_Sleep_id(world),
        [PART_FORCE] = weft_Force_id(world),
    };
    memcpy(space->part_ids, ids, sizeof ids);
    space->world = world;
    space->heap = weftp_world_heap(world);
    build_matrix(space);
}

Space *weftp_refresh(weft_World *world) {
    if (weft_Physics_id(world) == WEFT_NOTHING) return NULL;
    Space *space = weft_scratch(world, &scratch_key, sizeof *space, release);
    if (!space) {
        weft_fail(world, "physics ran out of memory");
        return NULL;
    }
    if (!space->world) set_up(space, world);
    /* Read without the checks on lookups, since a draw system's query may lead here. */
    const weft_Physics *settings = world->arrays[weft_Physics_id(world)].items;
    space->cell_size = valid_size(settings->cell_size) ? settings->cell_size : 0;
    weftp_mirror(space);
    if (!space->heap.exhausted) weftp_index(space);
    return weftp_check_memory(space) ? space : NULL;
}

const Space *weftp_space_to_query(const weft_World *world) {
    const Space *space = weft_find_scratch(world, &scratch_key);
    if (weft_stepping(world)) return space && space->world ? space : NULL;
    if (space && space->world && space->seen_steps == weft_step_count(world) &&
        space->seen_edits == weft_edit_count(world) &&
        space->seen_writes == weft_write_count(world) &&
        space->seen_timeline == weft_timeline(world))
        return space;
    /* Only caches change, and no system is running. */
    return weftp_refresh((weft_World *)world);
}

void weft_refresh_colliders(weft_World *world) {
    weft_follow_parents(world);
    weftp_refresh(world);
}
