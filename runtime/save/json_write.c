/* Writes a JSON save: a component to a line, so that it reads and diffs well. */
#include <stdlib.h>

#include "saving.h"

typedef struct Output {
    weft_Writer *writer;
    const weft_World *world;
    bool *bare;    /* by id: its name needs no module */
    uint32_t *ids; /* of the stores that the current page has, in order */
    uint32_t id_count;
    bool all; /* unsaved data too */
    weft_Error *error;
} Output;

static bool begin_output(Output *output, weft_Writer *writer, const weft_World *world) {
    uint32_t count = world->schema->store_count;
    *output = (Output){.writer = writer, .world = world};
    output->bare = calloc(count, sizeof(bool));
    output->ids = calloc(count, sizeof(uint32_t));
    writer->failed |= !output->bare || !output->ids;
    /* Only an import's name can be hidden. */
    uint32_t own = world->schema->modules[world->schema->module_count - 1].first_id;
    for (uint32_t id = 0; id < count && !writer->failed; id++)
        output->bare[id] = id >= own || weft_owns_store_name(world->schema, id);
    return !writer->failed;
}

static void put_key(const Output *output, const char *before, uint32_t id) {
    const weft_Store *store = weft_store(output->world, id);
    weft_put_text(output->writer, before);
    weft_put_text(output->writer, "\"");
    if (!output->bare[id]) weft_print(output->writer, "%s.", store->module);
    weft_put_text(output->writer, store->name);
    weft_put_text(output->writer, "\": ");
}

static void list_components(Output *output, uint32_t page) {
    output->id_count = 0;
    for (uint32_t id = WEFT_FIRST_SCHEMA_ID; id < output->world->schema->store_count; id++) {
        const weft_Store *store = weft_store(output->world, id);
        if (store->kind == WEFT_COMPONENT && (output->all || !store->unsaved) &&
            weft_column(output->world, id, page) != &weft_no_column)
            output->ids[output->id_count++] = id;
    }
}

/* Lists what a watching system has yet to see: null for an addition, else the value it last saw. */
static void write_unseen(const Output *output, uint32_t slot) {
    const weft_World *world = output->world;
    bool any = false;
    for (uint32_t i = 0; i < output->id_count; i++) {
        const weft_Store *store = weft_store(world, output->ids[i]);
        weft_Column *column = weft_column_at(world, output->ids[i], slot);
        for (uint32_t s = 0; s < store->shadows.count && weft_present(column, slot); s++) {
            uint32_t id = store->shadows.ids[s];
            const weft_Type *type = weft_store(world, id)->type;
            weft_Column *shadow = weft_column_at(world, id, slot);
            const void *seen =
                weft_present(shadow, slot) ? weft_cell(shadow, slot, type->size) : NULL;
            if (seen && weft_values_equal(type, seen, weft_cell(column, slot, column->size)))
                continue;
            put_key(output, any ? ", " : ",\n      \"unseen\": {", id);
            if (seen) weft_json_value(output->writer, type, seen, false);
            if (!seen) weft_put_text(output->writer, "null");
            any = true;
        }
    }
    if (any) weft_put_text(output->writer, "}");
}

static bool write_entity(const Output *output, uint32_t slot) {
    const weft_World *world = output->world;
    weft_Writer *writer = output->writer;
    weft_Entity entity = weft_entity_at(world, slot), first = weft_first_child(world, entity);
    weft_print(writer, "    {\n      \"id\": \"%s\"", weft_handle_text(entity).text);
    if (output->all && !weft_is_null(weft_parent(world, entity)))
        weft_print(writer, ",\n      \"parent\": \"%s\"",
                   weft_handle_text(weft_parent(world, entity)).text);
    for (weft_Entity child = first; !weft_is_null(child); child = weft_next_sibling(world, child)) {
        weft_put_text(writer, weft_same(child, first) ? ",\n      \"children\": [" : ", ");
        weft_print(writer, "\"%s\"", weft_handle_text(child).text);
    }
    if (!weft_is_null(first)) weft_put_text(writer, "]");
    for (uint32_t i = 0; i < output->id_count; i++) {
        const weft_Store *store = weft_store(world, output->ids[i]);
        weft_Column *column = weft_column_at(world, output->ids[i], slot);
        if (!weft_present(column, slot)) continue;
        put_key(output, ",\n      ", output->ids[i]);
        weft_json_value(writer, store->type, weft_cell(column, slot, column->size), output->all);
        if (!output->all && !weft_check_writer(writer, entity, store->name, output->error))
            return false;
    }
    if (!output->all) write_unseen(output, slot);
    weft_put_text(writer, "\n    }");
    return true;
}

