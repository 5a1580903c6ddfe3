/* Turning an entity's components into a proxy, and keeping track of which set it is in. */
#include "body.h"

static const char *describe_polygon(const weft_PolygonCollider *collider, Proxy *proxy,
                                    Shape *polygon) {
    Outline outline = weftp_make_polygon(polygon, collider->points.items, collider->points.count);
    if (outline == OUTLINE_NOT_FINITE)
        return "its PolygonCollider has a point that is not a finite number, and is ignored";
    if (outline == OUTLINE_FLAT)
        return "its PolygonCollider needs 3 to 16 points that enclose an area, and is ignored";
    float outer = 0;
    for (int i = 0; i < polygon->count; i++) outer = greater(outer, length(polygon->corners[i]));
    proxy->kind = KIND_POLYGON;
    proxy->half = vec(outer, outer);
    proxy->offset = add(collider->offset, polygon->centre);
    if (outline == OUTLINE_CONVEX) return NULL;
    return "its PolygonCollider is concave or crosses itself, so its convex hull is used; "
           "split it among several entities";
}

static const char *describe_collider(const weft_World *world, const void *const *parts,
                                     Proxy *proxy, Shape *shape) {
    const weft_CircleCollider *circle = parts[PART_CIRCLE];
    const weft_BoxCollider *box = parts[PART_BOX];
    const weft_PolygonCollider *polygon = parts[PART_POLYGON];
    if (!circle && !box && !polygon) return NULL;
    if (!within(circle ? circle->offset : box ? box->offset : polygon->offset, MAX_SIZE))
        return "its collider's offset is not a finite number, so the collider is ignored";
    proxy->layer = weftp_layer_index(world, circle ? circle->layer
                                            : box  ? box->layer
                                                   : polygon->layer);
    if (circle) {
        if (!valid_size(circle->radius))
            return "its CircleCollider needs a positive, finite radius, and is ignored";
        proxy->kind = KIND_CIRCLE;
        proxy->half = vec(circle->radius, circle->radius);
        proxy->offset = circle->offset;
        make_circle(shape, vec(0, 0), circle->radius);
    } else if (box) {
        if (!valid_size(box->width) || !valid_size(box->height))
            return "its BoxCollider needs a positive, finite width and height, and is ignored";
        proxy->kind = KIND_BOX;
        proxy->half = vec(0.5f * box->width, 0.5f * box->height);
        proxy->offset = box->offset;
        make_box(shape, vec(0, 0), vec(1, 0), proxy->half);
    } else {
        return describe_polygon(polygon, proxy, shape);
    }
    if (!polygon && !(circle && box)) return NULL;
    return "it has several colliders, and only the first of circle, box and polygon is used; "
           "put the others on child entities";
}

static bool usable_pose(Vec position, float angle) {
    return within(position, MAX_COORDINATE) && fabsf(angle) <= MAX_COORDINATE;
}

static int flags_of(const void *const *parts) {
    const weft_Body *body = parts[PART_BODY];
    int flags = (parts[PART_SENSOR] ? IS_SENSOR : 0) | (parts[PART_ONE_WAY] ? IS_ONE_WAY : 0) |
                (parts[PART_LOCAL] ? IS_CHILD : 0);
    if (!body || body->type == weft_BodyType_static)
        return flags | (flags & IS_CHILD ? 0 : IS_STATIC);
    if (parts[PART_CHARACTER]) return flags | IS_DYNAMIC | IS_CHARACTER | IS_UPRIGHT;
    return flags | (body->type == weft_BodyType_kinematic ? IS_KINEMATIC : IS_DYNAMIC) |
           (body->bullet ? IS_BULLET : 0) | (body->fixed_rotation ? IS_UPRIGHT : 0);
}

