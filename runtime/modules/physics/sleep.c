/* Sleep. Bodies joined by contacts form an island, which falls asleep and wakes as one. Islands
 * are not stored: they are worked out from the contacts whenever one might change. */
#include "body.h"

/* An island that rests on nothing sleeps only below this speed, so that slow drifts go on. */
#define ADRIFT_SPEED 0.01f

enum { RESTLESS = 1, ANCHORED = 2, ADRIFT = 4 };

static weft_Sleep *sleep_of(const Space *space, uint32_t id) {
    return PART(weft_Sleep, space, id, PART_SLEEP);
}

static bool is_forced(const Space *space, uint32_t id) {
    if (!has_part(space, id, PART_FORCE)) return false;
    const weft_Force *force = PART(weft_Force, space, id, PART_FORCE);
    return force->x != 0 || force->y != 0 || force->torque != 0;
}

static bool may_sleep(const Space *space, uint32_t id) {
    return !space->never_sleep &&
           (proxy_of(space, id)->flags & (IS_DYNAMIC | IS_CHARACTER)) == IS_DYNAMIC &&
           !PART(weft_Body, space, id, PART_BODY)->never_sleep && !is_forced(space, id);
}

/* The component says asleep and the cache does not: it is so if nothing about it has changed. */
static void review_sleeper(Space *space, uint32_t id) {
    weft_Sleep *sleep = sleep_of(space, id);
    if (may_sleep(space, id) && is_motionless(velocity_of(space, id)) &&
        sleep->fingerprint == weftp_fingerprint(space, id)) {
        weftp_set_asleep(space, id, true);
        block_of(space, id)->dirty |= weftp_bit(id);
        space->stirred = true;
    } else {
        *sleep = (weft_Sleep){0};
    }
}

static void review_awake(Space *space, size_t number) {
    const Block *block = &space->blocks.items[number];
    const weft_Velocity *velocities = block->values[PART_VELOCITY];
    const weft_Spin *spins = block->values[PART_SPIN];
    const weft_Sleep *sleeps = block->values[PART_SLEEP];
    EACH_BIT (row, block->awake & block->present[PART_FORCE]) {
        weft_Force *force = (weft_Force *)block->values[PART_FORCE] + row;
        if (isfinite(force->x) && isfinite(force->y) && isfinite(force->torque)) continue;
        weftp_report(space, proxy_id(number, row),
                     "its Force is not a finite number, and is ignored");
        *force = (weft_Force){0};
    }
    EACH_BIT (row, block->awake) {
        uint32_t id = proxy_id(number, row);
        float speed = fabsf(velocities[row].x) + fabsf(velocities[row].y) + fabsf(spins[row].rate);
        if (WEFT_RARELY(!(speed <= MAX_SPEED))) {
            weftp_report(space, id,
                         "its Velocity or Spin is not a number or is above 1e12, so it is stopped");
            write_velocity(space, id, (Motion){0});
        }
        if (WEFT_RARELY(sleeps[row].asleep)) {
            review_sleeper(space, id);
        } else if (sleeps[row].still_seconds >= SECONDS_TO_SLEEP && may_sleep(space, id) &&
                   is_still(proxy_of(space, id), velocity_of(space, id), SLEEP_SPEED)) {
            proxy_of(space, id)->flags |= IS_DROWSY;
            space->drowsy_count++;
        }
    }
}

/* The sleepers that the game has pushed, or told to wake. */
static uint64_t prodded(const Space *space, size_t number) {
    const Block *block = &space->blocks.items[number];
    const weft_Velocity *velocities = block->values[PART_VELOCITY];
    const weft_Spin *spins = block->values[PART_SPIN];
    const weft_Sleep *sleeps = block->values[PART_SLEEP];
    uint64_t rows = 0;
    EACH_BIT (row, block->sleeping) {
        float speed = fabsf(velocities[row].x) + fabsf(velocities[row].y) + fabsf(spins[row].rate);
        if (WEFT_RARELY(speed != 0 || !sleeps[row].asleep)) rows |= (uint64_t)1 << row;
    }
    EACH_BIT (row, block->sleeping & block->present[PART_FORCE])
        if (is_forced(space, proxy_id(number, row))) rows |= (uint64_t)1 << row;
    return rows;
}

