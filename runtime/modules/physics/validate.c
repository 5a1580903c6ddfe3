/* Each check works its answer out afresh, and may rely on the checks before it. */
#include "validate.h"

#include <stdlib.h>

#include "broad_phase.h"
#include "contact_constraint.h"
#include "fingerprint.h"
#include "row.h"

static bool broken(weft_Error *error, weft_Entity entity, const char *invariant) {
    return weft_error(error, "physics: entity %u (generation %u): %s", (unsigned)entity.index,
                      (unsigned)entity.generation, invariant);
}

/* These checks return the invariant that is broken, or NULL. */
typedef const char *RowCheck(const PhysicsWorld *physics, uint32_t id);

static bool check_rows(const PhysicsWorld *physics, RowCheck *check, weft_Error *error) {
    for (size_t number = 0; number < physics->mirror.blocks.count; number++) {
        EACH_BIT (row, physics->mirror.blocks.items[number].members) {
            const char *invariant = check(physics, row_id(number, row));
            if (invariant) return broken(error, entity_of(physics, row_id(number, row)), invariant);
        }
    }
    return true;
}

static bool same_vec(Vec a, Vec b) { return a.x == b.x && a.y == b.y; }
static bool same_bounds(Bounds a, Bounds b) { return bounds_hold(a, b) && bounds_hold(b, a); }

/* ---- The mirror ---- */

/* From the world's storage, and not through the mirror. */
static void find_components(const PhysicsWorld *physics, weft_Entity entity,
                            const void **components) {
    for (int which = 0; which < ALL_COMPONENTS; which++)
        components[which] = weftp_find(physics->world, entity, physics->mirror.component_ids[which],
                                       weftp_component_size((Component)which), WEFTP_USE_READ);
}

static bool needs_row(const void *const *components) {
    if (!components[COMPONENT_POSITION]) return false;
    if (components[COMPONENT_BODY])
        return components[COMPONENT_ROTATION] && components[COMPONENT_VELOCITY] &&
               components[COMPONENT_SPIN] && components[COMPONENT_SLEEP];
    return components[COMPONENT_CIRCLE] || components[COMPONENT_BOX] ||
           components[COMPONENT_POLYGON];
}

static bool check_entities(const PhysicsWorld *physics, weft_Error *error) {
    for (uint32_t index = 0; index < physics->world->record_count; index++) {
        weft_Entity entity = {index, physics->world->records[index].generation};
        const void *components[ALL_COMPONENTS];
        find_components(physics, entity, components);
        if (needs_row(components) != (find_row(physics, entity) != NONE))
            return broken(error, entity, "it must have a row just if it has a Body or a collider");
    }
    return true;
}

static const char *check_columns(const PhysicsWorld *physics, uint32_t id) {
    if (find_row(physics, entity_of(physics, id)) != id) return "its row is not where it is stored";
    const Block *block = block_of(physics, id);
    const void *components[ALL_COMPONENTS];
    find_components(physics, entity_of(physics, id), components);
    for (int which = 0; which < ALL_COMPONENTS; which++) {
        if (is_in(block->present[which], id) != (components[which] != NULL))
            return "the mirror is wrong about which components it has";
        size_t size = weftp_component_size((Component)which), offset = id % 64 * size;
        if (!components[which] || !size) continue;
        if ((const char *)block->values[which] + offset != components[which])
            return "the mirror points to another entity's component";
        if (which < SHADOWED_COMPONENTS &&
            memcmp((const char *)block->shadows[which] + offset, components[which], size) != 0)
            return "a shadow differs from its component";
    }
    return NULL;
}

static const Attachment *find_attachment(const PhysicsWorld *physics, uint32_t collider) {
    for (size_t i = 0; i < physics->attachments.count; i++)
        if (physics->attachments.items[i].collider == collider)
            return &physics->attachments.items[i];
    return NULL;
}

static const char *check_ownership(const PhysicsWorld *physics, uint32_t id) {
    const Attachment *attachment = find_attachment(physics, id);
    if ((attachment != NULL) != ((collider_flags(physics, id) & IS_ATTACHED) != 0) ||
        body_of(physics, id) != (attachment ? attachment->body : id))
        return "its collider names the wrong body";
    if (attachment && !is_compound(physics, attachment->body))
        return "its collider is attached to a body that is not a compound";
    if (is_compound(physics, id) && weftp_next_attached(physics, id, id) == NONE)
        return "its body is a compound with nothing attached";
    return NULL;
}

static bool same_shape_and_material(const Collider *a, const Collider *b) {
    return a->kind == b->kind && a->layer == b->layer && same_vec(a->half, b->half) &&
           same_vec(a->offset, b->offset) && a->margin == b->margin &&
           a->root_friction == b->root_friction && a->restitution == b->restitution;
}

