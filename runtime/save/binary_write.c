/* Writes a binary save. docs/save-formats.md has the layout. */
#include "saving.h"

typedef struct Output {
    weftp_Writer *writer;
    size_t summed; /* bytes that the checksum covers so far */
    uint64_t checksum;
} Output;

/* Sums whole blocks while they are still in the cache. */
static void sum_blocks(Output *output) {
    const weft_Bytes *bytes = output->writer->bytes;
    size_t whole = (bytes->size - output->summed) / WEFTP_CHECKSUM_BLOCK * WEFTP_CHECKSUM_BLOCK;
    if (!whole) return;
    output->checksum = weftp_checksum(bytes->data + output->summed, whole, output->checksum);
    output->summed += whole;
}

static void write_rows(Output *output, const weft_World *world) {
    weftp_Writer *writer = output->writer;
    uint32_t open = 0;
    weftp_put_u32(writer, world->page_count);
    for (uint32_t page = 0; page < world->page_count; page++) {
        weftp_put_u8(writer, world->pages[page].births != NULL);
        weftp_put_u64(writer, world->pages[page].signature);
        weftp_put_numbers(writer, weftp_column(world, WEFT_ALIVE, page)->bits, 8, WEFTP_PAGE_WORDS);
        open += world->pages[page].births && world->pages[page].live < WEFTP_PAGE_ROWS;
    }
    weftp_put_u32(writer, open);
    for (uint32_t head = 0; head < world->page_count; head++) {
        if (!weftp_heads_open_list(world, head)) continue;
        for (uint32_t page = head; page != WEFTP_NONE; page = world->pages[page].next_open) {
            weftp_put_u32(writer, page);
            open--;
        }
    }
    assert(open == 0);
    weftp_put_u32(writer, world->first_free);
    weftp_put_u32(writer, world->record_count);
    for (size_t done = 0, part = WEFTP_CHECKSUM_BLOCK / 8; done < world->record_count;
         done += part) {
        if (part > world->record_count - done) part = world->record_count - done;
        weftp_put_numbers(writer, world->records + done, sizeof(uint32_t), part * 2);
        sum_blocks(output);
    }
    for (uint32_t page = 0; world->schema->origins.count && page < world->page_count; page++) {
        weftp_pack_origins(writer, world, page);
        sum_blocks(output);
    }
}

static bool write_columns(Output *output, const weft_World *world, uint32_t id, weft_Error *error) {
    const weft_Store *store = weftp_store(world, id);
    for (uint32_t page = 0; page < world->page_count; page++) {
        weftp_Column *column = weftp_column(world, id, page);
        if (column == &weftp_no_column || !weftp_any_bits(column)) continue;
        weftp_put_u32(output->writer, page);
        uint32_t row = weftp_pack_column(output->writer, store->type, column);
        if (output->writer->culprit) {
            weft_Entity entity = weftp_entity_at(world, page * WEFTP_PAGE_ROWS + row);
            return weftp_check_writer(output->writer, entity, store->name, error);
        }
        sum_blocks(output);
    }
    weftp_put_u32(output->writer, WEFTP_NONE);
    return true;
}

static bool write_items(weftp_Writer *writer, const weft_World *world, uint32_t id,
                        weft_Error *error) {
    const weft_Store *store = weftp_store(world, id);
    weftp_put_u32(writer, (uint32_t)weftp_saved_count(world, id));
    weftp_pack(writer, store->type, world->arrays[id].items, weftp_saved_count(world, id));
    if (store->kind == WEFT_EVENT) weftp_put_u32(writer, store->handlers.count);
    for (uint32_t h = 0; h < store->handlers.count; h++) {
        const weft_System *handler = &world->schema->systems[store->handlers.ids[h]];
        weftp_print(writer, "%s.", handler->module);
        weftp_put_name(writer, handler->name);
        assert(world->events_seen[store->handlers.ids[h]] <= world->arrays[id].count);
        weftp_put_u32(writer, (uint32_t)world->events_seen[store->handlers.ids[h]]);
    }
    return weftp_check_writer(writer, weft_null_entity(), store->name, error);
}

bool weftp_write_binary(weftp_Writer *writer, const weft_World *world, weft_Error *error) {
    Output output = {writer, writer->bytes->size, 0};
    weftp_put(writer, WEFTP_SAVE_MAGIC, WEFTP_MAGIC_SIZE);
    weftp_put_u32(writer, WEFTP_SAVE_VERSION);
    weftp_put_name(writer, world->schema->name);
    weftp_write_description(writer, world->schema);
    weftp_put_u64(writer, world->seed);
    weftp_put_u64(writer, world->steps);
    weftp_put_u64(writer, weftp_review_wait(world));
    write_rows(&output, world);
    for (uint32_t id = 0; id < world->schema->store_count; id++) {
        const weft_Store *store = weftp_store(world, id);
        if (!weftp_is_saved(store)) continue;
        if (weftp_in_columns(store) ? !write_columns(&output, world, id, error)
                                    : !write_items(writer, world, id, error))
            return false;
    }
    for (uint32_t i = 0; i < world->schema->indexes.count; i++)
        weftp_pack_key_order(writer, world, world->schema->indexes.ids[i]);
    if (!writer->failed) {
        size_t rest = writer->bytes->size - output.summed;
        weftp_put_u64(writer,
                      weftp_checksum(writer->bytes->data + output.summed, rest, output.checksum));
    }
    return weftp_check_writer(writer, weft_null_entity(), "", error);
}