void weftp_review_bodies(Space *space, bool settings_changed) {
    space->drowsy_count = 0;
    for (size_t number = 0; number < space->blocks.count; number++) {
        const Block *block = &space->blocks.items[number];
        if (block->sleeping)
            EACH_BIT (row, settings_changed ? block->sleeping : prodded(space, number))
                weftp_set_asleep(space, proxy_id(number, row), false);
        if (block->awake) review_awake(space, number);
        /* What has stopped being a body must not find itself asleep when it is one again. */
        EACH_BIT (row, block->present[PART_SLEEP] & ~(block->awake | block->sleeping)) {
            weft_Sleep *sleep = (weft_Sleep *)block->values[PART_SLEEP] + row;
            if (sleep->asleep) *sleep = (weft_Sleep){0};
        }
    }
}

static Island *island_of(const Space *space, uint32_t id) {
    Island *islands = space->islands.items;
    while (islands[id].parent != id) id = islands[id].parent = islands[islands[id].parent].parent;
    return &islands[id];
}

static void join(const Space *space, uint32_t a, uint32_t b) {
    Island *first = island_of(space, a), *second = island_of(space, b);
    Island *root = first < second ? first : second, *other = first < second ? second : first;
    root->flags |= other->flags;
    other->parent = root->parent;
}

static bool has_flag(const Space *space, uint32_t id, int flag) {
    return id != NONE && proxy_of(space, id)->flags & flag;
}

static uint32_t pair_fingerprint(const Space *space, uint32_t a, uint32_t b) {
    return (weftp_fingerprint(space, a) * 3 + weftp_fingerprint(space, b)) | 1; /* 0 is awake */
}

static bool is_stirring(const Space *space, uint32_t id) {
    return is_awake_dynamic(proxy_of(space, id)) || !is_motionless(velocity_of(space, id));
}

static void disturb(Space *space, uint32_t a, uint32_t b) {
    if (has_flag(space, a, IS_ASLEEP)) (void)WEFTP_PUSH(&space->heap, space->disturbed, a);
    if (has_flag(space, b, IS_ASLEEP)) (void)WEFTP_PUSH(&space->heap, space->disturbed, b);
}

/* A sleeper is disturbed when one of its contacts is lost, changed or new. */
static void find_disturbed(Space *space) {
    space->disturbed.count = 0;
    for (size_t i = 0; i < space->old_count; i++) {
        const weft_Contact *contact = &space->old[i];
        if (!contact->fingerprint) continue;
        uint32_t a = find_proxy(space, contact->a), b = find_proxy(space, contact->b);
        if (!has_flag(space, a, IS_ASLEEP) && !has_flag(space, b, IS_ASLEEP)) continue;
        if (a == NONE || b == NONE || is_stirring(space, a) || is_stirring(space, b) ||
            !may_meet(space, a, b) || contact->fingerprint != pair_fingerprint(space, a, b))
            disturb(space, a, b);
    }
    for (size_t i = space->moving_keys; i < space->keys.count; i++) {
        uint64_t key = space->keys.items[i];
        uint32_t a = proxy_at_index(space, (uint32_t)(key >> 32));
        uint32_t b = proxy_at_index(space, (uint32_t)key);
        int flags = proxy_of(space, a)->flags | proxy_of(space, b)->flags;
        if ((flags & (IS_ASLEEP | IS_SENSOR)) != IS_ASLEEP) continue;
        const weft_Contact *old = weftp_find_contact(space->old, space->old_count, key);
        Manifold manifold;
        if ((!old || old->sensor) && weftp_touch(space, a, b, &manifold)) disturb(space, a, b);
    }
}

static void join_sleepers(const Space *space, const weft_Contact *contacts, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (!contacts[i].fingerprint) continue;
        uint32_t a = find_proxy(space, contacts[i].a), b = find_proxy(space, contacts[i].b);
        if (has_flag(space, a, IS_ASLEEP) && has_flag(space, b, IS_ASLEEP)) join(space, a, b);
    }
}

static void list_sleepers(Space *space) {
    space->ids.count = 0;
    for (size_t number = 0; number < space->blocks.count; number++) {
        EACH_BIT (row, space->blocks.items[number].sleeping) {
            uint32_t id = proxy_id(number, row);
            space->islands.items[id] = (Island){id, 0};
            (void)WEFTP_PUSH(&space->heap, space->ids, id);
        }
    }
}

