/* Contact points by the separating axis test. Everything is relative to the first shape. */
#include "manifold.h"

static bool collide_with_circle(const Shape *polygon, Vec centre, float radius, float margin,
                                Manifold *manifold) {
    float separation = weftp_distance(polygon, centre, &manifold->normal) - radius;
    manifold->points[0] = advance(centre, manifold->normal, -radius - 0.5f * separation);
    manifold->separations[0] = separation;
    manifold->count = 1;
    return separation <= margin;
}

/* The counts are parameters so that the loops for two boxes unroll. */
static WEFT_INLINE float widest_gap(const Shape *a, int count_a, const Shape *b, int count_b,
                                    Vec between, int *face) {
    float widest = -INFINITY;
    *face = 0;
    for (int i = 0; i < count_a; i++) {
        float nearest = dot(a->normals[i], b->corners[0]);
        for (int j = 1; j < count_b; j++)
            nearest = lesser(nearest, dot(a->normals[i], b->corners[j]));
        float gap = nearest + dot(a->normals[i], sub(between, a->corners[i]));
        *face = gap > widest ? i : *face;
        widest = greater(gap, widest);
    }
    return widest;
}

/* Cuts the edge of b that most opposes a's face to the width of that face. Returns the width. */
static WEFT_INLINE float clip(const Shape *a, int face, const Shape *b, int count_b, Vec between,
                              Manifold *manifold) {
    Vec normal = a->normals[face], along = perpendicular(normal);
    int edge = 0;
    float facing = INFINITY;
    for (int i = 0; i < count_b; i++) {
        float here = dot(normal, b->normals[i]);
        edge = here < facing ? i : edge;
        facing = lesser(here, facing);
    }
    Vec start = add(between, b->corners[next_corner(b, edge)]);
    Vec span = sub(add(between, b->corners[edge]), start);
    float first = dot(along, start), width = dot(along, span);
    float ends[2] = {greater(first, dot(along, a->corners[face])),
                     lesser(first + width, dot(along, a->corners[next_corner(a, face)]))};
    float per_width = width > LENGTH_EPSILON ? 1 / width : 0;
    for (int i = 0; i < 2; i++) {
        Vec point = advance(start, span, clamp((ends[i] - first) * per_width, 0, 1));
        manifold->separations[i] = dot(normal, sub(point, a->corners[face]));
        manifold->points[i] = advance(point, normal, -0.5f * manifold->separations[i]);
    }
    manifold->normal = normal;
    manifold->count = 2;
    return ends[1] - ends[0];
}

static WEFT_INLINE bool collide_polygons(const Shape *a, int count_a, const Shape *b, int count_b,
                                         float margin, Manifold *manifold) {
    Vec between = sub(b->centre, a->centre);
    int face_a, face_b;
    float gap_a = widest_gap(a, count_a, b, count_b, between, &face_a);
    if (gap_a > margin) return false;
    float gap_b = widest_gap(b, count_b, a, count_a, neg(between), &face_b);
    if (gap_b > margin) return false;
    float width;
    if (gap_b > gap_a + REFERENCE_FACE_TOLERANCE * margin) {
        width = clip(b, face_b, a, count_a, neg(between), manifold);
        reverse_manifold(manifold, between);
    } else {
        width = clip(a, face_a, b, count_b, between, manifold);
    }
    float graze = GRAZE_TOLERANCE * margin;
    if (width < graze && greater(gap_a, gap_b) > -graze) return false;
    return least_separation(manifold) <= margin;
}

bool weftp_collide(const Shape *a, const Shape *b, float margin, Manifold *manifold) {
    if (a->count == 4 && b->count == 4) return collide_polygons(a, 4, b, 4, margin, manifold);
    if (a->count && b->count) return collide_polygons(a, a->count, b, b->count, margin, manifold);
    Vec between = sub(b->centre, a->centre);
    if (a->count) return collide_with_circle(a, between, b->radius, margin, manifold);
    if (!b->count)
        return collide_circles(between, a->radius, b->radius, margin, vec(0, 1), manifold);
    if (!collide_with_circle(b, neg(between), a->radius, margin, manifold)) return false;
    reverse_manifold(manifold, between);
    return true;
}
