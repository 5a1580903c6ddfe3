/* The narrow phase, and carrying contacts from one step to the next. Every list of contacts is
 * sorted by key, so that matching them is a merge. */
#include <stdlib.h>

#include "space.h"

const weft_Contact *weftp_find_contact(const weft_Contact *contacts, size_t count, uint64_t key) {
    size_t low = 0, high = count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (contact_key(&contacts[middle]) < key)
            low = middle + 1;
        else
            high = middle;
    }
    return low < count && contact_key(&contacts[low]) == key ? &contacts[low] : NULL;
}

/* Merges two sorted lists into a third. */
static void merge(weftp_Heap *heap, const weft_Contact *first, size_t count, const Contacts *second,
                  Contacts *into) {
    into->count = 0;
    if (!WEFTP_RESIZE(heap, *into, count + second->count)) return;
    size_t i = 0, j = 0;
    for (size_t out = 0; out < into->count; out++) {
        bool take_first = j == second->count ||
                          (i < count && contact_key(&first[i]) <= contact_key(&second->items[j]));
        into->items[out] = take_first ? first[i++] : second->items[j++];
    }
}

static void swap(Contacts *a, Contacts *b) {
    Contacts was_a = *a;
    *a = *b;
    *b = was_a;
}

static bool is_undisturbed(const Space *space, uint32_t id) {
    return id != NONE && !is_moving(space, id) && !(block_of(space, id)->dirty & weftp_bit(id));
}

/* After a rollback only sleepers are dirty, so a contact without one has to be caught as such. */
static bool still_rests(const Space *space, const weft_Contact *contact) {
    uint32_t a = find_proxy(space, contact->a), b = find_proxy(space, contact->b);
    return is_undisturbed(space, a) && is_undisturbed(space, b) &&
           (proxy_of(space, a)->flags | proxy_of(space, b)->flags) & IS_ASLEEP;
}

void weftp_take_resting(Space *space) {
    size_t count = weft_resting_contacts_count(space->world), kept = 0;
    weft_Contact *resting = weft_resting_contacts_mut(space->world);
    space->taken.count = 0;
    for (size_t i = 0; i < count; i++) {
        if (still_rests(space, &resting[i])) {
            if (kept != i) resting[kept] = resting[i];
            kept++;
        } else {
            (void)WEFTP_PUSH(&space->heap, space->taken, resting[i]);
        }
    }
    if (!space->taken.count) return;
    weft_resting_contacts_resize(space->world, kept);
    merge(&space->heap, space->old, space->old_count, &space->taken, &space->merged);
    swap(&space->merged, &space->old_store);
    space->old = space->old_store.items;
    space->old_count = space->old_store.count;
}

static bool touch_shapes(const Space *space, uint32_t a, uint32_t b, float margin,
                         Manifold *manifold) {
    Shape first, second;
    shape_of(space, a, &first);
    shape_of(space, b, &second);
    /* Of two parallel faces the first shape's gives the normal, and a floor's is the steadier. */
    if (proxy_of(space, b)->flags & IS_DYNAMIC)
        return weftp_collide(&first, &second, margin, manifold);
    if (!weftp_collide(&second, &first, margin, manifold)) return false;
    reverse_manifold(manifold, sub(second.centre, first.centre));
    return true;
}

/* A different way for each pair, so that a crowd born on one spot spreads out. */
static Vec parting_direction(const Space *space, uint32_t a, uint32_t b) {
    uint64_t bits = weft_mix(pair_key(index_of(space, a), index_of(space, b)));
    return rotation((float)(int32_t)(bits % 1024) * (WEFT_PI / 512));
}

static WEFT_INLINE bool touch_proxies(const Space *space, uint32_t a, uint32_t b,
                                      Manifold *manifold) {
    const Proxy *first = proxy_of(space, a), *second = proxy_of(space, b);
    bool sensor = (first->flags | second->flags) & IS_SENSOR, near;
    float margin = sensor ? 0 : first->margin + second->margin;
    if (first->kind == KIND_CIRCLE && second->kind == KIND_CIRCLE) {
        Vec between = sub(centre_of(space, b), centre_of(space, a)), parting = {0, 1};
        if (WEFT_RARELY(dot(between, between) < 1e-20f)) parting = parting_direction(space, a, b);
        near = collide_circles(between, first->half.x, second->half.x, margin, parting, manifold);
    } else {
        near = touch_shapes(space, a, b, margin, manifold);
    }
    return near && (!sensor || least_separation(manifold) < 0);
}

bool weftp_touch(const Space *space, uint32_t a, uint32_t b, Manifold *manifold) {
    return touch_proxies(space, a, b, manifold);
}

