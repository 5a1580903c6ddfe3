/* Hunger and sleep, which come before any work. */
#include "shared.h"

#include "colony/go_to_bed.h"
#include "colony/grow_needs.h"
#include "colony/queue_for_meals.h"
#include "colony/serve_meals.h"

static const float SECONDS_BETWEEN_MEALS = 60, SECONDS_AWAKE = 150, SECONDS_ASLEEP = 14;
static const float FATAL_HUNGER = 5;

/* A colonist's claims and load need no tidying up: the relations end when it does. */
static void grow_needs_system(grow_needs_Row it) {
    it.needs->hunger += it.dt / SECONDS_BETWEEN_MEALS;
    it.needs->tiredness += it.dt / SECONDS_AWAKE;
    if (it.needs->hunger >= 1) Hungry_add_later(it.outbox, it.entity);
    if (it.needs->hunger >= FATAL_HUNGER) weft_destroy_later(it.outbox, it.entity);
}

static void queue_for_meals_system(queue_for_meals_Row it) {
    if (it.worker->job.kind == Job_idle) AskForMeal_emit(it.outbox, (AskForMeal){it.entity});
}

static void serve_meals_system(serve_meals_Row it) {
    weft_Entity meal = item_in_stock(it.world, it.member_of->camp, Good_berries);
    if (weft_is_null(meal)) return;
    take_from_stock(it.outbox, meal, it.entity);
    it.worker->job = (Job){Job_eat, .eat = meal};
    send_to(it.world, it.outbox, it.entity, meal);
}

/* Whoever owns no hut sleeps by the fire, and for twice as long. */
static void go_to_bed_system(go_to_bed_Row it) {
    if (it.worker->job.kind != Job_idle || it.needs->tiredness < 1) return;
    weft_Entity hut = OwnedBy_find(it.world, it.entity);
    bool homeless = weft_is_null(hut);
    it.worker->job = (Job){Job_sleep, .sleep = homeless ? 2 * SECONDS_ASLEEP : SECONDS_ASLEEP};
    send_to(it.world, it.outbox, it.entity, homeless ? it.member_of->camp : hut);
}
