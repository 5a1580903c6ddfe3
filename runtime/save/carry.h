/* What goes from one build of a running game to the next, beside its save. Each writer appends one
 * JSON value. Each reader comes after the save has been loaded, takes all that still fits the
 * schema, and is false only when memory runs out. */
#ifndef WEFTP_SAVE_CARRY_H
#define WEFTP_SAVE_CARRY_H

#include "following.h"

/* carry_unsaved.c: local and unsaved data. Not the settings, which have their own file, nor the
 * standard modules' caches. */
void weftp_write_unsaved(weftp_Writer *writer, const weft_World *world);
bool weftp_read_unsaved(weft_World *world, const json_t *json);

/* carry_given.c: the values that the schema gives, which are its prefabs, defaults and `initial`.
 * The reader makes the world follow from those to its own. */
void weftp_write_given(weftp_Writer *writer, const weft_World *world);
bool weftp_follow_given(weft_World *world, const json_t *json);

/* The start of an object's member. `count` is how many it has so far. */
static inline void weftp_put_store_key(weftp_Writer *writer, const weft_Store *store,
                                       size_t *count) {
    weftp_print(writer, "%s\"%s.%s\": ", (*count)++ ? ",\n" : "", store->module, store->name);
}

static inline void weftp_convert_what_fits(weft_World *world, const weft_Type *type,
                                           const json_t *json, void *value) {
    weftp_Loader loader = {.world = world};
    weftp_Conversion conversion = {&loader, .quiet = true, .unsaved_too = true};
    weftp_convert(&conversion, type, json, value, &(weftp_Path){NULL, type->name, 0});
}

#endif
