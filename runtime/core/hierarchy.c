/* Parents and children. Every walk is a loop, so depth costs no stack. */
#include "core.h"

const weftp_Family *weftp_family(const weft_World *world, weft_Entity entity) {
    return weftp_find(world, entity, WEFT_FAMILY, sizeof(weftp_Family), WEFTP_USE_READ);
}

static weftp_Family *edit_family(weft_World *world, weft_Entity entity) {
    return weftp_find(world, entity, WEFT_FAMILY, sizeof(weftp_Family), WEFTP_USE_WRITE);
}

static const weftp_Family *links_of(const weft_World *world, weft_Entity entity) {
    const weftp_Family *family = weftp_family(world, entity);
    return family ? family : weft_family_type.defaults;
}

weft_Entity weft_parent(const weft_World *world, weft_Entity child) {
    return links_of(world, child)->parent;
}

weft_Entity weft_first_child(const weft_World *world, weft_Entity parent) {
    return links_of(world, parent)->first_child;
}

weft_Entity weft_next_sibling(const weft_World *world, weft_Entity child) {
    return links_of(world, child)->next;
}

weft_Entity weft_next_descendant(const weft_World *world, weft_Entity root, weft_Entity current) {
    weft_Entity next = weft_first_child(world, current);
    for (; weft_is_null(next) && !weft_is_null(current) && !weft_same(current, root);
         current = weft_parent(world, current))
        next = weft_next_sibling(world, current);
    return next;
}

/* An entity with no relatives left is like one that never had any. */
static void drop_if_alone(weft_World *world, weft_Entity entity) {
    const weftp_Family *family = links_of(world, entity);
    if (weft_is_null(family->parent) && weft_is_null(family->first_child))
        weft_remove(world, entity, WEFT_FAMILY);
}

static void detach(weft_World *world, weftp_Family *child) {
    weftp_Family *parent = edit_family(world, child->parent);
    if (!parent) return;
    weftp_Family *previous = edit_family(world, child->previous);
    weftp_Family *next = edit_family(world, child->next);
    assert(weft_same(previous ? previous->next : parent->first_child,
                     next ? next->previous : parent->last_child));
    *(previous ? &previous->next : &parent->first_child) = child->next;
    *(next ? &next->previous : &parent->last_child) = child->previous;
    child->parent = child->previous = child->next = weft_null_entity();
}

/* Whether entity is root or below it. The climb ends early once a walk through root's descendants
 * has run out, so building a deep chain from either end is linear. */
static bool descends_from(const weft_World *world, weft_Entity entity, weft_Entity root) {
    weft_Entity below = root;
    for (; !weft_is_null(entity); entity = weft_parent(world, entity)) {
        if (weft_same(entity, root)) return true;
        below = weft_next_descendant(world, root, below);
        if (weft_is_null(below)) return false;
    }
    return false;
}

static bool reserve_family(weft_World *world, weft_Entity entity) {
    uint32_t slot = 0;
    return weftp_locate(world, entity, &slot) &&
           weftp_ensure_column(world, WEFT_FAMILY, slot / WEFTP_PAGE_ROWS);
}

bool weft_set_parent(weft_World *world, weft_Entity child, weft_Entity parent) {
    if (!weft_alive(world, child)) return false;
    weft_Entity old_parent = weft_parent(world, child);
    if (weft_same(old_parent, parent)) return true;
    if (!weft_is_null(parent) && (descends_from(world, parent, child) ||
                                  !reserve_family(world, parent) || !reserve_family(world, child)))
        return false;

    weftp_Family *links = weft_add(world, child, WEFT_FAMILY);
    weftp_Family *parent_links = weft_add(world, parent, WEFT_FAMILY);
    detach(world, links);
    if (parent_links) {
        weftp_Family *last = edit_family(world, parent_links->last_child);
        *(last ? &last->next : &parent_links->first_child) = child;
        links->previous = parent_links->last_child;
        links->parent = parent;
        parent_links->last_child = child;
    }
    drop_if_alone(world, child);
    drop_if_alone(world, old_parent);
    return true;
}

/* Children die before their parent. */
void weftp_destroy_family(weft_World *world, weft_Entity root) {
    weft_Entity outsider = weft_parent(world, root);
    for (weft_Entity entity = root; weft_alive(world, root);) {
        weftp_Family *family = edit_family(world, entity);
        if (family && !weft_is_null(family->first_child)) {
            entity = family->first_child;
            continue;
        }
        weft_Entity parent = weft_parent(world, entity);
        if (family) detach(world, family);
        weftp_destroy_one(world, entity);
        entity = parent;
    }
    drop_if_alone(world, outsider);
}
