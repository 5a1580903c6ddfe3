/* Contacts that physics did not write: a load's, a restore's or the game's.
 *
 * Resting colliders are not looked at, on the word of their contacts. So a collider must be made
 * dirty if its contacts may differ from those that the last step left. After a load that is every
 * sleeper. A world that has been rolled back keeps a shadow of the resting contacts, to find the
 * few that do differ. */
#ifndef WEFTP_REPLACED_CONTACTS_H
#define WEFTP_REPLACED_CONTACTS_H

#include "physics_world.h"

/* Before each update of the mirror. */
void weftp_note_replaced_contacts(PhysicsWorld *physics);
/* In a step, once it is known who sleeps. Also drops contacts that are out of order. */
void weftp_review_replaced_contacts(PhysicsWorld *physics);
/* At the end of the step. */
void weftp_shadow_resting_contacts(PhysicsWorld *physics);

#endif
