/* Attachments: colliders that belong to the body of another entity, which makes that a compound.
 *
 * An attached collider's entity has no Body, and hangs from the body's entity by a chain of
 * LocalTransforms, which gives its pose in the body's frame. It adds no mass to the body.
 *
 * physics->attachments is sorted by body and then by collider, and has an entry for exactly the
 * colliders that are IS_ATTACHED. A world without any pays one test in a refresh. */
#ifndef WEFTP_ATTACHMENT_H
#define WEFTP_ATTACHMENT_H

#include "physics_world.h"

typedef struct Attachment {
    uint32_t body, collider;
    Vec position; /* in the body's frame */
    float angle;
} Attachment;

/* After the mirror is updated: attaches and detaches colliders as the components now say. */
void weftp_update_attachments(PhysicsWorld *physics);
/* The attached collider that follows one of a body's, or NONE. See next_collider(). */
uint32_t weftp_next_attached(const PhysicsWorld *physics, uint32_t body, uint32_t collider);
/* Places a body's attached colliders for its Rotation and this position. */
void weftp_place_attached(PhysicsWorld *physics, uint32_t body, Vec position);

/* For tests, between steps: has a rule name the entity whose body owns each child's collider. It
 * must depend on saved state alone. With NULL, as at first, each belongs to its own entity. */
void weftp_set_owner_rule(weft_World *world, OwnerRule *rule);

#endif
