/* The ways that colliders have come in this step, once everything has moved. */
#ifndef WEFTP_PATHS_H
#define WEFTP_PATHS_H

#include "continuous.h"
#include "flight.h"

/* Whether its body's turn has to be followed. If not, its flight is straight. */
static inline bool has_turned_fast(const PhysicsWorld *physics, uint32_t collider) {
    uint32_t body = body_of(physics, collider);
    return turns_fast(physics, body, displacement_of(physics, body));
}

/* How one of its pieces has come to where it is. */
void weftp_flight_of(const PhysicsWorld *physics, uint32_t collider, uint32_t piece,
                     Flight *flight);
/* Where the pieces now are that may have been in an area during the step. */
Bounds weftp_area_now(const PhysicsWorld *physics, uint32_t collider, Bounds area);
/* Brings the grids up to date, and files the paths of the fast. */
void weftp_prepare_paths(PhysicsWorld *physics);
/* Visits, perhaps repeatedly, every collider that the flight of one's piece may have met. */
void weftp_search_paths(const PhysicsWorld *physics, uint32_t collider, const Flight *flight,
                        Visitor *visit, void *context);

#endif
