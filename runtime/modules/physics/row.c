/* Turning an entity's components into a row, and keeping track of which sets it is in. */
#include "row.h"

#include "broad_phase.h"

static RowDescription invalid_row(const char *fault) {
    return (RowDescription){.body = {.flags = IS_STATIC | IS_INVALID},
                            .collider = {.turn = {1, 0}, .flags = IS_STATIC | IS_INVALID},
                            .fault = fault};
}

RowDescription weftp_describe_row(const weft_World *world, const void *const *components,
                                  Shape *shape) {
    const weft_Position *position = components[COMPONENT_POSITION];
    const weft_Rotation *turned = components[COMPONENT_ROTATION];
    const weft_Body *settings = components[COMPONENT_BODY];
    float angle = turned ? turned->angle : 0;
    if (!is_usable_pose(vec(position->x, position->y), angle))
        return invalid_row("its Position or Rotation is not a finite number, so it is left out");
    if (settings && !isfinite(settings->gravity_scale))
        return invalid_row("its gravity_scale is not a finite number, so it is left out");

    RowDescription row = {0};
    Collider *collider = &row.collider;
    row.fault = weftp_describe_collider(world, components, collider, shape);
    row.inner_radius = collider->kind == SHAPE_NONE ? 0 : weftp_inner_radius(shape);
    row.body = weftp_describe_body(components, collider, shape);
    collider->margin = margin_for(row.inner_radius);
    collider->turn = collider->flags & IS_ROUND ? vec(1, 0) : rotation(angle);
    collider->flags |= row.body.flags;
    return row;
}

void weftp_report_fault(const PhysicsWorld *physics, uint32_t id, const char *fault) {
    if (!fault) return;
    weft_Entity entity = entity_of(physics, id);
    weft_warn(physics->world, "physics: entity %u (generation %u): %s", (unsigned)entity.index,
              (unsigned)entity.generation, fault);
}

static bool is_plain(const Collider *collider, const weft_Body *settings) {
    return collider->kind == SHAPE_CIRCLE &&
           (collider->flags & ~HAS_FIXED_ROTATION) == (IS_DYNAMIC | IS_ROUND) &&
           settings->gravity_scale == 1 && !(settings->linear_damping > 0);
}

const char *weftp_add_row(PhysicsWorld *physics, uint32_t id, weft_Entity entity) {
    Block *block = block_of(physics, id);
    assert(!is_in(block->members, id));
    const void *components[WATCHED_COMPONENTS] = {0};
    for (int which = 0; which < WATCHED_COMPONENTS; which++)
        if (is_in(block->present[which], id))
            components[which] =
                (char *)block->values[which] + id % 64 * weftp_component_size((Component)which);
    Shape unkept;
    RowDescription row = weftp_describe_row(physics->world, components,
                                            block->polygons ? &block->polygons[id % 64] : &unkept);
    row.collider.body = id;
    physics->entities.items[id] = entity;
    physics->bodies.items[id] = row.body;
    physics->colliders.items[id] = row.collider;
    physics->inner_radii.items[id] = row.inner_radius;

    int flags = row.collider.flags;
    uint64_t bit = weftp_bit(id);
    block->members |= bit;
    if (flags & HAS_VELOCITY) block->awake |= bit;
    if (is_plain(&row.collider, components[COMPONENT_BODY])) block->plain |= bit;
    if (row.collider.kind != SHAPE_NONE) block->shaped |= bit;
    if (flags & IS_STATIC)
        block->dirty |= bit;
    else
        block->moving |= bit;
    if (flags & IS_SENSOR) physics->sensor_count++;
    if (flags & IS_CHILD) physics->child_count++;
    place_collider(physics, id, position_of(physics, id));
    weftp_invalidate_proxy(physics, id);
    return row.fault;
}

void weftp_remove_row(PhysicsWorld *physics, uint32_t id) {
    Block *block = block_of(physics, id);
    int flags = collider_flags(physics, id);
    weftp_invalidate_proxy(physics, id);
    if (flags & IS_SENSOR) physics->sensor_count--;
    if (flags & IS_CHILD) physics->child_count--;
    if (is_in(block->sleeping, id)) physics->sleeper_count--;
    uint64_t others = ~weftp_bit(id);
    block->members &= others;
    block->awake &= others;
    block->sleeping &= others;
    block->compound &= others;
    block->plain &= others;
    block->shaped &= others;
    block->moving &= others;
    block->dirty &= others;
}

const char *weftp_remake_row(PhysicsWorld *physics, uint32_t id) {
    weftp_remove_row(physics, id);
    return weftp_add_row(physics, id, entity_of(physics, id));
}

void weftp_teleport_row(PhysicsWorld *physics, uint32_t id) {
    Block *block = block_of(physics, id);
    Collider *collider = collider_of(physics, id);
    Vec position = position_of(physics, id);
    float angle = angle_of(physics, id);
    bool usable = is_usable_pose(position, angle);
    if (usable && collider->flags & IS_ATTACHED) return; /* its body places it */
    if (!usable || collider->flags & (IS_INVALID | IS_ASLEEP)) {
        weftp_report_fault(physics, id, weftp_remake_row(physics, id));
        return;
    }
    block->compound &= ~weftp_bit(id); /* its colliders are attached again, at the new pose */
    if (!(collider->flags & IS_ROUND)) collider->turn = rotation(angle);
    place_collider(physics, id, position);
    weftp_invalidate_proxy(physics, id);
    if (collider->flags & IS_STATIC) {
        block->dirty |= weftp_bit(id);
        physics->broad_phase.recent_stale = true;
    }
}
