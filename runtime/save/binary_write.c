/* Writes a binary save. docs/save-formats.md has the layout. */
#include "saving.h"

typedef struct Output {
    weft_Writer *writer;
    size_t summed; /* bytes that the checksum covers so far */
    uint64_t checksum;
} Output;

/* Sums whole blocks while they are still in the cache. */
static void sum_blocks(Output *output) {
    const weft_Bytes *bytes = output->writer->bytes;
    size_t whole = (bytes->size - output->summed) / WEFT_CHECKSUM_BLOCK * WEFT_CHECKSUM_BLOCK;
    if (!whole) return;
    output->checksum = weft_checksum(bytes->data + output->summed, whole, output->checksum);
    output->summed += whole;
}

static void write_rows(Output *output, const weft_World *world) {
    weft_Writer *writer = output->writer;
    uint32_t open = 0;
    weft_put_u32(writer, world->page_count);
    for (uint32_t page = 0; page < world->page_count; page++) {
        weft_put_u8(writer, world->pages[page].births != NULL);
        weft_put_u64(writer, world->pages[page].signature);
        weft_put_numbers(writer, weft_column(world, WEFT_ALIVE, page)->bits, 8, WEFT_PAGE_WORDS);
        open += world->pages[page].births && world->pages[page].live < WEFT_PAGE_ROWS;
    }
    weft_put_u32(writer, open);
    for (uint32_t head = 0; head < world->page_count; head++) {
        if (!weft_heads_open_list(world, head)) continue;
        for (uint32_t page = head; page != WEFT_NONE; page = world->pages[page].next_open)
            weft_put_u32(writer, page);
    }
    weft_put_u32(writer, world->first_free);
    weft_put_u32(writer, world->record_count);
    for (size_t done = 0, part = WEFT_CHECKSUM_BLOCK / 8; done < world->record_count;
         done += part) {
        if (part > world->record_count - done) part = world->record_count - done;
        weft_put_numbers(writer, world->records + done, sizeof(uint32_t), part * 2);
        sum_blocks(output);
    }
}

static bool write_columns(Output *output, const weft_World *world, uint32_t id, weft_Error *error) {
    const weft_Store *store = weft_store(world, id);
    for (uint32_t page = 0; page < world->page_count; page++) {
        weft_Column *column = weft_column(world, id, page);
        if (column == &weft_no_column || !weft_any_bits(column)) continue;
        weft_put_u32(output->writer, page);
        uint32_t row = weft_pack_column(output->writer, store->type, column);
        if (output->writer->bad_field) {
            weft_Entity entity = weft_entity_at(world, page * WEFT_PAGE_ROWS + row);
            return weft_check_writer(output->writer, entity, store->name, error);
        }
        sum_blocks(output);
    }
    weft_put_u32(output->writer, WEFT_NONE);
    return true;
}

static bool write_items(weft_Writer *writer, const weft_World *world, uint32_t id,
                        weft_Error *error) {
    const weft_Store *store = weft_store(world, id);
    weft_put_u32(writer, (uint32_t)world->arrays[id].count);
    weft_pack(writer, store->type, world->arrays[id].items, world->arrays[id].count);
    if (store->kind == WEFT_EVENT) weft_put_u32(writer, store->handlers.count);
    for (uint32_t h = 0; h < store->handlers.count; h++) {
        const weft_System *handler = &world->schema->systems[store->handlers.ids[h]];
        weft_print(writer, "%s.", handler->module);
        weft_put_name(writer, handler->name);
        weft_put_u32(writer, (uint32_t)world->events_seen[store->handlers.ids[h]]);
    }
    return weft_check_writer(writer, weft_null_entity(), store->name, error);
}

bool weft_write_binary(weft_Writer *writer, const weft_World *world, weft_Error *error) {
    Output output = {writer, writer->bytes->size, 0};
    weft_put(writer, WEFT_SAVE_MAGIC, WEFT_MAGIC_SIZE);
    weft_put_u32(writer, WEFT_SAVE_VERSION);
    weft_put_name(writer, world->schema->name);
    weft_write_description(writer, world->schema);
    weft_put_u64(writer, world->seed);
    weft_put_u64(writer, world->steps);
    weft_put_u64(writer, weft_review_wait(world));
    write_rows(&output, world);
    for (uint32_t id = 0; id < world->schema->store_count; id++) {
        const weft_Store *store = weft_store(world, id);
        if (!weft_is_saved(store)) continue;
        if (weft_in_columns(store) ? !write_columns(&output, world, id, error)
                                   : !write_items(writer, world, id, error))
            return false;
    }
    if (!writer->failed) {
        size_t rest = writer->bytes->size - output.summed;
        weft_put_u64(writer,
                     weft_checksum(writer->bytes->data + output.summed, rest, output.checksum));
    }
    return weft_check_writer(writer, weft_null_entity(), "", error);
}
