/* Entities, generated accessors and systems. */
#include <stdio.h>
#include <stdlib.h>

#include <weft/assets.h>

#include "check.h"
#include "checks.h"
#include "ledger.h"

static void fields_have_their_defaults(weft_World *world) {
    Sample s = Sample_default();
    CHECK(s.on && s.tiny == -5 && s.small == 10 && s.medium == 1000);
    CHECK(s.large == -9007199254740993 && s.byte == 255 && s.word == 5);
    CHECK(s.wide == 4000000000u && s.huge == UINT64_MAX);
    CHECK(s.half == 0.5f && s.thousand == 1000 && s.lowest == -INFINITY && isnan(s.unknown));
    CHECK(s.aim.x == 1 && s.aim.y == 2 && s.home.x == 3 && s.home.y == 4);
    CHECK(s.paint.r == 255 && s.paint.g == 128 && s.paint.b == 0 && s.paint.a == 64);
    CHECK(s.trim.b == 3 && s.trim.a == 255);
    CHECK(same_text(s.label, "Zo\xc3\xab") && sizeof s.label == 8 && sizeof s.manual == 256);
    CHECK(weft_is_null(s.rival) && s.drops == Pebble_prefab && s.arm == weapon_sling);
    CHECK(s.team == Team_blue && Team_red == 0 && Team_blue == 1);
    CHECK(s.pocket.item == 9 && s.pocket.amount == Slot_default().amount);
    CHECK(s.weights[0] == 0.25f && s.weights[3] == 0.25f);
    CHECK(s.slots.count == 2 && s.slots.items[0].amount == 1 && s.slots.items[1].amount == 5);
    CHECK(s.default_ == 6 && s.frames_shown == 3 && s.cache.hits == 7);
    CHECK(Score_default().open && Score_get(world)->open && Damage_default().amount == 1);
}

static void components_come_and_go(weft_World *world) {
    weft_Entity e = weft_spawn(world);
    CHECK(weft_alive(world, e) && !Health_has(world, e) && !Health_get(world, e));
    CHECK(Health_add(world, e)->hp == 100);
    Health_mut(world, e)->hp = 5;
    CHECK(Health_add(world, e)->hp == 5);
    CHECK(Health_set(world, e, (Health){7, 1})->hp == 7 && Health_get(world, e)->armour == 1);
    CHECK(Health_remove(world, e) && !Health_remove(world, e));

    CHECK(Frozen_add(world, e) && Frozen_has(world, e));
    CHECK(Frozen_remove(world, e) && !Frozen_has(world, e));

    CHECK(Poison_add(world, e) && Health_has(world, e) && !Health_remove(world, e));

    Bonus *bonus = weft_add(world, e, Bonus_id(world));
    CHECK(bonus->hp == 2 && weft_has(world, e, Bonus_id(world)));
    CHECK(weft_remove(world, e, Bonus_id(world)) && !Bonus_has(world, e));
}

static void a_dead_handle_stays_dead(weft_World *world) {
    weft_Entity first = Grunt_spawn(world);
    CHECK(weft_destroy(world, first) && !weft_destroy(world, first));
    weft_Entity second = Grunt_spawn(world);
    CHECK(!weft_alive(world, first) && !weft_same(first, second) && weft_same(second, second));
    CHECK(first.index != second.index || first.generation != second.generation);
    CHECK(!Health_add(world, first) && !Health_mut(world, weft_null_entity()));
    CHECK(weft_is_null((weft_Entity){0}) && !weft_is_null(first));
}

static void prefabs_spawn_with_their_children(weft_World *world) {
    weft_Prefab prefab = Boss_prefab;
    weft_Entity boss = weft_spawn_prefab(world, prefab), grunts[3];
    CHECK(Health_get(world, boss)->hp == 500 && Living_has(world, boss));
    CHECK(un_Health_get(world, boss)->morale == 40 && weft_entity_count(world) == 4);
    weft_Entity pebble = weft_first_child(world, boss), aide = weft_next_sibling(world, pebble);
    CHECK(Sample_get(world, pebble)->drops == 0 && Bonus_get(world, aide)->hp == 9);
    CHECK(weft_is_null(weft_next_sibling(world, aide)));
    CHECK(weft_same(weft_parent(world, aide), boss));
    CHECK(weft_same(weft_next_descendant(world, boss, boss), pebble));
    CHECK(weft_same(weft_next_descendant(world, boss, aide), weft_first_child(world, aide)));

    CHECK(!weft_set_parent(world, boss, aide));
    CHECK(weft_set_parent(world, pebble, weft_null_entity()));
    CHECK(weft_destroy(world, boss) && weft_alive(world, pebble) && !weft_alive(world, aide));

    CHECK(Grunt_spawn_many(world, 3, grunts) && Health_get(world, grunts[2])->hp == 30);
    CHECK(weft_spawn_many(world, Grunt_prefab, 2000, NULL) && weft_entity_count(world) == 2004);
    weft_clear(world);
    CHECK(weft_entity_count(world) == 0 && !weft_alive(world, pebble));
}

static void a_loop_skips_what_it_spawns(weft_World *world) {
    weft_Entity grunts[3];
    Grunt_spawn_many(world, 3, grunts);
    Frozen_add(world, grunts[0]);
    Bonus_add(world, grunts[1]);
    Score_mut(world)->points = 10;
    const Health *kept = Health_get(world, grunts[1]);
    CHECK(wounded_count(world) == 2);
    for (wounded_Iter it = wounded_iter(world); wounded_next(&it);) {
        CHECK(!weft_same(it.entity, grunts[0]));
        it.health->hp = (int32_t)it.score->points + (it.bonus ? it.bonus->hp : 0);
        Boss_spawn(world);
    }
    CHECK(kept->hp == 12 && Health_get(world, grunts[2])->hp == 10 && wounded_count(world) == 4);
    ranked_Iter it = ranked_iter(world);
    CHECK(ranked_next(&it) && it.entity_->rank == 4);
}

