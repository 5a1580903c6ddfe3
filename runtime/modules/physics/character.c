/* Sliding, walking, stepping up and riding. */
#include "character.h"

#include "broad_phase.h"
#include "integrate.h"
#include "manifold.h"
#include "time_of_impact.h"

typedef struct Obstacle {
    uint32_t id; /* a collider; NONE when the way is clear */
    Vec normal;
    float measure; /* a cast's fraction, or an overlap's separation */
} Obstacle;

typedef struct Mover {
    const PhysicsWorld *physics;
    uint32_t id;      /* the body, and its own collider */
    uint32_t carrier; /* the body that it is being carried by, or NONE */
    weft_Character *character;
    Shape shape;
    Vec up, velocity;
    float flattest_wall; /* the cosine of max_slope */
    Vec motion;
    Obstacle found;
} Mover;

static bool is_obstacle(const Mover *mover, uint32_t id) {
    const PhysicsWorld *physics = mover->physics;
    int flags = collider_flags(physics, id);
    if (flags & (IS_SENSOR | IS_CHARACTER) || body_of(physics, id) == mover->carrier) return false;
    if (flags & IS_ONE_WAY && mover->character->drop_through) return false;
    return may_collide(physics, mover->id, id);
}

/* Of two that are equally near, the flatter ground wins, then the lower index. */
static void consider(Mover *mover, Obstacle obstacle) {
    const Obstacle *best = &mover->found;
    if (obstacle.measure > best->measure) return;
    if (obstacle.measure == best->measure && best->id != NONE) {
        float flatter = dot(obstacle.normal, mover->up) - dot(best->normal, mover->up);
        if (flatter < 0 || (flatter == 0 && index_of(mover->physics, obstacle.id) >
                                                index_of(mover->physics, best->id)))
            return;
    }
    mover->found = obstacle;
}

static void meet_on_the_way(void *context, uint32_t id) {
    Mover *mover = context;
    if (!is_obstacle(mover, id)) return;
    Shape target;
    Impact impact;
    Manifold manifold;
    shape_of(mover->physics, id, &target);
    CastResult result = weftp_cast(&mover->shape, mover->motion, &target, 0, &impact);
    if (result == CAST_OVERLAP) {
        if (collider_flags(mover->physics, id) & IS_ONE_WAY ||
            !weftp_collide(&target, &mover->shape, 0, &manifold) ||
            dot(manifold.normal, mover->motion) > -CHARACTER_MIN_APPROACH * length(mover->motion))
            return;
        impact = (Impact){0, manifold.normal};
    }
    if (result != CAST_MISS && blocks_along(mover->physics, id, impact.normal))
        consider(mover, (Obstacle){id, impact.normal, impact.fraction});
}

/* Moves up to the first obstacle, and leaves in *motion what is left of it. */
static Obstacle travel(Mover *mover, Vec *motion) {
    mover->motion = *motion;
    mover->found = (Obstacle){NONE, {0, 0}, 1};
    if (is_zero(*motion)) return mover->found;
    weftp_search(mover->physics, SEARCH_ALL, weftp_shape_bounds(&mover->shape), *motion,
                 &mover->found.measure, meet_on_the_way, mover);
    float fraction = mover->found.measure;
    if (mover->found.id != NONE)
        fraction = clamp(fraction - CHARACTER_GAP / fabsf(dot(*motion, mover->found.normal)), 0, 1);
    mover->shape.centre = advance(mover->shape.centre, *motion, fraction);
    *motion = scale(*motion, 1 - fraction);
    return mover->found;
}

static Vec without(Vec a, Vec direction) { return advance(a, direction, -dot(a, direction)); }

static bool is_ground(const Mover *mover, Obstacle obstacle) {
    return obstacle.id != NONE && dot(obstacle.normal, mover->up) >= mover->flattest_wall;
}

