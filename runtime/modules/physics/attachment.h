/* Attachments: colliders that belong to the body of another entity, which makes that a compound.
 *
 * An attached collider's entity has the tag Part and no Body. It hangs from the body's entity by a
 * chain of LocalTransforms, which gives its pose in the body's frame.
 *
 * The list is sorted by body and then in the order of the hierarchy, and has an entry for exactly
 * the colliders that are IS_ATTACHED. A world without children pays one test in a refresh. */
#ifndef WEFTP_ATTACHMENT_H
#define WEFTP_ATTACHMENT_H

#include "physics_world.h"

typedef struct Attachment {
    uint32_t body, collider;
    Vec position; /* in the body's frame */
    float angle;
    uint32_t order;
} Attachment;

/* After the mirror is updated: attaches and detaches colliders as the components now say, and
 * finds the mount of each child. */
void weftp_update_attachments(PhysicsWorld *physics);
/* Places a body's attached colliders for its Position and Rotation. */
void weftp_place_attached(PhysicsWorld *physics, uint32_t body);
void weftp_release_attachments(PhysicsWorld *physics);

#endif
