/* The shapes that an entity covers, and picking by them. */
#include "space/frames.h"
#include "state.h"
#include "weft_physics.h"

/* Whatever has a position can be picked within this many points of it. */
enum { REACH = 8 };

/* A game that does without weft/space may have a Position of its own. */
static bool own_position(const weft_World *world, weft_Entity entity, weft_Vec2 *position) {
    for (uint32_t id = WEFT_FIRST_SCHEMA_ID; id < weft_schema(world)->store_count; id++) {
        const weft_Store *store = weftp_store(world, id);
        if (store->kind != WEFT_COMPONENT || strcmp(store->name, "Position") != 0) continue;
        const weft_Field *fields = store->type->fields;
        const char *value = weft_get(world, entity, id);
        if (!value || store->type->field_count < 2 || fields[0].kind > WEFT_F64 ||
            fields[1].kind > WEFT_F64)
            continue;
        position->x = (float)weftp_element_number(&fields[0], value + fields[0].offset);
        position->y = (float)weftp_element_number(&fields[1], value + fields[1].offset);
        return true;
    }
    return false;
}

/* Without weft/render nothing is drawn between steps. */
static weft_Vec2 drawn_position(const weftp_Inspector *self, weft_Entity entity) {
    const weftp_RenderServices *render = weftp_render_of(self->world);
    if (render) return render->drawn_position(self->canvas, entity);
    const weft_Position *position = weft_Position_get(self->world, entity);
    return position ? WEFT_XY(position) : weft_vec2(0, 0);
}

bool weftp_position(const weftp_Inspector *self, weft_Entity entity, weft_Vec2 *position) {
    if (!weft_Position_get(self->world, entity)) return own_position(self->world, entity, position);
    *position = drawn_position(self, entity);
    return true;
}

typedef struct Tracer {
    weft_Vec2 origin, turn;
    Outline *next;
    bool mirrored;
} Tracer;

static weft_Vec2 placed(const Tracer *tracer, weft_Vec2 local) {
    weft_Vec2 turn = tracer->turn;
    if (tracer->mirrored) local.x = -local.x;
    return (weft_Vec2){tracer->origin.x + local.x * turn.x - local.y * turn.y,
                       tracer->origin.y + local.x * turn.y + local.y * turn.x};
}

static Tracer tracer_of(const weftp_Inspector *self, weft_Entity entity, Outline *out) {
    const weft_Rotation *rotation = weft_Rotation_get(self->world, entity);
    float angle = rotation ? rotation->angle : 0;
    bool mirrored = weftp_is_mirrored(self->world, entity);
    return (Tracer){drawn_position(self, entity), {cosf(angle), sinf(angle)}, out, mirrored};
}

weft_Vec2 weftp_drawn_point(const weftp_Inspector *self, weft_Entity entity, weft_Vec2 local) {
    if (weft_is_null(entity)) return local;
    Tracer tracer = tracer_of(self, entity, NULL);
    return placed(&tracer, local);
}

size_t weftp_chain_points(const weftp_Inspector *self, weft_Entity entity,
                          weft_Vec2 out[MOST_CHAIN_POINTS]) {
    const weft_ChainCollider *chain = weft_ChainCollider_get(self->world, entity);
    _Static_assert(sizeof chain->points.items / sizeof *out < MOST_CHAIN_POINTS, "a loop fits");
    if (!chain || chain->points.count >= MOST_CHAIN_POINTS) return 0;
    Tracer tracer = tracer_of(self, entity, NULL);
    size_t count = chain->points.count;
    for (size_t i = 0; i < count; i++)
        out[i] = placed(&tracer, weft_vec2_add(chain->points.items[i], chain->offset));
    if (chain->loop && count > 2) out[count++] = out[0];
    return count;
}

static void trace_circle(Tracer *tracer, weft_Vec2 offset, float radius) {
    tracer->next->centre = placed(tracer, offset);
    tracer->next->radius = radius;
    tracer->next++->count = 0;
}

