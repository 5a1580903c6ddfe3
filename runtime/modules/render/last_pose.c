/* The system remember_poses. Its loop is written by hand, since a generated one would stamp the
 * LastPose of all that stands still, and every snapshot would then copy it. */
#include "core/core.h"
#include "weft_render.h"

static bool remember(weft_LastPose *last, weft_Position position, float angle) {
    const weft_LastPose now = {position.x, position.y, angle, true};
    bool changed = memcmp(last, &now, offsetof(weft_LastPose, valid)) != 0 || !last->valid;
    last->x = now.x;
    last->y = now.y;
    last->angle = now.angle;
    last->valid = true;
    return changed;
}

static bool remember_page(weftp_Column *poses, weftp_Column *positions, weftp_Column *rotations) {
    weft_LastPose *last = weftp_cell(poses, 0, 0);
    const weft_Position *position = weftp_cell(positions, 0, 0);
    bool changed = false;
    for (uint32_t word = 0; word < WEFTP_PAGE_WORDS; word++) {
        uint64_t rows = poses->bits[word] & positions->bits[word], turned = rotations->bits[word];
        for (uint64_t left = rows & ~turned; left; left &= left - 1) {
            uint32_t row = word * 64 + weftp_lowest_bit(left);
            changed |= remember(&last[row], position[row], 0);
        }
        for (uint64_t left = rows & turned; left; left &= left - 1) {
            uint32_t row = word * 64 + weftp_lowest_bit(left);
            const weft_Rotation *rotation = weftp_cell(rotations, row, sizeof *rotation);
            changed |= remember(&last[row], position[row], rotation->angle);
        }
    }
    return changed;
}

void weft_render_System_remember_poses(const weft_Call *share);

/* It runs in every step, so a page that nobody has touched since the last one began is done. */
void weft_render_System_remember_poses(const weft_Call *share) {
    const weft_World *world = share->world;
    const uint32_t ids[] = {weft_LastPose_id(world), weft_Position_id(world),
                            weft_Rotation_id(world)};
    for (size_t page = share->first; page < share->end; page++) {
        weftp_Column *columns[3];
        bool touched = false;
        for (int i = 0; i < 3; i++) {
            columns[i] = weftp_column(world, ids[i], page);
            touched |=
                weftp_column_touched_since(&world->pages[page], columns[i], world->last_step_began);
        }
        if (!touched || columns[0] == &weftp_no_column || columns[1] == &weftp_no_column) continue;
        if (remember_page(columns[0], columns[1], columns[2]))
            columns[0]->stamps.written = world->clock;
    }
}
