/* Handing the contacts to the solver, and taking its results back. */
#include "contact_constraint.h"

#include "integrate.h"

static WEFT_INLINE uint32_t add_solver_body(PhysicsWorld *physics, uint32_t id) {
    const Body *body = body_at(physics, id);
    Solver *solver = &physics->solver;
    assert(solver->bodies.count < solver->bodies.capacity);
    uint32_t index = (uint32_t)solver->bodies.count++;
    solver->bodies.items[index] = (SolverBody){.centre = pivot_of(physics, id),
                                               .inverse_mass = body->inverse_mass,
                                               .inverse_inertia = body->inverse_inertia,
                                               .last_wall = NONE};
    Motion velocity = velocity_of(physics, id);
    if (body->flags & HAS_FIXED_ROTATION) velocity.angular = 0;
    solver->velocities.items[index] = velocity;
    solver->velocity_updates.items[index] = velocity_update_of(physics, id);
    return index;
}

/* In the order of their rows, which is the order of their memory. */
static void add_dynamic_bodies(PhysicsWorld *physics) {
    physics->ids.count = 0;
    for (size_t number = 0; number < physics->mirror.blocks.count; number++) {
        Block *block = &physics->mirror.blocks.items[number];
        block->solved &= block->awake;
        weftp_list_rows(physics, number, block->solved);
    }
    const Ids *ids = &physics->ids;
    for (size_t i = 0; i < ids->count; i++) {
        uint32_t id = ids->items[i];
        uint32_t soon = ids->items[i + PREFETCH_DISTANCE < ids->count ? i + PREFETCH_DISTANCE : i];
        PREFETCH(body_at(physics, soon));
        PREFETCH(COMPONENT(weft_Body, physics, soon, COMPONENT_BODY));
        PREFETCH(COMPONENT(weft_Velocity, physics, soon, COMPONENT_VELOCITY));
        physics->solver_bodies.items[id] = add_solver_body(physics, id);
    }
}

static WEFT_INLINE uint32_t solver_body_for(PhysicsWorld *physics, uint32_t body, int flags) {
    if (!(flags & IS_DYNAMIC)) return add_solver_body(physics, body);
    assert(is_in(block_of(physics, body)->solved, body));
    return physics->solver_bodies.items[body];
}

/* normal points out of the platform. Another collider is held if it was already, or if it is no
 * deeper than it could have come in one step from the solid side. */
static bool passes_through(const PhysicsWorld *physics, uint32_t platform, uint32_t other,
                           Vec normal, const weft_Contact *contact) {
    if (!(collider_flags(physics, platform) & IS_ONE_WAY)) return false;
    if (!blocks_along(physics, platform, normal)) return true;
    uint32_t body = body_of(physics, other);
    if (body_flags(physics, body) & IS_CHARACTER &&
        COMPONENT(weft_Character, physics, body, COMPONENT_CHARACTER)->drop_through)
        return true;
    Vec relative = sub(velocity_of(physics, body_of(physics, platform)).linear,
                       velocity_of(physics, body).linear);
    float travel = dot(relative, normal) * physics->dt;
    float margin = collider_of(physics, other)->margin;
    return !contact->touching &&
           (travel < -margin || -contact->separation > margin + greater(travel, 0));
}

static bool gather_constraints(PhysicsWorld *physics) {
    Solver *solver = &physics->solver;
    weftp_Heap *heap = &physics->heap;
    size_t count = physics->contacts.current.count, bodies = 2 * count;
    if (!WEFTP_RESERVE(heap, solver->constraints, count) ||
        !WEFTP_RESERVE(heap, solver->bodies, bodies) ||
        !WEFTP_RESERVE(heap, solver->velocities, bodies) ||
        !WEFTP_RESERVE(heap, solver->velocity_updates, bodies) ||
        !WEFTP_RESERVE(heap, solver->bouncy, count))
        return false;
    add_dynamic_bodies(physics);
    if (heap->exhausted) return false;
    for (uint32_t i = 0; i < count; i++) {
        const Collision *collision = &physics->contacts.collisions.items[i];
        weft_Contact *contact = &physics->contacts.current.items[i];
        if (either_flags(collision) & (IS_SENSOR | IS_ASLEEP)) continue;
        if (WEFT_RARELY(either_flags(collision) & IS_ONE_WAY) &&
            (passes_through(physics, collision->a, collision->b, contact->normal, contact) ||
             passes_through(physics, collision->b, collision->a, neg(contact->normal), contact))) {
            weftp_end_contact(physics, contact);
            contact->touching = false;
            clear_warm_start(contact);
            continue;
        }
        uint32_t index = (uint32_t)solver->constraints.count++;
        ContactConstraint *constraint = &solver->constraints.items[index];
        if (collision->restitution > 0) solver->bouncy.items[solver->bouncy.count++] = index;
        *constraint =
            (ContactConstraint){.contact = i, .points = (uint8_t)collision->manifold.count};
        uint32_t a = body_a(physics, collision), b = body_b(physics, collision);
        assert(a != b && either_flags(collision) & IS_DYNAMIC);
        constraint->a = solver_body_for(physics, a, collision->flags_a);
        constraint->b = solver_body_for(physics, b, collision->flags_b);
        if (is_wall(collision->flags_a)) weftp_link_wall(physics, index, b);
        if (is_wall(collision->flags_b)) weftp_link_wall(physics, index, a);
    }
    return true;
}

