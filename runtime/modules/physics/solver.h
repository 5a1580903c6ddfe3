/* The contact solver: soft constraints in substeps, with warm starting and a relaxing pass.
 *
 * Contacts are sorted into colours, in which no two share a body, and packed LANES to a batch. The
 * order within a colour cannot matter, so any vector width or thread count gives the same bits. */
#ifndef WEFTP_SOLVER_H
#define WEFTP_SOLVER_H

#include "ids.h"
#include "manifold.h"
#include "time_of_impact.h"

enum { LANES = 8 };

/* A velocity, or a change of velocity or of position. */
typedef struct Motion {
    Vec linear;
    float angular, unused;
} Motion;

typedef struct SolverBody {
    Vec centre;
    float inverse_mass, inverse_inertia;
    uint64_t colours;
    uint32_t overflow;  /* the first spare colour that it is free in */
    uint32_t last_wall; /* its latest constraint with a wall */
    uint32_t struck_at; /* when it last bounced */
    bool engaged;       /* has a contact that the solver has work on */
    float sunk;         /* how deep it is in any wall */
} SolverBody;

/* What a substep does to a body's velocity, contacts aside. */
typedef struct Drive {
    Motion gain, retention;
} Drive;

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

typedef struct Softness {
    float bias_rate, mass_scale;
} Softness;

/* The batches of one colour whose contacts have the same number of points. */
typedef struct Run {
    uint32_t first_batch, first_point, contacts;
    uint8_t points;
    bool anchored; /* one side of each contact is immovable */
} Run;

/* A contact that takes part. */
typedef struct Constraint {
    uint32_t contact, a, b;
    uint32_t run, place; /* within the run */
    uint32_t earlier_wall;
    float bounced; /* the impulse of restitution */
    uint8_t points;
    bool ignored; /* meets only a seam */
} Constraint;

typedef enum Pass { PASS_PREPARE, PASS_WARM_START, PASS_SOLVE, PASS_RELAX } Pass;

typedef struct Solver {
    WEFTP_ARRAY(SolverBody) bodies;
    WEFTP_ARRAY(Motion) velocities, shifts;
    WEFTP_ARRAY(Drive) drives;
    WEFTP_ARRAY(Constraint) constraints;
    WEFTP_ARRAY(Run) runs;
    Ids order; /* of the runs that are not empty */
    WEFTP_ARRAY(Batch) batches;
    WEFTP_ARRAY(BatchPoint) points;
    Softness softness[2]; /* by Run.anchored */
    float substep, per_substep;
} Solver;

static inline uint32_t batches_of(const Run *run) { return (run->contacts + LANES - 1) / LANES; }

/* Runs a pass on the batches of a run from first up to end. */
typedef void Kernel(Solver *solver, const Run *run, Pass pass, uint32_t first, uint32_t end);
Kernel weftp_kernel, weftp_kernel_avx2;

/* Gives a constraint the first colour that both bodies are free in. */
void weftp_colour(weftp_Heap *heap, Solver *solver, Constraint *constraint);
void weftp_clear_solver(Solver *solver);
/* Makes room for the coloured constraints, and fills the lanes that none will use. */
bool weftp_lay_out_batches(weftp_Heap *heap, Solver *solver);
void weftp_run_solver(const weft_World *world, weftp_Heap *heap, Solver *solver, int substeps);
void weftp_release_solver(weftp_Heap *heap, Solver *solver);

#endif
