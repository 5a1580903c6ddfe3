/* What the writers share: packed values, JSON text, and walks over a world. */
#ifndef WEFTP_SAVE_SAVING_H
#define WEFTP_SAVE_SAVING_H

#include <weft/save.h>

#include "base/bytes.h"
#include "base/file.h"
#include "core/keys.h"
#include "core/prefabs.h"
#include "core/tidy.h"
#include "local/local.h"
#include "values/visit.h"

#define WEFTP_SAVE_MAGIC "WEFTSAVE"
#define WEFTP_REPLAY_MAGIC "WEFTPLAY"
enum { WEFTP_MAGIC_SIZE = 8, WEFTP_SAVE_VERSION = 2, WEFTP_REPLAY_VERSION = 2 };

/* In a description, these bits go with a field's shape. */
enum { WEFTP_OF_BARE = 0x10, WEFTP_OF_UNION = 0x20 };

static inline bool weftp_is_saved(const weft_Store *store) {
    return !store->unsaved && store->kind != WEFT_INTERNAL && store->kind != WEFT_CATALOG;
}

/* Events that only local handlers wait for are no part of the saved state. */
static inline size_t weftp_saved_count(const weft_World *world, uint32_t id) {
    const weft_Store *store = weftp_store(world, id);
    return store->kind == WEFT_EVENT && !store->handlers.count ? 0 : world->arrays[id].count;
}

static inline bool weftp_any_bits(const weftp_Column *column) {
    return memcmp(column->bits, weftp_no_column.bits, sizeof column->bits) != 0;
}

static inline bool weftp_array_touched_since(const weft_World *world, uint32_t id, uint64_t epoch) {
    weft_StoreKind kind = weftp_store(world, id)->kind;
    return kind == WEFT_SINGLETON || kind == WEFT_EVENT ||
           weftp_touched_since(world->array_tracking[id].stamps, epoch);
}

static inline size_t weftp_records_in_block(uint32_t record_count, size_t block) {
    size_t left = record_count - block * WEFTP_RECORD_BLOCK;
    return left < WEFTP_RECORD_BLOCK ? left : WEFTP_RECORD_BLOCK;
}

/* migrate.c. False when memory runs out. */
bool weftp_share_migrator(const weft_World *from, weft_World *to);

/* Whether page heads its home's list of open pages. */
static inline bool weftp_heads_open_list(const weft_World *world, uint32_t page) {
    return world->pages[page].births &&
           weftp_find_home(&world->homes, world->pages[page].signature)->first_open == page;
}

/* Finds the next run of set bits at or after *row. Gives its length, or 0 when there is none. */
uint32_t weftp_next_run(const uint64_t *bits, uint32_t *row);

/* A vec2 or a color: one value to a person, and an array in JSON. */
static inline bool weftp_is_tuple(const weft_Type *type) {
    return type == &weft_vec2_type || type == &weft_color_type;
}

/* Notes, as the writer's culprit, a list whose count passes its capacity. */
static inline void weftp_check_count(weftp_Writer *writer, const weftp_Spot *spot,
                                     const void *owner) {
    if (spot->field->shape == WEFT_LIST && !writer->culprit &&
        spot->length != weftp_list_count(spot->field, owner))
        writer->culprit = spot->field;
}

/* What a hash takes every NaN for. */
static const uint32_t WEFTP_HASHED_NAN_32 = 0x7fc00000u;
static const uint64_t WEFTP_HASHED_NAN_64 = 0x7ff8000000000000u;

/* pack.c: values as their saved fields, with no padding. */
bool weftp_is_plain(const weft_Type *type); /* packing it is a memcpy */
uint32_t weftp_saved_field_count(const weft_Type *type);
bool weftp_allows_id(const weft_Names *names, uint32_t id);
bool weftp_allows_flags(const weft_Names *names, uint64_t flags);
size_t weftp_string_length(const weft_Field *field, const char *text);
void weftp_pack(weftp_Writer *writer, const weft_Type *type, const void *values, size_t count);
/* With its unsaved fields too. */
void weftp_pack_whole(weftp_Writer *writer, const weft_Type *type, const void *value);
/* Its bits, then its values. Gives the row at which writer->culprit was set, if it was. */
uint32_t weftp_pack_column(weftp_Writer *writer, const weft_Type *type, weftp_Column *column);

