/* The running program: where it is, and whether it has been asked to stop. Paths are UTF-8. */
#ifndef WEFTP_PROGRAM_H
#define WEFTP_PROGRAM_H

#include <stdbool.h>
#include <stddef.h>

/* The folder of the running program, or "." where there is no telling. */
void weftp_program_folder(char *path, size_t size);

/* Reads a variable of the environment and removes it, so that no other app or child finds it. False
 * when there is none, or it does not fit. */
bool weftp_take_variable(const char *name, char *value, size_t size);

/* A Windows program with no console of its own has nowhere to print. The first lends it the console
 * that it was started from, if any. The second shows a failure in a box if there was none. */
void weftp_borrow_console(void);
void weftp_show_unseen_failure(const char *title, const char *message);

/* Whether the command line may hold flags that are meant for someone else, as a page's address does
 * when its host adds to it. */
bool weftp_has_foreign_flags(void);

/* After this, the first Ctrl-C or SIGTERM only asks to stop, and a second one kills. Returns the
 * signals that it took over: a game that handles one keeps it. */
unsigned weftp_catch_stop_signals(void);
bool weftp_stop_was_asked(unsigned caught);
void weftp_release_stop_signals(unsigned caught);

#endif
