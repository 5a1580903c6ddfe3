/* Plays each case of system_cases.py in a small world, and prints a line of what it did. The test
 * writes cases.h, and defines NAMED to add the schema's prefix. */
#include <stdio.h>
#include <stdlib.h>

#include "game.h"

enum { NOBODY, UNITS = 5, BARE, DEAD, STEPS = 3 };
static const float RANKS[] = {0, 3, -1, 2, 5, 3};
static const int HITS[4][2] = {{1, 4}, {3, BARE}, {DEAD, 2}, {3, 5}};

static weft_Entity cast[DEAD + 1];
static int step;

static int id_of(weft_Entity entity) {
    int id = DEAD;
    while (id > NOBODY && !weft_same(cast[id], entity)) id--;
    return id;
}

static void note_visit(int id, weft_Entity other, float dt) {
    printf(" %d:%d,%d,%g", step, id, id_of(other), (double)dt);
}

static inline NAMED(Mark) mark_by(const weft_World *world, weft_Entity entity) {
    NAMED(Mark) mark = {(int32_t)weft_step_count(world), entity};
    return mark;
}

typedef uint32_t Mind(const weft_World *world);

static void populate(weft_World *world, Mind *mind) {
    for (int id = 1; id <= DEAD; id++) cast[id] = weft_spawn(world);
    weft_destroy(world, cast[DEAD]);
    for (int id = 1; id <= UNITS; id++) {
        NAMED(Unit) unit = {id, RANKS[id]};
        NAMED(Unit_set)(world, cast[id], unit);
        if (id <= 2) NAMED(Red_add)(world, cast[id]);
        if (id != 1 && id != 4) NAMED(Blue_add)(world, cast[id]);
        if (mind) weft_add(world, cast[id], mind(world));
    }
}

static void print_ending(const weft_World *world) {
    int sparks = 0, marked = 0;
    for (weft_Entity each = weft_next_entity(world, weft_null_entity()); !weft_is_null(each);
         each = weft_next_entity(world, each)) {
        const NAMED(Mark) *mark = NAMED(Mark_get)(world, each);
        if (weft_prefab_of(world, each) == NAMED(Spark_prefab)) {
            sparks++;
            marked += mark && weft_same(mark->by, each);
        } else {
            printf(" %d@%d", id_of(each), mark ? mark->step : -1);
        }
    }
    int total = NAMED(Totals_get)(world)->ids + NAMED(Shown_get)(world)->ids;
    printf(" sparks=%d marked=%d total=%d\n", sparks, marked, total);
}

static void play(const char *name, NAMED(Case) open, Mind *mind) {
    weft_WorldDesc desc;
    memset(&desc, 0, sizeof desc);
    desc.threads = 1;
    weft_World *world = game_world_create(&desc);
    NAMED(Gate_mut)(world)->open = open;
    populate(world, mind);
    printf("%s", name);
    for (step = 0; step < STEPS; step++) {
        for (int i = 0; i < 4; i++) {
            NAMED(Hit) hit = {cast[HITS[i][0]], cast[HITS[i][1]]};
            NAMED(Hit_emit)(weft_outbox(world), hit);
        }
        weft_step(world, 1);
        weft_run_phase(world, WEFT_PHASE_UI, NULL, 1);
    }
    print_ending(world);
    if (weft_failure(world) || !weft_world_validate(world, NULL)) exit(1);
    weft_world_destroy(world);
}

#include "cases.h"
