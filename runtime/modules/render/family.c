/* The rank and opacity of each member of a family. One walk finds them for the whole family, when a
 * member is first drawn, and they are kept until the hierarchy or what they come from is written.
 *
 * Any draw system leads here, so the checks on lookups are off. */
#ifndef NDEBUG
#define NDEBUG
#endif

#include "family.h"

#include "core/core.h"

typedef struct Member {
    uint64_t rank;
    float opacity;
    uint32_t version;
} Member;

typedef struct Cache {
    const weft_World *world;
    WEFTP_ARRAY(Member) members; /* by entity index; those of another version are out of date */
    uint32_t version;
    uint64_t lineage, epoch;
} Cache;

static const char cache_key;

bool weftp_families_touched_since(const weft_World *world, const uint32_t *ids, size_t count,
                                  uint64_t epoch) {
    for (uint32_t page = 0; page < world->page_count; page++) {
        const weftp_Column *links = weftp_column(world, WEFT_FAMILY, page);
        if (links == &weftp_no_column) continue;
        if (weftp_column_touched_since(&world->pages[page], links, epoch)) return true;
        for (size_t i = 0; i < count; i++)
            if (weftp_touched_since(weftp_column(world, ids[i], page)->stamps, epoch)) return true;
    }
    return false;
}

static float own_opacity(const weft_World *world, weft_Entity entity) {
    const weft_FamilyLook *look = weft_FamilyLook_get(world, entity);
    if (!look) return 1;
    if (weft_Hidden_has(world, entity) || !(look->opacity > 0)) return 0;
    return look->opacity < 1 ? look->opacity : 1;
}

bool weftp_is_hidden_by_family(const weft_World *world, weft_Entity entity) {
    if (!weftp_has_had_columns(world, weft_FamilyLook_id(world))) return false;
    for (; !weft_is_null(entity); entity = weft_parent(world, entity))
        if (own_opacity(world, entity) == 0) return true;
    return false;
}

uint64_t weftp_own_rank(const weft_World *world, weft_Entity entity) {
    const weft_DrawOrder *order = weft_DrawOrder_get(world, entity);
    return weftp_first_rank(order ? order->number : 0, entity);
}

/* A root that has no DrawOrder takes the place of its oldest descendant that has. */
static uint64_t rank_of_family(const weft_World *world, weft_Entity root) {
    if (weft_DrawOrder_has(world, root)) return weftp_own_rank(world, root);
    uint64_t least = WEFTP_FRONT_RANK;
    for (weft_Entity member = root; !weft_is_null(member);
         member = weft_next_descendant(world, root, member))
        if (weft_DrawOrder_has(world, member) && weftp_own_rank(world, member) < least)
            least = weftp_own_rank(world, member);
    return least == WEFTP_FRONT_RANK ? weftp_own_rank(world, root) : least;
}

/* Of an entity that is known to have relatives. */
static const weftp_Family *links_of(const weft_World *world, weft_Entity entity) {
    return weftp_value_of(world, entity, WEFT_FAMILY, sizeof(weftp_Family));
}

static WEFT_NOINLINE void walk_family(Cache *cache, weft_Entity member) {
    const weft_World *world = cache->world;
    weftp_Column *const *looks = world->columns[weft_FamilyLook_id(world)];
    Member *members = cache->members.items;
    while (!weft_is_null(links_of(world, member)->parent)) member = links_of(world, member)->parent;
    uint64_t rank = rank_of_family(world, member), last = rank + (1u << WEFTP_MEMBER_BITS) - 1;
    for (; !weft_is_null(member); rank += rank < last) {
        const weftp_Family *links = links_of(world, member);
        uint32_t slot = world->records[member.index].slot;
        float opacity = weft_is_null(links->parent) ? 1 : members[links->parent.index].opacity;
        if (weftp_present(looks[slot / WEFTP_PAGE_ROWS], slot))
            opacity *= own_opacity(world, member);
        members[member.index] = (Member){rank, opacity, cache->version};
        member = links->first_child;
        for (; weft_is_null(member) && !weft_is_null(links->parent);
             links = links_of(world, links->parent))
            member = links->next;
    }
}

static weftp_Look look_alone(void *world, weft_Entity entity) {
    return (weftp_Look){weftp_own_rank(world, entity), own_opacity(world, entity)};
}

static weftp_Look look_in_family(void *context, weft_Entity entity) {
    Cache *cache = context;
    uint32_t slot = cache->world->records[entity.index].slot;
    if (!weftp_present(weftp_column_at(cache->world, WEFT_FAMILY, slot), slot))
        return look_alone((void *)cache->world, entity);
    const Member *member = &cache->members.items[entity.index];
    if (member->version != cache->version) {
        /* A root alone needs no walk, however many children it has that are not drawn. */
        if (weft_is_null(links_of(cache->world, entity)->parent) &&
            weft_DrawOrder_has(cache->world, entity))
            return look_alone((void *)cache->world, entity);
        walk_family(cache, entity);
    }
    return (weftp_Look){member->rank, member->opacity};
}

static void release_cache(weft_World *world, void *memory) {
    weftp_free(world, ((Cache *)memory)->members.items);
}

/* NULL when memory runs out. It is no part of the world's state, and drawing is on one thread. */
static Cache *current_cache(const weft_World *world) {
    Cache *cache = weft_scratch((weft_World *)world, &cache_key, sizeof *cache, release_cache);
    weftp_Heap heap = weftp_world_heap(world);
    if (!cache || !WEFTP_RESERVE(&heap, cache->members, world->record_count)) return NULL;
    const uint32_t sources[] = {weft_FamilyLook_id(world), weft_Hidden_id(world),
                                weft_DrawOrder_id(world)};
    if (!cache->version || cache->lineage != world->lineage ||
        weftp_families_touched_since(world, sources, sizeof sources / sizeof *sources,
                                     cache->epoch)) {
        if (cache->version == UINT32_MAX) cache->members.count = cache->version = 0;
        cache->version++;
    }
    while (cache->members.count < world->record_count)
        cache->members.items[cache->members.count++] = (Member){0};
    cache->world = world;
    cache->lineage = world->lineage;
    cache->epoch = weftp_epoch(world);
    return cache;
}

weftp_Looks weftp_lend_looks(const weft_World *world) {
    Cache *cache = weftp_has_had_columns(world, WEFT_FAMILY) ? current_cache(world) : NULL;
    return (weftp_Looks){.orders = world->columns[weft_DrawOrder_id(world)],
                         .families = world->columns[WEFT_FAMILY],
                         .family_looks = world->columns[weft_FamilyLook_id(world)],
                         .look_in_family = cache ? look_in_family : look_alone,
                         .context = cache ? cache : (void *)world};
}
