#include "tag_game.h"

#include "tag/buy.h"
#include "tag/count.h"
#include "tag/count_marks.h"
#include "tag/count_new_marks.h"
#include "tag/fly.h"
#include "tag/hear.h"
#include "tag/hear_finally.h"
#include "tag/run.h"
#include "tag/seat.h"
#include "tag/unseat.h"

int32_t stolen_health;
bool has_planted_bug;

void add_runner(weft_World *world, uint8_t player) {
    weft_Entity runner = weft_spawn_at(world, Player_prefab, weft_vec2(100.0f * (float)player, 0));
    Runner_set(world, runner, (Runner){player});
    weft_Camera_mut(world, weft_first_child(world, runner))->player = player;
}

static void seat_system(seat_Row it) {
    it.tally->joins++;
    add_runner(it.world, it.event->player);
}

static void unseat_system(unseat_Row it) {
    it.tally->leaves++;
    weft_destroy(it.world, Runner_find(it.world, it.event->player));
}

static void buy_system(buy_Row it) { it.tally->bought[it.sender] += it.event->serial; }

static void count_system(count_Row it) {
    it.tally->rain += it.weather->rain;
    for (int player = 0; player < WEFT_MAX_PLAYERS; player++) {
        it.tally->presses[player] += weft_pressed(it.input, player, action_fire);
        it.tally->releases[player] += weft_released(it.input, player, action_fire);
    }
}

static void run_system(run_Row it) {
    int player = it.runner->player;
    it.position->x += 120 * weft_axis(it.input, player, axis_across) * it.dt;
    it.position->y += (it.input->world_pointers[player].y - it.position->y) * 0.001f;
    if (!weft_pressed(it.input, player, action_fire)) return;
    if (has_planted_bug) it.health->hp -= ++stolen_health;
    weft_Entity dart = Missile_spawn_later(it.outbox);
    ThrownBy_set_later(it.outbox, dart, (ThrownBy){it.entity});
    if (it.health->scratches++ % 2) Marked_add_later(it.outbox, dart);
    Thrown_emit(it.outbox, (Thrown){(uint8_t)player});
    weft_play_at(it.outbox, sound_ping, WEFT_XY(it.position));
}

static void fly_system(fly_Row it) { it.position->x += 3; }
static void count_marks_system(count_marks_Row it) { it.tally->marks++; }
static void count_new_marks_system(count_new_marks_Row it) { it.tally->marks += 1000; }
static void hear_system(hear_Row it) { it.heard->throws++; }
static void hear_finally_system(hear_finally_Row it) { it.heard->final_throws++; }
