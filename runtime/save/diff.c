/* Finds the first place where two worlds differ. It looks at what the hash does. */
#include "loading.h"

typedef struct Search {
    const weft_World *a, *b;
    weft_Difference *found;
} Search;

static bool report(const Search *search, const weftp_Path *path, const char *in_a,
                   const char *in_b) {
    weft_Difference *found = search->found;
    char place[128], owner[40] = "";
    weftp_format_path(path, true, place, sizeof place);
    const char *field = place + strlen(found->name);
    if (*found->name) snprintf(found->field, sizeof found->field, "%s", field + (*field == '.'));
    if (!weft_is_null(found->entity))
        snprintf(owner, sizeof owner, "entity %s: ", weftp_handle_text(found->entity).text);
    snprintf(found->message, sizeof found->message, "%s%.100s%s%.48s against %.48s", owner, place,
             *place ? ": " : "", in_a, in_b);
    return true;
}

static bool numbers_differ(const Search *search, const weftp_Path *path, uint64_t a, uint64_t b) {
    if (a == b) return false;
    char in_a[24], in_b[24];
    snprintf(in_a, sizeof in_a, "%llu", (unsigned long long)a);
    snprintf(in_b, sizeof in_b, "%llu", (unsigned long long)b);
    return report(search, path, in_a, in_b);
}

static void report_elements(const Search *search, const weftp_Path *path, const weft_Field *field,
                            const void *a, const void *b) {
    weft_Bytes texts[2] = {{0}, {0}};
    bool written = true;
    for (int side = 0; side < 2; side++) {
        weftp_Writer writer = {.bytes = &texts[side]};
        weftp_json_leaf(&writer, field, side ? b : a);
        written &= weftp_end_text(&writer);
    }
    report(search, path, written ? texts[0].data : "one value",
           written ? texts[1].data : "another");
    weft_bytes_free(&texts[0]);
    weft_bytes_free(&texts[1]);
}

typedef struct Comparing {
    const Search *search;
    const char *a, *b;
} Comparing;

static bool values_differ(const Search *search, const weft_Type *type, const char *a, const char *b,
                          const weftp_Path *path);

static bool same_length(void *context, weftp_Spot *spot) {
    const Comparing *pair = context;
    return !numbers_differ(pair->search, &(weftp_Path){spot->path, "count", 0}, spot->length,
                           weftp_length(spot->field, pair->b));
}

static bool same_leaf(void *context, const weftp_Spot *spot) {
    const Comparing *pair = context;
    const char *a = pair->a + spot->offset, *b = pair->b + spot->offset;
    if (weft_elements_equal(spot->field, a, b)) return true;
    report_elements(pair->search, spot->path, spot->field, a, b);
    return false;
}

static bool same_struct(void *context, const weftp_Spot *spot) {
    const Comparing *pair = context;
    return !values_differ(pair->search, spot->field->type, pair->a + spot->offset,
                          pair->b + spot->offset, spot->path);
}

static bool values_differ(const Search *search, const weft_Type *type, const char *a, const char *b,
                          const weftp_Path *path) {
    static const weftp_Visitor visitor = {
        .begin_field = same_length, .leaf = same_leaf, .structure = same_struct};
    return !weftp_visit(&visitor, &(Comparing){search, a, b}, type, a, path);
}

static bool components_differ(const Search *search, uint32_t slot_a, uint32_t slot_b) {
    for (uint32_t id = 0; id < search->a->schema->store_count; id++) {
        const weft_Store *store = weftp_store(search->a, id);
        if (!weftp_is_saved(store) || !weftp_in_columns(store)) continue;
        weftp_Column *a = weftp_column_at(search->a, id, slot_a),
                     *b = weftp_column_at(search->b, id, slot_b);
        bool in_a = weftp_present(a, slot_a), in_b = weftp_present(b, slot_b);
        const weftp_Path path = {NULL, store->name, 0};
        search->found->name = store->name;
        if (in_a != in_b)
            return report(search, &path, in_a ? "present" : "absent", in_b ? "present" : "absent");
        if (in_a && values_differ(search, store->type, weftp_cell(a, slot_a, a->size),
                                  weftp_cell(b, slot_b, b->size), &path))
            return true;
    }
    search->found->name = "";
    return false;
}

static const char *prefab_name(const weft_World *world, uint32_t origin) {
    const weft_Schema *schema = world->schema;
    return origin ? schema->prefab_names->items[schema->origins.ids[origin - 1]].name : "none";
}

static bool origins_differ(const Search *search) {
    uint32_t a = weftp_origin_of(search->a, search->found->entity);
    uint32_t b = weftp_origin_of(search->b, search->found->entity);
    return search->a->schema->has_version && a != b &&
           report(search, &(weftp_Path){NULL, "its prefab", 0}, prefab_name(search->a, a),
                  prefab_name(search->b, b));
}

/* Skips the gaps. */
static weft_Entity next_member(weftp_Members *members) {
    while (members->first != members->end && weft_is_null(members->first->entity)) members->first++;
    return members->first != members->end ? (members->first++)->entity : weft_null_entity();
}

