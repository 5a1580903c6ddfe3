/* The command line. */
#ifndef WEFTP_APP_FLAGS_H
#define WEFTP_APP_FLAGS_H

#include <weft/app.h>

typedef struct weftp_Options {
    const char *program; /* without its folder */
    bool help, headless, has_steps;
    uint64_t steps, seed;
    int threads;
    const char *screenshot, *save, *load, *record, *replay, *assets;
    bool has_monkey, net_watch;
    uint64_t monkey;
    int check_rollback, net_players;
    const char *host, *join, *net_code;
    double net_lag, net_loss; /* milliseconds, and percent */
} weftp_Options;

/* Also stores the values of the game's own flags. */
bool weftp_parse_flags(const weft_AppDesc *desc, int argc, char **argv, weftp_Options *options,
                       weft_Error *error);
void weftp_print_help(const weft_AppDesc *desc, const weftp_Options *options);

#endif
