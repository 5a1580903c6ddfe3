/* New values for a world's prefabs. */
#include <stdlib.h>

#include "tuning.h"

/* One block holds the trees and all that they point to. Without a block, this only measures. */
typedef struct Arena {
    char *block;
    size_t used;
} Arena;

static void *copy_into(Arena *arena, const void *data, size_t size) {
    char *copy = arena->block && size ? memcpy(arena->block + arena->used, data, size) : NULL;
    arena->used += (size + 15) / 16 * 16;
    return copy;
}

static weft_PrefabTree *copy_trees(const weft_World *world, Arena *arena) {
    const weft_PrefabTree *trees = weft_prefab_trees(world);
    uint32_t count = weft_schema(world)->prefab_names->count;
    weft_PrefabTree *copies = copy_into(arena, trees, count * sizeof *trees);
    for (uint32_t t = 0; t < count; t++) {
        weft_PrefabNode *nodes =
            copy_into(arena, trees[t].nodes, trees[t].node_count * sizeof *nodes);
        if (copies) copies[t].nodes = nodes;
        for (uint32_t n = 0; n < trees[t].node_count; n++) {
            const weft_PrefabNode *node = &trees[t].nodes[n];
            weft_PrefabPart *parts =
                copy_into(arena, node->parts, node->part_count * sizeof *parts);
            if (nodes) nodes[n].parts = parts;
            for (uint32_t p = 0; p < node->part_count; p++) {
                size_t size = weftp_store(world, node->parts[p].component)->type->size;
                const void *value = copy_into(arena, node->parts[p].value, size);
                if (parts) parts[p].value = value;
            }
        }
    }
    return copies;
}

static bool read_node(weftp_Loader *loader, weft_PrefabNode *node, const json_t *json) {
    /* A child may have become another prefab that has the same components. */
    const char *base = json_string_value(json_object_get(json, "prefab"));
    const weft_Named *named =
        base ? weftp_find_named(weft_schema(loader->world)->prefab_names, base) : NULL;
    if (node->path) node->prefab = named ? named->id : 0;

    weftp_Conversion conversion = {.loader = loader};
    bool complete =
        json_is_object(json) && json_object_size(json) == node->part_count + (named != NULL);
    for (uint32_t p = 0; complete && p < node->part_count; p++) {
        weft_PrefabPart *part = (weft_PrefabPart *)&node->parts[p];
        const weft_Store *store = weftp_store(loader->world, part->component);
        const json_t *value = weftp_by_name(json, store->module, store->name);
        complete = value != NULL;
        if (!value) break;
        weftp_convert(&conversion, store->type, value, (void *)part->value,
                      &(weftp_Path){NULL, store->name, 0});
        part->has_links = weftp_has_links(store->type, part->value);
    }
    if (!complete) weftp_load_fail(loader, NULL, "this prefab has changed, which needs a rebuild");
    return !loader->failed;
}

/* The generator writes a link as the number of a node, which is read as a scene's id is. */
static bool label_nodes(weftp_Loader *loader, uint32_t count) {
    loader->labels = json_object();
    for (uint32_t node = 0; node < count; node++) {
        char label[16];
        snprintf(label, sizeof label, "%u", (unsigned)node);
        if (!weftp_add_label(loader, label, (weft_Entity){node + 1, 0})) return false;
    }
    return true;
}

static bool read_tree(weftp_Loader *loader, weft_PrefabTree *tree, const json_t *nodes) {
    if (json_array_size(nodes) != tree->node_count) nodes = NULL;
    bool done = label_nodes(loader, tree->node_count);
    for (uint32_t n = 0; done && n < tree->node_count; n++) {
        done = read_node(loader, (weft_PrefabNode *)&tree->nodes[n], json_array_get(nodes, n));
        for (uint32_t p = 0; p < tree->nodes[n].part_count; p++)
            tree->has_links_or_keys |= tree->nodes[n].parts[p].has_links;
    }
    json_decref(loader->labels);
    return done;
}

static bool read_trees(weft_World *world, const json_t *json, weft_PrefabTree *trees,
                       weft_Error *error) {
    const weft_Names *names = weft_schema(world)->prefab_names;
    for (uint32_t t = 0; t < names->count; t++) {
        const weft_Named *prefab = &names->items[t];
        weftp_Loader loader = {world, prefab->name, error, .is_scene = true};
        if (!read_tree(&loader, &trees[t], weftp_by_name(json, prefab->module, prefab->name)))
            return false;
    }
    return true;
}

static const char block_key = 0;

static void release_block(weft_World *world, void *block) {
    (void)world;
    free(*(void **)block);
}

bool weftp_tune_prefabs(weft_World *world, const json_t *prefabs, weftp_Tuned *tuned,
                        weft_Error *error) {
    Arena measure = {NULL, 0};
    copy_trees(world, &measure);
    void **kept = weft_scratch(world, &block_key, sizeof *kept, release_block);
    Arena arena = {kept ? malloc(measure.used + 1) : NULL, 0};
    if (!arena.block) return weft_error(error, "out of memory for the prefabs");

    weft_PrefabTree *trees = copy_trees(world, &arena);
    if (trees && !(read_trees(world, prefabs, trees, error) &&
                   weftp_retune_entities(world, trees, tuned, error))) {
        free(arena.block);
        return false;
    }
    weft_set_prefab_trees(world, trees);
    free(*kept);
    *kept = arena.block;
    return true;
}
