/* --check-rollback: after each step, goes back and runs the last few again, as a match would. */
#ifndef WEFTP_APP_ROLLBACK_CHECK_H
#define WEFTP_APP_ROLLBACK_CHECK_H

#include <weft/weft.h>

enum { WEFTP_DEEPEST_CHECK = 240 };

typedef struct weftp_RollbackCheck weftp_RollbackCheck;

/* NULL when memory runs out. */
weftp_RollbackCheck *weftp_open_rollback_check(weft_World *world, size_t depth);
void weftp_close_rollback_check(weftp_RollbackCheck *check);

/* Around each step, whose input is in the world at the first. The second is false, naming the first
 * field that differs, when a step has come out otherwise. */
bool weftp_note_step_input(weftp_RollbackCheck *check, weft_Error *error);
bool weftp_check_rollback(weftp_RollbackCheck *check, float dt, weft_Error *error);

#endif
