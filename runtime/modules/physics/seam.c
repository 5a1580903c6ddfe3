/* Seams, also known as ghost collisions: a body that slides over level tiles must not catch on the
 * side or corner of the next one. A shape that lies wholly behind the plane of a collider's contact
 * with another cannot be reached, so the contact with it is left out. That holds for whatever the
 * body cannot move: tiles, the parts of a platform, and the pieces of a polygon. */
#include "body.h"
#include "contact_constraint.h"

typedef struct WallContact {
    Edge *edge;
    weft_Contact *contact;
    uint32_t wall, wall_piece, mover, mover_piece; /* colliders */
    Vec normal;                                    /* out of the wall */
    bool is_point;
} WallContact;

static WallContact wall_contact(const PhysicsWorld *physics, uint32_t at) {
    Edge *edge = &physics->contacts.edges.items[at];
    weft_Contact *contact = &physics->contacts.current.items[at];
    uint32_t a = collider_a(physics, contact), b = collider_b(physics, contact);
    bool is_point = (edge->traits & EDGE_KIND) != CONSTRAINT_TWO_POINTS;
    if (edge->traits & EDGE_B_IS_DYNAMIC)
        return (WallContact){
            edge, contact, a, contact->piece_a, b, contact->piece_b, contact->normal, is_point};
    return (WallContact){
        edge, contact, b, contact->piece_b, a, contact->piece_a, neg(contact->normal), is_point};
}

static bool hides(const PhysicsWorld *physics, const WallContact *front,
                  const WallContact *behind) {
    float parallel = behind->is_point ? SEAM_CIRCLE_COSINE : SEAM_POLYGON_COSINE;
    if (!(front->edge->traits & EDGE_PUSHES) || dot(front->normal, behind->normal) >= parallel)
        return false;
    /* A circle is always nearer to the face that it rolls on than to the next tile's corner. */
    if (front->is_point && behind->is_point &&
        front->contact->separation > behind->contact->separation)
        return false;
    /* One that moves on its own may come out from behind. */
    if (body_of(physics, front->wall) != body_of(physics, behind->wall)) {
        Vec rising = sub(velocity_of(physics, body_of(physics, behind->wall)).linear,
                         velocity_of(physics, body_of(physics, front->wall)).linear);
        if (dot(rising, front->normal) > SLEEP_SPEED) return false;
    }
    Shape shield, hidden;
    shape_of(physics, front->wall, front->wall_piece, &shield);
    shape_of(physics, behind->wall, behind->wall_piece, &hidden);
    float height = dot(front->normal, sub(hidden.centre, shield.centre)) +
                   shape_reach(&hidden, front->normal) - shape_reach(&shield, front->normal);
    return height <= SEAM_HEIGHT_TOLERANCE * collider_of(physics, behind->wall)->margin;
}

static void leave_out_if_hidden(const PhysicsWorld *physics, const WallContact *front,
                                const WallContact *behind) {
    if (!(behind->edge->traits & EDGE_PUSHES) || !hides(physics, front, behind)) return;
    stop_pushing(behind->edge);
    clear_warm_start(behind->contact);
}

static void link_wall(PhysicsWorld *physics, uint32_t at) {
    StepContacts *contacts = &physics->contacts;
    WallContact added = wall_contact(physics, at);
    uint32_t body = body_of(physics, added.mover);
    Block *block = block_of(physics, body);
    BodyNote *note = &physics->notes.items[body];
    if (!is_in(block->propped, body)) *note = (BodyNote){.last_wall = NONE};
    block->propped |= weftp_bit(body);
    if (is_wall(collider_flags(physics, added.wall))) {
        block->near_wall |= weftp_bit(body);
        note->wall_depth = greater(note->wall_depth, -added.contact->separation);
    }
    uint32_t link = note->last_wall;
    if (!WEFTP_PUSH(&physics->heap, contacts->wall_links, ((WallLink){at, link}))) return;
    note->last_wall = (uint32_t)contacts->wall_links.count - 1;
    for (int seen = 0; link != NONE && seen < MAX_SEAM_NEIGHBOURS; seen++) {
        WallContact earlier = wall_contact(physics, contacts->wall_links.items[link].edge);
        link = contacts->wall_links.items[link].earlier;
        /* Another collider of the body may reach further. */
        if (earlier.mover != added.mover || earlier.mover_piece != added.mover_piece) continue;
        leave_out_if_hidden(physics, &earlier, &added);
        leave_out_if_hidden(physics, &added, &earlier);
    }
}

void weftp_find_seams(PhysicsWorld *physics) {
    StepContacts *contacts = &physics->contacts;
    const uint32_t wanted = EDGE_PROPPED | EDGE_PUSHES;
    const Edge *edges = contacts->edges.items;
    contacts->wall_links.count = 0;
    if (!(contacts->traits & EDGE_PROPPED)) return;
    for (size_t at = 0, count = contacts->edges.count; at < count; at++)
        if (WEFT_RARELY((edges[at].traits & wanted) == wanted)) link_wall(physics, (uint32_t)at);
}
