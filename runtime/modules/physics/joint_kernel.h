/* The solver's passes over joints.
 *
 * m is an inverse mass, i an inverse inertia and r an arm. Each kernel solves its angle together
 * with what holds its anchors: it finds how the bodies would turn if the anchors held exactly, and
 * gives the drive that inertia. So a spring has its frequency and a motor its torque, wherever the
 * anchors are. */
#include "body_lanes.h"
#include "joint_batch.h"

typedef struct JointSettings {
    Pass pass;
    Wide per_substep, bias_rate, mass_scale; /* the last two are 0 and 1 when relaxing */
} JointSettings;

/* WIDTH lanes of a batch, from `at` on. */
typedef struct WideJoints {
    int at;
    WideBodies bodies;
    WideVec arm_a, arm_b, gap;
} WideJoints;

WIDE WideVec load_vec(const VecLanes *lanes, int at) {
    return (WideVec){load(lanes->x + at), load(lanes->y + at)};
}

WIDE void store_vec(VecLanes *lanes, int at, WideVec value) {
    store(lanes->x + at, value.x);
    store(lanes->y + at, value.y);
}

/* From a rational form of tan(angle / 2), which gives a unit vector at any angle. */
WIDE WideVec wide_rotation(Wide angle) {
    Wide x = splat(0.5f) * wide_clamp(angle, splat(-MAX_JOINT_TURN), splat(MAX_JOINT_TURN));
    Wide rise = x * (splat(15) - x * x), run = splat(15) - splat(6) * x * x;
    Wide per_square = splat(1) / (run * run + rise * rise);
    return (WideVec){(run * run - rise * rise) * per_square, splat(2) * run * rise * per_square};
}

/* An impulse on a, with its moments about the two pivots. */
typedef struct Push {
    WideVec linear;
    Wide about_a, about_b;
} Push;

WIDE void apply_push(WideBodies *bodies, Push push) {
    push_apart(bodies, (WideVec){-push.linear.x, -push.linear.y});
    twist_apart(bodies, -push.about_a, -push.about_b);
}

WIDE Push push_at(WideVec impulse, WideVec arm_a, WideVec arm_b, Wide twist) {
    return (Push){impulse, wide_cross(arm_a, impulse) + twist, wide_cross(arm_b, impulse) + twist};
}

/* Of a's anchor, less that of the point of b at the end of that arm. */
WIDE WideVec anchor_velocity(const WideJoints *lanes, WideVec arm_b) {
    WideMotion a = lanes->bodies.a, b = lanes->bodies.b;
    return wide_sub(wide_add(a.linear, wide_scale(wide_perpendicular(lanes->arm_a), a.angular)),
                    wide_add(b.linear, wide_scale(wide_perpendicular(arm_b), b.angular)));
}

WIDE WideJoints load_joints(const Solver *solver, const JointLanes *joint, int at) {
    WideJoints lanes = {at, load_bodies(solver->velocities.items, &joint->bodies, at),
                        load_vec(&joint->arm_a, at), load_vec(&joint->arm_b, at),
                        load_vec(&joint->gap, at)};
    lanes.bodies.inertia_a = load(joint->inertia_a + at);
    lanes.bodies.inertia_b = load(joint->inertia_b + at);
    return lanes;
}

typedef struct Turns {
    Wide between; /* how far a has turned against b */
    WideVec of_b;
} Turns;

/* Brings the arms and the gap up to the displacements so far. */
WIDE Turns follow_bodies(WideJoints *lanes, const Solver *solver, JointLanes *joint) {
    int at = lanes->at;
    WideMotion a = gather_motions(solver->displacements.items, joint->bodies.a + at);
    WideMotion b = gather_motions(solver->displacements.items, joint->bodies.b + at);
    Turns turns = {a.angular - b.angular, wide_rotation(b.angular)};
    lanes->arm_a = wide_rotate(wide_rotation(a.angular), load_vec(&joint->first_arm_a, at));
    lanes->arm_b = wide_rotate(turns.of_b, load_vec(&joint->first_arm_b, at));
    lanes->gap = wide_add(
        wide_add(load_vec(&joint->first_between, at), wide_sub(lanes->arm_a, lanes->arm_b)),
        wide_sub(a.linear, b.linear));
    store_vec(&joint->arm_a, at, lanes->arm_a);
    store_vec(&joint->arm_b, at, lanes->arm_b);
    store_vec(&joint->gap, at, lanes->gap);
    return turns;
}

WIDE Wide drive_impulse(const DriveLanes *drive, int at) {
    return load(drive->spring + at) + load(drive->motor + at) + load(drive->limit + at);
}

/* A drive's travel as its rows, one after another, change its speed. */
typedef struct DriveRow {
    Wide speed, mass, inverse_mass, change;
} DriveRow;

