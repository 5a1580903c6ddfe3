/* Moving the bodies, and writing the result to their components. */
#include "body.h"

void weftp_put_body(Space *space, uint32_t id, Vec position) {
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
    if (fraction < 1 && !(block_of(space, id)->solved & weftp_bit(id)))
        *velocity = advance(*velocity, drive_of(space, id).gain.linear,
                            (fraction - 1) * (float)space->substeps);
    return scale(shift, fraction);
}

static WEFT_INLINE void move_body(Space *space, uint32_t id) {
    Proxy *proxy = proxy_of(space, id);
    int flags = proxy->flags;
    Motion velocity, shift;
    float sunk = 0;
    if (block_of(space, id)->solved & weftp_bit(id)) {
        uint32_t body = space->solver_bodies.items[id];
        velocity = space->solver.velocities.items[body];
        shift = space->solver.shifts.items[body];
        sunk = space->solver.bodies.items[body].sunk;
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
        is_still(proxy, shift, SLEEP_SPEED * space->dt) ? sleep->still_seconds + space->dt : 0;

    float squared = dot(shift.linear, shift.linear), safe = 0.5f * proxy->inner_radius;
    bool fast = squared > safe * safe;
    bool closing_in =
        block_of(space, id)->near_wall & weftp_bit(id) && squared > proxy->margin * proxy->margin;
    if (WEFT_RARELY(fast || closing_in || sunk > 0.5f * safe || flags & IS_BULLET) && proxy->kind) {
        if ((flags & (IS_DYNAMIC | IS_SENSOR)) == IS_DYNAMIC)
            shift.linear = stop_at_walls(space, id, shift.linear, sunk, &velocity.linear);
        if (flags & IS_BULLET)
            (void)WEFTP_PUSH(&space->heap, space->bullets, id);
        else if (fast && space->sensor_count)
            (void)WEFTP_PUSH(&space->heap, space->fast, id);
    }
    space->shifts.items[id] = shift.linear;
    write_velocity(space, id, velocity);
    weftp_put_body(space, id, add(position, shift.linear));
}

/* What move_body() does, for the common case of a crowd: plain bodies that meet no wall, whether
 * solved or in free flight. Returns the rows that turn out to need more. */
static WEFT_INLINE uint64_t move_plain(Space *space, size_t number, uint64_t rows, bool solved) {
    const Block *block = &space->blocks.items[number];
    uint32_t first = proxy_id(number, 0);
    weft_Position *positions = block->values[PART_POSITION],
                  *shadows = block->shadows[PART_POSITION];
    weft_Velocity *velocities = block->values[PART_VELOCITY];
    const weft_Spin *spins = block->values[PART_SPIN];
    weft_Sleep *sleeps = block->values[PART_SLEEP];
    const float *radii = space->radii.items + first;
    Vec *centres = space->centres.items + first, *shifts = space->shifts.items + first;
    Bounds *bounds = space->bounds.items + first;

    const float dt = space->dt, still = SLEEP_SPEED * dt;
    Motion gain = {0};
    Drive drive = {{scale(space->gravity, space->solver.substep), 0, 0}, {{1, 1}, 1, 1}};
    const Vec fall = coast(space, drive, &gain).linear, gained = gain.linear;
    uint64_t left = 0;
    EACH_BIT (row, rows) {
        Vec velocity = vec(velocities[row].x, velocities[row].y);
        Vec shift = advance(fall, velocity, dt);
        float radius = radii[row], turning = fabsf(spins[row].rate);
        velocity = add(velocity, gained);
        if (solved) {
            uint32_t body = space->solver_bodies.items[first + row];
            const Motion *speed = &space->solver.velocities.items[body],
                         *way = &space->solver.shifts.items[body];
            velocity = speed->linear;
            shift = way->linear;
            turning += fabsf(speed->angular) + fabsf(way->angular);
        }
        float squared = dot(shift, shift), reach = radius + margin_for(radius);
        if (WEFT_RARELY(turning != 0 || !(4 * squared <= radius * radius))) {
            left |= (uint64_t)1 << row;
            continue;
        }
        Vec centre = add(centres[row], shift);
        sleeps[row].still_seconds = squared <= still * still ? sleeps[row].still_seconds + dt : 0;
        velocities[row] = (weft_Velocity){velocity.x, velocity.y};
        positions[row] = (weft_Position){centre.x, centre.y};
        shadows[row] = (weft_Position){centre.x, centre.y};
        centres[row] = centre;
        shifts[row] = shift;
        bounds[row] = bounds_around(centre, vec(reach, reach));
    }
    return left;
}

void weftp_move_bodies(Space *space) {
    space->fast.count = space->bullets.count = space->characters.count = 0;
    for (size_t number = 0; number < space->blocks.count; number++) {
        const Block *block = &space->blocks.items[number];
        if (!block->awake) continue;
        space->moving_stale = true;

        uint64_t plain =
            block->awake & block->plain & ~block->near_wall & ~block->present[PART_FORCE];
        uint64_t left = block->awake & ~plain;
        left |= move_plain(space, number, plain & ~block->solved, false);
        left |= move_plain(space, number, plain & block->solved, true);
        EACH_BIT (row, left) {
            uint32_t id = proxy_id(number, row);
            if (WEFT_RARELY(proxy_of(space, id)->flags & IS_CHARACTER)) {
                space->shifts.items[id] = vec(0, 0);
                (void)WEFTP_PUSH(&space->heap, space->characters, id);
            } else {
                move_body(space, id);
            }
        }
    }
}
