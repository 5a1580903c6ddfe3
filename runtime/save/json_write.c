/* Writes a JSON save: a component to a line, so that it reads and diffs well. */
#include <stdlib.h>

#include "saving.h"

enum { BARE_ITEMS_IN_A_LINE = 16 };

typedef struct Output {
    weftp_Writer *writer;
    const weft_World *world;
    bool *bare;    /* by id: its name needs no module */
    uint32_t *ids; /* of the stores that the current page has, in order */
    uint32_t id_count;
    bool all;      /* unsaved data too */
    bool settings; /* only those */
    weft_Error *error;
} Output;

static bool begin_output(Output *output, weftp_Writer *writer, const weft_World *world) {
    uint32_t count = world->schema->store_count;
    *output = (Output){.writer = writer, .world = world};
    output->bare = calloc(count, sizeof(bool));
    output->ids = calloc(count, sizeof(uint32_t));
    writer->failed |= !output->bare || !output->ids;
    /* Only an import's name can be hidden. */
    uint32_t own = world->schema->modules[world->schema->module_count - 1].first_id;
    for (uint32_t id = 0; id < count && !writer->failed; id++)
        output->bare[id] = id >= own || weftp_owns_store_name(world->schema, id);
    return !writer->failed;
}

static void put_key(const Output *output, const char *before, uint32_t id) {
    const weft_Store *store = weftp_store(output->world, id);
    weftp_put_text(output->writer, before);
    weftp_put_text(output->writer, "\"");
    if (!output->bare[id]) weftp_print(output->writer, "%s.", store->module);
    weftp_put_text(output->writer, store->name);
    weftp_put_text(output->writer, "\": ");
}

static void list_components(Output *output, uint32_t page) {
    output->id_count = 0;
    for (uint32_t id = WEFT_FIRST_SCHEMA_ID; id < output->world->schema->store_count; id++) {
        const weft_Store *store = weftp_store(output->world, id);
        if (store->kind == WEFT_COMPONENT && (output->all || !store->unsaved) &&
            weftp_column(output->world, id, page) != &weftp_no_column)
            output->ids[output->id_count++] = id;
    }
}

/* Lists what a watching system has yet to see: null for an addition, else the value it last saw. */
static void write_unseen(const Output *output, uint32_t slot) {
    const weft_World *world = output->world;
    bool any = false;
    for (uint32_t i = 0; i < output->id_count; i++) {
        const weft_Store *store = weftp_store(world, output->ids[i]);
        weftp_Column *column = weftp_column_at(world, output->ids[i], slot);
        for (uint32_t s = 0; s < store->shadows.count && weftp_present(column, slot); s++) {
            uint32_t id = store->shadows.ids[s];
            const weft_Type *type = weftp_store(world, id)->type;
            weftp_Column *shadow = weftp_column_at(world, id, slot);
            const void *seen =
                weftp_present(shadow, slot) ? weftp_cell(shadow, slot, type->size) : NULL;
            if (seen && weft_values_equal(type, seen, weftp_cell(column, slot, column->size)))
                continue;
            put_key(output, any ? ", " : ",\n      \"unseen\": {", id);
            if (seen) weftp_json_value(output->writer, type, seen, false);
            if (!seen) weftp_put_text(output->writer, "null");
            any = true;
        }
    }
    if (any) weftp_put_text(output->writer, "}");
}

static bool write_entity(const Output *output, uint32_t slot) {
    const weft_World *world = output->world;
    weftp_Writer *writer = output->writer;
    weft_Entity entity = weftp_entity_at(world, slot), first = weft_first_child(world, entity);
    weftp_print(writer, "    {\n      \"id\": \"%s\"", weftp_handle_text(entity).text);
    if (weftp_origin_of(world, entity)) {
        weftp_put_text(writer, ",\n      \"from\": \"");
        weftp_put_origin(writer, world->schema, weftp_origin_of(world, entity));
        weftp_put_text(writer, "\"");
    }
    if (output->all && !weft_is_null(weft_parent(world, entity)))
        weftp_print(writer, ",\n      \"parent\": \"%s\"",
                    weftp_handle_text(weft_parent(world, entity)).text);
    for (weft_Entity child = first; !weft_is_null(child); child = weft_next_sibling(world, child)) {
        weftp_put_text(writer, weft_same(child, first) ? ",\n      \"children\": [" : ", ");
        weftp_print(writer, "\"%s\"", weftp_handle_text(child).text);
    }
    if (!weft_is_null(first)) weftp_put_text(writer, "]");
    for (uint32_t i = 0; i < output->id_count; i++) {
        const weft_Store *store = weftp_store(world, output->ids[i]);
        weftp_Column *column = weftp_column_at(world, output->ids[i], slot);
        if (!weftp_present(column, slot)) continue;
        put_key(output, ",\n      ", output->ids[i]);
        weftp_json_value(writer, store->type, weftp_cell(column, slot, column->size), output->all);
        if (!output->all && !weftp_check_writer(writer, entity, store->name, output->error))
            return false;
    }
    if (!output->all) write_unseen(output, slot);
    weftp_put_text(writer, "\n    }");
    return true;
}

