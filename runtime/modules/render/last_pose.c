/* Keeping LastPose. The loops are written by hand, since a generated one would stamp the LastPose
 * of all that stands still, and every snapshot would then copy it.
 *
 * A child glides on its own only if it began the step in its place, stayed in the same frame, and
 * has no ancestor that jumped. Otherwise its LastPose is not valid, and it is drawn on its parent.
 */
#include "core/core.h"
#include "family.h"
#include "pose.h"
#include "space/frames.h"
#include "weft_render/stop_glides.h"

/* See LastPose.mount. 0 is no frame. */
static uint32_t mount_of(weft_Entity parent, bool in_mirror) {
    return weft_is_null(parent) ? 0 : (parent.index + 1) * 2 + in_mirror;
}

/* Ancestors without a LastPose cannot answer for themselves. */
static bool began_in_place(const weft_World *world, weft_Entity child) {
    for (int depth = 0; depth < WEFTP_LONGEST_CLIMB; depth++) {
        const weft_LocalTransform *local = weft_LocalTransform_get(world, child);
        weft_Entity parent = weft_parent(world, child);
        if (!local || weft_is_null(parent)) break;
        if (!weftp_is_in_place(world, child, parent, local)) return false;
        if (weft_LastPose_has(world, parent)) break;
        child = parent;
    }
    return true;
}

static bool remember(weft_LastPose *last, weft_LastPose now) {
    bool changed = memcmp(last, &now, offsetof(weft_LastPose, valid)) != 0 ||
                   last->valid != now.valid || last->mount != now.mount;
    last->x = now.x;
    last->y = now.y;
    last->angle = now.angle;
    last->valid = now.valid;
    last->mount = now.mount;
    return changed;
}

enum { POSES, POSITIONS, ROTATIONS, TRANSFORMS, COLUMNS };

static bool remember_page(const weft_World *world, size_t page, weftp_Column *const *columns) {
    weft_LastPose *last = weftp_cell(columns[POSES], 0, 0);
    const weft_Position *position = weftp_cell(columns[POSITIONS], 0, 0);
    bool changed = false;
    for (uint32_t word = 0; word < WEFTP_PAGE_WORDS; word++) {
        uint64_t rows = columns[POSES]->bits[word] & columns[POSITIONS]->bits[word];
        uint64_t turned = columns[ROTATIONS]->bits[word], mounted = columns[TRANSFORMS]->bits[word];
        for (uint64_t left = rows & ~turned; left; left &= left - 1) {
            uint32_t row = word * 64 + weftp_lowest_bit(left);
            changed |=
                remember(&last[row], (weft_LastPose){position[row].x, position[row].y, 0, true, 0});
        }
        for (uint64_t left = rows & turned; left; left &= left - 1) {
            uint32_t row = word * 64 + weftp_lowest_bit(left);
            const weft_Rotation *rotation = weftp_cell(columns[ROTATIONS], row, sizeof *rotation);
            weft_LastPose now = {position[row].x, position[row].y, rotation->angle, true, 0};
            if (mounted & weftp_bit(row)) {
                weft_Entity child = weftp_entity_at(world, (uint32_t)page * WEFTP_PAGE_ROWS + row);
                now.valid = began_in_place(world, child);
                now.mount = mount_of(weft_parent(world, child), weft_InMirror_has(world, child));
            }
            changed |= remember(&last[row], now);
        }
    }
    return changed;
}

/* Since the last step began. */
static bool families_have_moved(const weft_World *world) {
    const uint32_t ids[] = {weft_Position_id(world), weft_Rotation_id(world),
                            weft_LocalTransform_id(world), weft_InMirror_id(world)};
    return weftp_families_touched_since(world, ids, sizeof ids / sizeof *ids,
                                        world->last_step_began);
}

void weft_render_System_remember_poses(const weft_Call *share);

