/* A contact constraint keeps the bodies of a solid, awake contact from passing into each other. It
 * is made for one step, warm started with the contact's forces, and writes the new ones back.
 *
 * A dynamic body is one solver body, whichever of its colliders is touched. An immovable one gets
 * a copy for each constraint, so that no two lanes ever share it. */
#ifndef WEFTP_CONTACT_CONSTRAINT_H
#define WEFTP_CONTACT_CONSTRAINT_H

#include "contact.h"

static inline const Collision *collision_of(const PhysicsWorld *physics,
                                            const ContactConstraint *constraint) {
    return &physics->contacts.collisions.items[constraint->contact];
}

static inline weft_Contact *contact_of(const PhysicsWorld *physics,
                                       const ContactConstraint *constraint) {
    return &physics->contacts.current.items[constraint->contact];
}

/* A push along the normal never turns a round collider's body, not even by a rounding error. */
static inline float normal_lever(int flags, Vec arm, Vec normal) {
    return flags & IS_ROUND ? 0 : cross(arm, normal);
}

/* Leaves the velocity and displacement of each Block.solved body in the solver. */
void weftp_solve_contacts(PhysicsWorld *physics);

/* seam.c: adds a constraint to those that a body has with walls, and marks any that turn out to be
 * with a seam. */
void weftp_link_wall(PhysicsWorld *physics, uint32_t constraint, uint32_t body);
/* restitution.c: bounces the solver's `bouncy` constraints, and sets each body's needs_solver. */
void weftp_apply_restitution(PhysicsWorld *physics);

#endif