/* Both worlds have the same values by now, and so the same groups. */
static bool key_orders_differ(const Search *search, uint32_t id) {
    for (weftp_Cursor cursor = weftp_cursor(search->a); weftp_cursor_next(&cursor, &id, 1, 0);) {
        weft_Entity entity = weftp_entity_at(search->a, cursor.slot);
        weftp_Members a = weftp_group_led_by(search->a, id, cursor.slot);
        weftp_Members b = weftp_group_led_by(search->b, id, search->b->records[entity.index].slot);
        for (weft_Entity member; !weft_is_null(member = next_member(&a));) {
            if (weft_same(member, next_member(&b))) continue;
            const char *name =
                weftp_store(search->a, weftp_store(search->a, id)->indexed->component)->name;
            search->found->entity = member;
            search->found->name = name;
            return report(search, &(weftp_Path){NULL, name, 0}, "earlier",
                          "later among those with its key");
        }
    }
    return false;
}

static weftp_Record record_of(const weft_World *world, uint32_t index) {
    return index < world->record_count ? world->records[index] : (weftp_Record){0, WEFTP_NONE};
}

static uint32_t index_count(const Search *search) {
    return search->a->record_count > search->b->record_count ? search->a->record_count
                                                             : search->b->record_count;
}

static bool entities_differ(const Search *search) {
    for (uint32_t index = 0; index < index_count(search); index++) {
        weftp_Record a = record_of(search->a, index), b = record_of(search->b, index);
        bool in_a = a.generation % 2;
        if (!in_a && b.generation % 2 == 0) continue;
        search->found->entity = (weft_Entity){index, in_a ? a.generation : b.generation};
        if (a.generation != b.generation)
            return report(search, NULL, in_a ? "alive" : "dead", in_a ? "dead" : "alive");
        if (components_differ(search, a.slot, b.slot) || origins_differ(search)) return true;
    }
    search->found->entity = weft_null_entity();
    return false;
}

static bool arrays_differ(const Search *search, uint32_t id) {
    const weft_Store *store = weftp_store(search->a, id);
    const weftp_Array *a = &search->a->arrays[id], *b = &search->b->arrays[id];
    const weftp_Path path = {NULL, store->name, 0};
    size_t count = weftp_saved_count(search->a, id);
    search->found->name = store->name;
    if (numbers_differ(search, &(weftp_Path){&path, "count", 0}, count,
                       weftp_saved_count(search->b, id)))
        return true;
    for (size_t i = 0, size = store->type->size; i < count; i++) {
        const weftp_Path indexed = {&path, NULL, i};
        if (values_differ(search, store->type, (char *)a->items + i * size,
                          (char *)b->items + i * size,
                          store->kind == WEFT_SINGLETON ? &path : &indexed))
            return true;
    }
    for (uint32_t h = 0; h < store->handlers.count; h++) {
        uint32_t system = store->handlers.ids[h];
        if (numbers_differ(search, &(weftp_Path){&path, "seen", 0}, search->a->events_seen[system],
                           search->b->events_seen[system]))
            return true;
    }
    search->found->name = "";
    return false;
}

/* Row order and the free list decide the future, though no value shows them. */
static bool storage_differs(const Search *search) {
    const weftp_Path rows = {NULL, "the row or next free index", 0},
                     generations = {NULL, "the generation", 0};
    for (uint32_t index = 0; index < index_count(search); index++) {
        weftp_Record a = record_of(search->a, index), b = record_of(search->b, index);
        if (numbers_differ(search, &(weftp_Path){&generations, NULL, index}, a.generation,
                           b.generation) ||
            numbers_differ(search, &(weftp_Path){&rows, NULL, index}, a.slot, b.slot))
            return true;
    }
    return numbers_differ(search, &(weftp_Path){NULL, "the first free index", 0},
                          search->a->first_free, search->b->first_free);
}

bool weft_worlds_differ(const weft_World *a, const weft_World *b, weft_Difference *first) {
    weft_Difference unused;
    const Search search = {a, b, first ? first : &unused};
    *search.found = (weft_Difference){.name = ""};
    if (a->schema != b->schema)
        return report(&search, &(weftp_Path){NULL, "the schema", 0}, a->schema->name,
                      b->schema->name);
    if (entities_differ(&search)) return true;
    for (uint32_t i = 0; i < a->schema->indexes.count; i++)
        if (key_orders_differ(&search, a->schema->indexes.ids[i])) return true;
    for (uint32_t id = 0; id < a->schema->store_count; id++)
        if (weftp_is_saved(weftp_store(a, id)) && arrays_differ(&search, id)) return true;
    return numbers_differ(&search, &(weftp_Path){NULL, "the seed", 0}, a->seed, b->seed) ||
           numbers_differ(&search, &(weftp_Path){NULL, "the step", 0}, a->steps, b->steps) ||
           storage_differs(&search);
}
