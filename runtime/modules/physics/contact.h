/* A contact is a pair of colliders that touch or nearly do. It lasts from step to step, and carries
 * the forces for the warm start and whether its ContactBegin has been sent.
 *
 * Contacts are saved state, in two buffers: resting_contacts where both colliders are static or
 * asleep, and active_contacts for the rest. In each, a's index is below b's, and the contacts are
 * sorted by those indices, so matching two lists is a merge. No pair comes twice, or is in both. */
#ifndef WEFTP_CONTACT_H
#define WEFTP_CONTACT_H

#include "collider.h"
#include "manifold.h"

/* What the narrow phase found for a pair in this step. */
typedef struct Collision {
    Manifold manifold; /* count is 0 when the pair is apart */
    uint32_t a, b;     /* colliders */
    /* Copied from the colliders, which are scattered in memory. */
    Vec origin; /* a's centre */
    float margin, friction, restitution;
    uint16_t flags_a, flags_b;
    bool unsteady; /* the contact is new, or its separation has jumped */
} Collision;

static inline int either_flags(const Collision *collision) {
    return collision->flags_a | collision->flags_b;
}

static inline uint32_t body_a(const PhysicsWorld *physics, const Collision *collision) {
    return body_by_flags(physics, collision->a, collision->flags_a);
}

static inline uint32_t body_b(const PhysicsWorld *physics, const Collision *collision) {
    return body_by_flags(physics, collision->b, collision->flags_b);
}

static inline uint64_t contact_key(const weft_Contact *contact) {
    return (uint64_t)contact->a.index << 32 | contact->b.index;
}

static inline void clear_warm_start(weft_Contact *contact) {
    contact->normal_force[0] = contact->normal_force[1] = contact->friction_force = 0;
}

const weft_Contact *weftp_find_contact(const weft_Contact *contacts, size_t count, uint64_t key);
void weftp_begin_contact(PhysicsWorld *physics, weft_Contact *contact);
/* Sends ContactEnd if the contact was touching. */
void weftp_end_contact(PhysicsWorld *physics, const weft_Contact *contact);

/* The rest are in the order of a step. */

/* Moves the resting contacts of moving, dirty and vanished colliders to `old`, and to `taken`. */
void weftp_take_resting_contacts(PhysicsWorld *physics);
/* Makes `current` and `collisions` from the broad phase's keys and `old`. */
void weftp_update_contacts(PhysicsWorld *physics);
/* Moves those of which neither side moves to their buffer. `collisions` is stale afterwards. */
void weftp_store_resting_contacts(PhysicsWorld *physics);
/* Begins those of some unsorted contacts that are not known yet. */
void weftp_add_contacts(PhysicsWorld *physics, Contacts *more);
void weftp_store_active_contacts(PhysicsWorld *physics);

void weftp_release_contacts(PhysicsWorld *physics);

#endif
