/* Listing the joints, and ending those that have lost a body or have broken. */
#include "joint.h"

#include "mass.h"
#include "row.h"
#include "sleep.h"

static const char *const FAULTS[] = {
    [weft_JointFault_missing_body] =
        "its joint is ignored: `a` must be an entity with a Body or a collider, and so must `b` "
        "unless it is null",
    [weft_JointFault_nothing_moves] = "its joint is ignored: neither `a` nor `b` is a dynamic body",
    [weft_JointFault_doubled_body] = "its joint is ignored: `a` and `b` are the same body",
    [weft_JointFault_bad_number] = "its joint is ignored: one of its numbers is not finite",
    [weft_JointFault_several_joints] =
        "it has several joints, and only the first of hinge, distance, slider, wheel, weld and "
        "target is used; give each an entity of its own"};

static uint32_t joint_id(const PhysicsWorld *physics, int type) {
    return physics->mirror.component_ids[COMPONENT_FIRST_JOINT + type];
}

/* The first type from this one on that a row has, or JOINT_TYPES. */
static int find_type(const PhysicsWorld *physics, uint32_t slot, int type) {
    while (type < JOINT_TYPES &&
           !weftp_present(weftp_column_at(physics->world, joint_id(physics, type), slot), slot))
        type++;
    return type;
}

static bool read_spec(const PhysicsWorld *physics, uint32_t slot, int type, JointSpec *spec) {
    size_t size = weftp_joint_size((JointType)type);
    return weftp_read_joint(
        (JointType)type, weftp_value_at(physics->world, slot, joint_id(physics, type), size), spec);
}

/* One end of a joint. */
typedef struct End {
    uint32_t body;
    Vec arm;
    float angle; /* of the entity that the joint names, in its body's frame */
} End;

static End end_at(const PhysicsWorld *physics, uint32_t row, Vec anchor) {
    if (row == NONE) return (End){NONE, anchor, 0};
    End end = {body_of(physics, row), anchor, 0};
    if (end.body != row) {
        const Attachment *part =
            &physics->attachments.list.items[detail_of(physics, row)->attachment];
        end.arm = point_in((Frame){part->position, part->angle}, anchor);
        end.angle = part->angle;
    }
    end.arm = sub(end.arm, body_at(physics, end.body)->pivot);
    return end;
}

static ConstraintKind kind_of(const JointSpec *spec) {
    if (!is_pin(spec)) return CONSTRAINT_RAIL;
    return spec->type == JOINT_HINGE && does_nothing(&spec->turning) ? CONSTRAINT_PIN
                                                                     : CONSTRAINT_DRIVEN_PIN;
}

static bool is_the_wheel(const PhysicsWorld *physics, End end, End other) {
    if (!(side_flags(physics, end.body) & IS_DYNAMIC)) return false;
    return !(side_flags(physics, other.body) & IS_DYNAMIC) ||
           dot(end.arm, end.arm) < dot(other.arm, other.arm);
}

static weft_JointFault find_bodies(const PhysicsWorld *physics, Joint *joint) {
    const JointSpec *spec = &joint->spec;
    uint32_t row_a = find_row(physics, spec->a), row_b = find_row(physics, spec->b);
    if (row_a == NONE || (row_b == NONE && !weft_is_null(spec->b)) ||
        (side_flags(physics, row_a) | side_flags(physics, row_b)) & IS_INVALID)
        return weft_JointFault_missing_body;
    End a = end_at(physics, row_a, spec->anchor_a), b = end_at(physics, row_b, spec->anchor_b);
    if (a.body == b.body) return weft_JointFault_doubled_body;
    if (!((side_flags(physics, a.body) | side_flags(physics, b.body)) & IS_DYNAMIC))
        return weft_JointFault_nothing_moves;
    joint->swapped = spec->type == JOINT_WHEEL && is_the_wheel(physics, b, a);
    const End *first = joint->swapped ? &b : &a, *second = joint->swapped ? &a : &b;
    joint->a = first->body;
    joint->b = second->body;
    joint->arm_a = first->arm;
    joint->arm_b = second->arm;
    joint->axis = rotate(rotation(second->angle), spec->axis);
    joint->angle = first->angle - second->angle;
    joint->kind = (uint8_t)kind_of(spec);
    return weft_JointFault_none;
}

static bool has_died(const weft_World *world, weft_Entity entity) {
    return !weft_is_null(entity) && !weft_alive(world, entity);
}

static void stamp_load(const PhysicsWorld *physics, const Joint *joint) {
    weftp_stamp_own_write(physics->world, joint->load_stamps);
}

static void note_fault(PhysicsWorld *physics, const Joint *joint, weft_JointFault fault) {
    if (fault == joint->load->fault) return;
    if (fault != weft_JointFault_none) weftp_report_fault(physics, joint->entity, FAULTS[fault]);
    joint->load->fault = fault;
    stamp_load(physics, joint);
}

