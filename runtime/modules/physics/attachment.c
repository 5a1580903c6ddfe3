/* Deciding which body owns each collider, and keeping attached ones on theirs. */
#include "attachment.h"

#include <stdlib.h>

#include "broad_phase.h"
#include "row.h"
#include "sleep.h"

/* The one place that decides whose body a collider belongs to. */
static weft_Entity owner_of(const PhysicsWorld *physics, weft_Entity collider) {
    return physics->owner_rule ? physics->owner_rule(physics->world, collider) : collider;
}

/* False when owner_of() is sure to answer every collider with its own entity. */
static bool may_have_owners(const PhysicsWorld *physics) {
    return physics->owner_rule && physics->child_count;
}

void weftp_set_owner_rule(weft_World *world, OwnerRule *rule) {
    assert(!weft_stepping(world));
    PhysicsWorld *physics = weftp_refresh_physics(world);
    if (!physics) return;
    physics->owner_rule = rule;
    weftp_refresh_physics(world);
}

/* Without the checks on lookups, since a draw system's query may lead here. */
static const weft_LocalTransform *local_transform(const PhysicsWorld *physics, weft_Entity entity) {
    uint32_t slot = 0, id = physics->mirror.component_ids[COMPONENT_LOCAL_TRANSFORM];
    if (!weftp_locate(physics->world, entity, &slot)) return NULL;
    weftp_Column *column = weftp_column_at(physics->world, id, slot);
    if (!weftp_present(column, slot)) return NULL;
    return weftp_cell(column, slot, sizeof(weft_LocalTransform));
}

/* False if the collider stays with its own row: it is its own owner, or that cannot hold it. */
static bool plan_attachment(const PhysicsWorld *physics, uint32_t collider, Attachment *plan) {
    weft_Entity entity = entity_of(physics, collider), owner = owner_of(physics, entity);
    uint32_t body = find_row(physics, owner);
    if (body == NONE || !has_component(physics, body, COMPONENT_BODY) ||
        body_flags(physics, body) & IS_INVALID)
        return false;
    *plan = (Attachment){.body = body, .collider = collider};
    for (; !weft_same(entity, owner); entity = weft_parent(physics->world, entity)) {
        const weft_LocalTransform *local = local_transform(physics, entity);
        if (!local || !is_usable_pose(vec(local->x, local->y), local->angle)) return false;
        plan->position =
            add(vec(local->x, local->y), rotate(rotation(local->angle), plan->position));
        plan->angle += local->angle;
    }
    return is_usable_pose(plan->position, plan->angle);
}

static uint64_t key_of(const Attachment *attachment) {
    return (uint64_t)attachment->body << 32 | attachment->collider;
}

static int by_key(const void *a, const void *b) {
    uint64_t first = key_of(a), second = key_of(b);
    return (first > second) - (first < second);
}

static void plan_attachments(PhysicsWorld *physics, Attachments *plans) {
    plans->count = 0;
    if (!may_have_owners(physics)) return;
    for (size_t number = 0; number < physics->mirror.blocks.count; number++) {
        const Block *block = &physics->mirror.blocks.items[number];
        uint64_t children = block->shaped & block->present[COMPONENT_LOCAL_TRANSFORM];
        EACH_BIT (row, children & ~block->present[COMPONENT_BODY]) {
            Attachment plan;
            if (plan_attachment(physics, row_id(number, row), &plan))
                (void)WEFTP_PUSH(&physics->heap, *plans, plan);
        }
    }
    if (plans->count) qsort(plans->items, plans->count, sizeof *plans->items, by_key);
}