/* hash.c: the second finishes a sum of the first. */
uint64_t weftp_hash_store(const weft_World *world, uint32_t id);
uint64_t weftp_hash_rows(const weft_World *world, uint64_t sum);
uint64_t weftp_hash_without_input(const weft_World *world);
/* Stops a build with checks, which has found that a store changed without a stamp. */
void weftp_stop_at_unstamped_write(const weft_Store *store);

/* description_write.c */
void weftp_write_description(weftp_Writer *writer, const weft_Schema *schema);
/* Stands for the names, kinds and shapes of a type's saved fields. */
uint64_t weftp_layout_hash(const weft_Type *type);
/* A saved store's place among them, as a description lists them. */
uint32_t weftp_saved_number(const weft_Schema *schema, uint32_t id);

/* relatives.c: resolves the links in a value from the entity's own prefab node. One whose entity is
 * no longer in its place in the hierarchy is left as it was. */
void weftp_link_relatives(const weft_World *world, weft_Entity entity, const weft_Type *type,
                          void *value);

/* origins.c: "module.Prefab", with a child's path. */
void weftp_put_origin(weftp_Writer *writer, const weft_Schema *schema, uint32_t origin);
uint64_t weftp_origin_hash(const weft_Schema *schema, uint32_t origin);
void weftp_pack_origins(weftp_Writer *writer, const weft_World *world, uint32_t page);

/* key_order.c. Saves list an index's groups by the rows of their first members. This gives the
 * group that a row leads, or no members. */
weftp_Members weftp_group_led_by(const weft_World *world, uint32_t id, uint32_t slot);
typedef void weftp_MemberAction(weftp_Writer *writer, uint32_t entity_index, size_t number);
void weftp_each_in_key_order(const weft_World *world, uint32_t id, weftp_Writer *writer,
                             weftp_MemberAction *action);
void weftp_pack_key_order(weftp_Writer *writer, const weft_World *world, uint32_t id);
/* "" for the index of a whole key, else "/field". */
const char *weftp_index_suffix(const weft_Store *index);

/* binary_write.c, json_write.c. They append. */
bool weftp_write_binary(weftp_Writer *writer, const weft_World *world, weft_Error *error);
/* An older format is for a world that came from one, and holds nothing newer. */
bool weftp_write_json(weftp_Writer *writer, const weft_World *world, uint32_t format,
                      weft_Error *error);
bool weftp_write_json_settings(weftp_Writer *writer, const weft_World *world, weft_Error *error);
/* save.c: turns the writer's failure, if any, into an error about that place. */
bool weftp_check_writer(const weftp_Writer *writer, weft_Entity entity, const char *name,
                        weft_Error *error);

/* json_text.c */
typedef struct weftp_HandleText {
    char text[24];
} weftp_HandleText;

weftp_HandleText weftp_handle_text(weft_Entity entity); /* "#12", or "#12:3" after reuse */
bool weftp_parse_handle(const char *text, weft_Entity *entity);
/* Whether a bare name means this one, or it needs its module's name before it. */
bool weftp_owns_store_name(const weft_Schema *schema, uint32_t id);
void weftp_json_u64(weftp_Writer *writer, uint64_t value);
void weftp_json_leaf(weftp_Writer *writer, const weft_Field *field, const void *element);
void weftp_json_value(weftp_Writer *writer, const weft_Type *type, const void *value, bool all);
double weftp_element_number(const weft_Field *field, const void *element);

/* snapshot.c: the bytes that it holds. */
size_t weftp_snapshot_size(const weft_Snapshot *snapshot);

/* json_storage.c */
void weftp_write_json_storage(weftp_Writer *writer, const weft_World *world, const bool *bare,
                              uint32_t format);
void weftp_write_json_layouts(weftp_Writer *writer, const weft_Schema *schema, const bool *bare,
                              bool of_settings);

#endif
