/* Finding islands, waking them and putting them to sleep. */
#include "island.h"

#include "contact_constraint.h"
#include "fingerprint.h"
#include "joint.h"
#include "narrow_phase.h"
#include "sleep.h"

enum {
    ISLAND_ACTIVE = 1,       /* must wake, or stay awake */
    ISLAND_SUPPORTED = 2,    /* touches something that does not move */
    ISLAND_NEEDS_SUPPORT = 4 /* has weight, or is drifting */
};

static IslandNode *island_of(const PhysicsWorld *physics, uint32_t body) {
    IslandNode *nodes = physics->island_nodes.items;
    while (nodes[body].parent != body) {
        nodes[body].parent = nodes[nodes[body].parent].parent; /* halves the path */
        body = nodes[body].parent;
    }
    return &nodes[body];
}

static void join_islands(const PhysicsWorld *physics, uint32_t a, uint32_t b) {
    assert(body_flags(physics, a) & body_flags(physics, b) & (IS_ASLEEP | IS_SLEEP_CANDIDATE));
    IslandNode *first = island_of(physics, a), *second = island_of(physics, b);
    IslandNode *root = first < second ? first : second, *other = first < second ? second : first;
    root->flags |= other->flags;
    other->parent = root->parent;
}

/* Makes a body an island of its own, and lists it in physics->ids. */
static void start_island(PhysicsWorld *physics, uint32_t body, uint32_t flags) {
    physics->island_nodes.items[body] = (IslandNode){body, flags};
    (void)WEFTP_PUSH(&physics->heap, physics->ids, body);
}

/* False for NONE too. */
static bool is_asleep(const PhysicsWorld *physics, uint32_t collider) {
    return collider != NONE && collider_flags(physics, collider) & IS_ASLEEP;
}

/* Whether a collider's body keeps what is joined to it from sleeping. False for NONE. */
static bool is_active(const PhysicsWorld *physics, uint32_t collider) {
    return collider != NONE && (is_awake_dynamic(collider_flags(physics, collider)) ||
                                !is_motionless(velocity_of(physics, body_of(physics, collider))));
}

static void request_waking(PhysicsWorld *physics, uint32_t a, uint32_t b) {
    if (is_asleep(physics, a))
        (void)WEFTP_PUSH(&physics->heap, physics->bodies_to_wake, body_of(physics, a));
    if (is_asleep(physics, b))
        (void)WEFTP_PUSH(&physics->heap, physics->bodies_to_wake, body_of(physics, b));
}

static void find_changed_contacts(PhysicsWorld *physics) {
    for (size_t i = 0; i < physics->contacts.old_count; i++) {
        const weft_Contact *contact = &physics->contacts.old[i];
        if (!contact->fingerprint) continue;
        uint32_t a = find_row(physics, contact->a), b = find_row(physics, contact->b);
        if (!is_asleep(physics, a) && !is_asleep(physics, b)) continue;
        if (a == NONE || b == NONE || is_active(physics, a) || is_active(physics, b) ||
            !may_collide(physics, a, b) ||
            contact->fingerprint != weftp_pair_fingerprint(physics, a, b))
            request_waking(physics, a, b);
    }
}

static void find_new_contacts(PhysicsWorld *physics, const Keys *keys) {
    for (size_t i = 0; i < keys->count; i++) {
        uint64_t key = keys->items[i];
        uint32_t a = row_at_index(physics, (uint32_t)(key >> 32));
        uint32_t b = row_at_index(physics, (uint32_t)key);
        if ((collider_flags(physics, a) | collider_flags(physics, b)) & IS_SENSOR) continue;
        const weft_Contact *old =
            weftp_find_contact(physics->contacts.old, physics->contacts.old_count, key);
        if ((!old || !old->fingerprint) && weftp_makes_contact(physics, key))
            request_waking(physics, a, b);
    }
}

