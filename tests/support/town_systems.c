/* The systems of town.yaml. Its sums depend on order, so they show any change in it. */
#include "town.h"
#include "town/live.h"
#include "town/lose.h"
#include "town/obey.h"
#include "town/poke.h"
#include "town/take_turns.h"
#include "town/weigh.h"

static Job next_job(live_Row it, weft_Random *random) {
    weft_Entity neighbour = Cell_find(it.world, it.cell->x, it.cell->y);
    uint32_t roll = weft_random_below(random, 16);
    if (roll == 0) Poke_emit(it.outbox, (Poke){neighbour});
    if (roll < 4) return (Job){.kind = Job_shout, .shout = "oi!"};
    if (roll < 8) return (Job){.kind = Job_rest, .rest = 0.03f};
    weft_Entity ware = OwnedBy_find(it.world, it.entity);
    if (weft_is_null(ware)) {
        weft_Entity sack = Sack_spawn_later(it.outbox);
        OwnedBy_set_later(it.outbox, sack, (OwnedBy){it.entity});
        if (roll % 2) PartOf_set_later(it.outbox, sack, (PartOf){neighbour});
    }
    return (Job){.kind = Job_fetch, .fetch = {ware, 2}};
}

static void live_system(live_Row it) {
    weft_Random random = weft_random(it.world, it.entity, 0);
    Job *job = &it.citizen->job;
    if (job->kind == Job_rest && (job->rest -= it.dt) > 0) return;
    if (job->kind == Job_fetch && job->fetch.steps-- > 0) {
        uint8_t x = (uint8_t)weft_random_below(&random, SIDE);
        Cell_set_later(it.outbox, it.entity, (Cell){x, it.cell->x});
        Cell_set_later(it.outbox, job->fetch.ware, *it.cell);
        return;
    }
    it.citizen->past.count = (it.citizen->past.count + 1) % 3;
    if (it.citizen->past.count) it.citizen->past.items[it.citizen->past.count - 1] = *job;
    it.citizen->skills ^= Skills_hauling;
    it.citizen->haste = (int8_t)weft_random_below(&random, 5);
    *job = next_job(it, &random);
}

static void poke_system(poke_Row it) {
    weft_destroy_later(it.outbox, it.entity);
    Settler_spawn_later(it.outbox);
}

static void take_turns_system(take_turns_Row it) {
    it.ledger->turns = it.ledger->turns * 31 + it.entity.index;
}

static void weigh_system(weigh_Row it) { it.ledger->mass += it.ware->mass; }

static void lose_system(lose_Row it) {
    it.ledger->losses = it.ledger->losses * 31 + it.event->entity.index;
    weft_destroy_later(it.outbox, it.event->entity);
}

static void obey_system(obey_Row it) {
    size_t count = ground_count(it.world) % SIDE;
    it.ledger->orders = it.ledger->orders * 31 + (uint32_t)it.sender + it.event->job.kind;
    if (ground_resize(it.world, count + 1)) ground_mut(it.world)[count] = (Soil)(count % 3);
}
