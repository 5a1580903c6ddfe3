/* Cutting a concave polygon into convex pieces. */
#ifndef WEFTP_CONCAVE_H
#define WEFTP_CONCAVE_H

#include "shape.h"

enum { MAX_CONVEX_PIECES = MAX_CORNERS - 2 };

/* An outline in a polygon's winding, without corners that repeat or lie on a straight edge. */
typedef struct Ring {
    Vec points[MAX_CORNERS];
    int count;
} Ring;

/* From at most MAX_CORNERS finite points. False if the outline crosses or touches itself. */
bool weftp_make_ring(Ring *ring, const Vec *points, int count);
/* Returns how many pieces it has written. Slivers too thin to be a polygon are left out. */
int weftp_cut_ring(const Ring *ring, Shape *pieces);

#endif
