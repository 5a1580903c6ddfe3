/* A contact is a pair of colliders that touch or nearly do. It lasts from step to step, and carries
 * the forces for the warm start and whether its ContactBegin has been sent.
 *
 * A solid pair with a chain or a concave polygon has a contact for each pair of pieces, which bear
 * the forces. They follow one for the whole pair, which has the events and the fingerprint.
 *
 * Contacts are saved state, in two buffers: resting_contacts where both colliders are static or
 * asleep, and active_contacts for the rest. In each, a's index is below b's, and the contacts are
 * sorted by those indices and then by their pieces, so matching two lists is a merge. None comes
 * twice, or is in both. */
#ifndef WEFTP_CONTACT_H
#define WEFTP_CONTACT_H

#include "collider.h"

enum {
    EDGE_KIND = 3, /* its ConstraintKind */
    EDGE_A_IS_DYNAMIC = 1 << 2,
    EDGE_B_IS_DYNAMIC = 1 << 3,
    EDGE_TO_SOLVE = 1 << 4,
    EDGE_PUSHES = 1 << 5,    /* is awake and solid: it is solved, or it has bounced */
    EDGE_MAY_BEGIN = 1 << 6, /* its ContactBegin has not been sent */
    EDGE_PROPPED = 1 << 7,   /* one side is not dynamic */
    EDGE_BOUNCY = 1 << 8,
    EDGE_NEAR_SLEEP = 1 << 9, /* a side is asleep or a sleep candidate */
    EDGE_UNSTEADY = 1 << 10,  /* it is new, or its separation has jumped */
    EDGE_OF_WHOLE = 1 << 11,  /* the contacts of its pieces follow */
    EDGE_OF_PIECES = 1 << 12,
    EDGE_OF_CHARACTER = 1 << 13,
    EDGE_RESTING = 1 << 14,
    EDGE_SHUNNED_SHIFT = 28, /* the bits from here on are shunned_colours() */

    EDGE_BOTH_DYNAMIC = EDGE_A_IS_DYNAMIC | EDGE_B_IS_DYNAMIC
};

/* What the stages of a step need to know of a contact, in little memory. One without any traits is
 * a gap between two shares' contacts. */
typedef struct Edge {
    uint32_t a, b; /* bodies */
    uint32_t collision;
    uint32_t traits;
} Edge;

/* A random set of the first colours, always the same for a pair. Without it every box of a regular
 * stack would be solved against its left neighbour first, and the stack would sway. */
static inline uint32_t shunned_colours(weft_Entity a, weft_Entity b) {
    uint32_t mixed = a.index * 0x9E3779B1u + b.index * 0x7FEB352Du;
    return (mixed ^ mixed >> 15) * 0x85EBCA6Bu >> EDGE_SHUNNED_SHIFT;
}

static inline uint64_t contact_key(const weft_Contact *contact) {
    return (uint64_t)contact->a.index << 32 | contact->b.index;
}

static inline uint32_t pieces_key(const weft_Contact *contact) {
    return (uint32_t)contact->piece_a << 16 | contact->piece_b;
}

static inline bool comes_before(const weft_Contact *a, const weft_Contact *b) {
    return contact_key(a) < contact_key(b) ||
           (contact_key(a) == contact_key(b) && pieces_key(a) < pieces_key(b));
}

/* The colliders of one of this step's contacts. */
static inline uint32_t collider_a(const PhysicsWorld *physics, const weft_Contact *contact) {
    return row_at_index(physics, contact->a.index);
}

static inline uint32_t collider_b(const PhysicsWorld *physics, const weft_Contact *contact) {
    return row_at_index(physics, contact->b.index);
}

static inline void clear_warm_start(weft_Contact *contact) {
    contact->normal_force[0] = contact->normal_force[1] = contact->friction_force = 0;
}

static inline uint32_t contacts_id(const weft_World *world, bool resting) {
    return resting ? weft_resting_contacts_id(world) : weft_active_contacts_id(world);
}

/* One of the two buffers, without lending it. */
static inline Contacts stored_contacts(const weft_World *world, bool resting) {
    const weftp_Array *buffer = &world->arrays[contacts_id(world, resting)];
    return (Contacts){buffer->items, buffer->count, buffer->capacity};
}

/* The same, for physics to write. */
weftp_Array *weftp_edit_contacts(PhysicsWorld *physics, bool resting);

/* The place of the first contact whose key is at least this one. */
size_t weftp_contact_place(const weft_Contact *contacts, size_t count, uint64_t key);
/* That of the whole pair, or NULL. */
const weft_Contact *weftp_find_contact(const weft_Contact *contacts, size_t count, uint64_t key);

/* The rest are in the order of a step. */

/* Sets `old` to the active contacts, and to the resting ones that have been disturbed. */
void weftp_take_old_contacts(PhysicsWorld *physics);
/* Moves the resting contacts of moving, dirty and vanished colliders to `old`, and to `taken`. */
void weftp_take_resting_contacts(PhysicsWorld *physics);
/* contact_update.c: makes `current`, `edges` and `collisions` from the shares' keys and `old`, and
 * ends the contacts that have parted. */
void weftp_update_contacts(PhysicsWorld *physics);
/* contact_events.c: after the solver, begins those that now touch. */
void weftp_begin_contacts(PhysicsWorld *physics);
void weftp_end_contact(PhysicsWorld *physics, const weft_Contact *contact);
/* Closes the gaps in `current`, and moves those of which neither side moves to their buffer. */
void weftp_pack_contacts(PhysicsWorld *physics);
/* contact_events.c: begins the `late` contacts, and adds those that are not known yet. */
void weftp_begin_late_contacts(PhysicsWorld *physics);
/* Adds sorted contacts to `current`. */
void weftp_add_contacts(PhysicsWorld *physics, const Contacts *more);
void weftp_store_active_contacts(PhysicsWorld *physics);

void weftp_release_contacts(PhysicsWorld *physics);

#endif
