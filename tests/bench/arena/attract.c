/* An hour of the demo's attract mode, or the minutes given: the memory that its world holds. */
#include <stdio.h>

#include <weft/assets.h>

#include "arena.h"
#include "budget.h"

enum { STEPS_A_MINUTE = 3600, MINUTES_A_ROW = 10 };

int main(int argc, char **argv) {
    long minutes = argc > 1 ? strtol(argv[1], NULL, 10) : 60;
    Budget budget = {0};
    weft_World *world = arena_world_create(
        &(weft_WorldDesc){.seed = 1, .threads = 1, .user = &budget, .allocator = budget_allocate});
    if (!world || !weft_set_asset_folder(world, ASSETS)) return 1;
    puts("| Minutes | Rounds so far | Most entities | Most KiB |\n|--:|--:|--:|--:|");
    for (long end = MINUTES_A_ROW; end <= minutes && !weft_failure(world); end += MINUTES_A_ROW) {
        size_t most = 0;
        budget.peak = budget.bytes;
        for (int step = 0; step < MINUTES_A_ROW * STEPS_A_MINUTE; step++) {
            weft_step(world, 1 / 60.0f);
            if (weft_entity_count(world) > most) most = weft_entity_count(world);
        }
        printf("| %ld to %ld | %u | %zu | %zu |\n", end - MINUTES_A_ROW, end,
               (unsigned)Game_get(world)->shows, most, budget.peak / 1024);
    }
    bool failed = weft_failure(world) != NULL;
    weft_world_destroy(world);
    return failed;
}
