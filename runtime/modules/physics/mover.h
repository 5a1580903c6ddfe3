/* A character on its way through one step, and how it finds what is around it. */
#ifndef WEFTP_MOVER_H
#define WEFTP_MOVER_H

#include "body.h"

typedef struct Obstacle {
    uint32_t id;  /* a collider; NONE when the way is clear */
    uint32_t own; /* the character's collider that meets it */
    Vec normal, point;
    float measure; /* a cast's fraction, or an overlap's separation */
} Obstacle;

typedef struct Mover {
    PhysicsWorld *physics;
    uint32_t id;      /* the body */
    uint32_t carrier; /* the body that it is being carried by, or NONE */
    weft_Character *character;
    Vec shift; /* how far it has come */
    Vec up, velocity;
    float flattest_wall; /* the cosine of max_slope */
} Mover;

/* Moves up to the first obstacle, and leaves in *motion what is left of it. */
Obstacle weftp_travel(Mover *mover, Vec *motion);
/* The obstacle that it is deepest in, of those that are nearer than it keeps them. */
Obstacle weftp_find_overlap(const Mover *mover);
/* Whether it would be within a gap of a collider, were it shifted by so much more. */
bool weftp_would_be_near(const Mover *mover, Vec shift, uint32_t collider, float gap);
/* The lowest point of its shapes, below its pivot. */
Vec weftp_feet(const Mover *mover);

#endif
