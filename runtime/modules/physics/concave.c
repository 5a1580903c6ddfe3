/* Each cut runs from a dent to another corner, and leaves two outlines to be cut in their turn. */
#include "concave.h"

/* Positive when the path through three points bends as a convex polygon's does. In doubles the
 * products are exact, so corners that lie in a line are seen to. */
static double bend(Vec a, Vec b, Vec c) {
    return ((double)b.x - a.x) * ((double)c.y - a.y) - ((double)b.y - a.y) * ((double)c.x - a.x);
}

static Vec corner(const Ring *ring, int i) { return ring->points[(i + ring->count) % ring->count]; }

static double bend_at(const Ring *ring, int i) {
    return bend(corner(ring, i - 1), corner(ring, i), corner(ring, i + 1));
}

static bool lines_meet(Vec a, Vec b, Vec c, Vec d) {
    Vec none = {0, 0};
    return bend(a, b, c) * bend(a, b, d) <= 0 && bend(c, d, a) * bend(c, d, b) <= 0 &&
           bounds_meet(joined(bounds_around(a, none), bounds_around(b, none)),
                       joined(bounds_around(c, none), bounds_around(d, none)));
}

/* Whether the line between two corners meets an edge that ends at neither. */
static bool meets_an_edge(const Ring *ring, int from, int to) {
    for (int i = 0; i < ring->count; i++) {
        int next = (i + 1) % ring->count;
        if (i != from && i != to && next != from && next != to &&
            lines_meet(ring->points[from], ring->points[to], ring->points[i], ring->points[next]))
            return true;
    }
    return false;
}

static void drop_straight_corners(Ring *ring) {
    for (int i = 0; i < ring->count && ring->count >= 3;) {
        if (bend_at(ring, i) != 0) {
            i++;
            continue;
        }
        ring->count--;
        memmove(ring->points + i, ring->points + i + 1, (size_t)(ring->count - i) * sizeof(Vec));
        i = 0;
    }
}

bool weftp_make_ring(Ring *ring, const Vec *points, int count) {
    bool reversed = weftp_outline_moments(points, count).area < 0;
    ring->count = count;
    for (int i = 0; i < count; i++) ring->points[i] = points[reversed ? count - 1 - i : i];
    drop_straight_corners(ring);
    for (int i = 0; i < ring->count; i++)
        if (meets_an_edge(ring, i, (i + 1) % ring->count)) return false;
    return ring->count >= 3;
}

/* Of the two edges at a corner, how many have that point on their inner side. */
static int edges_facing(const Ring *ring, int i, Vec point) {
    return (bend(corner(ring, i - 1), corner(ring, i), point) > 0) +
           (bend(corner(ring, i), corner(ring, i + 1), point) > 0);
}

static bool sets_off_inwards(const Ring *ring, int from, int to) {
    return edges_facing(ring, from, ring->points[to]) >= (bend_at(ring, from) > 0 ? 2 : 1);
}

/* Where to cut to: a corner that leaves no dent here if there is one, and else the nearest. */
static int choose_cut(const Ring *ring, int dent) {
    int best = -1, most_facing = 0;
    float shortest = INFINITY;
    for (int step = 2; step < ring->count - 1; step++) {
        int to = (dent + step) % ring->count, facing = edges_facing(ring, dent, ring->points[to]);
        float distance = length(sub(ring->points[to], ring->points[dent]));
        if (facing < most_facing || (facing == most_facing && distance >= shortest)) continue;
        if (!sets_off_inwards(ring, dent, to) || !sets_off_inwards(ring, to, dent) ||
            meets_an_edge(ring, dent, to))
            continue;
        best = to;
        most_facing = facing;
        shortest = distance;
    }
    return best;
}

static int cut_off(const Ring *ring, int from, int to, Shape *pieces) {
    Ring part = {.count = (to - from + ring->count) % ring->count + 1};
    for (int i = 0; i < part.count; i++) part.points[i] = corner(ring, from + i);
    drop_straight_corners(&part);
    return weftp_cut_ring(&part, pieces);
}

int weftp_cut_ring(const Ring *ring, Shape *pieces) {
    for (int dent = 0; dent < ring->count; dent++) {
        int to = bend_at(ring, dent) < 0 ? choose_cut(ring, dent) : -1;
        if (to < 0) continue;
        int count = cut_off(ring, dent, to, pieces);
        return count + cut_off(ring, to, dent, pieces + count);
    }
    return weftp_make_polygon(pieces, ring->points, (uint32_t)ring->count) != OUTLINE_FLAT;
}
