/* Moving the bodies, and writing the result to their components. */
#include "integrate.h"

#include "continuous.h"

/* Returns how far Position must move to keep a dynamic body's centre of mass where it is. */
static WEFT_INLINE Vec turn_by(PhysicsWorld *physics, uint32_t body, float turn) {
    const Block *block = block_of(physics, body);
    float angle = ((weft_Rotation *)block->values[COMPONENT_ROTATION])[body % 64].angle + turn;
    if (WEFT_RARELY(fabsf(angle) > MAX_ANGLE)) angle = fmodf(angle, 2 * WEFT_PI);
    ((weft_Rotation *)block->values[COMPONENT_ROTATION])[body % 64].angle = angle;
    ((weft_Rotation *)block->shadows[COMPONENT_ROTATION])[body % 64].angle = angle;
    Collider *own = collider_of(physics, body);
    if (own->flags & IS_ROUND) return vec(0, 0);
    Vec before = rotate(own->turn, own->offset);
    own->turn = rotation(angle);
    return own->flags & IS_DYNAMIC ? sub(before, rotate(own->turn, own->offset)) : vec(0, 0);
}

/* The least inner radius among a compound body's shapes. */
static float thinnest_radius(const PhysicsWorld *physics, uint32_t body) {
    float radius = MAX_SIZE;
    for (uint32_t id = body; id != NONE; id = next_collider(physics, body, id))
        if (has_shape(physics, id)) radius = lesser(radius, inner_radius_of(physics, id));
    return radius;
}

/* Cuts the displacement short at the first wall, and takes back the gravity of the time not flown.
 */
static Vec stop_at_walls(PhysicsWorld *physics, uint32_t body, Vec displacement, float wall_depth,
                         Vec *velocity) {
    float fraction = weftp_sweep_walls(physics, body, displacement, wall_depth);
    if (fraction < 1 && !is_in(block_of(physics, body)->solved, body))
        *velocity = advance(*velocity, velocity_update_of(physics, body).gain.linear,
                            (fraction - 1) * (float)physics->substeps);
    return scale(displacement, fraction);
}

static WEFT_INLINE void move_body(PhysicsWorld *physics, uint32_t id) {
    const Block *block = block_of(physics, id);
    const Body *body = body_at(physics, id);
    int flags = body->flags;
    Motion velocity, displacement;
    float wall_depth = 0;
    if (is_in(block->solved, id)) {
        uint32_t index = physics->solver_bodies.items[id];
        velocity = physics->solver.velocities.items[index];
        displacement = physics->solver.displacements.items[index];
        wall_depth = physics->solver.bodies.items[index].wall_depth;
    } else {
        velocity = velocity_of(physics, id);
        if (flags & HAS_FIXED_ROTATION) velocity.angular = 0;
        displacement = integrate_freely(physics, velocity_update_of(physics, id), &velocity);
    }
    float size =
        fabsf(displacement.linear.x) + fabsf(displacement.linear.y) + fabsf(displacement.angular);
    if (WEFT_RARELY(!(size <= MAX_DISTANCE)))
        displacement = (Motion){0}; /* the next step reports the velocity */

    Vec position = position_of(physics, id);
    if (displacement.angular != 0)
        position = add(position, turn_by(physics, id, displacement.angular));
    weft_Sleep *sleep = sleep_of(physics, id);
    bool still = is_still(body, displacement, SLEEP_SPEED * physics->dt);
    sleep->still_seconds = still ? sleep->still_seconds + physics->dt : 0;

    float radius = inner_radius_of(physics, id);
    if (WEFT_RARELY(is_in(block->compound, id))) {
        radius = thinnest_radius(physics, id);
        weftp_place_attached(physics, id, position); /* a sweep starts after the turn */
    }
    float squared = dot(displacement.linear, displacement.linear);
    float safe = FAST_DISPLACEMENT * radius, margin = margin_for(radius);
    bool fast = squared > safe * safe, pressed = wall_depth > PRESSED_DEPTH * radius;
    bool closing_in = is_in(block->near_wall, id) && squared > margin * margin;
    if (WEFT_RARELY(fast || closing_in || pressed || flags & IS_BULLET) && radius > 0) {
        if (flags & IS_DYNAMIC)
            displacement.linear =
                stop_at_walls(physics, id, displacement.linear, wall_depth, &velocity.linear);
        if (flags & IS_BULLET)
            (void)WEFTP_PUSH(&physics->heap, physics->bullets, id);
        else if (fast && physics->sensor_count)
            (void)WEFTP_PUSH(&physics->heap, physics->fast, id);
    }
    physics->displacements.items[id] = displacement.linear;
    write_velocity(physics, id, velocity);
    put_body(physics, id, add(position, displacement.linear));
}

