/* Making a step's contacts: sorting its pairs, colliding them, and matching the last step's. Each
 * member of the crew does all three for a range of entity indices. */
#include "body.h"
#include "contact.h"
#include "narrow_phase.h"

typedef struct Updater {
    const PhysicsWorld *physics;
    Share *share;
    const weft_Contact *old, *old_end; /* those not yet matched */
    weft_Contact *contacts;
    Edge *edges;
    uint32_t next;           /* contact */
    uint32_t next_for_piece; /* collision */
    uint32_t traits;
} Updater;

/* Two colliders, or two of their pieces, and what the narrow phase has found for them. */
typedef struct Meeting {
    uint32_t a, b;
    uint16_t piece_a, piece_b;
    Collision *collision;
} Meeting;

static void end_old(Updater *updater, const weft_Contact *old) {
    Share *share = updater->share;
    if (old->touching)
        (void)WEFTP_PUSH(&share->heap, share->ended,
                         (uint32_t)(old - updater->physics->contacts.old));
}

static const weft_Contact no_contact;

/* The last step's contact of the same two, or no_contact. Those that it passes have ended. */
static WEFT_INLINE const weft_Contact *find_old(Updater *updater, Meeting meeting, bool sensor) {
    weft_Entity a = entity_of(updater->physics, meeting.a),
                b = entity_of(updater->physics, meeting.b);
    uint64_t key = (uint64_t)a.index << 32 | b.index;
    uint32_t pieces = (uint32_t)meeting.piece_a << 16 | meeting.piece_b;
    for (; updater->old != updater->old_end; end_old(updater, updater->old++)) {
        const weft_Contact *old = updater->old;
        if (contact_key(old) < key) continue;
        if (contact_key(old) > key) break;
        if (!WEFT_RARELY((old->a.generation ^ a.generation) | (old->b.generation ^ b.generation) |
                         (pieces_key(old) ^ pieces) | (old->sensor ^ sensor)))
            return updater->old++;
        if (pieces_key(old) > pieces) break;
    }
    return &no_contact;
}

static float separation_of(const Collision *collision) {
    return lesser(collision->separations[0], collision->separations[1]);
}

/* normal points out of the platform. Another collider is held if it was already, or if it is no
 * deeper than it could have come in one step from the solid side. */
static bool passes_through(const PhysicsWorld *physics, uint32_t platform, uint32_t other,
                           Vec normal, const Collision *collision, bool was_held) {
    if (!(collider_flags(physics, platform) & IS_ONE_WAY)) return false;
    if (!blocks_along(physics, platform, normal)) return true;
    uint32_t body = body_of(physics, other), deck = body_of(physics, platform);
    if (body_flags(physics, body) & IS_CHARACTER &&
        COMPONENT(weft_Character, physics, body, COMPONENT_CHARACTER)->drop_through)
        return true;
    Vec under =
        motion_at(velocity_of(physics, deck), sub(collision->point, pivot_of(physics, deck)));
    float travel = dot(sub(under, velocity_of(physics, body).linear), normal) * physics->dt;
    float margin = collider_of(physics, other)->margin;
    return !was_held &&
           (travel < -margin || -separation_of(collision) > margin + greater(travel, 0));
}

static bool is_passing(const PhysicsWorld *physics, Meeting meeting, bool was_touching) {
    const Collision *collision = meeting.collision;
    int either = collider_flags(physics, meeting.a) | collider_flags(physics, meeting.b);
    if ((either & (IS_ONE_WAY | IS_SENSOR | IS_ASLEEP)) != IS_ONE_WAY) return false;
    bool held = was_touching && separation_of(collision) <= TOUCH_END_GAP * collision->margin;
    return passes_through(physics, meeting.a, meeting.b, collision->normal, collision, held) ||
           passes_through(physics, meeting.b, meeting.a, neg(collision->normal), collision, held);
}

/* Changes the traits of an ordinary contact between two awake bodies to those of this one. */
static uint32_t refine_traits(uint32_t traits, int flags_a, int flags_b, bool passing) {
    int either = flags_a | flags_b;
    if (!(flags_a & IS_DYNAMIC)) traits = (traits & ~(uint32_t)EDGE_A_IS_DYNAMIC) | EDGE_PROPPED;
    if (!(flags_b & IS_DYNAMIC)) traits = (traits & ~(uint32_t)EDGE_B_IS_DYNAMIC) | EDGE_PROPPED;
    if ((either & (IS_BOUNCY | IS_CHARACTER)) == IS_BOUNCY) traits |= EDGE_BOUNCY;
    if (either & IS_CHARACTER) traits |= EDGE_OF_CHARACTER;
    if (either & (IS_ASLEEP | IS_SLEEP_CANDIDATE)) traits |= EDGE_NEAR_SLEEP;
    if (either & (IS_SENSOR | IS_ASLEEP) || passing)
        traits &= ~(uint32_t)(EDGE_TO_SOLVE | EDGE_PUSHES);
    if (!(either & IS_SENSOR) && !(traits & EDGE_PUSHES)) traits &= ~(uint32_t)EDGE_MAY_BEGIN;
    return traits;
}

