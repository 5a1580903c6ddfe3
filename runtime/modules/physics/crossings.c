/* Crossings: a sensor and another collider that met within a step, though not where it began. */
#include "contact.h"
#include "paths.h"

typedef struct CrossingSearch {
    PhysicsWorld *physics;
    uint32_t collider, piece;
    Bounds path;
} CrossingSearch;

static bool find_impact(const Flight *mover, const Flight *target, float depth, float stride,
                        Impact *impact) {
    if (mover->motion.angular != 0 || target->motion.angular != 0)
        return !weftp_starts_within(mover, target, depth) &&
               weftp_cast_flights(mover, target, (Tolerance){depth, depth, stride}, impact) ==
                   CAST_HIT;
    Vec motion = sub(mover->motion.linear, target->motion.linear);
    Shape start;
    weftp_place_shape(&start, &mover->shape, sub(mover->shape.centre, motion), vec(1, 0));
    return weftp_cast(&start, motion, &target->shape, depth, impact) == CAST_HIT;
}

static void cross_pieces(PhysicsWorld *physics, uint32_t a, uint32_t piece_a, uint32_t b,
                         uint32_t piece_b) {
    Flight mover, target;
    Impact impact;
    weftp_flight_of(physics, a, piece_a, &mover);
    weftp_flight_of(physics, b, piece_b, &target);
    float margin = lesser(collider_of(physics, a)->margin, collider_of(physics, b)->margin);
    float stride =
        FAST_DISPLACEMENT * lesser(inner_radius_of(physics, a), inner_radius_of(physics, b));
    if (!find_impact(&mover, &target, SWEEP_DEPTH * margin, stride, &impact)) return;
    Shape first, second;
    weftp_shape_in_flight(&mover, impact.fraction, &first);
    weftp_shape_in_flight(&target, impact.fraction, &second);
    weft_Contact contact = {.a = entity_of(physics, a),
                            .b = entity_of(physics, b),
                            .point = weftp_meeting_point(&first, &second, impact.normal),
                            .normal = neg(impact.normal),
                            .sensor = true};
    (void)WEFTP_PUSH(&physics->heap, physics->contacts.late, contact);
}

static void meet_other(void *context, uint32_t other) {
    const CrossingSearch *search = context;
    PhysicsWorld *physics = search->physics;
    uint32_t self = search->collider;
    int flags = collider_flags(physics, self) | collider_flags(physics, other);
    if (other == self || !(flags & IS_SENSOR) || !may_collide(physics, self, other)) return;
    /* From the lower index, so that two fast ones agree on their crossing to the bit. */
    EACH_PIECE(piece, physics, other, weftp_area_now(physics, other, search->path)) {
        if (index_of(physics, self) < index_of(physics, other))
            cross_pieces(physics, self, search->piece, other, piece);
        else
            cross_pieces(physics, other, piece, self, search->piece);
    }
}

void weftp_find_crossings(PhysicsWorld *physics) {
    if (!physics->sensor_count || !physics->fast.count) return;
    weftp_prepare_paths(physics);
    for (size_t i = 0; i < physics->fast.count && !physics->heap.exhausted; i++) {
        uint32_t body = physics->fast.items[i];
        EACH_COLLIDER(id, physics, body) {
            if (!has_shape(physics, id)) continue;
            EACH_PIECE(piece, physics, id, everywhere()) {
                Flight flight;
                weftp_flight_of(physics, id, piece, &flight);
                CrossingSearch search = {physics, id, piece, weftp_flight_bounds(&flight)};
                weftp_search_paths(physics, id, &flight, meet_other, &search);
            }
        }
    }
}
