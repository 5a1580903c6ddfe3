/* Reads a binary save. Nothing in it is trusted, even when its checksum is right. A function that
 * finds it malformed rejects the reader, and the message is written once, at the end. */
#include "loading.h"

enum { BITS_SIZE = WEFT_PAGE_ROWS / 8, PAGE_ENTRY_SIZE = 1 + 8 + BITS_SIZE };

static bool read_records(weft_Loader *loader, weft_Reader *reader) {
    weft_World *world = loader->world;
    world->first_free = weft_take_u32(reader);
    uint32_t count = weft_take_count(reader, sizeof(weft_Record)), free_count = 0;
    if (!weft_reserve_records(world, count)) return weft_load_out_of_memory(loader);
    if (!weft_take_numbers(reader, world->records, sizeof(uint32_t), (size_t)count * 2))
        return false;
    world->record_count = count;

    for (uint32_t index = 0; index < count; index++) {
        weft_Record record = world->records[index];
        if (record.generation == 0)
            world->retired_count++;
        else if (record.generation % 2 == 0)
            free_count++;
        else if (record.slot / WEFT_PAGE_ROWS >= world->page_count ||
                 !weft_place_entity(world, index, record.slot))
            return weft_reject(reader);
    }
    for (uint32_t index = world->first_free; index != WEFT_NONE; free_count--) {
        if (!free_count || index >= count) return weft_reject(reader);
        weft_Record record = world->records[index];
        if (record.generation == 0 || record.generation % 2) return weft_reject(reader);
        index = record.slot;
    }
    return free_count == 0 || weft_reject(reader);
}

static bool read_rows(weft_Loader *loader, weft_Reader *reader) {
    weft_World *world = loader->world;
    uint32_t page_count = weft_take_count(reader, PAGE_ENTRY_SIZE);
    weft_Reader pages = *reader;
    for (uint32_t page = 0; page < page_count; page++) {
        bool in_use = weft_take_u8(reader);
        uint64_t signature = weft_take_u64(reader);
        weft_take(reader, BITS_SIZE, 1);
        if (in_use && !weft_load_page(loader, page, signature)) return false;
    }
    uint32_t open_count = weft_take_count(reader, sizeof(uint32_t));
    const char *open = weft_take(reader, open_count, sizeof(uint32_t));
    if (world->page_count != page_count) return weft_reject(reader);
    if (!read_records(loader, reader)) return false;

    for (uint32_t page = 0; page < page_count; page++) {
        uint64_t alive[WEFT_PAGE_WORDS];
        weft_take(&pages, PAGE_ENTRY_SIZE - BITS_SIZE, 1);
        weft_take_numbers(&pages, alive, sizeof(uint64_t), WEFT_PAGE_WORDS);
        if (memcmp(alive, weft_column(world, WEFT_ALIVE, page)->bits, sizeof alive) != 0)
            return weft_reject(reader);
    }
    weft_count_live_rows(world);
    for (size_t i = open_count; i-- > 0;) {
        uint32_t page = 0;
        weft_copy_numbers(&page, open + i * sizeof page, sizeof page, 1);
        weft_list_as_open(world, page);
    }
    weft_list_remaining_pages(world);
    return true;
}

static bool copy_column(weft_Loader *loader, weft_Reader *reader, const weft_SavedStore *saved,
                        uint32_t page, const uint64_t *bits) {
    const weft_Type *type = weft_store(loader->world, saved->id)->type;
    weft_Column *column = weft_ensure_column(loader->world, saved->id, page);
    if (!column) return weft_load_out_of_memory(loader);
    for (int word = 0; word < WEFT_PAGE_WORDS; word++) column->bits[word] |= bits[word];
    for (uint32_t row = 0, run; type->size && (run = weft_next_run(bits, &row)) != 0; row += run) {
        if (saved->type->field_count)
            weft_unpack(reader, type, weft_cell(column, row, type->size), run);
        for (uint32_t i = 0; !saved->type->field_count && i < run; i++)
            memcpy(weft_cell(column, row + i, type->size), type->defaults, type->size);
    }
    return !reader->failed;
}

static bool migrate_column(weft_Loader *loader, weft_Reader *reader, const weft_SavedStore *saved,
                           uint32_t page, const uint64_t *bits) {
    for (uint32_t row = 0; row < WEFT_PAGE_ROWS; row++) {
        if (!(bits[row / 64] & weft_bit(row))) continue;
        loader->entity = weft_entity_at(loader->world, page * WEFT_PAGE_ROWS + row);
        json_t *old =
            saved->type->field_count ? weft_unpack_json(reader, saved->type) : json_object();
        if (!old) return !reader->failed && weft_load_out_of_memory(loader);
        bool is_gone_shadow = saved->kind == WEFT_SHADOW && !saved->id;
        bool done = is_gone_shadow || weft_migrate_component(loader, saved->id, saved->name, old);
        json_decref(old);
        if (!done) return false;
    }
    loader->entity = weft_null_entity();
    return true;
}

