/* The links of the hierarchy, kept as a component so that they are saved like any other. */
#ifndef WEFTP_FAMILY_H
#define WEFTP_FAMILY_H

#include <weft/types.h>

typedef struct weftp_Family {
    weft_Entity parent, first_child, last_child, previous, next;
} weftp_Family;

#endif