static void trace_polygon(Tracer *tracer, weft_Vec2 offset, const weft_Vec2 *points, size_t count,
                          size_t capacity) {
    if (!count || count > capacity) return;
    Outline *outline = tracer->next;
    trace_circle(tracer, offset, 0);
    outline->count = count;
    for (size_t i = 0; i < count; i++) {
        outline->corners[i] = placed(tracer, weft_vec2_add(points[i], offset));
        outline->radius = fmaxf(outline->radius, hypotf(points[i].x, points[i].y));
    }
}

static void trace_box(Tracer *tracer, weft_Vec2 offset, float width, float height) {
    float x = width / 2, y = height / 2;
    trace_polygon(tracer, offset, (const weft_Vec2[]){{-x, -y}, {x, -y}, {x, y}, {-x, y}}, 4, 4);
}

static void trace_capsule(Tracer *tracer, const weft_CapsuleCollider *capsule) {
    enum { PER_END = 13, CORNERS = 2 * PER_END };
    float half = capsule->height / 2 - capsule->radius;
    if (!(half > 0)) {
        trace_circle(tracer, capsule->offset, capsule->radius);
        return;
    }
    weft_Vec2 corners[CORNERS];
    for (int i = 0; i < PER_END; i++) {
        corners[i] = weft_vec2_polar(WEFT_PI * (float)i / (PER_END - 1), capsule->radius);
        corners[i].y += half;
        corners[PER_END + i] = weft_vec2_scale(corners[i], -1);
    }
    trace_polygon(tracer, capsule->offset, corners, CORNERS, MOST_CORNERS);
}

#define TRACE_POINTS(tracer, offset, list)                                                         \
    trace_polygon(tracer, offset, (list).items, (list).count,                                      \
                  sizeof(list).items / sizeof(weft_Vec2))

static void trace_looks(weftp_Inspector *self, weft_Entity entity, Tracer *tracer) {
    const weft_CircleShape *circle = weft_CircleShape_get(self->world, entity);
    const weft_BoxShape *box = weft_BoxShape_get(self->world, entity);
    const weft_PolygonShape *polygon = weft_PolygonShape_get(self->world, entity);
    const weft_Sprite *sprite = weft_Sprite_get(self->world, entity);
    _Static_assert(sizeof polygon->points.items <= sizeof tracer->next->corners, "corners fit");
    weft_Vec2 centred = {0, 0};
    if (circle) trace_circle(tracer, centred, circle->radius);
    if (box) trace_box(tracer, centred, box->width, box->height);
    if (polygon) TRACE_POINTS(tracer, centred, polygon->points);
    weft_Rect area;
    if (!sprite || !weftp_render_of(self->world)->sprite_box(self->canvas, sprite, &area)) return;
    trace_box(tracer, weft_vec2(area.x + area.width / 2, area.y + area.height / 2), area.width,
              area.height);
}

size_t weftp_outlines(weftp_Inspector *self, weft_Entity entity, bool looks, Outline *out) {
    const weft_CircleCollider *circle = weft_CircleCollider_get(self->world, entity);
    const weft_BoxCollider *box = weft_BoxCollider_get(self->world, entity);
    const weft_PolygonCollider *polygon = weft_PolygonCollider_get(self->world, entity);
    const weft_CapsuleCollider *capsule = weft_CapsuleCollider_get(self->world, entity);
    if (!circle && !box && !polygon && !capsule && !looks) return 0;
    Tracer tracer = tracer_of(self, entity, out);
    if (circle) trace_circle(&tracer, circle->offset, circle->radius);
    if (box) trace_box(&tracer, box->offset, box->width, box->height);
    if (polygon) TRACE_POINTS(&tracer, polygon->offset, polygon->points);
    if (capsule) trace_capsule(&tracer, capsule);
    if (looks) trace_looks(self, entity, &tracer);
    return (size_t)(tracer.next - out);
}

