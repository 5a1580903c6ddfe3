/* What a colonist does on arriving. It touches only what it has claimed, so all work at once. */
#include "shared.h"

#include "colony/give_up.h"
#include "colony/work.h"

static const float NAP_SECONDS = 4;

/* Puts down the load, and lets go of every claim. */
static void let_go(const weft_World *world, weft_Outbox *outbox, weft_Entity colonist,
                   weft_Position here) {
    weft_Entity load = CarriedBy_find(world, colonist);
    CarriedBy_remove_later(outbox, load);
    weft_Position_set_later(outbox, load, here);
    for (ClaimedBy_Iter each = ClaimedBy_iter(world, colonist); ClaimedBy_next(&each);)
        ClaimedBy_remove_later(outbox, each.entity);
}

/* Each of these gives true when the job is over. */

static bool gather(work_Row it, Gathering *gathering) {
    gathering->seconds -= it.dt;
    if (gathering->seconds > 0) return false;
    Harvest_emit(it.outbox, (Harvest){gathering->source, WEFT_XY(it.position)});
    return true;
}

static bool pick_up(work_Row it, Haul haul) {
    const Item *item = Item_get(it.world, haul.item);
    weft_Random dice = weft_random(it.world, it.entity, DICE_STORE);
    if (item && weft_is_null(haul.to))
        haul.to = store_with_room(it.world, it.member_of->camp, item->good, &dice);
    if (!item || !weft_alive(it.world, haul.to)) return true;
    CarriedBy_set_later(it.outbox, haul.item, (CarriedBy){it.entity});
    it.worker->job = (Job){Job_carry, .carry = haul};
    send_to(it.world, it.outbox, it.entity, haul.to);
    return false;
}

static bool hand_over(work_Row it, Haul haul) {
    if (weft_alive(it.world, haul.item)) Deliver_emit(it.outbox, (Deliver){haul.item, haul.to});
    return true;
}

static bool eat(work_Row it, weft_Entity meal) {
    UseUp_emit(it.outbox, (UseUp){meal});
    Hungry_remove_later(it.outbox, it.entity);
    it.needs->hunger = 0;
    return true;
}

static bool doze(work_Row it, float *seconds) {
    it.needs->tiredness = 0;
    *seconds -= it.dt;
    return *seconds <= 0;
}

static void work_system(work_Row it) {
    Job *job = &it.worker->job;
    bool over = false;
    switch (job->kind) {
    case Job_idle: break;
    case Job_gather: over = gather(it, &job->gather); break;
    case Job_fetch: over = pick_up(it, job->fetch); break;
    case Job_carry: over = hand_over(it, job->carry); break;
    case Job_eat: over = eat(it, job->eat); break;
    case Job_sleep: over = doze(it, &job->sleep); break;
    }
    if (!over) return;
    let_go(it.world, it.outbox, it.entity, *it.position);
    *job = (Job){.kind = Job_idle};
}

/* The nap keeps one who is walled in from claiming, and so postponing, every task of the camp. */
static void give_up_system(give_up_Row it) {
    for (ClaimedBy_Iter each = ClaimedBy_iter(it.world, it.entity); ClaimedBy_next(&each);)
        Postponed_add_later(it.outbox, each.entity);
    let_go(it.world, it.outbox, it.entity, *it.position);
    it.worker->job = (Job){Job_sleep, .sleep = NAP_SECONDS};
}