static void buffers_grow_with_defaults(weft_World *world) {
    CHECK(trail_count(world) == 0 && trail_resize(world, 2));
    trail_mut(world)[1].depth = 5;
    CHECK(trail_resize(world, 100) && trail_count(world) == 100);
    CHECK(trail_get(world)[1].depth == 5 && trail_get(world)[99].depth == 2);
}

static void catalogs_hold_constants_and_files(weft_World *world) {
    Weapon chosen = weapon_sling;
    const WeaponStats *sling = weapon_entry(world, chosen);
    CHECK(sling->damage == 3 && sling->shot == Pebble_prefab);
    CHECK(weapon_entry(world, weapon_fists)->damage == 1 && !weapon_entry(world, 0));
    CHECK(weapon_names(world)->count == 2 && weapon_names(world)->items[1].id == weapon_fists);

    char path[WEFT_MAX_PATH], line[32];
    CHECK(weft_asset_path(world, sling->notes, path, sizeof path));
    FILE *file = fopen(path, "r");
    CHECK(file && contains(fgets(line, sizeof line, file), "Whirl it twice."));
    fclose(file);
    CHECK(weft_set_asset_folder(world, "mods"));
    CHECK(weft_asset_path(world, "a.png", path, sizeof path) && same_text(path, "mods/a.png"));
    CHECK(!weft_asset_path(world, "a.png", path, 4));
}

static void systems_run_in_order_on_what_matches(weft_World *world) {
    weft_Entity grunts[3];
    Grunt_spawn_many(world, 3, grunts);
    Frozen_add(world, grunts[0]);
    Bonus_add(world, grunts[1]);
    weft_step(world, STEP);
    CHECK(same_text(Trace_get(world)->text, "i123pl"));
    CHECK(Health_get(world, grunts[0])->hp == 30 && Health_get(world, grunts[1])->hp == 32);
    CHECK(Health_get(world, grunts[2])->hp == 31);
    CHECK(Seen_get(world)->added == 3 && Seen_get(world)->changed == 3);

    Score_mut(world)->mode = Mode_resting;
    Health_mut(world, grunts[0])->hp = 30;
    Health_mut(world, grunts[1])->hp = 1;
    Health_remove(world, grunts[2]);
    weft_step(world, STEP);
    const Seen *seen = Seen_get(world);
    CHECK(Health_get(world, grunts[1])->hp == 1);
    CHECK(seen->startups == 1 && seen->added == 3 && seen->changed == 4 && seen->removed_hp == 31);
    CHECK(weft_step_count(world) == 2);
}

static void an_earlier_handler_sees_an_event_in_the_next_step(weft_World *world) {
    weft_Entity victim = weft_spawn(world);
    Poison_add(world, victim);
    weft_Outbox *outbox = weft_outbox(world);
    Echo_emit(outbox, (Echo){5});
    weft_step(world, STEP);
    CHECK(Health_get(world, victim)->hp == 100 && Seen_get(world)->echoes == 5);
    weft_step(world, STEP);
    CHECK(Health_get(world, victim)->hp == 97 && Seen_get(world)->echoes == 5);
}

typedef struct Host {
    int blocks;
    char warning[64];
} Host;

static void *count_blocks(void *user, void *memory, size_t size) {
    ((Host *)user)->blocks += (size != 0) - (memory != NULL);
    if (size) return realloc(memory, size);
    free(memory);
    return NULL;
}

static void keep_warning(void *user, const char *message) {
    Host *host = user;
    snprintf(host->warning, sizeof host->warning, "%s", message);
}

static void a_world_uses_its_desc(void) {
    Host host = {0};
    weft_Allocator *allocator = count_blocks;
    weft_Logger *logger = keep_warning;
    weft_WorldDesc desc = {
        .seed = 9, .threads = 1, .user = &host, .allocator = allocator, .logger = logger};
    weft_World *world = ledger_world_create(&desc);
    CHECK(weft_seed(world) == 9 && weft_user(world) == &host && weft_thread_count(world) == 1);
    int blocks = host.blocks;
    void *memory = weft_reallocate(world, NULL, 16);
    CHECK(memory && blocks > 0 && host.blocks == blocks + 1);
    weft_reallocate(world, memory, 0);

    weft_warn(world, "%d left", 3);
    CHECK(contains(host.warning, "3 left") && !weft_failure(world));
    weft_fail(world, "lost %s", "north");
    weft_fail(world, "lost south");
    CHECK(same_text(weft_failure(world), "lost north"));
    weft_world_destroy(world);
    CHECK(host.blocks == 0);
}

void check_world(void) {
    void (*const checks[])(weft_World *) = {fields_have_their_defaults,
                                            components_come_and_go,
                                            a_dead_handle_stays_dead,
                                            prefabs_spawn_with_their_children,
                                            a_loop_skips_what_it_spawns,
                                            buffers_grow_with_defaults,
                                            catalogs_hold_constants_and_files,
                                            systems_run_in_order_on_what_matches,
                                            an_earlier_handler_sees_an_event_in_the_next_step};
    for (size_t i = 0; i < sizeof checks / sizeof *checks; i++) {
        weft_World *world = ledger_world_create(NULL);
        checks[i](world);
        weft_world_destroy(world);
    }
    a_world_uses_its_desc();
}