/* What move_body() does, for the common case of a crowd: plain bodies that meet no wall, whether
 * solved or in free flight. Returns the rows that turn out to need more. */
static WEFT_INLINE uint64_t move_plain(PhysicsWorld *physics, size_t number, uint64_t rows,
                                       bool solved) {
    const Block *block = &physics->mirror.blocks.items[number];
    uint32_t first = row_id(number, 0);
    weft_Position *positions = block->values[COMPONENT_POSITION],
                  *shadows = block->shadows[COMPONENT_POSITION];
    weft_Velocity *velocities = block->values[COMPONENT_VELOCITY];
    const weft_Spin *spins = block->values[COMPONENT_SPIN];
    weft_Sleep *sleeps = block->values[COMPONENT_SLEEP];
    const float *inner_radii = physics->inner_radii.items + first;
    Vec *centres = physics->centres.items + first,
        *displacements = physics->displacements.items + first;
    Bounds *bounds = physics->bounds.items + first;

    const float dt = physics->dt, still = SLEEP_SPEED * dt;
    Motion gain = {0};
    VelocityUpdate update = {{scale(physics->gravity, physics->solver.substep), 0, 0},
                             {{1, 1}, 1, 1}};
    const Vec fall = integrate_freely(physics, update, &gain).linear, gained = gain.linear;
    uint64_t left = 0;
    EACH_BIT (row, rows) {
        Vec velocity = vec(velocities[row].x, velocities[row].y);
        Vec displacement = advance(fall, velocity, dt);
        float radius = inner_radii[row], turning = fabsf(spins[row].rate);
        velocity = add(velocity, gained);
        if (solved) {
            uint32_t body = physics->solver_bodies.items[first + row];
            const Motion *speed = &physics->solver.velocities.items[body],
                         *way = &physics->solver.displacements.items[body];
            velocity = speed->linear;
            displacement = way->linear;
            turning += fabsf(speed->angular) + fabsf(way->angular);
        }
        float squared = dot(displacement, displacement), reach = radius + margin_for(radius);
        if (WEFT_RARELY(turning != 0 ||
                        !(squared / (FAST_DISPLACEMENT * FAST_DISPLACEMENT) <= radius * radius))) {
            left |= (uint64_t)1 << row;
            continue;
        }
        Vec centre = add(centres[row], displacement);
        sleeps[row].still_seconds = squared <= still * still ? sleeps[row].still_seconds + dt : 0;
        velocities[row] = (weft_Velocity){velocity.x, velocity.y};
        positions[row] = (weft_Position){centre.x, centre.y};
        shadows[row] = (weft_Position){centre.x, centre.y};
        centres[row] = centre;
        displacements[row] = displacement;
        bounds[row] = bounds_around(centre, vec(reach, reach));
    }
    return left;
}

void weftp_move_bodies(PhysicsWorld *physics) {
    physics->fast.count = physics->bullets.count = physics->characters.count = 0;
    for (size_t number = 0; number < physics->mirror.blocks.count; number++) {
        const Block *block = &physics->mirror.blocks.items[number];
        if (!block->awake) continue;
        physics->broad_phase.moving_stale = true;

        uint64_t plain = block->awake & block->plain & ~block->compound & ~block->near_wall &
                         ~block->present[COMPONENT_FORCE];
        uint64_t left = block->awake & ~plain;
        left |= move_plain(physics, number, plain & ~block->solved, false);
        left |= move_plain(physics, number, plain & block->solved, true);
        EACH_BIT (row, left) {
            uint32_t id = row_id(number, row);
            if (WEFT_RARELY(body_flags(physics, id) & IS_CHARACTER)) {
                physics->displacements.items[id] = vec(0, 0);
                (void)WEFTP_PUSH(&physics->heap, physics->characters, id);
            } else {
                move_body(physics, id);
            }
        }
    }
}
