/* State machines and behaviour trees. A schema that declares either includes this.
 *
 * The generator compiles each to a component, a table and a system. You include the system's
 * header, and write the conditions and actions that it declares:
 *
 *     #include "arena/guard.h"
 *
 *     static bool guard_sees_player(guard_Row it) { ... }
 *     static void guard_patrol(guard_Row it) { ... }
 *
 * A tree's action that takes time returns a weft_Status. See docs/ai.md. */
#ifndef WEFT_AI_H
#define WEFT_AI_H

#include <weft/module.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum weft_Status { WEFT_RUNNING, WEFT_SUCCESS, WEFT_FAILURE } weft_Status;

#ifdef __cplusplus
}
#endif

#endif