/* A change to the joint itself is in the fingerprints of its bodies. */
static void find_pulled_sleepers(PhysicsWorld *physics) {
    for (size_t i = 0; i < physics->joints.list.count; i++) {
        const Joint *joint = &physics->joints.list.items[i];
        bool a_sleeps = is_asleep(physics, joint->a);
        if (a_sleeps == is_asleep(physics, joint->b)) continue;
        uint32_t other = a_sleeps ? joint->b : joint->a;
        if (is_active(physics, other) ||
            joint->load->fingerprint != weftp_anchor_fingerprint(physics, other))
            request_waking(physics, joint->a, joint->b);
    }
}

static void join_sleepers(const PhysicsWorld *physics, const weft_Contact *contacts, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (!contacts[i].fingerprint) continue;
        uint32_t a = find_row(physics, contacts[i].a), b = find_row(physics, contacts[i].b);
        if (is_asleep(physics, a) && is_asleep(physics, b))
            join_islands(physics, body_of(physics, a), body_of(physics, b));
    }
}

static void build_sleeping_islands(PhysicsWorld *physics) {
    physics->ids.count = 0;
    for (size_t number = 0; number < physics->mirror.blocks.count; number++)
        EACH_BIT (row, physics->mirror.blocks.items[number].sleeping)
            start_island(physics, row_id(number, row), 0);
    join_sleepers(physics, physics->contacts.old, physics->contacts.old_count);
    const Contacts resting = stored_contacts(physics->world, true);
    join_sleepers(physics, resting.items, resting.count);
    for (size_t i = 0; i < physics->joints.list.count; i++) {
        const Joint *joint = &physics->joints.list.items[i];
        if (is_asleep(physics, joint->a) && is_asleep(physics, joint->b))
            join_islands(physics, joint->a, joint->b);
    }
}

/* The woken have not moved, so their contacts are their pairs. */
static void add_keys_of_woken(PhysicsWorld *physics) {
    weftp_take_resting_contacts(physics);
    for (size_t i = 0; i < physics->contacts.taken.count; i++) {
        const weft_Contact *contact = &physics->contacts.taken.items[i];
        if (has_shape(physics, find_row(physics, contact->a)) &&
            has_shape(physics, find_row(physics, contact->b)) &&
            contact->a.index < contact->b.index)
            (void)WEFTP_PUSH(&physics->heap, physics->shares->found, contact_key(contact));
    }
}

void weftp_wake_islands(PhysicsWorld *physics) {
    if (!physics->sleeper_count) return;
    physics->bodies_to_wake.count = 0;
    find_changed_contacts(physics);
    for (int member = 0; member < physics->crew.size; member++)
        find_new_contacts(physics, &physics->shares[member].with_sleepers);
    find_pulled_sleepers(physics);
    if (!physics->bodies_to_wake.count) return;
    build_sleeping_islands(physics);
    for (size_t i = 0; i < physics->bodies_to_wake.count; i++)
        island_of(physics, physics->bodies_to_wake.items[i])->flags = ISLAND_ACTIVE;
    for (size_t i = 0; i < physics->ids.count; i++) {
        uint32_t body = physics->ids.items[i];
        if (!(island_of(physics, body)->flags & ISLAND_ACTIVE)) continue;
        weftp_set_asleep(physics, body, false);
        *sleep_of(physics, body) = (weft_Sleep){0};
    }
    add_keys_of_woken(physics);
}

static bool needs_support(const PhysicsWorld *physics, uint32_t body) {
    float gravity_scale = COMPONENT(weft_Body, physics, body, COMPONENT_BODY)->gravity_scale;
    return !is_zero(scale(physics->gravity, gravity_scale)) ||
           !is_still(body_at(physics, body), velocity_of(physics, body), UNSUPPORTED_SLEEP_SPEED);
}

/* For two bodies that a contact or a joint links, if either is a candidate. */
static void link_candidates(const PhysicsWorld *physics, uint32_t a, uint32_t b, bool restless,
                            bool supports) {
    bool a_is_candidate = side_flags(physics, a) & IS_SLEEP_CANDIDATE;
    bool b_is_candidate = side_flags(physics, b) & IS_SLEEP_CANDIDATE;
    if (!a_is_candidate && !b_is_candidate) return;
    if (a_is_candidate && b_is_candidate) join_islands(physics, a, b);
    IslandNode *island = island_of(physics, a_is_candidate ? a : b);
    if (restless) island->flags |= ISLAND_ACTIVE;
    if (a_is_candidate && b_is_candidate) return;
    if (is_active(physics, a_is_candidate ? b : a)) island->flags |= ISLAND_ACTIVE;
    if (supports) island->flags |= ISLAND_SUPPORTED;
}

