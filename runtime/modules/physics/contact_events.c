/* Deciding when contacts begin, and sending their events. */
#include <stdlib.h>

#include "contact.h"

static void begin(PhysicsWorld *physics, weft_Contact *contact) {
    assert(!contact->touching);
    contact->touching = true;
    weft_ContactBegin event = {contact->a,      contact->b,       contact->point,
                               contact->normal, contact->impulse, contact->sensor};
    weft_ContactBegin_emit(weft_outbox(physics->world), event);
}

void weftp_end_contact(PhysicsWorld *physics, const weft_Contact *contact) {
    assert(contact->touching);
    weft_ContactEnd event = {contact->a,      contact->b,       contact->point,
                             contact->normal, contact->impulse, contact->sensor};
    weft_ContactEnd_emit(weft_outbox(physics->world), event);
}

/* False if none of its pieces pushes. */
static bool sum_up_pieces(const StepContacts *contacts, size_t whole) {
    float impulse = 0;
    bool pushes = false;
    for (size_t i = whole + 1;
         i < contacts->edges.count && contacts->edges.items[i].traits & EDGE_OF_PIECES; i++) {
        if (!(contacts->edges.items[i].traits & EDGE_PUSHES)) continue;
        impulse += contacts->current.items[i].impulse;
        pushes = true;
    }
    if (pushes) contacts->current.items[whole].impulse = impulse;
    return pushes;
}

/* A character's waits until it has moved, which may show a harder hit. */
static void begin_if_touching(PhysicsWorld *physics, weft_Contact *contact, uint32_t traits) {
    if (traits & EDGE_OF_CHARACTER && !contact->sensor) {
        if (contact->impulse > 0 || contact->separation <= CHARACTER_TOUCH_GAP)
            (void)WEFTP_PUSH(&physics->heap, physics->contacts.late, *contact);
    } else if (contact->sensor || contact->impulse > 0 || contact->separation <= 0) {
        begin(physics, contact);
    } else if (contact->separation <= TOUCH_BEGIN_GAP * 2 * MAX_MARGIN) {
        float margin = collider_of(physics, collider_a(physics, contact))->margin +
                       collider_of(physics, collider_b(physics, contact))->margin;
        if (contact->separation <= TOUCH_BEGIN_GAP * margin) begin(physics, contact);
    }
}

void weftp_begin_contacts(PhysicsWorld *physics) {
    const StepContacts *contacts = &physics->contacts;
    if (!(contacts->traits & (EDGE_MAY_BEGIN | EDGE_OF_WHOLE))) return;
    /* They are picked out without a branch, which would mostly be mispredicted. */
    for (size_t first = 0; first < contacts->edges.count; first += PAIRS_IN_CACHE) {
        size_t end = first + PAIRS_IN_CACHE < contacts->edges.count ? first + PAIRS_IN_CACHE
                                                                    : contacts->edges.count;
        uint32_t picked[PAIRS_IN_CACHE], count = 0;
        for (size_t i = first; i < end; i++) {
            picked[count] = (uint32_t)i;
            count += (contacts->edges.items[i].traits & (EDGE_MAY_BEGIN | EDGE_OF_WHOLE)) != 0;
        }
        for (uint32_t n = 0; n < count; n++) PREFETCH(&contacts->current.items[picked[n]].impulse);
        for (uint32_t n = 0; n < count; n++) {
            uint32_t traits = contacts->edges.items[picked[n]].traits;
            if (traits & EDGE_OF_WHOLE && !sum_up_pieces(contacts, picked[n])) continue;
            if (traits & EDGE_MAY_BEGIN)
                begin_if_touching(physics, &contacts->current.items[picked[n]], traits);
        }
    }
}

/* By key, and then the hardest first. It tells any two apart that differ in what an event shows. */
static int by_key(const void *first, const void *second) {
    const weft_Contact *a = first, *b = second;
    if (contact_key(a) != contact_key(b)) return contact_key(a) < contact_key(b) ? -1 : 1;
    const float of_a[] = {a->impulse,  a->point.x,  a->point.y,
                          a->normal.x, a->normal.y, a->separation};
    const float of_b[] = {b->impulse,  b->point.x,  b->point.y,
                          b->normal.x, b->normal.y, b->separation};
    for (size_t i = 0; i < sizeof of_a / sizeof *of_a; i++) {
        uint32_t bits_a, bits_b;
        memcpy(&bits_a, &of_a[i], sizeof bits_a);
        memcpy(&bits_b, &of_b[i], sizeof bits_b);
        if (bits_a != bits_b) return bits_a > bits_b ? -1 : 1;
    }
    return 0;
}

/* A pair may have been found from both its sides, and may have a contact already. */
void weftp_begin_late_contacts(PhysicsWorld *physics) {
    Contacts *late = &physics->contacts.late, *current = &physics->contacts.current;
    const Contacts resting = stored_contacts(physics->world, true);
    if (!late->count) return;
    qsort(late->items, late->count, sizeof *late->items, by_key);
    size_t kept = 0;
    uint64_t last_key = 0; /* no pair has it */
    for (size_t i = 0; i < late->count; i++) {
        weft_Contact found = late->items[i];
        uint64_t key = contact_key(&found);
        if (key == last_key || weftp_find_contact(resting.items, resting.count, key)) continue;
        last_key = key;
        weft_Contact *known =
            (weft_Contact *)weftp_find_contact(current->items, current->count, key);
        if (!known) {
            late->items[kept] = found;
            begin(physics, &late->items[kept++]);
        } else if (!known->touching) {
            known->point = found.point;
            known->normal = found.normal;
            known->impulse = found.impulse;
            begin(physics, known);
        }
    }
    late->count = kept;
    weftp_add_contacts(physics, late);
}