static const char *check_description(const PhysicsWorld *physics, uint32_t id) {
    const void *components[ALL_COMPONENTS];
    find_components(physics, entity_of(physics, id), components);
    Shape shape;
    RowDescription wanted = weftp_describe_row(physics->world, components, &shape);
    const Collider *collider = collider_of(physics, id);
    int own_flags = wanted.collider.flags & COLLIDER_FLAGS;
    if (collider->body != id) own_flags = (own_flags & ~IS_ROUND) | IS_ATTACHED;
    if (!same_shape_and_material(collider, &wanted.collider) ||
        inner_radius_of(physics, id) != wanted.inner_radius ||
        (collider->flags & COLLIDER_FLAGS) != own_flags)
        return "its collider differs from its components";
    const Body *body = body_at(physics, collider->body);
    if (collider->body == id && (body->inverse_mass != wanted.body.inverse_mass ||
                                 body->inverse_inertia != wanted.body.inverse_inertia ||
                                 (body->flags & ~IS_ASLEEP) != wanted.body.flags))
        return "its body differs from its components";
    if ((collider->flags & ~COLLIDER_FLAGS) != body->flags)
        return "its collider's flags differ from its body's";
    return NULL;
}

static const char *check_pose(const PhysicsWorld *physics, uint32_t id) {
    const Collider *collider = collider_of(physics, id);
    if (collider->flags & IS_INVALID) return NULL;
    Vec position = position_of(physics, collider->body);
    float angle = angle_of(physics, collider->body);
    const Attachment *attachment = find_attachment(physics, id);
    if (attachment) {
        position = add(position, rotate(rotation(angle), attachment->position));
        angle += attachment->angle;
    }
    Vec turn = collider->flags & IS_ROUND ? vec(1, 0) : rotation(angle);
    if (!same_vec(collider->turn, turn) ||
        !same_vec(centre_of(physics, id), add(position, rotate(turn, collider->offset))))
        return "its collider's pose does not follow from its body's";
    if (!same_bounds(physics->bounds.items[id], weftp_turned_bounds(physics, id)))
        return "its collider's bounds do not fit its shape";
    return NULL;
}

static const char *check_sets(const PhysicsWorld *physics, uint32_t id) {
    const Block *block = block_of(physics, id);
    int flags = collider_flags(physics, id);
    bool has_velocity = flags & HAS_VELOCITY && !(flags & IS_ATTACHED), asleep = flags & IS_ASLEEP;
    if (is_in(block->awake, id) != (has_velocity && !asleep) ||
        is_in(block->sleeping, id) != (has_velocity && asleep))
        return "its body is in the wrong one of the awake and sleeping sets";
    if (is_in(block->moving, id) != !(flags & (IS_STATIC | IS_ASLEEP)))
        return "its collider must be moving just if it is neither static nor asleep";
    if (is_in(block->shaped, id) != has_shape(physics, id))
        return "its collider must be in the shaped set just if it has a shape";
    return NULL;
}

static bool check_counts(const PhysicsWorld *physics, weft_Error *error) {
    uint32_t sleepers = 0, children = 0, sensors = 0;
    size_t attached = 0;
    for (size_t number = 0; number < physics->mirror.blocks.count; number++) {
        const Block *block = &physics->mirror.blocks.items[number];
        uint64_t any = block->awake | block->sleeping | block->compound | block->plain |
                       block->shaped | block->moving | block->settled | block->dirty;
        if (any & ~block->members)
            return weft_error(error, "physics: a set of block %zu holds a row that is gone",
                              number);
        if (block->solved | block->near_wall)
            return weft_error(error, "physics: block %zu keeps a set of the last step", number);
        sleepers += weftp_count_bits(block->sleeping);
        EACH_BIT (row, block->members) {
            int flags = collider_flags(physics, row_id(number, row));
            children += (flags & IS_CHILD) != 0;
            sensors += (flags & IS_SENSOR) != 0;
            attached += (flags & IS_ATTACHED) != 0;
        }
    }
    if (sleepers != physics->sleeper_count || children != physics->child_count ||
        sensors != physics->sensor_count || attached != physics->attachments.count)
        return weft_error(error, "physics: the count of sleepers, children, sensors or attached "
                                 "colliders is wrong");
    return true;
}

/* ---- The broad phase ---- */

static const Grid *grid_for(const PhysicsWorld *physics, uint32_t collider) {
    if (is_moving(physics, collider)) return &physics->broad_phase.moving;
    return is_settled(physics, collider) ? &physics->broad_phase.settled
                                         : &physics->broad_phase.recent;
}

