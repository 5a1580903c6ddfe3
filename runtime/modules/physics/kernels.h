/* The vector code, which is compiled once for each width. Every width computes the same bits. */
#ifndef WEFTP_KERNELS_H
#define WEFTP_KERNELS_H

#include "collider.h"

/* Pairs of colliders of one sort, and which of some collisions each is to fill. */
typedef struct PairList {
    uint32_t a[PAIRS_IN_CACHE + LANES], b[PAIRS_IN_CACHE + LANES], at[PAIRS_IN_CACHE + LANES];
    uint32_t count;
} PairList;

/* The count of points for a pair that the kernel has to leave to the general code. */
enum { POINTS_UNDECIDED = 3 };

/* Also sets each pair's count of points, which is 0 if they are apart. The list is padded. */
typedef void CollisionKernel(const PhysicsWorld *physics, const PairList *pairs,
                             Collision *collisions, uint8_t *points);
typedef void SolverKernel(const Solver *solver, const GroupPass *group);

typedef struct Kernels {
    CollisionKernel *collide_circles, *collide_boxes, *collide_octagons;
    SolverKernel *solve_contacts, *solve_joints;
} Kernels;

extern const Kernels weftp_kernels, weftp_kernels_avx2;

static inline const Kernels *kernels_of(const PhysicsWorld *physics) {
    return weft_use_avx2(physics->world) ? &weftp_kernels_avx2 : &weftp_kernels;
}

/* Repeats the last pair up to a whole vector. */
static inline void pad_pairs(PairList *pairs) {
    for (uint32_t i = pairs->count; i % LANES; i++) {
        pairs->a[i] = pairs->a[i - 1];
        pairs->b[i] = pairs->b[i - 1];
        pairs->at[i] = pairs->at[i - 1];
    }
}

#endif
