/* The narrow phase turns pairs of colliders into collisions. It writes only its results, so any
 * thread may work on any pair.
 *
 * Vector code and plain code round differently. Which one a pair gets follows from its components
 * alone, and never from sleep. */
#ifndef WEFTP_NARROW_PHASE_H
#define WEFTP_NARROW_PHASE_H

#include "kernels.h"

/* The count of points for a solid pair that has pieces, each pair of which makes a contact. */
enum { POINTS_BY_PIECE = POINTS_UNDECIDED + 1 };

/* Up to PAIRS_IN_CACHE pairs. */
typedef struct PairChunk {
    uint32_t a[PAIRS_IN_CACHE], b[PAIRS_IN_CACHE];
    uint8_t points[PAIRS_IN_CACHE]; /* 0 for a pair that is apart, or may not collide */
} PairChunk;

static inline bool collides_by_piece(const Collider *a, const Collider *b) {
    return (has_pieces(a) || has_pieces(b)) && !((a->flags | b->flags) & IS_SENSOR);
}

void weftp_collide_keys(const PhysicsWorld *physics, const uint64_t *keys, uint32_t count,
                        PairChunk *chunk, Collision *collisions);
/* Returns the count of points. It applies no filter. */
int weftp_collide_pieces(const PhysicsWorld *physics, uint32_t a, uint32_t piece_a, uint32_t b,
                         uint32_t piece_b, Collision *collision);
/* Whether the pair with this key will have a contact. */
bool weftp_makes_contact(const PhysicsWorld *physics, uint64_t key);

#endif
