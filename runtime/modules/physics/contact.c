/* Carrying contacts from one step to the next, and sending their events. */
#include "contact.h"

#include <stdlib.h>

#include "narrow_phase.h"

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

static bool is_undisturbed(const PhysicsWorld *physics, uint32_t id) {
    return id != NONE && !is_moving(physics, id) && !is_in(block_of(physics, id)->dirty, id);
}

/* After a rollback only sleepers are dirty, so a contact without one has to be caught as such. */
static bool still_rests(const PhysicsWorld *physics, const weft_Contact *contact) {
    uint32_t a = find_row(physics, contact->a), b = find_row(physics, contact->b);
    return is_undisturbed(physics, a) && is_undisturbed(physics, b) &&
           (collider_flags(physics, a) | collider_flags(physics, b)) & IS_ASLEEP;
}

void weftp_take_resting_contacts(PhysicsWorld *physics) {
    StepContacts *contacts = &physics->contacts;
    size_t count = weft_resting_contacts_count(physics->world), kept = 0;
    weft_Contact *resting = weft_resting_contacts_mut(physics->world);
    contacts->taken.count = 0;
    for (size_t i = 0; i < count; i++) {
        if (still_rests(physics, &resting[i])) {
            if (kept != i) resting[kept] = resting[i];
            kept++;
        } else {
            (void)WEFTP_PUSH(&physics->heap, contacts->taken, resting[i]);
        }
    }
    if (!contacts->taken.count) return;
    weft_resting_contacts_resize(physics->world, kept);
    merge(&physics->heap, contacts->old, contacts->old_count, &contacts->taken, &contacts->merged);
    swap(&contacts->merged, &contacts->old_store);
    contacts->old = contacts->old_store.items;
    contacts->old_count = contacts->old_store.count;
}

static void collide_task(void *context, size_t task, int worker) {
    (void)worker;
    weftp_collide_keys(context, task * PAIRS_PER_TASK, PAIRS_PER_TASK);
}

void weftp_begin_contact(PhysicsWorld *physics, weft_Contact *contact) {
    assert(!contact->touching);
    contact->touching = true;
    weft_ContactBegin event = {contact->a,      contact->b,       contact->point,
                               contact->normal, contact->impulse, contact->sensor};
    weft_ContactBegin_emit(weft_outbox(physics->world), event);
}

void weftp_end_contact(PhysicsWorld *physics, const weft_Contact *contact) {
    if (!contact->touching) return;
    weft_ContactEnd event = {contact->a,      contact->b,       contact->point,
                             contact->normal, contact->impulse, contact->sensor};
    weft_ContactEnd_emit(weft_outbox(physics->world), event);
}

static inline void mark_solved(PhysicsWorld *physics, uint32_t body) {
    block_of(physics, body)->solved |= weftp_bit(body);
}

/* old is the contact that had the same key in the last step, or NULL. */
static WEFT_INLINE void renew(PhysicsWorld *physics, const weft_Contact *old, Collision *collision,
                              weft_Contact *contact) {
    const Manifold *manifold = &collision->manifold;
    weft_Entity first = entity_of(physics, collision->a), second = entity_of(physics, collision->b);
    bool sensor = either_flags(collision) & IS_SENSOR;
    float separation = least_separation(manifold), margin = collision->margin;
    if (old && weft_same(old->a, first) && weft_same(old->b, second) && old->sensor == sensor) {
        *contact = *old;
        collision->unsteady = fabsf(separation - old->separation) > SEPARATION_JUMP * margin;
        if (WEFT_RARELY(dot(old->normal, manifold->normal) < WARM_START_MIN_COSINE))
            clear_warm_start(contact);
        if (old->touching && separation > TOUCH_END_GAP * margin) {
            weftp_end_contact(physics, old);
            contact->touching = false;
        }
    } else {
        if (old) weftp_end_contact(physics, old);
        *contact = (weft_Contact){.a = first, .b = second, .sensor = sensor};
        collision->unsteady = true;
    }
    contact->point =
        add(collision->origin, deepest_point(manifold, FLAT_CONTACT_TOLERANCE * margin));
    contact->normal = manifold->normal;
    contact->separation = separation;
    if (!(either_flags(collision) & IS_ASLEEP)) contact->fingerprint = 0;
    if (sensor) {
        if (!contact->touching) weftp_begin_contact(physics, contact);
        return;
    }
    if (collision->flags_a & IS_DYNAMIC) mark_solved(physics, body_a(physics, collision));
    if (collision->flags_b & IS_DYNAMIC) mark_solved(physics, body_b(physics, collision));
}

