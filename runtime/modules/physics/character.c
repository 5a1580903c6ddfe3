/* Sliding, walking, stepping up and riding. */
#include "character.h"

#include "broad_phase.h"
#include "continuous.h"
#include "integrate.h"
#include "mover.h"

static Vec without(Vec a, Vec direction) { return advance(a, direction, -dot(a, direction)); }

static bool is_ground(const Mover *mover, Obstacle obstacle) {
    return obstacle.id != NONE && dot(obstacle.normal, mover->up) >= mover->flattest_wall;
}

/* Of a collider's surface, at a point with that normal. */
static Vec surface_velocity(const PhysicsWorld *physics, uint32_t collider, Vec point, Vec normal) {
    uint32_t body = body_of(physics, collider);
    Vec velocity = motion_at(velocity_of(physics, body), sub(point, pivot_of(physics, body)));
    return advance(velocity, perpendicular(normal), detail_of(physics, collider)->surface_speed);
}

/* Begins their contact in this step, unless it has begun, with the impulse that stops the two. */
static void report_hit(const Mover *mover, Obstacle obstacle) {
    PhysicsWorld *physics = mover->physics;
    Vec other = surface_velocity(physics, obstacle.id, obstacle.point, obstacle.normal);
    float speed = dot(sub(other, add(mover->velocity, mover->character->drift)), obstacle.normal);
    float inverse_mass = body_at(physics, mover->id)->inverse_mass +
                         body_at(physics, body_of(physics, obstacle.id))->inverse_mass;
    bool ordered = index_of(physics, obstacle.id) < index_of(physics, obstacle.own);
    weft_Contact contact = {.a = entity_of(physics, ordered ? obstacle.id : obstacle.own),
                            .b = entity_of(physics, ordered ? obstacle.own : obstacle.id),
                            .point = obstacle.point,
                            .normal = ordered ? obstacle.normal : neg(obstacle.normal),
                            .separation = CHARACTER_GAP,
                            .impulse = greater(speed, 0) / inverse_mass};
    (void)WEFTP_PUSH(&physics->heap, physics->contacts.late, contact);
}

static void stand_on(Mover *mover, Obstacle ground) {
    const PhysicsWorld *physics = mover->physics;
    weft_Character *character = mover->character;
    uint32_t body = body_of(physics, ground.id);
    if (!weft_same(character->ground, entity_of(physics, ground.id))) report_hit(mover, ground);
    character->grounded = true;
    character->ground = entity_of(physics, ground.id);
    character->ground_normal = ground.normal;
    character->ground_position = position_of(physics, body);
    character->ground_angle = angle_of(physics, body);
    character->ground_velocity = surface_velocity(physics, ground.id, ground.point, ground.normal);
    character->drift = vec(0, 0);
    mover->velocity = without(mover->velocity, mover->up);
}

static void note_side(const Mover *mover, Vec normal) {
    if (dot(normal, mover->up) <= -mover->flattest_wall) {
        mover->character->on_ceiling = true;
    } else {
        mover->character->on_wall = true;
        mover->character->wall_normal = normal;
    }
}

/* Loses the speed into an obstacle, beyond that at which the obstacle gives way. */
static void run_into(Mover *mover, Obstacle obstacle, Vec normal) {
    report_hit(mover, obstacle);
    note_side(mover, obstacle.normal);
    Motion velocity = velocity_of(mover->physics, body_of(mover->physics, obstacle.id));
    float retreat = lesser(dot(velocity.linear, normal), 0);
    mover->velocity =
        advance(mover->velocity, normal, greater(retreat - dot(mover->velocity, normal), 0));
    Vec *drift = &mover->character->drift;
    if (dot(*drift, normal) < 0) *drift = without(without(*drift, normal), mover->up);
}

/* Slides along whatever is in the way. Being carried or pushed leaves velocity and flags alone. */
static void slide(Mover *mover, Vec motion, bool own) {
    Vec wanted = motion;
    for (int i = 0; i < CHARACTER_MAX_SLIDES && dot(motion, wanted) > 0; i++) {
        Obstacle obstacle = weftp_travel(mover, &motion);
        if (obstacle.id == NONE) return;
        if (own && is_ground(mover, obstacle) && dot(wanted, mover->up) < 0) {
            stand_on(mover, obstacle);
            return;
        }
        if (own) run_into(mover, obstacle, obstacle.normal);
        motion = without(motion, obstacle.normal);
    }
}

