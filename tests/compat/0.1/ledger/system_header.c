/* One system's header brings the whole schema, and not only what the system names. */
#include "ledger/cheer.h"

#include "check.h"
#include "checks.h"

static void un_cheer_system(un_cheer_Row it) { it.health->morale++; }

void check_system_header(void) {
    weft_World *world = ledger_world_create(NULL);
    weft_Entity boss = Boss_spawn(world);
    CHECK(!is_brave(un_Health_get(world, boss)));
    Frozen_add(world, boss);
    Damage_emit(weft_outbox(world), (Damage){boss, weapon_entry(world, weapon_sling)->damage});
    weft_step(world, STEP);
    CHECK(is_brave(un_Health_get(world, boss)));
    CHECK(Health_get(world, boss)->hp == 497 && Score_get(world)->points == 3);
    CHECK(wounded_count(world) == 0 && weft_world_hash(world) != 0);
    weft_world_destroy(world);
}