static void build_candidate_islands(PhysicsWorld *physics) {
    physics->ids.count = 0;
    for (size_t n = 0; n < physics->mirror.lively.count; n++) {
        uint32_t first = lively_row(physics, n);
        EACH_ROW(body, first, block_of(physics, first)->awake)
        if (body_flags(physics, body) & IS_SLEEP_CANDIDATE)
            start_island(physics, body, needs_support(physics, body) ? ISLAND_NEEDS_SUPPORT : 0);
    }
    const StepContacts *contacts = &physics->contacts;
    for (size_t i = 0; i < contacts->near_sleep.count; i++) {
        const Edge *edge = &contacts->edges.items[contacts->near_sleep.items[i]];
        const weft_Contact *contact = &contacts->current.items[contacts->near_sleep.items[i]];
        if (contact->sensor) continue;
        bool conveyed =
            contact->touching && contacts->collisions.items[edge->collision].surface_speed != 0;
        link_candidates(physics, edge->a, edge->b, edge->traits & EDGE_UNSTEADY || conveyed,
                        contact->touching);
    }
    for (size_t i = 0; i < physics->joints.list.count; i++) {
        const Joint *joint = &physics->joints.list.items[i];
        link_candidates(physics, joint->a, joint->b,
                        is_running(&joint->spec.along) || is_running(&joint->spec.turning), true);
    }
}

static bool may_fall_asleep(const IslandNode *island) {
    if (island->flags & ISLAND_ACTIVE) return false;
    return island->flags & ISLAND_SUPPORTED || !(island->flags & ISLAND_NEEDS_SUPPORT);
}

/* Also keeps the sleepers' contacts from the solver. */
static void fingerprint_links(PhysicsWorld *physics) {
    const StepContacts *contacts = &physics->contacts;
    for (size_t i = 0; i < contacts->near_sleep.count; i++) {
        Edge *edge = &contacts->edges.items[contacts->near_sleep.items[i]];
        weft_Contact *contact = &contacts->current.items[contacts->near_sleep.items[i]];
        if (contact->sensor || !(is_asleep(physics, edge->a) || is_asleep(physics, edge->b)))
            continue;
        stop_pushing(edge);
        if (edge->traits & EDGE_OF_PIECES) continue;
        contact->fingerprint = weftp_pair_fingerprint(physics, collider_a(physics, contact),
                                                      collider_b(physics, contact));
    }
    for (size_t i = 0; i < physics->joints.list.count; i++) {
        const Joint *joint = &physics->joints.list.items[i];
        bool a_sleeps = is_asleep(physics, joint->a);
        if (a_sleeps != is_asleep(physics, joint->b))
            joint->load->fingerprint =
                weftp_anchor_fingerprint(physics, a_sleeps ? joint->b : joint->a);
    }
}

void weftp_put_islands_to_sleep(PhysicsWorld *physics) {
    if (!physics->sleep_candidate_count) return;
    build_candidate_islands(physics);
    assert(physics->heap.exhausted || physics->ids.count == physics->sleep_candidate_count);
    uint32_t sleepers_before = physics->sleeper_count;
    for (size_t i = 0; i < physics->ids.count; i++) {
        uint32_t body = physics->ids.items[i];
        weftp_set_body_flag(physics, body, IS_SLEEP_CANDIDATE, false);
        if (!may_fall_asleep(island_of(physics, body))) continue;
        write_velocity(physics, body, (Motion){0});
        *sleep_of(physics, body) =
            (weft_Sleep){.asleep = true, .fingerprint = weftp_body_fingerprint(physics, body)};
        weftp_set_asleep(physics, body, true);
    }
    if (physics->sleeper_count != sleepers_before) fingerprint_links(physics);
}
