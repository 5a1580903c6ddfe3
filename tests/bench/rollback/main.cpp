// What snapshots, restores and hashes cost beside a step. docs/benchmarks.md has the method.
#include <memory>

#include "../../support/touch.h"
#include "race.hpp"
#include "worlds.h"

namespace {

using Owned = std::unique_ptr<weft_World, decltype(&weft_world_destroy)>;
Owned own(weft_World *world) { return {world, weft_world_destroy}; }

struct Snapshot {
    std::unique_ptr<weft_Snapshot, decltype(&weft_snapshot_destroy)> copy{weft_snapshot_create(),
                                                                          weft_snapshot_destroy};
    void take(const weft_World *world) const {
        if (!weft_snapshot_take(copy.get(), world)) std::abort();
    }
    void restore(weft_World *world) const {
        if (!weft_snapshot_restore(copy.get(), world)) std::abort();
    }
};

std::string ms(double seconds) {
    char text[32];
    std::snprintf(text, sizeof text, "%.3g", seconds * 1e3);
    return text;
}

void hash_bodies(const char *name, Bodies kind, uint32_t count) {
    Owned owned = own(open_bodies(kind, count));
    weft_World *world = owned.get();
    Snapshot snapshot;
    auto step = [&] { weft_step(world, STEP); };
    auto hash = [&] { weft_world_hash(world); };
    auto step_and_touch = [&] { step(), touch_everything(world); };
    auto settle = [&] { step(), hash(), step(); };
    auto seconds = race(name, 41,
                        {{[&] { snapshot.take(world); }, {}, step_and_touch},
                         {hash, {}, step_and_touch},
                         {hash, {}, settle},
                         {step}});
    std::printf("| %s | %s | %s | %s | %s | %.2f | %.2f |\n", name, ms(seconds[3]).c_str(),
                ms(seconds[0]).c_str(), ms(seconds[1]).c_str(), ms(seconds[2]).c_str(),
                seconds[1] / seconds[0], seconds[2] / seconds[0]);
}

// Each is timed after one step since it was last done.
std::vector<double> time_parts(weft_World *world, bool everything) {
    Snapshot snapshot;
    auto step = [&] {
        weft_step(world, STEP);
        snapshot.take(world);
        weft_world_hash(world);
        weft_step(world, STEP);
        if (everything) touch_everything(world);
    };
    return race("parts", 15,
                {{[&] { snapshot.take(world); }, {}, step},
                 {[&] { snapshot.restore(world); }, {}, step},
                 {[&] { weft_world_hash(world); }, {}, step}});
}

void skip_the_still(const char *name, Level level) {
    Owned world = own(open_level(level));
    auto changed = time_parts(world.get(), false), all = time_parts(world.get(), true);
    const char *works[] = {"take", "restore", "hash"};
    for (size_t i = 0; i < 3; i++)
        std::printf("| %s | %s | %s | %s | %.3f |\n", name, works[i], ms(changed[i]).c_str(),
                    ms(all[i]).c_str(), changed[i] / all[i]);
}

// With a kick, the steps that are undone wake a stack, and so change the resting contacts.
void restore_and_step(const char *name, Level level, bool kicks) {
    Owned owned = own(open_level(level)), twin = own(open_level(level));
    weft_World *world = owned.get();
    Snapshot snapshot;
    snapshot.take(world);
    int repeats = level.balls || kicks ? 1 : 100;
    uint32_t kicked = 0;
    auto step = [&](weft_World *stepped) {
        if (kicks) kick_a_crate(stepped, kicked);
        weft_step(stepped, STEP);
    };
    auto plain = [&] {
        for (int i = 0; i < repeats; i++) step(twin.get());
    };
    auto restored = [&] {
        for (int i = 0; i < repeats; i++) snapshot.restore(world), step(world);
    };
    auto seconds = race(name, 41, {{plain, {}, [&] { kicked++; }}, {restored}});
    std::printf("| %s | %s | %s | %.2f |\n", name, ms(seconds[0] / repeats).c_str(),
                ms(seconds[1] / repeats).c_str(), seconds[1] / seconds[0]);
}

// Each frame makes a new step, goes back 8 and runs them again, with a snapshot after each. Once
// that has covered 8 new steps, a twin that is never rolled back runs those.
void roll_back(const char *name, const std::function<weft_World *()> &open) {
    enum { DEPTH = 8, ROUNDS = 10 };
    Owned owned = own(open()), twin = own(open());
    weft_World *world = owned.get();
    Snapshot ring[DEPTH + 1];
    auto slot = [&](int ahead) -> Snapshot & {
        return ring[(weft_step_count(world) + ahead) % (DEPTH + 1)];
    };
    auto advance = [&] { weft_step(world, STEP), slot(0).take(world); };
    for (int i = 0; i <= DEPTH; i++) advance(), weft_step(twin.get(), STEP);
    double rolled = 0, plain = 0;
    for (int round = -1; round < ROUNDS; round++) {
        if (round == 0) rolled = plain = 0;
        for (int frame = 0; frame < DEPTH; frame++) {
            advance();
            double start = weft_clock();
            slot(1).restore(world);
            for (int i = 0; i < DEPTH; i++) advance();
            rolled += (weft_clock() - start) / DEPTH / ROUNDS;
        }
        double start = weft_clock();
        for (int i = 0; i < DEPTH; i++) weft_step(twin.get(), STEP);
        plain += (weft_clock() - start) / ROUNDS;
    }
    if (weft_world_hash(world) != weft_world_hash(twin.get())) std::abort();
    std::printf("| %s | %zu | %s | %s | %.2f |\n", name, weft_entity_count(world),
                ms(plain).c_str(), ms(rolled).c_str(), rolled / plain);
}

void query_and_spawn(const char *name, Placing placing) {
    std::printf("| %s |", name);
    for (uint32_t count : {2500u, 10000u, 40000u}) {
        double seconds = race(name, 3, {{[&] { scatter_tiles(count, placing); }}})[0];
        std::printf(" %s |", figure(seconds / count * 1e6).c_str());
    }
    std::puts("");
}

void hashes() {
    std::puts("| Bodies, ms | Step | Full snapshot | Full hash | Hash after a step | Full hash / "
              "snapshot | After a step / snapshot |");
    std::puts("|---|--:|--:|--:|--:|--:|--:|");
    hash_bodies("Gas, 10K", GAS, 10000);
    hash_bodies("Pile, 5K", PILE, 5000);
    hash_bodies("Polygons, 5K", POLYGONS, 5000);
    hash_bodies("Pyramid, 5K", PYRAMID, 100);
}

void parts() {
    std::puts("| 100K sprites, of which 1K move | Work | ms | With all changed | Share |");
    std::puts("|---|---|--:|--:|--:|");
    skip_the_still("Half static, half asleep", {1000, 49500, 49500, false});
    skip_the_still("Asleep, with movers in every page", {1000, 99000, 0, true});
}

void restores() {
    std::puts("| 30K sleepers, ms | Step | Restore and step | Ratio |");
    std::puts("|---|--:|--:|--:|");
    restore_and_step("Nothing moves", {0, 30000, 0, false}, false);
    restore_and_step("Beside 1K movers", {1000, 30000, 0, false}, false);
    restore_and_step("And a stack wakes in the step", {1000, 30000, 0, false}, true);
}

void rollbacks() {
    std::puts("| Rolling back 8 steps, ms | Entities | The steps | With the restore and 8 "
              "snapshots | Ratio |");
    std::puts("|---|--:|--:|--:|--:|");
#ifdef HAVE_COLONY
    roll_back("The colony", [] { return open_colony(3300); });
#endif
    roll_back("A level with 1K movers", [] { return open_level({1000, 27000, 27000, false}); });
    roll_back("Pile", [] { return open_bodies(PILE, 5000); });
    roll_back("Gas", [] { return open_bodies(GAS, 55000); });
}

void queries() {
    std::puts("| A query and a spawn, us | 2,500 | 10,000 | 40,000 |");
    std::puts("|---|--:|--:|--:|");
    query_and_spawn("`weft_spawn_at`", SPAWN_AT);
    query_and_spawn("`weft_Position_set`", BY_SET);
    query_and_spawn("`weft_Position_mut`", BY_MUT);
}

} // namespace

// An argument picks one table.
int main(int argc, char **argv) {
    const std::pair<std::string, void (*)()> tables[] = {{"hashes", hashes},
                                                         {"parts", parts},
                                                         {"restores", restores},
                                                         {"rollbacks", rollbacks},
                                                         {"queries", queries}};
    for (const auto &[name, print] : tables) {
        if (argc > 1 && name != argv[1]) continue;
        print();
        std::puts("");
    }
}
