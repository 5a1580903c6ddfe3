/* Moving the bodies, and writing the result to their components. */
#include "integrate.h"

#include "continuous.h"

/* Turns it, and gives its Position then. A sweep that cuts the displacement short also takes back
 * the gravity of the time not flown. */
static WEFT_NOINLINE Vec turn_and_sweep(PhysicsWorld *physics, uint32_t id, Motion *displacement,
                                        Vec *velocity) {
    float flown = 1;
    if (turns_fast(physics, id, *displacement)) {
        flown = weftp_sweep_turn(physics, id, *displacement);
        *displacement = scale_motion(*displacement, flown);
    }
    Vec position = position_of(physics, id);
    if (displacement->angular != 0)
        position = add(position, turn_body(physics, id, displacement->angular));
    if (is_compound(physics, id)) put_body(physics, id, position);
    flown *= weftp_sweep_walls(physics, id, &displacement->linear);
    if (flown < 1 && !is_in(block_of(physics, id)->solved, id))
        *velocity = advance(*velocity, velocity_update_of(physics, id).gain.linear,
                            (flown - 1) * (float)physics->substeps);
    return position;
}

static WEFT_INLINE bool needs_sweep(const PhysicsWorld *physics, uint32_t id, Vec displacement) {
    float radius = body_at(physics, id)->thinnest, margin = margin_for(radius);
    if (!is_in(block_of(physics, id)->near_wall, id) || radius == 0) return false;
    return dot(displacement, displacement) > margin * margin ||
           wall_depth_of(physics, id) > PRESSED_DEPTH * radius;
}

static WEFT_INLINE void move_body(PhysicsWorld *physics, Share *share, uint32_t id) {
    const Body *body = body_at(physics, id);
    Motion velocity, displacement;
    if (is_in(block_of(physics, id)->solved, id)) {
        displacement = solver_result(physics, id, &velocity);
    } else {
        velocity = free_velocity(physics, id);
        displacement = integrate_freely(physics, velocity_update_of(physics, id), &velocity);
    }
    float size =
        fabsf(displacement.linear.x) + fabsf(displacement.linear.y) + fabsf(displacement.angular);
    if (WEFT_RARELY(!(size <= MAX_DISTANCE)))
        displacement = (Motion){0}; /* the next step reports the velocity */
    weft_Sleep *sleep = sleep_of(physics, id);
    bool still = is_still(body, displacement, SLEEP_SPEED * physics->dt);
    sleep->still_seconds = still ? sleep->still_seconds + physics->dt : 0;

    bool fast = is_fast(physics, id, displacement);
    bool bullet = is_dynamic_bullet(body->flags) && body->thinnest > 0;
    if (WEFT_RARELY(fast)) (void)WEFTP_PUSH(&share->heap, share->fast, id);
    if (WEFT_RARELY(bullet)) (void)WEFTP_PUSH(&share->heap, share->bullets, id);
    Vec position = position_of(physics, id);
    if (WEFT_RARELY(fast || bullet || needs_sweep(physics, id, displacement.linear)) &&
        body->flags & IS_DYNAMIC)
        position = turn_and_sweep(physics, id, &displacement, &velocity.linear);
    else if (displacement.angular != 0)
        position = add(position, turn_body(physics, id, displacement.angular));
    physics->displacements.items[id] = displacement;
    write_velocity(physics, id, velocity);
    put_body(physics, id, add(position, displacement.linear));
}

/* What move_body() does, for the common case of a crowd: plain bodies that meet no wall, whether
 * solved or in free flight. Returns the rows that turn out to need more. */