static bool covers(const Outline *outline, weft_Vec2 at) {
    if (!(hypotf(at.x - outline->centre.x, at.y - outline->centre.y) <= outline->radius))
        return false;
    bool inside = outline->count == 0;
    for (size_t i = 0; i < outline->count; i++) {
        weft_Vec2 a = outline->corners[i], b = outline->corners[(i + 1) % outline->count];
        inside ^=
            (a.y > at.y) != (b.y > at.y) && at.x < a.x + (at.y - a.y) / (b.y - a.y) * (b.x - a.x);
    }
    return inside;
}

static bool near_chain(const weftp_Inspector *self, weft_Entity entity, weft_Vec2 at, float reach) {
    weft_Vec2 points[MOST_CHAIN_POINTS];
    size_t count = weftp_chain_points(self, entity, points);
    for (size_t i = 1; i < count; i++) {
        weft_Vec2 from = points[i - 1], along = weft_vec2_sub(points[i], from);
        float share = weft_vec2_dot(weft_vec2_sub(at, from), along) / weft_vec2_dot(along, along);
        weft_Vec2 nearest = weft_vec2_add_scaled(from, along, fminf(fmaxf(share, 0), 1));
        if (weft_vec2_distance(nearest, at) <= reach) return true;
    }
    return false;
}

/* Lower is picked first: the size of the smallest outline at the point, then the distance. A bare
 * position or a chain comes after the small outlines, and before the large. INFINITY is a miss. */
static float rank(weftp_Inspector *self, weft_Entity entity, weft_Vec2 at, float reach) {
    weft_Vec2 position;
    if (!weftp_position(self, entity, &position)) return INFINITY;
    Outline outlines[MOST_OUTLINES];
    float distance = hypotf(at.x - position.x, at.y - position.y);
    float size = distance <= reach || near_chain(self, entity, at, reach) ? 8 * reach : INFINITY;
    for (size_t i = weftp_outlines(self, entity, true, outlines); i-- > 0;)
        if (covers(&outlines[i], at)) size = fminf(size, outlines[i].radius);
    return size + distance / 16;
}

typedef struct Candidate {
    float rank;
    weft_Entity entity;
} Candidate;

weft_Entity weftp_pick(weftp_Inspector *self, weft_Vec2 point) {
    const weft_View *view = NULL;
    for (size_t i = 0; i < self->view_count; i++)
        if (weftp_rect_holds(self->views[i].viewport, point)) view = &self->views[i];
    if (!view) return weft_null_entity();
    weft_Rect port = view->viewport, seen = view->visible;
    weft_Vec2 aside = {point.x - port.x - port.width / 2, point.y - port.y - port.height / 2};
    weft_Vec2 in_world =
        weft_vec2_add_scaled(weft_vec2(seen.x + seen.width / 2, seen.y + seen.height / 2),
                             weft_vec2_rotate(aside, view->angle), 1 / view->zoom);
    float reach = REACH * self->point;

    /* Two passes: the first learns where the selected entity ranks. */
    Candidate best = {INFINITY, {0, 0}}, next = best, selected = best;
    for (int pass = 0; pass < 2 && (!pass || selected.rank < INFINITY); pass++) {
        EACH_ENTITY (entity, self->world) {
            Candidate here = {weft_ScreenSpace_has(self->world, entity)
                                  ? rank(self, entity, point, reach)
                                  : rank(self, entity, in_world, reach / view->zoom),
                              entity};
            bool later = here.rank > selected.rank ||
                         (here.rank == selected.rank && entity.index > selected.entity.index);
            if (here.rank < best.rank) best = here;
            if (pass && later && here.rank < next.rank) next = here;
            if (weft_same(entity, self->selected)) selected = here;
        }
    }
    return next.rank < INFINITY ? next.entity : best.entity;
}
