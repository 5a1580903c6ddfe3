/* The solver: soft constraints in substeps. Each substep integrates velocities, warm starts, solves
 * with a bias that undoes overlaps, integrates displacements, and relaxes without the bias.
 *
 * Only the first warm start visits the constraints. A later one gives each body again whatever its
 * constraints gave it in the substep before, which comes to the same.
 *
 * Each group of the constraint graph is packed LANES constraints to a batch. Spare lanes point to a
 * body that has no mass. */
#ifndef WEFTP_SOLVER_H
#define WEFTP_SOLVER_H

#include "base/crew.h"
#include "constraint_graph.h"
#include "vec.h"
#include "weft_physics.h"

/* What a contact has delivered, and its forces for the warm start. */
typedef struct Exchange {
    float impulse, normal_force[2], friction_force;
} Exchange;

/* What the narrow phase has found for a contact, in four quads. A lever is how far a turn of one
 * radian moves a point along the normal or the tangent. The points of a contact lie on one tangent,
 * so they share their friction. With one point, the second repeats the first. */
typedef struct Collision {
    Vec normal;
    float friction, surface_speed;
    float separations[2], tangent_lever_a, tangent_lever_b;
    float levers_a[2], levers_b[2];
    union {
        struct { /* until its contact is made */
            Vec point;
            float margin;
        };
        Exchange start;
    };
} Collision;

/* What a substep does to a body's velocity, contacts aside: (velocity + gain) * damping. */
typedef struct VelocityUpdate {
    Motion gain, damping;
} VelocityUpdate;

typedef struct SolverMass {
    float inverse_mass, inverse_inertia;
    float angle, unused; /* of a body with a joint */
} SolverMass;

/* Of a body with a joint. */
typedef struct SolverFrame {
    Vec pivot, turn;
} SolverFrame;

_Static_assert(sizeof(Collision) == 64 && sizeof(Motion) == 16, "vector code takes them as quads");
_Static_assert(offsetof(weft_Contact, friction_force) - offsetof(weft_Contact, impulse) ==
                   offsetof(Exchange, friction_force),
               "a contact holds an Exchange");

/* A soft constraint's bias is its error times bias_rate. mass_scale is at most 1, and is the share
 * of the rigid impulse that it applies. */
typedef struct Softness {
    float bias_rate, mass_scale;
} Softness;

/* A damped spring, in the form that an implicit substep takes. */
static inline Softness make_softness(float hertz, float damping_ratio, float substep) {
    float rate = 2 * WEFT_PI * hertz, resistance = 2 * damping_ratio + rate * substep;
    float stiffness = rate * substep * resistance;
    return (Softness){rate / resistance, stiffness / (1 + stiffness)};
}

typedef float Lane[LANES];

/* How every batch begins. */
typedef struct BatchBodies {
    uint32_t a[LANES], b[LANES];
    Lane mass_a, mass_b; /* inverses */
} BatchBodies;

typedef struct CacheLine {
    char bytes[64];
} CacheLine;

/* The first also warm starts. */
typedef enum Pass { PASS_PREPARE, PASS_SOLVE, PASS_RELAX, PASS_STORE } Pass;

/* Where a strip's next solver body goes. */
typedef struct Strip {
    uint32_t next_body, spare_body;
    float end; /* along the axis that the world is cut across */
} Strip;

typedef struct Solver {
    /* By solver body. They come in chunks, each of which belongs to one strip. */
    Ids rows; /* of their bodies, or NONE; the others are as long */
    WEFTP_ALIGNED_ARRAY(Motion) velocities, free_velocities, displacements;
    WEFTP_ALIGNED_ARRAY(VelocityUpdate) updates;
    WEFTP_ALIGNED_ARRAY(SolverMass) masses;
    WEFTP_ALIGNED_ARRAY(SolverFrame) frames;
    WEFTP_ARRAY(uint8_t) strip_of_chunk;
    Strip strips[WEFTP_MAX_CREW];
    bool cuts_across_x;

    ConstraintGraph graph;
    WEFTP_ALIGNED_ARRAY(CacheLine) batches;
    const Collision *collisions;
    weft_Contact *contacts;
    Softness contact_softness[2]; /* the second is for anchored ones */
    Softness joint_softness;
    float substep, per_substep, per_step;
} Solver;

/* A pass over the batches of one group. */
typedef struct GroupPass {
    Pass pass;
    ConstraintKind kind;
    bool anchored;
    void *batches;
    const uint32_t *plans;
    uint32_t count;
} GroupPass;

void weftp_release_solver(weftp_Heap *heap, Solver *solver);

#endif