static void list_joint(PhysicsWorld *physics, uint32_t slot) {
    const weft_World *world = physics->world;
    Joints *joints = &physics->joints;
    Joint joint = {.entity = weftp_entity_at(world, slot)};
    weftp_Column *loads = weftp_column_at(world, weft_JointLoad_id(world), slot);
    joint.load = weftp_cell(loads, slot, sizeof *joint.load);
    joint.load_stamps = &loads->stamps;
    int type = find_type(physics, slot, 0);
    if (type == JOINT_TYPES) {
        *joint.load = weft_JointLoad_default();
        stamp_load(physics, &joint);
        return;
    }
    bool usable = read_spec(physics, slot, type, &joint.spec);
    if (has_died(world, joint.spec.a) || has_died(world, joint.spec.b)) {
        (void)WEFTP_PUSH(&physics->heap, joints->doomed, joint.entity);
        return;
    }
    weft_JointFault fault = usable ? find_bodies(physics, &joint) : weft_JointFault_bad_number;
    if (fault != weft_JointFault_none) {
        note_fault(physics, &joint, fault);
        *joint.load = (weft_JointLoad){.fault = fault};
        stamp_load(physics, &joint);
        return;
    }
    bool several = find_type(physics, slot, type + 1) != JOINT_TYPES;
    note_fault(physics, &joint, several ? weft_JointFault_several_joints : weft_JointFault_none);
    (void)WEFTP_PUSH(&physics->heap, joints->list, joint);
    for (int side = 0; side < 2; side++) {
        uint32_t body = side ? joint.b : joint.a;
        if ((side_flags(physics, body) & (IS_DYNAMIC | IS_CHILD)) == (IS_DYNAMIC | IS_CHILD))
            (void)WEFTP_PUSH(&physics->heap, joints->mounted, entity_of(physics, body));
    }
}

static void list_joints(PhysicsWorld *physics) {
    Joints *joints = &physics->joints;
    const uint32_t terms[] = {weft_JointLoad_id(physics->world)};
    joints->list.count = joints->doomed.count = joints->mounted.count = 0;
    for (weftp_Cursor cursor = weftp_cursor(physics->world);
         weftp_cursor_next(&cursor, terms, 1, 0);)
        list_joint(physics, cursor.slot);
}

/* A body that carries its own joint loses only that. */
static void destroy_doomed(PhysicsWorld *physics) {
    Joints *joints = &physics->joints;
    for (size_t i = 0; i < joints->doomed.count; i++) {
        weft_Entity entity = joints->doomed.items[i];
        uint32_t slot = 0;
        if (!weftp_locate(physics->world, entity, &slot)) continue;
        JointSpec spec;
        int type = find_type(physics, slot, 0);
        read_spec(physics, slot, type, &spec);
        if (!weft_same(spec.a, entity) && !weft_same(spec.b, entity))
            weft_destroy(physics->world, entity);
        else
            weft_remove(physics->world, entity, joint_id(physics, type));
    }
    joints->doomed.count = 0;
}

/* A dynamic body cannot obey both its parent and a joint. Its LocalTransform has put it in place.
 */
static bool edit_world(PhysicsWorld *physics) {
    uint64_t edits = weft_edit_count(physics->world);
    for (size_t i = 0; i < physics->joints.mounted.count; i++)
        weft_LocalTransform_remove(physics->world, physics->joints.mounted.items[i]);
    destroy_doomed(physics);
    return edits != weft_edit_count(physics->world);
}

static uint32_t print_of(const Joint *joint) {
    uint64_t words[sizeof joint->spec / sizeof(uint64_t)], hash = joint->entity.index;
    _Static_assert(sizeof words == sizeof joint->spec, "all of it is hashed");
    memcpy(words, &joint->spec, sizeof words);
    for (size_t i = 0; i < sizeof words / sizeof *words; i++)
        hash = (hash ^ hash >> 29) * 0xbf58476d1ce4e5b9u + words[i];
    return (uint32_t)weft_mix(hash) | 1;
}

static void join(PhysicsWorld *physics, uint32_t body, uint32_t print) {
    if (body == NONE) return;
    body_at(physics, body)->joints_print += print;
    if (body_flags(physics, body) & IS_JOINTED) return;
    weftp_set_body_flag(physics, body, IS_JOINTED, true);
    (void)WEFTP_PUSH(&physics->heap, physics->joints.bodies, body);
}

/* A row that was in the list may have been made again, or be gone. */
static bool is_body(const PhysicsWorld *physics, uint32_t id) {
    return is_in(block_of(physics, id)->members, id) && body_of(physics, id) == id;
}

