/* Each check works its answer out afresh, and may rely on the checks before it. */
#include "validate.h"

#include <stdlib.h>

#include "broad_phase.h"
#include "constraints.h"
#include "contact.h"
#include "fingerprint.h"
#include "joint.h"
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
    for (int which = 0; which < ROW_COMPONENTS; which++)
        components[which] = weftp_find(physics->world, entity, physics->mirror.component_ids[which],
                                       weftp_component_size((Component)which), WEFTP_USE_READ);
}

static bool needs_row(const void *const *components) {
    if (!components[COMPONENT_POSITION] || !components[COMPONENT_STEPPED_POSE]) return false;
    if (components[COMPONENT_BODY])
        return components[COMPONENT_ROTATION] && components[COMPONENT_VELOCITY] &&
               components[COMPONENT_SPIN] && components[COMPONENT_SLEEP];
    return components[COMPONENT_CIRCLE] || components[COMPONENT_BOX] ||
           components[COMPONENT_POLYGON] || components[COMPONENT_CAPSULE] ||
           components[COMPONENT_CHAIN];
}

static bool check_entities(const PhysicsWorld *physics, weft_Error *error) {
    for (uint32_t index = 0; index < physics->world->record_count; index++) {
        weft_Entity entity = {index, physics->world->records[index].generation};
        const void *components[ROW_COMPONENTS];
        find_components(physics, entity, components);
        if (needs_row(components) != (find_row(physics, entity) != NONE))
            return broken(error, entity, "it must have a row just if it has a Body or a collider");
    }
    return true;
}

