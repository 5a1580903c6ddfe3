#include "figure.h"

#include "wide.h"

static bool is_apart(Vec a, Vec b) { return length(sub(a, b)) >= MIN_SIZE; }

bool weftp_make_chain(Chain *chain, const Vec *points, uint32_t count, bool loop) {
    chain->count = 0;
    for (uint32_t i = 0; i < count && i < MAX_CHAIN_POINTS; i++) {
        if (!within(points[i], MAX_SIZE)) return false;
        if (!chain->count || is_apart(points[i], chain->points[chain->count - 1]))
            chain->points[chain->count++] = points[i];
    }
    /* One that ends where it began is a loop too. */
    bool closed = chain->count > 2 && !is_apart(chain->points[0], chain->points[chain->count - 1]);
    chain->count -= closed;
    chain->loop = (loop || closed) && chain->count > 2;
    return true;
}

static uint32_t segment_count(const Chain *chain) { return chain->count - !chain->loop; }

Moments weftp_chain_moments(const Chain *chain) {
    double total = 0, x = 0, y = 0, moment = 0;
    for (uint32_t i = 0; i < segment_count(chain); i++) {
        Vec from = sub(chain->points[i], chain->points[0]);
        Vec to = sub(chain->points[(i + 1) % chain->count], chain->points[0]);
        Vec middle = scale(add(from, to), 0.5f);
        double size = length(sub(to, from));
        total += size;
        x += size * middle.x;
        y += size * middle.y;
        moment += size * (dot(middle, middle) + size * size / 12);
    }
    x /= total;
    y /= total;
    return (Moments){add(chain->points[0], vec((float)x, (float)y)),
                     (float)(total * 2 * CHAIN_RADIUS), (float)(moment / total - x * x - y * y)};
}

/* The bounds follow the figure in its allocation, and then `extra` bytes. */
static Figure *allocate(weftp_Heap *heap, uint32_t pieces, size_t extra) {
    size_t bounds = pieces + (pieces + PIECES_PER_GROUP - 1) / PIECES_PER_GROUP;
    Figure *figure =
        weftp_heap_reallocate(heap, NULL, sizeof *figure + bounds * sizeof(Bounds) + extra);
    heap->exhausted |= !figure;
    if (!figure) return NULL;
    *figure = (Figure){.piece_count = pieces, .piece_bounds = (Bounds *)(figure + 1)};
    figure->group_bounds = figure->piece_bounds + pieces;
    return figure;
}

static void *extra_of(const Figure *figure) { return figure->group_bounds + group_count(figure); }

Figure *weftp_convex_figure(weftp_Heap *heap, const Shape *hull) {
    Figure *figure = allocate(heap, 0, 0);
    if (!figure) return NULL;
    figure->hull = *hull;
    fill_octagon(&figure->octagon, hull);
    return figure;
}

Figure *weftp_concave_figure(weftp_Heap *heap, const Ring *ring, Vec centre) {
    Shape pieces[MAX_CONVEX_PIECES];
    uint32_t count = (uint32_t)weftp_cut_ring(ring, pieces);
    Figure *figure = allocate(heap, count, count * sizeof(Shape));
    if (!figure) return NULL;
    figure->pieces = extra_of(figure);
    for (int i = 0; i < ring->count; i++) figure->print = hash_pair(figure->print, ring->points[i]);
    for (uint32_t i = 0; i < count; i++)
        weftp_place_shape(&figure->pieces[i], &pieces[i], sub(pieces[i].centre, centre), vec(1, 0));
    return figure;
}

Figure *weftp_chain_figure(weftp_Heap *heap, const Chain *chain, Vec centre) {
    Figure *figure = allocate(heap, segment_count(chain), chain->count * sizeof(Vec));
    if (!figure) return NULL;
    figure->points = extra_of(figure);
    figure->point_count = chain->count;
    figure->loop = chain->loop;
    figure->print = chain->loop;
    for (uint32_t i = 0; i < chain->count; i++) {
        figure->points[i] = sub(chain->points[i], centre);
        figure->print = hash_pair(figure->print, chain->points[i]);
    }
    return figure;
}

static Vec point_of(const Figure *figure, uint32_t point) {
    return figure->points[point < figure->point_count ? point : point - figure->point_count];
}

