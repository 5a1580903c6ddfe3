/* Keeping contacts in their two buffers from one step to the next. */
#include "contact.h"

size_t weftp_contact_place(const weft_Contact *contacts, size_t count, uint64_t key) {
    size_t low = 0, high = count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (contact_key(&contacts[middle]) < key)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

const weft_Contact *weftp_find_contact(const weft_Contact *contacts, size_t count, uint64_t key) {
    size_t place = weftp_contact_place(contacts, count, key);
    return place < count && contact_key(&contacts[place]) == key ? &contacts[place] : NULL;
}

static void copy_contacts(weft_Contact *to, const weft_Contact *from, size_t first, size_t end) {
    if (first < end) memmove(to, from + first, (end - first) * sizeof *to);
}

/* Merges two sorted lists into a third. The second is mostly the shorter. */
static void merge(weftp_Heap *heap, const weft_Contact *first, size_t count, const Contacts *second,
                  Contacts *into) {
    into->count = 0;
    if (!WEFTP_RESIZE(heap, *into, count + second->count) || !into->count) return;
    size_t copied = 0;
    for (size_t j = 0; j < second->count; j++) {
        size_t end = copied;
        while (end < count && !comes_before(&second->items[j], &first[end])) end++;
        copy_contacts(into->items + copied + j, first, copied, end);
        into->items[end + j] = second->items[j];
        copied = end;
    }
    copy_contacts(into->items + copied + second->count, first, copied, count);
}

static void swap(Contacts *a, Contacts *b) {
    Contacts was_a = *a;
    *a = *b;
    *b = was_a;
}

weftp_Array *weftp_edit_contacts(PhysicsWorld *physics, bool resting) {
    weft_World *world = physics->world;
    uint32_t id = contacts_id(world, resting);
    weftp_stamp_own_write(world, &world->array_tracking[id].stamps);
    if (resting) physics->contacts.has_shadow = false;
    return &world->arrays[id];
}

static bool is_undisturbed(const PhysicsWorld *physics, uint32_t id) {
    return id != NONE && !is_moving(physics, id) && !is_in(block_of(physics, id)->dirty, id);
}

/* After a load only sleepers are dirty, so a contact without one has to be caught as such. */
static bool still_rests(const PhysicsWorld *physics, const weft_Contact *contact) {
    uint32_t a = find_row(physics, contact->a), b = find_row(physics, contact->b);
    return is_undisturbed(physics, a) && is_undisturbed(physics, b) &&
           (collider_flags(physics, a) | collider_flags(physics, b)) & IS_ASLEEP;
}

void weftp_take_resting_contacts(PhysicsWorld *physics) {
    StepContacts *contacts = &physics->contacts;
    const Contacts buffer = stored_contacts(physics->world, true);
    weft_Contact *resting = buffer.items;
    size_t kept = 0;
    contacts->taken.count = 0;
    for (size_t i = 0; i < buffer.count; i++) {
        if (still_rests(physics, &resting[i])) {
            if (kept != i) resting[kept] = resting[i];
            kept++;
        } else {
            (void)WEFTP_PUSH(&physics->heap, contacts->taken, resting[i]);
        }
    }
    if (kept == buffer.count) return;
    weftp_edit_contacts(physics, true)->count = kept;
    merge(&physics->heap, contacts->old, contacts->old_count, &contacts->taken, &contacts->merged);
    swap(&contacts->merged, &contacts->old_store);
    contacts->old = contacts->old_store.items;
    contacts->old_count = contacts->old_store.count;
}

void weftp_take_old_contacts(PhysicsWorld *physics) {
    const Contacts active = stored_contacts(physics->world, false);
    physics->contacts.old = active.items;
    physics->contacts.old_count = active.count;
    if (physics->resting_changed) weftp_take_resting_contacts(physics);
}

/* Both come from the world's allocator, so the buffer and the list can trade their memory. */
static void trade_with_buffer(weftp_Array *buffer, Contacts *contacts) {
    weftp_Array was = *buffer;
    *buffer = (weftp_Array){contacts->items, contacts->count, contacts->capacity};
    *contacts = (Contacts){was.items, 0, was.capacity};
}

static bool mark_resting(PhysicsWorld *physics) {
    const StepContacts *contacts = &physics->contacts;
    bool any = false;
    for (size_t i = 0; i < contacts->near_sleep.count; i++) {
        Edge *edge = &contacts->edges.items[contacts->near_sleep.items[i]];
        if (is_moving(physics, edge->a) || is_moving(physics, edge->b)) continue;
        edge->traits |= EDGE_RESTING;
        any = true;
    }
    return any;
}

static void store_resting(PhysicsWorld *physics) {
    StepContacts *contacts = &physics->contacts;
    weft_Contact *current = contacts->current.items;
    size_t kept = 0;
    contacts->taken.count = 0;
    for (const Share *share = physics->shares; share < physics->shares + physics->crew.size;
         share++) {
        for (size_t i = share->first; i < share->first + share->count; i++) {
            if (contacts->edges.items[i].traits & EDGE_RESTING)
                (void)WEFTP_PUSH(&physics->heap, contacts->taken, current[i]);
            else
                current[kept++] = current[i];
        }
    }
    contacts->current.count = kept;
    weftp_Array *resting = weftp_edit_contacts(physics, true);
    merge(&physics->heap, resting->items, resting->count, &contacts->taken, &contacts->merged);
    if (!physics->heap.exhausted) trade_with_buffer(resting, &contacts->merged);
}

static void pack_part(void *context, int member) {
    PhysicsWorld *physics = context;
    const Share *share = &physics->shares[member];
    copy_contacts(physics->contacts.merged.items + share->packed, physics->contacts.current.items,
                  share->first, share->first + share->count);
}

void weftp_pack_contacts(PhysicsWorld *physics) {
    StepContacts *contacts = &physics->contacts;
    if (mark_resting(physics)) {
        store_resting(physics);
        return;
    }
    size_t count = 0;
    for (Share *share = physics->shares; share < physics->shares + physics->crew.size; share++) {
        share->packed = count;
        count += share->count;
    }
    if (count > physics->shares->count && WEFTP_RESERVE(&physics->heap, contacts->merged, count)) {
        weftp_run_crew(physics, pack_part);
        swap(&contacts->merged, &contacts->current);
    }
    contacts->current.count = count;
}

void weftp_add_contacts(PhysicsWorld *physics, const Contacts *more) {
    Contacts *current = &physics->contacts.current;
    size_t end = current->count;
    if (!more->count || !WEFTP_RESIZE(&physics->heap, *current, end + more->count)) return;
    for (size_t j = more->count; j-- > 0;) {
        size_t place = weftp_contact_place(current->items, end, contact_key(&more->items[j]));
        copy_contacts(current->items + place + j + 1, current->items, place, end);
        current->items[place + j] = more->items[j];
        end = place;
    }
}

void weftp_store_active_contacts(PhysicsWorld *physics) {
    if (physics->contacts.current.count || stored_contacts(physics->world, false).count)
        trade_with_buffer(weftp_edit_contacts(physics, false), &physics->contacts.current);
}

void weftp_release_contacts(PhysicsWorld *physics) {
    StepContacts *contacts = &physics->contacts;
    WEFTP_RELEASE(&physics->heap, contacts->current);
    WEFTP_RELEASE(&physics->heap, contacts->edges);
    WEFTP_RELEASE_ALIGNED(&physics->heap, contacts->collisions);
    WEFTP_RELEASE(&physics->heap, contacts->near_sleep);
    WEFTP_RELEASE(&physics->heap, contacts->bouncy);
    WEFTP_RELEASE(&physics->heap, contacts->wall_links);
    WEFTP_RELEASE(&physics->heap, contacts->late);
    WEFTP_RELEASE(&physics->heap, contacts->shadow);
    WEFTP_RELEASE(&physics->heap, contacts->old_store);
    WEFTP_RELEASE(&physics->heap, contacts->taken);
    WEFTP_RELEASE(&physics->heap, contacts->merged);
}
