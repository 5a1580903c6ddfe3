/* Contact points by the separating axis test. Everything is relative to the first shape. */
#include "manifold.h"

static bool collide_with_circle(const Shape *shape, Vec centre, float radius, float range,
                                Manifold *manifold) {
    float separation = shape_distance(shape, centre, &manifold->normal) - radius;
    manifold->points[0] = advance(centre, manifold->normal, -radius - 0.5f * separation);
    manifold->separations[0] = separation;
    manifold->count = 1;
    return separation <= range;
}

/* Between the cores, along the normal of one of a's faces. */
typedef struct Gap {
    float size;
    int face;
} Gap;

/* The counts are parameters so that the loops for two boxes or two capsules unroll. */
static WEFT_INLINE Gap widest_gap(const Shape *a, int count_a, const Shape *b, int count_b,
                                  Vec between) {
    Gap widest = {-INFINITY, 0};
    for (int i = 0; i < count_a; i++) {
        float nearest = dot(a->normals[i], b->corners[0]);
        for (int j = 1; j < count_b; j++)
            nearest = lesser(nearest, dot(a->normals[i], b->corners[j]));
        float gap = nearest + dot(a->normals[i], sub(between, a->corners[i]));
        widest.face = gap > widest.size ? i : widest.face;
        widest.size = greater(gap, widest.size);
    }
    return widest;
}

/* An edge of one shape, as the reference face of another sees it. */
typedef struct Clipping {
    Vec normal, face[2], edge[2]; /* each in its order along the tangent */
} Clipping;

/* Cuts the edge to the width of the face. Returns how far they overlap along it. */
static WEFT_INLINE float clip_edge(Clipping clipping, Manifold *manifold) {
    Vec normal = clipping.normal, along = perpendicular(normal), start = clipping.edge[0];
    Vec span = sub(clipping.edge[1], start);
    float first = dot(along, start), width = dot(along, span);
    float low = dot(along, clipping.face[0]), high = dot(along, clipping.face[1]);
    float per_width = 1 / greater(width, LENGTH_EPSILON);
    float shares[2] = {(low - first) * per_width, 1 - (first + width - high) * per_width};
    for (int i = 0; i < 2; i++) {
        Vec point = advance(start, span, clamp(shares[i], 0, 1));
        manifold->separations[i] = dot(normal, sub(point, clipping.face[0]));
        manifold->points[i] = advance(point, normal, -0.5f * manifold->separations[i]);
    }
    manifold->normal = normal;
    manifold->count = 2;
    return lesser(first + width - low, high - first);
}

/* Corners that only graze would catch on each other as they slide past. */
static bool only_grazes(float overlap, float gap, float margin) {
    return overlap < GRAZE_TOLERANCE * margin && gap > -GRAZE_TOLERANCE * margin;
}

/* Finds the edge of b that most opposes a's face. */
static WEFT_INLINE Clipping face_off(const Shape *a, int face, const Shape *b, int count_b,
                                     Vec between) {
    int edge = 0;
    float facing = INFINITY;
    for (int i = 0; i < count_b; i++) {
        float here = dot(a->normals[face], b->normals[i]);
        edge = here < facing ? i : edge;
        facing = lesser(here, facing);
    }
    return (Clipping){
        a->normals[face],
        {a->corners[face], a->corners[next_corner(a, face)]},
        {add(between, b->corners[next_corner(b, edge)]), add(between, b->corners[edge])}};
}

/* Whether the cores are nearest at a corner of each, which no face's normal would show. */
static bool meet_at_corners(const Shape *a, const Shape *b, Vec between, const Clipping *clipping,
                            Manifold *manifold) {
    int nearest = 0;
    float least = INFINITY;
    for (int i = 0; i < 4; i++) {
        Vec gap = sub(clipping->edge[i % 2], clipping->face[i / 2]);
        nearest = dot(gap, gap) < least ? i : nearest;
        least = lesser(dot(gap, gap), least);
    }
    Vec from = clipping->face[nearest / 2], to = clipping->edge[nearest % 2];
    Vec normal = unit_or(sub(to, from), clipping->normal);
    if (dot(normal, clipping->normal) >= PARALLEL_COSINE) return false;
    float distance = sqrtf(least), slack = CORNER_TOLERANCE * distance;
    if (weftp_core_reach(a, normal) > dot(from, normal) + slack ||
        weftp_core_reach(b, neg(normal)) > dot(sub(between, to), normal) + slack)
        return false;
    *manifold = (Manifold){normal, {scale(add(from, to), 0.5f)}, {distance}, 1};
    return true;
}

/* From a manifold of the cores to one of the surfaces. */
static void round_off(const Shape *a, const Shape *b, Manifold *manifold) {
    for (int i = 0; i < manifold->count; i++) {
        manifold->separations[i] -= a->radius + b->radius;
        manifold->points[i] =
            advance(manifold->points[i], manifold->normal, 0.5f * (a->radius - b->radius));
    }
}