static inline void begin_if_touching(PhysicsWorld *physics, const Collision *collision,
                                     weft_Contact *contact) {
    if (contact->touching) return;
    float near = either_flags(collision) & IS_CHARACTER ? CHARACTER_TOUCH_GAP
                                                        : TOUCH_BEGIN_GAP * collision->margin;
    if (contact->impulse > 0 || contact->separation <= near) weftp_begin_contact(physics, contact);
}

/* Constraints come in the order of one body, and the other may be anywhere. */
static WEFT_INLINE void prefetch_bodies(const Solver *solver, size_t index) {
    if (index + PREFETCH_DISTANCE >= solver->constraints.count) return;
    const ContactConstraint *soon = &solver->constraints.items[index + PREFETCH_DISTANCE];
    PREFETCH(&solver->bodies.items[soon->a].node);
    PREFETCH(&solver->bodies.items[soon->b]);
    PREFETCH(&solver->bodies.items[soon->b].node);
}

static inline void colour_constraint(PhysicsWorld *physics, ContactConstraint *constraint) {
    Solver *solver = &physics->solver;
    SolverBody *a = &solver->bodies.items[constraint->a], *b = &solver->bodies.items[constraint->b];
    ConstraintKind kind = constraint->points == 1 ? CONSTRAINT_ONE_POINT : CONSTRAINT_TWO_POINTS;
    bool anchored = a->inverse_mass == 0 || b->inverse_mass == 0;
    constraint->place =
        add_to_graph(&physics->heap, &solver->graph, &a->node, &b->node, kind, anchored);
}

/* Drops the constraints at seams, and those that restitution has dealt with. */
static void colour_constraints(PhysicsWorld *physics) {
    Solver *solver = &physics->solver;
    uint32_t kept = 0;
    for (size_t i = 0; i < solver->constraints.count; i++) {
        prefetch_bodies(solver, i);
        ContactConstraint *constraint = &solver->constraints.items[i];
        const Collision *collision = collision_of(physics, constraint);
        weft_Contact *contact = contact_of(physics, constraint);
        if (constraint->at_seam) {
            clear_warm_start(contact);
        } else if (solver->bouncy.count && !solver->bodies.items[constraint->a].needs_solver &&
                   !solver->bodies.items[constraint->b].needs_solver) {
            contact->impulse = constraint->restitution_impulse;
            begin_if_touching(physics, collision, contact);
        } else {
            colour_constraint(physics, constraint);
            if (kept++ != i) solver->constraints.items[kept - 1] = *constraint;
        }
    }
    solver->constraints.count = kept;
}

static inline const ConstraintGroup *group_of(const Solver *solver,
                                              const ContactConstraint *constraint) {
    return &solver->graph.groups.items[constraint->place.group];
}

static inline Batch *batch_of(const Solver *solver, const ContactConstraint *constraint) {
    const ConstraintGroup *group = group_of(solver, constraint);
    return &solver->batches.items[group->first_batch + constraint->place.index / LANES];
}

static inline BatchPoint *points_of(const Solver *solver, const ContactConstraint *constraint) {
    uint32_t batch = constraint->place.index / LANES;
    const ConstraintGroup *group = group_of(solver, constraint);
    return &solver->points.items[group->first_point + batch * constraint->points];
}

