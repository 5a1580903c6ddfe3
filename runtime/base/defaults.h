/* The defaults that live tuning has changed. They are the whole program's, as a generated
 * NAME_default() has no world to ask. */
#ifndef WEFTP_DEFAULTS_H
#define WEFTP_DEFAULTS_H

#include <weft/tunables.h>

typedef struct weftp_TunedDefaults {
    struct weftp_TunedDefaults *next;
    const char *type;
    const void *value;
    size_t size;
} weftp_TunedDefaults;

/* Between steps. The list, which may be NULL, must last until the next call. */
void weftp_publish_defaults(const weftp_TunedDefaults *list);

#endif
