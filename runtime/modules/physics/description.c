#include "description.h"

#include "layers.h"

/* Each of these returns what is wrong with its collider, or NULL. */

static void take_moments(Description *row, ShapeKind kind, Vec half, Moments moments,
                         float inner_radius) {
    row->collider.kind = (uint8_t)kind;
    row->collider.half = half;
    row->centroid = moments.centroid;
    row->detail.weight = fabsf(moments.area);
    row->detail.unit_inertia = moments.unit_inertia;
    row->inner_radius = inner_radius;
}

static void take_shape(Description *row, ShapeKind kind, Vec half, const Shape *shape) {
    Moments moments = weftp_shape_moments(shape);
    moments.centroid = shape->centre;
    take_moments(row, kind, half, moments, weftp_inner_radius(shape));
}

static Vec reach_of(const Vec *points, uint32_t count, Vec centre) {
    float outer = 0;
    for (uint32_t i = 0; i < count; i++) outer = greater(outer, length(sub(points[i], centre)));
    return vec(outer, outer);
}

static const char *describe_circle(Description *row, float radius) {
    if (!valid_size(radius))
        return "its CircleCollider needs a positive, finite radius, and is ignored";
    make_circle(&row->outline.hull, vec(0, 0), radius);
    take_shape(row, SHAPE_CIRCLE, vec(radius, radius), &row->outline.hull);
    return NULL;
}

static const char *describe_box(Description *row, const weft_BoxCollider *box) {
    if (!valid_size(box->width) || !valid_size(box->height))
        return "its BoxCollider needs a positive, finite width and height, and is ignored";
    Vec half = vec(0.5f * box->width, 0.5f * box->height);
    Moments moments = {{0, 0}, box->width * box->height, dot(half, half) / 3};
    take_moments(row, SHAPE_BOX, half, moments, lesser(half.x, half.y));
    return NULL;
}

/* One that is no higher than it is wide is a circle. */
static const char *describe_capsule(Description *row, const weft_CapsuleCollider *capsule) {
    if (!valid_size(capsule->radius) || !(capsule->height <= MAX_SIZE))
        return "its CapsuleCollider needs a positive, finite radius and a finite height, and is "
               "ignored";
    Vec half = vec(capsule->radius, 0.5f * capsule->height);
    if (half.y - half.x < MIN_SIZE) return describe_circle(row, capsule->radius);
    make_capsule(&row->outline.hull, vec(0, 0), vec(1, 0), half);
    take_shape(row, SHAPE_CAPSULE, half, &row->outline.hull);
    return NULL;
}

static const char *describe_polygon(Description *row, const weft_PolygonCollider *polygon) {
    Shape *hull = &row->outline.hull;
    Outline outline = weftp_make_polygon(hull, polygon->points.items, polygon->points.count);
    if (outline == OUTLINE_NOT_FINITE)
        return "its PolygonCollider has a point that is not a finite number, and is ignored";
    if (outline == OUTLINE_FLAT)
        return "its PolygonCollider needs 3 to 16 points that enclose an area, and is ignored";
    Ring ring;
    if (outline == OUTLINE_CONCAVE &&
        weftp_make_ring(&ring, polygon->points.items, (int)polygon->points.count)) {
        Moments moments = weftp_outline_moments(ring.points, ring.count);
        /* Its centroid may lie outside it, so half its mean thickness stands for the radius. */
        float inner_radius = moments.area / weftp_perimeter(ring.points, ring.count);
        if (valid_size(inner_radius)) {
            row->outline.ring = ring;
            take_moments(row, SHAPE_CONCAVE,
                         reach_of(ring.points, (uint32_t)ring.count, moments.centroid), moments,
                         inner_radius);
            return NULL;
        }
    }
    take_shape(row, SHAPE_POLYGON, reach_of(hull->corners, (uint32_t)hull->count, vec(0, 0)), hull);
    if (hull->count > OCTAGON_CORNERS) row->collider.flags |= HAS_MANY_CORNERS;
    if (outline == OUTLINE_CONVEX) return NULL;
    return "its PolygonCollider crosses or touches itself, so its convex hull is used";
}

