/* The narrow phase of the commonest pairs, several at once and without a branch. Each collider here
 * is solid, has an ordinary surface, and is centred on its body's pivot. See manifold.c for the
 * same in plain code. */
#include "kernels.h"
#include "wide.h"

typedef struct WideCollider {
    WideVec centre, turn, half;
    Wide margin, root_friction;
} WideCollider;

WIDE WideCollider gather_colliders(const PhysicsWorld *physics, const uint32_t *ids) {
    WideQuad pose = gather(physics->poses.items, sizeof(Pose), ids);
    WideQuad size = gather(physics->colliders.items, sizeof(Collider), ids);
    return (WideCollider){{pose.x, pose.y}, {pose.z, pose.w}, {size.x, size.y}, size.z, size.w};
}

WIDE void store_surfaces(Collision *collisions, const uint32_t *at, const WideCollider *a,
                         const WideCollider *b, WideVec normal, WideVec point) {
    scatter(&collisions->normal, sizeof *collisions, at,
            (WideQuad){normal.x, normal.y, a->root_friction * b->root_friction, splat(0)});
    scatter_three(&collisions->point, sizeof *collisions, at, point.x, point.y,
                  a->margin + b->margin);
}

WIDE void store_points(uint8_t *points, const uint32_t *at, unsigned lanes, unsigned count) {
    for (int lane = 0; lane < WIDTH; lane++)
        points[at[lane]] = (uint8_t)((lanes >> lane & 1) * count);
}

static WIDE_TARGET void collide_round_pairs(const PhysicsWorld *physics, const PairList *pairs,
                                            Collision *collisions, uint8_t *points) {
    for (uint32_t i = 0; i < pairs->count; i += WIDTH) {
        const uint32_t *at = pairs->at + i;
        WideCollider a = gather_colliders(physics, pairs->a + i);
        WideCollider b = gather_colliders(physics, pairs->b + i);
        WideVec between = wide_sub(b.centre, a.centre);
        Wide squared = wide_dot(between, between), least = splat(CONCENTRIC_DISTANCE_SQUARED);
        Wide distance = wide_sqrt(wide_max(squared, least));
        Wide separation = distance - a.half.x - b.half.x, arm = a.half.x + splat(0.5f) * separation;
        WideVec normal = wide_scale(between, splat(1) / distance);
        store_surfaces(collisions, at, &a, &b, normal, wide_add(a.centre, wide_scale(normal, arm)));
        scatter(collisions->separations, sizeof *collisions, at,
                (WideQuad){separation, separation, arm, arm - distance});
        for (int lane = 0; lane < WIDTH; lane++)
            memset(quad_at(collisions->levers_a, sizeof *collisions, at[lane]), 0,
                   4 * sizeof(float));
        store_points(points, at, lanes_at_most(separation, a.margin + b.margin), 1);
        EACH_BIT (lane, lanes_at_most(squared, least)) points[at[lane]] = POINTS_UNDECIDED;
    }
}

/* A reference face and the edge that opposes it. Here x is along the face's normal and y along the
 * face, from the centre of the shape that has it. */
typedef struct WideClipping {
    WideVec normal; /* in the world */
    Wide height, low, high;
    WideVec start, span; /* of the edge */
    Wide gap;
    Wide flipped; /* positive where the face is b's */
} WideClipping;

