/* Whether two programs are builds of one game. Their C code cannot be compared, since one may be a
 * web page: a difference there shows as a desync, unless the game has changed its version. */
#include "peer.h"
#include "save/carry.h"
#include "save/recording.h"
#include "save/whole.h"

/* Stores and systems by their places too, since packets name them so. */
static uint64_t hash_schema(const weft_Schema *schema) {
    weftp_Hasher hasher;
    weftp_Writer *writer = weftp_begin_hash(&hasher);
    weftp_put_u32(writer, WEFTP_SIMULATION_VERSION);
    weftp_write_description(writer, schema);
    weftp_put_u64(writer, weftp_unsaved_layout_hash(schema));
    for (uint32_t id = WEFT_FIRST_SCHEMA_ID; id < schema->store_count; id++)
        weftp_put_name(writer, schema->stores[id].name);
    for (uint32_t i = 0; i < schema->system_count; i++)
        if (!schema->systems[i].local) weftp_put_name(writer, schema->systems[i].name);
    return weftp_end_hash(&hasher);
}

static uint64_t hash_values(const weft_World *world) {
    weftp_Hasher hasher;
    weftp_Writer *writer = weftp_begin_hash(&hasher);
    weftp_write_given(writer, world);
    for (uint32_t id = 0; id < world->schema->store_count; id++) {
        const weft_Store *store = weftp_store(world, id);
        if (store->kind == WEFT_CATALOG && store->names && store->names->count)
            weftp_pack(writer, store->type, store->entries, store->names->count);
    }
    return weftp_end_hash(&hasher);
}

static uint64_t hash_setup(const weftp_SessionDesc *desc) {
    weftp_Hasher hasher;
    weftp_Writer *writer = weftp_begin_hash(&hasher);
    weftp_put_name(writer, desc->version);
    weftp_put_numbers(writer, &desc->step_seconds, sizeof(double), 1);
    weftp_put_numbers(writer, &desc->screen, sizeof(float), 2);
    return weftp_end_hash(&hasher);
}

weftp_Build weftp_build_of(const weftp_SessionDesc *desc) {
    const weft_Schema *schema = weft_schema(desc->world);
    return (weftp_Build){weftp_checksum(schema->name, strlen(schema->name), 0), hash_schema(schema),
                         hash_values(desc->world), hash_setup(desc)};
}

const char *weftp_build_fault(const weftp_Build *host, const weftp_Build *guest) {
    if (host->game != guest->game) return "the host plays another game";
    if (host->schema != guest->schema) return "the host has another build: its schema differs";
    if (host->values != guest->values)
        return "the host has another build: its prefabs, catalogs or defaults differ";
    if (host->setup != guest->setup)
        return "the host has another build: its version, step rate or screen differs";
    return NULL;
}
