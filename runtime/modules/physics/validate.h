/* Checking the invariants that the other headers state. It is slow, and meant for tests: no other
 * file of the runtime names it, so a game does not link it. */
#ifndef WEFTP_PHYSICS_VALIDATE_H
#define WEFTP_PHYSICS_VALIDATE_H

#include <weft/weft.h>

/* Between steps. It first brings the caches up to date as a query does. False, with the first
 * broken invariant in the error; true for a world without physics. What a game writes to the
 * contact buffers or to a fingerprint can break one too. */
bool weftp_validate_physics(const weft_World *world, weft_Error *error);

#endif
