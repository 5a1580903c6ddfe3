/* A figure is the geometry of a polygon or a chain, which is too large to lie in its collider.
 *
 * A concave polygon and a chain have pieces, numbered from 1: convex polygons, and segments. */
#ifndef WEFTP_FIGURE_H
#define WEFTP_FIGURE_H

#include "base/array.h"
#include "concave.h"

/* A convex polygon of up to eight corners, laid out for vector code. The first fills the rest. */
typedef struct Octagon {
    float x[OCTAGON_CORNERS], y[OCTAGON_CORNERS];
    float normal_x[OCTAGON_CORNERS], normal_y[OCTAGON_CORNERS];
} Octagon;

static inline void fill_octagon(Octagon *octagon, const Shape *polygon) {
    for (int i = 0; i < OCTAGON_CORNERS; i++) {
        int from = i < polygon->count ? i : 0;
        octagon->x[i] = polygon->corners[from].x;
        octagon->y[i] = polygon->corners[from].y;
        octagon->normal_x[i] = polygon->normals[from].x;
        octagon->normal_y[i] = polygon->normals[from].y;
    }
}

/* The points of a chain, without those that repeat the one before. */
typedef struct Chain {
    Vec points[MAX_CHAIN_POINTS];
    uint32_t count;
    bool loop;
} Chain;

/* Unless they are called placed, its parts are unturned, and relative to its collider's centre. */
typedef struct Figure {
    Octagon placed, octagon; /* of a convex polygon that fits */
    uint32_t piece_count, point_count;
    uint64_t print; /* a hash of the points that its pieces come from */
    bool loop;
    Bounds *piece_bounds, *group_bounds; /* placed; a group is PIECES_PER_GROUP in a row */
    Shape *pieces;                       /* a concave polygon's */
    Vec *points;                         /* a chain's */
    Shape hull;                          /* a polygon's */
} Figure;

static inline uint32_t group_count(const Figure *figure) {
    return (figure->piece_count + PIECES_PER_GROUP - 1) / PIECES_PER_GROUP;
}

/* False if a point is not finite. */
bool weftp_make_chain(Chain *chain, const Vec *points, uint32_t count, bool loop);
/* As thin rods of the chain's thickness. */
Moments weftp_chain_moments(const Chain *chain);

/* Each is one allocation, or NULL. `centre` is the collider's, in the frame of the points. */
Figure *weftp_convex_figure(weftp_Heap *heap, const Shape *hull);
Figure *weftp_concave_figure(weftp_Heap *heap, const Ring *ring, Vec centre);
Figure *weftp_chain_figure(weftp_Heap *heap, const Chain *chain, Vec centre);

/* Brings what is placed up to date, and returns the bounds of the whole. */
Bounds weftp_place_figure(Figure *figure, Vec centre, Vec turn, float margin);
void weftp_piece_shape(const Figure *figure, uint32_t piece, Vec centre, Vec turn, Shape *shape);
/* The first piece after this one whose bounds meet the area, or 0. */
uint32_t weftp_next_piece(const Figure *figure, uint32_t piece, Bounds area);

#endif
