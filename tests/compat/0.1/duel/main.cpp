// A game in C++17, over every standard module and a library written in C.
#include <cstdio>
#include <memory>

#include <weft/assets.h>

#include "check.h"
#include "duel.h"
#include "duel/feint.h"
#include "duel/lunge.h"
#include "duel/stance.h"

extern "C" weft_Entity admit_patient(weft_World *world);

static void lunge_system(lunge_Row it) {
    it.health->hp -= it.sword->class_;
    Strike_emit(it.outbox, Strike{it.entity});
}

static weft_Status feint_notch(feint_Row it, float) {
    it.sword->notches.count = 1;
    return WEFT_SUCCESS;
}

// One function of each header, which links only if the header gives it C linkage.
static void reach_every_header(weft_World *world, weft_Entity fencer) {
    weft_Hit hit;
    CHECK(weft_cast_ray(world, {-100, 0}, weft_vec2(100, 0), nullptr, &hit));
    CHECK(weft_same(hit.entity, fencer) && weft_sin(0) == 0 && !weft_stepping(world));
    CHECK(!weft_held(weft_Input_get(world), 0, 0) && weft_is_null(weft_camera_at(world, {1, 1})));
    CHECK(weft_Position_get(world, weft_spawn_at(world, Patient_prefab, {4, 5}))->y == 5);
    CHECK(!weft_replay_open(world, "absent", nullptr) && !weft_load(world, "absent", nullptr));
    CHECK(same_text(weft_schema(world)->name, "duel") && weft_set_asset_folder(world, "mods"));
    auto *volatile play = &weft_play;
    auto *volatile spawn_map = &weft_spawn_map;
    auto *volatile draw_rect = &weft_draw_rect;
    auto *volatile quit = &weft_app_quit;
    CHECK(play && spawn_map && draw_rect && quit);
}

int main() {
    std::unique_ptr<weft_World, decltype(&weft_world_destroy)> owner(duel_world_create(nullptr),
                                                                     weft_world_destroy);
    weft_World *world = owner.get();
    weft_Entity fencer = Fencer_spawn(world), patient = admit_patient(world);
    for (int i = 0; i < 2; i++) weft_step(world, 1.0f / 60);
    CHECK(Health_get(world, fencer)->hp == 64 && Health_get(world, patient)->hp == 22);
    CHECK(Stance_get(world, fencer)->state == StanceState_hurt);
    auto it = armed_iter(world);
    CHECK(armed_next(&it) && it.sword->notches.count == 1 && !armed_next(&it));
    reach_every_header(world, fencer);
    std::puts("passed");
}
