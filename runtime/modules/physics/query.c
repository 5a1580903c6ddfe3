/* Rays, casts, overlaps and nearest. These read only the caches, so any thread may run them. */
#include "broad_phase.h"
#include "contact.h"
#include "manifold.h"
#include "time_of_impact.h"

typedef struct Query {
    const PhysicsWorld *physics;
    weft_Filter filter;
    Shape shape;
    Bounds area; /* around all that it may meet */
    /* Casts and nearest: the best so far has the least measure, then the lowest index and piece. */
    Vec motion;
    bool skips_overlaps;
    float measure;
    uint32_t best, best_piece;
    Vec normal;
    /* Overlaps. */
    weft_Entity *found;
    size_t count, capacity;
} Query;

static bool start_query(Query *query, const weft_World *world, const weft_Filter *filter) {
    query->physics = weftp_physics_to_query(world);
    query->filter = filter ? *filter : (weft_Filter){0};
    if (!query->filter.layers) query->filter.layers = UINT64_MAX;
    query->best = NONE;
    return query->physics != NULL;
}

/* The search has seen to the layers. */
static bool sees(const Query *query, uint32_t id) {
    const Collider *collider = collider_of(query->physics, id);
    uint32_t slot;
    return (query->filter.sensors || !(collider->flags & IS_SENSOR)) &&
           !weft_same(collider->entity, query->filter.ignore) &&
           weftp_locate(query->physics->world, collider->entity, &slot);
}

static void improve(Query *query, uint32_t id, uint32_t piece, float measure, Vec normal) {
    if (!(measure <= query->measure)) return;
    if (measure == query->measure && query->best != NONE &&
        (id == query->best ? piece > query->best_piece
                           : index_of(query->physics, id) > index_of(query->physics, query->best)))
        return;
    query->measure = measure;
    query->best = id;
    query->best_piece = piece;
    query->normal = normal;
}

static bool build_shape(const weft_Shape *wanted, Shape *shape) {
    if (!wanted || !within(wanted->position, MAX_COORDINATE) || !isfinite(wanted->angle))
        return false;
    if (wanted->count) {
        Shape polygon;
        if (!wanted->points ||
            weftp_make_polygon(&polygon, wanted->points, wanted->count) != OUTLINE_CONVEX)
            return false;
        Vec turn = rotation(wanted->angle);
        weftp_place_shape(shape, &polygon, add(wanted->position, rotate(turn, polygon.centre)),
                          turn);
        return true;
    }
    if (wanted->capsule && wanted->radius >= MIN_SIZE &&
        0.5f * wanted->height - wanted->radius >= MIN_SIZE) {
        make_capsule(shape, wanted->position, rotation(wanted->angle),
                     vec(wanted->radius, 0.5f * wanted->height));
        return wanted->height <= MAX_SIZE;
    }
    if (wanted->capsule || wanted->radius != 0 || (wanted->width == 0 && wanted->height == 0)) {
        make_circle(shape, wanted->position, lesser(wanted->radius, MAX_SIZE));
        return wanted->radius >= 0;
    }
    Vec half = vec(lesser(0.5f * wanted->width, MAX_SIZE), lesser(0.5f * wanted->height, MAX_SIZE));
    make_box(shape, wanted->position, rotation(wanted->angle), half);
    return wanted->width >= 0 && wanted->height >= 0;
}

static bool starts_inside(const Query *query, uint32_t id) {
    EACH_PIECE(piece, query->physics, id, bounds_around(query->shape.centre, vec(0, 0))) {
        Shape target;
        Vec normal;
        shape_of(query->physics, id, piece, &target);
        if (shape_distance(&target, sub(query->shape.centre, target.centre), &normal) <= 0)
            return true;
    }
    return false;
}

