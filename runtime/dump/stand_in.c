#include "stand_in.h"

/* The limits of a schema. */
enum { LARGEST_COMPONENT = 256 << 10, LARGEST_TYPE = 16 << 20 };

static const weft_Store BUILT_IN_STORES[WEFT_FIRST_SCHEMA_ID] = {
    {"nothing", "weft", .type = &weft_tag_type, .unsaved = true},
    {"alive", "weft", .type = &weft_index_type},
    {"Family", "weft.core", .kind = WEFT_COMPONENT, .type = &weft_family_type},
    {"target", "weft", .type = &weft_tag_type, .unsaved = true}};
static const weft_Names NO_PREFABS = {0};
static const weft_Module NO_MODULE = {0};
static const weft_Schema EMPTY_SCHEMA = {.name = "",
                                         .module_count = 1,
                                         .store_count = WEFT_FIRST_SCHEMA_ID,
                                         .modules = &NO_MODULE,
                                         .stores = BUILT_IN_STORES,
                                         .prefab_names = &NO_PREFABS};

bool weftp_open_stand_in(weftp_StandIn *stand_in, const weft_WorldDesc *desc) {
    *stand_in = (weftp_StandIn){EMPTY_SCHEMA, .owner = weft_world_create(&EMPTY_SCHEMA, desc)};
    return stand_in->owner != NULL;
}

void weftp_close_stand_in(weftp_StandIn *stand_in) {
    for (size_t i = 0; i < stand_in->blocks.count; i++)
        weftp_free(stand_in->owner, stand_in->blocks.items[i]);
    WEFTP_RELEASE(NULL, stand_in->blocks);
    weft_world_destroy(stand_in->owner);
}

static void *allocate(weftp_StandIn *stand_in, size_t count, size_t size) {
    void *block = weftp_allocate_zeroed(stand_in->owner, count, size);
    if (block && WEFTP_PUSH(NULL, stand_in->blocks, block)) return block;
    weftp_free(stand_in->owner, block);
    return NULL;
}

/* What has been made so far of a description, in its order. */
typedef struct Rebuild {
    weftp_StandIn *stand_in;
    const weftp_Description *description;
    weft_Names *names;
    const weft_Type **types;
    uint32_t *ids; /* of its stores */
} Rebuild;

static bool rebuild_names(weftp_StandIn *stand_in, const weft_Names *saved, weft_Names *names) {
    weft_Named *items = allocate(stand_in, saved->count, sizeof *items);
    uint32_t bucket_count = 2;
    while (bucket_count / 2 < saved->count) bucket_count *= 2;
    uint32_t *buckets = saved->buckets ? allocate(stand_in, bucket_count, sizeof *buckets) : NULL;
    if (!items || (saved->buckets && !buckets)) return false;
    *names = (weft_Names){saved->count, items, buckets, bucket_count - 1};
    for (uint32_t i = 0; i < saved->count; i++) {
        items[i] = saved->items[i];
        if (!*items[i].module) items[i].module = NULL;
        /* They are sorted by id, and an enum's ids are its places. */
        if (buckets ? i && items[i].id == items[i - 1].id : items[i].id != i) return false;
        if (!buckets) continue;
        uint32_t probe = items[i].id;
        while (buckets[probe & names->bucket_mask]) probe++;
        buckets[probe & names->bucket_mask] = i + 1;
    }
    return true;
}

static uint64_t round_up(uint64_t size, uint64_t multiple) {
    return (size + multiple - 1) / multiple * multiple;
}

/* Gives the size of the struct so far. Each field starts where any element may. */
static uint64_t place_field(const Rebuild *rebuild, weft_Field *field, uint64_t size) {
    const weftp_Description *description = rebuild->description;
    if (field->type) field->type = rebuild->types[field->type - description->types];
    if (field->type) field->size = field->type->size;
    if (field->names) field->names = &rebuild->names[field->names - description->names];
    if (field->shape == WEFT_LIST) {
        field->count_offset = (uint32_t)size;
        size += sizeof(uint64_t);
    }
    field->offset = (uint32_t)size;
    return round_up(size + (uint64_t)field->size * field->capacity, sizeof(uint64_t));
}