static WEFT_INLINE uint64_t move_plain(PhysicsWorld *physics, uint32_t first, uint64_t rows,
                                       bool solved) {
    const Block *block = block_of(physics, first);
    weft_Position *positions = block->values[COMPONENT_POSITION],
                  *shadows = block->shadows[COMPONENT_POSITION];
    weft_Rotation *rotations = block->values[COMPONENT_ROTATION],
                  *shadow_rotations = block->shadows[COMPONENT_ROTATION];
    weft_Velocity *velocities = block->values[COMPONENT_VELOCITY];
    weft_Spin *spins = block->values[COMPONENT_SPIN];
    weft_Sleep *sleeps = block->values[COMPONENT_SLEEP];
    const float *inner_radii = physics->inner_radii.items + first;
    Pose *poses = physics->poses.items + first;
    Motion *displacements = physics->displacements.items + first;
    Bounds *bounds = physics->bounds.items + first;

    const float dt = physics->dt, still = SLEEP_SPEED * dt;
    Motion gain = {0};
    VelocityUpdate update = {{scale(physics->gravity, physics->solver.substep), 0, 0},
                             {{1, 1}, 1, 0}};
    const Vec fall = integrate_freely(physics, update, &gain).linear, gained = gain.linear;
    uint64_t left = 0;
    EACH_BIT (row, rows) {
        Motion velocity, displacement;
        bool is_simple;
        if (solved) {
            displacement = solver_result(physics, first + (uint32_t)row, &velocity);
            is_simple = fabsf(rotations[row].angle + displacement.angular) <= MAX_ANGLE;
        } else {
            Vec old = vec(velocities[row].x, velocities[row].y);
            displacement = (Motion){advance(fall, old, dt), 0, 0};
            velocity = (Motion){add(old, gained), 0, 0};
            is_simple = spins[row].rate == 0;
        }
        float radius = inner_radii[row], safe = FAST_DISPLACEMENT * radius;
        float squared = dot(displacement.linear, displacement.linear),
              reach = radius + margin_for(radius);
        if (WEFT_RARELY(!is_simple || !(squared <= safe * safe))) {
            left |= (uint64_t)1 << row;
            continue;
        }
        if (solved) {
            squared += (displacement.angular * radius) * (displacement.angular * radius);
            spins[row].rate = velocity.angular;
            shadow_rotations[row].angle = rotations[row].angle += displacement.angular;
        }
        Vec centre = add(poses[row].centre, displacement.linear);
        sleeps[row].still_seconds = squared <= still * still ? sleeps[row].still_seconds + dt : 0;
        velocities[row] = (weft_Velocity){velocity.linear.x, velocity.linear.y};
        positions[row] = (weft_Position){centre.x, centre.y};
        shadows[row] = (weft_Position){centre.x, centre.y};
        poses[row].centre = centre;
        displacements[row] = displacement;
        bounds[row] = bounds_around(centre, vec(reach, reach));
    }
    return left;
}

static void move_block(PhysicsWorld *physics, Share *share, uint32_t first) {
    const Block *block = block_of(physics, first);
    uint64_t plain = block->awake & block->plain & ~block->compound & ~block->near_wall &
                     ~block->present[COMPONENT_FORCE];
    uint64_t left = block->awake & ~plain;
    if (plain & ~block->solved) left |= move_plain(physics, first, plain & ~block->solved, false);
    if (plain & block->solved) left |= move_plain(physics, first, plain & block->solved, true);
    EACH_ROW(id, first, left) {
        if (WEFT_RARELY(body_flags(physics, id) & IS_CHARACTER)) {
            physics->displacements.items[id] = (Motion){0};
            (void)WEFTP_PUSH(&share->heap, share->characters, id);
        } else {
            move_body(physics, share, id);
        }
    }
}

static void move_part(void *context, int member) {
    PhysicsWorld *physics = context;
    Share *share = &physics->shares[member];
    share->fast.count = share->bullets.count = share->characters.count = 0;
    for (size_t n = share->first_lively; n < share->end_lively; n++)
        if (block_of(physics, lively_row(physics, n))->awake)
            move_block(physics, share, lively_row(physics, n));
}

/* Each member gets about as many bodies. */
static void share_out_blocks(PhysicsWorld *physics) {
    size_t blocks = physics->mirror.lively.count, total = 0, done = 0, n = 0;
    for (size_t i = 0; i < blocks; i++) {
        Block *block = block_of(physics, lively_row(physics, i));
        block->displaced = block->awake;
        total += weftp_count_bits(block->awake);
    }
    physics->broad_phase.moving_stale |= total > 0;
    for (size_t member = 0, size = (size_t)physics->crew.size; member < size; member++) {
        physics->shares[member].first_lively = n;
        for (; n < blocks && done * size < total * (member + 1); n++)
            done += weftp_count_bits(block_of(physics, lively_row(physics, n))->awake);
        physics->shares[member].end_lively = n;
    }
}

static void append(weftp_Heap *heap, Ids *to, const Ids *from) {
    for (size_t i = 0; i < from->count; i++) (void)WEFTP_PUSH(heap, *to, from->items[i]);
}

void weftp_move_bodies(PhysicsWorld *physics) {
    physics->fast.count = physics->bullets.count = physics->characters.count = 0;
    share_out_blocks(physics);
    weftp_run_crew(physics, move_part);
    for (const Share *share = physics->shares; share < physics->shares + physics->crew.size;
         share++) {
        append(&physics->heap, &physics->bullets, &share->bullets);
        append(&physics->heap, &physics->characters, &share->characters);
        for (size_t i = 0; i < share->fast.count; i++)
            weftp_note_if_fast(physics, share->fast.items[i]);
    }
}
