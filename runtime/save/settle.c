/* The last part of a load: makes the new world keep every promise that the runtime relies on. */
#include "loading.h"

static bool add_required(weftp_Loader *loader, uint32_t id) {
    const weft_World *world = loader->world;
    weft_IdList needs = weftp_store(world, id)->needs;
    for (uint32_t i = 0; i < needs.count; i++) {
        const uint32_t terms[] = {id, needs.ids[i]};
        for (weftp_Cursor cursor = weftp_cursor(world); weftp_cursor_next(&cursor, terms, 1, 1);)
            if (!weftp_load_component(loader, cursor.slot, needs.ids[i])) return false;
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

void weftp_warn_out_of_bounds(weftp_Loader *loader, uint32_t id) {
    const weft_World *world = loader->world;
    const weft_Type *type = weftp_store(world, id)->type;
    const weftp_Path path = {NULL, weftp_store(world, id)->name, 0};
    if (is_unbounded(type)) return;
    for (size_t i = 0; i < world->arrays[id].count; i++)
        check_bounds(loader, type, (const char *)world->arrays[id].items + i * type->size, &path);
    for (weftp_Cursor cursor = weftp_cursor(world); weftp_cursor_next(&cursor, &id, 1, 0);)
        check_bounds(loader, type, weftp_value_at(world, cursor.slot, id, type->size), &path);
}

static void settle_queue(weft_World *world, uint32_t id) {
    const weft_Store *event = weftp_store(world, id);
    if (!event->handlers.count) {
        weftp_free(world, world->arrays[id].items); /* with no room, later ones are dropped too */
        world->arrays[id] = (weftp_Array){0};
    }
    for (uint32_t h = 0; h < event->local_handlers.count; h++)
        world->events_seen[event->local_handlers.ids[h]] = world->arrays[id].count;
}

bool weftp_complete_loaded(weftp_Loader *loader) {
    weft_World *world = loader->world;
    loader->entity = weft_null_entity();
    if (!weftp_families_are_trees(world))
        return weftp_load_fail(loader, NULL, "its links between parents and children are broken");
    if (!weftp_add_gains(loader)) return false;
    for (uint32_t id = 0; id < world->schema->store_count; id++) {
        const weft_Store *store = weftp_store(world, id);
        if (store->kind == WEFT_COMPONENT && !add_required(loader, id)) return false;
        if (store->kind == WEFT_EVENT) settle_queue(world, id);
    }
    for (uint32_t id = 0; id < world->schema->store_count; id++)
        if (weftp_store(world, id)->kind == WEFT_SHADOW) drop_orphan_shadows(world, id);
    weftp_set_review_wait(world, loader->review_wait);
    world->has_holes = true;
    loader->completed_at = world->edits;
    return weftp_build_indexes(loader);
}

static bool upgrade(weftp_Loader *loader) {
    weft_Error cause = {"the upgrader gave no reason"};
    if (!loader->hooks.upgrader || loader->saved_version >= loader->world->schema->version)
        return true;
    bool done = loader->hooks.upgrader(loader->world, loader->saved_version, &cause);
    if (done && !weft_failure(loader->world)) return true;
    return weftp_load_fail(loader, NULL, "cannot upgrade it from version %u: %s",
                           (unsigned)loader->saved_version,
                           done ? weft_failure(loader->world) : cause.message);
}

bool weftp_settle_loaded(weftp_Loader *loader) {
    weft_World *world = loader->world;
    weftp_release_orphans(world);
    for (uint32_t i = 0; i < world->schema->module_count; i++)
        if (world->schema->modules[i].settle)
            world->schema->modules[i].settle(world, loader->format);
    if (weft_failure(world)) return weftp_load_fail(loader, NULL, "%s", weft_failure(world));
    if (!upgrade(loader)) return false;
    for (uint32_t id = 0; id < world->schema->store_count; id++)
        if (weftp_is_saved(weftp_store(world, id)) && weftp_store(world, id)->kind != WEFT_SHADOW)
            weftp_warn_out_of_bounds(loader, id);
    return true;
}
