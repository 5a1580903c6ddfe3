/* A guest's steps: on the host's decisions as far as they go, and on predictions beyond. */
#include <math.h>

#include "guest.h"

/* New steps in one advance, so that a guest that is catching up still draws. */
enum { MOST_NEW_STEPS = 48 };

/* The others go on holding what they held. This player's own changes land as the host would take
 * them, if they reach it in time. */
static const weftp_StepInput *input_for(weftp_Session *session, uint64_t step) {
    weftp_GuestSide *guest = session->guest;
    if (step < session->decided) return &weftp_decision(session, step)->input;
    const weftp_StepInput *last = &weftp_decision(session, session->decided - 1)->input;
    weftp_StepInput *guess = &guest->guess;
    int seat = session->status.player;
    guess->seated = last->seated;
    for (int i = 0; i < WEFT_MAX_PLAYERS; i++) guess->players[i].held = last->players[i].held;
    weftp_clear_happenings(guess);
    if (seat < 0 || !(last->seated >> seat & 1)) return guess;
    uint64_t taken = guest->changes_taken;
    guess->players[seat].held = weftp_held_before(&guest->changes, taken);
    for (uint64_t each = session->decided; each <= step; each++) {
        weftp_clear_happenings(guess);
        taken = weftp_take_changes(&guest->changes, taken, each, &guess->players[seat]);
    }
    return guess;
}

static void report_desync(weftp_Session *session, uint64_t steps) {
    weftp_GuestSide *guest = session->guest;
    guest->desynced = true;
    guest->evidence = weftp_world_at(session, steps);
    session->status.desyncs++;
    weftp_Writer writer = weftp_begin_packet(session, WEFTP_PACKET_DESYNC);
    weftp_put_varint(&writer, steps);
    weftp_send_packet(session, guest->link, &writer);
}

/* Moves the oldest moment up, over the steps that ran on the host's decisions. After a desync it
 * plays on in a world of its own until the host's comes. */
static void confirm(weftp_Session *session) {
    weftp_GuestSide *guest = session->guest;
    while (session->first_moment < session->decided &&
           session->first_moment < session->last_moment) {
        const weftp_Decision *decision = weftp_decision(session, session->first_moment);
        uint64_t steps = session->first_moment + 1;
        const weftp_Moment *moment = weftp_moment(session, steps);
        if (!weftp_same_step_input(&moment->input, &decision->input)) return;
        if (!guest->desynced && (uint32_t)moment->hash != decision->hash)
            report_desync(session, steps);
        if (!guest->desynced) {
            session->status.confirmed_steps = steps;
            weftp_confirm_moment(session, steps);
        }
        weftp_forget_moments_before(session, steps);
    }
}

static bool run_step(weftp_Session *session) {
    bool ran = weftp_run_step(session, input_for(session, session->last_moment));
    if (ran) confirm(session);
    return ran;
}

static bool roll_back(weftp_Session *session) {
    const weftp_SessionDesc *desc = &session->desc;
    uint64_t present = session->last_moment, step = session->first_moment;
    while (step < present &&
           weftp_same_step_input(&weftp_moment(session, step + 1)->input, input_for(session, step)))
        step++;
    if (step < present && desc->around_rollback) desc->around_rollback(desc->context, true);
    if (step < present && !weftp_return_to(session, step)) return false;
    weft_confirm_steps(session->world, session->decided);
    if (step == present) return true;
    while (session->last_moment < present)
        if (!run_step(session)) return false;
    if (desc->around_rollback) desc->around_rollback(desc->context, false);
    int *deepest = session->guest->deepest;
    if ((int)(present - step) > deepest[0]) deepest[0] = (int)(present - step);
    return true;
}

/* The step that input read now is sure to reach the host for. */
static double reachable_step(const weftp_Session *session) {
    double step = session->desc.step_seconds;
    return (session->now + WEFTP_SEND_INTERVAL / 2) / step + session->guest->pace.offset + 1;
}

/* A watcher predicts nothing: it stays far enough back for the decisions to have come. */
static void steer(weftp_Session *session, double seconds) {
    const weftp_Pace *pace = &session->guest->pace;
    double step = session->desc.step_seconds, delay = weftp_input_delay(pace, step);
    if (!session->guest->host_runs || !pace->count) {
        session->clock = fmax(session->clock, (double)session->decided);
        return;
    }
    if (session->status.player < 0) delay = pace->slow_trip + 3 * WEFTP_SEND_INTERVAL / step;
    double goal = reachable_step(session) + 1 - delay;
    bool is_first = !session->guest->steers;
    session->guest->steers = true;
    session->clock =
        is_first ? goal : weftp_steer_clock(session->clock, goal, seconds / step, step);
}

static void read_input(weftp_Session *session, uint64_t step) {
    weftp_GuestSide *guest = session->guest;
    weftp_Changes *changes = &guest->changes;
    /* With no room, presses and commands wait where they are. */
    if (changes->end + 2 - guest->changes_taken >= WEFTP_MOST_CHANGES / 2) return;
    weftp_read_own_input(session, &guest->own);
    weftp_undo_edits(session, NULL);
    if (session->status.player < 0) return;
    uint64_t reachable = guest->steers ? (uint64_t)fmax(reachable_step(session), 0) : 0;
    uint64_t target = reachable > step ? reachable : step;
    session->status.input_delay = (int)fmin((double)(target - step), INT16_MAX);
    weftp_Held before = weftp_held_before(changes, changes->end);
    if (weftp_only_holds(&guest->own, &before)) return;
    weftp_Change *change = weftp_change(changes, changes->end);
    change->step = target;
    changes->end += weftp_had_memory(session, weftp_copy_player_input(&change->input, &guest->own));
}

static uint64_t furthest_step(const weftp_Session *session) {
    double most =
        fmin(WEFTP_LONGEST_PREDICTION / session->desc.step_seconds, WEFTP_MOST_MOMENTS - 8);
    uint64_t furthest = session->decided;
    if (session->status.player >= 0 && session->guest->host_runs) furthest += (uint64_t)most + 1;
    return furthest < session->desc.last_step ? furthest : session->desc.last_step;
}

static void run_new_steps(weftp_Session *session) {
    weftp_GuestSide *guest = session->guest;
    uint64_t furthest = furthest_step(session);
    for (int count = 0; count < MOST_NEW_STEPS && session->last_moment < furthest &&
                        session->clock >= (double)session->last_moment + 1;) {
        uint64_t step = session->last_moment;
        if (step >= guest->inputs_read) {
            guest->inputs_read = step + 1;
            read_input(session, step);
            count++;
        }
        if (weft_failure(session->world) || !run_step(session)) return;
    }
}

static void note_depth(weftp_Session *session) {
    weftp_GuestSide *guest = session->guest;
    int *deepest = guest->deepest;
    session->status.rollback_steps = deepest[0] > deepest[1] ? deepest[0] : deepest[1];
    if (session->now < guest->next_second) return;
    guest->next_second = session->now + 1;
    deepest[1] = deepest[0];
    deepest[0] = 0;
}

void weftp_run_ahead(weftp_Session *session, double seconds) {
    weftp_undo_edits(session, NULL);
    confirm(session);
    if (weft_failure(session->world) || !roll_back(session)) return;
    steer(session, seconds);
    run_new_steps(session);
    note_depth(session);
    session->finished = session->status.confirmed_steps >= session->desc.last_step;
}
