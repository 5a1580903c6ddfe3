/* Vectors, rotations and bounding boxes. */
#ifndef WEFTP_VEC_H
#define WEFTP_VEC_H

#include <math.h>

#include <weft/weft.h>

#include "base/trigonometry.h"
#include "constants.h"

#ifdef __GNUC__
#define PREFETCH(address) __builtin_prefetch(address)
#else
#define PREFETCH(address) ((void)(address))
#endif

typedef weft_Vec2 Vec;

typedef struct Bounds {
    float left, top, right, bottom;
} Bounds;

/* A velocity, or a change of velocity or a displacement. */
typedef struct Motion {
    Vec linear;
    float angular, unused;
} Motion;

/* Unlike fminf and fmaxf, these are one instruction, and give b when either is a NaN. */
static inline float lesser(float a, float b) { return a < b ? a : b; }
static inline float greater(float a, float b) { return a > b ? a : b; }
static inline float clamp(float x, float low, float high) { return lesser(greater(x, low), high); }

static inline Vec vec(float x, float y) { return (Vec){x, y}; }
static inline Vec add(Vec a, Vec b) { return vec(a.x + b.x, a.y + b.y); }
static inline Vec sub(Vec a, Vec b) { return vec(a.x - b.x, a.y - b.y); }
static inline Vec neg(Vec a) { return vec(-a.x, -a.y); }
static inline Vec scale(Vec a, float s) { return vec(a.x * s, a.y * s); }
static inline Vec advance(Vec a, Vec b, float s) { return add(a, scale(b, s)); }
static inline float dot(Vec a, Vec b) { return a.x * b.x + a.y * b.y; }
static inline float cross(Vec a, Vec b) { return a.x * b.y - a.y * b.x; }
static inline Vec perpendicular(Vec a) { return vec(-a.y, a.x); }
static inline float length(Vec a) { return sqrtf(dot(a, a)); }
static inline bool is_zero(Vec a) { return a.x == 0 && a.y == 0; }

/* False for a NaN too. */
static inline bool within(Vec a, float limit) { return fabsf(a.x) + fabsf(a.y) <= limit; }

static inline Vec unit_or(Vec a, Vec fallback) {
    float size = length(a);
    return size > LENGTH_EPSILON && size < INFINITY ? vec(a.x / size, a.y / size) : fallback;
}

/* A `turn` is a rotation, held as its cosine and sine. */
static inline Vec rotation(float angle) {
    return angle == 0 ? vec(1, 0) : weftp_cos_and_sin(angle);
}

/* The same direction, as an angle from -pi to pi. */
static inline float nearest_angle(float angle) {
    return fabsf(angle) <= WEFT_PI ? angle : remainderf(angle, 2 * WEFT_PI);
}

static inline Vec rotate(Vec turn, Vec a) {
    return vec(turn.x * a.x - turn.y * a.y, turn.y * a.x + turn.x * a.y);
}

static inline Vec unrotate(Vec turn, Vec a) { return vec(dot(turn, a), cross(turn, a)); }

static inline Motion add_motions(Motion a, Motion b) {
    return (Motion){add(a.linear, b.linear), a.angular + b.angular, 0};
}

static inline Motion scale_motion(Motion a, float s) {
    return (Motion){scale(a.linear, s), a.angular * s, 0};
}

static inline bool is_motionless(Motion a) { return is_zero(a.linear) && a.angular == 0; }

/* The velocity of a point at the end of an arm from the pivot. */
static inline Vec motion_at(Motion a, Vec arm) {
    return advance(a.linear, perpendicular(arm), a.angular);
}

/* Meets everything. */
static inline Bounds everywhere(void) { return (Bounds){-INFINITY, -INFINITY, INFINITY, INFINITY}; }

/* Meets nothing, and changes nothing that it is joined to. */
static inline Bounds no_bounds(void) { return (Bounds){INFINITY, INFINITY, -INFINITY, -INFINITY}; }

static inline Bounds bounds_around(Vec centre, Vec reach) {
    return (Bounds){centre.x - reach.x, centre.y - reach.y, centre.x + reach.x, centre.y + reach.y};
}

static inline Bounds grown(Bounds a, float by) {
    return (Bounds){a.left - by, a.top - by, a.right + by, a.bottom + by};
}

static inline Bounds shifted(Bounds a, Vec by) {
    return (Bounds){a.left + by.x, a.top + by.y, a.right + by.x, a.bottom + by.y};
}

static inline Bounds joined(Bounds a, Bounds b) {
    return (Bounds){lesser(a.left, b.left), lesser(a.top, b.top), greater(a.right, b.right),
                    greater(a.bottom, b.bottom)};
}

static inline Bounds swept(Bounds a, Vec by) { return joined(a, shifted(a, by)); }

static inline bool bounds_meet(Bounds a, Bounds b) {
    return a.left <= b.right && b.left <= a.right && a.top <= b.bottom && b.top <= a.bottom;
}

static inline bool bounds_hold(Bounds a, Bounds b) {
    return a.left <= b.left && a.top <= b.top && a.right >= b.right && a.bottom >= b.bottom;
}

/* Unlike ==, this tells 0 from -0, as a hash does. */
static inline bool same_bits(Vec a, Vec b) {
    uint64_t first, second;
    memcpy(&first, &a, sizeof first);
    memcpy(&second, &b, sizeof second);
    return first == second;
}

/* Mixes the bits of two floats into a hash. */
static inline uint64_t hash_pair(uint64_t hash, Vec pair) {
    uint32_t bits[2];
    memcpy(bits, &pair, sizeof bits);
    return weft_mix(hash ^ ((uint64_t)bits[1] << 32 | bits[0]));
}

#endif