/* Each colour advances at its own pace, which the processor cannot foresee. Every lane asks for
 * its share of the batch that comes next. */
static WEFT_INLINE void prefetch_next_batch(const Solver *solver,
                                            const ContactConstraint *constraint) {
    if (constraint->place.index + LANES >= group_of(solver, constraint)->count) return;
    size_t lane = constraint->place.index % LANES;
    PREFETCH((const char *)(batch_of(solver, constraint) + 1) + lane * sizeof(Batch) / LANES);
    PREFETCH((const char *)(points_of(solver, constraint) + constraint->points) +
             lane * constraint->points * sizeof(BatchPoint) / LANES);
}

static void fill_lane(const PhysicsWorld *physics, const ContactConstraint *constraint) {
    const Solver *solver = &physics->solver;
    const Collision *collision = collision_of(physics, constraint);
    const weft_Contact *contact = contact_of(physics, constraint);
    const SolverBody *a = &solver->bodies.items[constraint->a],
                     *b = &solver->bodies.items[constraint->b];
    const Manifold *manifold = &collision->manifold;
    uint32_t lane = constraint->place.index % LANES;
    Batch *batch = batch_of(solver, constraint);
    Vec normal = manifold->normal, origin = collision->origin;
    Vec from_a = sub(origin, a->centre), from_b = sub(origin, b->centre);
    batch->a[lane] = constraint->a;
    batch->b[lane] = constraint->b;
    batch->mass_a[lane] = a->inverse_mass;
    batch->mass_b[lane] = b->inverse_mass;
    batch->inertia_a[lane] = a->inverse_inertia;
    batch->inertia_b[lane] = b->inverse_inertia;
    batch->normal_x[lane] = normal.x;
    batch->normal_y[lane] = normal.y;
    batch->friction[lane] = collision->friction;
    Vec grip = deepest_point(manifold, 0);
    batch->tangent.lever_a[lane] = dot(add(grip, from_a), normal);
    batch->tangent.lever_b[lane] = dot(add(grip, from_b), normal);
    batch->tangent.impulse[lane] = contact->friction_force * solver->substep;
    BatchPoint *point = points_of(solver, constraint);
    for (int i = 0; i < manifold->count; i++, point++) {
        point->normal.lever_a[lane] =
            normal_lever(collision->flags_a, add(manifold->points[i], from_a), normal);
        point->normal.lever_b[lane] =
            normal_lever(collision->flags_b, add(manifold->points[i], from_b), normal);
        point->normal.impulse[lane] = contact->normal_force[i] * solver->substep;
        point->first_separation[lane] = manifold->separations[i];
    }
}

/* Forces are kept, not impulses, so that they still fit if the next step has another length. */
static void read_lane(PhysicsWorld *physics, const ContactConstraint *constraint) {
    const Solver *solver = &physics->solver;
    const Collision *collision = collision_of(physics, constraint);
    weft_Contact *contact = contact_of(physics, constraint);
    const BatchPoint *point = points_of(solver, constraint);
    uint32_t lane = constraint->place.index % LANES;
    const Batch *batch = batch_of(solver, constraint);
    for (int i = 0; i < constraint->points; i++)
        contact->normal_force[i] = point[i].normal.impulse[lane] * solver->per_substep;
    contact->friction_force = batch->tangent.impulse[lane] * solver->per_substep;
    contact->impulse = constraint->restitution_impulse + batch->total_impulse[lane];
    begin_if_touching(physics, collision, contact);
}

void weftp_solve_contacts(PhysicsWorld *physics) {
    Solver *solver = &physics->solver;
    weftp_clear_solver(solver);
    if (!gather_constraints(physics)) return;
    if (solver->bouncy.count) weftp_apply_restitution(physics);
    colour_constraints(physics);
    if (!weftp_lay_out_batches(&physics->heap, solver)) return;
    for (size_t i = 0; i < solver->constraints.count; i++) {
        prefetch_bodies(solver, i);
        prefetch_next_batch(solver, &solver->constraints.items[i]);
        fill_lane(physics, &solver->constraints.items[i]);
    }
    weftp_run_solver(physics->world, solver, physics->substeps);
    for (size_t i = 0; i < solver->constraints.count; i++) {
        prefetch_next_batch(solver, &solver->constraints.items[i]);
        read_lane(physics, &solver->constraints.items[i]);
    }
}