/* The first attachment whose key is at least this one, or the end. */
static size_t lower_bound(const Attachments *list, uint64_t key) {
    size_t low = 0, high = list->count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (key_of(&list->items[middle]) < key)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

uint32_t weftp_next_attached(const PhysicsWorld *physics, uint32_t body, uint32_t collider) {
    const Attachments *list = &physics->attachments;
    size_t at = lower_bound(list, (uint64_t)body << 32 | (collider == body ? 0 : collider + 1));
    return at < list->count && list->items[at].body == body ? list->items[at].collider : NONE;
}

static void place(PhysicsWorld *physics, const Attachment *attachment, Vec body_position) {
    float angle = angle_of(physics, attachment->body);
    collider_of(physics, attachment->collider)->turn = rotation(angle + attachment->angle);
    place_collider(physics, attachment->collider,
                   add(body_position, rotate(rotation(angle), attachment->position)));
}

void weftp_place_attached(PhysicsWorld *physics, uint32_t body, Vec position) {
    const Attachments *list = &physics->attachments;
    size_t at = lower_bound(list, (uint64_t)body << 32);
    for (; at < list->count && list->items[at].body == body; at++)
        place(physics, &list->items[at], position);
}

/* False once the collider's row has been removed or made again. */
static bool is_in_force(const PhysicsWorld *physics, const Attachment *attachment) {
    uint32_t id = attachment->collider;
    return is_in(block_of(physics, id)->members, id) && collider_flags(physics, id) & IS_ATTACHED &&
           body_of(physics, id) == attachment->body;
}

/* By its bits, as a fingerprint takes a pose. */
static bool contains(const Attachments *list, const Attachment *attachment) {
    size_t at = lower_bound(list, key_of(attachment));
    if (at == list->count || key_of(&list->items[at]) != key_of(attachment)) return false;
    const Attachment *found = &list->items[at];
    return same_bits(found->position, attachment->position) &&
           same_bits(vec(found->angle, 0), vec(attachment->angle, 0));
}

/* Makes a body count as having its own collider only. A sleeper has to show again that it may
 * sleep, which it does if its fingerprint turns out the same. */
static void reset_body(PhysicsWorld *physics, uint32_t body) {
    Block *block = block_of(physics, body);
    block->compound &= ~weftp_bit(body);
    if (!is_in(block->members, body)) return;
    if (is_in(block->sleeping, body)) weftp_set_asleep(physics, body, false);
    body_at(physics, body)->radius = outer_radius(collider_of(physics, body));
}

/* Resets the bodies of those attachments that do not carry over between two lists. */
static void reset_changed(PhysicsWorld *physics, const Attachments *list,
                          const Attachments *other) {
    for (size_t i = 0; i < list->count; i++) {
        const Attachment *attachment = &list->items[i];
        if (!is_compound(physics, attachment->body) || !is_in_force(physics, attachment) ||
            !contains(other, attachment))
            reset_body(physics, attachment->body);
    }
}

static void attach(PhysicsWorld *physics, const Attachment *attachment) {
    uint32_t id = attachment->collider;
    Collider *collider = collider_of(physics, id);
    Body *body = body_at(physics, attachment->body);
    assert(collider->body == id && is_moving(physics, id) && !(body->flags & IS_ASLEEP));
    weftp_invalidate_proxy(physics, id);
    collider->body = attachment->body;
    collider->flags =
        (uint16_t)((collider->flags & COLLIDER_FLAGS & ~IS_ROUND) | IS_ATTACHED | body->flags);
    if (body->flags & IS_STATIC) {
        block_of(physics, id)->moving &= ~weftp_bit(id);
        block_of(physics, id)->dirty |= weftp_bit(id);
        weftp_invalidate_proxy(physics, id);
    }
    place(physics, attachment, position_of(physics, attachment->body));
    block_of(physics, attachment->body)->compound |= weftp_bit(attachment->body);

    Vec centre = add(attachment->position, rotate(rotation(attachment->angle), collider->offset));
    float arm = length(sub(centre, collider_of(physics, attachment->body)->offset));
    body->radius = greater(body->radius, arm + outer_radius(collider));
}

/* A body with any change to its attachments loses them all, and gains the new ones. */
void weftp_update_attachments(PhysicsWorld *physics) {
    if (!may_have_owners(physics) && !physics->attachments.count) return;
    plan_attachments(physics, &physics->next_attachments);
    if (physics->heap.exhausted) return;
    Attachments old = physics->attachments, next = physics->next_attachments;
    reset_changed(physics, &old, &next);
    reset_changed(physics, &next, &old);
    for (size_t i = 0; i < old.count; i++)
        if (!is_compound(physics, old.items[i].body) && is_in_force(physics, &old.items[i]))
            weftp_remake_row(physics, old.items[i].collider); /* any fault has been reported */
    for (size_t i = 0; i < next.count; i++)
        if (!is_in_force(physics, &next.items[i])) attach(physics, &next.items[i]);
    physics->attachments = next;
    physics->next_attachments = old;
}
