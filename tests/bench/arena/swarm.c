/* The demo's scene `swarm` on one core: the time of a step, and of each system. */
#include <stdio.h>
#include <stdlib.h>

#include "arena.h"

enum { ENEMIES = 20000, SETTLING_STEPS = 900, STEPS = 300 };

static int by_value(const void *a, const void *b) {
    double first = *(const double *)a, second = *(const double *)b;
    return (first > second) - (first < second);
}

static void time_steps(weft_World *world, const char *when) {
    double times[STEPS], total = 0;
    for (int i = 0; i < STEPS; i++) {
        double start = weft_clock();
        weft_step(world, 1 / 60.0f);
        total += times[i] = (weft_clock() - start) * 1e3;
    }
    qsort(times, STEPS, sizeof *times, by_value);
    size_t touching = 0;
    for (size_t i = 0; i < weft_active_contacts_count(world); i++)
        touching += weft_active_contacts_get(world)[i].touching;
    printf("| %s | %zu | %zu | %.2f | %.2f | %.0f |\n", when, enemies_count(world), touching,
           total / STEPS, times[STEPS * 99 / 100], 1e3 * STEPS / total);
}

static void time_systems(weft_World *world) {
    weft_profile(world, true);
    double start = weft_clock();
    for (int i = 0; i < STEPS; i++) weft_step(world, 1 / 60.0f);
    double total = (weft_clock() - start) * 1e3 / STEPS, rest = total;
    puts("\n| System | ms a step | Share |\n|---|--:|--:|");
    for (uint32_t i = 0; i < weft_schema(world)->system_count; i++) {
        double ms = weft_system_seconds(world, i) * 1e3 / STEPS;
        if (ms < 0.02) continue;
        printf("| `%s` | %.2f | %.1f%% |\n", weft_schema(world)->systems[i].name, ms,
               100 * ms / total);
        rest -= ms;
    }
    printf("| the rest | %.2f | %.1f%% |\n", rest, 100 * rest / total);
}

int main(void) {
    weft_World *world = arena_world_create(&(weft_WorldDesc){.seed = 1, .threads = 1});
    if (!world) return 1;
    Game_mut(world)->swarm = ENEMIES;
    weft_step(world, 1 / 60.0f);
    puts(
        "| The swarm | Enemies | Touching pairs | Mean ms | 99th percentile ms | Steps a second |");
    puts("|---|--:|--:|--:|--:|--:|");
    time_steps(world, "closing in, seconds 0 to 5");
    while (weft_step_count(world) < SETTLING_STEPS) weft_step(world, 1 / 60.0f);
    time_steps(world, "packed, seconds 15 to 20");
    time_systems(world);
    bool failed = weft_failure(world) != NULL;
    weft_world_destroy(world);
    return failed;
}
