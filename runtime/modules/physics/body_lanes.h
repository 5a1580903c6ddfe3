/* The bodies of WIDTH constraints, in registers. */
#ifndef WEFTP_BODY_LANES_H
#define WEFTP_BODY_LANES_H

#include "solver.h"
#include "wide.h"

typedef struct WideMotion {
    WideVec linear;
    Wide angular;
} WideMotion;

typedef struct WideBodies {
    WideMotion a, b;                           /* velocities */
    Wide mass_a, mass_b, inertia_a, inertia_b; /* inverses */
} WideBodies;

WIDE WideMotion gather_motions(const Motion *motions, const uint32_t *at) {
    WideQuad quad = gather(motions, sizeof *motions, at);
    return (WideMotion){{quad.x, quad.y}, quad.z};
}

/* `at` is the first lane. The inertias are left as zero. */
WIDE WideBodies load_bodies(const Motion *velocities, const BatchBodies *batch, int at) {
    return (WideBodies){gather_motions(velocities, batch->a + at),
                        gather_motions(velocities, batch->b + at),
                        load(batch->mass_a + at),
                        load(batch->mass_b + at),
                        splat(0),
                        splat(0)};
}

WIDE void store_bodies(Motion *velocities, const BatchBodies *batch, int at,
                       const WideBodies *bodies) {
    scatter_three(velocities, sizeof *velocities, batch->a + at, bodies->a.linear.x,
                  bodies->a.linear.y, bodies->a.angular);
    scatter_three(velocities, sizeof *velocities, batch->b + at, bodies->b.linear.x,
                  bodies->b.linear.y, bodies->b.angular);
}

/* Gives b an impulse, and a the opposite. */
WIDE void push_apart(WideBodies *bodies, WideVec impulse) {
    bodies->a.linear = wide_sub(bodies->a.linear, wide_scale(impulse, bodies->mass_a));
    bodies->b.linear = wide_add(bodies->b.linear, wide_scale(impulse, bodies->mass_b));
}

/* Likewise, with the moment of that impulse about each pivot. */
WIDE void twist_apart(WideBodies *bodies, Wide about_a, Wide about_b) {
    bodies->a.angular -= bodies->inertia_a * about_a;
    bodies->b.angular += bodies->inertia_b * about_b;
}

#endif
