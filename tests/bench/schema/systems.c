#include "editing/by_array.h"
#include "editing/by_catalog.h"
#include "editing/by_for.h"
#include "editing/by_mut.h"
#include "editing/churn_later.h"
#include "editing/churn_now.h"
#include "editing/set_later.h"
#include "editing/set_now.h"
#include "editing/tag_later.h"
#include "editing/tag_now.h"
#include "working/think.h"
#include "working/weigh.h"

/* A step with a dt tags every entity, and one without untags it. */
static void ed_tag_now_system(ed_tag_now_Row it) {
    if (it.dt > 0)
        ed_Stunned_add(it.world, it.entity);
    else
        ed_Stunned_remove(it.world, it.entity);
}

static void ed_tag_later_system(ed_tag_later_Row it) {
    if (it.dt > 0)
        ed_Stunned_add_later(it.outbox, it.entity);
    else
        ed_Stunned_remove_later(it.outbox, it.entity);
}

static void ed_set_now_system(ed_set_now_Row it) {
    ed_Aim_set(it.world, it.entity, (ed_Aim){(float)it.health->hp, it.dt});
}

static void ed_set_later_system(ed_set_later_Row it) {
    ed_Aim_set_later(it.outbox, it.entity, (ed_Aim){(float)it.health->hp, it.dt});
}

static void ed_churn_now_system(ed_churn_now_Row it) {
    weft_destroy(it.world, it.entity);
    ed_Unit_spawn(it.world);
}

static void ed_churn_later_system(ed_churn_later_Row it) {
    weft_destroy_later(it.outbox, it.entity);
    ed_Unit_spawn_later(it.outbox);
}

static void ed_by_mut_system(ed_by_mut_Row it) {
    ed_Health *health = ed_Health_mut(it.world, it.event->target);
    if (health) health->hp -= it.event->amount;
}

static void ed_by_for_system(ed_by_for_Row it) { it.health->hp -= it.event->amount; }

/* Not const, or the compiler would turn the table into arithmetic. */
ed_Stats stats_by_number[] = {{1}, {2}, {3}, {4}, {5}, {6}, {7}, {8}};

static void ed_by_array_system(ed_by_array_Row it) {
    it.health->hp += stats_by_number[it.breed->number].gain;
}

static void ed_by_catalog_system(ed_by_catalog_Row it) {
    it.health->hp += ed_kind_entry(it.world, it.breed->kind)->gain;
}

static float churn(float angle, int rounds) {
    for (int i = 0; i < rounds; i++) angle += weft_sin(angle + 1);
    return angle;
}

/* The step's dt says how much work a row is. */
static void wk_weigh_system(wk_weigh_Row it) {
    it.totals->mass += churn(it.cargo->mass, (int)it.dt);
}

static void wk_think_system(wk_think_Row it) { it.plan->angle = churn(it.plan->angle, (int)it.dt); }