WIDE void settle_row(DriveRow *row, Lane impulses, int at, Wide impulse) {
    Wide change = impulse - load(impulses + at);
    store(impulses + at, impulse);
    row->speed += change * row->inverse_mass;
    row->change += change;
}

/* The impulse that one limit asks for, given the room before it. `sign` is 1 for the lower. Room
 * may be used up within the substep, unless the two limits are one. */
WIDE Wide limit_impulse(const DriveRow *row, Wide old, Wide room, Wide span, float sign,
                        const JointSettings *settings) {
    Wide is_open = wide_min(room, span);
    Wide bias = room * if_positive(is_open, settings->per_substep, settings->bias_rate);
    return (old - row->mass * (row->speed + splat(sign) * bias)) *
           if_positive(is_open, splat(1), settings->mass_scale);
}

/* Returns the change in its impulse. The limits come last, and so win. */
WIDE Wide solve_drive(DriveLanes *drive, int at, Wide speed, Wide inverse_mass,
                      const JointSettings *settings) {
    DriveRow row = {speed, inverse_or_zero(inverse_mass), inverse_mass, splat(0)};
    Wide travel = load(drive->travel + at), zero = splat(0);
    Wide above = travel - load(drive->lower + at), below = load(drive->upper + at) - travel;
    if (settings->pass == PASS_SOLVE) {
        Wide bias = load(drive->spring_rate + at) * (travel - load(drive->rest + at));
        Wide wanted = (load(drive->spring + at) - row.mass * (row.speed + bias)) *
                      load(drive->spring_scale + at);
        settle_row(&row, drive->spring, at, wide_min(wanted, load(drive->max_push + at)));
    }
    /* A motor stops at a limit, rather than fight it with all its force. */
    Wide aim = wide_clamp(load(drive->speed + at), -wide_max(above, zero) * settings->per_substep,
                          wide_max(below, zero) * settings->per_substep);
    Wide most = load(drive->max_impulse + at);
    settle_row(&row, drive->motor, at,
               wide_clamp(load(drive->motor + at) - row.mass * (row.speed - aim), -most, most));
    Wide old = load(drive->limit + at), span = load(drive->upper + at) - load(drive->lower + at);
    settle_row(&row, drive->limit, at,
               wide_max(limit_impulse(&row, old, above, span, 1, settings), zero) +
                   wide_min(limit_impulse(&row, old, below, span, -1, settings), zero));
    if (settings->pass == PASS_RELAX)
        store(drive->total + at, load(drive->total + at) + drive_impulse(drive, at));
    return row.change;
}

/* The inverse of K, which turns an impulse at a pin into the velocity between its anchors:
 *
 *     K = (ma + mb) I + ia perp(ra) perp(ra)' + ib perp(rb) perp(rb)'
 *
 * Both determinants are written as sums of positive terms, which lose no precision. */
typedef struct PinMass {
    Wide xx, xy, yy;
    Wide inverse_inertia; /* of the angle, while the pin holds */
} PinMass;

WIDE PinMass pin_mass(const WideJoints *lanes) {
    const WideBodies *bodies = &lanes->bodies;
    WideVec ra = lanes->arm_a, rb = lanes->arm_b, apart = wide_sub(ra, rb);
    Wide one = splat(1), reduced = inverse_or_zero(bodies->mass_a + bodies->mass_b);
    Wide alpha = bodies->inertia_a * reduced, beta = bodies->inertia_b * reduced;
    Wide xx = alpha * ra.x * ra.x + beta * rb.x * rb.x,
         yy = alpha * ra.y * ra.y + beta * rb.y * rb.y;
    Wide skew = wide_cross(ra, rb);
    Wide per_determinant = one / (one + xx + yy + (alpha * skew) * (beta * skew));
    Wide scale = reduced * per_determinant;
    return (PinMass){
        (one + xx) * scale, (alpha * ra.x * ra.y + beta * rb.x * rb.y) * scale, (one + yy) * scale,
        (bodies->inertia_a * (one + beta * wide_dot(apart, apart)) + bodies->inertia_b) *
            per_determinant};
}

WIDE WideVec pin_impulse(const PinMass *mass, WideVec velocity) {
    return (WideVec){mass->xx * velocity.x + mass->xy * velocity.y,
                     mass->xy * velocity.x + mass->yy * velocity.y};
}

/* What a target allows of the impulse that it wants. */
WIDE WideVec restrain_pin(const PinBatch *batch, int at, WideVec wanted, WideVec old, Pass pass) {
    Wide size = wide_sqrt(wide_dot(wanted, wanted)), most = load(batch->max_impulse + at);
    Wide excess = size - most;
    wanted = wide_scale(wanted,
                        if_positive(excess, most, splat(1)) / if_positive(excess, size, splat(1)));
    return pass == PASS_RELAX ? vec_if_positive(load(batch->is_spring + at), old, wanted) : wanted;
}

