/* Making, moving and removing the body and collider of a row, as the mirror finds changes.
 *
 * A row is made from its entity's components alone, so making it again is always safe. It starts
 * awake and unattached; sleep and attachment are then worked out anew. */
#ifndef WEFTP_ROW_H
#define WEFTP_ROW_H

#include "description.h"

/* Logs a warning that names the entity, unless fault is NULL. */
void weftp_report_fault(const PhysicsWorld *physics, weft_Entity entity, const char *fault);

/* These two return a fault, or NULL. */
const char *weftp_add_row(PhysicsWorld *physics, uint32_t id, weft_Entity entity);
const char *weftp_remake_row(PhysicsWorld *physics, uint32_t id);
void weftp_remove_row(PhysicsWorld *physics, uint32_t id);
/* After the game has written its Position or Rotation. */
void weftp_teleport_row(PhysicsWorld *physics, uint32_t id);

#endif
