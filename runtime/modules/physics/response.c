/* Handing the contacts to the solver, and taking its results back. */
#include "body.h"

static WEFT_INLINE uint32_t add_body(Space *space, uint32_t id) {
    const Proxy *proxy = proxy_of(space, id);
    Solver *solver = &space->solver;
    uint32_t body = (uint32_t)solver->bodies.count++;
    Vec centre = proxy->flags & IS_DYNAMIC ? centre_of(space, id) : position_of(space, id);
    solver->bodies.items[body] = (SolverBody){.centre = centre,
                                              .inverse_mass = proxy->inverse_mass,
                                              .inverse_inertia = proxy->inverse_inertia,
                                              .last_wall = NONE};
    Motion velocity = velocity_of(space, id);
    if (proxy->flags & IS_UPRIGHT) velocity.angular = 0;
    solver->velocities.items[body] = velocity;
    solver->drives.items[body] = drive_of(space, id);
    return body;
}

/* In the order of their rows, which is the order of their memory. */
static void add_dynamic_bodies(Space *space) {
    space->ids.count = 0;
    for (size_t number = 0; number < space->blocks.count; number++) {
        Block *block = &space->blocks.items[number];
        block->solved &= block->awake;
        weftp_list_rows(space, number, block->solved);
    }
    for (size_t i = 0; i < space->ids.count; i++) {
        uint32_t id = space->ids.items[i];
        uint32_t soon =
            space->ids.items[i + PREFETCH_DISTANCE < space->ids.count ? i + PREFETCH_DISTANCE : i];
        PREFETCH(proxy_of(space, soon));
        PREFETCH(PART(weft_Body, space, soon, PART_BODY));
        PREFETCH(PART(weft_Velocity, space, soon, PART_VELOCITY));
        space->solver_bodies.items[id] = add_body(space, id);
    }
}

/* An immovable collider gets a copy for each contact, so that no two lanes ever share it. */
static WEFT_INLINE uint32_t solver_body(Space *space, uint32_t id, int flags) {
    return flags & IS_DYNAMIC ? space->solver_bodies.items[id] : add_body(space, id);
}

/* normal points out of the platform. A body is held if it was already, or if it is no deeper than
 * it could have come in one step from the solid side. */
static bool passes_through(const Space *space, uint32_t platform, uint32_t body, Vec normal,
                           const weft_Contact *contact) {
    if (!(proxy_of(space, platform)->flags & IS_ONE_WAY)) return false;
    if (!resists(space, platform, normal)) return true;
    if (proxy_of(space, body)->flags & IS_CHARACTER &&
        PART(weft_Character, space, body, PART_CHARACTER)->drop_through)
        return true;
    Vec relative = sub(velocity_of(space, platform).linear, velocity_of(space, body).linear);
    float travel = dot(relative, normal) * space->dt, margin = proxy_of(space, body)->margin;
    return !contact->touching &&
           (travel < -margin || -contact->separation > margin + greater(travel, 0));
}

typedef struct WallContact {
    uint32_t wall;
    Vec normal;  /* out of the wall */
    Vec surface; /* a point on it, relative to its centre */
    const Touch *touch;
    bool *ignored;
} WallContact;

static WallContact wall_contact(const Space *space, Constraint *constraint) {
    const Touch *touch = &space->touches.items[constraint->contact];
    const Manifold *manifold = &touch->manifold;
    bool wall_is_a = is_wall(touch->flags_a);
    int deepest = manifold->separations[0] > least_separation(manifold);
    Vec normal = wall_is_a ? manifold->normal : neg(manifold->normal);
    Vec surface =
        advance(manifold->points[deepest], normal, -0.5f * manifold->separations[deepest]);
    if (!wall_is_a) surface = add(surface, sub(touch->origin, centre_of(space, touch->b)));
    return (WallContact){wall_is_a ? touch->a : touch->b, normal, surface, touch,
                         &constraint->ignored};
}

/* A wall that lies wholly behind the plane of another wall's contact cannot be reached, so a
 * contact with its side or corner is only the seam between two tiles. */
static bool hides(const Space *space, WallContact front, WallContact behind) {
    /* Polygons may lean on both tiles at slightly different angles. */
    float parallel = behind.touch->manifold.count == 2 ? 0.9f : 0.9999999f;
    if (*front.ignored || dot(front.normal, behind.normal) >= parallel) return false;
    /* A circle is always nearer to the face that it rolls on than to the next tile's corner. */
    const Manifold *shield = &front.touch->manifold, *hidden = &behind.touch->manifold;
    if (shield->count == 1 && hidden->count == 1 && shield->separations[0] > hidden->separations[0])
        return false;
    Shape shape;
    shape_of(space, behind.wall, &shape);
    Vec centre = sub(shape.centre, centre_of(space, front.wall));
    float height =
        dot(front.normal, sub(centre, front.surface)) + weftp_reach(&shape, front.normal);
    return height <= 0.1f * proxy_of(space, behind.wall)->margin;
}

