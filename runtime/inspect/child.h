/* What live tuning needs of the operating system. Nothing here waits. Paths are UTF-8. */
#ifndef WEFT_INSPECT_CHILD_H
#define WEFT_INSPECT_CHILD_H

#include <weft/save.h>

/* Changes when the file does; 0 when there is none. */
uint64_t weft_file_stamp(const char *path);

typedef struct weft_Child {
    bool running;
    intptr_t process, pipe;
    weft_Bytes output; /* standard output and error, as text; the owner frees it */
} weft_Child;

/* Runs a program, with no shell. The first argument is its path, and NULL ends them. */
bool weft_start_child(weft_Child *child, const char *const *arguments);
/* Collects its output. True, once, when it has ended. */
bool weft_child_ended(weft_Child *child);
void weft_stop_child(weft_Child *child);

#endif