static const char *describe_chain(Description *row, const weft_ChainCollider *source) {
    Chain *chain = &row->outline.chain;
    if (!weftp_make_chain(chain, source->points.items, source->points.count, source->loop))
        return "its ChainCollider has a point that is not a finite number, and is ignored";
    if (chain->count < 2) return "its ChainCollider needs two different points, and is ignored";
    Moments moments = weftp_chain_moments(chain);
    take_moments(row, SHAPE_CHAIN, reach_of(chain->points, chain->count, moments.centroid), moments,
                 CHAIN_RADIUS);
    return NULL;
}

static bool is_mirrored(const void *const *components) {
    return !components[COMPONENT_MIRRORED] != !components[COMPONENT_IN_MIRROR];
}

static void reflect(Vec *points, uint32_t count, uint32_t capacity) {
    for (uint32_t i = 0; i < count && i < capacity; i++) points[i].x = -points[i].x;
}

static const char *describe_mirrored_polygon(Description *row, weft_PolygonCollider polygon) {
    reflect(polygon.points.items, polygon.points.count, MAX_CORNERS);
    return describe_polygon(row, &polygon);
}

static const char *describe_mirrored_chain(Description *row, const weft_ChainCollider *source) {
    weft_ChainCollider chain = *source;
    reflect(chain.points.items, chain.points.count, MAX_CHAIN_POINTS);
    return describe_chain(row, &chain);
}

/* What every collider has. */
typedef struct Placing {
    Vec offset;
    weft_Layer layer;
} Placing;

static const char *describe_first(Description *row, const void *const *components,
                                  Placing *placing) {
    const weft_CircleCollider *circle = components[COMPONENT_CIRCLE];
    const weft_BoxCollider *box = components[COMPONENT_BOX];
    const weft_PolygonCollider *polygon = components[COMPONENT_POLYGON];
    const weft_CapsuleCollider *capsule = components[COMPONENT_CAPSULE];
    const weft_ChainCollider *chain = components[COMPONENT_CHAIN];
    *placing = circle    ? (Placing){circle->offset, circle->layer}
               : box     ? (Placing){box->offset, box->layer}
               : polygon ? (Placing){polygon->offset, polygon->layer}
               : capsule ? (Placing){capsule->offset, capsule->layer}
                         : (Placing){chain->offset, chain->layer};
    if (!within(placing->offset, MAX_SIZE))
        return "its collider's offset is not a finite number, so the collider is ignored";
    bool mirrored = is_mirrored(components);
    if (mirrored) placing->offset.x = -placing->offset.x;
    if (circle) return describe_circle(row, circle->radius);
    if (box) return describe_box(row, box);
    if (polygon)
        return mirrored ? describe_mirrored_polygon(row, *polygon) : describe_polygon(row, polygon);
    if (capsule) return describe_capsule(row, capsule);
    return mirrored ? describe_mirrored_chain(row, chain) : describe_chain(row, chain);
}

static const char *describe_shape(Description *row, const weft_World *world,
                                  const void *const *components) {
    int count = 0;
    for (int collider = COMPONENT_CIRCLE; collider <= COMPONENT_CHAIN; collider++)
        count += components[collider] != NULL;
    if (!count) return NULL;
    Placing placing;
    const char *fault = describe_first(row, components, &placing);
    row->collider.layer = weftp_layer_index(world, placing.layer);
    if (row->collider.kind != SHAPE_NONE) row->detail.offset = add(placing.offset, row->centroid);
    if (fault || count == 1) return fault;
    return "it has several colliders, and only the first of circle, box, polygon, capsule and "
           "chain is used; put the others on children with the tag Part";
}

static void describe_material(Description *row, const weft_Material *given) {
    weft_Material material = given ? *given : weft_Material_default();
    row->collider.root_friction = sqrtf(clamp(material.friction, 0, MAX_FRICTION));
    row->detail.restitution = clamp(material.restitution, 0, MAX_RESTITUTION);
    if (row->detail.restitution > 0) row->collider.flags |= IS_BOUNCY;
    if (material.surface_speed != 0 && fabsf(material.surface_speed) <= MAX_SPEED) {
        row->detail.surface_speed = material.surface_speed;
        row->collider.flags |= IS_CONVEYOR;
    }
    if (material.density > 0)
        row->detail.weight *= clamp(material.density, MIN_DENSITY, MAX_DENSITY);
}

