#include "ledger/audit.h"
#include "ledger/count_echoes.h"
#include "ledger/count_frames.h"
#include "ledger/greet.h"
#include "ledger/mourn.h"
#include "ledger/obey.h"
#include "ledger/open_books.h"
#include "ledger/regenerate.h"
#include "ledger/sicken.h"
#include "ledger/take_damage.h"
#include "ledger/trace_first.h"
#include "ledger/trace_input.h"
#include "ledger/trace_late.h"
#include "ledger/trace_physics.h"
#include "ledger/trace_second.h"
#include "ledger/trace_third.h"

#include "check.h"

static void open_books_system(open_books_Row it) {
    CHECK(weft_stepping(it.world));
    Seen_mut(it.world)->startups++;
}

static void take_damage_system(take_damage_Row it) {
    Health *health = Health_mut(it.world, it.event->target);
    if (!health) return;
    health->hp -= it.event->amount;
    it.score->points += it.event->amount;
    if (health->hp <= 0) weft_destroy(it.world, it.event->target);
}

static void regenerate_system(regenerate_Row it) { it.health->hp += it.bonus ? it.bonus->hp : 1; }

static void sicken_system(sicken_Row it) {
    if (Health_get(it.world, it.entity)->hp > (int32_t)trail_count(it.world))
        Damage_emit(it.outbox, (Damage){it.entity, it.poison->dose});
}

static void obey_system(obey_Row it) { it.score->points += it.orders->push; }
static void greet_system(greet_Row it) { it.seen->added++; }
static void audit_system(audit_Row it) { it.seen->changed++; }

static void mourn_system(mourn_Row it) {
    CHECK(!Health_has(it.world, it.event->entity));
    it.seen->removed_hp += it.event->value.hp;
}

static void count_echoes_system(count_echoes_Row it) { it.seen->echoes += it.event->count; }
static void trace_input_system(trace_input_Row it) { strcpy(it.trace->text, "i"); }
static void trace_first_system(trace_first_Row it) { strcat(it.trace->text, "1"); }
static void trace_second_system(trace_second_Row it) { strcat(it.trace->text, "2"); }
static void trace_third_system(trace_third_Row it) { strcat(it.trace->text, "3"); }
static void trace_physics_system(trace_physics_Row it) { strcat(it.trace->text, "p"); }
static void trace_late_system(trace_late_Row it) { strcat(it.trace->text, "l"); }
static void count_frames_system(count_frames_Row it) { *(float *)weft_user(it.world) += it.dt; }
