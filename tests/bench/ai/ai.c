/* What a machine and a tree cost, beside the same guard as a hand-written switch. */
#include <stdio.h>

#include "minds/by_hand.h"
#include "minds/by_machine.h"
#include "minds/by_tree.h"

enum { GUARDS = 20000, STEPS = 1200 };

static bool sees(const Post *post) { return post->x > 100; }
static bool is_home(const Post *post) { return post->x < 0; }
static void walk(Post *post) { post->x += 1; }
static void run(Post *post) { post->x -= 3; }

static void by_hand_system(by_hand_Row it) {
    ByHand *own = it.by_hand;
    switch (own->doing) {
    case Doing_patrol:
        if (sees(it.post)) *own = (ByHand){Doing_chase, 0};
        break;
    case Doing_chase:
        if (is_home(it.post)) *own = (ByHand){Doing_rest, 0}, it.post->laps++;
        break;
    case Doing_rest:
        if (own->time > 0.49) *own = (ByHand){Doing_patrol, 0};
        break;
    }
    if (own->doing == Doing_patrol) walk(it.post);
    if (own->doing == Doing_chase) run(it.post);
    own->time += it.dt;
}

static bool by_machine_sees(by_machine_Row it) { return sees(it.post); }
static bool by_machine_is_home(by_machine_Row it) { return is_home(it.post); }
static void by_machine_walk(by_machine_Row it) { walk(it.post); }
static void by_machine_run(by_machine_Row it) { run(it.post); }
static void by_machine_count(by_machine_Row it) { it.post->laps++; }
static void by_tree_count(by_tree_Row it) { it.post->laps++; }

static weft_Status by_tree_walk(by_tree_Row it, float seconds) {
    (void)seconds;
    return sees(it.post) ? WEFT_SUCCESS : (walk(it.post), WEFT_RUNNING);
}

static weft_Status by_tree_run(by_tree_Row it, float seconds) {
    (void)seconds;
    return is_home(it.post) ? WEFT_SUCCESS : (run(it.post), WEFT_RUNNING);
}

/* In nanoseconds for each guard and step; 0 when memory runs out. */
static double measure(const char *name, uint32_t (*id)(const weft_World *), double peer) {
    static weft_Entity guards[GUARDS];
    weft_World *world = minds_world_create(&(weft_WorldDesc){.threads = 1});
    if (!world) return 0;
    for (int i = 0; i < GUARDS; i++) {
        guards[i] = weft_spawn(world);
        Post_set(world, guards[i], (Post){.x = (float)(weft_mix((uint64_t)i) % 160) - 60});
        weft_add(world, guards[i], id(world));
    }
    double start = weft_clock();
    for (int step = 0; step < STEPS; step++) weft_step(world, 1 / 60.0f);
    double ns = (weft_clock() - start) * 1e9 / GUARDS / STEPS;
    unsigned laps = 0;
    for (int i = 0; i < GUARDS; i++) laps += Post_get(world, guards[i])->laps;
    printf("| %s | %.1f | %.1f | %u |\n", name, ns, peer > 0 ? ns / peer : 1, laps);
    weft_world_destroy(world);
    return ns;
}

int main(void) {
    puts("| 20,000 guards | ns each | Ratio | Laps run |\n|---|--:|--:|--:|");
    double peer = measure("hand-written switch", ByHand_id, 0);
    return !(peer && measure("machine", ByMachine_id, peer) && measure("tree", ByTree_id, peer));
}