void weftp_update_contacts(PhysicsWorld *physics) {
    BroadPhase *broad_phase = &physics->broad_phase;
    StepContacts *contacts = &physics->contacts;
    weftp_Heap *heap = &physics->heap;
    int bits = 1;
    while (bits < 32 && physics->world->record_count >> bits) bits++;
    weftp_sort_keys(heap, &broad_phase->keys, &broad_phase->spare_keys, bits);
    size_t pairs = broad_phase->keys.count, count = 0, next_old = 0;
    if (heap->exhausted || !WEFTP_RESERVE(heap, contacts->collisions, pairs) ||
        !WEFTP_RESERVE(heap, contacts->current, pairs) ||
        !WEFTP_RESERVE(heap, contacts->near_sleep, pairs))
        return;
    /* One thread works out a few pairs at a time, and merges them while they are in its cache. */
    size_t tasks = (pairs + PAIRS_PER_TASK - 1) / PAIRS_PER_TASK;
    bool threaded = tasks >= MIN_NARROW_PHASE_TASKS && weft_thread_count(physics->world) > 1;
    if (threaded) weft_parallel_for(physics->world, tasks, collide_task, physics);

    contacts->near_sleep.count = 0;
    const weft_Contact *old = contacts->old;
    Collision *collisions = contacts->collisions.items;
    for (size_t i = 0; i < pairs; i++) {
        if (!threaded && i % PAIRS_IN_CACHE == 0) weftp_collide_keys(physics, i, PAIRS_IN_CACHE);
        if (!collisions[i].manifold.count) continue;
        uint64_t key = broad_phase->keys.items[i];
        assert(i == 0 || broad_phase->keys.items[i - 1] < key);
        while (next_old < contacts->old_count && contact_key(&old[next_old]) < key)
            weftp_end_contact(physics, &old[next_old++]);
        bool known = next_old < contacts->old_count && contact_key(&old[next_old]) == key;
        collisions[count] = collisions[i];
        renew(physics, known ? &old[next_old++] : NULL, &collisions[count],
              &contacts->current.items[count]);
        if (either_flags(&collisions[count]) & (IS_SLEEP_CANDIDATE | IS_ASLEEP))
            contacts->near_sleep.items[contacts->near_sleep.count++] = (uint32_t)count;
        count++;
    }
    while (next_old < contacts->old_count) weftp_end_contact(physics, &old[next_old++]);
    contacts->current.count = contacts->collisions.count = count;
}

/* Both come from the world's allocator, so the buffer and the list can trade their memory. */
static void trade_with_buffer(PhysicsWorld *physics, uint32_t id, Contacts *contacts) {
    weftp_Array *buffer = &physics->world->arrays[id], was = *buffer;
    *buffer = (weftp_Array){contacts->items, contacts->count, contacts->capacity};
    *contacts = (Contacts){was.items, 0, was.capacity};
}

static int by_key(const void *a, const void *b) {
    uint64_t first = contact_key(a), second = contact_key(b);
    return (first > second) - (first < second);
}

/* Two bullets each find their crossing, and a crossing may be a contact already. */
void weftp_add_contacts(PhysicsWorld *physics, Contacts *more) {
    StepContacts *contacts = &physics->contacts;
    if (!more->count) return;
    qsort(more->items, more->count, sizeof *more->items, by_key);
    size_t kept = 0;
    for (size_t i = 0; i < more->count; i++) {
        uint64_t key = contact_key(&more->items[i]);
        if (kept && key == contact_key(&more->items[kept - 1])) continue;
        if (weftp_find_contact(contacts->current.items, contacts->current.count, key)) continue;
        more->items[kept] = more->items[i];
        weftp_begin_contact(physics, &more->items[kept++]);
    }
    more->count = kept;
    merge(&physics->heap, contacts->current.items, contacts->current.count, more,
          &contacts->merged);
    swap(&contacts->merged, &contacts->current);
}

static bool is_resting(const Collision *collision) {
    return collision->flags_a & (IS_STATIC | IS_ASLEEP) &&
           collision->flags_b & (IS_STATIC | IS_ASLEEP);
}

void weftp_store_resting_contacts(PhysicsWorld *physics) {
    StepContacts *contacts = &physics->contacts;
    weft_World *world = physics->world;
    size_t kept = contacts->current.count;
    for (size_t i = 0; i < contacts->near_sleep.count && kept == contacts->current.count; i++)
        if (is_resting(&contacts->collisions.items[contacts->near_sleep.items[i]]))
            kept = contacts->near_sleep.items[i];
    if (kept == contacts->current.count) return;
    contacts->taken.count = 0;
    for (size_t i = kept; i < contacts->current.count; i++) {
        if (is_resting(&contacts->collisions.items[i]))
            (void)WEFTP_PUSH(&physics->heap, contacts->taken, contacts->current.items[i]);
        else
            contacts->current.items[kept++] = contacts->current.items[i];
    }
    contacts->current.count = kept;
    merge(&physics->heap, weft_resting_contacts_get(world), weft_resting_contacts_count(world),
          &contacts->taken, &contacts->merged);
    if (!physics->heap.exhausted)
        trade_with_buffer(physics, weft_resting_contacts_id(world), &contacts->merged);
}

void weftp_store_active_contacts(PhysicsWorld *physics) {
    trade_with_buffer(physics, weft_active_contacts_id(physics->world), &physics->contacts.current);
}

void weftp_release_contacts(PhysicsWorld *physics) {
    StepContacts *contacts = &physics->contacts;
    WEFTP_RELEASE(&physics->heap, contacts->current);
    WEFTP_RELEASE(&physics->heap, contacts->collisions);
    WEFTP_RELEASE(&physics->heap, contacts->near_sleep);
    WEFTP_RELEASE(&physics->heap, contacts->old_store);
    WEFTP_RELEASE(&physics->heap, contacts->taken);
    WEFTP_RELEASE(&physics->heap, contacts->merged);
}