static bool read_columns(weft_Loader *loader, weft_Reader *reader, const weft_SavedStore *saved) {
    for (uint32_t page, lowest = 0; (page = weft_take_u32(reader)) != WEFT_NONE;
         lowest = page + 1) {
        uint64_t bits[WEFT_PAGE_WORDS];
        if (!weft_take_numbers(reader, bits, sizeof(uint64_t), WEFT_PAGE_WORDS) || page < lowest ||
            page >= loader->world->page_count || !loader->world->pages[page].births)
            return weft_reject(reader);
        const uint64_t *alive = weft_column(loader->world, WEFT_ALIVE, page)->bits;
        for (int word = 0; word < WEFT_PAGE_WORDS; word++)
            if (bits[word] & ~alive[word]) return weft_reject(reader);
        if (!(saved->unchanged ? copy_column : migrate_column)(loader, reader, saved, page, bits))
            return false;
    }
    return true;
}

bool weft_read_binary_item(weft_Loader *loader, weft_Reader *reader, const weft_SavedStore *saved) {
    if (saved->unchanged) {
        const weft_Type *type = weft_store(loader->world, saved->id)->type;
        void *item = weft_next_item(loader, saved->id);
        if (item) weft_unpack(reader, type, item, 1);
        return item && !reader->failed;
    }
    json_t *old = weft_unpack_json(reader, saved->type);
    if (!old) return !reader->failed && weft_load_out_of_memory(loader);
    bool done = weft_migrate_item(loader, saved->id, saved->name, old);
    json_decref(old);
    return done;
}

static bool read_items(weft_Loader *loader, weft_Reader *reader, const weft_SavedStore *saved) {
    uint32_t count = weft_take_count(reader, 1);
    if (saved->kind == WEFT_SINGLETON && count != 1) return weft_reject(reader);
    for (uint32_t i = 0; i < count; i++)
        if (!weft_read_binary_item(loader, reader, saved)) return false;
    uint32_t handlers = saved->kind == WEFT_EVENT ? weft_take_count(reader, 5) : 0;
    for (uint32_t h = 0; h < handlers; h++) {
        const char *handler = weft_take_name(reader);
        weft_load_seen(loader->world, saved->id, handler, weft_take_u32(reader));
    }
    return !reader->failed;
}

static bool read_body(weft_Loader *loader, weft_Reader *reader, weft_Description *description) {
    weft_take_name(reader); /* the schema's, which may change */
    if (!weft_read_description(loader, reader, description)) return false;
    loader->world->seed = weft_take_u64(reader);
    loader->world->steps = weft_take_u64(reader);
    loader->review_wait = weft_take_u64(reader);
    if (!read_rows(loader, reader)) return false;
    for (uint32_t i = 0; i < description->store_count; i++) {
        const weft_SavedStore *saved = &description->stores[i];
        if (!(saved->kind <= WEFT_SHADOW ? read_columns : read_items)(loader, reader, saved))
            return false;
    }
    return weft_left(reader) == 0 || weft_reject(reader);
}

bool weft_read_binary(weft_Loader *loader, const char *data, size_t size,
                      weft_Description *description) {
    weft_Reader reader = {data, data + size, false};
    const char *magic = weft_take(&reader, WEFT_MAGIC_SIZE, 1);
    if (!magic || memcmp(magic, WEFT_SAVE_MAGIC, WEFT_MAGIC_SIZE) != 0)
        return weft_load_fail(loader, NULL, "this is not a Weft save");
    uint32_t version = weft_take_u32(&reader);
    if (version > WEFT_SAVE_VERSION)
        return weft_load_fail(loader, NULL, "its format, %u, needs a newer Weft",
                              (unsigned)version);
    if (weft_left(&reader) < sizeof(uint64_t))
        return weft_load_fail(loader, NULL, "it is cut short");
    reader.end -= sizeof(uint64_t);
    uint64_t checksum = weft_take_u64(&(weft_Reader){reader.end, data + size, false});
    if (checksum != weft_checksum(data, size - sizeof checksum, 0))
        return weft_load_fail(loader, NULL, "it is damaged or cut short: the checksum is wrong");

    weft_Description own = {0};
    bool done = read_body(loader, &reader, description ? description : &own);
    weft_free_description(loader->world, &own);
    if (done && !reader.failed) return true;
    return weft_load_fail(loader, NULL, "it is malformed near byte %zu",
                          (size_t)(reader.at - data));
}
