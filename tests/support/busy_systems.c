/* The systems of busy.yaml. The world's user data, if any, points at the number of bees. */
#include "busy.h"
#include "busy/count_moods.h"
#include "busy/count_stings.h"
#include "busy/fly.h"
#include "busy/found.h"
#include "busy/gather.h"
#include "busy/greet.h"
#include "busy/live.h"
#include "busy/mourn.h"
#include "busy/steer.h"
#include "busy/sting.h"

static void found_system(found_Row it) {
    const size_t *count = weft_user(it.world);
    it.hive->queen = Worker_spawn(it.world);
    Worker_spawn_many(it.world, count ? *count : 1500, NULL);
}

/* Order matters to these sums, so they show any change in the order of rows or events. */
static void count_moods_system(count_moods_Row it) {
    it.hive->moods = it.hive->moods * 31 + it.entity.index + (uint32_t)it.bee->mood;
}

static void count_stings_system(count_stings_Row it) {
    it.hive->stings = it.hive->stings * 31 + it.event->from.index;
}

static void greet_system(greet_Row it) {
    it.hive->arrivals = it.hive->arrivals * 31 + it.entity.index;
}

static void steer_system(steer_Row it) {
    weft_Random random = weft_random(it.world, it.entity, 1);
    float turn = weft_random_range(&random, -1, 1), cosine = weft_cos(turn), sine = weft_sin(turn);
    weft_Velocity old = *it.velocity;
    it.velocity->x =
        cosine * old.x - sine * old.y + turn + it.wind->push.x - it.position->x * 0.01f;
    it.velocity->y = sine * old.x + cosine * old.y + 1 + it.wind->push.y - it.position->y * 0.01f;
    it.rotation->angle = weft_atan2(it.velocity->y, it.velocity->x);
    if (weft_random_below(&random, 40) == 0) Sting_emit(it.outbox, (Sting){it.entity, turn});
}

static void gather_system(gather_Row it) {
    it.pollen->amount = it.pollen->amount * 1.01 + 0.1;
    if (it.pollen->amount > 3) {
        it.pollen->amount = 0;
        Sting_emit(it.outbox, (Sting){it.entity, 0});
    }
}

static void fly_system(fly_Row it) {
    it.position->x += it.velocity->x * it.dt;
    it.position->y += it.velocity->y * it.dt;
}

static void live_system(live_Row it) {
    weft_Random random = weft_random(it.world, it.entity, 2);
    it.bee->glow += 1;
    if (weft_random_below(&random, 3) == 0 && it.bee->energy > 0) it.bee->energy -= 1;
    if (it.bee->energy > 0 && weft_random_below(&random, 200) != 0) return;
    weft_Prefab heir = weft_random_below(&random, 8) ? Worker_prefab : Carrier_prefab;
    weft_Spawn birth = {.prefab = heir, .position = {it.position->y, it.position->x}};
    weft_Spawn_emit(it.outbox, birth);
    if (heir == Carrier_prefab) weft_Spawn_emit(it.outbox, (weft_Spawn){.prefab = Worker_prefab});
    weft_Destroy_emit(it.outbox, (weft_Destroy){it.entity});
}

static void sting_system(sting_Row it) {
    Bee *bee = Bee_mut(it.world, it.event->from);
    if (!bee) return;
    bee->mood = it.event->force > 0 ? Mood_cross : Mood_calm;
    bee->seen.count = (bee->seen.count + 1) % 4;
    if (bee->seen.count)
        bee->seen.items[bee->seen.count - 1] =
            (Memory){Hive_get(it.world)->queen, (uint32_t)weft_step_count(it.world)};
    if (!Tired_remove(it.world, it.event->from)) Tired_add(it.world, it.event->from);
    if (!Sparkle_remove(it.world, it.event->from)) Sparkle_add(it.world, it.event->from);
}

static void mourn_system(mourn_Row it) {
    size_t count = fallen_count(it.world) % 16;
    it.hive->deaths += (uint32_t)it.event->value.energy + 1;
    if (fallen_resize(it.world, count + 1))
        fallen_mut(it.world)[count] = (Memory){it.event->entity, 0};
}