/* A sleeper whose joints have changed has to show again that it may sleep. */
static void review_print(PhysicsWorld *physics, uint32_t id) {
    Body *body = body_at(physics, id);
    if (body->joints_print != body->reviewed_print && body->flags & IS_ASLEEP)
        weftp_set_asleep(physics, id, false);
    body->reviewed_print = body->joints_print;
}

static void mark_bodies(PhysicsWorld *physics) {
    Joints *joints = &physics->joints;
    Ids old = joints->bodies;
    joints->bodies = joints->old_bodies;
    joints->old_bodies = old;
    joints->bodies.count = 0;
    for (size_t i = 0; i < old.count; i++) {
        if (!is_body(physics, old.items[i])) continue;
        body_at(physics, old.items[i])->joints_print = 0;
        weftp_set_body_flag(physics, old.items[i], IS_JOINTED, false);
    }
    for (size_t i = 0; i < joints->list.count; i++) {
        const Joint *joint = &joints->list.items[i];
        uint32_t print = print_of(joint);
        join(physics, joint->a, print);
        join(physics, joint->b, print);
    }
    for (size_t i = 0; i < old.count; i++)
        if (is_body(physics, old.items[i])) review_print(physics, old.items[i]);
    for (size_t i = 0; i < joints->bodies.count; i++)
        review_print(physics, joints->bodies.items[i]);
}

static void index_joints(PhysicsWorld *physics) {
    Joints *joints = &physics->joints;
    size_t slots = 1;
    while (slots <= 2 * joints->list.count) slots *= 2;
    if (!WEFTP_RESIZE(&physics->heap, joints->apart, slots)) return;
    memset(joints->apart.items, 0, slots * sizeof *joints->apart.items);
    joints->any_may_break = false;
    for (size_t i = 0; i < joints->list.count; i++) {
        const Joint *joint = &joints->list.items[i];
        uint64_t key = pair_key(joint->a, joint->b);
        if (joint->b != NONE && !joint->spec.collide)
            joints->apart.items[apart_slot(&joints->apart, key)] = key;
        joints->any_may_break |= joint->spec.break_force > 0 || joint->spec.break_torque > 0;
    }
}

void weftp_update_joints(PhysicsWorld *physics) {
    Joints *joints = &physics->joints;
    if (!joints->stale) return;
    list_joints(physics);
    bool edited = !physics->heap.exhausted && edit_world(physics);
    if (edited) {
        weftp_update_rows(physics);
        if (!physics->heap.exhausted) list_joints(physics);
    }
    if (physics->heap.exhausted) return;
    /* Destroying a joint may have destroyed a body, whose own joints wait for the next step. */
    joints->stale = joints->doomed.count > 0;
    joints->doomed.count = 0;
    index_joints(physics);
    if (!physics->heap.exhausted) mark_bodies(physics);
}

static bool exceeds(float load, float limit) { return limit > 0 && load > limit; }

void weftp_find_broken_joints(PhysicsWorld *physics) {
    Joints *joints = &physics->joints;
    for (size_t i = 0; joints->any_may_break && i < joints->list.count; i++) {
        const Joint *joint = &joints->list.items[i];
        const weft_JointLoad *load = joint->load;
        if (!exceeds(length(load->force), joint->spec.break_force) &&
            !exceeds(fabsf(load->torque), joint->spec.break_torque))
            continue;
        weft_JointBroken event = {joint->entity, joint->spec.a, joint->spec.b, load->force,
                                  load->torque};
        weft_JointBroken_emit(weft_outbox(physics->world), event);
        (void)WEFTP_PUSH(&physics->heap, joints->doomed, joint->entity);
    }
}

static bool is_lively(const PhysicsWorld *physics, uint32_t body) {
    return body != NONE && block_of(physics, body)->lively;
}

void weftp_stamp_joint_loads(const PhysicsWorld *physics) {
    const weftp_Stamps *stamped = NULL;
    for (size_t i = 0; i < physics->joints.list.count; i++) {
        const Joint *joint = &physics->joints.list.items[i];
        if (joint->load_stamps == stamped ||
            !(is_lively(physics, joint->a) || is_lively(physics, joint->b)))
            continue;
        stamp_load(physics, joint);
        stamped = joint->load_stamps;
    }
}

bool weftp_destroy_broken_joints(PhysicsWorld *physics) {
    bool any = physics->joints.doomed.count > 0;
    destroy_doomed(physics);
    return any;
}

void weftp_release_joints(PhysicsWorld *physics) {
    WEFTP_RELEASE(&physics->heap, physics->joints.list);
    WEFTP_RELEASE(&physics->heap, physics->joints.bodies);
    WEFTP_RELEASE(&physics->heap, physics->joints.old_bodies);
    WEFTP_RELEASE(&physics->heap, physics->joints.apart);
    WEFTP_RELEASE(&physics->heap, physics->joints.doomed);
    WEFTP_RELEASE(&physics->heap, physics->joints.mounted);
}
