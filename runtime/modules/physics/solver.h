/* The solver: soft constraints in substeps. Each substep integrates velocities, warm starts, solves
 * with a bias that undoes overlaps, integrates displacements, and relaxes without the bias.
 *
 * It knows nothing of entities or colliders. Each group of the constraint graph is packed LANES
 * constraints to a batch, and spare lanes point to an extra body that has no mass. */
#ifndef WEFTP_SOLVER_H
#define WEFTP_SOLVER_H

#include "constraint_graph.h"
#include "vec.h"

/* The widest vector. Narrower ones take a batch in several goes. */
enum { LANES = 8 };

/* A velocity, or a change of velocity or a displacement. */
typedef struct Motion {
    Vec linear;
    float angular, unused;
} Motion;

typedef struct SolverBody {
    Vec centre;
    float inverse_mass, inverse_inertia;
    GraphNode node;
    uint32_t last_wall; /* its latest constraint with a wall */
    float wall_depth;   /* how deep it is in any wall */
    uint32_t struck_at; /* when it last bounced */
    bool needs_solver;  /* has a contact that restitution has not dealt with */
} SolverBody;

/* What a substep does to a body's velocity, contacts aside: (velocity + gain) * damping. */
typedef struct VelocityUpdate {
    Motion gain, damping;
} VelocityUpdate;

/* The kernel and the integrator take these as plain floats. */
_Static_assert(sizeof(Motion) == 4 * sizeof(float), "a Motion is four floats");
_Static_assert(sizeof(VelocityUpdate) == 2 * sizeof(Motion), "an update is two Motions");

/* One direction at one point of each lane. A lever is how far a turn of one radian moves the point
 * in that direction, and mass is the impulse that changes the closing speed by one. */
typedef struct Axis {
    float lever_a[LANES], lever_b[LANES], mass[LANES], impulse[LANES];
} Axis;

/* The points of a contact lie on one tangent, so they share their friction. */
typedef struct Batch {
    uint32_t a[LANES], b[LANES];
    float mass_a[LANES], mass_b[LANES], inertia_a[LANES], inertia_b[LANES]; /* inverses */
    float normal_x[LANES], normal_y[LANES], friction[LANES], total_impulse[LANES];
    Axis tangent;
} Batch;

typedef struct BatchPoint {
    Axis normal;
    float first_separation[LANES], separation[LANES];
} BatchPoint;

/* A soft constraint's bias is its separation times bias_rate. mass_scale is below 1, and is the
 * share of the rigid impulse that it applies. */
typedef struct Softness {
    float bias_rate, mass_scale;
} Softness;

/* See contact_constraint.h. */
typedef struct ContactConstraint {
    uint32_t contact;
    uint32_t a, b; /* solver bodies */
    GraphPlace place;
    uint32_t earlier_wall; /* the same body's previous constraint with a wall */
    float restitution_impulse;
    uint8_t points;
    bool at_seam; /* and so is left out; see seam.c */
} ContactConstraint;

typedef enum Pass { PASS_PREPARE, PASS_WARM_START, PASS_SOLVE, PASS_RELAX } Pass;

typedef struct Solver {
    /* By solver body. Only `bodies` keeps the count. */
    WEFTP_ARRAY(SolverBody) bodies;
    WEFTP_ARRAY(Motion) velocities, displacements;
    WEFTP_ARRAY(VelocityUpdate) velocity_updates;

    WEFTP_ARRAY(ContactConstraint) constraints;
    Ids bouncy; /* the constraints with restitution, until they are coloured */
    ConstraintGraph graph;
    WEFTP_ARRAY(Batch) batches;
    WEFTP_ARRAY(BatchPoint) points;
    Softness softness[2]; /* by ConstraintGroup.anchored */
    float substep, per_substep;
} Solver;

static inline uint32_t batches_in(const ConstraintGroup *group) {
    return (group->count + LANES - 1) / LANES;
}

static inline uint32_t points_in(const ConstraintGroup *group) {
    return group->kind == CONSTRAINT_ONE_POINT ? 1 : 2;
}

/* Runs a pass on the batches of a group from first up to end. */
typedef void Kernel(Solver *solver, const ConstraintGroup *group, Pass pass, uint32_t first,
                    uint32_t end);
Kernel weftp_kernel, weftp_kernel_avx2;

void weftp_clear_solver(Solver *solver);
/* Makes room for the coloured constraints, and fills the lanes that none will use. */
bool weftp_lay_out_batches(weftp_Heap *heap, Solver *solver);
void weftp_run_solver(const weft_World *world, Solver *solver, int substeps);
void weftp_release_solver(weftp_Heap *heap, Solver *solver);

#endif