/* Writes a contact and its edge. With the same input it gives the same, so a sleeper's contacts
 * may be looked at again. */
static WEFT_INLINE void renew(Updater *updater, uint32_t at, Meeting meeting, int points,
                              const weft_Contact *old, bool passing) {
    const PhysicsWorld *physics = updater->physics;
    const Collider *a = collider_of(physics, meeting.a), *b = collider_of(physics, meeting.b);
    Collision *collision = meeting.collision;
    int either = a->flags | b->flags, both = a->flags & b->flags;
    float separation = separation_of(collision), margin = collision->margin;

    Exchange start = {0, {old->normal_force[0], old->normal_force[1]}, old->friction_force};
    float size =
        fabsf(start.normal_force[0]) + fabsf(start.normal_force[1]) + fabsf(start.friction_force);
    if (WEFT_RARELY(!(size <= MAX_FORCE) || passing ||
                    (dot(old->normal, collision->normal) < WARM_START_MIN_COSINE && size > 0)))
        start = (Exchange){0};
    bool touching = old->touching & (separation <= TOUCH_END_GAP * margin) & !passing;
    if (WEFT_RARELY(touching != old->touching)) end_old(updater, old);
    updater->contacts[at] =
        (weft_Contact){.a = a->entity,
                       .b = b->entity,
                       .point = collision->point,
                       .normal = collision->normal,
                       .separation = separation,
                       .impulse = old->impulse,
                       .normal_force = {start.normal_force[0], start.normal_force[1]},
                       .friction_force = start.friction_force,
                       .fingerprint = either & IS_ASLEEP ? old->fingerprint : 0,
                       .touching = touching,
                       .sensor = either & IS_SENSOR,
                       .piece_a = meeting.piece_a,
                       .piece_b = meeting.piece_b};
    collision->start = start;

    uint32_t traits = CONSTRAINT_ONE_POINT + (uint32_t)points - 1;
    if (both & IS_ROUND)
        traits = collision->friction > 0 ? CONSTRAINT_ROUND : CONSTRAINT_SLIPPERY;
    else
        traits |= shunned_colours(a->entity, b->entity) << EDGE_SHUNNED_SHIFT;
    traits |=
        EDGE_BOTH_DYNAMIC | EDGE_TO_SOLVE | EDGE_PUSHES | (uint32_t)!touching * EDGE_MAY_BEGIN;
    Edge edge = {meeting.a, meeting.b, (uint32_t)(collision - physics->contacts.collisions.items),
                 traits};
    const int unusual = IS_SENSOR | IS_ASLEEP | IS_SLEEP_CANDIDATE | IS_BOUNCY | IS_CHARACTER |
                        IS_ATTACHED | IS_ONE_WAY;
    if (either & unusual || !(both & IS_DYNAMIC)) {
        edge.a = body_of(physics, meeting.a);
        edge.b = body_of(physics, meeting.b);
        edge.traits = refine_traits(traits, a->flags, b->flags, passing);
        if (old == &no_contact || fabsf(separation - old->separation) > SEPARATION_JUMP * margin)
            edge.traits |= EDGE_UNSTEADY;
    }
    updater->edges[at] = edge;
    updater->traits |= edge.traits;
}

static WEFT_NOINLINE void renew_rarely(Updater *updater, uint32_t at, Meeting meeting, int points,
                                       const weft_Contact *old, bool passing) {
    renew(updater, at, meeting, points, old, passing);
}

/* The whole pair is as its deepest piece, and passes through if all the pieces do. */
typedef struct Deepest {
    Collision collision;
    bool found, passing;
} Deepest;