static Vec direction(const Figure *figure, uint32_t from, uint32_t to, Vec turn) {
    return rotate(turn, unit_or(sub(point_of(figure, to), point_of(figure, from)), vec(1, 0)));
}

void weftp_piece_shape(const Figure *figure, uint32_t piece, Vec centre, Vec turn, Shape *shape) {
    if (figure->pieces) {
        const Shape *unturned = &figure->pieces[piece - 1];
        weftp_place_shape(shape, unturned, add(centre, rotate(turn, unturned->centre)), turn);
        return;
    }
    Vec from = point_of(figure, piece - 1), to = point_of(figure, piece);
    make_line(shape, add(centre, rotate(turn, scale(add(from, to), 0.5f))),
              direction(figure, piece - 1, piece, turn), 0.5f * length(sub(to, from)), 0);
    shape->onward[0] = shape->onward[1] = vec(0, 0);
    if (figure->loop || piece > 1)
        shape->onward[0] =
            direction(figure, piece - 1, (piece > 1 ? piece : figure->point_count + 1) - 2, turn);
    if (figure->loop || piece < figure->piece_count)
        shape->onward[1] = direction(figure, piece, piece + 1, turn);
}

static Bounds place_octagon(Figure *figure, Vec turn) {
    const Octagon *from = &figure->octagon;
    Octagon *to = &figure->placed;
    WideVec wide_turn = {splat(turn.x), splat(turn.y)};
    WideBounds all = {splat(0), splat(0), splat(0), splat(0)};
    for (int at = 0; at < OCTAGON_CORNERS; at += WIDTH) {
        WideVec corner = wide_rotate(wide_turn, (WideVec){load(from->x + at), load(from->y + at)});
        WideVec normal =
            wide_rotate(wide_turn, (WideVec){load(from->normal_x + at), load(from->normal_y + at)});
        store(to->x + at, corner.x);
        store(to->y + at, corner.y);
        store(to->normal_x + at, normal.x);
        store(to->normal_y + at, normal.y);
        all = (WideBounds){wide_min(all.left, corner.x), wide_min(all.top, corner.y),
                           wide_max(all.right, corner.x), wide_max(all.bottom, corner.y)};
    }
    return (Bounds){-first_lane(highest_lane(-all.left)), -first_lane(highest_lane(-all.top)),
                    first_lane(highest_lane(all.right)), first_lane(highest_lane(all.bottom))};
}

static Bounds bounds_of_piece(const Figure *figure, uint32_t piece, Vec centre, Vec turn) {
    if (figure->pieces) {
        Shape shape;
        weftp_piece_shape(figure, piece, centre, turn, &shape);
        return weftp_shape_bounds(&shape);
    }
    Vec from = rotate(turn, point_of(figure, piece - 1)),
        to = rotate(turn, point_of(figure, piece));
    return shifted(joined(bounds_around(from, vec(0, 0)), bounds_around(to, vec(0, 0))), centre);
}

Bounds weftp_place_figure(Figure *figure, Vec centre, Vec turn, float margin) {
    if (figure->hull.count > OCTAGON_CORNERS) {
        Shape shape;
        weftp_place_shape(&shape, &figure->hull, centre, turn);
        return grown(weftp_shape_bounds(&shape), margin);
    }
    if (!figure->piece_count) return grown(shifted(place_octagon(figure, turn), centre), margin);
    Bounds whole = no_bounds();
    for (uint32_t i = 0; i < figure->piece_count; i++) {
        Bounds bounds = grown(bounds_of_piece(figure, i + 1, centre, turn), margin);
        Bounds *group = &figure->group_bounds[i / PIECES_PER_GROUP];
        figure->piece_bounds[i] = bounds;
        *group = i % PIECES_PER_GROUP ? joined(*group, bounds) : bounds;
        whole = joined(whole, bounds);
    }
    return whole;
}

uint32_t weftp_next_piece(const Figure *figure, uint32_t piece, Bounds area) {
    for (uint32_t i = piece; i < figure->piece_count; i++) {
        if (i % PIECES_PER_GROUP == 0 &&
            !bounds_meet(figure->group_bounds[i / PIECES_PER_GROUP], area))
            i += PIECES_PER_GROUP - 1;
        else if (bounds_meet(figure->piece_bounds[i], area))
            return i + 1;
    }
    return 0;
}
