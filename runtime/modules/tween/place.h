/* What a tween's `field` names. A lane is one of its numbers: a vector has two, a colour four. */
#ifndef WEFTP_TWEEN_PLACE_H
#define WEFTP_TWEEN_PLACE_H

#include "weft_tween.h"

enum { WEFTP_MOST_LANES = 4, WEFTP_FIELD_TEXT = sizeof(((weft_Tween *)0)->field) };

typedef struct weftp_TweenPlace {
    uint32_t store;
    uint32_t kind; /* of the weft_TweenValue that suits it */
    uint32_t lane_count;
    uint32_t offsets[WEFTP_MOST_LANES];
    const weft_Field *fields[WEFTP_MOST_LANES];
    bool in_singleton;
    bool may_vanish; /* it is in a list or in a case of a union */
} weftp_TweenPlace;

typedef struct weftp_Lanes {
    double at[WEFTP_MOST_LANES];
} weftp_Lanes;

/* place.c. The text may use earlier names. */
bool weftp_find_tween_place(weft_World *world, const char *text, weftp_TweenPlace *place,
                            weft_Error *error);
/* Replaces earlier names with today's, if those fit. False when it changes nothing. */
bool weftp_rename_tween_field(const weft_World *world, char text[WEFTP_FIELD_TEXT]);
/* The component or singleton that holds the place, or NULL if the target has no such place now. */
const void *weftp_tween_holder(const weft_World *world, weft_Entity target, const char *text,
                               const weftp_TweenPlace *place);
bool weftp_places_overlap(const weftp_TweenPlace *a, const weftp_TweenPlace *b);

/* lanes.c */
weftp_Lanes weftp_lanes_of(const weft_TweenValue *value);
weft_TweenValue weftp_read_lanes(const weftp_TweenPlace *place, const void *holder);
/* Rounds and clamps each lane to suit its field. False when memory runs out. */
bool weftp_write_lanes(weft_World *world, weft_Entity target, const weftp_TweenPlace *place,
                       const void *holder, const weftp_Lanes *lanes);

#endif
