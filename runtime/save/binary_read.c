/* Reads a binary save. Nothing in it is trusted, even when its checksum is right. A function that
 * finds it malformed rejects the reader, and the message is written once, at the end. */
#include "loading.h"

enum { BITS_SIZE = WEFTP_PAGE_ROWS / 8, PAGE_ENTRY_SIZE = 1 + 8 + BITS_SIZE };

static bool read_records(weftp_Loader *loader, weftp_Reader *reader) {
    weft_World *world = loader->world;
    world->first_free = weftp_take_u32(reader);
    uint32_t count = weftp_take_count(reader, sizeof(weftp_Record)), free_count = 0;
    if (!weftp_reserve_records(world, count)) return weftp_load_out_of_memory(loader);
    if (!weftp_take_numbers(reader, world->records, sizeof(uint32_t), (size_t)count * 2))
        return false;
    world->record_count = count;

    for (uint32_t index = 0; index < count; index++) {
        weftp_Record record = world->records[index];
        if (record.generation == 0)
            world->retired_count++;
        else if (record.generation % 2 == 0)
            free_count++;
        else if (record.slot / WEFTP_PAGE_ROWS >= world->page_count ||
                 !weftp_place_entity(world, index, record.slot))
            return weftp_reject(reader);
    }
    for (uint32_t index = world->first_free; index != WEFTP_NONE; free_count--) {
        if (!free_count || index >= count) return weftp_reject(reader);
        weftp_Record record = world->records[index];
        if (record.generation == 0 || record.generation % 2) return weftp_reject(reader);
        index = record.slot;
    }
    return free_count == 0 || weftp_reject(reader);
}

static bool read_rows(weftp_Loader *loader, weftp_Reader *reader) {
    weft_World *world = loader->world;
    uint32_t page_count = weftp_take_count(reader, PAGE_ENTRY_SIZE);
    weftp_Reader pages = *reader;
    for (uint32_t page = 0; page < page_count; page++) {
        bool in_use = weftp_take_u8(reader);
        uint64_t signature = weftp_take_u64(reader);
        weftp_take(reader, BITS_SIZE, 1);
        if (in_use && !weftp_load_page(loader, page, signature)) return false;
    }
    uint32_t open_count = weftp_take_count(reader, sizeof(uint32_t));
    const char *open = weftp_take(reader, open_count, sizeof(uint32_t));
    if (world->page_count != page_count) return weftp_reject(reader);
    if (!read_records(loader, reader)) return false;

    for (uint32_t page = 0; page < page_count; page++) {
        uint64_t alive[WEFTP_PAGE_WORDS];
        weftp_take(&pages, PAGE_ENTRY_SIZE - BITS_SIZE, 1);
        weftp_take_numbers(&pages, alive, sizeof(uint64_t), WEFTP_PAGE_WORDS);
        if (memcmp(alive, weftp_column(world, WEFT_ALIVE, page)->bits, sizeof alive) != 0)
            return weftp_reject(reader);
    }
    weftp_count_live_rows(world);
    for (size_t i = open_count; i-- > 0;) {
        uint32_t page = 0;
        weftp_copy_numbers(&page, open + i * sizeof page, sizeof page, 1);
        weftp_list_as_open(world, page);
    }
    weftp_list_remaining_pages(world);
    return true;
}

static bool match_origins(weftp_Loader *loader, const weftp_Description *description) {
    const weft_Schema *schema = loader->world->schema;
    bool *had = weftp_allocate_zeroed(loader->world, schema->store_count, sizeof *had);
    bool done = had || weftp_load_out_of_memory(loader);
    for (uint32_t i = 0; had && done && i < description->origin_count; i++) {
        weftp_SavedOrigin *saved = &description->origins[i];
        weftp_Reader marking = saved->parts, clearing = saved->parts;
        saved->origin = (uint16_t)weftp_find_origin(schema, saved->name);
        for (uint32_t part = 0; part < saved->part_count; part++)
            had[description->stores[weftp_take_u32(&marking)].id] = true;
        done = weftp_compare_origin(loader, saved->name, had);
        for (uint32_t part = 0; part < saved->part_count; part++)
            had[description->stores[weftp_take_u32(&clearing)].id] = false;
    }
    weftp_free(loader->world, had);
    return done;
}

static bool read_origins(weftp_Loader *loader, weftp_Reader *reader,
                         const weftp_Description *description) {
    if (!description->origin_count) return true;
    if (!match_origins(loader, description)) return false;
    for (uint32_t page = 0; page < loader->world->page_count; page++) {
        weftp_Column *alive = weftp_column(loader->world, WEFT_ALIVE, page);
        for (uint32_t row = 0, run; (run = weftp_next_run(alive->bits, &row)) != 0; row += run) {
            uint16_t *origins = weftp_origins(alive) + row;
            if (!weftp_take_numbers(reader, origins, sizeof *origins, run)) return false;
            for (uint32_t i = 0; i < run; i++) {
                if (origins[i] > description->origin_count) return weftp_reject(reader);
                if (origins[i]) origins[i] = description->origins[origins[i] - 1].origin;
            }
        }
    }
    return true;
}

