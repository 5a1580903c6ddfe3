/* Deciding which body owns each collider, and keeping attached ones on theirs. */
#include "attachment.h"

#include <stdlib.h>

#include "broad_phase.h"
#include "mass.h"
#include "row.h"
#include "space/frames.h"

/* What the children of an entity inherit, on the way down the hierarchy. */
typedef struct Ancestor {
    weft_Entity mount;
    uint32_t body; /* or NONE */
    Frame frame;
} Ancestor;

/* Without the checks on lookups, since a draw system's query may lead here. */
static const void *peek(const PhysicsWorld *physics, uint32_t slot, Component component,
                        size_t size) {
    return weftp_optional_at(physics->world, slot, physics->mirror.component_ids[component], size);
}

static uint32_t slot_of_entity(const PhysicsWorld *physics, weft_Entity entity) {
    return physics->world->records[entity.index].slot;
}

static const weftp_Family *family_of(const PhysicsWorld *physics, weft_Entity entity) {
    return peek(physics, slot_of_entity(physics, entity), COMPONENT_FAMILY, sizeof(weftp_Family));
}

/* `parent` is NULL at the top. */
static Ancestor visit(PhysicsWorld *physics, weft_Entity entity, const Ancestor *parent) {
    uint32_t slot = slot_of_entity(physics, entity), id = find_row(physics, entity);
    const weft_LocalTransform *local =
        peek(physics, slot, COMPONENT_LOCAL_TRANSFORM, sizeof *local);
    Ancestor self = {entity, NONE, {{0, 0}, 0}};
    if (parent && local)
        self = (Ancestor){
            parent->mount, parent->body,
            child_frame(parent->frame, weftp_acting_transform(physics->world, entity, local))};
    if (id == NONE) return self;
    detail_of(physics, id)->mount = self.mount;
    if (has_component(physics, id, COMPONENT_BODY))
        return (Ancestor){
            self.mount, collider_flags(physics, id) & IS_INVALID ? NONE : id, {{0, 0}, 0}};
    if (self.body != NONE && peek(physics, slot, COMPONENT_PART, 0) && has_shape(physics, id) &&
        is_usable_frame(self.frame)) {
        AttachmentList *plans = &physics->attachments.plans;
        Attachment plan = {self.body, id, self.frame.position, self.frame.angle,
                           (uint32_t)plans->count};
        (void)WEFTP_PUSH(&physics->heap, *plans, plan);
    }
    return self;
}

/* Depth first, and each entity once, so a deep chain costs no more than a wide one. */
static void plan_family(PhysicsWorld *physics, weft_Entity entity) {
    Attachments *attachments = &physics->attachments;
    for (size_t depth = 0; WEFTP_RESERVE(&physics->heap, attachments->ancestors, depth + 1);) {
        Ancestor *ancestors = attachments->ancestors.items;
        ancestors[depth] = visit(physics, entity, depth ? &ancestors[depth - 1] : NULL);
        const weftp_Family *family = family_of(physics, entity);
        if (!weft_is_null(family->first_child)) {
            entity = family->first_child;
            depth++;
            continue;
        }
        for (; depth && weft_is_null(family->next); depth--)
            family = family_of(physics, family->parent);
        if (!depth) return;
        entity = family->next;
    }
}

static int by_body(const void *a, const void *b) {
    const Attachment *first = a, *second = b;
    if (first->body != second->body) return first->body < second->body ? -1 : 1;
    return (first->order > second->order) - (first->order < second->order);
}

static void plan_attachments(PhysicsWorld *physics) {
    const weft_World *world = physics->world;
    AttachmentList *plans = &physics->attachments.plans;
    plans->count = 0;
    if (!physics->child_count) return;
    /* A child that has lost its parent is in no family. */
    const uint32_t mounted[] = {physics->mirror.component_ids[COMPONENT_LOCAL_TRANSFORM],
                                WEFT_FAMILY};
    for (weftp_Cursor cursor = weftp_cursor(world); weftp_cursor_next(&cursor, mounted, 1, 1);)
        visit(physics, weftp_entity_at(world, cursor.slot), NULL);
    const uint32_t related[] = {WEFT_FAMILY};
    for (weftp_Cursor cursor = weftp_cursor(world); weftp_cursor_next(&cursor, related, 1, 0);) {
        weft_Entity entity = weftp_entity_at(world, cursor.slot);
        if (weft_is_null(family_of(physics, entity)->parent)) plan_family(physics, entity);
    }
    if (plans->count) qsort(plans->items, plans->count, sizeof *plans->items, by_body);
}

static void place(PhysicsWorld *physics, const Attachment *attachment) {
    uint32_t body = attachment->body;
    Vec turn = turn_of(physics, body);
    physics->poses.items[attachment->collider].turn =
        attachment->angle == 0 ? turn : rotation(angle_of(physics, body) + attachment->angle);
    place_collider(physics, attachment->collider,
                   add(position_of(physics, body), rotate(turn, attachment->position)));
}

void weftp_place_attached(PhysicsWorld *physics, uint32_t body) {
    const AttachmentList *list = &physics->attachments.list;
    for (size_t at = body_at(physics, body)->first_attachment;
         at < list->count && list->items[at].body == body; at++)
        place(physics, &list->items[at]);
}

/* The attachments of one body. */
typedef struct Run {
    const Attachment *items;
    size_t count;
} Run;

static Run take_run(const AttachmentList *list, size_t *at, uint32_t body) {
    size_t first = *at;
    while (*at < list->count && list->items[*at].body == body) ++*at;
    return (Run){first < list->count ? list->items + first : NULL, *at - first};
}