static void renew_piece(Updater *updater, Meeting meeting, bool was_touching, Deepest *deepest) {
    const PhysicsWorld *physics = updater->physics;
    meeting.collision = &physics->contacts.collisions.items[updater->next_for_piece];
    int points = weftp_collide_pieces(physics, meeting.a, meeting.piece_a, meeting.b,
                                      meeting.piece_b, meeting.collision);
    if (!points) return;
    bool passing = is_passing(physics, meeting, was_touching);
    if (!deepest->found || separation_of(meeting.collision) < separation_of(&deepest->collision))
        deepest->collision = *meeting.collision;
    deepest->passing = passing && (deepest->passing || !deepest->found);
    deepest->found = true;
    uint32_t at = updater->next++;
    updater->next_for_piece++;
    renew_rarely(updater, at, meeting, points, find_old(updater, meeting, false), passing);
    updater->edges[at].traits =
        (updater->edges[at].traits & ~(uint32_t)EDGE_MAY_BEGIN) | EDGE_OF_PIECES;
}

static WEFT_NOINLINE void renew_by_piece(Updater *updater, Meeting whole) {
    const PhysicsWorld *physics = updater->physics;
    const weft_Contact *old = find_old(updater, whole, false);
    uint32_t at = updater->next++;
    Deepest deepest = {.found = false};
    EACH_PIECE(piece_a, physics, whole.a, physics->bounds.items[whole.b])
    EACH_PIECE(piece_b, physics, whole.b, piece_bounds(physics, whole.a, piece_a))
    renew_piece(updater, (Meeting){whole.a, whole.b, (uint16_t)piece_a, (uint16_t)piece_b, NULL},
                old->touching, &deepest);
    if (!deepest.found) {
        end_old(updater, old);
        updater->next = at;
        return;
    }
    *whole.collision = deepest.collision;
    renew_rarely(updater, at, whole, 1, old, deepest.passing);
    Edge *edge = &updater->edges[at];
    edge->traits = (edge->traits & ~(uint32_t)(EDGE_TO_SOLVE | EDGE_PUSHES)) | EDGE_OF_WHOLE;
    updater->traits |= EDGE_OF_WHOLE;
}

static void update_chunk(Updater *shared, const uint64_t *keys, uint32_t count,
                         Collision *collisions) {
    const PhysicsWorld *physics = shared->physics;
    PairChunk chunk;
    weftp_collide_keys(physics, keys, count, &chunk, collisions);
    uint8_t hits[PAIRS_IN_CACHE];
    uint32_t hit_count = 0;
    for (uint32_t i = 0; i < count; i++) {
        hits[hit_count] = (uint8_t)i;
        hit_count += chunk.points[i] != 0;
    }
    Updater updater = *shared; /* stays in registers, unless a rare path takes its address */
    for (uint32_t n = 0; n < hit_count; n++) {
        uint32_t i = hits[n];
        Meeting meeting = {chunk.a[i], chunk.b[i], 0, 0, &collisions[i]};
        int either = collider_flags(physics, meeting.a) | collider_flags(physics, meeting.b);
        if (WEFT_RARELY(chunk.points[i] == POINTS_BY_PIECE)) {
            *shared = updater;
            renew_by_piece(shared, meeting);
            updater = *shared;
            continue;
        }
        const weft_Contact *old = find_old(&updater, meeting, either & IS_SENSOR);
        bool passing =
            WEFT_RARELY(either & IS_ONE_WAY) && is_passing(physics, meeting, old->touching);
        renew(&updater, updater.next++, meeting, chunk.points[i], old, passing);
    }
    *shared = updater;
}

static const weft_Contact *old_from(const StepContacts *contacts, uint32_t index) {
    if (!contacts->old_count) return &no_contact;
    if (index == NONE) return contacts->old + contacts->old_count;
    return contacts->old +
           weftp_contact_place(contacts->old, contacts->old_count, (uint64_t)index << 32);
}

static void update_part(void *context, int member) {
    PhysicsWorld *physics = context;
    const StepContacts *contacts = &physics->contacts;
    Share *share = &physics->shares[member];
    Updater updater = {.physics = physics,
                       .share = share,
                       .old = old_from(contacts, share->first_index),
                       .old_end = old_from(contacts, share->end_index),
                       .contacts = contacts->current.items,
                       .edges = contacts->edges.items,
                       .next = (uint32_t)share->first,
                       .next_for_piece = (uint32_t)(share->first + share->keys.count)};
    share->ended.count = 0;
    for (size_t done = 0; done < share->keys.count; done += PAIRS_IN_CACHE) {
        size_t left = share->keys.count - done;
        update_chunk(&updater, share->keys.items + done,
                     left < PAIRS_IN_CACHE ? (uint32_t)left : PAIRS_IN_CACHE,
                     contacts->collisions.items + share->first + done);
    }
    while (updater.old != updater.old_end) end_old(&updater, updater.old++);
    share->count = updater.next - share->first;
    share->traits = updater.traits;
    if (member + 1 < physics->crew.size && share->count < share->room)
        memset(updater.edges + updater.next, 0, (share->room - share->count) * sizeof(Edge));
}