static bool copy_column(weftp_Loader *loader, weftp_Reader *reader, const weftp_SavedStore *saved,
                        uint32_t page, const uint64_t *bits) {
    const weft_Type *type = weftp_store(loader->world, saved->id)->type;
    assert(saved->unchanged && saved->type->field_count == weftp_saved_field_count(type));
    weftp_Column *column = weftp_ensure_column(loader->world, saved->id, page);
    if (!column) return weftp_load_out_of_memory(loader);
    for (int word = 0; word < WEFTP_PAGE_WORDS; word++) column->bits[word] |= bits[word];
    for (uint32_t row = 0, run; type->size && (run = weftp_next_run(bits, &row)) != 0; row += run) {
        if (saved->type->field_count)
            weftp_unpack(reader, weftp_store(loader->world, saved->id),
                         weftp_cell(column, row, type->size), run);
        for (uint32_t i = 0; !saved->type->field_count && i < run; i++)
            memcpy(weftp_cell(column, row + i, type->size), type->defaults, type->size);
    }
    return !reader->failed;
}

/* Null if the migrator has destroyed it, and perhaps spawned another in its row. */
static weft_Entity loaded_entity(const weftp_Loader *loader, uint32_t slot) {
    const weft_World *world = loader->world;
    const weftp_Page *page = &world->pages[slot / WEFTP_PAGE_ROWS];
    bool is_there = weftp_present(weftp_column_at(world, WEFT_ALIVE, slot), slot) &&
                    (page->newest_birth <= loader->completed_at ||
                     weftp_without_newborn(page, slot, weftp_bit(slot), loader->completed_at));
    return is_there ? weftp_entity_at(world, slot) : weft_null_entity();
}

static bool migrate_column(weftp_Loader *loader, weftp_Reader *reader,
                           const weftp_SavedStore *saved, uint32_t page, const uint64_t *bits) {
    for (uint32_t row = 0; row < WEFTP_PAGE_ROWS; row++) {
        if (!(bits[row / 64] & weftp_bit(row))) continue;
        loader->entity = loaded_entity(loader, page * WEFTP_PAGE_ROWS + row);
        json_t *old =
            saved->type->field_count ? weftp_unpack_json(reader, saved->type) : json_object();
        if (!old) return !reader->failed && weftp_load_out_of_memory(loader);
        bool is_gone_shadow = saved->kind == WEFT_SHADOW && !saved->id;
        bool done = is_gone_shadow ||
                    weftp_migrate_component(
                        loader, &(weftp_OldValue){saved->id, saved->name, old, saved->retyped, 0});
        json_decref(old);
        if (!done) return false;
    }
    loader->entity = weft_null_entity();
    return true;
}

static bool read_columns(weftp_Loader *loader, weftp_Reader *reader,
                         const weftp_SavedStore *saved) {
    for (uint32_t page, lowest = 0; (page = weftp_take_u32(reader)) != WEFTP_NONE;
         lowest = page + 1) {
        uint64_t bits[WEFTP_PAGE_WORDS];
        if (!weftp_take_numbers(reader, bits, sizeof(uint64_t), WEFTP_PAGE_WORDS) ||
            page < lowest || page >= loader->world->page_count ||
            !loader->world->pages[page].births)
            return weftp_reject(reader);
        const uint64_t *alive = weftp_column(loader->world, WEFT_ALIVE, page)->bits;
        for (int word = 0; word < WEFTP_PAGE_WORDS && !loader->second_pass; word++)
            if (bits[word] & ~alive[word]) return weftp_reject(reader);
        if (!(saved->unchanged ? copy_column : migrate_column)(loader, reader, saved, page, bits))
            return false;
    }
    return true;
}

bool weftp_read_binary_value(weftp_Loader *loader, weftp_Reader *reader,
                             const weftp_SavedStore *saved, void *value) {
    if (saved->unchanged) {
        weftp_unpack(reader, weftp_store(loader->world, saved->id), value, 1);
        return !reader->failed;
    }
    json_t *old = weftp_unpack_json(reader, saved->type);
    if (!old) return !reader->failed && weftp_load_out_of_memory(loader);
    bool done = weftp_migrate_at_once(
        loader, &(weftp_OldValue){saved->id, saved->name, old, saved->retyped, 0}, value);
    json_decref(old);
    return done;
}

static bool read_item(weftp_Loader *loader, weftp_Reader *reader, const weftp_SavedStore *saved,
                      size_t index) {
    if (saved->unchanged) {
        void *item = weftp_next_item(loader, saved->id);
        return item && weftp_read_binary_value(loader, reader, saved, item);
    }
    json_t *old = weftp_unpack_json(reader, saved->type);
    if (!old) return !reader->failed && weftp_load_out_of_memory(loader);
    bool done = weftp_migrate_item(
        loader, &(weftp_OldValue){saved->id, saved->name, old, saved->retyped, index});
    json_decref(old);
    return done;
}