static void meet_cast(void *context, uint32_t id) {
    Query *query = context;
    if (!sees(query, id)) return;
    /* A ray from inside a concave polygon would else hit its next piece. */
    if (query->skips_overlaps && collider_of(query->physics, id)->kind == SHAPE_CONCAVE &&
        starts_inside(query, id))
        return;
    EACH_PIECE(piece, query->physics, id, query->area) {
        Shape target;
        Impact impact;
        Manifold manifold;
        shape_of(query->physics, id, piece, &target);
        CastResult result = weftp_cast(&query->shape, query->motion, &target, 0, &impact);
        if (result == CAST_HIT) {
            improve(query, id, piece, impact.fraction, impact.normal);
        } else if (result == CAST_OVERLAP && !query->skips_overlaps) {
            bool deep = weftp_collide(&target, &query->shape, 0, &manifold);
            improve(query, id, piece, 0,
                    deep ? manifold.normal : unit_or(neg(query->motion), vec(0, -1)));
        }
    }
}

static bool cast(const weft_World *world, const weft_Shape *shape, Vec motion, bool is_ray,
                 const weft_Filter *filter, weft_Hit *hit) {
    Query query;
    if (!within(motion, MAX_DISTANCE) || !build_shape(shape, &query.shape) ||
        !start_query(&query, world, filter))
        return false;
    query.motion = motion;
    query.skips_overlaps = is_ray;
    query.measure = 1;
    Probe probe = {weftp_shape_bounds(&query.shape), meet_cast, &query, motion, &query.measure, 0};
    query.area = swept(probe.area, motion);
    weftp_search(query.physics, query.filter.layers, &probe);
    if (query.best == NONE) return false;
    if (!hit) return true;
    Shape target;
    shape_of(query.physics, query.best, query.best_piece, &target);
    query.shape.centre = advance(query.shape.centre, motion, query.measure);
    *hit = (weft_Hit){entity_of(query.physics, query.best),
                      weftp_meeting_point(&query.shape, &target, query.normal), query.normal,
                      query.measure * length(motion), query.measure};
    return true;
}

bool weft_cast_shape(const weft_World *world, const weft_Shape *shape, Vec motion,
                     const weft_Filter *filter, weft_Hit *hit) {
    return cast(world, shape, motion, false, filter, hit);
}

bool weft_cast_ray(const weft_World *world, Vec from, Vec to, const weft_Filter *filter,
                   weft_Hit *hit) {
    return cast(world, &(weft_Shape){.position = from}, sub(to, from), true, filter, hit);
}

static void meet_nearest(void *context, uint32_t id) {
    Query *query = context;
    if (!sees(query, id)) return;
    EACH_PIECE(piece, query->physics, id, query->area) {
        Shape target;
        Vec normal;
        shape_of(query->physics, id, piece, &target);
        float distance = shape_distance(&target, sub(query->shape.centre, target.centre), &normal);
        improve(query, id, piece, distance < 0 ? 0 : distance, normal);
    }
}

bool weft_nearest(const weft_World *world, Vec point, float max_distance, const weft_Filter *filter,
                  weft_Hit *hit) {
    Query query;
    if (!within(point, MAX_COORDINATE) || !(max_distance >= 0) ||
        !start_query(&query, world, filter))
        return false;
    query.shape.centre = point;
    query.measure = max_distance = lesser(max_distance, MAX_DISTANCE);
    /* The square grows until it holds the circle through the best so far, or everything. */
    Bounds extent = weftp_extent(query.physics, query.filter.layers);
    float least = greater(greater(extent.left - point.x, point.x - extent.right),
                          greater(extent.top - point.y, point.y - extent.bottom));
    for (float reach = lesser(greater(least, 0) + NEAREST_FIRST_REACH, max_distance);;
         reach = lesser(NEAREST_GROWTH * reach, query.measure)) {
        query.area = bounds_around(point, vec(reach, reach));
        weftp_search(query.physics, query.filter.layers,
                     &(Probe){.area = query.area, .visit = meet_nearest, .context = &query});
        if (reach >= query.measure || bounds_hold(query.area, extent)) break;
    }
    if (query.best != NONE && hit)
        *hit = (weft_Hit){entity_of(query.physics, query.best),
                          advance(point, query.normal, -query.measure), query.normal, query.measure,
                          0};
    return query.best != NONE;
}

