/* One value of a component or a singleton, to and from the text that a person types. */
#ifndef WEFTP_INSPECT_VALUES_H
#define WEFTP_INSPECT_VALUES_H

#include <weft/app.h>
#include <weft/save.h>
#include <weft/weft.h>

/* It stays good when the entity moves or dies, or the world is restored. */
typedef struct weftp_Place {
    weft_Entity entity; /* null for a singleton */
    uint32_t store;
    uint32_t offset;         /* of one element, which is no struct, or of a list's count */
    const weft_Field *field; /* NULL for no place */
    bool is_count;
} weftp_Place;

static inline bool weftp_same_place(weftp_Place a, weftp_Place b) {
    return a.field == b.field && a.store == b.store && a.offset == b.offset &&
           weft_same(a.entity, b.entity);
}

static inline bool weftp_is_number(weftp_Place place) {
    return place.is_count || (place.field->kind >= WEFT_I8 && place.field->kind <= WEFT_F64);
}

/* Replaces the text, and gives it. It is empty when the value is gone. */
const char *weftp_value_text(const weft_World *world, weftp_Place place, weft_Bytes *text);
/* Refuses what the field cannot hold, or its min and max forbid. */
bool weftp_set_value(weft_World *world, weftp_Place place, const char *text, weft_Error *error);

double weftp_value_number(const weft_World *world, weftp_Place place);
/* Takes the nearest number that is allowed. */
void weftp_set_number(weft_World *world, weftp_Place place, double number);
/* Adds 1 or -1 to a number, takes the next or the previous name, or flips a bool. */
void weftp_nudge_value(weft_World *world, weftp_Place place, int direction);

#endif