static void stand_on(Mover *mover, Obstacle ground) {
    weft_Character *character = mover->character;
    uint32_t body = body_of(mover->physics, ground.id);
    character->grounded = true;
    character->ground = entity_of(mover->physics, ground.id);
    character->ground_normal = ground.normal;
    character->ground_position = position_of(mover->physics, body);
    character->ground_angle = angle_of(mover->physics, body);
    mover->velocity = without(mover->velocity, mover->up);
}

/* Loses the speed into an obstacle, beyond that at which the obstacle gives way. */
static void run_into(Mover *mover, Obstacle obstacle, Vec normal) {
    bool ceiling = dot(obstacle.normal, mover->up) <= -mover->flattest_wall;
    if (ceiling)
        mover->character->on_ceiling = true;
    else
        mover->character->on_wall = true;
    Motion velocity = velocity_of(mover->physics, body_of(mover->physics, obstacle.id));
    float retreat = lesser(dot(velocity.linear, normal), 0);
    mover->velocity =
        advance(mover->velocity, normal, greater(retreat - dot(mover->velocity, normal), 0));
}

/* Slides along whatever is in the way. Being carried or pushed leaves velocity and flags alone. */
static void slide(Mover *mover, Vec motion, bool own) {
    Vec wanted = motion;
    for (int i = 0; i < CHARACTER_MAX_SLIDES && dot(motion, wanted) > 0; i++) {
        Obstacle obstacle = travel(mover, &motion);
        if (obstacle.id == NONE) return;
        if (own && is_ground(mover, obstacle) && dot(wanted, mover->up) < 0) {
            stand_on(mover, obstacle);
            return;
        }
        if (own) run_into(mover, obstacle, obstacle.normal);
        motion = without(motion, obstacle.normal);
    }
}

static void meet_overlap(void *context, uint32_t id) {
    Mover *mover = context;
    if (!is_obstacle(mover, id)) return;
    Shape target;
    Manifold manifold;
    shape_of(mover->physics, id, &target);
    if (!weftp_collide(&target, &mover->shape, CHARACTER_MIN_GAP, &manifold)) return;
    float separation = least_separation(&manifold);
    if (collider_flags(mover->physics, id) & IS_ONE_WAY) {
        /* Only a platform that has just risen into the feet lifts them. */
        Vec displacement = displacement_of(mover->physics, body_of(mover->physics, id));
        float risen = greater(dot(displacement, manifold.normal), 0);
        if (!blocks_along(mover->physics, id, manifold.normal) ||
            -separation > risen + CHARACTER_GAP)
            return;
    }
    consider(mover, (Obstacle){id, manifold.normal, separation});
}

static void leave_overlaps(Mover *mover) {
    for (int i = 0; i < CHARACTER_MAX_SLIDES; i++) {
        mover->found = (Obstacle){NONE, {0, 0}, INFINITY};
        weftp_search(mover->physics, SEARCH_ALL,
                     grown(weftp_shape_bounds(&mover->shape), CHARACTER_GAP), vec(0, 0), NULL,
                     meet_overlap, mover);
        if (mover->found.id == NONE) return;
        slide(mover, scale(mover->found.normal, CHARACTER_GAP - mover->found.measure), false);
    }
}

static void ride(Mover *mover) {
    const weft_Character *character = mover->character;
    uint32_t collider = find_row(mover->physics, character->ground);
    if (!has_shape(mover->physics, collider)) return;
    uint32_t ground = body_of(mover->physics, collider);
    Vec feet = advance(mover->shape.centre, mover->up, -weftp_reach(&mover->shape, neg(mover->up)));
    Vec arm = sub(feet, character->ground_position);
    Vec turned = rotate(rotation(angle_of(mover->physics, ground) - character->ground_angle), arm);
    Vec carried =
        add(sub(position_of(mover->physics, ground), character->ground_position), sub(turned, arm));
    if (!within(carried, MAX_SIZE)) return;
    mover->carrier = ground;
    slide(mover, carried, false);
    mover->carrier = NONE;
}

