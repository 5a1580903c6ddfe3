/* Which prefab each entity came from, by name, and the components that a prefab has gained. */
#include "loading.h"

typedef struct OriginName {
    const weft_Named *prefab;
    const char *path;
} OriginName;

static OriginName name_of(const weft_Schema *schema, uint32_t origin) {
    uint32_t index = schema->origins.ids[origin - 1];
    const weft_PrefabTree *tree = &schema->prefabs[index];
    const char *path = tree->nodes[origin - tree->first_origin].path;
    return (OriginName){&schema->prefab_names->items[index], path ? path : ""};
}

void weftp_put_origin(weftp_Writer *writer, const weft_Schema *schema, uint32_t origin) {
    OriginName name = name_of(schema, origin);
    weftp_put_text(writer, name.prefab->module);
    weftp_put_text(writer, ".");
    weftp_put_text(writer, name.prefab->name);
    weftp_put_text(writer, name.path);
}

uint64_t weftp_origin_hash(const weft_Schema *schema, uint32_t origin) {
    OriginName name = name_of(schema, origin);
    return weftp_checksum(name.path, strlen(name.path), name.prefab->id);
}

void weftp_pack_origins(weftp_Writer *writer, const weft_World *world, uint32_t page) {
    weftp_Column *alive = weftp_column(world, WEFT_ALIVE, page);
    for (uint32_t row = 0, run; (run = weftp_next_run(alive->bits, &row)) != 0; row += run)
        weftp_put_numbers(writer, weftp_origins(alive) + row, sizeof(uint16_t), run);
}

static const weft_PrefabTree *find_tree(const weft_Schema *schema, const char *name,
                                        size_t length) {
    char text[256];
    snprintf(text, sizeof text, "%.*s", (int)(length < sizeof text ? length : 0), name);
    const weft_Named *named = weftp_find_named(schema->prefab_names, text);
    return named ? &schema->prefabs[named - schema->prefab_names->items] : NULL;
}

uint32_t weftp_find_exact_origin(const weft_Schema *schema, const char *name) {
    const char *path = name + strcspn(name, "/");
    const weft_PrefabTree *tree = find_tree(schema, name, (size_t)(path - name));
    for (uint32_t node = 0; tree && tree->first_origin && node < tree->node_count; node++)
        if (strcmp(tree->nodes[node].path ? tree->nodes[node].path : "", path) == 0)
            return tree->first_origin + node;
    return 0;
}

/* A child whose place is gone still comes from the prefab that it was named for. */
uint32_t weftp_find_origin(const weft_Schema *schema, const char *name) {
    uint32_t origin = weftp_find_exact_origin(schema, name);
    const char *label = strrchr(name, '/');
    if (origin || !label) return origin;
    const weft_PrefabTree *base = find_tree(schema, label + 1, strcspn(label + 1, "#"));
    return base ? base->first_origin : 0;
}

bool weftp_compare_origin(weftp_Loader *loader, const char *name, const bool *had) {
    const weft_World *world = loader->world;
    weftp_Heap heap = weftp_world_heap(world);
    uint32_t origin = weftp_find_exact_origin(world->schema, name);
    const weft_PrefabNode *node = weftp_origin_node(world, origin);
    for (uint32_t part = 0; node && part < node->part_count; part++) {
        uint32_t id = node->parts[part].component;
        if (!had[id] && weftp_is_saved(weftp_store(world, id)) &&
            !WEFTP_PUSH(&heap, loader->gains, ((weftp_Gain){origin, part})))
            return weftp_load_out_of_memory(loader);
    }
    return true;
}

static void null_if_unlinked(void *context, weft_Entity *link) {
    (void)context;
    if (weft_is_null(*link)) *link = weft_null_entity();
}

static bool gain(weftp_Loader *loader, uint32_t slot, weftp_Gain gained) {
    weft_World *world = loader->world;
    weft_PrefabPart part = weftp_origin_node(world, gained.origin)->parts[gained.part];
    const weft_Store *store = weftp_store(world, part.component);
    if (weftp_present(weftp_column_at(world, part.component, slot), slot)) return true;
    if (!world->schema->has_version) {
        const weftp_Path prefab = {NULL, name_of(world->schema, gained.origin).prefab->name, 0};
        weftp_load_warn(loader, &(weftp_Path){&prefab, store->name, 0},
                        "is new in this prefab; saved entities get it only if the schema has a "
                        "`version`");
        return true;
    }
    void *value = weftp_load_component(loader, slot, part.component);
    if (!value) return false;
    weftp_copy(value, part.value, store->type->size);
    if (part.has_links) {
        weftp_link_relatives(world, weftp_entity_at(world, slot), store->type, value);
        weftp_each_entity(store->type, value, null_if_unlinked, NULL);
    }
    return true;
}

bool weftp_add_gains(weftp_Loader *loader) {
    weft_World *world = loader->world;
    const weftp_Gain *gains = loader->gains.items;
    const uint32_t alive = WEFT_ALIVE;
    if (!loader->gains.count) return true;
    /* By origin, 1 more than the place of its first gain. */
    size_t *firsts = weftp_allocate_zeroed(world, world->schema->origins.count + 1, sizeof *firsts);
    if (!firsts) return weftp_load_out_of_memory(loader);
    for (size_t i = loader->gains.count; i-- > 0;) firsts[gains[i].origin] = i + 1;
    bool done = true;
    for (weftp_Cursor cursor = weftp_cursor(world);
         done && weftp_cursor_next(&cursor, &alive, 1, 0);) {
        uint32_t origin = weftp_origin_of(world, weftp_entity_at(world, cursor.slot));
        for (size_t i = firsts[origin] - 1;
             done && i < loader->gains.count && gains[i].origin == origin; i++)
            done = gain(loader, cursor.slot, gains[i]);
    }
    weftp_free(world, firsts);
    return done;
}
