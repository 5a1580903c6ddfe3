/* Continuous collision. A body that would pass through something stops just inside it, keeping its
 * velocity, and the next step's contact deals with the hit. */
#include "body.h"

/* The part of a body that may never enter a wall, however hard it is pressed. */
#define CORE_PER_RADIUS 0.25f

typedef struct Sweep {
    const Space *space;
    uint32_t id;
    Shape shape;
    Vec shift;
    float depth;
    float fraction;
    uint32_t target;
    Contacts *crossings;
    weftp_Heap *heap;
} Sweep;

static void start_sweep(Sweep *sweep, const Space *space, uint32_t id, Vec shift, float sunk) {
    const Proxy *proxy = proxy_of(space, id);
    sweep->space = space;
    sweep->id = id;
    sweep->shift = shift;
    /* Going as deep as it already lies in the floor lets it pass the next tile's corner. */
    sweep->depth = lesser(sunk + 0.25f * proxy->margin, 0.5f * proxy->inner_radius);
    sweep->fraction = 1;
    sweep->target = NONE;
    shape_of(space, id, &sweep->shape);
}

/* The fraction of the motion at which the mover has to stop, or 1. */
static float time_to_stop(const Sweep *sweep, const Shape *mover, Vec motion, uint32_t id) {
    const Space *space = sweep->space;
    Shape target, core;
    Impact impact;
    shape_of(space, id, &target);
    CastResult result = weftp_cast(mover, motion, &target, 0, &impact);
    if (result == CAST_MISS) return 1;
    if (result == CAST_HIT) {
        if (!resists(space, id, impact.normal) || !resists(space, sweep->id, neg(impact.normal)))
            return 1;
        /* Thin shapes can part again before they are that deep, so the core is cast too. */
        if (weftp_cast(mover, motion, &target, sweep->depth, &impact) == CAST_HIT)
            return impact.fraction;
    } else if ((proxy_of(space, id)->flags | proxy_of(space, sweep->id)->flags) & IS_ONE_WAY) {
        return 1;
    }
    make_circle(&core, mover->centre, CORE_PER_RADIUS * proxy_of(space, sweep->id)->inner_radius);
    result = weftp_cast(&core, motion, &target, 0, &impact);
    if (result != CAST_OVERLAP) return result == CAST_HIT ? impact.fraction : 1;
    Vec outwards;
    bool outside = weftp_distance(&target, sub(core.centre, target.centre), &outwards) > 0;
    return outside && dot(outwards, motion) < 0 ? 0.0f : 1.0f;
}

static void meet_wall(void *context, uint32_t id) {
    Sweep *sweep = context;
    if (is_wall(proxy_of(sweep->space, id)->flags) && may_meet(sweep->space, sweep->id, id))
        sweep->fraction =
            lesser(time_to_stop(sweep, &sweep->shape, sweep->shift, id), sweep->fraction);
}

float weftp_sweep_walls(const Space *space, uint32_t id, Vec shift, float sunk) {
    Sweep sweep;
    start_sweep(&sweep, space, id, shift, sunk);
    weftp_search(space, space->child_count ? SEARCH_ALL : SEARCH_RESTING,
                 weftp_shape_bounds(&sweep.shape), shift, &sweep.fraction, meet_wall, &sweep);
    return sweep.fraction;
}

/* Bodies have moved by now. Seen from the target, the mover came from here along this motion. */
static Vec relative_path(const Sweep *sweep, uint32_t id, Shape *mover) {
    Vec motion = sub(sweep->shift, shift_of(sweep->space, id));
    shape_of(sweep->space, sweep->id, mover);
    mover->centre = sub(mover->centre, motion);
    return motion;
}

static void meet_body(void *context, uint32_t id) {
    Sweep *sweep = context;
    const Space *space = sweep->space;
    int flags = proxy_of(space, id)->flags;
    if (id == sweep->id || !(flags & IS_BODY) || flags & IS_SENSOR ||
        !may_meet(space, sweep->id, id))
        return;
    Shape mover;
    Vec motion = relative_path(sweep, id, &mover);
    float fraction = time_to_stop(sweep, &mover, motion, id);
    if (fraction < sweep->fraction || (fraction == sweep->fraction && sweep->target != NONE &&
                                       index_of(space, id) < index_of(space, sweep->target))) {
        sweep->fraction = fraction;
        sweep->target = id;
    }
}