static WEFT_INLINE void fill_touch(const Space *space, Touch *touch) {
    const Proxy *a = proxy_of(space, touch->a), *b = proxy_of(space, touch->b);
    if (!may_meet(space, touch->a, touch->b) ||
        !touch_proxies(space, touch->a, touch->b, &touch->manifold))
        touch->manifold.count = 0;
    /* A character's velocity is its own business: it neither drags nor bounces. */
    bool character = (a->flags | b->flags) & IS_CHARACTER;
    touch->origin = centre_of(space, touch->a);
    touch->margin = a->margin + b->margin;
    touch->friction = character ? 0 : a->root_friction * b->root_friction;
    touch->restitution = character ? 0 : greater(a->restitution, b->restitution);
    touch->flags_a = a->flags;
    touch->flags_b = b->flags;
}

static void touch_range(const Space *space, size_t first, size_t count) {
    size_t end = first + count < space->keys.count ? first + count : space->keys.count;
    Touch *touches = space->touches.items;
    for (size_t i = first; i < end; i++) {
        touches[i].a = proxy_at_index(space, (uint32_t)(space->keys.items[i] >> 32));
        touches[i].b = proxy_at_index(space, (uint32_t)space->keys.items[i]);
    }
    for (size_t i = first; i < end; i++) {
        const Touch *soon = &touches[i + PREFETCH_DISTANCE < end ? i + PREFETCH_DISTANCE : i];
        for (int side = 0; side < 2; side++) {
            uint32_t id = side ? soon->b : soon->a;
            PREFETCH(proxy_of(space, id));
            PREFETCH(&proxy_of(space, id)->layer);
            PREFETCH(&space->centres.items[id]);
            PREFETCH(&space->entities.items[id]);
        }
        fill_touch(space, &touches[i]);
    }
}

static void touch_task(void *context, size_t task, int worker) {
    (void)worker;
    touch_range(context, task * PAIRS_PER_TASK, PAIRS_PER_TASK);
}

void weftp_begin_contact(Space *space, weft_Contact *contact) {
    contact->touching = true;
    weft_ContactBegin event = {contact->a,      contact->b,       contact->point,
                               contact->normal, contact->impulse, contact->sensor};
    weft_ContactBegin_emit(weft_outbox(space->world), event);
}

void weftp_end_contact(Space *space, const weft_Contact *contact) {
    if (!contact->touching) return;
    weft_ContactEnd event = {contact->a,      contact->b,       contact->point,
                             contact->normal, contact->impulse, contact->sensor};
    weft_ContactEnd_emit(weft_outbox(space->world), event);
}

/* old is the contact that had the same key in the last step, or NULL. */
static WEFT_INLINE void renew(Space *space, const weft_Contact *old, Touch *touch,
                              weft_Contact *contact) {
    const Manifold *manifold = &touch->manifold;
    weft_Entity first = space->entities.items[touch->a], second = space->entities.items[touch->b];
    bool sensor = (touch->flags_a | touch->flags_b) & IS_SENSOR;
    float separation = least_separation(manifold), margin = touch->margin;
    if (old && weft_same(old->a, first) && weft_same(old->b, second) && old->sensor == sensor) {
        *contact = *old;
        touch->fresh = fabsf(separation - old->separation) > 0.25f * margin;
        if (WEFT_RARELY(dot(old->normal, manifold->normal) < 0.7f)) forget_forces(contact);
        /* The gap between beginning and ending keeps a contact from flickering. */
        if (old->touching && separation > 0.5f * margin) {
            weftp_end_contact(space, old);
            contact->touching = false;
        }
    } else {
        if (old) weftp_end_contact(space, old);
        *contact = (weft_Contact){.a = first, .b = second, .sensor = sensor};
        touch->fresh = true;
    }
    contact->point = add(touch->origin, deepest_point(manifold, 0.25f * margin));
    contact->normal = manifold->normal;
    contact->separation = separation;
    int either = touch->flags_a | touch->flags_b;
    if (!(either & IS_ASLEEP)) contact->fingerprint = 0;
    if (sensor) {
        if (!contact->touching) weftp_begin_contact(space, contact);
        return;
    }
    if (touch->flags_a & IS_DYNAMIC) block_of(space, touch->a)->solved |= weftp_bit(touch->a);
    if (touch->flags_b & IS_DYNAMIC) block_of(space, touch->b)->solved |= weftp_bit(touch->b);
}

