/* The command line. */
#ifndef WEFT_RUN_FLAGS_H
#define WEFT_RUN_FLAGS_H

#include <weft/app.h>

typedef struct weft_Options {
    const char *program; /* without its folder */
    bool help, headless, has_steps;
    uint64_t steps, seed;
    int threads;
    const char *screenshot, *save, *load, *record, *replay, *assets;
} weft_Options;

/* Also stores the values of the game's own flags. */
bool weft_parse_flags(const weft_AppDesc *desc, int argc, char **argv, weft_Options *options,
                      weft_Error *error);
void weft_print_help(const weft_AppDesc *desc, const weft_Options *options);

#endif
