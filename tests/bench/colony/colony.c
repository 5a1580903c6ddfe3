/* The demo's scene `colony`: the time of a step at two sizes, and of each system at the larger. */
#include <stdio.h>
#include <stdlib.h>

#include "colony.h"

enum { SMALL = 100, LARGE = 5000, SETTLING_STEPS = 1800, STEPS = 1800 };

static int by_value(const void *a, const void *b) {
    double first = *(const double *)a, second = *(const double *)b;
    return (first > second) - (first < second);
}

static weft_World *settled_colony(uint32_t colonists, int threads) {
    weft_World *world = colony_world_create(&(weft_WorldDesc){.seed = 1, .threads = threads});
    if (!world) exit(1);
    Colony_mut(world)->founders = colonists;
    for (int i = 0; i < SETTLING_STEPS; i++) weft_step(world, 1 / 60.0f);
    if (weft_failure(world)) exit(1);
    return world;
}

static void time_steps(uint32_t colonists, int threads) {
    weft_World *world = settled_colony(colonists, threads);
    double times[STEPS], total = 0;
    for (int i = 0; i < STEPS; i++) {
        double start = weft_clock();
        weft_step(world, 1 / 60.0f);
        total += times[i] = (weft_clock() - start) * 1e3;
    }
    qsort(times, STEPS, sizeof *times, by_value);
    const Ledger *ledger = Ledger_get(world);
    unsigned items = 0;
    for (int good = 0; good < GOODS; good++) items += ledger->made[good] - ledger->used[good];
    printf("| %u | %u | %zu | %d | %.3f | %.3f |\n", (unsigned)colonists, items,
           weft_entity_count(world), threads, total / STEPS, times[STEPS * 99 / 100]);
    weft_world_destroy(world);
}

static void time_systems(void) {
    weft_World *world = settled_colony(LARGE, 1);
    weft_profile(world, true);
    double start = weft_clock();
    for (int i = 0; i < STEPS; i++) weft_step(world, 1 / 60.0f);
    double total = (weft_clock() - start) * 1e3 / STEPS, rest = total;
    puts("\n| System | ms a step | Share |\n|---|--:|--:|");
    for (uint32_t i = 0; i < weft_schema(world)->system_count; i++) {
        double ms = weft_system_seconds(world, i) * 1e3 / STEPS;
        if (ms < total / 50) continue;
        printf("| `%s` | %.3f | %.0f%% |\n", weft_schema(world)->systems[i].name, ms,
               100 * ms / total);
        rest -= ms;
    }
    printf("| the rest | %.3f | %.0f%% |\n", rest, 100 * rest / total);
    weft_world_destroy(world);
}

int main(void) {
    puts("| Colonists | Items | Entities | Threads | Mean ms | 99th percentile ms |");
    puts("|--:|--:|--:|--:|--:|--:|");
    time_steps(SMALL, 1);
    time_steps(LARGE, 1);
    time_steps(LARGE, 2);
    time_systems();
    return 0;
}