void weftp_update_contacts(Space *space) {
    weftp_Heap *heap = &space->heap;
    int bits = 1;
    while (bits < 32 && space->world->record_count >> bits) bits++;
    weftp_sort_keys(heap, &space->keys, &space->spare_keys, bits);
    size_t pairs = space->keys.count, count = 0, next_old = 0;
    if (heap->exhausted || !WEFTP_RESERVE(heap, space->touches, pairs) ||
        !WEFTP_RESERVE(heap, space->contacts, pairs) || !WEFTP_RESERVE(heap, space->sleepy, pairs))
        return;
    /* One thread works out a few pairs at a time, and merges them while they are in its cache. */
    size_t tasks = (pairs + PAIRS_PER_TASK - 1) / PAIRS_PER_TASK;
    bool threaded = tasks > 2 && weft_thread_count(space->world) > 1;
    if (threaded) weft_parallel_for(space->world, tasks, touch_task, space);

    space->sleepy.count = 0;
    const weft_Contact *old = space->old;
    Touch *touches = space->touches.items;
    for (size_t i = 0; i < pairs; i++) {
        if (!threaded && i % PAIRS_IN_CACHE == 0) touch_range(space, i, PAIRS_IN_CACHE);
        if (!touches[i].manifold.count) continue;
        uint64_t key = space->keys.items[i];
        while (next_old < space->old_count && contact_key(&old[next_old]) < key)
            weftp_end_contact(space, &old[next_old++]);
        bool known = next_old < space->old_count && contact_key(&old[next_old]) == key;
        touches[count] = touches[i];
        renew(space, known ? &old[next_old++] : NULL, &touches[count],
              &space->contacts.items[count]);
        if ((touches[count].flags_a | touches[count].flags_b) & (IS_DROWSY | IS_ASLEEP))
            space->sleepy.items[space->sleepy.count++] = (uint32_t)count;
        count++;
    }
    while (next_old < space->old_count) weftp_end_contact(space, &old[next_old++]);
    space->contacts.count = space->touches.count = count;
}

/* Both come from the world's allocator, so the buffer and the list can trade their memory. */
static void trade_with_buffer(Space *space, uint32_t id, Contacts *contacts) {
    weftp_Array *buffer = &space->world->arrays[id], was = *buffer;
    *buffer = (weftp_Array){contacts->items, contacts->count, contacts->capacity};
    *contacts = (Contacts){was.items, 0, was.capacity};
}

static int by_key(const void *a, const void *b) {
    uint64_t first = contact_key(a), second = contact_key(b);
    return (first > second) - (first < second);
}

/* Two bullets each find their crossing, and a crossing may be a contact already. */
void weftp_add_contacts(Space *space, Contacts *more) {
    if (!more->count) return;
    qsort(more->items, more->count, sizeof *more->items, by_key);
    size_t kept = 0;
    for (size_t i = 0; i < more->count; i++) {
        uint64_t key = contact_key(&more->items[i]);
        if (kept && key == contact_key(&more->items[kept - 1])) continue;
        if (weftp_find_contact(space->contacts.items, space->contacts.count, key)) continue;
        more->items[kept] = more->items[i];
        weftp_begin_contact(space, &more->items[kept++]);
    }
    more->count = kept;
    merge(&space->heap, space->contacts.items, space->contacts.count, more, &space->merged);
    swap(&space->merged, &space->contacts);
}

static bool is_resting(const Touch *touch) {
    return touch->flags_a & (IS_STATIC | IS_ASLEEP) && touch->flags_b & (IS_STATIC | IS_ASLEEP);
}

void weftp_shelve_resting(Space *space) {
    weft_World *world = space->world;
    Contacts *contacts = &space->contacts;
    size_t kept = contacts->count;
    for (size_t i = 0; i < space->sleepy.count && kept == contacts->count; i++)
        if (is_resting(&space->touches.items[space->sleepy.items[i]]))
            kept = space->sleepy.items[i];
    if (kept == contacts->count) return;
    space->taken.count = 0;
    for (size_t i = kept; i < contacts->count; i++) {
        if (is_resting(&space->touches.items[i]))
            (void)WEFTP_PUSH(&space->heap, space->taken, contacts->items[i]);
        else
            contacts->items[kept++] = contacts->items[i];
    }
    contacts->count = kept;
    merge(&space->heap, weft_resting_contacts_get(world), weft_resting_contacts_count(world),
          &space->taken, &space->merged);
    if (!space->heap.exhausted)
        trade_with_buffer(space, weft_resting_contacts_id(world), &space->merged);
}

void weftp_store_contacts(Space *space) {
    trade_with_buffer(space, weft_active_contacts_id(space->world), &space->contacts);
}
