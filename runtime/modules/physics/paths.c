#include "paths.h"

#include "broad_phase.h"

void weftp_note_if_fast(PhysicsWorld *physics, uint32_t body) {
    Block *block = block_of(physics, body);
    if (is_in(block->fast, body) || !is_fast(physics, body, displacement_of(physics, body))) return;
    block->fast |= weftp_bit(body);
    (void)WEFTP_PUSH(&physics->heap, physics->fast, body);
}

void weftp_flight_of(const PhysicsWorld *physics, uint32_t collider, uint32_t piece,
                     Flight *flight) {
    uint32_t body = body_of(physics, collider);
    shape_of(physics, collider, piece, &flight->shape);
    flight->pivot = pivot_of(physics, body);
    flight->known = 1;
    flight->motion = displacement_of(physics, body);
    if (!has_turned_fast(physics, collider)) flight->motion.angular = 0;
}

Bounds weftp_area_now(const PhysicsWorld *physics, uint32_t collider, Bounds area) {
    if (has_turned_fast(physics, collider)) return everywhere();
    return swept(area, displacement_of(physics, body_of(physics, collider)).linear);
}

static Bounds path_of(const PhysicsWorld *physics, uint32_t collider) {
    Vec displacement = displacement_of(physics, body_of(physics, collider)).linear;
    Bounds path = swept(physics->bounds.items[collider], neg(displacement));
    if (!has_turned_fast(physics, collider)) return path;
    EACH_PIECE(piece, physics, collider, everywhere()) {
        Flight flight;
        weftp_flight_of(physics, collider, piece, &flight);
        path = joined(path, weftp_flight_bounds(&flight));
    }
    return path;
}

void weftp_prepare_paths(PhysicsWorld *physics) {
    weftp_update_grids(physics);
    physics->ids.count = 0;
    for (size_t i = 0; i < physics->fast.count; i++) {
        uint32_t body = physics->fast.items[i];
        EACH_COLLIDER(id, physics, body) {
            if (!has_shape(physics, id)) continue;
            physics->paths.items[id] = path_of(physics, id);
            (void)WEFTP_PUSH(&physics->heap, physics->ids, id);
        }
    }
    weftp_file_paths(physics);
}

void weftp_search_paths(const PhysicsWorld *physics, uint32_t collider, const Flight *flight,
                        Visitor *visit, void *context) {
    const float whole_way = 1;
    Probe probe = {.visit = visit, .context = context};
    if (flight->motion.angular != 0) {
        probe.area = weftp_flight_bounds(flight);
    } else {
        probe.area = shifted(weftp_shape_bounds(&flight->shape), neg(flight->motion.linear));
        probe.motion = flight->motion.linear;
        probe.limit = &whole_way;
    }
    weftp_search_shelf(&physics->broad_phase.fast_paths, layers_met_by(physics, collider), &probe);
    probe.growth = SLOW_MOVER_GROWTH;
    weftp_search(physics, layers_met_by(physics, collider), &probe);
}
