#include "driven.h"

#include "continuous.h"
#include "row.h"

static const weft_SteppedPose *stepped_pose(const PhysicsWorld *physics, uint32_t id) {
    return COMPONENT(weft_SteppedPose, physics, id, COMPONENT_STEPPED_POSE);
}

static weft_SteppedPose *edit_stepped_pose(const PhysicsWorld *physics, uint32_t id) {
    block_of(physics, id)->wrote_stepped_pose = true;
    return COMPONENT(weft_SteppedPose, physics, id, COMPONENT_STEPPED_POSE);
}

static void record(const PhysicsWorld *physics, uint32_t id) {
    weft_SteppedPose *pose = edit_stepped_pose(physics, id);
    Vec position = position_of(physics, id);
    pose->x = position.x;
    pose->y = position.y;
    pose->angle = body_flags(physics, id) & IS_DYNAMIC ? 0 : angle_of(physics, id);
    pose->known = true;
}

/* A game that turns a dynamic body only has it face another way. */
static Motion move_since_recorded(const PhysicsWorld *physics, uint32_t id) {
    const weft_SteppedPose *pose = stepped_pose(physics, id);
    Motion motion = {sub(position_of(physics, id), vec(pose->x, pose->y)), 0, 0};
    if (!(body_flags(physics, id) & IS_DYNAMIC) && has_component(physics, id, COMPONENT_ROTATION))
        motion.angular = nearest_angle(angle_of(physics, id) - pose->angle);
    return motion;
}

static void put_pose(PhysicsWorld *physics, uint32_t id, Vec position, float angle) {
    write_shadowed(physics, id, COMPONENT_POSITION, &position, sizeof(weft_Position));
    if (has_component(physics, id, COMPONENT_ROTATION))
        write_shadowed(physics, id, COMPONENT_ROTATION, &angle, sizeof(weft_Rotation));
    weftp_teleport_row(physics, id);
}

static bool has_solid_collider(const PhysicsWorld *physics, uint32_t body) {
    EACH_COLLIDER(id, physics, body)
    if (is_solid(physics, id)) return true;
    return false;
}

static void add_written_move(PhysicsWorld *physics, uint32_t id, Motion motion, Vec from) {
    WrittenMove move = {id, motion, position_of(physics, id), angle_of(physics, id)};
    if (!WEFTP_PUSH(&physics->heap, physics->written_moves, move) ||
        body_flags(physics, id) & IS_DYNAMIC)
        return;
    /* One without a collider may still pull on a joint. */
    if (!has_solid_collider(physics, id) && !(body_flags(physics, id) & IS_JOINTED)) return;
    body_at(physics, id)->written_move = (uint32_t)physics->written_moves.count - 1;
    weftp_set_body_flag(physics, id, IS_DRIVEN, true);
    put_pose(physics, id, from, move.angle - motion.angular);
}

/* In pixels, at the body's rim. */
static float stride_of(const Body *body, Motion move) {
    return length(move.linear) + fabsf(move.angular) * body->radius;
}

static bool is_motion(const Body *body, Motion move, const weft_SteppedPose *last) {
    Motion before = {last->move, last->turn, 0};
    float allowed = STRIDE_TOLERANCE + (last->moving ? STRIDE_GROWTH * stride_of(body, before) : 0);
    return stride_of(body, move) <= allowed ||
           stride_of(body, add_motions(move, scale_motion(before, -1))) <= STRIDE_TOLERANCE;
}

/* For a row that has not been written this changes nothing. Returns whether it has been. */
static bool find_move(PhysicsWorld *physics, uint32_t id) {
    int flags = collider_flags(physics, id);
    const weft_SteppedPose last = *stepped_pose(physics, id);
    if (flags & (IS_ATTACHED | IS_INVALID) || (flags & IS_DYNAMIC && !last.known)) return false;
    const Body *body = body_at(physics, id);
    Motion move = move_since_recorded(physics, id);
    bool is_written =
        last.known && !is_motionless(move) && stride_of(body, move) <= MAX_SPEED * physics->dt;
    block_of(physics, id)->tracked |= weftp_bit(id);
    record(physics, id);
    weft_SteppedPose *pose = edit_stepped_pose(physics, id);
    pose->move = is_written ? move.linear : vec(0, 0);
    pose->turn = is_written ? move.angular : 0;
    pose->moving = is_written && is_motion(body, move, &last);
    if (pose->moving) add_written_move(physics, id, move, vec(last.x, last.y));
    return is_written;
}