static const char *check_columns(const PhysicsWorld *physics, uint32_t id) {
    weft_Entity entity = entity_of(physics, id);
    if (find_row(physics, entity) != id || index_of(physics, id) != entity.index ||
        physics->mirror.row_of_index.items[entity.index] != id)
        return "its row is not where it is stored";
    const Block *block = block_of(physics, id);
    const void *components[ROW_COMPONENTS];
    find_components(physics, entity_of(physics, id), components);
    for (int which = 0; which < ROW_COMPONENTS; which++) {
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
    const AttachmentList *list = &physics->attachments.list;
    uint32_t at = detail_of(physics, collider)->attachment;
    return at < list->count && list->items[at].collider == collider ? &list->items[at] : NULL;
}

static const char *check_ownership(const PhysicsWorld *physics, uint32_t id) {
    const weft_World *world = physics->world;
    const Attachment *attachment = find_attachment(physics, id);
    if ((attachment != NULL) != ((collider_flags(physics, id) & IS_ATTACHED) != 0) ||
        body_of(physics, id) != (attachment ? attachment->body : id))
        return "its collider names the wrong body";
    if (attachment && !weft_same(weft_body_of(world, entity_of(physics, id)),
                                 entity_of(physics, attachment->body)))
        return "its collider is attached to a body that it is no part of";
    if (attachment && !is_compound(physics, attachment->body))
        return "its collider is attached to a body that is not a compound";
    if (is_compound(physics, id) && next_collider(physics, id, id) == NONE)
        return "its body is a compound with nothing attached";
    weft_Entity mount = entity_of(physics, id);
    while (weft_LocalTransform_has(world, mount) && !weft_is_null(weft_parent(world, mount)))
        mount = weft_parent(world, mount);
    return weft_same(mount, detail_of(physics, id)->mount) ? NULL : "it names the wrong mount";
}

static bool same_shape_and_material(const PhysicsWorld *physics, uint32_t id,
                                    const Description *wanted) {
    const Collider *a = collider_of(physics, id), *b = &wanted->collider;
    const ColliderDetail *detail = detail_of(physics, id);
    return a->kind == b->kind && a->layer == b->layer && same_vec(a->half, b->half) &&
           a->margin == b->margin && a->root_friction == b->root_friction &&
           same_vec(detail->offset, wanted->detail.offset) &&
           detail->restitution == wanted->detail.restitution &&
           detail->surface_speed == wanted->detail.surface_speed &&
           inner_radius_of(physics, id) == wanted->inner_radius;
}

static const char *check_description(const PhysicsWorld *physics, uint32_t id) {
    const void *components[ROW_COMPONENTS];
    find_components(physics, entity_of(physics, id), components);
    Description wanted;
    weftp_describe(physics->world, components, &wanted);
    uint32_t owner = body_of(physics, id);
    int flags = collider_flags(physics, id), own_flags = wanted.collider.flags & COLLIDER_FLAGS;
    if (is_compound(physics, owner)) own_flags = (own_flags & ~IS_ROUND) | IS_OFF_CENTRE;
    if (owner != id) own_flags |= IS_ATTACHED;
    if (!same_shape_and_material(physics, id, &wanted) || (flags & COLLIDER_FLAGS) != own_flags)
        return "its collider differs from its components";
    const Body *body = body_at(physics, owner);
    if (owner == id &&
        (body->inverse_mass != wanted.body.inverse_mass ||
         (!is_compound(physics, id) && body->inverse_inertia != wanted.body.inverse_inertia) ||
         (body->flags & ~(IS_ASLEEP | IS_JOINTED)) != wanted.body.flags))
        return "its body differs from its components";
    return (flags & ~COLLIDER_FLAGS) == body->flags ? NULL
                                                    : "its collider's flags differ from its body's";
}

static const char *check_pose(const PhysicsWorld *physics, uint32_t id) {
    int flags = collider_flags(physics, id);
    if (flags & IS_INVALID) return NULL;
    Vec position = position_of(physics, body_of(physics, id));
    float angle = angle_of(physics, body_of(physics, id));
    const Attachment *attachment = find_attachment(physics, id);
    if (attachment) {
        position = add(position, rotate(rotation(angle), attachment->position));
        angle += attachment->angle;
    }
    Vec turn = flags & IS_ROUND ? vec(1, 0) : rotation(angle);
    if (!same_vec(turn_of(physics, id), turn) ||
        !same_vec(centre_of(physics, id),
                  add(position, rotate(turn, detail_of(physics, id)->offset))))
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
    if (is_in(block->moving | block->dirty | block->astray, id) && !block->lively)
        return "it moves or has changed, but its block is not lively";
    const GraphNode *node = &physics->nodes.items[id];
    if (node->colours || node->overflow) return "its body keeps the colours of the last step";
    return NULL;
}

static bool check_counts(const PhysicsWorld *physics, weft_Error *error) {
    uint32_t sleepers = 0, children = 0, sensors = 0;
    size_t attached = 0;
    for (size_t number = 0; number < physics->mirror.blocks.count; number++) {
        const Block *block = &physics->mirror.blocks.items[number];
        uint64_t any = block->awake | block->sleeping | block->compound | block->plain |
                       block->shaped | block->moving | block->on_tier | block->on_moving_shelf |
                       block->dirty;
        if (any & ~block->members)
            return weft_error(error, "physics: a set of block %zu holds a row that is gone",
                              number);
        if (block->solved | block->near_wall | block->propped | block->bouncing | block->displaced)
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
        sensors != physics->sensor_count || attached != physics->attachments.list.count)
        return weft_error(error, "physics: the count of sleepers, children, sensors or attached "
                                 "colliders is wrong");
    return true;
}

/* ---- The broad phase ---- */

/* Or NULL, where the sets say that it has no proxy. */
static const Grid *grid_for(const PhysicsWorld *physics, uint32_t id) {
    const Block *block = block_of(physics, id);
    const BroadPhase *broad_phase = &physics->broad_phase;
    if (!is_in(block->on_tier | (block->on_moving_shelf & block->moving), id)) return NULL;
    const Shelf *shelf = is_in(block->on_tier, id)
                             ? &broad_phase->tiers[physics->proxy_tiers.items[id]]
                             : &broad_phase->moving;
    return shelf->grids[collider_of(physics, id)->layer];
}

static const char *check_proxy(const PhysicsWorld *physics, const Grid *grid, const Level *level,
                               uint32_t at) {
    uint32_t id = grid->ids.items[at];
    if (!is_in(block_of(physics, id)->shaped, id) || grid != grid_for(physics, id) ||
        physics->proxy_places.items[id] != at)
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
            if (is_struck_out(grid, at)) continue;
            const char *invariant = check_proxy(physics, grid, level, at);
            if (invariant) return broken(error, physics->colliders.items[id].entity, invariant);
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
    bool valid = true;
    for (int tier = 0; tier <= TIERS; tier++) {
        const Shelf *shelf = tier < TIERS ? &broad_phase->tiers[tier] : &broad_phase->moving;
        EACH_BIT (layer, shelf->layers)
            valid = valid && check_grid(physics, shelf->grids[layer], filed, error);
    }
    valid = valid && check_all_filed(physics, filed, error);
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
    /* A written move may cross a sleeper. That contact is active, so that the next step ends it. */
    if (!resting && contact->sensor && contact->touching && contact->separation == 0) return NULL;
    if (resting == (is_moving(physics, a) || is_moving(physics, b)))
        return "must be resting just if neither collider moves";
    if (resting && !has_sleeper) return "is between two static colliders";
    if (!has_sleeper || contact->sensor || pieces_key(contact)) return NULL;
    if (!contact->fingerprint) /* unless a character has just run into it */
        return (flags_a | flags_b) & IS_CHARACTER ? NULL : "has a sleeper, but no fingerprint";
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
        else if (i && !comes_before(&contacts[i - 1], contact))
            invariant = "is out of order, or comes twice";
        else if (pieces_key(contact) &&
                 (!i || contact_key(&contacts[i - 1]) != contact_key(contact)))
            invariant = "is of pieces, and follows none of the whole";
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
    if (sleep->asleep && !physics->joints.stale &&
        sleep->fingerprint != weftp_body_fingerprint(physics, id))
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

/* `keys` has room for two for each lane. */
static bool colours_clash(const Solver *solver, uint64_t *keys) {
    const ConstraintGraph *graph = &solver->graph;
    size_t count = 0, regular = first_group(graph, GRAPH_COLOURS, 0);
    for (size_t index = 0; index < graph->groups.count; index++) {
        const ConstraintGroup *group = &graph->groups.items[index];
        uint64_t colour = index < regular ? index / CONSTRAINT_KINDS / graph->strips
                                          : GRAPH_COLOURS + (index - regular) / CONSTRAINT_KINDS;
        for (uint32_t i = 0; i < group->count; i++) {
            const BatchPlan *plan =
                &graph->plans.items[graph->plan_of_batch.items[group->first_batch + i / LANES]];
            keys[count++] = colour << 32 | plan->a[i % LANES];
            keys[count++] = colour << 32 | plan->b[i % LANES];
        }
    }
    return has_repeats(keys, count);
}

static bool check_graph(const Solver *solver, weft_Error *error) {
    if (!solver->graph.plans.count) return true;
    uint64_t *keys = calloc(solver->graph.plans.count, sizeof *keys * 2 * LANES);
    if (!keys) return weft_error(error, "physics: no memory to check the constraint graph");
    bool clash = colours_clash(solver, keys);
    free(keys);
    return clash ? weft_error(error, "physics: two constraints of one colour share a body") : true;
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