static void link_wall(Space *space, uint32_t index, uint32_t id) {
    Constraint *constraints = space->solver.constraints.items;
    SolverBody *body = &space->solver.bodies.items[space->solver_bodies.items[id]];
    block_of(space, id)->near_wall |= weftp_bit(id);
    uint32_t other = constraints[index].earlier_wall = body->last_wall;
    body->last_wall = index;
    body->sunk = greater(body->sunk, -space->contacts.items[constraints[index].contact].separation);
    for (int seen = 0; other != NONE && seen < MAX_SEAM_NEIGHBOURS; seen++) {
        WallContact later = wall_contact(space, &constraints[index]);
        WallContact earlier = wall_contact(space, &constraints[other]);
        *later.ignored = *later.ignored || hides(space, earlier, later);
        *earlier.ignored = *earlier.ignored || hides(space, later, earlier);
        other = constraints[other].earlier_wall;
    }
}

static bool gather_constraints(Space *space) {
    Solver *solver = &space->solver;
    weftp_Heap *heap = &space->heap;
    size_t count = space->contacts.count, bodies = 2 * count;
    if (!WEFTP_RESERVE(heap, solver->constraints, count) ||
        !WEFTP_RESERVE(heap, solver->bodies, bodies) ||
        !WEFTP_RESERVE(heap, solver->velocities, bodies) ||
        !WEFTP_RESERVE(heap, solver->drives, bodies) || !WEFTP_RESERVE(heap, space->bouncy, count))
        return false;
    add_dynamic_bodies(space);
    if (heap->exhausted) return false;
    for (uint32_t i = 0; i < count; i++) {
        const Touch *touch = &space->touches.items[i];
        weft_Contact *contact = &space->contacts.items[i];
        if ((touch->flags_a | touch->flags_b) & (IS_SENSOR | IS_ASLEEP)) continue;
        if (WEFT_RARELY((touch->flags_a | touch->flags_b) & IS_ONE_WAY) &&
            (passes_through(space, touch->a, touch->b, contact->normal, contact) ||
             passes_through(space, touch->b, touch->a, neg(contact->normal), contact))) {
            weftp_end_contact(space, contact);
            contact->touching = false;
            forget_forces(contact);
            continue;
        }
        uint32_t index = (uint32_t)solver->constraints.count++;
        Constraint *constraint = &solver->constraints.items[index];

        if (touch->restitution > 0) space->bouncy.items[space->bouncy.count++] = index;
        *constraint = (Constraint){.contact = i, .points = (uint8_t)touch->manifold.count};
        constraint->a = solver_body(space, touch->a, touch->flags_a);
        constraint->b = solver_body(space, touch->b, touch->flags_b);
        if (is_wall(touch->flags_a)) link_wall(space, index, touch->b);
        if (is_wall(touch->flags_b)) link_wall(space, index, touch->a);
    }
    return true;
}

static inline void begin_if_touching(Space *space, const Touch *touch, weft_Contact *contact) {
    if (contact->touching) return;

    float near = (touch->flags_a | touch->flags_b) & IS_CHARACTER ? 2 * CHARACTER_GAP
                                                                  : 0.01f * touch->margin;
    if (contact->impulse > 0 || contact->separation <= near) weftp_begin_contact(space, contact);
}

/* Constraints come in the order of one body, and the other may be anywhere. */
static WEFT_INLINE void prefetch_bodies(const Solver *solver, size_t index) {
    if (index + PREFETCH_DISTANCE >= solver->constraints.count) return;
    const Constraint *soon = &solver->constraints.items[index + PREFETCH_DISTANCE];
    PREFETCH(&solver->bodies.items[soon->a].colours);
    PREFETCH(&solver->bodies.items[soon->b]);
    PREFETCH(&solver->bodies.items[soon->b].colours);
}

static void colour_constraints(Space *space) {
    Solver *solver = &space->solver;
    uint32_t kept = 0;
    for (size_t i = 0; i < solver->constraints.count; i++) {
        prefetch_bodies(solver, i);
        Constraint *constraint = &solver->constraints.items[i];
        const Touch *touch = &space->touches.items[constraint->contact];
        weft_Contact *contact = &space->contacts.items[constraint->contact];
        if (constraint->ignored) {
            forget_forces(contact);
        } else if (space->bouncy.count && !solver->bodies.items[constraint->a].engaged &&
                   !solver->bodies.items[constraint->b].engaged) {
            contact->impulse = constraint->bounced;
            begin_if_touching(space, touch, contact);
        } else {
            weftp_colour(&space->heap, solver, constraint);
            if (kept++ != i) solver->constraints.items[kept - 1] = *constraint;
        }
    }
    solver->constraints.count = kept;
}

