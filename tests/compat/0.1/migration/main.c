/* Two schemas in one program: the first writes saves, and the second migrates them. */
#include <stdio.h>

#include "after/gate.h"
#include "after/greet.h"
#include "after/take_damage.h"
#include "after/timer.h"
#include "check.h"

void make_fixtures(void);

static void take_damage_system(take_damage_Row it) { it.score->points += it.event->amount; }
static void greet_system(greet_Row it) { it.score->points += 1000; }

static int curses_lifted;

static bool migrate(const weft_Migration *m) {
    if (same_text(m->name, "Cursed")) {
        CHECK(!m->value);
        curses_lifted++;
        return true;
    }
    double size;
    if (!same_text(m->name, "Box") || !weft_old_number(m, "size", &size)) return false;
    Box *box = m->value;
    box->width = box->height = (float)size;

    int64_t number;
    CHECK(m->old && weft_old_integer(m, "serial", &number) && number == INT64_MAX);
    CHECK(weft_old_integer(m, "pockets.1.item", &number) && number == 4);
    CHECK(same_text(weft_old_text(m, "label"), "tea") && !weft_old_text(m, "absent"));
    Owned_set(m->world, m->entity, (Owned){weft_old_entity(m, "owner")});
    return true;
}

static void continue_save(const char *path) {
    weft_World *world = after_world_create(NULL);
    weft_Migrator *migrator = migrate;
    weft_Error error;
    CHECK(weft_set_migrator(world, migrator));
    if (!weft_load(world, path, &error)) puts(error.message);

    const weft_Entity hero = {0, 1}, box = {1, 1};
    const Health *health = Health_get(world, hero);
    CHECK(health && health->hp == 30 && health->armour == 0.25f && health->team == Team_crimson);
    CHECK(health->pocket.item == 5 && health->pocket.amount == 1 && health->mana == 12);
    CHECK(health->lucky.count == 1 && health->lucky.items[0] == 7);
    CHECK(health->drops == Goblin_prefab && Shield_get(world, hero)->strength == 8);
    CHECK(curses_lifted == 1 && Box_get(world, box)->height == 6);
    CHECK(weft_same(Owned_get(world, box)->by, hero));
    CHECK(trail_count(world) == 1 && trail_get(world)->item == 9);
    CHECK(Gate_get(world, box)->state == GateState_open && Timer_get(world, box)->time == 1);

    weft_step(world, 1);
    CHECK(Score_get(world)->points == 1020); /* the event arrived, and the hero was not new */
    weft_world_destroy(world);
    puts("migrated");
}

int main(int argc, char **argv) {
    CHECK(argc == 2);
    if (same_text(argv[1], "make"))
        make_fixtures();
    else
        continue_save(argv[1]);
}
