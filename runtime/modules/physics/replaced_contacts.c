#include "replaced_contacts.h"

#include "body.h"
#include "contact.h"

/* Contacts are compared this many at a time, while they are the same. */
enum { CONTACTS_PER_COMPARISON = 32 };

static bool is_replaced(const PhysicsWorld *physics, bool resting) {
    const weft_World *world = physics->world;
    return weftp_is_news(world->array_tracking[contacts_id(world, resting)].stamps,
                         physics->mirror.since);
}

void weftp_note_replaced_contacts(PhysicsWorld *physics) {
    StepContacts *contacts = &physics->contacts;
    contacts->active_replaced |= is_replaced(physics, false);
    contacts->resting_replaced |= is_replaced(physics, true);
    if (physics->mirror.seen_lineage != physics->world->lineage)
        contacts->wants_shadow = contacts->has_shadow = false;
    else if (physics->mirror.seen_timeline != weft_timeline(physics->world))
        contacts->wants_shadow = true;
}

/* All that follows relies on the order, and on nothing else about what a buffer holds. */
static void drop_the_unsorted(PhysicsWorld *physics, bool resting) {
    const Contacts buffer = stored_contacts(physics->world, resting);
    size_t kept = 0;
    for (size_t i = 0; i < buffer.count; i++) {
        if (kept && !comes_before(&buffer.items[kept - 1], &buffer.items[i])) continue;
        if (kept != i) buffer.items[kept] = buffer.items[i];
        kept++;
    }
    if (kept < buffer.count) weftp_edit_contacts(physics, resting)->count = kept;
}

static void make_dirty(PhysicsWorld *physics, uint32_t collider) {
    block_of(physics, collider)->dirty |= weftp_bit(collider);
    make_lively(physics, collider);
    physics->resting_changed = true;
}

/* What is at that index now, whichever entity the contact meant. */
static void disturb_if_asleep(PhysicsWorld *physics, uint32_t index) {
    const weft_World *world = physics->world;
    if (index >= world->record_count) return;
    uint32_t id = find_row(physics, (weft_Entity){index, world->records[index].generation});
    if (id != NONE && collider_flags(physics, id) & IS_ASLEEP) make_dirty(physics, id);
}

static void disturb(PhysicsWorld *physics, const weft_Contact *contact) {
    disturb_if_asleep(physics, contact->a.index);
    disturb_if_asleep(physics, contact->b.index);
}

static void disturb_all_sleepers(PhysicsWorld *physics) {
    for (size_t number = 0; number < physics->mirror.blocks.count; number++)
        EACH_ROW(body, row_id(number, 0), physics->mirror.blocks.items[number].sleeping)
    EACH_COLLIDER(id, physics, body) make_dirty(physics, id);
}

static void disturb_differences(PhysicsWorld *physics, Contacts now, Contacts before) {
    size_t i = 0, j = 0, singly = 0;
    while (i < now.count && j < before.count) {
        const weft_Contact *a = &now.items[i], *b = &before.items[j];
        size_t many = singly ? 1 : CONTACTS_PER_COMPARISON;
        if (many <= now.count - i && many <= before.count - j && !memcmp(a, b, many * sizeof *a)) {
            i += many;
            j += many;
            singly -= singly > 0;
        } else if (!singly) {
            singly = CONTACTS_PER_COMPARISON;
        } else {
            disturb(physics, comes_before(b, a) ? b : a);
            i += !comes_before(b, a);
            j += !comes_before(a, b);
        }
    }
    for (; i < now.count; i++) disturb(physics, &now.items[i]);
    for (; j < before.count; j++) disturb(physics, &before.items[j]);
}

/* An active contact is looked at again only if its pair is found. */
static void disturb_unmoving_pairs(PhysicsWorld *physics, Contacts active) {
    for (size_t i = 0; physics->sleeper_count && i < active.count; i++) {
        uint32_t a = find_row(physics, active.items[i].a);
        if (a == NONE || is_moving(physics, a)) continue;
        uint32_t b = find_row(physics, active.items[i].b);
        if (b != NONE && !is_moving(physics, b)) disturb(physics, &active.items[i]);
    }
}

void weftp_review_replaced_contacts(PhysicsWorld *physics) {
    StepContacts *contacts = &physics->contacts;
    if (contacts->active_replaced) {
        drop_the_unsorted(physics, false);
        disturb_unmoving_pairs(physics, stored_contacts(physics->world, false));
    }
    if (contacts->resting_replaced) {
        drop_the_unsorted(physics, true);
        if (contacts->has_shadow)
            disturb_differences(physics, stored_contacts(physics->world, true), contacts->shadow);
        else
            disturb_all_sleepers(physics);
        contacts->has_shadow = false;
        physics->resting_changed = true;
    }
    contacts->active_replaced = contacts->resting_replaced = false;
}

void weftp_shadow_resting_contacts(PhysicsWorld *physics) {
    StepContacts *contacts = &physics->contacts;
    const Contacts resting = stored_contacts(physics->world, true);
    if (!contacts->wants_shadow || contacts->has_shadow ||
        !WEFTP_RESIZE(&physics->heap, contacts->shadow, resting.count))
        return;
    if (resting.count)
        memcpy(contacts->shadow.items, resting.items, resting.count * sizeof *resting.items);
    contacts->has_shadow = true;
}
