/* State machines and behaviour trees. */
#include "ledger/cat.h"
#include "ledger/dawn.h"
#include "ledger/file_report.h"
#include "ledger/guard.h"
#include "ledger/mayfly.h"

#include "check.h"
#include "checks.h"

static void note(Deeds *deeds, const char *letter) {
    if (strlen(deeds->text) + 1 < sizeof deeds->text) strcat(deeds->text, letter);
}

static void dawn_system(dawn_Row it) { CHECK(it.town->reports >= 0 && it.dt > 0); }
static void file_report_system(file_report_Row it) { it.town->reports++; }

static void guard_walk(guard_Row it) { it.guard->paces += it.boots ? 10 : 1; }
static void guard_halt(guard_Row it) { note(it.deeds, "h"); }
static void guard_point(guard_Row it) { note(it.deeds, "p"); }
static bool guard_sees_player(guard_Row it) { return Senses_get(it.world, it.entity)->sees; }

static void guard_shout(guard_Row it) {
    note(it.deeds, "s");
    Report_emit(it.outbox, (Report){it.entity});
}

static bool guard_is_loud(guard_Row it, const Noise *event) {
    return event->level > (it.senses->tired ? 8 : 5);
}

static bool guard_is_deafening(guard_Row it, const Noise *event) {
    return event->level > (it.senses->tired ? 80 : 50);
}

static void guard_flinch(guard_Row it, const Noise *event) {
    CHECK(weft_same(event->hearer, it.entity));
    note(it.deeds, "f");
}

static bool cat_sees_mouse(cat_Row it) { return it.senses->sees; }
static bool cat_is_tired(cat_Row it) { return it.senses->tired; }
static void cat_pounce(cat_Row it) { note(it.deeds, "p"); }
static void cat_wake(cat_Row it) { note(it.deeds, "w"); }

static weft_Status cat_nap(cat_Row it, float seconds) {
    if (it.boots) return WEFT_FAILURE;
    if (seconds == 0) it.cat->naps++;
    return seconds < 10 ? WEFT_RUNNING : WEFT_SUCCESS;
}

static void mayfly_flutter(mayfly_Row it) { note(it.deeds, "f"); }
static void mayfly_expire(mayfly_Row it) { weft_destroy(it.world, it.entity); }

static weft_Status mayfly_land(mayfly_Row it, float seconds) {
    note(it.deeds, "l");
    return seconds < 0.5f ? WEFT_RUNNING : WEFT_SUCCESS;
}

static void run(weft_World *world, int steps) {
    while (steps--) weft_step(world, STEP);
}

static void a_machine_follows_conditions_and_timers(weft_World *world, weft_Entity e) {
    Guard_add(world, e);
    run(world, 2);
    Guard guard = *Guard_get(world, e);
    CHECK(guard.state == GuardState_patrol && guard.entered == guard.state && guard.started);
    CHECK(guard.paces == 2 && guard.time == 0.5 && guard.luck >= 0 && guard.luck < 1);

    Senses_mut(world, e)->sees = true;
    run(world, 1);
    CHECK(same_text(Deeds_get(world, e)->text, "hps") && Town_get(world)->reports == 1);
    Senses_mut(world, e)->sees = false;
    run(world, 3);
    CHECK(Guard_get(world, e)->state == GuardState_chase);
    run(world, 1);
    CHECK(Guard_get(world, e)->state == GuardState_patrol && Guard_get(world, e)->paces == 3);

    Town_mut(world)->awake = false;
    run(world, 1);
    Town_mut(world)->awake = true;
    Dozing_add(world, e);
    run(world, 1);
    Dozing_remove(world, e);
    Boots_add(world, e);
    run(world, 1);
    CHECK(Guard_get(world, e)->paces == 13);

    GuardState last = GuardState_retired;
    Guard_mut(world, e)->state = last;
    run(world, 1);
    CHECK(Guard_get(world, e)->entered == last && same_text(Deeds_get(world, e)->text, "hpsh"));
}

static void a_machine_hears_events(weft_World *world, weft_Entity e) {
    Guard_add(world, e);
    Noise_emit(weft_outbox(world), (Noise){e, 1});
    Noise_emit(weft_outbox(world), (Noise){e, 99});
    Handshake_emit(weft_outbox(world), (Handshake){.giver = e});
    run(world, 1);
    CHECK(Guard_get(world, e)->state == GuardState_patrol);
    Handshake_emit(weft_outbox(world), (Handshake){.taker = e});
    run(world, 1);
    CHECK(Guard_get(world, e)->state == GuardState_statue);
    run(world, 4);
    Alarm_emit(weft_outbox(world), (Alarm){weft_null_entity()});
    run(world, 1);
    CHECK(Guard_get(world, e)->state == GuardState_chase);
    Noise_emit(weft_outbox(world), (Noise){e, 9});
    run(world, 2);
    CHECK(Guard_get(world, e)->state == GuardState_stunned);
    run(world, 3);
    CHECK(same_text(Deeds_get(world, e)->text, "hhsfs"));
}

static void a_reactive_tree_interrupts_its_action(weft_World *world, weft_Entity e) {
    Cat_add(world, e);
    run(world, 2);
    Cat cat = *Cat_get(world, e);
    CHECK(cat.result == CatResult_running && cat.running == CatAction_nap);
    CHECK(cat.naps == 1 && cat.time == 0.5);

    Senses_mut(world, e)->sees = true;
    run(world, 1);
    cat = *Cat_get(world, e);
    CHECK(cat.result == CatResult_success && cat.running == CatAction_none);
    run(world, 6);
    CHECK(same_text(Deeds_get(world, e)->text, "pw") && Cat_get(world, e)->naps == 2);
    run(world, 3);
    CHECK(same_text(Deeds_get(world, e)->text, "pwpw"));

    Senses_set(world, e, (Senses){.tired = true});
    run(world, 1);
    CHECK(Cat_get(world, e)->result == CatResult_failure);
    Senses_mut(world, e)->tired = false;
    Cat_set(world, e, Cat_default());
    Boots_add(world, e);
    run(world, 1);
    CHECK(Cat_get(world, e)->result == CatResult_failure && Cat_get(world, e)->time == STEP);
}

static void an_exclusive_tree_may_destroy_its_entity(weft_World *world, weft_Entity e) {
    Mayfly_add(world, e);
    run(world, 3);
    CHECK(same_text(Deeds_get(world, e)->text, "ff"));
    run(world, 2);
    CHECK(same_text(Deeds_get(world, e)->text, "ffll"));
    run(world, 1);
    CHECK(!weft_alive(world, e));
}

void check_minds(void) {
    void (*const checks[])(weft_World *, weft_Entity) = {
        a_machine_follows_conditions_and_timers, a_machine_hears_events,
        a_reactive_tree_interrupts_its_action, an_exclusive_tree_may_destroy_its_entity};
    for (size_t i = 0; i < sizeof checks / sizeof *checks; i++) {
        weft_World *world = ledger_world_create(NULL);
        weft_Entity actor = weft_spawn(world);
        OnDuty_add(world, actor);
        checks[i](world, actor);
        weft_world_destroy(world);
    }
}
