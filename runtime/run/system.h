/* What the loop needs of the operating system. Paths are UTF-8. */
#ifndef WEFT_RUN_SYSTEM_H
#define WEFT_RUN_SYSTEM_H

#include <stdbool.h>
#include <stddef.h>

void weft_sleep_seconds(double seconds);

/* The folder of the running program, or "." where there is no telling. */
void weft_program_folder(char *path, size_t size);

/* After this, the first Ctrl-C or SIGTERM only asks to stop, and a second one kills. Returns the
 * signals that it took over: a game that handles one keeps it. */
unsigned weft_catch_stop_signals(void);
bool weft_stop_was_asked(unsigned caught);
void weft_release_stop_signals(unsigned caught);

#endif