WIDE void clip_pairs(const WideClipping *clipping, const WideCollider *a, const WideCollider *b,
                     const uint32_t *at, Collision *collisions, uint8_t *points) {
    WideVec start = clipping->start, span = clipping->span, normal = clipping->normal;
    Wide zero = splat(0), one = splat(1), half = splat(0.5f), margin = a->margin + b->margin;
    Wide per_width = one / wide_max(span.y, splat(LENGTH_EPSILON)), end = start.y + span.y;
    Wide low = wide_clamp((clipping->low - start.y) * per_width, zero, one);
    Wide high = wide_clamp(one - (end - clipping->high) * per_width, zero, one);
    /* The points keep their order along a's tangent, whichever face is the reference. */
    Wide flipped = clipping->flipped, sign = if_positive(flipped, -one, one);
    Wide shares[2] = {if_positive(flipped, high, low), if_positive(flipped, low, high)};
    Wide gaps[2], across[2];
    for (int i = 0; i < 2; i++) {
        gaps[i] = start.x - clipping->height + span.x * shares[i];
        across[i] = (start.y + span.y * shares[i]) * sign;
    }
    normal = wide_scale(normal, sign);
    WideVec between = wide_sub(b->centre, a->centre);
    WideVec far = {wide_dot(normal, between), wide_cross(normal, between)};
    WideVec origin = vec_if_positive(flipped, far, (WideVec){zero, zero});
    for (int i = 0; i < 2; i++) across[i] += origin.y;

    Wide least = wide_min(gaps[0], gaps[1]), lead = gaps[1] - gaps[0];
    Wide grip = origin.x + (clipping->height + half * least) * sign;
    scatter(collisions->separations, sizeof *collisions, at,
            (WideQuad){gaps[0], gaps[1], grip, grip - far.x});
    scatter(collisions->levers_a, sizeof *collisions, at,
            (WideQuad){-across[0], -across[1], far.y - across[0], far.y - across[1]});
    Wide slant = wide_abs(lead) - splat(FLAT_CONTACT_TOLERANCE) * margin;
    WideVec point = {grip, if_positive(slant, if_positive(lead, across[0], across[1]),
                                       half * (across[0] + across[1]))};
    store_surfaces(collisions, at, a, b, normal, wide_add(a->centre, wide_rotate(normal, point)));

    Wide graze = splat(GRAZE_TOLERANCE) * margin;
    Wide overlap = wide_min(end - clipping->low, clipping->high - start.y);
    store_points(points, at,
                 lanes_at_most(wide_max(least, clipping->gap), margin) &
                     (lanes_at_most(graze, overlap) | lanes_at_most(clipping->gap, -graze)),
                 2);
}

/* A box's face towards another, and the gap that it leaves. */
typedef struct WideFace {
    WideVec normal;
    Wide height, half_width, gap;
} WideFace;

/* `lean` is how much each axis of the other box runs along the same axis of this one, and across.
 */
WIDE WideFace best_face(const WideCollider *box, WideVec other_half, WideVec lean,
                        WideVec between) {
    WideVec far = {wide_dot(box->turn, between), wide_cross(box->turn, between)};
    Wide gap_x = wide_abs(far.x) - box->half.x - wide_dot(other_half, lean);
    Wide gap_y = wide_abs(far.y) - box->half.y - (other_half.x * lean.y + other_half.y * lean.x);
    Wide on_y = gap_y - gap_x;
    Wide sign = if_positive(if_positive(on_y, far.y, far.x), splat(1), splat(-1));
    return (WideFace){
        wide_scale(vec_if_positive(on_y, wide_perpendicular(box->turn), box->turn), sign),
        if_positive(on_y, box->half.y, box->half.x), if_positive(on_y, box->half.x, box->half.y),
        wide_max(gap_x, gap_y)};
}

/* Of two parallel faces a's gives the normal, unless b's is a floor's, which is the steadier. */
WIDE float preference_for_a(const PhysicsWorld *physics, uint32_t b) {
    static const float by_dynamic[2] = {-REFERENCE_FACE_TOLERANCE, REFERENCE_FACE_TOLERANCE};
    return by_dynamic[collider_flags(physics, b) & IS_DYNAMIC];
}

/* The incident box's edge that most opposes the face. */
WIDE void oppose_face(WideClipping *clipping, WideVec turn, WideVec half, WideVec between) {
    WideVec normal = clipping->normal;
    WideVec axis = {wide_dot(normal, turn), wide_cross(normal, turn)};
    Wide on_y = wide_abs(axis.y) - wide_abs(axis.x);
    WideVec outwards = vec_if_positive(on_y, wide_perpendicular(axis), axis);
    outwards = wide_scale(outwards, if_positive(outwards.x, splat(-1), splat(1)));
    WideVec along =
        wide_scale((WideVec){outwards.y, -outwards.x}, if_positive(on_y, half.x, half.y));
    WideVec middle = wide_add((WideVec){wide_dot(normal, between), wide_cross(normal, between)},
                              wide_scale(outwards, if_positive(on_y, half.y, half.x)));
    clipping->start = wide_sub(middle, along);
    clipping->span = wide_add(along, along);
}

