/* The job board. Colonists choose from it in parallel, and a handler settles who came first. */
#include "shared.h"

#include "colony/choose_jobs.h"
#include "colony/end_postponements.h"
#include "colony/grant_claims.h"
#include "colony/post_notices.h"

enum { NOTICES_READ = 12, SPARE_ITEMS = 12 };

/* The share of the stores that is left for loads on their way. Without it, every idle colonist
 * would set out to fill the last place. */
static const float ROOM_KEPT = 0.25f;
static const float GATHERING_SECONDS = 3;
static const Skills SKILL_TO_GATHER[GOODS] = {Skills_chopping, Skills_mining, Skills_foraging};

static void end_postponements_system(end_postponements_Row it) {
    it.postponed->seconds -= it.dt;
    if (it.postponed->seconds <= 0) Postponed_remove_later(it.outbox, it.entity);
}

static void post_notices_system(post_notices_Row it) {
    weft_Entity camp = camp_of_plot(it.world, spot_at(WEFT_XY(it.position)));
    Notice_set_later(it.outbox, it.entity, (Notice){camp, it.task->chore, it.task->good});
}

/* From 0, for what this colonist cannot or need not do, to about 2. */
static float urgency(choose_jobs_Row it, Chore chore, Good good) {
    weft_Entity camp = it.member_of->camp;
    if (Notice_count(it.world, camp, chore, good) == 0) return 0;
    float room = room_for(it.world, camp, good), stock = stock_of(it.world, camp, good);
    if (chore == Chore_build) return it.worker->skills & Skills_building && stock > 0 ? 2 : 0;
    if (chore == Chore_haul) return fmaxf(room / (room + stock + 1) - ROOM_KEPT, 0);
    if (!(it.worker->skills & SKILL_TO_GATHER[good])) return 0;
    float lacking = room + SPARE_ITEMS - Notice_count(it.world, camp, Chore_haul, good);
    return fmaxf(lacking, 0) / (room + stock + SPARE_ITEMS) * 2;
}

/* One of the oldest, and rather a near one than a far one. */
static weft_Entity pick_notice(choose_jobs_Row it, Task task, weft_Random *dice) {
    weft_Entity chosen = weft_null_entity();
    float least = INFINITY;
    Notice_Iter each = Notice_iter(it.world, it.member_of->camp, task.chore, task.good);
    for (int read = 0; read < NOTICES_READ && Notice_next(&each); read++) {
        const weft_Position *there = weft_Position_get(it.world, each.entity);
        float bother = weft_vec2_distance(WEFT_XY(it.position), WEFT_XY(there)) *
                       weft_random_range(dice, 1, 2);
        if (bother >= least) continue;
        least = bother;
        chosen = each.entity;
    }
    return chosen;
}

static void choose_jobs_system(choose_jobs_Row it) {
    if (it.worker->job.kind != Job_idle) return;
    weft_Random dice = weft_random(it.world, it.entity, DICE_JOBS);
    Task best = {0};
    float most = 0;
    for (int chore = Chore_haul; chore <= Chore_build; chore++) {
        for (int good = 0; good < GOODS; good++) {
            Task task = {(Chore)chore, (Good)good};
            float appeal = urgency(it, task.chore, task.good) * weft_random_range(&dice, 1, 3);
            if (appeal <= most) continue;
            most = appeal;
            best = task;
        }
    }
    if (most > 0) Claim_emit(it.outbox, (Claim){pick_notice(it, best, &dice), it.entity});
}

static void grant_claims_system(grant_claims_Row it) {
    weft_Entity colonist = it.event->colonist, first_stop = it.entity;
    Worker worker = *Worker_get(it.world, colonist);
    switch (it.notice->chore) {
    case Chore_haul: worker.job = (Job){Job_fetch, .fetch = {.item = it.entity}}; break;
    case Chore_gather:
        worker.job = (Job){Job_gather, .gather = {it.entity, GATHERING_SECONDS}};
        break;
    default:
        first_stop = item_in_stock(it.world, it.notice->camp, it.notice->good);
        if (weft_is_null(first_stop)) return;
        take_from_stock(it.outbox, first_stop, colonist);
        worker.job = (Job){Job_fetch, .fetch = {first_stop, it.entity}};
    }
    Notice_remove_later(it.outbox, it.entity);
    ClaimedBy_set_later(it.outbox, it.entity, (ClaimedBy){colonist});
    Worker_set_later(it.outbox, colonist, worker);
    send_to(it.world, it.outbox, colonist, first_stop);
}
