/* Running another program. Nothing here waits. Paths are UTF-8. */
#ifndef WEFTP_CHILD_H
#define WEFTP_CHILD_H

#include <weft/base.h>

typedef struct weftp_Child {
    bool running;
    intptr_t process, pipe;
    weft_Bytes output; /* standard output and error, as text; the owner frees it */
} weftp_Child;

/* Runs a program, with no shell. The first argument is its path, and NULL ends them. */
bool weftp_start_child(weftp_Child *child, const char *const *arguments);
/* Collects its output. True, once, when it has ended. */
bool weftp_child_ended(weftp_Child *child);
void weftp_stop_child(weftp_Child *child);

#endif