static const char *check_proxy(const PhysicsWorld *physics, const Grid *grid, const Level *level,
                               uint32_t at) {
    uint32_t id = grid->ids.items[at];
    if (!is_in(block_of(physics, id)->shaped, id) || grid != grid_for(physics, id))
        return "it has a proxy in the wrong grid";
    Bounds box = filed_bounds(grid, at);
    if (!same_bounds(box, physics->bounds.items[id])) return "its proxy differs from its bounds";
    if (!bounds_hold(level->bounds, box) || box.right - box.left > level->cell.x ||
        box.bottom - box.top > level->cell.y)
        return "its proxy does not fit its level of the grid";
    uint32_t slot = slot_of(level, cell_of(box.left, level->columns_per_pixel),
                            cell_of(box.top, level->rows_per_pixel));
    const uint32_t *start = &grid->starts.items[level->table + slot];
    return at >= start[0] && at < start[1] ? NULL : "its proxy is filed under the wrong cell";
}

/* `filed` has a bit for each row, which this sets. */
static bool check_grid(const PhysicsWorld *physics, const Grid *grid, uint64_t *filed,
                       weft_Error *error) {
    for (const Level *level = grid->levels; level < grid->levels + grid->level_count; level++) {
        for (uint32_t at = level->first; at < level->first + level->count; at++) {
            uint32_t id = grid->ids.items[at];
            if (grid == &physics->broad_phase.settled && !is_settled(physics, id)) continue;
            const char *invariant = is_in(filed[id / 64], id)
                                        ? "it has two proxies"
                                        : check_proxy(physics, grid, level, at);
            if (invariant) return broken(error, entity_of(physics, id), invariant);
            filed[id / 64] |= weftp_bit(id);
        }
    }
    return true;
}

static bool check_all_filed(const PhysicsWorld *physics, const uint64_t *filed, weft_Error *error) {
    for (size_t number = 0; number < physics->mirror.blocks.count; number++) {
        uint64_t missing = physics->mirror.blocks.items[number].shaped & ~filed[number];
        if (missing)
            return broken(error, entity_of(physics, row_id(number, weftp_lowest_bit(missing))),
                          "its collider has no proxy");
    }
    return true;
}

static bool check_broad_phase(const PhysicsWorld *physics, weft_Error *error) {
    const BroadPhase *broad_phase = &physics->broad_phase;
    uint64_t *filed = calloc(physics->mirror.blocks.count + 1, sizeof *filed);
    if (!filed) return weft_error(error, "physics: no memory to check the broad phase");
    bool valid = check_grid(physics, &broad_phase->moving, filed, error) &&
                 check_grid(physics, &broad_phase->recent, filed, error) &&
                 check_grid(physics, &broad_phase->settled, filed, error) &&
                 check_all_filed(physics, filed, error);
    free(filed);
    return valid;
}

/* ---- Contacts, islands and sleep ---- */

/* As of the last step, so it holds only while nothing at rest has changed since. */
static const char *check_rest(const PhysicsWorld *physics, const weft_Contact *contact,
                              bool resting) {
    uint32_t a = find_row(physics, contact->a), b = find_row(physics, contact->b);
    if (!has_shape(physics, a) || !has_shape(physics, b))
        return resting ? "is resting, but has lost a collider" : NULL;
    int flags_a = collider_flags(physics, a), flags_b = collider_flags(physics, b);
    bool has_sleeper = (flags_a | flags_b) & IS_ASLEEP;
    if (resting == (is_moving(physics, a) || is_moving(physics, b)))
        return "must be resting just if neither collider moves";
    if (resting && !has_sleeper) return "is between two static colliders";
    if (!has_sleeper || contact->sensor) return NULL;
    if (!contact->fingerprint) return "has a sleeper, but no fingerprint";
    /* The game may have changed a collider that moves, and the next step then wakes the other. */
    bool unchanged = contact->fingerprint == weftp_pair_fingerprint(physics, a, b);
    if (resting && !unchanged) return "is resting, but not as its fingerprint says";
    if (unchanged && (is_awake_dynamic(flags_a) || is_awake_dynamic(flags_b)))
        return "joins a sleeper and an awake body in one island";
    return NULL;
}

