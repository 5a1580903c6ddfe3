/* Moving the bodies, and writing the result to their components. */
#include "body.h"

/* Beyond this an angle wraps, before it loses precision. */
#define MAX_ANGLE (512 * WEFT_PI)

void weftp_put(Space *space, uint32_t id, Vec position) {
    const Block *block = block_of(space, id);
    weft_Position value = {position.x, position.y};
    ((weft_Position *)block->values[PART_POSITION])[id % 64] = value;
    ((weft_Position *)block->shadows[PART_POSITION])[id % 64] = value;
    place_proxy(space, id, position);
}

/* Returns how far Position must move to keep a dynamic body's centre of mass where it is. */
static WEFT_INLINE Vec turn_by(Space *space, uint32_t id, float turn) {
    const Block *block = block_of(space, id);
    Proxy *proxy = proxy_of(space, id);
    float angle = ((weft_Rotation *)block->values[PART_ROTATION])[id % 64].angle + turn;
    if (WEFT_RARELY(fabsf(angle) > MAX_ANGLE)) angle = fmodf(angle, 2 * WEFT_PI);
    ((weft_Rotation *)block->values[PART_ROTATION])[id % 64].angle = angle;
    ((weft_Rotation *)block->shadows[PART_ROTATION])[id % 64].angle = angle;
    if (proxy->flags & IS_ROUND) return vec(0, 0);
    Vec before = rotate(proxy->turn, proxy->offset);
    proxy->turn = rotation(angle);
    return proxy->flags & IS_DYNAMIC ? sub(before, rotate(proxy->turn, proxy->offset)) : vec(0, 0);
}

/* Cuts the shift short at the first wall, and takes back the gravity of the time not flown. */
static Vec stop_at_walls(Space *space, uint32_t id, Vec shift, float sunk, Vec *velocity) {
    float fraction = weftp_sweep_walls(space, id, shift, sunk);
    if (fraction < 1 && proxy_of(space, id)->solver_body == NONE)
        *velocity = advance(*velocity, drive_of(space, id).gain.linear,
                            (fraction - 1) * (float)space->substeps);
    return scale(shift, fraction);
}

static WEFT_INLINE void move_body(Space *space, uint32_t id) {
    Proxy *proxy = proxy_of(space, id);
    int flags = proxy->flags;
    Motion velocity, shift;
    float sunk = 0;
    if (proxy->solver_body != NONE) {
        velocity = space->solver.velocities.items[proxy->solver_body];
        shift = space->solver.shifts.items[proxy->solver_body];
        sunk = space->solver.bodies.items[proxy->solver_body].sunk;
    } else {
        velocity = velocity_of(space, id);
        if (flags & IS_UPRIGHT) velocity.angular = 0;
        shift = coast(space, drive_of(space, id), &velocity);
    }
    if (WEFT_RARELY(!(fabsf(shift.linear.x) + fabsf(shift.linear.y) + fabsf(shift.angular) <=
                      1e6f * MAX_SPEED)))
        shift = (Motion){0}; /* the next step reports the velocity */

    Vec position = position_of(space, id);
    if (shift.angular != 0) position = add(position, turn_by(space, id, shift.angular));
    weft_Sleep *sleep = PART(weft_Sleep, space, id, PART_SLEEP);
    sleep->still_seconds =
        is_still(proxy, shift, STILL_SPEED * space->dt) ? sleep->still_seconds + space->dt : 0;

    float squared = dot(shift.linear, shift.linear), safe = 0.5f * proxy->inner_radius;
    bool fast = squared > safe * safe;
    bool closing_in = flags & IS_NEAR_WALL && squared > proxy->margin * proxy->margin;
    if (WEFT_RARELY(fast || closing_in || sunk > 0.5f * safe || flags & IS_BULLET) && proxy->kind) {
        if ((flags & (IS_DYNAMIC | IS_SENSOR)) == IS_DYNAMIC)
            shift.linear = stop_at_walls(space, id, shift.linear, sunk, &velocity.linear);
        if (flags & IS_BULLET)
            (void)PUSH(&space->memory, space->bullets, id);
        else if (fast && space->sensor_count)
            (void)PUSH(&space->memory, space->fast, id);
    }
    space->shifts.items[id] = shift.linear;
    write_velocity(space, id, velocity);
    weftp_put(space, id, add(position, shift.linear));
}

void weftp_move_bodies(Space *space) {
    space->fast.count = space->bullets.count = space->characters.count = 0;
    for (size_t number = 0; number < space->blocks.count; number++) {
        const Block *block = &space->blocks.items[number];
        space->moving_stale |= block->awake != 0;
        EACH_BIT(row, block->awake) {
            uint32_t id = proxy_id(number, row);
            Proxy *proxy = proxy_of(space, id);
            if (WEFT_RARELY(proxy->flags & IS_CHARACTER)) {
                space->shifts.items[id] = vec(0, 0);
                (void)PUSH(&space->memory, space->characters, id);
            } else {
                move_body(space, id);
            }
            proxy->solver_body = NONE;
            proxy->flags &= LASTING_FLAGS;
        }
    }
}
