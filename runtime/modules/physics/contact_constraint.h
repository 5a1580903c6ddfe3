/* A contact constraint keeps the bodies of a solid, awake contact from passing into each other. It
 * is made for one step, warm started with the contact's forces, and writes the new ones back.
 *
 * Before the solver runs, two stages take contacts from it. */
#ifndef WEFTP_CONTACT_CONSTRAINT_H
#define WEFTP_CONTACT_CONSTRAINT_H

#include "contact.h"

/* One of a body's contacts with something that it cannot move. */
typedef struct WallLink {
    uint32_t edge;
    uint32_t earlier; /* the same body's, or NONE */
} WallLink;

/* Leaves a contact out of this step, and keeps it from beginning. */
static inline void stop_pushing(Edge *edge) {
    edge->traits &= ~(uint32_t)(EDGE_TO_SOLVE | EDGE_PUSHES | EDGE_MAY_BEGIN);
}

/* seam.c: notes how deep each body is in walls, and leaves out the contacts at seams. */
void weftp_find_seams(PhysicsWorld *physics);
/* restitution.c: bounces what hits hard enough, and leaves out the contacts that that settles. */
void weftp_apply_restitution(PhysicsWorld *physics);

#endif
