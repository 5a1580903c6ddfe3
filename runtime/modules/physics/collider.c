/* Making a collider from its components, and what follows from its pose and its family. */
#include "collider.h"

#include "layers.h"

static const char *describe_polygon(const weft_PolygonCollider *source, Collider *collider,
                                    Shape *polygon) {
    Outline outline = weftp_make_polygon(polygon, source->points.items, source->points.count);
    if (outline == OUTLINE_NOT_FINITE)
        return "its PolygonCollider has a point that is not a finite number, and is ignored";
    if (outline == OUTLINE_FLAT)
        return "its PolygonCollider needs 3 to 16 points that enclose an area, and is ignored";
    float outer = 0;
    for (int i = 0; i < polygon->count; i++) outer = greater(outer, length(polygon->corners[i]));
    collider->kind = SHAPE_POLYGON;
    collider->half = vec(outer, outer);
    collider->offset = add(source->offset, polygon->centre);
    if (outline == OUTLINE_CONVEX) return NULL;
    return "its PolygonCollider is concave or crosses itself, so its convex hull is used; "
           "split it among several entities";
}

static const char *describe_shape(const weft_World *world, const void *const *components,
                                  Collider *collider, Shape *shape) {
    const weft_CircleCollider *circle = components[COMPONENT_CIRCLE];
    const weft_BoxCollider *box = components[COMPONENT_BOX];
    const weft_PolygonCollider *polygon = components[COMPONENT_POLYGON];
    if (!circle && !box && !polygon) return NULL;
    if (!within(circle ? circle->offset : box ? box->offset : polygon->offset, MAX_SIZE))
        return "its collider's offset is not a finite number, so the collider is ignored";
    collider->layer = weftp_layer_index(world, circle ? circle->layer
                                               : box  ? box->layer
                                                      : polygon->layer);
    if (circle) {
        if (!valid_size(circle->radius))
            return "its CircleCollider needs a positive, finite radius, and is ignored";
        collider->kind = SHAPE_CIRCLE;
        collider->half = vec(circle->radius, circle->radius);
        collider->offset = circle->offset;
        make_circle(shape, vec(0, 0), circle->radius);
    } else if (box) {
        if (!valid_size(box->width) || !valid_size(box->height))
            return "its BoxCollider needs a positive, finite width and height, and is ignored";
        collider->kind = SHAPE_BOX;
        collider->half = vec(0.5f * box->width, 0.5f * box->height);
        collider->offset = box->offset;
        make_box(shape, vec(0, 0), vec(1, 0), collider->half);
    } else {
        return describe_polygon(polygon, collider, shape);
    }
    if (!polygon && !(circle && box)) return NULL;
    return "it has several colliders, and only the first of circle, box and polygon is used; "
           "put the others on child entities";
}

const char *weftp_describe_collider(const weft_World *world, const void *const *components,
                                    Collider *collider, Shape *shape) {
    const char *fault = describe_shape(world, components, collider, shape);
    if (components[COMPONENT_SENSOR]) collider->flags |= IS_SENSOR;
    if (components[COMPONENT_LOCAL_TRANSFORM]) collider->flags |= IS_CHILD;
    if (components[COMPONENT_ONE_WAY])
        collider->flags |= IS_ONE_WAY;
    else if (collider->kind <= SHAPE_CIRCLE && is_zero(collider->offset))
        collider->flags |= IS_ROUND;

    const weft_Material *given = components[COMPONENT_MATERIAL];
    weft_Material material = given ? *given : weft_Material_default();
    collider->root_friction = sqrtf(clamp(material.friction, 0, MAX_FRICTION));
    collider->restitution = clamp(material.restitution, 0, MAX_RESTITUTION);
    return fault;
}

Bounds weftp_turned_bounds(const PhysicsWorld *physics, uint32_t id) {
    const Collider *collider = collider_of(physics, id);
    if (collider->kind == SHAPE_POLYGON) {
        Shape shape;
        shape_of(physics, id, &shape);
        return grown(weftp_shape_bounds(&shape), collider->margin);
    }
    Vec half = collider->half, lean = vec(fabsf(collider->turn.x), fabsf(collider->turn.y));
    if (collider->kind == SHAPE_BOX) half = vec(dot(lean, half), lean.y * half.x + lean.x * half.y);
    return bounds_around(centre_of(physics, id),
                         add(half, vec(collider->margin, collider->margin)));
}

/* The ancestor that an entity is rigidly placed on, or the entity itself. */
static weft_Entity mount_of(const weft_World *world, weft_Entity entity) {
    while (weft_LocalTransform_has(world, entity) && !weft_is_null(weft_parent(world, entity)))
        entity = weft_parent(world, entity);
    return entity;
}

bool weftp_move_as_one(const PhysicsWorld *physics, uint32_t a, uint32_t b) {
    if (body_of(physics, a) == body_of(physics, b)) return true;
    return weft_same(mount_of(physics->world, entity_of(physics, a)),
                     mount_of(physics->world, entity_of(physics, b)));
}