/* False once the collider's row has been removed or made again. */
static bool is_in_force(const PhysicsWorld *physics, const Attachment *attachment) {
    uint32_t id = attachment->collider;
    return is_in(block_of(physics, id)->members, id) && collider_flags(physics, id) & IS_ATTACHED &&
           body_of(physics, id) == attachment->body;
}

static bool carries_over(const PhysicsWorld *physics, uint32_t body, Run old, Run next) {
    if (old.count != next.count || !is_compound(physics, body)) return false;
    for (size_t i = 0; i < old.count; i++)
        if (!is_in_force(physics, &old.items[i]) ||
            memcmp(&old.items[i], &next.items[i], offsetof(Attachment, order)) != 0)
            return false;
    return true;
}

static void remake(PhysicsWorld *physics, uint32_t id) {
    weft_Entity mount = detail_of(physics, id)->mount;
    weftp_remake_row(physics, id); /* any fault has been reported */
    detail_of(physics, id)->mount = mount;
}

/* A body with any change to its attachments is made again, without any. A sleeper then has to show
 * that it may sleep, which it does if its fingerprint turns out the same. */
static void take_apart_changed(PhysicsWorld *physics) {
    const AttachmentList *list = &physics->attachments.list, *plans = &physics->attachments.plans;
    for (size_t i = 0, j = 0; i < list->count || j < plans->count;) {
        uint32_t body = i < list->count ? list->items[i].body : NONE;
        if (j < plans->count && plans->items[j].body < body) body = plans->items[j].body;
        Run old = take_run(list, &i, body), next = take_run(plans, &j, body);
        if (carries_over(physics, body, old, next)) continue;
        if (is_in(block_of(physics, body)->members, body)) remake(physics, body);
        for (size_t k = 0; k < old.count; k++)
            if (is_in_force(physics, &old.items[k])) remake(physics, old.items[k].collider);
    }
}

static Vec centre_in_body(const PhysicsWorld *physics, uint32_t id) {
    const ColliderDetail *detail = detail_of(physics, id);
    if (!(collider_flags(physics, id) & IS_ATTACHED)) return detail->offset;
    const Attachment *attachment = &physics->attachments.list.items[detail->attachment];
    return point_in((Frame){attachment->position, attachment->angle}, detail->offset);
}

static void measure_compound(PhysicsWorld *physics, uint32_t id) {
    Body *body = body_at(physics, id);
    MassSum sum = {0};
    EACH_COLLIDER(part, physics, id)
    add_mass(&sum, collider_flags(physics, part), detail_of(physics, part),
             centre_in_body(physics, part));
    spread_mass(body, sum);
    body->radius = 0;
    body->thinnest = MAX_SIZE;
    EACH_COLLIDER(part, physics, id) {
        if (!has_shape(physics, part)) continue;
        float arm = length(sub(centre_in_body(physics, part), body->pivot));
        body->radius = greater(body->radius, arm + outer_radius(collider_of(physics, part)));
        body->thinnest = lesser(body->thinnest, inner_radius_of(physics, part));
    }
}

static void attach(PhysicsWorld *physics, const Attachment *attachment) {
    uint32_t id = attachment->collider;
    Collider *collider = collider_of(physics, id);
    int flags = body_flags(physics, attachment->body);
    assert(!(collider->flags & IS_ATTACHED) && is_moving(physics, id) && !(flags & IS_ASLEEP));
    detail_of(physics, id)->body = attachment->body;
    collider->flags =
        (collider->flags & COLLIDER_FLAGS & ~IS_ROUND) | IS_ATTACHED | IS_OFF_CENTRE | flags;
    if (flags & IS_STATIC) block_of(physics, id)->moving &= ~weftp_bit(id);
    weftp_renew_proxy(physics, id);
}

static void put_together(PhysicsWorld *physics, uint32_t body, Run run) {
    Collider *own = collider_of(physics, body);
    own->flags = (own->flags & ~IS_ROUND) | IS_OFF_CENTRE;
    physics->poses.items[body].turn = rotation(angle_of(physics, body));
    block_of(physics, body)->compound |= weftp_bit(body);
    for (size_t i = 0; i < run.count; i++) attach(physics, &run.items[i]);
    weftp_place_attached(physics, body);
    place_collider(physics, body, position_of(physics, body));
    measure_compound(physics, body);
}

void weftp_update_attachments(PhysicsWorld *physics) {
    Attachments *attachments = &physics->attachments;
    if (!attachments->stale) return;
    plan_attachments(physics);
    if (!physics->heap.exhausted) take_apart_changed(physics);
    if (physics->heap.exhausted) return;
    AttachmentList list = attachments->plans;
    attachments->plans = attachments->list;
    attachments->list = list;
    for (size_t at = 0; at < list.count; at++)
        detail_of(physics, list.items[at].collider)->attachment = (uint32_t)at;
    for (size_t at = 0; at < list.count;) {
        uint32_t body = list.items[at].body;
        body_at(physics, body)->first_attachment = (uint32_t)at;
        Run run = take_run(&list, &at, body);
        if (!is_compound(physics, body)) put_together(physics, body, run);
    }
    attachments->stale = false;
}

void weftp_release_attachments(PhysicsWorld *physics) {
    WEFTP_RELEASE(&physics->heap, physics->attachments.list);
    WEFTP_RELEASE(&physics->heap, physics->attachments.plans);
    WEFTP_RELEASE(&physics->heap, physics->attachments.ancestors);
}