WIDE void solve_pins(WideJoints *lanes, PinBatch *batch, bool driven,
                     const JointSettings *settings) {
    int at = lanes->at;
    WideBodies *bodies = &lanes->bodies;
    PinMass mass = pin_mass(lanes);
    WideVec old = load_vec(&batch->impulse, at), error = anchor_velocity(lanes, lanes->arm_b);
    bool is_soft = settings->pass == PASS_SOLVE;
    if (is_soft)
        error = wide_add(error, wide_scale(lanes->gap, driven ? load(batch->bias_rate + at)
                                                              : settings->bias_rate));
    WideVec impulse = wide_sub(old, pin_impulse(&mass, error));
    if (is_soft)
        impulse = wide_scale(impulse, driven ? load(batch->mass_scale + at) : settings->mass_scale);
    Wide twist = splat(0);
    if (driven) {
        impulse = restrain_pin(batch, at, impulse, old, settings->pass);
        WideVec coupling =
            wide_perpendicular(wide_add(wide_scale(lanes->arm_a, bodies->inertia_a),
                                        wide_scale(lanes->arm_b, bodies->inertia_b)));
        Wide spin =
            bodies->a.angular - bodies->b.angular + wide_dot(coupling, wide_sub(impulse, old));
        twist = solve_drive(&batch->turning, at, spin, mass.inverse_inertia, settings);
        impulse = wide_sub(impulse, wide_scale(pin_impulse(&mass, coupling), twist));
    }
    apply_push(bodies, push_at(wide_sub(impulse, old), lanes->arm_a, lanes->arm_b, twist));
    store_vec(&batch->impulse, at, impulse);
    if (!is_soft)
        store_vec(&batch->joint.total, at, wide_add(load_vec(&batch->joint.total, at), impulse));
}

WIDE void pass_over_pin(const Solver *solver, PinBatch *batch, int at, bool driven,
                        const JointSettings *settings) {
    JointLanes *joint = &batch->joint;
    WideJoints lanes = load_joints(solver, joint, at);
    WideVec impulse = load_vec(&batch->impulse, at), old_a = lanes.arm_a, old_b = lanes.arm_b;
    if (settings->pass == PASS_SOLVE) {
        twist_apart(&lanes.bodies, -load(joint->owed_a + at), -load(joint->owed_b + at));
    } else {
        Turns turns = follow_bodies(&lanes, solver, joint);
        if (driven)
            store(batch->turning.travel + at, load(batch->first_angle + at) + turns.between);
    }
    if (settings->pass == PASS_RELAX) {
        store(joint->owed_a + at, wide_cross(wide_sub(lanes.arm_a, old_a), impulse));
        store(joint->owed_b + at, wide_cross(wide_sub(lanes.arm_b, old_b), impulse));
    }
    if (settings->pass == PASS_PREPARE)
        apply_push(&lanes.bodies, push_at(impulse, lanes.arm_a, lanes.arm_b,
                                          driven ? drive_impulse(&batch->turning, at) : splat(0)));
    else
        solve_pins(&lanes, batch, driven, settings);
    store_bodies(solver->velocities.items, &joint->bodies, at, &lanes.bodies);
}

/* A rail pushes b at the point where a's anchor is. */
WIDE Push rail_push(const WideJoints *lanes, WideVec axis, Wide along, Wide across, Wide twist) {
    return push_at(wide_rotate(axis, (WideVec){along, across}), lanes->arm_a,
                   wide_add(lanes->arm_b, lanes->gap), twist);
}