/* Goes down to ground within reach, or stays where it is. */
static bool settle(Mover *mover, float reach) {
    Vec start = mover->shape.centre, down = scale(mover->up, -reach);
    Obstacle ground = travel(mover, &down);
    if (is_ground(mover, ground))
        stand_on(mover, ground);
    else
        mover->shape.centre = start;
    return is_ground(mover, ground);
}

static bool step_up(Mover *mover, Vec motion) {
    float height = lesser(mover->character->step_height, MAX_SIZE);
    if (!(mover->character->step_height > 0)) return false;
    Vec start = mover->shape.centre, rise = scale(mover->up, height + CHARACTER_GAP);
    travel(mover, &rise);
    Vec raised = mover->shape.centre;
    travel(mover, &motion);
    if (length(sub(mover->shape.centre, raised)) > CHARACTER_GAP &&
        settle(mover, length(sub(raised, start)) + CHARACTER_TOUCH_GAP))
        return true;
    mover->shape.centre = start;
    return false;
}

/* Ground is climbed at the full sideways speed; anything steeper is an upright wall. */
static void walk(Mover *mover, Vec motion, bool on_foot) {
    for (int i = 0; i < CHARACTER_MAX_SLIDES; i++) {
        Obstacle obstacle = travel(mover, &motion);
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

static void move_upright(Mover *mover, Vec motion, bool was_grounded) {
    bool rising = dot(mover->velocity, mover->up) > CHARACTER_RISING_SPEED,
         on_foot = was_grounded && !rising;
    Vec sideways = without(motion, mover->up);
    if (was_grounded) ride(mover);
    leave_overlaps(mover);
    walk(mover, sideways, on_foot);
    slide(mover, scale(mover->up, dot(motion, mover->up)), true);
    if (mover->character->grounded || rising) return;
    float reach = CHARACTER_TOUCH_GAP, cosine = mover->flattest_wall;
    if (on_foot && mover->character->snap_distance > 0)
        reach += lesser(mover->character->snap_distance, MAX_SIZE) +
                 length(sideways) * sqrtf(1 - cosine * cosine) / cosine;
    settle(mover, reach);
}

void weftp_move_character(PhysicsWorld *physics, uint32_t body) {
    const Collider *collider = collider_of(physics, body);
    weft_Character *character = COMPONENT(weft_Character, physics, body, COMPONENT_CHARACTER);
    Mover mover = {.physics = physics, .id = body, .carrier = NONE, .character = character};
    mover.up = unit_or(character->up, vec(0, 0));
    mover.flattest_wall =
        weft_cos(clamp(character->max_slope, CHARACTER_MIN_SLOPE, CHARACTER_MAX_SLOPE));
    Motion velocity = {velocity_of(physics, body).linear, 0, 0};
    Vec motion = integrate_freely(physics, velocity_update_of(physics, body), &velocity).linear;
    if (!within(motion, MAX_SIZE)) motion = vec(0, 0);
    mover.velocity = velocity.linear;
    shape_of(physics, body, &mover.shape);

    bool was_grounded = character->grounded,
         solid = collider->kind && !(collider->flags & IS_SENSOR);
    character->grounded = character->on_wall = character->on_ceiling = false;
    if (!solid) {
        mover.shape.centre = add(mover.shape.centre, motion);
    } else if (is_zero(mover.up)) {
        leave_overlaps(&mover);
        slide(&mover, motion, true);
    } else {
        move_upright(&mover, motion, was_grounded);
    }
    if (!character->grounded) {
        character->ground = weft_null_entity();
        character->ground_normal = vec(0, 0);
    }
    write_velocity(physics, body, (Motion){mover.velocity, 0, 0});
    put_body(physics, body,
             add(position_of(physics, body), sub(mover.shape.centre, centre_of(physics, body))));
}
