/* The flags of bodies and colliders. They share one word, because a collider carries a copy of its
 * body's: the narrow phase and the queries then never have to fetch the body.
 *
 * The values of FINGERPRINT_FLAGS go into fingerprints, which are saved, and so must not change. */
#ifndef WEFTP_FLAGS_H
#define WEFTP_FLAGS_H

#include <stdbool.h>

enum {
    /* Of a body. With none of the first three it is a follower, which only its parent moves. */
    IS_DYNAMIC = 1 << 0,
    IS_KINEMATIC = 1 << 1,
    IS_STATIC = 1 << 2,
    IS_BULLET = 1 << 5,
    IS_CHARACTER = 1 << 7, /* also dynamic */
    HAS_FIXED_ROTATION = 1 << 8,
    IS_INVALID = 1 << 10, /* its pose or Body is not a number: it is static, and has no shape */
    IS_ASLEEP = 1 << 11,
    IS_SLEEP_CANDIDATE = 1 << 12, /* in this step: has been still for long enough */
    IS_JOINTED = 1 << 14,
    IS_DRIVEN = 1 << 15, /* in this step: makes a move that the game has written; see driven.h */

    /* Of a collider. */
    IS_CHILD = 1 << 3, /* has a LocalTransform */
    IS_SENSOR = 1 << 4,
    IS_ONE_WAY = 1 << 6,
    IS_ROUND = 1 << 9,       /* is the same at any angle of its body, so `turn` is not kept */
    IS_ATTACHED = 1 << 13,   /* belongs to another entity's body */
    IS_OFF_CENTRE = 1 << 16, /* its body may turn about another point than its centre */
    IS_BOUNCY = 1 << 17,
    IS_CONVEYOR = 1 << 18,
    HAS_MANY_CORNERS = 1 << 19, /* a convex polygon that fits no Octagon */

    HAS_VELOCITY = IS_DYNAMIC | IS_KINEMATIC,
    COLLIDER_FLAGS = IS_CHILD | IS_SENSOR | IS_ONE_WAY | IS_ROUND | IS_ATTACHED | IS_OFF_CENTRE |
                     IS_BOUNCY | IS_CONVEYOR | HAS_MANY_CORNERS,
    FINGERPRINT_FLAGS = IS_ASLEEP - 1
};

/* A wall is any solid collider that physics does not move, be it a floor or a follower's. */
static inline bool is_wall(int flags) { return !(flags & (HAS_VELOCITY | IS_SENSOR)); }

static inline bool is_follower(int flags) { return !(flags & (HAS_VELOCITY | IS_STATIC)); }

static inline bool is_awake_dynamic(int flags) {
    return (flags & (IS_DYNAMIC | IS_ASLEEP)) == IS_DYNAMIC;
}

#endif
