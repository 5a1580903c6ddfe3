/* busy THREADS STEPS [LOAD [SAVE]]: prints the hash and the number of parallel stages. "-" skips
 * the load. */
#include <stdio.h>
#include <stdlib.h>

#include "busy.h"
#include "threading.h"

int main(int argc, char **argv) {
    if (argc < 3) return 2;
    size_t bees = 6000;
    weft_WorldDesc desc = {.seed = 7, .threads = (int)strtol(argv[1], NULL, 10), .user = &bees};
    weft_World *world = busy_world_create(&desc);
    weft_Error error = {"out of memory"};
    bool ok = world && (argc < 4 || strcmp(argv[3], "-") == 0 || weft_load(world, argv[3], &error));
    for (long step = strtol(argv[2], NULL, 10); ok && step > 0; step--) {
        insist_on_threads(world);
        weft_step(world, 1.0f / 60);
    }
    ok = ok && (argc < 5 || weft_save(world, argv[4], &error));
    if (ok)
        printf("%016llx %llu\n", (unsigned long long)weft_world_hash(world),
               (unsigned long long)world->host->parallel_stages);
    else
        fprintf(stderr, "%s\n", error.message);
    weft_world_destroy(world);
    return !ok;
}