/* True if pushing has stopped helping while it is still deep in something. */
static bool push_out(Mover *mover) {
    float depth = 0, depth_before = 0, depth_two_before = 0; /* two may push it to and fro */
    for (int i = 0;; i++) {
        Obstacle obstacle = weftp_find_overlap(mover);
        if (obstacle.id == NONE) return false;
        depth_two_before = depth_before;
        depth_before = depth;
        depth = -obstacle.measure;
        if (i == CHARACTER_MAX_SLIDES)
            return depth > CHARACTER_CRUSH_DEPTH &&
                   depth > CHARACTER_STUCK_SHARE * depth_two_before;
        if (!is_ground(mover, obstacle)) note_side(mover, obstacle.normal);
        slide(mover, scale(obstacle.normal, CHARACTER_GAP + depth), false);
    }
}

static void leave_overlaps(Mover *mover, bool was_crushed) {
    Vec start = mover->shift;
    bool crushed = push_out(mover);
    Vec push = sub(mover->shift, start);
    if ((crushed || was_crushed) && length(push) > CHARACTER_CRUSHED_PUSH) {
        mover->shift = advance(start, push, CHARACTER_CRUSHED_PUSH / length(push));
        crushed = true;
    }
    mover->character->crushed = crushed;
}

/* False if the game has taken it off its ground. */
static bool ride(Mover *mover) {
    const PhysicsWorld *physics = mover->physics;
    const weft_Character *character = mover->character;
    uint32_t collider = find_row(physics, character->ground);
    if (!has_shape(physics, collider)) return true;
    uint32_t ground = body_of(physics, collider);
    float turn = angle_of(physics, ground) - character->ground_angle;
    Vec carried = sub(position_of(physics, ground), character->ground_position);
    if (turn != 0) {
        Vec arm = sub(weftp_feet(mover), character->ground_position);
        carried = add(carried, sub(rotate(rotation(turn), arm), arm));
    }
    Vec conveyed = scale(perpendicular(character->ground_normal),
                         detail_of(physics, collider)->surface_speed * physics->dt);
    if (is_zero(carried) && is_zero(conveyed)) return true;
    float gap =
        CHARACTER_RIDING_GAP + fabsf(nearest_angle(turn)) * body_at(physics, mover->id)->radius;
    if (!within(carried, MAX_SIZE) || !within(conveyed, MAX_SIZE) ||
        !weftp_would_be_near(mover, carried, collider, gap))
        return false;
    mover->carrier = ground;
    slide(mover, carried, false);
    mover->carrier = NONE;
    slide(mover, conveyed, false);
    return true;
}

/* Goes down to ground within reach, or stays where it is. */
static bool settle(Mover *mover, float reach) {
    Vec start = mover->shift, down = scale(mover->up, -reach);
    Obstacle ground = weftp_travel(mover, &down);
    if (is_ground(mover, ground))
        stand_on(mover, ground);
    else
        mover->shift = start;
    return is_ground(mover, ground);
}

static bool step_up(Mover *mover, Vec motion) {
    float height = lesser(mover->character->step_height, MAX_SIZE);
    if (!(mover->character->step_height > 0)) return false;
    Vec start = mover->shift, rise = scale(mover->up, height + CHARACTER_GAP);
    weftp_travel(mover, &rise);
    Vec raised = mover->shift;
    weftp_travel(mover, &motion);
    if (length(sub(mover->shift, raised)) > CHARACTER_GAP &&
        settle(mover, length(sub(raised, start)) + CHARACTER_TOUCH_GAP))
        return true;
    mover->shift = start;
    return false;
}

/* Ground is climbed at the full sideways speed; anything steeper is an upright wall. */
static void walk(Mover *mover, Vec motion, bool on_foot) {
    for (int i = 0; i < CHARACTER_MAX_SLIDES; i++) {
        Obstacle obstacle = weftp_travel(mover, &motion);
        if (obstacle.id == NONE) return;
        motion = without(motion, mover->up);
        if (!is_ground(mover, obstacle)) {
            if (!on_foot || !step_up(mover, motion))
                run_into(mover, obstacle, unit_or(neg(motion), obstacle.normal));
            return;
        }
        motion = advance(motion, mover->up,
                         -dot(motion, obstacle.normal) / dot(mover->up, obstacle.normal));
    }
}

static void fall_or_settle(Mover *mover, Vec motion, bool on_foot, bool rising) {
    slide(mover, scale(mover->up, dot(motion, mover->up)), true);
    if (mover->character->grounded || rising) return;
    float reach = CHARACTER_TOUCH_GAP, cosine = mover->flattest_wall;
    if (on_foot && mover->character->snap_distance > 0)
        reach += lesser(mover->character->snap_distance, MAX_SIZE) +
                 length(without(motion, mover->up)) * sqrtf(1 - cosine * cosine) / cosine;
    settle(mover, reach);
}