WIDE void solve_rails(WideJoints *lanes, RailBatch *batch, WideVec axis,
                      const JointSettings *settings) {
    int at = lanes->at;
    WideBodies *bodies = &lanes->bodies;
    WideVec reach_b = wide_add(lanes->arm_b, lanes->gap);
    Wide m = bodies->mass_a + bodies->mass_b, ia = bodies->inertia_a, ib = bodies->inertia_b,
         zero = splat(0);
    Wide la = wide_cross(lanes->arm_a, axis), lb = wide_cross(reach_b, axis);
    Wide along = solve_drive(&batch->along, at, wide_dot(anchor_velocity(lanes, reach_b), axis),
                             m + ia * la * la + ib * lb * lb, settings);
    apply_push(bodies, rail_push(lanes, axis, along, zero, zero));

    la = wide_dot(lanes->arm_a, axis);
    lb = wide_dot(reach_b, axis);
    Wide mass = inverse_or_zero(m + ia * la * la + ib * lb * lb) * load(batch->has_axis + at);
    Wide error = wide_cross(axis, anchor_velocity(lanes, reach_b)) +
                 settings->bias_rate * wide_cross(axis, lanes->gap);
    Wide old = load(batch->across + at), across = (old - mass * error) * settings->mass_scale;
    Wide coupling = ia * la + ib * lb;
    Wide twist = solve_drive(
        &batch->turning, at, bodies->a.angular - bodies->b.angular + coupling * (across - old),
        (ia + ib) * (m * mass) + (ia * mass) * ib * (la - lb) * (la - lb), settings);
    across -= mass * coupling * twist;
    store(batch->across + at, across);
    apply_push(bodies, rail_push(lanes, axis, zero, across - old, twist));
    if (settings->pass == PASS_RELAX)
        store_vec(&batch->joint.total, at,
                  wide_add(load_vec(&batch->joint.total, at),
                           wide_rotate(axis, (WideVec){drive_impulse(&batch->along, at), across})));
}

/* A distance joint whose anchors coincide keeps the axis that it has. */
WIDE WideVec follow_rails(WideJoints *lanes, const Solver *solver, RailBatch *batch) {
    int at = lanes->at;
    Turns turns = follow_bodies(lanes, solver, &batch->joint);
    Wide distance = wide_sqrt(wide_dot(lanes->gap, lanes->gap));
    WideVec axis =
        vec_if_positive(wide_min(distance - splat(MIN_SIZE), splat(1) - load(batch->has_axis + at)),
                        wide_scale(lanes->gap, inverse_or_zero(distance)),
                        wide_rotate(turns.of_b, load_vec(&batch->first_axis, at)));
    store_vec(&batch->axis, at, axis);
    store(batch->along.travel + at, wide_dot(lanes->gap, axis));
    store(batch->turning.travel + at, load(batch->first_angle + at) + turns.between);
    return axis;
}

WIDE void pass_over_rail(const Solver *solver, RailBatch *batch, int at,
                         const JointSettings *settings) {
    JointLanes *joint = &batch->joint;
    WideJoints lanes = load_joints(solver, joint, at);
    WideVec axis = load_vec(&batch->axis, at);
    Wide along = drive_impulse(&batch->along, at), across = load(batch->across + at);
    if (settings->pass == PASS_SOLVE) {
        apply_push(&lanes.bodies, (Push){load_vec(&batch->owed, at), load(joint->owed_a + at),
                                         load(joint->owed_b + at)});
    } else if (settings->pass == PASS_RELAX) {
        Push old = rail_push(&lanes, axis, along, across, splat(0));
        axis = follow_rails(&lanes, solver, batch);
        Push now = rail_push(&lanes, axis, along, across, splat(0));
        store_vec(&batch->owed, at, wide_sub(now.linear, old.linear));
        store(joint->owed_a + at, now.about_a - old.about_a);
        store(joint->owed_b + at, now.about_b - old.about_b);
    } else {
        axis = follow_rails(&lanes, solver, batch);
        apply_push(&lanes.bodies,
                   rail_push(&lanes, axis, along, across, drive_impulse(&batch->turning, at)));
    }
    if (settings->pass != PASS_PREPARE) solve_rails(&lanes, batch, axis, settings);
    store_bodies(solver->velocities.items, &joint->bodies, at, &lanes.bodies);
}

WIDE void pass_over_joints(const Solver *solver, const GroupPass *group, Pass pass) {
    Softness softness = pass == PASS_SOLVE ? solver->joint_softness : (Softness){0, 1};
    const JointSettings settings = {pass, splat(solver->per_substep), splat(softness.bias_rate),
                                    splat(softness.mass_scale)};
    char *memory = group->batches;
    for (uint32_t i = 0; i < group->count; i++, memory += joint_batch_size(group->kind)) {
        for (int at = 0; at < LANES; at += WIDTH) {
            if (group->kind == CONSTRAINT_PIN)
                pass_over_pin(solver, (PinBatch *)memory, at, false, &settings);
            else if (group->kind == CONSTRAINT_DRIVEN_PIN)
                pass_over_pin(solver, (PinBatch *)memory, at, true, &settings);
            else
                pass_over_rail(solver, (RailBatch *)memory, at, &settings);
        }
    }
}

static WIDE_TARGET void solve_joints(const Solver *solver, const GroupPass *group) {
    switch (group->pass) {
    case PASS_PREPARE: pass_over_joints(solver, group, PASS_PREPARE); break;
    case PASS_SOLVE: pass_over_joints(solver, group, PASS_SOLVE); break;
    case PASS_RELAX: pass_over_joints(solver, group, PASS_RELAX); break;
    case PASS_STORE: break;
    }
}
