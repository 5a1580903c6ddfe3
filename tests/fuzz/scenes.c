#include "busy.h"
#include "inputs.h"
#include "town.h"

static void stir_hive(weft_World *world, int turn) {
    if (!turn) Sting_emit(weft_outbox(world), (Sting){Hive_get(world)->queen, 1});
    Wind_mut(world)->push.y = (float)(turn % 3);
}

static void stir_town(weft_World *world, int turn) {
    if (!turn) Poke_emit(weft_outbox(world), (Poke){weft_next_entity(world, weft_null_entity())});
    if (turn % 2) Order_emit(weft_outbox(world), (Order){{.kind = Job_shout, .shout = "dig"}});
}

const Scene SCENES[2] = {{busy_world_create, Carrier_prefab, stir_hive},
                         {town_world_create, Settler_prefab, stir_town}};
