/* The life of an item: harvested, stored, and used up. */
#include "shared.h"

#include "colony/feed_fires.h"
#include "colony/harvest.h"
#include "colony/regrow.h"
#include "colony/stow.h"
#include "colony/use_up.h"

enum { ITEMS_IN_A_HARVEST = 3, STORE_COLUMNS = 3, PIXELS_BETWEEN_ITEMS = 9, PUFFS_A_SECOND = 4 };

size_t stock_of(const weft_World *world, weft_Entity camp, Good good) {
    size_t stock = 0;
    for (Store_Iter each = Store_iter(world, camp, good); Store_next(&each);)
        stock += StoredIn_count(world, each.entity);
    return stock;
}

size_t room_for(const weft_World *world, weft_Entity camp, Good good) {
    return Store_count(world, camp, good) * STORE_ROOM - stock_of(world, camp, good);
}

/* The last that was put in its store, so that a pile never has a gap. */
weft_Entity item_in_stock(const weft_World *world, weft_Entity camp, Good good) {
    weft_Entity top = weft_null_entity();
    for (Store_Iter store = Store_iter(world, camp, good); weft_is_null(top) && Store_next(&store);)
        for (StoredIn_Iter item = StoredIn_iter(world, store.entity); StoredIn_next(&item);)
            top = item.entity;
    return top;
}

/* Any of them, so that haulers seldom race for the last place in one. */
weft_Entity store_with_room(const weft_World *world, weft_Entity camp, Good good,
                            weft_Random *dice) {
    weft_Entity chosen = weft_null_entity();
    uint32_t total = 0;
    for (Store_Iter each = Store_iter(world, camp, good); Store_next(&each);) {
        uint32_t room = STORE_ROOM - (uint32_t)StoredIn_count(world, each.entity);
        total += room;
        if (weft_random_below(dice, total) < room) chosen = each.entity;
    }
    return chosen;
}

void take_from_stock(weft_Outbox *outbox, weft_Entity item, weft_Entity worker) {
    StoredIn_remove_later(outbox, item);
    ClaimedBy_set_later(outbox, item, (ClaimedBy){worker});
}

static void harvest_system(harvest_Row it) {
    weft_Random dice = weft_random(it.world, it.entity, DICE_HARVEST);
    for (int i = 0; i < ITEMS_IN_A_HARVEST; i++) {
        weft_Vec2 at = weft_vec2_add(it.event->drop_at, random_offset(&dice, CELL_SIZE / 5));
        weft_Entity item = weft_spawn_later(it.outbox, it.source->yields);
        weft_Position_set_later(it.outbox, item, position_at(at));
    }
    it.ledger->made[it.task->good] += ITEMS_IN_A_HARVEST;
    it.sprite->frame = it.source->frame + 1;
    Regrowing_set_later(it.outbox, it.entity, (Regrowing){it.source->regrowth_seconds});
    weft_Burst_emit(it.outbox,
                    (weft_Burst){.effect = it.source->debris, .position = WEFT_XY(it.position)});
}

static void regrow_system(regrow_Row it) {
    it.regrowing->seconds -= it.dt;
    if (it.regrowing->seconds > 0) return;
    it.sprite->frame = it.source->frame;
    Regrowing_remove_later(it.outbox, it.entity);
}

/* The count includes this step's earlier deliveries. What does not fit stays on the ground. */
static void stow_system(stow_Row it) {
    int place = (int)StoredIn_count(it.world, it.entity);
    if (place == STORE_ROOM) return;
    int column = place % STORE_COLUMNS - 1, row = place / STORE_COLUMNS - 1;
    weft_Vec2 at =
        weft_vec2_add_scaled(WEFT_XY(it.position), weft_vec2(column, row), PIXELS_BETWEEN_ITEMS);
    StoredIn_set_later(it.outbox, it.event->item, (StoredIn){it.entity});
    weft_Position_set_later(it.outbox, it.event->item, position_at(at));
}

static void feed_fires_system(feed_fires_Row it) {
    weft_Entity fuel = item_in_stock(it.world, it.entity, Good_wood);
    it.camp->lit = !weft_is_null(fuel);
    it.emitter->rate = it.camp->lit ? PUFFS_A_SECOND : 0;
    if (it.camp->lit) UseUp_emit(it.outbox, (UseUp){fuel});
}

static void use_up_system(use_up_Row it) {
    it.ledger->used[it.item->good]++;
    weft_destroy_later(it.outbox, it.entity);
}