/* Files each moving collider under all the ground that it has covered in this step. */
static void index_paths(Space *space) {
    for (size_t number = 0; number < space->blocks.count; number++) {
        const Block *block = &space->blocks.items[number];
        EACH_BIT (row, block->shaped & (block->awake | block->followers)) {
            uint32_t id = proxy_id(number, row);
            space->paths.items[id] = swept(space->bounds.items[id], neg(shift_of(space, id)));
        }
    }
    weftp_index_moving(space, space->paths.items);
}

static void search_path(Sweep *sweep, int where, Visitor *visit) {
    Bounds path = swept(sweep->space->bounds.items[sweep->id], neg(sweep->shift));
    weftp_search(sweep->space, where, path, vec(0, 0), NULL, visit, sweep);
}

static bool is_solid_bullet(const Proxy *proxy) {
    return (proxy->flags & (IS_BULLET | IS_DYNAMIC | IS_SENSOR)) == (IS_BULLET | IS_DYNAMIC);
}

/* Every bullet is judged before any is moved, so their order cannot matter. */
void weftp_stop_bullets(Space *space) {
    if (!space->bullets.count) return;
    index_paths(space);
    space->corrections.count = 0;
    for (size_t i = 0; i < space->bullets.count; i++) {
        uint32_t id = space->bullets.items[i];
        if (!is_solid_bullet(proxy_of(space, id))) continue;
        Sweep sweep;
        start_sweep(&sweep, space, id, shift_of(space, id), 0);
        search_path(&sweep, SEARCH_ALL, meet_body);
        if (sweep.target == NONE) continue;
        /* A target that is no bullet finishes its move, and carries this one along. */
        Correction correction = {id, scale(sweep.shift, sweep.fraction)};
        if (!is_solid_bullet(proxy_of(space, sweep.target)))
            correction.shift =
                advance(correction.shift, shift_of(space, sweep.target), 1 - sweep.fraction);
        (void)WEFTP_PUSH(&space->heap, space->corrections, correction);
    }
    for (size_t i = 0; i < space->corrections.count; i++) {
        uint32_t id = space->corrections.items[i].proxy;
        Vec shift = space->corrections.items[i].shift;
        Vec start = sub(position_of(space, id), shift_of(space, id));
        weftp_put_body(space, id, start);
        space->shifts.items[id] = scale(shift, weftp_sweep_walls(space, id, shift, 0));
        weftp_put_body(space, id, add(start, shift_of(space, id)));
    }
}

static void meet_sensor(void *context, uint32_t id) {
    const Sweep *sweep = context;
    const Space *space = sweep->space;
    const Proxy *self = proxy_of(space, sweep->id), *other = proxy_of(space, id);
    if (id == sweep->id || !((self->flags | other->flags) & IS_SENSOR) ||
        !may_meet(space, sweep->id, id))
        return;
    /* From the lower index, so that two bullets agree on their crossing to the bit. */
    bool ordered = index_of(space, sweep->id) < index_of(space, id);
    uint32_t a = ordered ? sweep->id : id, b = ordered ? id : sweep->id;
    Vec motion = sub(shift_of(space, a), shift_of(space, b));
    Shape mover, target;
    Impact impact;
    shape_of(space, a, &mover);
    shape_of(space, b, &target);
    mover.centre = sub(mover.centre, motion);
    float depth = 0.25f * lesser(self->margin, other->margin);
    if (weftp_cast(&mover, motion, &target, depth, &impact) != CAST_HIT) return;
    mover.centre = advance(mover.centre, motion, impact.fraction);
    Vec point = weftp_meeting_point(&mover, &target, impact.normal);
    weft_Contact contact = {.a = space->entities.items[a],
                            .b = space->entities.items[b],
                            .point = advance(point, shift_of(space, b), impact.fraction - 1),
                            .normal = neg(impact.normal),
                            .sensor = true};
    (void)WEFTP_PUSH(sweep->heap, *sweep->crossings, contact);
}

static void find_crossings(Space *space, const Ids *travellers, int where) {
    for (size_t i = 0; i < travellers->count; i++) {
        Sweep sweep;
        sweep.space = space;
        sweep.id = travellers->items[i];
        sweep.shift = shift_of(space, sweep.id);
        sweep.crossings = &space->taken;
        sweep.heap = &space->heap;
        search_path(&sweep, where, meet_sensor);
    }
}

void weftp_report_crossings(Space *space) {
    if (!space->sensor_count) return;
    space->taken.count = 0;
    find_crossings(space, &space->bullets, SEARCH_ALL);
    find_crossings(space, &space->fast, SEARCH_RESTING);
    weftp_add_contacts(space, &space->taken);
}