static size_t count_piece_pairs(const PhysicsWorld *physics, const Keys *keys) {
    size_t count = 0;
    for (size_t i = 0; i < keys->count; i++) {
        uint32_t a = row_at_index(physics, (uint32_t)(keys->items[i] >> 32));
        uint32_t b = row_at_index(physics, (uint32_t)keys->items[i]);
        if (!collides_by_piece(collider_of(physics, a), collider_of(physics, b))) continue;
        EACH_PIECE(piece_a, physics, a, physics->bounds.items[b])
        EACH_PIECE(piece_b, physics, b, piece_bounds(physics, a, piece_a)) count++;
    }
    return count;
}

static void collect_keys(PhysicsWorld *physics, Share *share) {
    Keys *keys = &share->keys;
    if (physics->crew.size == 1) {
        Keys was = *keys;
        *keys = share->found;
        share->found = was;
        return;
    }
    uint32_t first = share->first_index, range = share->end_index - first;
    size_t count = 0;
    for (int member = 0; member < physics->crew.size; member++) {
        const Keys found = physics->shares[member].found;
        if (!WEFTP_RESERVE(&share->heap, *keys, count + found.count)) break;
        uint64_t *out = keys->items;
        for (size_t i = 0; i < found.count; i++) {
            out[count] = found.items[i];
            count += (uint32_t)(found.items[i] >> 32) - first < range;
        }
    }
    keys->count = count;
}

static void sort_part(void *context, int member) {
    PhysicsWorld *physics = context;
    Share *share = &physics->shares[member];
    collect_keys(physics, share);
    weftp_sort_keys(&share->heap, &share->keys, &share->spare_keys, index_bits(physics));
    share->room = share->keys.count;
    if (physics->pieced_count) share->room += count_piece_pairs(physics, &share->keys);
}

/* Each gets as many of the old contacts, which are a good guess at the new. */
static void share_out_indices(PhysicsWorld *physics) {
    const StepContacts *contacts = &physics->contacts;
    size_t size = (size_t)physics->crew.size;
    uint32_t first = 0;
    for (size_t member = 0; member < size; member++) {
        Share *share = &physics->shares[member];
        share->first_index = first;
        if (member + 1 == size)
            first = NONE;
        else if (contacts->old_count)
            first = contacts->old[contacts->old_count * (member + 1) / size].a.index;
        else
            first = (uint32_t)((uint64_t)physics->world->record_count * (member + 1) / size);
        share->end_index = first;
    }
}

static void list_near_sleep(PhysicsWorld *physics) {
    StepContacts *contacts = &physics->contacts;
    if (!WEFTP_RESERVE(&physics->heap, contacts->near_sleep, contacts->edges.count)) return;
    for (uint32_t i = 0; i < contacts->edges.count; i++)
        if (contacts->edges.items[i].traits & EDGE_NEAR_SLEEP)
            contacts->near_sleep.items[contacts->near_sleep.count++] = i;
}

void weftp_update_contacts(PhysicsWorld *physics) {
    StepContacts *contacts = &physics->contacts;
    weftp_Heap *heap = &physics->heap;
    Share *end = physics->shares + physics->crew.size;
    contacts->traits = 0;
    contacts->near_sleep.count = contacts->late.count = 0;
    share_out_indices(physics);
    weftp_run_crew(physics, sort_part);
    size_t room = 0;
    for (Share *share = physics->shares; share < end; room += share++->room) share->first = room;
    /* The solver's spare lanes take one more collision, and a contact for each strip. */
    if (heap->exhausted || !WEFTP_RESERVE_ALIGNED(heap, contacts->collisions, room + 1) ||
        !WEFTP_RESERVE(heap, contacts->current, room + WEFTP_MAX_CREW) ||
        !WEFTP_RESERVE(heap, contacts->edges, room))
        return;
    weftp_run_crew(physics, update_part);
    contacts->collisions.count = room;
    contacts->current.count = contacts->edges.count = end[-1].first + end[-1].count;
    for (const Share *share = physics->shares; share < end; share++) {
        contacts->traits |= share->traits;
        for (size_t i = 0; i < share->ended.count; i++)
            weftp_end_contact(physics, &contacts->old[share->ended.items[i]]);
    }
    if (contacts->traits & EDGE_NEAR_SLEEP) list_near_sleep(physics);
}
