/* Seams, also known as ghost collisions: a body that slides over level tiles must not catch on the
 * side or corner of the next one. A wall that lies wholly behind the plane of a collider's contact
 * with another wall cannot be reached, so the contact with it is left out. */
#include "contact_constraint.h"

typedef struct WallContact {
    uint32_t wall, mover; /* colliders */
    Vec normal;           /* out of the wall */
    Vec surface;          /* a point on it, relative to its centre */
    const Manifold *manifold;
    ContactConstraint *constraint;
} WallContact;

static WallContact wall_contact(const PhysicsWorld *physics, ContactConstraint *constraint) {
    const Collision *collision = collision_of(physics, constraint);
    const Manifold *manifold = &collision->manifold;
    bool wall_is_a = is_wall(collision->flags_a);
    int deepest = manifold->separations[0] > least_separation(manifold);
    Vec normal = wall_is_a ? manifold->normal : neg(manifold->normal);
    Vec surface =
        advance(manifold->points[deepest], normal, -0.5f * manifold->separations[deepest]);
    if (wall_is_a)
        return (WallContact){collision->a, collision->b, normal, surface, manifold, constraint};
    surface = add(surface, sub(collision->origin, centre_of(physics, collision->b)));
    return (WallContact){collision->b, collision->a, normal, surface, manifold, constraint};
}

static bool hides(const PhysicsWorld *physics, const WallContact *front,
                  const WallContact *behind) {
    const Manifold *shield = front->manifold, *hidden = behind->manifold;
    float parallel = hidden->count == 2 ? SEAM_POLYGON_COSINE : SEAM_CIRCLE_COSINE;
    if (front->constraint->at_seam || dot(front->normal, behind->normal) >= parallel) return false;
    /* A circle is always nearer to the face that it rolls on than to the next tile's corner. */
    if (shield->count == 1 && hidden->count == 1 && shield->separations[0] > hidden->separations[0])
        return false;
    Shape shape;
    shape_of(physics, behind->wall, &shape);
    Vec centre = sub(shape.centre, centre_of(physics, front->wall));
    float height =
        dot(front->normal, sub(centre, front->surface)) + weftp_reach(&shape, front->normal);
    return height <= SEAM_HEIGHT_TOLERANCE * collider_of(physics, behind->wall)->margin;
}

static void compare_walls(const PhysicsWorld *physics, ContactConstraint *first,
                          ContactConstraint *second) {
    WallContact earlier = wall_contact(physics, first), later = wall_contact(physics, second);
    if (earlier.mover != later.mover) return; /* another collider of the body may reach further */
    if (!second->at_seam) second->at_seam = hides(physics, &earlier, &later);
    if (!first->at_seam) first->at_seam = hides(physics, &later, &earlier);
}

void weftp_link_wall(PhysicsWorld *physics, uint32_t constraint, uint32_t body) {
    ContactConstraint *constraints = physics->solver.constraints.items;
    ContactConstraint *added = &constraints[constraint];
    SolverBody *solver_body = &physics->solver.bodies.items[physics->solver_bodies.items[body]];
    block_of(physics, body)->near_wall |= weftp_bit(body);
    solver_body->wall_depth =
        greater(solver_body->wall_depth, -contact_of(physics, added)->separation);
    uint32_t other = added->earlier_wall = solver_body->last_wall;
    solver_body->last_wall = constraint;
    for (int seen = 0; other != NONE && seen < MAX_SEAM_NEIGHBOURS; seen++) {
        compare_walls(physics, &constraints[other], added);
        other = constraints[other].earlier_wall;
    }
}
