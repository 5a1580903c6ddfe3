/* What live tuning needs of the operating system. Nothing here waits. Paths are UTF-8. */
#ifndef WEFTP_INSPECT_CHILD_H
#define WEFTP_INSPECT_CHILD_H

#include <weft/save.h>

/* Changes when the file does; 0 when there is none. */
uint64_t weftp_file_stamp(const char *path);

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
