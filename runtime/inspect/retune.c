/* Live entities follow the prefab node that they were spawned from. */
#include <stdlib.h>

#include "tuning.h"

static const void *resolved(const weft_World *world, weft_Entity entity,
                            const weft_PrefabPart *part, void *room) {
    const weft_Type *type = weftp_store(world, part->component)->type;
    if (!part->has_links) return part->value;
    weftp_link_relatives(world, entity, type, memcpy(room, part->value, type->size));
    return room;
}

typedef struct Retuning {
    weft_World *world;
    const weft_PrefabTree *trees; /* the new ones */
    bool *changed;                /* by origin */
    void *before, *after;         /* each with room for any component */
} Retuning;

static bool follow_part(const Retuning *retuning, weft_Entity entity, const weft_PrefabPart *before,
                        const weft_PrefabPart *after) {
    weft_World *world = retuning->world;
    uint32_t id = before->component;
    return weftp_follow(weftp_store(world, id)->type, before->value, after->value, NULL) &&
           weftp_follow_component(world, entity, id,
                                  resolved(world, entity, before, retuning->before),
                                  resolved(world, entity, after, retuning->after));
}

static bool follow_entity(const Retuning *retuning, weft_Entity entity) {
    const weft_World *world = retuning->world;
    uint32_t origin = weftp_origin_of(world, entity);
    if (!retuning->changed[origin]) return false;
    const weft_PrefabTree *tree = weftp_origin_tree(world, origin);
    uint32_t node = origin - tree->first_origin;
    const weft_PrefabNode *before = &tree->nodes[node];
    const weft_PrefabNode *after = &retuning->trees[tree - weft_prefab_trees(world)].nodes[node];
    bool changed = false;
    for (uint32_t p = 0; p < before->part_count; p++)
        changed |= follow_part(retuning, entity, &before->parts[p], &after->parts[p]);
    return changed;
}

static size_t count_changes(const weft_World *world, const weft_PrefabNode *before,
                            const weft_PrefabNode *after) {
    size_t count = 0;
    for (uint32_t p = 0; p < before->part_count; p++)
        count += weftp_follow(weftp_store(world, before->parts[p].component)->type,
                              before->parts[p].value, after->parts[p].value, NULL);
    return count;
}

/* Gives how many values differ. */
static size_t mark_changed_origins(const Retuning *retuning) {
    const weft_World *world = retuning->world;
    size_t total = 0;
    for (uint32_t t = 0; t < weft_schema(world)->prefab_names->count; t++) {
        const weft_PrefabTree *tree = &weft_prefab_trees(world)[t];
        for (uint32_t n = 0; n < tree->node_count; n++) {
            size_t count = count_changes(world, &tree->nodes[n], &retuning->trees[t].nodes[n]);
            if (tree->first_origin) retuning->changed[tree->first_origin + n] = count > 0;
            total += count;
        }
    }
    return total;
}

static size_t largest_component(const weft_Schema *schema) {
    size_t size = 1;
    for (uint32_t id = 0; id < schema->store_count; id++)
        if (schema->stores[id].kind == WEFT_COMPONENT && schema->stores[id].type->size > size)
            size = schema->stores[id].type->size;
    return size;
}

bool weftp_retune_entities(weft_World *world, const weft_PrefabTree *trees, weftp_Tuned *tuned,
                           weft_Error *error) {
    const weft_Schema *schema = weft_schema(world);
    size_t size = largest_component(schema);
    Retuning retuning = {world, trees, calloc(schema->origins.count + 1, sizeof(bool)),
                         malloc(size), malloc(size)};
    bool ready = retuning.changed && retuning.before && retuning.after;
    tuned->values = ready ? mark_changed_origins(&retuning) : 0;
    for (weft_Entity entity = weft_null_entity();
         ready && tuned->values && !weft_is_null(entity = weft_next_entity(world, entity));)
        tuned->entities += follow_entity(&retuning, entity);
    free(retuning.changed);
    free(retuning.before);
    free(retuning.after);
    return ready || weft_error(error, "out of memory for the prefabs");
}