static const weft_Type *rebuild_type(const Rebuild *rebuild, const weft_Type *saved) {
    if (strcmp(saved->name, weft_vec2_type.name) == 0) return &weft_vec2_type;
    if (strcmp(saved->name, weft_color_type.name) == 0) return &weft_color_type;

    weft_Type *type = allocate(rebuild->stand_in, 1, sizeof *type);
    weft_Field *fields = allocate(rebuild->stand_in, saved->field_count, sizeof *fields);
    if (!type || !fields) return NULL;
    uint64_t size = 0;
    for (uint32_t f = 0; f < saved->field_count; f++) {
        fields[f] = saved->fields[f];
        /* A union's cases all start after its kind. */
        uint64_t end =
            place_field(rebuild, &fields[f], fields[f].of_case ? sizeof(uint64_t) : size);
        if (end > size) size = end;
        /* Twice the limit leaves room for the padding. */
        if (!fields[f].size || size > 2 * (uint64_t)LARGEST_TYPE) return NULL;
    }
    if (!size) size = sizeof(uint64_t);
    *type = (weft_Type){saved->name,
                        (uint32_t)size,
                        saved->field_count,
                        fields,
                        allocate(rebuild->stand_in, 1, (size_t)size),
                        .form = saved->form};
    for (uint32_t f = 0; f < saved->field_count; f++) fields[f].case_defaults = type->defaults;
    return type->defaults ? type : NULL;
}

static bool append_id(weftp_StandIn *stand_in, weft_IdList *list, uint32_t id) {
    uint32_t *ids = (uint32_t *)list->ids;
    bool is_full = (list->count & (list->count - 1)) == 0; /* its room is a power of two */
    if (is_full) ids = allocate(stand_in, (size_t)list->count * 2 + 1, sizeof *ids);
    if (!ids) return false;
    if (is_full && list->count) memcpy(ids, list->ids, list->count * sizeof *ids);
    ids[list->count] = id;
    *list = (weft_IdList){list->count + 1, ids};
    return true;
}

/* A shadow is called "system/Component", and follows the component that it watches. */
static bool link_shadow(weftp_StandIn *stand_in, uint32_t id) {
    weft_Store *shadow = &stand_in->stores[id];
    const char *slash = strchr(shadow->name, '/');
    for (uint32_t watched = id; slash && watched-- > WEFT_FIRST_SCHEMA_ID;) {
        weft_Store *component = &stand_in->stores[watched];
        if (component->kind != WEFT_COMPONENT || strcmp(component->name, slash + 1) != 0) continue;
        if (shadow->type->field_count && shadow->type != component->type) continue;
        return append_id(stand_in, &shadow->needs, watched) &&
               append_id(stand_in, &component->shadows, id);
    }
    return false;
}

static bool add_store(const Rebuild *rebuild, const weftp_SavedStore *saved) {
    weftp_StandIn *stand_in = rebuild->stand_in;
    if (strcmp(saved->module, BUILT_IN_STORES[WEFT_FAMILY].module) == 0) return true;
    uint32_t id = stand_in->schema.store_count++;
    weft_Store *store = &stand_in->stores[id];
    rebuild->ids[saved - rebuild->description->stores] = id;
    *store = (weft_Store){saved->name, saved->module, .kind = saved->kind,
                          .type = rebuild->types[saved->type - rebuild->description->types]};
    if (!weftp_in_columns(store)) return true;
    if (!store->type->field_count) store->type = &weft_tag_type;
    return store->type->size <= 2 * LARGEST_COMPONENT &&
           (store->kind != WEFT_SHADOW || link_shadow(stand_in, id));
}

/* With no parts to its key, all its entities are one group, which keeps their order. */
static bool add_index(const Rebuild *rebuild, weftp_SavedIndex saved) {
    weftp_StandIn *stand_in = rebuild->stand_in;
    uint32_t component = rebuild->ids[saved.store], id = stand_in->schema.store_count++;
    weft_Key *key = allocate(stand_in, 1, sizeof *key);
    if (!key || !component) return false;
    *key = (weft_Key){component, .is_short = true};
    stand_in->stores[id] =
        (weft_Store){saved.suffix, "", .type = &weft_index_type, .unsaved = true, .indexed = key};
    return append_id(stand_in, &stand_in->stores[component].indexes, id) &&
           append_id(stand_in, &stand_in->schema.indexes, id);
}

static bool rebuild_node(const Rebuild *rebuild, weftp_SavedOrigin saved, weft_PrefabNode *node) {
    weft_PrefabPart *parts = allocate(rebuild->stand_in, saved.part_count, sizeof *parts);
    *node = (weft_PrefabNode){0, saved.part_count, parts, .path = strchr(saved.name, '/')};
    for (uint32_t i = 0; parts && i < saved.part_count; i++)
        parts[i].component = rebuild->ids[weftp_take_u32(&saved.parts)];
    return parts != NULL;
}

