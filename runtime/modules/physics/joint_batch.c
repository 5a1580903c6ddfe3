/* Handing the joints to the solver, and taking its results back. */
#include "joint_batch.h"

#include "joint.h"

/* What JointLoad.warm_start holds: two forces of the pin or the rail, then those of its drive. */
enum { WARM_FIRST, WARM_SECOND, WARM_SPRING, WARM_MOTOR, WARM_LIMIT, WARM_FORCES };

static void put(VecLanes *lanes, int lane, Vec value) {
    lanes->x[lane] = value.x;
    lanes->y[lane] = value.y;
}

static Vec get(const VecLanes *lanes, int lane) { return vec(lanes->x[lane], lanes->y[lane]); }

/* Rotation wraps now and then, so a whole turn counts for nothing, unless the limits span one. */
static float angle_between(const Solver *solver, const Joint *joint, uint32_t a, uint32_t b) {
    const Drive *drive = &joint->spec.turning;
    float angle = solver->masses.items[a].angle - solver->masses.items[b].angle + joint->angle;
    if (drive->lower == -NO_LIMIT && drive->upper == NO_LIMIT)
        return drive->rest + nearest_angle(angle - drive->rest);
    if (drive->upper - drive->lower >= 2 * WEFT_PI) return angle;
    float middle = 0.5f * (drive->lower + drive->upper);
    return middle + nearest_angle(angle - middle);
}

static void fill_drive(DriveLanes *lanes, int lane, const Drive *drive, float substep) {
    lanes->lower[lane] = drive->lower;
    lanes->upper[lane] = drive->upper;
    lanes->speed[lane] = drive->speed;
    lanes->max_impulse[lane] = drive->max_force * substep;
    if (drive->frequency == 0) return;
    Softness spring = make_softness(drive->frequency, drive->damping_ratio, substep);
    lanes->rest[lane] = drive->rest;
    lanes->spring_rate[lane] = spring.bias_rate;
    lanes->spring_scale[lane] = spring.mass_scale;
    lanes->max_push[lane] = drive->max_push;
}

static void warm_drive(DriveLanes *lanes, int lane, const float *impulses) {
    lanes->spring[lane] = impulses[WARM_SPRING];
    lanes->motor[lane] = impulses[WARM_MOTOR];
    lanes->limit[lane] = impulses[WARM_LIMIT];
}

static void fill_pin(const Solver *solver, const Joint *joint, PinBatch *batch, int lane,
                     const float *impulses) {
    const JointSpec *spec = &joint->spec;
    bool is_spring = spec->pin_frequency > 0;
    Softness softness =
        is_spring ? make_softness(spec->pin_frequency, spec->pin_damping_ratio, solver->substep)
                  : solver->joint_softness;
    batch->bias_rate[lane] = softness.bias_rate;
    batch->mass_scale[lane] = softness.mass_scale;
    batch->max_impulse[lane] = spec->max_pin_force * solver->substep;
    batch->is_spring[lane] = is_spring;
    fill_drive(&batch->turning, lane, &spec->turning, solver->substep);
    warm_drive(&batch->turning, lane, impulses);
}

static void fill_rail(const Solver *solver, const Joint *joint, RailBatch *batch, int lane,
                      const float *impulses) {
    fill_drive(&batch->turning, lane, &joint->spec.turning, solver->substep);
    fill_drive(&batch->along, lane, &joint->spec.along, solver->substep);
    warm_drive(&batch->along, lane, impulses);
    if (joint->spec.type == JOINT_DISTANCE) return;
    batch->has_axis[lane] = 1;
    batch->across[lane] = impulses[WARM_FIRST];
    (joint->spec.type == JOINT_WHEEL ? batch->turning.motor : batch->turning.limit)[lane] =
        impulses[WARM_SECOND];
}

