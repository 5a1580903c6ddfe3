/* Ragdolls rain through pegs into a pit. */
#include "attractions.h"
#include "playground/drop_ragdoll.h"

/* With two falling each second, there are never more than 30. */
enum { RAGDOLL_SECONDS = 15 };
enum { PEG_ROWS = 2, PEG_SPACING = 200 };

static const weft_Color SHIRTS[] = {{239, 71, 111, 255}, {255, 140, 66, 255}, {255, 209, 102, 255},
                                    {170, 219, 90, 255}, {6, 214, 160, 255},  {230, 110, 230, 255}};

bool build_ragdolls(weft_World *world) {
    for (int row = 0; row < PEG_ROWS; row++) {
        for (int x = PEG_SPACING / (1 + row % 2); x < SCREEN_WIDTH; x += PEG_SPACING) {
            weft_Vec2 at = {(float)x, (float)(170 + 150 * row)};
            if (weft_is_null(weft_spawn_at(world, Peg_prefab, at))) return false;
        }
    }
    return add_pit(world);
}

static void dye(weft_World *world, weft_Entity limb, weft_Color color) {
    if (Shirt_has(world, limb)) Paint_mut(world, limb)->color = color;
}

static void drop_ragdoll_system(drop_ragdoll_Row it) {
    weft_Random random = weft_random(it.world, weft_null_entity(), 0);
    weft_Vec2 at = {SCREEN_WIDTH * weft_random_range(&random, 0.15f, 0.85f), -80};
    weft_Entity doll = weft_spawn_at(it.world, Ragdoll_prefab, at);
    if (!weft_Lifetime_set(it.world, doll, (weft_Lifetime){RAGDOLL_SECONDS})) {
        weft_fail(it.world, "out of memory for a ragdoll");
        return;
    }
    /* A shove at the neck sets it tumbling. */
    weft_Vec2 shove = {weft_random_range(&random, -900, 900), 0};
    weft_apply_impulse_at(it.world, doll, shove, weft_vec2(at.x, at.y - 12));

    weft_Color color = SHIRTS[weft_random_below(&random, sizeof SHIRTS / sizeof *SHIRTS)];
    dye(it.world, doll, color);
    for (weft_Entity limb = weft_first_child(it.world, doll); !weft_is_null(limb);
         limb = weft_next_sibling(it.world, limb))
        dye(it.world, limb, color);
}