/* Games write a sideways velocity in every step, so that part is kept apart, as the drift. */
static void take_off(Mover *mover, Vec ground_velocity) {
    if (!mover->character->inherit_velocity || !within(ground_velocity, MAX_SPEED)) return;
    mover->velocity = advance(mover->velocity, mover->up, dot(ground_velocity, mover->up));
    mover->character->drift = without(ground_velocity, mover->up);
}

static void move_upright(Mover *mover, Vec motion, const weft_Character *before) {
    bool rising = dot(mover->velocity, mover->up) > CHARACTER_RISING_SPEED;
    bool was_grounded = before->grounded && ride(mover), on_foot = was_grounded && !rising;
    leave_overlaps(mover, before->crushed);
    walk(mover, without(motion, mover->up), on_foot);
    fall_or_settle(mover, motion, on_foot, rising);
    if (was_grounded && !mover->character->grounded) take_off(mover, before->ground_velocity);
}

/* Returns how far it would go with nothing in its way. */
static Vec plan_motion(Mover *mover) {
    const PhysicsWorld *physics = mover->physics;
    weft_Character *character = mover->character;
    Motion velocity = free_velocity(physics, mover->id), motion;
    if (body_flags(physics, mover->id) & IS_JOINTED &&
        is_in(block_of(physics, mover->id)->solved, mover->id))
        motion = solver_result(physics, mover->id, &velocity);
    else
        motion = integrate_freely(physics, velocity_update_of(physics, mover->id), &velocity);
    mover->velocity = velocity.linear;
    if (!character->inherit_velocity || !within(character->drift, MAX_SPEED))
        character->drift = vec(0, 0);
    motion.linear = advance(motion.linear, character->drift, physics->dt);
    return within(motion.linear, MAX_SIZE) ? motion.linear : vec(0, 0);
}

static void move_character(PhysicsWorld *physics, uint32_t body) {
    weft_Character *character = COMPONENT(weft_Character, physics, body, COMPONENT_CHARACTER);
    const weft_Character before = *character;
    Mover mover = {.physics = physics, .id = body, .carrier = NONE, .character = character};
    mover.up = unit_or(character->up, vec(0, 0));
    mover.flattest_wall =
        weft_cos(clamp(character->max_slope, CHARACTER_MIN_SLOPE, CHARACTER_MAX_SLOPE));
    Vec motion = plan_motion(&mover);
    character->grounded = character->on_wall = character->on_ceiling = false;
    character->wall_normal = vec(0, 0);
    if (is_zero(mover.up)) {
        leave_overlaps(&mover, before.crushed);
        slide(&mover, motion, true);
    } else {
        move_upright(&mover, motion, &before);
    }
    if (!character->grounded) {
        character->ground = weft_null_entity();
        character->ground_normal = character->ground_velocity = vec(0, 0);
    }
    write_velocity(physics, body, (Motion){mover.velocity, 0, 0});
    put_body(physics, body, add(position_of(physics, body), mover.shift));
    physics->displacements.items[body] = (Motion){mover.shift, 0, 0};
    weftp_note_if_fast(physics, body);
    EACH_COLLIDER(id, physics, body) weftp_renew_proxy(physics, id);
}

void weftp_move_characters(PhysicsWorld *physics) {
    Keys *order = &physics->shares->keys;
    if (!physics->characters.count ||
        !WEFTP_RESERVE(&physics->heap, *order, physics->characters.count))
        return;
    bool any_blocks = false;
    order->count = 0;
    for (size_t i = 0; i < physics->characters.count; i++) {
        uint32_t body = physics->characters.items[i];
        if (!(body_flags(physics, body) & IS_CHARACTER))
            continue; /* its parent has lost it its place */
        any_blocks |= COMPONENT(weft_Character, physics, body, COMPONENT_CHARACTER)->blocking;
        order->items[order->count++] = index_of(physics, body);
    }
    weftp_sort_keys(&physics->heap, order, &physics->shares->spare_keys, index_bits(physics));
    for (size_t i = 0; i < order->count; i++) {
        if (i == 0 || any_blocks) weftp_update_grids(physics);
        if (physics->heap.exhausted) return;
        move_character(physics, row_at_index(physics, (uint32_t)order->items[i]));
    }
}
