/* Keeping each body's sleep in step with its components. */
#include "sleep.h"

#include "broad_phase.h"
#include "fingerprint.h"
#include "row.h"

void weftp_set_asleep(PhysicsWorld *physics, uint32_t body, bool asleep) {
    Block *block = block_of(physics, body);
    assert(body_flags(physics, body) & IS_DYNAMIC);
    assert(is_in(asleep ? block->awake : block->sleeping, body));
    block->awake ^= weftp_bit(body);
    block->sleeping ^= weftp_bit(body);
    weftp_set_body_flag(physics, body, IS_ASLEEP, asleep);
    if (asleep) body_at(physics, body)->sleep_print = sleep_of(physics, body)->fingerprint;
    EACH_COLLIDER(id, physics, body) {
        block_of(physics, id)->moving ^= weftp_bit(id);
        make_lively(physics, id);
        if (asleep) weftp_rest_proxy(physics, id);
    }
    physics->resting_changed |= !asleep;
    physics->sleeper_count += asleep ? 1 : (uint32_t)-1;
}

void weftp_recheck_sleepers(PhysicsWorld *physics) {
    for (size_t number = 0; number < physics->mirror.blocks.count; number++)
        EACH_BIT (row, physics->mirror.blocks.items[number].sleeping)
            weftp_set_asleep(physics, row_id(number, row), false);
    physics->resting_changed = true;
}

static bool is_forced(const PhysicsWorld *physics, uint32_t body) {
    if (!has_component(physics, body, COMPONENT_FORCE)) return false;
    const weft_Force *force = COMPONENT(weft_Force, physics, body, COMPONENT_FORCE);
    return force->x != 0 || force->y != 0 || force->torque != 0;
}

static bool may_sleep(const PhysicsWorld *physics, uint32_t body) {
    return !physics->never_sleep &&
           (body_flags(physics, body) & (IS_DYNAMIC | IS_CHARACTER)) == IS_DYNAMIC &&
           !COMPONENT(weft_Body, physics, body, COMPONENT_BODY)->never_sleep &&
           !is_forced(physics, body);
}

/* The component says asleep and the cache does not: it is so if nothing about it has changed. */
static void review_sleeper(PhysicsWorld *physics, uint32_t body) {
    weft_Sleep *sleep = sleep_of(physics, body);
    if (may_sleep(physics, body) && is_motionless(velocity_of(physics, body)) &&
        sleep->fingerprint == weftp_body_fingerprint(physics, body)) {
        weftp_set_asleep(physics, body, true);
        EACH_COLLIDER(id, physics, body)
        block_of(physics, id)->dirty |= weftp_bit(id);
        physics->resting_changed = true;
    } else {
        *sleep = (weft_Sleep){0};
    }
}

static void review_awake(PhysicsWorld *physics, uint32_t first) {
    const Block *block = block_of(physics, first);
    const weft_Velocity *velocities = block->values[COMPONENT_VELOCITY];
    const weft_Spin *spins = block->values[COMPONENT_SPIN];
    const weft_Sleep *sleeps = block->values[COMPONENT_SLEEP];
    EACH_BIT (row, block->awake & block->present[COMPONENT_FORCE]) {
        weft_Force *force = (weft_Force *)block->values[COMPONENT_FORCE] + row;
        if (isfinite(force->x) && isfinite(force->y) && isfinite(force->torque)) continue;
        weftp_report_fault(physics, entity_of(physics, first + (uint32_t)row),
                           "its Force is not a finite number, and is ignored");
        *force = (weft_Force){0};
    }
    EACH_BIT (row, block->awake) {
        uint32_t body = first + (uint32_t)row;
        float speed = fabsf(velocities[row].x) + fabsf(velocities[row].y) + fabsf(spins[row].rate);
        if (WEFT_RARELY(!(speed <= MAX_SPEED))) {
            weftp_report_fault(
                physics, entity_of(physics, body),
                "its Velocity or Spin is not a number or is above 1e12, so it is stopped");
            write_velocity(physics, body, (Motion){0});
        }
        if (WEFT_RARELY(sleeps[row].asleep)) {
            review_sleeper(physics, body);
        } else if (!physics->never_sleep && sleeps[row].still_seconds >= SECONDS_TO_SLEEP &&
                   may_sleep(physics, body) &&
                   is_still(body_at(physics, body), velocity_of(physics, body), SLEEP_SPEED)) {
            weftp_set_body_flag(physics, body, IS_SLEEP_CANDIDATE, true);
            physics->sleep_candidate_count++;
        }
    }
}

/* The sleepers that the game has pushed, or whose Sleep it has changed. */
static uint64_t disturbed_sleepers(const PhysicsWorld *physics, uint32_t first) {
    const Block *block = block_of(physics, first);
    const weft_Velocity *velocities = block->values[COMPONENT_VELOCITY];
    const weft_Spin *spins = block->values[COMPONENT_SPIN];
    uint64_t rows = 0;
    if (block->news & (component_bit(COMPONENT_VELOCITY) | component_bit(COMPONENT_SPIN)))
        EACH_BIT (row, block->sleeping)
            if (WEFT_RARELY(fabsf(velocities[row].x) + fabsf(velocities[row].y) +
                                fabsf(spins[row].rate) !=
                            0))
                rows |= (uint64_t)1 << row;
    if (block->news & component_bit(COMPONENT_SLEEP)) EACH_ROW(id, first, block->sleeping)
    if (!sleep_of(physics, id)->asleep ||
        sleep_of(physics, id)->fingerprint != body_at(physics, id)->sleep_print)
        rows |= weftp_bit(id);
    EACH_ROW(id, first, block->sleeping & block->present[COMPONENT_FORCE])
    if (is_forced(physics, id)) rows |= weftp_bit(id);
    return rows;
}

void weftp_review_bodies(PhysicsWorld *physics) {
    physics->sleep_candidate_count = 0;
    for (size_t n = 0; n < physics->mirror.lively.count; n++) {
        uint32_t first = lively_row(physics, n);
        Block *block = block_of(physics, first);
        if (block->sleeping) EACH_ROW(id, first, disturbed_sleepers(physics, first))
        weftp_set_asleep(physics, id, false);
        block->news = 0;
        if (block->awake) review_awake(physics, first);
        /* What has stopped being a body must not find itself asleep when it is one again. */
        EACH_ROW(id, first, block->present[COMPONENT_SLEEP] & ~(block->awake | block->sleeping))
        if (sleep_of(physics, id)->asleep) *sleep_of(physics, id) = (weft_Sleep){0};
    }
}