static bool write_entities(Output *output) {
    const uint32_t alive = WEFT_ALIVE;
    uint32_t page = WEFTP_NONE;
    weftp_put_text(output->writer, ",\n  \"entities\": [");
    for (weftp_Cursor cursor = weftp_cursor(output->world);
         weftp_cursor_next(&cursor, &alive, 1, 0);) {
        weftp_put_text(output->writer, page == WEFTP_NONE ? "\n" : ",\n");
        if (page != cursor.slot / WEFTP_PAGE_ROWS)
            list_components(output, cursor.slot / WEFTP_PAGE_ROWS);
        page = cursor.slot / WEFTP_PAGE_ROWS;
        if (!write_entity(output, cursor.slot)) return false;
    }
    weftp_put_text(output->writer, "\n  ]");
    return true;
}

static bool write_section(const Output *output, const char *section, weft_StoreKind kind) {
    weftp_Writer *writer = output->writer;
    bool any = false;
    for (uint32_t id = 0; id < output->world->schema->store_count; id++) {
        const weft_Store *store = weftp_store(output->world, id);
        const weftp_Array *array = &output->world->arrays[id];
        bool wanted = output->settings ? store->settings
                                       : !store->unsaved && weftp_saved_count(output->world, id);
        if (store->kind != kind || !wanted) continue;
        size_t per_line = store->type->form == WEFT_BARE ? BARE_ITEMS_IN_A_LINE : 1;
        if (!any) weftp_print(writer, ",\n  \"%s\": {", section);
        put_key(output, any ? ",\n    " : "\n    ", id);
        if (kind != WEFT_SINGLETON) weftp_put_text(writer, "[");
        for (size_t i = 0; i < array->count; i++) {
            if (kind != WEFT_SINGLETON)
                weftp_put_text(writer, i % per_line ? ", " : i ? ",\n      " : "\n      ");
            weftp_json_value(writer, store->type, (char *)array->items + i * store->type->size,
                             false);
        }
        if (kind != WEFT_SINGLETON) weftp_put_text(writer, "\n    ]");
        if (!weftp_check_writer(writer, weft_null_entity(), store->name, output->error))
            return false;
        any = true;
    }
    if (any) weftp_put_text(writer, "\n  }");
    return true;
}

static void write_heading(weftp_Writer *writer, const weft_Schema *schema, uint32_t format) {
    weftp_print(writer, "{\n  \"weft\": %u,\n  \"schema\": \"%s\"", (unsigned)format, schema->name);
    if (schema->version)
        weftp_print(writer, ",\n  \"version\": %lu", (unsigned long)schema->version);
}

bool weftp_write_json_settings(weftp_Writer *writer, const weft_World *world, weft_Error *error) {
    Output output;
    bool done = true;
    if (begin_output(&output, writer, world)) {
        output.error = error;
        output.settings = true;
        write_heading(writer, world->schema, WEFTP_SAVE_VERSION);
        done = write_section(&output, "singletons", WEFT_SINGLETON) &&
               write_section(&output, "buffers", WEFT_BUFFER);
        weftp_put_text(writer, ",\n  \"storage\": {\n");
        weftp_write_json_layouts(writer, world->schema, output.bare, true);
        weftp_put_text(writer, "\n  }\n}\n");
        weftp_end_text(writer);
    }
    free(output.bare);
    free(output.ids);
    return done && weftp_check_writer(writer, weft_null_entity(), "", error);
}

bool weftp_write_json(weftp_Writer *writer, const weft_World *world, uint32_t format,
                      weft_Error *error) {
    Output output;
    bool done = true;
    if (begin_output(&output, writer, world)) {
        output.error = error;
        write_heading(writer, world->schema, format);
        weftp_put_text(writer, ",\n  \"seed\": ");
        weftp_json_u64(writer, world->seed);
        weftp_put_text(writer, ",\n  \"step\": ");
        weftp_json_u64(writer, world->steps);
        done = write_section(&output, "singletons", WEFT_SINGLETON) && write_entities(&output) &&
               write_section(&output, "buffers", WEFT_BUFFER) &&
               write_section(&output, "events", WEFT_EVENT);
        if (done) weftp_write_json_storage(writer, world, output.bare, format);
        weftp_put_text(writer, "\n}\n");
        weftp_end_text(writer);
    }
    free(output.bare);
    free(output.ids);
    return done && weftp_check_writer(writer, weft_null_entity(), "unseen", error);
}

bool weft_dump_entity(const weft_World *world, weft_Entity entity, weft_Bytes *out) {
    weftp_Writer writer = {.bytes = out};
    uint32_t slot = 0;
    out->size = 0;
    if (!weftp_locate(world, entity, &slot)) return false;
    Output output;
    if (begin_output(&output, &writer, world)) {
        output.all = true;
        list_components(&output, slot / WEFTP_PAGE_ROWS);
        write_entity(&output, slot);
    }
    free(output.bare);
    free(output.ids);
    return weftp_end_text(&writer);
}