static bool write_entities(Output *output) {
    const uint32_t alive = WEFT_ALIVE;
    uint32_t page = WEFT_NONE;
    weft_put_text(output->writer, ",\n  \"entities\": [");
    for (weft_Cursor cursor = weft_cursor(output->world);
         weft_cursor_next(&cursor, &alive, 1, 0);) {
        weft_put_text(output->writer, page == WEFT_NONE ? "\n" : ",\n");
        if (page != cursor.slot / WEFT_PAGE_ROWS)
            list_components(output, cursor.slot / WEFT_PAGE_ROWS);
        page = cursor.slot / WEFT_PAGE_ROWS;
        if (!write_entity(output, cursor.slot)) return false;
    }
    weft_put_text(output->writer, "\n  ]");
    return true;
}

static bool write_section(const Output *output, const char *section, weft_StoreKind kind) {
    weft_Writer *writer = output->writer;
    bool any = false;
    for (uint32_t id = 0; id < output->world->schema->store_count; id++) {
        const weft_Store *store = weft_store(output->world, id);
        const weft_Array *array = &output->world->arrays[id];
        if (store->kind != kind || store->unsaved || !array->count) continue;
        if (!any) weft_print(writer, ",\n  \"%s\": {", section);
        put_key(output, any ? ",\n    " : "\n    ", id);
        for (size_t i = 0; i < array->count; i++) {
            if (kind != WEFT_SINGLETON) weft_put_text(writer, i ? ",\n      " : "[\n      ");
            weft_json_value(writer, store->type, (char *)array->items + i * store->type->size,
                            false);
        }
        if (kind != WEFT_SINGLETON) weft_put_text(writer, "\n    ]");
        if (!weft_check_writer(writer, weft_null_entity(), store->name, output->error))
            return false;
        any = true;
    }
    if (any) weft_put_text(writer, "\n  }");
    return true;
}

bool weft_write_json(weft_Writer *writer, const weft_World *world, weft_Error *error) {
    Output output;
    bool done = true;
    if (begin_output(&output, writer, world)) {
        output.error = error;
        weft_print(writer,
                   "{\n  \"weft\": %d,\n  \"schema\": \"%s\",\n  \"seed\": ", WEFT_SAVE_VERSION,
                   world->schema->name);
        weft_json_u64(writer, world->seed);
        weft_put_text(writer, ",\n  \"step\": ");
        weft_json_u64(writer, world->steps);
        done = write_section(&output, "singletons", WEFT_SINGLETON) && write_entities(&output) &&
               write_section(&output, "buffers", WEFT_BUFFER) &&
               write_section(&output, "events", WEFT_EVENT);
        if (done) weft_write_json_storage(writer, world, output.bare);
        weft_put_text(writer, "\n}\n");
        weft_end_text(writer);
    }
    free(output.bare);
    free(output.ids);
    return done && weft_check_writer(writer, weft_null_entity(), "unseen", error);
}

bool weft_dump_entity(const weft_World *world, weft_Entity entity, weft_Bytes *out) {
    weft_Writer writer = {.bytes = out};
    uint32_t slot = 0;
    out->size = 0;
    if (!weft_locate(world, entity, &slot)) return false;
    Output output;
    if (begin_output(&output, &writer, world)) {
        output.all = true;
        list_components(&output, slot / WEFT_PAGE_ROWS);
        write_entity(&output, slot);
    }
    free(output.bare);
    free(output.ids);
    return weft_end_text(&writer);
}