/* It runs in every step, so a page that nobody has touched since the last one began is done. */
void weft_render_System_remember_poses(const weft_Call *share) {
    const weft_World *world = share->world;
    const uint32_t ids[COLUMNS] = {weft_LastPose_id(world), weft_Position_id(world),
                                   weft_Rotation_id(world), weft_LocalTransform_id(world)};
    bool parents_moved =
        weftp_has_had_columns(world, ids[TRANSFORMS]) && families_have_moved(world);
    for (size_t page = share->first; page < share->end; page++) {
        weftp_Column *columns[COLUMNS];
        bool touched = false;
        for (int i = 0; i < COLUMNS; i++) {
            columns[i] = weftp_column(world, ids[i], page);
            touched |=
                weftp_column_touched_since(&world->pages[page], columns[i], world->last_step_began);
        }
        touched |= parents_moved && columns[TRANSFORMS] != &weftp_no_column;
        if (!touched || columns[POSES] == &weftp_no_column ||
            columns[POSITIONS] == &weftp_no_column)
            continue;
        if (remember_page(world, page, columns)) columns[POSES]->stamps.written = world->clock;
    }
}

bool weftp_stop_glide(weft_World *world, weft_Entity entity) {
    uint32_t slot = world->records[entity.index].slot;
    weftp_Column *poses = weftp_column_at(world, weft_LastPose_id(world), slot);
    if (!weftp_present(poses, slot)) return true;
    weft_LastPose *last = weftp_cell(poses, slot, sizeof *last);
    if (!last->valid) return false;
    last->valid = false;
    poses->stamps.written = world->clock;
    return true;
}

/* It skips what is below a member that had stopped already, which has a turn of its own. */
static void stop_descendants(weft_World *world, weft_Entity root) {
    for (weft_Entity member = weft_first_child(world, root); !weft_is_null(member);) {
        weft_Entity next =
            weftp_stop_glide(world, member) ? weft_first_child(world, member) : weft_null_entity();
        for (; weft_is_null(next) && !weft_same(member, root); member = weft_parent(world, member))
            next = weft_next_sibling(world, member);
        member = next;
    }
}

static void stop_glides_in_page(weft_World *world, uint32_t page) {
    weftp_Column *poses = weftp_column(world, weft_LastPose_id(world), page);
    weftp_Column *families = weftp_column(world, WEFT_FAMILY, page);
    const weftp_Column *transforms = weftp_column(world, weft_LocalTransform_id(world), page);
    const weftp_Column *in_mirror = weftp_column(world, weft_InMirror_id(world), page);
    for (uint32_t word = 0; word < WEFTP_PAGE_WORDS; word++) {
        for (uint64_t left = poses->bits[word] & families->bits[word]; left; left &= left - 1) {
            uint32_t slot = page * WEFTP_PAGE_ROWS + word * 64 + weftp_lowest_bit(left);
            const weft_LastPose *last = weftp_cell(poses, slot, sizeof *last);
            const weftp_Family *links = weftp_cell(families, slot, sizeof *links);
            if (last->valid && weftp_present(transforms, slot) && !weft_is_null(links->parent) &&
                last->mount != mount_of(links->parent, weftp_present(in_mirror, slot)))
                weftp_stop_glide(world, weftp_entity_at(world, slot));
            if (!last->valid && !weft_is_null(links->first_child))
                stop_descendants(world, weftp_entity_at(world, slot));
        }
    }
}

void weftp_stop_glides(weft_World *world) {
    const uint32_t ids[] = {weft_LastPose_id(world), weft_LocalTransform_id(world),
                            weft_InMirror_id(world)};
    if (!weftp_has_had_columns(world, WEFT_FAMILY) ||
        !weftp_families_touched_since(world, ids, sizeof ids / sizeof *ids, world->last_step_began))
        return;
    for (uint32_t page = 0; page < world->page_count; page++)
        if (weftp_column(world, WEFT_FAMILY, page) != &weftp_no_column)
            stop_glides_in_page(world, page);
}

static void weft_stop_glides_system(weft_stop_glides_Row it) { weftp_stop_glides(it.world); }
