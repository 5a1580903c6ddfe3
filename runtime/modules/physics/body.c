/* Keeping a body's colliders in step with it, and how fast it is for those that touch it. */
#include "body.h"

static int with_flag(int flags, int flag, bool set) { return set ? flags | flag : flags & ~flag; }

void weftp_set_body_flag(PhysicsWorld *physics, uint32_t body, int flag, bool set) {
    assert(!(flag & COLLIDER_FLAGS));
    body_at(physics, body)->flags = with_flag(body_flags(physics, body), flag, set);
    EACH_COLLIDER(id, physics, body)
    collider_of(physics, id)->flags = with_flag(collider_flags(physics, id), flag, set);
}

static Motion velocity_from_mount(const PhysicsWorld *physics, uint32_t follower) {
    uint32_t mount = find_row(physics, detail_of(physics, follower)->mount);
    if (mount == NONE || !(collider_flags(physics, mount) & HAS_VELOCITY))
        return (Motion){{0, 0}, 0, 0};
    Motion velocity = free_velocity(physics, mount);
    Vec arm = sub(position_of(physics, follower), pivot_of(physics, mount));
    return (Motion){motion_at(velocity, arm), velocity.angular, 0};
}

Motion weftp_felt_velocity(const PhysicsWorld *physics, uint32_t id) {
    const Body *body = body_at(physics, id);
    Motion velocity = {{0, 0}, 0, 0};
    if (body->flags & HAS_VELOCITY) velocity = free_velocity(physics, id);
    if (is_follower(body->flags)) velocity = velocity_from_mount(physics, id);
    if (!(body->flags & IS_DRIVEN)) return velocity;
    Motion written = physics->written_moves.items[body->written_move].motion;
    return add_motions(velocity, scale_motion(written, 1 / physics->dt));
}

void weftp_add_displacement(PhysicsWorld *physics, uint32_t body, Motion more) {
    physics->displacements.items[body] = add_motions(displacement_of(physics, body), more);
    block_of(physics, body)->displaced |= weftp_bit(body);
}
