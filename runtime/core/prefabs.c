#include "prefabs.h"

#include "keys.h"
#include "values/visit.h"

uint32_t weftp_origin_of(const weft_World *world, weft_Entity entity) {
    uint32_t slot = 0;
    if (!weftp_locate(world, entity, &slot)) return 0;
    return weftp_origins(weftp_column_at(world, WEFT_ALIVE, slot))[slot % WEFTP_PAGE_ROWS];
}

const weft_PrefabTree *weftp_origin_tree(const weft_World *world, uint32_t origin) {
    assert(origin > 0 && origin <= world->schema->origins.count);
    return &world->host->prefabs[world->schema->origins.ids[origin - 1]];
}

const weft_PrefabNode *weftp_origin_node(const weft_World *world, uint32_t origin) {
    if (!origin) return NULL;
    const weft_PrefabTree *tree = weftp_origin_tree(world, origin);
    return &tree->nodes[origin - tree->first_origin];
}

weft_Prefab weft_prefab_of(const weft_World *world, weft_Entity entity) {
    const weft_PrefabNode *node = weftp_origin_node(world, weftp_origin_of(world, entity));
    return node ? node->prefab : 0;
}

static void resolve_link(void *members, weft_Entity *entity) {
    if (entity->index && weft_is_null(*entity))
        *entity = ((const weft_Entity *)members)[entity->index - 1];
}

/* Resolves the links of one newly spawned tree, and enters its keys. */
static bool link_members(weft_World *world, const weft_PrefabTree *tree,
                         const weft_Entity *members) {
    for (uint32_t node = 0; node < tree->node_count; node++) {
        uint32_t slot = world->records[members[node].index].slot;
        for (uint32_t i = 0; i < tree->nodes[node].part_count; i++) {
            weft_PrefabPart part = tree->nodes[node].parts[i];
            const weft_Type *type = weftp_store(world, part.component)->type;
            void *value = weftp_value_at(world, slot, part.component, type->size);
            if (part.has_links) weftp_each_entity(type, value, resolve_link, (void *)members);
            if (!weftp_prepare_keys(world, slot, part.component, value)) return false;
            weftp_enter_keys(world, slot, part.component);
        }
    }
    return true;
}

/* Children are born in their root's pages, and move out when they are many. An index may still run
 * out of memory, so with keys every entity is remembered, to be taken back. */
bool weftp_spawn_families(weft_World *world, weftp_Home *home, const weft_PrefabTree *tree,
                          size_t count, weft_Entity *out, weftp_Mark mark) {
    weft_Entity few[WEFT_MAX_PREFAB_NODES], *all = few;
    size_t stride = tree->has_links_or_keys ? tree->node_count : 0, done = 0;
    if (count * stride > WEFT_MAX_PREFAB_NODES)
        all = weftp_allocate_zeroed(world, count * stride, sizeof *all);
    bool linked = all != NULL;
    for (; linked && done < count; done++) {
        weft_Entity *members = all + done * stride;
        for (uint32_t node = 0; node < tree->node_count; node++) {
            weftp_spawn_rows(world, home, tree, node, 1, &members[node]);
            if (node) weft_set_parent(world, members[node], members[tree->nodes[node].parent]);
        }
        if (out) out[done] = members[0];
        linked = !tree->has_links_or_keys || link_members(world, tree, members);
    }
    if (!linked) weftp_undo_spawns(world, mark, all, done * stride);
    if (all != few) weftp_free(world, all);
    return linked;
}