static bool read_items(weftp_Loader *loader, weftp_Reader *reader, const weftp_SavedStore *saved) {
    uint32_t count = weftp_take_count(reader, 1);
    if (saved->kind == WEFT_SINGLETON && count != 1) return weftp_reject(reader);
    for (uint32_t i = 0; i < count; i++)
        if (!read_item(loader, reader, saved, i)) return false;
    if (loader->second_pass) return true;
    uint32_t handlers = saved->kind == WEFT_EVENT ? weftp_take_count(reader, 5) : 0;
    for (uint32_t h = 0; h < handlers; h++) {
        const char *handler = weftp_take_name(reader);
        weftp_load_seen(loader->world, saved->id, handler, weftp_take_u32(reader));
        if (loader->handlers &&
            !WEFTP_PUSH(NULL, *loader->handlers, ((weftp_SavedHandler){saved->id, handler})))
            return weftp_load_out_of_memory(loader);
    }
    return !reader->failed;
}

static bool read_store(weftp_Loader *loader, weftp_Reader *reader, const weftp_SavedStore *saved) {
    return (saved->kind <= WEFT_SHADOW ? read_columns : read_items)(loader, reader, saved);
}

static bool read_key_orders(weftp_Loader *loader, weftp_Reader *reader,
                            const weftp_Description *description) {
    for (uint32_t i = 0; i < description->index_count; i++) {
        weftp_SavedIndex saved = description->indexes[i];
        uint32_t id =
            weftp_find_index(loader->world, description->stores[saved.store].id, saved.suffix);
        for (uint32_t index; (index = weftp_take_u32(reader)) != WEFTP_NONE;)
            if (reader->failed || !weftp_load_member(loader, id, index)) return false;
    }
    return true;
}

static bool read_body(weftp_Loader *loader, weftp_Reader *reader, weftp_Description *description) {
    weftp_take_name(reader); /* the schema's, which may change */
    if (!weftp_read_description(loader, reader, description) ||
        !weftp_load_version(loader, description->version) ||
        !weftp_match_description(loader, description))
        return false;
    loader->world->seed = weftp_take_u64(reader);
    loader->world->steps = weftp_take_u64(reader);
    loader->review_wait = weftp_take_u64(reader);
    if (!read_rows(loader, reader) || !read_origins(loader, reader, description)) return false;
    for (uint32_t i = 0; i < description->store_count; i++) {
        description->stores[i].data = *reader;
        if (!read_store(loader, reader, &description->stores[i])) return false;
    }
    if (!read_key_orders(loader, reader, description)) return false;
    if (reader->failed || weftp_left(reader)) return weftp_reject(reader);
    if (!weftp_complete_loaded(loader)) return false;

    loader->second_pass = true;
    for (uint32_t i = 0; loader->needs_migrator && i < description->store_count; i++) {
        weftp_SavedStore *saved = &description->stores[i];
        if (!saved->unchanged && saved->kind != WEFT_SHADOW &&
            !read_store(loader, &saved->data, saved))
            return false;
    }
    return true;
}

bool weftp_open_binary(weftp_Loader *loader, const char *data, size_t size, weftp_Reader *body) {
    weftp_Reader reader = {data, data + size, false};
    const char *magic = weftp_take(&reader, WEFTP_MAGIC_SIZE, 1);
    if (!magic || memcmp(magic, WEFTP_SAVE_MAGIC, WEFTP_MAGIC_SIZE) != 0)
        return weftp_load_fail(loader, NULL, "this is not a Weft save");
    uint32_t version = weftp_take_u32(&reader);
    if (version > WEFTP_SAVE_VERSION)
        return weftp_load_fail(loader, NULL, "its format, %u, needs a newer Weft",
                               (unsigned)version);
    loader->format = version;
    if (weftp_left(&reader) < sizeof(uint64_t))
        return weftp_load_fail(loader, NULL, "it is cut short");
    reader.end -= sizeof(uint64_t);
    uint64_t checksum = weftp_take_u64(&(weftp_Reader){reader.end, data + size, false});
    if (checksum != weftp_checksum(data, size - sizeof checksum, 0))
        return weftp_load_fail(loader, NULL, "it is damaged or cut short: the checksum is wrong");
    *body = reader;
    return true;
}

bool weftp_load_malformed(weftp_Loader *loader, const weftp_Reader *reader, const char *data) {
    return weftp_load_fail(loader, NULL, "it is malformed near byte %zu",
                           (size_t)(reader->at - data));
}

bool weftp_read_binary(weftp_Loader *loader, const char *data, size_t size,
                       weftp_Description *description) {
    weftp_Reader reader = {0};
    if (!weftp_open_binary(loader, data, size, &reader)) return false;
    weftp_Description own = {0};
    bool done = read_body(loader, &reader, description ? description : &own);
    weftp_free_description(loader->world, &own);
    return (done && !reader.failed) || weftp_load_malformed(loader, &reader, data);
}
