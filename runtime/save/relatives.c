/* Finding the entities that were spawned with one, long after. */
#include "saving.h"

/* An entity, as a node of its prefab. */
typedef struct Member {
    const weft_World *world;
    const weft_PrefabTree *tree;
    weft_Entity entity;
    uint32_t node;
} Member;

static bool is_node(const Member *member, weft_Entity entity, uint32_t node) {
    return weftp_origin_of(member->world, entity) == member->tree->first_origin + node;
}

/* Null when there is none, or when the game has given the parent a second one. */
static weft_Entity only_child(const Member *member, weft_Entity parent, uint32_t node) {
    weft_Entity found = weft_null_entity();
    for (weft_Entity child = weft_first_child(member->world, parent); !weft_is_null(child);
         child = weft_next_sibling(member->world, child)) {
        if (!is_node(member, child, node)) continue;
        if (!weft_is_null(found)) return weft_null_entity();
        found = child;
    }
    return found;
}

/* The entity of another node, as far as the hierarchy still shows. A parent's node is before its
 * children's, so the later of two is never above the other. */
static weft_Entity find_relative(Member member, uint32_t node) {
    while (member.node > node) {
        member.entity = weft_parent(member.world, member.entity);
        member.node = member.tree->nodes[member.node].parent;
        if (!is_node(&member, member.entity, member.node)) return weft_null_entity();
    }
    if (member.node == node) return member.entity;
    return only_child(&member, find_relative(member, member.tree->nodes[node].parent), node);
}

static void resolve_link(void *member, weft_Entity *link) {
    if (!link->index || !weft_is_null(*link)) return;
    weft_Entity relative = find_relative(*(const Member *)member, link->index - 1);
    if (!weft_is_null(relative)) *link = relative;
}

void weftp_link_relatives(const weft_World *world, weft_Entity entity, const weft_Type *type,
                          void *value) {
    uint32_t origin = weftp_origin_of(world, entity);
    const weft_PrefabTree *tree = weftp_origin_tree(world, origin);
    Member member = {world, tree, entity, origin - tree->first_origin};
    weftp_each_entity(type, value, resolve_link, &member);
}