static void fill_lane(const Solver *solver, const Joint *joint, ConstraintKind kind,
                      JointLanes *lanes, int lane) {
    uint32_t a = lanes->bodies.a[lane], b = lanes->bodies.b[lane];
    SolverFrame frame_a = solver->frames.items[a], frame_b = solver->frames.items[b];
    lanes->bodies.mass_a[lane] = solver->masses.items[a].inverse_mass;
    lanes->bodies.mass_b[lane] = solver->masses.items[b].inverse_mass;
    lanes->inertia_a[lane] = solver->masses.items[a].inverse_inertia;
    lanes->inertia_b[lane] = solver->masses.items[b].inverse_inertia;
    put(&lanes->first_arm_a, lane, rotate(frame_a.turn, joint->arm_a));
    put(&lanes->first_arm_b, lane, rotate(frame_b.turn, joint->arm_b));
    put(&lanes->first_between, lane, sub(frame_a.pivot, frame_b.pivot));

    float impulses[WARM_FORCES];
    for (int i = 0; i < WARM_FORCES; i++) {
        float force = joint->load->warm_start[i];
        impulses[i] = fabsf(force) <= MAX_FORCE ? force * solver->substep : 0;
    }
    if (kind == CONSTRAINT_RAIL) {
        RailBatch *batch = (RailBatch *)lanes;
        put(&batch->first_axis, lane, rotate(frame_b.turn, joint->axis));
        batch->first_angle[lane] = angle_between(solver, joint, a, b);
        fill_rail(solver, joint, batch, lane, impulses);
        return;
    }
    PinBatch *batch = (PinBatch *)lanes;
    put(&batch->impulse, lane, vec(impulses[WARM_FIRST], impulses[WARM_SECOND]));
    if (kind == CONSTRAINT_PIN) return;
    batch->first_angle[lane] = angle_between(solver, joint, a, b);
    fill_pin(solver, joint, batch, lane, impulses);
}

void weftp_fill_joint_batch(const Solver *solver, const Joint *joints, const BatchPlan *plan,
                            ConstraintKind kind, void *batch) {
    JointLanes *lanes = memset(batch, 0, joint_batch_size(kind));
    memcpy(lanes->bodies.a, plan->a, sizeof plan->a);
    memcpy(lanes->bodies.b, plan->b, sizeof plan->b);
    for (int lane = 0; lane < LANES && plan->source[lane] != NONE; lane++)
        fill_lane(solver, &joints[plan->source[lane]], kind, lanes, lane);
}

static void read_drive(const DriveLanes *lanes, int lane, float *impulses, float *travel) {
    impulses[WARM_SPRING] = lanes->spring[lane];
    impulses[WARM_MOTOR] = lanes->motor[lane];
    impulses[WARM_LIMIT] = lanes->limit[lane];
    *travel = lanes->travel[lane];
}

static void read_lane(const Solver *solver, const Joint *joint, ConstraintKind kind,
                      const JointLanes *lanes, int lane) {
    weft_JointLoad *load = joint->load;
    float impulses[WARM_FORCES] = {0}, twist = 0;
    if (kind == CONSTRAINT_RAIL) {
        const RailBatch *batch = (const RailBatch *)lanes;
        impulses[WARM_FIRST] = batch->across[lane];
        impulses[WARM_SECOND] = batch->turning.motor[lane] + batch->turning.limit[lane];
        twist = batch->turning.total[lane];
        read_drive(&batch->along, lane, impulses, &load->travel);
    } else {
        const PinBatch *batch = (const PinBatch *)lanes;
        uint32_t a = lanes->bodies.a[lane], b = lanes->bodies.b[lane];
        impulses[WARM_FIRST] = batch->impulse.x[lane];
        impulses[WARM_SECOND] = batch->impulse.y[lane];
        if (kind == CONSTRAINT_PIN) {
            load->travel =
                angle_between(solver, joint, a, b) +
                (solver->displacements.items[a].angular - solver->displacements.items[b].angular);
        } else {
            twist = batch->turning.total[lane];
            read_drive(&batch->turning, lane, impulses, &load->travel);
        }
    }
    float per_step = joint->swapped ? -solver->per_step : solver->per_step;
    load->force = scale(get(&lanes->total, lane), per_step);
    load->torque = twist * per_step;
    for (int i = 0; i < WARM_FORCES; i++) load->warm_start[i] = impulses[i] * solver->per_substep;
}

void weftp_read_joint_batch(const Solver *solver, const Joint *joints, const BatchPlan *plan,
                            ConstraintKind kind, const void *batch) {
    for (int lane = 0; lane < LANES && plan->source[lane] != NONE; lane++)
        read_lane(solver, &joints[plan->source[lane]], kind, batch, lane);
}