static int flags_of_body(const void *const *components) {
    const weft_Body *settings = components[COMPONENT_BODY];
    if (!settings || settings->type == weft_BodyType_static)
        return components[COMPONENT_LOCAL_TRANSFORM] ? 0 : IS_STATIC;
    if (components[COMPONENT_CHARACTER]) return IS_DYNAMIC | IS_CHARACTER | HAS_FIXED_ROTATION;
    int flags = settings->type == weft_BodyType_kinematic ? IS_KINEMATIC : IS_DYNAMIC;
    if (settings->bullet) flags |= IS_BULLET;
    if (settings->fixed_rotation) flags |= HAS_FIXED_ROTATION;
    return flags;
}

static void describe_body(Description *row, const void *const *components) {
    const weft_Body *settings = components[COMPONENT_BODY];
    Body *body = &row->body;
    body->flags = flags_of_body(components);
    body->radius = outer_radius(&row->collider);
    body->thinnest = row->inner_radius;
    if (!settings || !(body->flags & IS_DYNAMIC)) return;
    body->pivot = row->detail.offset;
    body->inverse_mass = settings->mass > 0 ? 1 / clamp(settings->mass, MIN_MASS, MAX_MASS) : 1;
    set_unit_inertia(body, row->detail.unit_inertia);
    if (settings->gravity_scale != 1 || settings->linear_damping > 0 ||
        settings->angular_damping > 0)
        body->has_own_update = true;
}

static void describe_flags(Description *row, const void *const *components) {
    Collider *collider = &row->collider;
    bool centred = is_zero(row->detail.offset);
    collider->flags |= row->body.flags;
    if (components[COMPONENT_SENSOR]) collider->flags |= IS_SENSOR;
    if (components[COMPONENT_LOCAL_TRANSFORM]) collider->flags |= IS_CHILD;
    if (!centred && !(collider->flags & IS_DYNAMIC)) collider->flags |= IS_OFF_CENTRE;
    if (components[COMPONENT_ONE_WAY])
        collider->flags |= IS_ONE_WAY;
    else if (collider->kind <= SHAPE_CIRCLE && centred)
        collider->flags |= IS_ROUND;
}

void weftp_describe(const weft_World *world, const void *const *components, Description *row) {
    memset(row, 0, offsetof(Description, outline));
    const weft_Position *position = components[COMPONENT_POSITION];
    const weft_Rotation *turned = components[COMPONENT_ROTATION];
    const weft_Body *settings = components[COMPONENT_BODY];
    float angle = turned ? turned->angle : 0;
    row->turn = vec(1, 0);
    if (!is_usable_pose(vec(position->x, position->y), angle))
        row->fault = "its Position or Rotation is not a finite number, so it is left out";
    else if (settings && !isfinite(settings->gravity_scale))
        row->fault = "its gravity_scale is not a finite number, so it is left out";
    if (row->fault) {
        row->body.flags = row->collider.flags = IS_STATIC | IS_INVALID;
        return;
    }
    row->fault = describe_shape(row, world, components);
    row->collider.margin = margin_for(row->inner_radius);
    describe_material(row, components[COMPONENT_MATERIAL]);
    if (row->collider.flags & IS_CONVEYOR && is_mirrored(components))
        row->detail.surface_speed = -row->detail.surface_speed;
    describe_body(row, components);
    describe_flags(row, components);
    if (!(row->collider.flags & IS_ROUND)) row->turn = rotation(angle);
}

Figure *weftp_make_figure(weftp_Heap *heap, const Description *row) {
    switch (row->collider.kind) {
    case SHAPE_POLYGON: return weftp_convex_figure(heap, &row->outline.hull);
    case SHAPE_CONCAVE: return weftp_concave_figure(heap, &row->outline.ring, row->centroid);
    case SHAPE_CHAIN: return weftp_chain_figure(heap, &row->outline.chain, row->centroid);
    default: return NULL;
    }
}