static WIDE_TARGET void collide_box_pairs(const PhysicsWorld *physics, const PairList *pairs,
                                          Collision *collisions, uint8_t *points) {
    float preferences[PAIRS_IN_CACHE + LANES];
    for (uint32_t i = 0; i < pairs->count || i % LANES; i++)
        preferences[i] = preference_for_a(physics, pairs->b[i]);
    for (uint32_t i = 0; i < pairs->count; i += WIDTH) {
        WideCollider a = gather_colliders(physics, pairs->a + i);
        WideCollider b = gather_colliders(physics, pairs->b + i);
        WideVec between = wide_sub(b.centre, a.centre), back = {-between.x, -between.y};
        WideVec lean = {wide_abs(wide_dot(a.turn, b.turn)), wide_abs(wide_cross(a.turn, b.turn))};
        WideFace of_a = best_face(&a, b.half, lean, between),
                 of_b = best_face(&b, a.half, lean, back);
        Wide flipped = of_b.gap - of_a.gap - load(preferences + i) * (a.margin + b.margin);
        Wide half_width = if_positive(flipped, of_b.half_width, of_a.half_width);
        WideClipping clipping = {.normal = vec_if_positive(flipped, of_b.normal, of_a.normal),
                                 .height = if_positive(flipped, of_b.height, of_a.height),
                                 .low = -half_width,
                                 .high = half_width,
                                 .gap = wide_max(of_a.gap, of_b.gap),
                                 .flipped = flipped};
        oppose_face(&clipping, vec_if_positive(flipped, a.turn, b.turn),
                    vec_if_positive(flipped, a.half, b.half),
                    vec_if_positive(flipped, back, between));
        clip_pairs(&clipping, &a, &b, pairs->at + i, collisions, points);
    }
}

/* Polygons differ too much to share a vector, so here the lanes are the faces of one. */

typedef struct Widest {
    float size;
    uint32_t face;
} Widest;

WIDE Widest widest_of(const Wide *values) {
    Wide most = values[0];
    for (int i = 1; i < OCTAGON_CORNERS / WIDTH; i++) most = wide_max(most, values[i]);
    most = highest_lane(most);
    unsigned faces = 1u << (OCTAGON_CORNERS - 1);
    for (int i = 0; i < OCTAGON_CORNERS / WIDTH; i++)
        faces |= lanes_at_most(most, values[i]) << i * WIDTH;
    return (Widest){first_lane(most), weftp_lowest_bit(faces)};
}

WIDE WideVec splat_vec(float x, float y) { return (WideVec){splat(x), splat(y)}; }

WIDE Widest widest_octagon_gap(const Octagon *a, const Octagon *b, Vec between) {
    Wide gaps[OCTAGON_CORNERS / WIDTH];
    for (int at = 0; at < OCTAGON_CORNERS; at += WIDTH) {
        WideVec normal = {load(a->normal_x + at), load(a->normal_y + at)};
        Wide nearest[2];
        for (int i = 0; i < 2; i++) nearest[i] = wide_dot(normal, splat_vec(b->x[i], b->y[i]));
        for (int i = 2; i < OCTAGON_CORNERS; i++)
            nearest[i % 2] =
                wide_min(nearest[i % 2], wide_dot(normal, splat_vec(b->x[i], b->y[i])));
        WideVec from =
            wide_sub(splat_vec(between.x, between.y), (WideVec){load(a->x + at), load(a->y + at)});
        gaps[at / WIDTH] = wide_min(nearest[0], nearest[1]) + wide_dot(normal, from);
    }
    return widest_of(gaps);
}

WIDE const Octagon *octagon_of(const PhysicsWorld *physics, uint32_t id, Octagon *spare) {
    const Collider *collider = collider_of(physics, id);
    if (!WEFT_RARELY(collider->kind == SHAPE_BOX)) return &detail_of(physics, id)->figure->placed;
    Shape box = {0};
    make_box(&box, vec(0, 0), turn_of(physics, id), collider->half);
    fill_octagon(spare, &box);
    return spare;
}

WIDE void prefetch_octagon(const PhysicsWorld *physics, uint32_t id) {
    const Figure *figure = detail_of(physics, id)->figure;
    if (!figure) return;
    PREFETCH(figure->placed.x);
    PREFETCH(figure->placed.normal_x);
    PREFETCH(&figure->placed.normal_y[OCTAGON_CORNERS - 1]);
}