const char *weftp_describe(const weft_World *world, const void *const *parts, Proxy *proxy,
                           Shape *polygon) {
    const weft_Position *position = parts[PART_POSITION];
    const weft_Rotation *turned = parts[PART_ROTATION];
    const weft_Body *body = parts[PART_BODY];
    float angle = turned ? turned->angle : 0;
    *proxy = (Proxy){.turn = {1, 0}, .flags = IS_STATIC | IS_LOST};
    if (!usable_pose(vec(position->x, position->y), angle))
        return "its Position or Rotation is not a finite number, so it is left out";
    if (body && !isfinite(body->gravity_scale))
        return "its gravity_scale is not a finite number, so it is left out";

    const char *fault = describe_collider(world, parts, proxy, polygon);
    int flags = flags_of(parts);
    if (proxy->kind <= KIND_CIRCLE && is_zero(proxy->offset) && !(flags & IS_ONE_WAY))
        flags |= IS_ROUND;
    else
        proxy->turn = rotation(angle);
    proxy->flags = (uint16_t)flags;
    proxy->inner_radius = proxy->kind ? weftp_inner_radius(polygon) : 0;
    proxy->margin = margin_for(proxy->inner_radius);

    weft_Material material = weft_Material_default();
    if (parts[PART_MATERIAL]) material = *(const weft_Material *)parts[PART_MATERIAL];
    proxy->root_friction = sqrtf(clamp(material.friction, 0, 1e6f));
    proxy->restitution = clamp(material.restitution, 0, 1e3f);
    if (body && flags & IS_DYNAMIC) {
        proxy->inverse_mass = body->mass > 0 ? 1 / clamp(body->mass, 1e-9f, 1e15f) : 1;
        float inertia = proxy->kind ? weftp_unit_inertia(polygon) : 1;
        if (!(flags & IS_UPRIGHT)) proxy->inverse_inertia = proxy->inverse_mass / inertia;
    }
    return fault;
}

Bounds weftp_turned_bounds(const Space *space, uint32_t id) {
    const Proxy *proxy = proxy_of(space, id);
    if (proxy->kind == KIND_POLYGON) {
        Shape shape;
        shape_of(space, id, &shape);
        return grown(weftp_shape_bounds(&shape), proxy->margin);
    }
    Vec half = proxy->half, lean = vec(fabsf(proxy->turn.x), fabsf(proxy->turn.y));
    if (proxy->kind == KIND_BOX) half = vec(dot(lean, half), lean.y * half.x + lean.x * half.y);
    return bounds_around(centre_of(space, id), add(half, vec(proxy->margin, proxy->margin)));
}

void weftp_report(const Space *space, uint32_t id, const char *fault) {
    weft_Entity entity = space->entities.items[id];
    weft_warn(space->world, "physics: entity %u (generation %u): %s", (unsigned)entity.index,
              (unsigned)entity.generation, fault);
}

/* Marks the grid that holds the proxy as out of date. */
static void unfile(Space *space, uint32_t id) {
    Block *block = block_of(space, id);
    if (is_moving(space, id)) {
        space->moving_stale = true;
        return;
    }
    if (block->settled & weftp_bit(id))
        space->settling_debt++;
    else
        space->recent_stale = true;
    block->settled &= ~weftp_bit(id);
    space->stirred = true;
}

static void count_proxy(Space *space, const Proxy *proxy, uint32_t change) {
    if (proxy->flags & IS_SENSOR) space->sensor_count += change;
    if (proxy->flags & IS_CHILD) space->child_count += change;
}

static bool is_plain(const Proxy *proxy, const weft_Body *body) {
    return proxy->kind && (proxy->flags & ~IS_UPRIGHT) == (IS_DYNAMIC | IS_ROUND) &&
           body->gravity_scale == 1 && !(body->linear_damping > 0);
}