/* `found` is a heap with the highest index on top, so a long list costs n log n. */
static void sift_down(weft_Entity *heap, size_t count, weft_Entity entity) {
    size_t at = 0;
    for (size_t child = 1; child < count; at = child, child = 2 * at + 1) {
        child += child + 1 < count && heap[child + 1].index > heap[child].index;
        if (heap[child].index < entity.index) break;
        heap[at] = heap[child];
    }
    heap[at] = entity;
}

static bool overlaps(const Query *query, uint32_t id) {
    EACH_PIECE(piece, query->physics, id, query->area) {
        Shape target;
        Manifold manifold;
        shape_of(query->physics, id, piece, &target);
        if (weftp_collide(&target, &query->shape, 0, &manifold)) return true;
    }
    return false;
}

static void meet_overlap(void *context, uint32_t id) {
    Query *query = context;
    if (!sees(query, id) || !overlaps(query, id)) return;
    weft_Entity entity = entity_of(query->physics, id), *heap = query->found;
    size_t at = query->count++;
    if (at < query->capacity) {
        for (; at > 0 && heap[(at - 1) / 2].index < entity.index; at = (at - 1) / 2)
            heap[at] = heap[(at - 1) / 2];
        heap[at] = entity;
    } else if (query->capacity && entity.index < heap[0].index) {
        sift_down(heap, query->capacity, entity);
    }
}

size_t weft_overlap_shape(const weft_World *world, const weft_Shape *shape,
                          const weft_Filter *filter, weft_Entity *found, size_t capacity) {
    Query query;
    if (!build_shape(shape, &query.shape) || !start_query(&query, world, filter)) return 0;
    query.found = found;
    query.count = 0;
    query.capacity = found ? capacity : 0;
    query.area = weftp_shape_bounds(&query.shape);
    weftp_search(query.physics, query.filter.layers,
                 &(Probe){.area = query.area, .visit = meet_overlap, .context = &query});
    size_t written = query.count < capacity ? query.count : capacity;
    for (size_t left = found ? written : 0; left > 1; left--) {
        weft_Entity last = found[left - 1];
        found[left - 1] = found[0];
        sift_down(found, left - 1, last);
    }
    return query.count;
}

size_t weft_overlap_point(const weft_World *world, Vec point, const weft_Filter *filter,
                          weft_Entity *found, size_t capacity) {
    return weft_overlap_circle(world, point, 0, filter, found, capacity);
}

size_t weft_overlap_circle(const weft_World *world, Vec centre, float radius,
                           const weft_Filter *filter, weft_Entity *found, size_t capacity) {
    weft_Shape circle = {.position = centre, .radius = radius};
    return weft_overlap_shape(world, &circle, filter, found, capacity);
}

size_t weft_overlap_box(const weft_World *world, Vec centre, float width, float height,
                        const weft_Filter *filter, weft_Entity *found, size_t capacity) {
    weft_Shape box = {.position = centre, .width = width, .height = height};
    return weft_overlap_shape(world, &box, filter, found, capacity);
}

bool weft_touching(const weft_World *world, weft_Entity a, weft_Entity b, Vec *normal) {
    bool ordered = a.index < b.index;
    for (int resting = 0; resting < 2; resting++) {
        const Contacts stored = stored_contacts(world, resting);
        const weft_Contact *contact =
            weftp_find_contact(stored.items, stored.count, pair_key(a.index, b.index));
        if (!contact || !contact->touching || !weft_same(contact->a, ordered ? a : b) ||
            !weft_same(contact->b, ordered ? b : a))
            continue;
        if (normal) *normal = ordered ? contact->normal : neg(contact->normal);
        return true;
    }
    return false;
}
