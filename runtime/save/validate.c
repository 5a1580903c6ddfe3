/* The last part of a load: makes the new world keep every promise that the runtime relies on. */
#include "loading.h"

static bool links_agree(const weft_World *world, weft_Entity entity, const weftp_Family *family) {
    const weft_Entity links[] = {family->parent, family->first_child, family->last_child,
                                 family->previous, family->next};
    for (size_t i = 0; i < sizeof links / sizeof *links; i++)
        if (!weft_same(links[i], weft_null_entity()) && !weftp_family(world, links[i]))
            return false;
    const weftp_Family *parent = weftp_family(world, family->parent);
    const weftp_Family *first = weftp_family(world, family->first_child);
    const weftp_Family *previous = weftp_family(world, family->previous);
    const weftp_Family *next = weftp_family(world, family->next);
    if (!first != weft_is_null(family->last_child)) return false;
    if (first && (!weft_same(first->parent, entity) || !weft_is_null(first->previous)))
        return false;
    if (!parent) return !previous && !next;
    if (next && !weft_same(next->parent, family->parent)) return false;
    return weft_same(previous ? previous->next : parent->first_child, entity) &&
           weft_same(next ? next->previous : parent->last_child, entity);
}

static size_t count_descendants(const weft_World *world, weft_Entity root) {
    size_t count = 0;
    for (weft_Entity entity = root;
         !weft_is_null(entity = weft_next_descendant(world, root, entity));)
        count++;
    return count;
}

/* Links that agree can still form a ring, which no root reaches. */
static bool families_are_trees(const weft_World *world) {
    const uint32_t terms[] = {WEFT_FAMILY};
    for (weftp_Cursor cursor = weftp_cursor(world); weftp_cursor_next(&cursor, terms, 1, 0);) {
        weft_Entity entity = weftp_entity_at(world, cursor.slot);
        if (!links_agree(world, entity, weftp_family(world, entity))) return false;
    }
    size_t reached = 0;
    for (weftp_Cursor cursor = weftp_cursor(world); weftp_cursor_next(&cursor, terms, 1, 0);) {
        weft_Entity entity = weftp_entity_at(world, cursor.slot);
        if (weft_is_null(weft_parent(world, entity)))
            reached += 1 + count_descendants(world, entity);
    }
    return reached == weftp_count_matches(world, terms, 1, 0);
}

static bool add_required(weft_World *world, uint32_t id) {
    weft_IdList needs = weftp_store(world, id)->needs;
    for (uint32_t i = 0; i < needs.count; i++) {
        const uint32_t terms[] = {id, needs.ids[i]};
        for (weftp_Cursor cursor = weftp_cursor(world); weftp_cursor_next(&cursor, terms, 1, 1);)
            if (!weft_add(world, weftp_entity_at(world, cursor.slot), needs.ids[i])) return false;
    }
    return true;
}

static void drop_orphan_shadows(weft_World *world, uint32_t id) {
    const uint32_t terms[] = {id, weftp_store(world, id)->needs.ids[0]};
    for (weftp_Cursor cursor = weftp_cursor(world); weftp_cursor_next(&cursor, terms, 1, 1);)
        weftp_column_at(world, id, cursor.slot)->bits[weftp_word(cursor.slot)] &=
            ~weftp_bit(cursor.slot);
}

static bool is_unbounded(const weft_Type *type);

static bool field_is_unbounded(void *context, weftp_Spot *spot) {
    const weft_Field *field = spot->field;
    (void)context;
    spot->length = 0;
    return !field->has_min && !field->has_max && (!field->type || is_unbounded(field->type));
}

static bool is_unbounded(const weft_Type *type) {
    static const weftp_Visitor visitor = {.unsaved_too = true, .begin_field = field_is_unbounded};
    return weftp_visit(&visitor, NULL, type, NULL, NULL);
}

typedef struct Checking {
    weftp_Loader *loader;
    const char *value;
} Checking;

static void check_bounds(weftp_Loader *loader, const weft_Type *type, const char *value,
                         const weftp_Path *path);

static bool skip_unbounded(void *context, weftp_Spot *spot) {
    (void)context;
    if (!spot->field->type && !spot->field->has_min && !spot->field->has_max) spot->length = 0;
    return true;
}

static bool check_number(void *context, const weftp_Spot *spot) {
    const Checking *checking = context;
    const weft_Field *field = spot->field;
    double number = weftp_element_number(field, checking->value + spot->offset);
    if (field->has_min && number < field->min)
        weftp_load_warn(checking->loader, spot->path, "is below its min");
    if (field->has_max && number > field->max)
        weftp_load_warn(checking->loader, spot->path, "is above its max");
    return true;
}

static bool check_struct(void *context, const weftp_Spot *spot) {
    const Checking *checking = context;
    check_bounds(checking->loader, spot->field->type, checking->value + spot->offset, spot->path);
    return true;
}

static void check_bounds(weftp_Loader *loader, const weft_Type *type, const char *value,
                         const weftp_Path *path) {
    static const weftp_Visitor visitor = {true, skip_unbounded, check_number, check_struct, NULL};
    weftp_visit(&visitor, &(Checking){loader, value}, type, value, path);
}

static void warn_out_of_bounds(weftp_Loader *loader, uint32_t id) {
    const weft_World *world = loader->world;
    const weft_Type *type = weftp_store(world, id)->type;
    const weftp_Path path = {NULL, weftp_store(world, id)->name, 0};
    if (is_unbounded(type)) return;
    for (size_t i = 0; i < world->arrays[id].count; i++)
        check_bounds(loader, type, (const char *)world->arrays[id].items + i * type->size, &path);
    for (weftp_Cursor cursor = weftp_cursor(world); weftp_cursor_next(&cursor, &id, 1, 0);)
        check_bounds(loader, type, weftp_cursor_value(&cursor, id, type->size), &path);
}

bool weftp_validate_loaded(weftp_Loader *loader) {
    weft_World *world = loader->world;
    if (!families_are_trees(world))
        return weftp_load_fail(loader, NULL, "its links between parents and children are broken");
    for (uint32_t id = 0; id < world->schema->store_count; id++) {
        const weft_Store *store = weftp_store(world, id);
        if (!weftp_is_saved(store)) continue;
        if (store->kind == WEFT_COMPONENT && !add_required(world, id))
            return weftp_load_out_of_memory(loader);
        if (store->kind == WEFT_EVENT && !store->handlers.count) {
            weftp_free(world,
                       world->arrays[id].items); /* with no room, later ones are dropped too */
            world->arrays[id] = (weftp_Array){0};
        }
        if (store->kind == WEFT_SHADOW)
            drop_orphan_shadows(world, id);
        else
            warn_out_of_bounds(loader, id);
    }
    return true;
}
