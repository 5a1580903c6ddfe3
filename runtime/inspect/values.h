/* One value of a component or a singleton, to and from the text that a person types. */
#ifndef WEFTP_INSPECT_VALUES_H
#define WEFTP_INSPECT_VALUES_H

#include <weft/app.h>
#include <weft/save.h>
#include <weft/weft.h>

#include "places.h"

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
void weftp_toggle_flag(weft_World *world, weftp_Place place, uint32_t bit);

#endif