void weftp_wake_islands(Space *space) {
    if (!space->sleeper_count) return;
    find_disturbed(space);
    if (!space->disturbed.count) return;
    list_sleepers(space);
    for (size_t i = 0; i < space->disturbed.count; i++)
        space->islands.items[space->disturbed.items[i]].flags = RESTLESS;
    join_sleepers(space, space->old, space->old_count);
    join_sleepers(space, weft_resting_contacts_get(space->world),
                  weft_resting_contacts_count(space->world));
    for (size_t i = 0; i < space->ids.count; i++) {
        uint32_t id = space->ids.items[i];
        if (!island_of(space, id)->flags) continue;
        weftp_set_asleep(space, id, false);
        *sleep_of(space, id) = (weft_Sleep){0};
    }
    /* The woken have not moved, so their contacts are their pairs. */
    weftp_take_resting(space);
    for (size_t i = 0; i < space->taken.count; i++) {
        const weft_Contact *contact = &space->taken.items[i];
        if (has_shape(space, find_proxy(space, contact->a)) &&
            has_shape(space, find_proxy(space, contact->b)) && contact->a.index < contact->b.index)
            (void)WEFTP_PUSH(&space->heap, space->keys, contact_key(contact));
    }
}

static void list_drowsy(Space *space) {
    space->ids.count = 0;
    for (size_t number = 0; number < space->blocks.count; number++) {
        EACH_BIT (row, space->blocks.items[number].awake) {
            uint32_t id = proxy_id(number, row);
            if (!has_flag(space, id, IS_DROWSY)) continue;
            float weight = PART(weft_Body, space, id, PART_BODY)->gravity_scale;
            bool adrift = !is_zero(scale(space->gravity, weight)) ||
                          !is_still(proxy_of(space, id), velocity_of(space, id), ADRIFT_SPEED);
            space->islands.items[id] = (Island){id, adrift ? ADRIFT : 0};
            (void)WEFTP_PUSH(&space->heap, space->ids, id);
        }
    }
}

/* Runs between finding contacts and solving them, so that a sleeper's contacts are exactly those
 * of the place where it lies. */
void weftp_lull_islands(Space *space) {
    if (!space->drowsy_count) return;
    list_drowsy(space);
    for (size_t i = 0; i < space->sleepy.count; i++) {
        const Touch *touch = &space->touches.items[space->sleepy.items[i]];
        const weft_Contact *contact = &space->contacts.items[space->sleepy.items[i]];
        bool a = touch->flags_a & IS_DROWSY, b = touch->flags_b & IS_DROWSY;
        if (!(a || b) || contact->sensor) continue;
        if (a && b) join(space, touch->a, touch->b);
        Island *island = island_of(space, a ? touch->a : touch->b);
        if (touch->fresh || (a != b && is_stirring(space, a ? touch->b : touch->a)))
            island->flags |= RESTLESS;
        if (a != b && contact->touching) island->flags |= ANCHORED;
    }
    uint32_t sleepers = space->sleeper_count;
    for (size_t i = 0; i < space->ids.count; i++) {
        uint32_t id = space->ids.items[i], flags = island_of(space, id)->flags;
        proxy_of(space, id)->flags &= LASTING_FLAGS;
        if (flags & RESTLESS || flags == ADRIFT) continue;
        weftp_set_asleep(space, id, true);

        write_velocity(space, id, (Motion){0});
        *sleep_of(space, id) =
            (weft_Sleep){.asleep = true, .fingerprint = weftp_fingerprint(space, id)};
    }
    for (size_t i = 0; sleepers != space->sleeper_count && i < space->sleepy.count; i++) {
        Touch *touch = &space->touches.items[space->sleepy.items[i]];
        touch->flags_a = proxy_of(space, touch->a)->flags;
        touch->flags_b = proxy_of(space, touch->b)->flags;
        if (((touch->flags_a | touch->flags_b) & (IS_ASLEEP | IS_SENSOR)) == IS_ASLEEP)
            space->contacts.items[space->sleepy.items[i]].fingerprint =
                pair_fingerprint(space, touch->a, touch->b);
    }
}
