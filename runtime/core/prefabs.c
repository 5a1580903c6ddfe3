/* Which prefab an entity came from, and the links among a prefab's entities. */
#include "keys.h"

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

void weftp_resolve_links(const weft_Type *type, void *value, const weft_Entity *members) {
    weftp_each_entity(type, value, resolve_link, (void *)members);
}

bool weftp_link_members(weft_World *world, const weft_PrefabTree *tree,
                        const weft_Entity *members) {
    for (uint32_t node = 0; node < tree->node_count; node++) {
        uint32_t slot = world->records[members[node].index].slot;
        for (uint32_t i = 0; i < tree->nodes[node].part_count; i++) {
            weft_PrefabPart part = tree->nodes[node].parts[i];
            const weft_Type *type = weftp_store(world, part.component)->type;
            void *value = weftp_value_at(world, slot, part.component, type->size);
            if (part.has_links) weftp_resolve_links(type, value, members);
            if (!weftp_prepare_keys(world, slot, part.component, value)) return false;
            weftp_enter_keys(world, slot, part.component);
        }
    }
    return true;
}