void weftp_find_written_moves(PhysicsWorld *physics) {
    physics->written_moves.count = 0;
    for (size_t n = 0; n < physics->mirror.lively.count; n++) {
        uint32_t first = lively_row(physics, n);
        uint64_t written = 0;
        EACH_ROW(id, first, block_of(physics, first)->astray)
        if (find_move(physics, id)) written |= weftp_bit(id);
        block_of(physics, first)->astray = written;
    }
}

void weftp_make_written_moves(PhysicsWorld *physics) {
    for (size_t i = 0; i < physics->written_moves.count; i++) {
        const WrittenMove *move = &physics->written_moves.items[i];
        if (body_flags(physics, move->body) & IS_DRIVEN)
            put_pose(physics, move->body, move->position, move->angle);
    }
}

void weftp_count_written_moves(PhysicsWorld *physics) {
    for (size_t i = 0; i < physics->written_moves.count; i++) {
        const WrittenMove *move = &physics->written_moves.items[i];
        if (body_flags(physics, move->body) & IS_DYNAMIC) continue;
        weftp_add_displacement(physics, move->body, move->motion);
        weftp_note_if_fast(physics, move->body);
    }
}

void weftp_count_written_dynamic_moves(PhysicsWorld *physics) {
    for (size_t i = 0; i < physics->written_moves.count; i++) {
        const WrittenMove *move = &physics->written_moves.items[i];
        if (!(body_flags(physics, move->body) & IS_DYNAMIC) ||
            !is_in(block_of(physics, move->body)->displaced, move->body))
            continue;
        weftp_add_displacement(physics, move->body, move->motion);
        weftp_note_if_fast(physics, move->body);
    }
}

void weftp_move_followers(PhysicsWorld *physics) {
    if (!physics->child_count) return;
    weft_follow_parents(physics->world);
    weftp_update_rows(physics);
    for (size_t n = 0; n < physics->mirror.lively.count && !physics->heap.exhausted; n++) {
        uint32_t first = lively_row(physics, n);
        const Block *block = block_of(physics, first);
        EACH_ROW(id, first, block->astray & block->moving & ~block->awake) {
            if (collider_flags(physics, id) & IS_ATTACHED) continue;
            Motion motion = move_since_recorded(physics, id);
            bool was_known = stepped_pose(physics, id)->known;
            record(physics, id);
            if (!was_known || is_motionless(motion) || !within(motion.linear, MAX_DISTANCE))
                continue;
            weftp_add_displacement(physics, id, motion);
            weftp_note_if_fast(physics, id);
        }
    }
}

void weftp_record_poses(PhysicsWorld *physics) {
    for (size_t i = 0; i < physics->written_moves.count; i++)
        weftp_set_body_flag(physics, physics->written_moves.items[i].body, IS_DRIVEN, false);
    for (size_t n = 0; n < physics->mirror.lively.count; n++) {
        uint32_t first = lively_row(physics, n);
        Block *block = block_of(physics, first);
        uint64_t moved = block->displaced & block->awake;
        if (physics->sensor_count) block->tracked |= moved;
        EACH_ROW(id, first, moved & (block->tracked | block->astray)) {
            if (physics->sensor_count || !(body_flags(physics, id) & IS_DYNAMIC)) {
                record(physics, id);
            } else {
                if (stepped_pose(physics, id)->known)
                    *edit_stepped_pose(physics, id) = weft_SteppedPose_default();
                block->tracked &= ~weftp_bit(id);
            }
        }
    }
}