static bool check_contacts(const PhysicsWorld *physics, bool resting, weft_Error *error) {
    const weft_World *world = physics->world;
    const weft_Contact *active = weft_active_contacts_get(world);
    size_t active_count = weft_active_contacts_count(world);
    const weft_Contact *contacts = resting ? weft_resting_contacts_get(world) : active;
    size_t count = resting ? weft_resting_contacts_count(world) : active_count;
    for (size_t i = 0; i < count; i++) {
        const weft_Contact *contact = &contacts[i];
        const char *invariant = NULL;
        if (contact->a.index >= contact->b.index)
            invariant = "does not have the lower index first";
        else if (i && contact_key(&contacts[i - 1]) >= contact_key(contact))
            invariant = "is out of order, or comes twice";
        else if (resting && weftp_find_contact(active, active_count, contact_key(contact)))
            invariant = "is in both buffers";
        else if (!physics->resting_changed)
            invariant = check_rest(physics, contact, resting);
        if (invariant)
            return weft_error(error, "physics: the contact of entities %u and %u %s",
                              (unsigned)contact->a.index, (unsigned)contact->b.index, invariant);
    }
    return true;
}

static const char *check_sleep(const PhysicsWorld *physics, uint32_t id) {
    if (!is_in(block_of(physics, id)->sleeping, id)) return NULL;
    if ((body_flags(physics, id) & (IS_DYNAMIC | IS_CHARACTER)) != IS_DYNAMIC)
        return "it is asleep, but is not a body that can be";
    /* The game may have cleared `asleep`, which the next step takes in. */
    const weft_Sleep *sleep = sleep_of(physics, id);
    if (sleep->asleep && sleep->fingerprint != weftp_body_fingerprint(physics, id))
        return "it is asleep, but not as its fingerprint says";
    return NULL;
}

/* ---- The constraint graph, as the last step left it ---- */

static int by_value(const void *a, const void *b) {
    uint64_t first = *(const uint64_t *)a, second = *(const uint64_t *)b;
    return (first > second) - (first < second);
}

static bool has_repeats(uint64_t *values, size_t count) {
    qsort(values, count, sizeof *values, by_value);
    for (size_t i = 1; i < count; i++)
        if (values[i - 1] == values[i]) return true;
    return false;
}

static const char *check_constraint(const Solver *solver, const ContactConstraint *constraint) {
    GraphPlace place = constraint->place;
    if (constraint->a >= solver->bodies.count || constraint->b >= solver->bodies.count ||
        place.group >= solver->graph.groups.count ||
        place.index >= solver->graph.groups.items[place.group].count)
        return "a constraint is outside the graph";
    const ConstraintGroup *group = &solver->graph.groups.items[place.group];
    bool anchored = solver->bodies.items[constraint->a].inverse_mass == 0 ||
                    solver->bodies.items[constraint->b].inverse_mass == 0;
    if (points_in(group) != constraint->points ||
        (colour_of(place) < GRAPH_COLOURS && group->anchored != anchored))
        return "a constraint is in a group of another kind";
    return NULL;
}

/* `keys` has room for two for each constraint. */
static const char *check_colouring(const Solver *solver, uint64_t *keys) {
    const ContactConstraint *constraints = solver->constraints.items;
    size_t count = solver->constraints.count;
    for (size_t i = 0; i < count; i++) {
        const char *invariant = check_constraint(solver, &constraints[i]);
        if (invariant) return invariant;
        uint64_t colour = colour_of(constraints[i].place);
        keys[2 * i] = colour << 32 | constraints[i].a;
        keys[2 * i + 1] = colour << 32 | constraints[i].b;
    }
    if (has_repeats(keys, 2 * count)) return "two constraints of one colour share a body";
    for (size_t i = 0; i < count; i++)
        keys[i] = (uint64_t)constraints[i].place.group << 32 | constraints[i].place.index;
    return has_repeats(keys, count) ? "two constraints share a lane" : NULL;
}

static bool check_graph(const Solver *solver, weft_Error *error) {
    if (!solver->constraints.count) return true;
    uint64_t *keys = calloc(2 * solver->constraints.count, sizeof *keys);
    if (!keys) return weft_error(error, "physics: no memory to check the constraint graph");
    const char *invariant = check_colouring(solver, keys);
    free(keys);
    return invariant ? weft_error(error, "physics: %s", invariant) : true;
}

bool weftp_validate_physics(const weft_World *world, weft_Error *error) {
    assert(!weft_stepping(world));
    if (weft_Physics_id(world) == WEFT_NOTHING) return true;
    const PhysicsWorld *physics = weftp_physics_to_query(world);
    if (!physics) return weft_error(error, "physics: no memory to bring the caches up to date");
    return check_entities(physics, error) && check_rows(physics, check_columns, error) &&
           check_rows(physics, check_ownership, error) &&
           check_rows(physics, check_description, error) &&
           check_rows(physics, check_pose, error) && check_rows(physics, check_sets, error) &&
           check_counts(physics, error) && check_broad_phase(physics, error) &&
           check_contacts(physics, false, error) && check_contacts(physics, true, error) &&
           check_rows(physics, check_sleep, error) && check_graph(&physics->solver, error);
}