/* With a's face as the reference. */
static WEFT_INLINE bool collide_at_face(const Shape *a, Gap gap, const Shape *b, int count_b,
                                        float margin, Manifold *manifold) {
    Vec between = sub(b->centre, a->centre);
    Clipping clipping = face_off(a, gap.face, b, count_b, between);
    float overlap = clip_edge(clipping, manifold);
    /* A corner that grazes a chain's segment is on the next, which may leave it to this one. */
    if (a->radius + b->radius == 0)
        return !only_grazes(overlap, gap.size, a->count == 2 || count_b == 2 ? 0 : margin);
    if (gap.size >= 0 || overlap < 0) meet_at_corners(a, b, between, &clipping, manifold);
    round_off(a, b, manifold);
    return true;
}

/* `range` is how far apart they may be, and `margin` sets the tolerances. */
static WEFT_INLINE bool collide_cores(const Shape *a, int count_a, const Shape *b, int count_b,
                                      float range, float margin, Manifold *manifold) {
    Vec between = sub(b->centre, a->centre);
    float reach = range + a->radius + b->radius;
    Gap gap_a = widest_gap(a, count_a, b, count_b, between);
    if (gap_a.size > reach) return false;
    Gap gap_b = widest_gap(b, count_b, a, count_a, neg(between));
    if (gap_b.size > reach) return false;
    if (gap_b.size > gap_a.size + REFERENCE_FACE_TOLERANCE * margin) {
        if (!collide_at_face(b, gap_b, a, count_a, margin, manifold)) return false;
        reverse_manifold(manifold, between);
    } else if (!collide_at_face(a, gap_a, b, count_b, margin, manifold)) {
        return false;
    }
    return least_separation(manifold) <= range;
}

static bool collide(const Shape *a, const Shape *b, float range, float margin, Manifold *manifold) {
    if (a->count == 4 && b->count == 4) return collide_cores(a, 4, b, 4, range, margin, manifold);
    if (a->count == 2 && b->count == 2) return collide_cores(a, 2, b, 2, range, margin, manifold);
    if (a->count && b->count)
        return collide_cores(a, a->count, b, b->count, range, margin, manifold);
    Vec between = sub(b->centre, a->centre);
    if (a->count) return collide_with_circle(a, between, b->radius, range, manifold);
    if (!b->count)
        return collide_circles(between, a->radius, b->radius, range, vec(0, 1), manifold);
    if (!collide_with_circle(b, neg(between), a->radius, range, manifold)) return false;
    reverse_manifold(manifold, between);
    return true;
}

/* Two segments have no inside to meet with. */
bool weftp_collide(const Shape *a, const Shape *b, float margin, Manifold *manifold) {
    return !(is_segment(a) && is_segment(b)) && collide(a, b, margin, margin, manifold);
}

/* A normal that leans over the next segment belongs to that one. Where the chain bends away, this
 * segment is then out of reach; elsewhere its own face may still be touched. */
static bool collide_segment(const Shape *segment, const Shape *other, float margin,
                            Manifold *manifold) {
    if (!weftp_collide(segment, other, margin, manifold)) return false;
    Vec normal = manifold->normal, between = sub(other->centre, segment->centre);
    if (fabsf(dot(normal, segment->normals[0])) >= PARALLEL_COSINE) return true;
    Vec onward = segment->onward[dot(normal, segment->corners[1]) > 0];
    if (dot(normal, onward) <= CHAIN_CORNER_SINE) return true;
    int face = dot(between, segment->normals[1]) > 0;
    if (!other->count || dot(onward, segment->normals[face]) < -CHAIN_CORNER_SINE) return false;
    if (clip_edge(face_off(segment, face, other, other->count, between), manifold) < 0)
        return false;
    round_off(segment, other, manifold);
    return least_separation(manifold) <= margin;
}

bool weftp_collide_smoothly(const Shape *a, const Shape *b, float margin, Manifold *manifold) {
    if (is_segment(a)) return collide_segment(a, b, margin, manifold);
    if (!is_segment(b)) return collide(a, b, margin, margin, manifold);
    if (!collide_segment(b, a, margin, manifold)) return false;
    reverse_manifold(manifold, sub(b->centre, a->centre));
    return true;
}

float weftp_separation(const Shape *a, const Shape *b, Vec *normal) {
    Vec between = sub(b->centre, a->centre);
    *normal = unit_or(between, vec(0, 1));
    if (is_segment(a) && is_segment(b)) return INFINITY;
    if (a->radius + b->radius > 0 || !a->count || !b->count) {
        Manifold manifold;
        if (!collide(a, b, MAX_DISTANCE, 0, &manifold)) return INFINITY;
        *normal = manifold.normal;
        return dot(between, *normal) - shape_reach(a, *normal) - shape_reach(b, neg(*normal));
    }
    Gap gap_a = widest_gap(a, a->count, b, b->count, between);
    Gap gap_b = widest_gap(b, b->count, a, a->count, neg(between));
    *normal = gap_b.size > gap_a.size ? neg(b->normals[gap_b.face]) : a->normals[gap_a.face];
    return greater(gap_a.size, gap_b.size);
}
