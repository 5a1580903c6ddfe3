/* Turning an entity's components into a row, and keeping track of which sets it is in. */
#include "row.h"

#include "broad_phase.h"

void weftp_report_fault(const PhysicsWorld *physics, weft_Entity entity, const char *fault) {
    if (fault)
        weft_warn(physics->world, "physics: entity %u (generation %u): %s", (unsigned)entity.index,
                  (unsigned)entity.generation, fault);
}

static bool is_plain(const Collider *collider, const weft_Body *settings) {
    return collider->kind == SHAPE_CIRCLE &&
           (collider->flags & ~(HAS_FIXED_ROTATION | IS_BOUNCY)) == (IS_DYNAMIC | IS_ROUND) &&
           settings->gravity_scale == 1 && !(settings->linear_damping > 0);
}

/* Whatever is worked out from several rows has to be again. */
static void count_row(PhysicsWorld *physics, uint32_t id, int change) {
    const Collider *collider = collider_of(physics, id);
    if (collider->flags & IS_SENSOR) physics->sensor_count += (uint32_t)change;
    if (collider->flags & IS_CHILD) physics->child_count += (uint32_t)change;
    if (has_pieces(collider)) physics->pieced_count += (uint32_t)change;
    uint32_t slot = 0;
    if (collider->flags & IS_CHILD || is_compound(physics, id) ||
        (weftp_locate(physics->world, collider->entity, &slot) &&
         weftp_present(weftp_column_at(physics->world, WEFT_FAMILY, slot), slot)))
        physics->attachments.stale = true;
    physics->joints.stale = true;
}

const char *weftp_add_row(PhysicsWorld *physics, uint32_t id, weft_Entity entity) {
    Block *block = block_of(physics, id);
    assert(!is_in(block->members, id));
    const void *components[WATCHED_COMPONENTS] = {0};
    for (int which = 0; which < WATCHED_COMPONENTS; which++)
        if (is_in(block->present[which], id))
            components[which] =
                (char *)block->values[which] + id % 64 * weftp_component_size((Component)which);
    Description row;
    weftp_describe(physics->world, components, &row);
    row.detail.figure = weftp_make_figure(&physics->heap, &row);
    if (physics->heap.exhausted) row.collider.kind = SHAPE_NONE;
    row.collider.entity = row.detail.mount = entity;
    row.detail.body = id;
    physics->mirror.row_of_index.items[entity.index] = id;
    physics->indices.items[id] = entity.index;
    physics->bodies.items[id] = row.body;
    physics->nodes.items[id] = (GraphNode){0};
    physics->colliders.items[id] = row.collider;
    physics->details.items[id] = row.detail;
    physics->poses.items[id].turn = row.turn;
    physics->inner_radii.items[id] = row.inner_radius;

    int flags = row.collider.flags;
    uint64_t bit = weftp_bit(id);
    block->members |= bit;
    block->astray |= bit;
    block->layers |= weftp_bit(row.collider.layer);
    if (flags & HAS_VELOCITY) block->awake |= bit;
    if (is_plain(&row.collider, components[COMPONENT_BODY])) block->plain |= bit;
    if (row.collider.kind != SHAPE_NONE) block->shaped |= bit;
    if (!(flags & IS_STATIC)) block->moving |= bit;
    count_row(physics, id, 1);
    place_collider(physics, id, position_of(physics, id));
    weftp_renew_proxy(physics, id);
    return row.fault;
}

void weftp_remove_row(PhysicsWorld *physics, uint32_t id) {
    Block *block = block_of(physics, id);
    weftp_drop_proxy(physics, id);
    count_row(physics, id, -1);
    if (!is_moving(physics, id)) physics->resting_changed = true;
    if (is_in(block->sleeping, id)) physics->sleeper_count--;
    weftp_heap_reallocate(&physics->heap, detail_of(physics, id)->figure, 0);
    uint64_t *sets[] = {&block->members, &block->awake,  &block->sleeping, &block->compound,
                        &block->plain,   &block->astray, &block->tracked,  &block->shaped,
                        &block->moving,  &block->dirty};
    for (size_t i = 0; i < sizeof sets / sizeof *sets; i++) *sets[i] &= ~weftp_bit(id);
}

const char *weftp_remake_row(PhysicsWorld *physics, uint32_t id) {
    weft_Entity entity = entity_of(physics, id);
    weftp_remove_row(physics, id);
    return weftp_add_row(physics, id, entity);
}

void weftp_teleport_row(PhysicsWorld *physics, uint32_t id) {
    int flags = collider_flags(physics, id);
    Vec position = position_of(physics, id);
    float angle = angle_of(physics, id);
    bool usable = is_usable_pose(position, angle);
    if (usable && flags & IS_ATTACHED) return; /* its body places it */
    /* The list of attachments is to be trusted only until a row of a family has changed. */
    if (!usable || flags & (IS_INVALID | IS_ASLEEP) ||
        (is_compound(physics, id) && physics->attachments.stale)) {
        const char *fault = weftp_remake_row(physics, id);
        if (!usable || flags & IS_INVALID)
            weftp_report_fault(physics, entity_of(physics, id), fault);
        return;
    }
    block_of(physics, id)->astray |= weftp_bit(id);
    if (!(flags & IS_ROUND)) physics->poses.items[id].turn = rotation(angle);
    put_body(physics, id, position);
    EACH_COLLIDER(part, physics, id) weftp_renew_proxy(physics, part);
}
