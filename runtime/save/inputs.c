/* Setting a step's input aside, to run that step again. */
#include "whole.h"

static void put_value(weftp_Writer *writer, const weft_World *world, uint32_t id, uint32_t sender,
                      const void *value) {
    weftp_put_u32(writer, id);
    weftp_put_u8(writer, sender);
    weftp_put(writer, value, weftp_store(world, id)->type->size);
}

bool weftp_copy_input(const weft_World *world, weft_Bytes *bytes) {
    weftp_Writer writer = {.bytes = bytes};
    bytes->size = 0;
    for (uint32_t id = 0; id < world->schema->store_count; id++) {
        const weft_Store *store = weftp_store(world, id);
        if (store->input && store->kind == WEFT_SINGLETON)
            put_value(&writer, world, id, 0, world->arrays[id].items);
        const weftp_Commands *commands = world->host->commands ? &world->host->commands[id] : NULL;
        for (size_t i = 0; commands && i < commands->waiting.count; i++)
            put_value(&writer, world, id, ((const uint8_t *)commands->senders.items)[i],
                      (char *)commands->waiting.items + i * store->type->size);
    }
    return !writer.failed;
}

bool weftp_paste_input(weft_World *world, const weft_Bytes *bytes) {
    const char *data = bytes->size ? bytes->data : "";
    weftp_drop_commands(world);
    for (weftp_Reader reader = {data, data + bytes->size, false}; weftp_left(&reader);) {
        uint32_t id = weftp_take_u32(&reader);
        int sender = (int)weftp_take_u8(&reader);
        const weft_Store *store = weftp_store(world, id);
        const char *value = weftp_take(&reader, 1, store->type->size);
        if (store->kind == WEFT_SINGLETON)
            weftp_copy(world->arrays[id].items, value, store->type->size);
        else if (!weft_send_command(world, id, value, sender))
            return false;
    }
    return true;
}