/* A pair's reference face and incident edge, in three quads. */
typedef struct FaceOff {
    Vec normal;
    float gap, flipped;
    Vec face[2];
    Vec edge[2]; /* from their own shape's centre */
} FaceOff;

WIDE Vec octagon_corner(const Octagon *octagon, uint32_t i) {
    return vec(octagon->x[i % OCTAGON_CORNERS], octagon->y[i % OCTAGON_CORNERS]);
}

/* Gives whether they are near enough. */
WIDE bool face_off_octagons(const PhysicsWorld *physics, uint32_t a, uint32_t b, FaceOff *result) {
    Octagon spares[2];
    const Octagon *octagons[2] = {octagon_of(physics, a, &spares[0]),
                                  octagon_of(physics, b, &spares[1])};
    Vec between = sub(centre_of(physics, b), centre_of(physics, a));
    float margin = collider_of(physics, a)->margin + collider_of(physics, b)->margin;
    Widest gaps[2] = {widest_octagon_gap(octagons[0], octagons[1], between),
                      widest_octagon_gap(octagons[1], octagons[0], neg(between))};
    result->flipped = gaps[1].size - gaps[0].size - preference_for_a(physics, b) * margin;
    result->gap = greater(gaps[0].size, gaps[1].size);
    int side = result->flipped > 0;
    const Octagon *reference = octagons[side], *incident = octagons[!side];
    uint32_t face = gaps[side].face;
    result->normal = vec(reference->normal_x[face], reference->normal_y[face]);
    Wide opposition[OCTAGON_CORNERS / WIDTH];
    for (int at = 0; at < OCTAGON_CORNERS; at += WIDTH)
        opposition[at / WIDTH] =
            -wide_dot(splat_vec(result->normal.x, result->normal.y),
                      (WideVec){load(incident->normal_x + at), load(incident->normal_y + at)});
    uint32_t edge = widest_of(opposition).face;
    result->face[0] = octagon_corner(reference, face);
    result->face[1] = octagon_corner(reference, face + 1);
    result->edge[0] = octagon_corner(incident, edge + 1);
    result->edge[1] = octagon_corner(incident, edge);
    return result->gap <= margin;
}

WIDE WideVec in_frame(WideVec normal, WideVec point) {
    return (WideVec){wide_dot(normal, point), wide_cross(normal, point)};
}

static WIDE_TARGET void collide_octagon_pairs(const PhysicsWorld *physics, const PairList *pairs,
                                              Collision *collisions, uint8_t *points) {
    FaceOff results[PAIRS_IN_CACHE]; /* in the order of the collisions */
    PairList near;
    near.count = 0;
    for (uint32_t i = 0; i < pairs->count; i++) {
        prefetch_octagon(physics, pairs->a[i]);
        prefetch_octagon(physics, pairs->b[i]);
    }
    for (uint32_t i = 0; i < pairs->count; i++) {
        uint32_t at = pairs->at[i];
        points[at] = 0;
        near.a[near.count] = pairs->a[i];
        near.b[near.count] = pairs->b[i];
        near.at[near.count] = at;
        near.count += face_off_octagons(physics, pairs->a[i], pairs->b[i], &results[at]);
    }
    pad_pairs(&near);
    for (uint32_t i = 0; i < near.count; i += WIDTH) {
        WideCollider a = gather_colliders(physics, near.a + i),
                     b = gather_colliders(physics, near.b + i);
        WideQuad head = gather(&results->normal, sizeof *results, near.at + i);
        WideQuad face = gather(results->face, sizeof *results, near.at + i);
        WideQuad edge = gather(results->edge, sizeof *results, near.at + i);
        WideVec normal = {head.x, head.y}, from = in_frame(normal, (WideVec){face.x, face.y});
        WideVec between =
            wide_scale(wide_sub(b.centre, a.centre), if_positive(head.w, splat(-1), splat(1)));
        WideClipping clipping = {
            .normal = normal,
            .height = from.x,
            .low = from.y,
            .high = wide_cross(normal, (WideVec){face.z, face.w}),
            .start = in_frame(normal, wide_add(between, (WideVec){edge.x, edge.y})),
            .span = in_frame(normal, (WideVec){edge.z - edge.x, edge.w - edge.y}),
            .gap = head.z,
            .flipped = head.w};
        clip_pairs(&clipping, &a, &b, near.at + i, collisions, points);
    }
}
