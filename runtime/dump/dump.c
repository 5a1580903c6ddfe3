/* The save is loaded by the runtime's own reader, into a world of a stand-in schema, and saved
 * again as JSON. */
#include "dump.h"

#include "stand_in.h"

typedef struct Dump {
    const char *data;
    size_t size;
    uint32_t format;
    weftp_StandIn stand_in;
    weft_Error *error;
} Dump;

/* The loader's messages start with their source, where the caller wants this. */
static const char SOURCE[] = "error";

static bool impossible(weftp_Loader *loader) {
    return weftp_load_fail(loader, NULL, "it describes no schema that can be, or memory ran out");
}

static bool read_stores(Dump *dump) {
    weftp_Loader loader = {.world = dump->stand_in.owner, .source = SOURCE, .error = dump->error};
    weftp_Reader body = {0};
    if (dump->size < WEFTP_MAGIC_SIZE ||
        memcmp(dump->data, WEFTP_SAVE_MAGIC, WEFTP_MAGIC_SIZE) != 0)
        return weftp_load_fail(&loader, NULL, "this is not a binary Weft save");
    if (!weftp_open_binary(&loader, dump->data, dump->size, &body)) return false;
    dump->format = loader.format;
    weftp_Description description = {0};
    dump->stand_in.schema.name = weftp_take_name(&body);
    bool done = weftp_read_description(&loader, &body, &description)
                    ? weftp_add_stores(&dump->stand_in, &description) || impossible(&loader)
                    : weftp_load_malformed(&loader, &body, dump->data);
    weftp_free_description(loader.world, &description);
    return done;
}

static weft_World *create_world(const Dump *dump) {
    weft_World *world =
        weft_world_create(&dump->stand_in.schema, &dump->stand_in.owner->host->desc);
    if (!world) weftp_file_error(dump->error, SOURCE, "out of memory");
    return world;
}

/* With `handlers` it is a trial, which leaves the world alone. */
static bool load(const Dump *dump, weft_World *world, weftp_SavedHandlers *handlers) {
    weftp_Loader loader;
    bool done = weftp_begin_load(&loader, world, SOURCE, dump->error);
    loader.handlers = handlers;
    done = done && weftp_read_binary(&loader, dump->data, dump->size, NULL);
    bool kept = weftp_end_load(&loader, world, done && !handlers);
    return handlers ? done : kept;
}

/* The description does not name the handlers: only the events' data does. */
static bool read_handlers(Dump *dump) {
    weftp_SavedHandlers handlers = {0};
    weft_World *world = create_world(dump);
    bool done = world && load(dump, world, &handlers);
    weft_world_destroy(world);
    if (done && !weftp_add_handlers(&dump->stand_in, &handlers))
        done = impossible(&(weftp_Loader){.source = SOURCE, .error = dump->error});
    WEFTP_RELEASE(NULL, handlers);
    return done;
}

static bool write_json(const Dump *dump, weft_Bytes *json) {
    weft_World *world = create_world(dump);
    weft_Error cause;
    json->size = 0;
    bool done = world && load(dump, world, NULL) &&
                (weftp_write_json(&(weftp_Writer){.bytes = json}, world, dump->format, &cause) ||
                 weftp_file_error(dump->error, SOURCE, "%s", cause.message));
    weft_world_destroy(world);
    return done;
}

bool weftp_dump_save(const char *data, size_t size, const weft_WorldDesc *desc, weft_Bytes *json,
                     weft_Error *error) {
    Dump dump = {.data = data, .size = size, .error = error};
    if (!weftp_open_stand_in(&dump.stand_in, desc))
        return weftp_file_error(error, SOURCE, "out of memory");
    bool done = read_stores(&dump) && read_handlers(&dump) && write_json(&dump, json);
    weftp_close_stand_in(&dump.stand_in);
    return done;
}