/* A root is called "module.Prefab", and its descendants follow it. */
static bool add_prefabs(const Rebuild *rebuild) {
    weftp_StandIn *stand_in = rebuild->stand_in;
    uint32_t count = rebuild->description->origin_count, roots = 0;
    weft_PrefabNode *nodes = allocate(stand_in, count, sizeof *nodes);
    weft_PrefabTree *trees = allocate(stand_in, count, sizeof *trees);
    weft_Named *items = allocate(stand_in, count, sizeof *items);
    weft_Names *names = allocate(stand_in, 1, sizeof *names);
    if (!nodes || !trees || !items || !names) return false;
    for (uint32_t i = 0; i < count; i++) {
        weftp_SavedOrigin saved = rebuild->description->origins[i];
        if (!rebuild_node(rebuild, saved, &nodes[i])) return false;
        if (!nodes[i].path) {
            const char *dot = strrchr(saved.name, '.');
            char *module = dot ? allocate(stand_in, (size_t)(dot - saved.name) + 1, 1) : NULL;
            if (!module) return false;
            items[roots] = (weft_Named){
                dot + 1, memcpy(module, saved.name, (size_t)(dot - saved.name)), .id = roots};
            trees[roots++] = (weft_PrefabTree){.nodes = &nodes[i], .first_origin = i + 1};
        }
        if (!roots || ++trees[roots - 1].node_count > WEFT_MAX_PREFAB_NODES ||
            !append_id(stand_in, &stand_in->schema.origins, roots - 1))
            return false;
    }
    *names = (weft_Names){roots, .items = items};
    stand_in->schema.prefab_names = names;
    stand_in->schema.prefabs = trees;
    return true;
}

bool weftp_add_stores(weftp_StandIn *stand_in, const weftp_Description *description) {
    Rebuild rebuild = {stand_in, description,
                       allocate(stand_in, description->names_count, sizeof(weft_Names)),
                       allocate(stand_in, description->type_count, sizeof(weft_Type *)),
                       allocate(stand_in, description->store_count, sizeof(uint32_t))};
    stand_in->stores =
        allocate(stand_in,
                 (size_t)description->store_count + description->index_count + WEFT_FIRST_SCHEMA_ID,
                 sizeof(weft_Store));
    if (!rebuild.names || !rebuild.types || !rebuild.ids || !stand_in->stores) return false;
    memcpy(stand_in->stores, BUILT_IN_STORES, sizeof BUILT_IN_STORES);
    stand_in->schema.stores = stand_in->stores;

    for (uint32_t i = 0; i < description->names_count; i++)
        if (!rebuild_names(stand_in, &description->names[i], &rebuild.names[i])) return false;
    for (uint32_t i = 0; i < description->type_count; i++)
        if (!(rebuild.types[i] = rebuild_type(&rebuild, &description->types[i]))) return false;
    for (uint32_t i = 0; i < description->store_count; i++)
        if (!add_store(&rebuild, &description->stores[i])) return false;
    for (uint32_t i = 0; i < description->index_count; i++)
        if (!add_index(&rebuild, description->indexes[i])) return false;
    if (!add_prefabs(&rebuild)) return false;
    stand_in->schema.version = description->version;

    /* No store is the root's, so any name may be hidden by a later one. */
    stand_in->module.first_id = stand_in->schema.store_count;
    stand_in->schema.modules = &stand_in->module;
    return true;
}

bool weftp_add_handlers(weftp_StandIn *stand_in, const weftp_SavedHandlers *handlers) {
    weft_System *systems = allocate(stand_in, handlers->count, sizeof *systems);
    for (uint32_t i = 0; systems && i < handlers->count; i++) {
        weftp_SavedHandler handler = handlers->items[i];
        const char *dot = strrchr(handler.name, '.');
        char *module = dot ? allocate(stand_in, (size_t)(dot - handler.name) + 1, 1) : NULL;
        if (!module || !handler.event ||
            !append_id(stand_in, &stand_in->stores[handler.event].handlers, i))
            return false;
        memcpy(module, handler.name, (size_t)(dot - handler.name));
        systems[i] = (weft_System){dot + 1, module, .handles = handler.event};
    }
    if (!systems) return false;
    stand_in->schema.systems = systems;
    stand_in->schema.system_count = (uint32_t)handlers->count;
    return true;
}