static inline Batch *batch_of(const Solver *solver, const Constraint *constraint) {
    return &solver->batches
                .items[solver->runs.items[constraint->run].first_batch + constraint->place / LANES];
}

static inline BatchPoint *points_of(const Solver *solver, const Constraint *constraint) {
    const Run *run = &solver->runs.items[constraint->run];
    return &solver->points.items[run->first_point + constraint->place / LANES * run->points];
}

/* Each colour advances at its own pace, which the processor cannot foresee. Every lane asks for
 * its share of the batch that comes next. */
static WEFT_INLINE void prefetch_next_batch(const Solver *solver, const Constraint *constraint) {
    if (constraint->place + LANES >= solver->runs.items[constraint->run].contacts) return;
    size_t lane = constraint->place % LANES;
    PREFETCH((const char *)(batch_of(solver, constraint) + 1) + lane * sizeof(Batch) / LANES);
    PREFETCH((const char *)(points_of(solver, constraint) + constraint->points) +
             lane * constraint->points * sizeof(BatchPoint) / LANES);
}

static void fill_lane(const Space *space, const Constraint *constraint) {
    const Solver *solver = &space->solver;
    const Touch *touch = &space->touches.items[constraint->contact];
    const weft_Contact *contact = &space->contacts.items[constraint->contact];
    const SolverBody *a = &solver->bodies.items[constraint->a],
                     *b = &solver->bodies.items[constraint->b];
    const Manifold *manifold = &touch->manifold;
    uint32_t lane = constraint->place % LANES;
    Batch *batch = batch_of(solver, constraint);
    Vec normal = manifold->normal, origin = touch->origin;
    Vec from_a = sub(origin, a->centre), from_b = sub(origin, b->centre);
    batch->a[lane] = constraint->a;
    batch->b[lane] = constraint->b;
    batch->mass_a[lane] = a->inverse_mass;
    batch->mass_b[lane] = b->inverse_mass;
    batch->inertia_a[lane] = a->inverse_inertia;
    batch->inertia_b[lane] = b->inverse_inertia;
    batch->normal_x[lane] = normal.x;
    batch->normal_y[lane] = normal.y;
    batch->friction[lane] = touch->friction;
    Vec grip = deepest_point(manifold, 0);
    batch->tangent.lever_a[lane] = dot(add(grip, from_a), normal);
    batch->tangent.lever_b[lane] = dot(add(grip, from_b), normal);
    batch->tangent.impulse[lane] = contact->friction_force * solver->substep;
    BatchPoint *point = points_of(solver, constraint);
    for (int i = 0; i < manifold->count; i++, point++) {
        point->normal.lever_a[lane] =
            normal_lever(touch->flags_a, add(manifold->points[i], from_a), normal);
        point->normal.lever_b[lane] =
            normal_lever(touch->flags_b, add(manifold->points[i], from_b), normal);
        point->normal.impulse[lane] = contact->normal_force[i] * solver->substep;
        point->first_separation[lane] = manifold->separations[i];
    }
}

/* Forces are kept, not impulses, so that they still fit if the next step has another length. */
static void read_lane(Space *space, const Constraint *constraint) {
    const Solver *solver = &space->solver;
    const Touch *touch = &space->touches.items[constraint->contact];
    weft_Contact *contact = &space->contacts.items[constraint->contact];
    const BatchPoint *point = points_of(solver, constraint);
    uint32_t lane = constraint->place % LANES;
    const Batch *batch = batch_of(solver, constraint);
    for (int i = 0; i < constraint->points; i++)
        contact->normal_force[i] = point[i].normal.impulse[lane] * solver->per_substep;
    contact->friction_force = batch->tangent.impulse[lane] * solver->per_substep;
    contact->impulse = constraint->bounced + batch->total_impulse[lane];
    begin_if_touching(space, touch, contact);
}

void weftp_respond(Space *space) {
    Solver *solver = &space->solver;
    weftp_clear_solver(solver);
    space->bouncy.count = 0;
    if (!gather_constraints(space)) return;
    if (space->bouncy.count) weftp_bounce(space);
    colour_constraints(space);
    if (!weftp_lay_out_batches(&space->heap, solver)) return;
    for (size_t i = 0; i < solver->constraints.count; i++) {
        prefetch_bodies(solver, i);
        prefetch_next_batch(solver, &solver->constraints.items[i]);
        fill_lane(space, &solver->constraints.items[i]);
    }
    weftp_run_solver(space->world, &space->heap, solver, space->substeps);
    if (space->heap.exhausted) return;
    for (size_t i = 0; i < solver->constraints.count; i++) {
        prefetch_next_batch(solver, &solver->constraints.items[i]);
        read_lane(space, &solver->constraints.items[i]);
    }
}
