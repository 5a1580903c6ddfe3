/* Commands and the game's input singletons: values of the schema's own types, packed as in a save.
 */
#include <math.h>

#include "weft_render.h"
#include "wire.h"

typedef struct Check {
    const char *value;
    weft_Error *error;
} Check;

static bool check_value(const weft_Type *type, const void *value, const weftp_Path *path,
                        weft_Error *error);

/* A handle that no entity can have had would pass for a stand-in, or for a free index. */
static const char *fault_of(const weft_Field *field, const char *element) {
    if (field->kind == WEFT_ENTITY) {
        weft_Entity entity = *(const weft_Entity *)element;
        return entity.generation % 2 || weft_same(entity, weft_null_entity()) ? NULL
                                                                              : "is no entity";
    }
    if (field->kind < WEFT_I8 || field->kind > WEFT_F64) return NULL;
    double number = weftp_element_number(field, element);
    double least = field->kind == WEFT_F32 ? (float)field->min : field->min;
    double most = field->kind == WEFT_F32 ? (float)field->max : field->max;
    if (!isfinite(number)) return "is not a finite number";
    if (field->has_min && number < least) return "is below its min";
    return field->has_max && number > most ? "is above its max" : NULL;
}

static bool check_leaf(void *context, const weftp_Spot *spot) {
    const Check *check = context;
    const char *fault = fault_of(spot->field, check->value + spot->offset);
    if (!fault) return true;
    char place[128];
    weftp_format_path(spot->path, true, place, sizeof place);
    return weft_error(check->error, "%s %s", place, fault);
}

static bool check_struct(void *context, const weftp_Spot *spot) {
    const Check *check = context;
    return check_value(spot->field->type, check->value + spot->offset, spot->path, check->error);
}

static bool check_value(const weft_Type *type, const void *value, const weftp_Path *path,
                        weft_Error *error) {
    static const weftp_Visitor visitor = {.leaf = check_leaf, .structure = check_struct};
    return weftp_visit(&visitor, &(Check){value, error}, type, value, path);
}

/* Only the session says who has joined and left. */
static bool is_players_command(const weft_World *world, uint64_t id) {
    if (id >= world->schema->store_count) return false;
    const weft_Store *store = weftp_store(world, (uint32_t)id);
    return store->kind == WEFT_EVENT && store->input && id != weft_PlayerJoined_id(world) &&
           id != weft_PlayerLeft_id(world);
}

static bool take_command(weft_World *world, weftp_Reader *reader, int sender, weft_Error *error) {
    uint64_t number = weftp_take_varint(reader);
    if (!is_players_command(world, number)) return weft_error(error, "it is no player's command");
    uint32_t id = (uint32_t)number;
    const weft_Store *store = weftp_store(world, id);
    void *value = weftp_draft(world, weft_null_entity(), id);
    if (!value) return weft_error(error, "out of memory");
    weftp_unpack(reader, store, value, 1);
    if (reader->failed) return weft_error(error, "%s is cut short or malformed", store->name);
    if (!check_value(store->type, value, &(weftp_Path){NULL, store->name, 0}, error)) return false;
    return sender < 0 || weft_send_command(world, id, value, sender) ||
           weft_error(error, "out of memory");
}

static weftp_Reader reader_of(const weft_Bytes *bytes, size_t from) {
    const char *data = bytes->size ? bytes->data : "";
    return (weftp_Reader){data + from, data + bytes->size, false};
}

bool weftp_send_commands(weft_World *world, const weft_Bytes *commands, int sender,
                         weft_Error *error) {
    for (weftp_Reader reader = reader_of(commands, 0); weftp_left(&reader);)
        if (!take_command(world, &reader, sender, error)) return false;
    return true;
}

static bool enqueue(weft_World *world, weft_Bytes *queue, uint32_t id, const void *value,
                    weft_Error *error) {
    const weft_Store *store = weftp_store(world, id);
    weftp_Writer writer = {.bytes = queue};
    size_t start = queue->size;
    weftp_put_varint(&writer, id);
    weftp_pack(&writer, store->type, value, 1);
    if (!weftp_check_writer(&writer, weft_null_entity(), store->name, error)) return false;
    if (queue->size - start > WEFTP_COMMAND_BYTES)
        return weft_error(error, "it is larger than %d bytes", WEFTP_COMMAND_BYTES);
    if (queue->size > WEFTP_WAITING_COMMAND_BYTES) return weft_error(error, "too many are waiting");
    weftp_Reader reader = reader_of(queue, start);
    return take_command(world, &reader, -1, error);
}

void weftp_collect_commands(weft_World *world, weft_Bytes *queue) {
    for (uint32_t id = 0; world->host->commands && id < world->schema->store_count; id++) {
        const weftp_Array *waiting = &world->host->commands[id].waiting;
        const weft_Store *store = weftp_store(world, id);
        for (size_t i = 0; i < waiting->count; i++) {
            size_t start = queue->size;
            weft_Error cause;
            if (enqueue(world, queue, id, (char *)waiting->items + i * store->type->size, &cause))
                continue;
            queue->size = start;
            weft_warn(world, "the command '%s' was not sent: %s", store->name, cause.message);
        }
    }
    weftp_drop_commands(world);
}

void weftp_dequeue_commands(weft_World *world, weft_Bytes *queue, weft_Bytes *commands) {
    size_t size = 0;
    weftp_Reader reader = reader_of(queue, 0);
    while (weftp_left(&reader) && take_command(world, &reader, -1, NULL) &&
           queue->size - weftp_left(&reader) <= WEFTP_COMMAND_BYTES)
        size = queue->size - weftp_left(&reader);
    if (!weftp_copy_bytes(commands, &(weft_Bytes){queue->data, .size = size}) || !size) return;
    queue->size -= size;
    memmove(queue->data, queue->data + size, queue->size);
}

static bool is_games_input(const weft_World *world, uint32_t id) {
    const weft_Store *store = weftp_store(world, id);
    return store->kind == WEFT_SINGLETON && store->input && id != weft_Input_id(world) &&
           id != weft_Screen_id(world);
}

bool weftp_pack_singletons(const weft_World *world, weft_Bytes *bytes) {
    weftp_Writer writer = {.bytes = bytes};
    bytes->size = 0;
    for (uint32_t id = 0; id < world->schema->store_count; id++)
        if (is_games_input(world, id))
            weftp_pack(&writer, weftp_store(world, id)->type, world->arrays[id].items, 1);
    return !writer.failed && !writer.culprit && bytes->size <= WEFTP_SINGLETON_BYTES;
}

bool weftp_unpack_singletons(weft_World *world, const weft_Bytes *bytes, bool only_checks) {
    weftp_Reader reader = reader_of(bytes, 0);
    for (uint32_t id = 0; id < world->schema->store_count; id++) {
        if (!is_games_input(world, id)) continue;
        void *value =
            only_checks ? weftp_draft(world, weft_null_entity(), id) : world->arrays[id].items;
        if (!value) return false;
        weftp_unpack(&reader, weftp_store(world, id), value, 1);
    }
    return !reader.failed && !weftp_left(&reader);
}