void weftp_add_proxy(Space *space, uint32_t id, weft_Entity entity) {
    Block *block = block_of(space, id);
    const void *parts[WATCHED];
    for (int part = 0; part < WATCHED; part++) {
        size_t offset = id % 64 * weftp_part_size((Part)part);
        parts[part] = has_part(space, id, (Part)part) ? (char *)block->values[part] + offset : NULL;
    }
    Proxy *proxy = proxy_of(space, id);
    Shape shape;
    const char *fault = weftp_describe(space->world, parts, proxy,
                                       block->polygons ? &block->polygons[id % 64] : &shape);
    space->entities.items[id] = entity;
    if (fault) weftp_report(space, id, fault);
    count_proxy(space, proxy, 1);

    uint64_t bit = weftp_bit(id);
    block->members |= bit;
    if (proxy->kind) block->shaped |= bit;
    if (is_plain(proxy, parts[PART_BODY])) block->plain |= bit;
    space->radii.items[id] = proxy->inner_radius;
    *(proxy->flags & IS_BODY     ? &block->awake
      : proxy->flags & IS_STATIC ? &block->dirty
                                 : &block->followers) |= bit;
    place_proxy(space, id, position_of(space, id));
    unfile(space, id);
}

void weftp_remove_proxy(Space *space, uint32_t id) {
    Block *block = block_of(space, id);
    uint64_t others = ~weftp_bit(id);
    unfile(space, id);
    count_proxy(space, proxy_of(space, id), UINT32_MAX);
    space->sleeper_count -= (block->sleeping & ~others) != 0;
    block->members &= others;
    block->awake &= others;
    block->followers &= others;
    block->sleeping &= others;
    block->shaped &= others;
    block->plain &= others;
    block->dirty &= others;
}

void weftp_teleport_proxy(Space *space, uint32_t id) {
    Proxy *proxy = proxy_of(space, id);
    Vec position = position_of(space, id);
    float angle = angle_of(space, id);
    if (proxy->flags & (IS_LOST | IS_ASLEEP) || !usable_pose(position, angle)) {
        weftp_remove_proxy(space, id);
        weftp_add_proxy(space, id, space->entities.items[id]);
        return;
    }
    if (!(proxy->flags & IS_ROUND)) proxy->turn = rotation(angle);
    place_proxy(space, id, position);
    unfile(space, id);
    if (proxy->flags & IS_STATIC) {
        block_of(space, id)->dirty |= weftp_bit(id);
        space->recent_stale = true;
    }
}

void weftp_set_asleep(Space *space, uint32_t id, bool asleep) {
    Block *block = block_of(space, id);
    if (!asleep) unfile(space, id);
    block->awake ^= weftp_bit(id);
    block->sleeping ^= weftp_bit(id);
    proxy_of(space, id)->flags ^= IS_ASLEEP;
    space->sleeper_count += asleep ? 1 : UINT32_MAX;
    space->recent_stale |= asleep;
    space->moving_stale = true;
}

/* Of everything about a collider that could upset a body at rest. */
uint32_t weftp_fingerprint(const Space *space, uint32_t id) {
    const Proxy *proxy = proxy_of(space, id);
    uint64_t hash =
        (uint64_t)(proxy->flags & LASTING_FLAGS) << 16 | (uint64_t)proxy->kind << 8 | proxy->layer;
    hash = hash_pair(hash_pair(weft_mix(hash), centre_of(space, id)), proxy->half);
    hash = hash_pair(hash, vec(angle_of(space, id), proxy->inverse_mass));
    hash = hash_pair(hash, vec(proxy->root_friction, proxy->restitution));
    if (proxy->flags & IS_ONE_WAY) hash = hash_pair(hash, one_way_direction(space, id));
    if (proxy->flags & IS_DYNAMIC)
        hash = hash_pair(
            hash, scale(space->gravity, PART(weft_Body, space, id, PART_BODY)->gravity_scale));
    if (proxy->kind == KIND_POLYGON) {
        const Shape *polygon = &block_of(space, id)->polygons[id % 64];
        for (int i = 0; i < polygon->count; i++) hash = hash_pair(hash, polygon->corners[i]);
    }
    return (uint32_t)hash;
}
