// The scenes that every engine steps, and the turns that they take.
#include <cstdio>
#include <stdexcept>

#include "engine.hpp"
#include "groups.hpp"
#include "large_scenes.h"
#include "quality.hpp"

namespace {

enum Option : unsigned {
    WITH_CHIPMUNK = 1,
    MEAN_TIME = 2, // the cost changes as the scene plays, so a median would pick one moment
    ASLEEP = 4,    // sleep is on, and the warm-up must leave only one body awake
};

using Drift = std::function<std::string(const Layout &, const Record &)>;

struct Trial {
    std::string group, name;
    Builder build;
    int warm_up, rounds, steps_per_round;
    Drift drift;
    unsigned options = 0;
};

template <typename Function, typename... Values> Builder with(Function scene, Values... values) {
    return [=](weft_World *world) { return scene(world, values...); };
}

Drift top_of(size_t boxes) {
    return [boxes](const Layout &layout, const Record &record) {
        return top_drift(layout, record, boxes);
    };
}

std::vector<Trial> all_trials() {
    return {
        {"gas", "Gas, 1,000", with(scene_gas, 1000, 1), 60, 15, 100, energy_drift, WITH_CHIPMUNK},
        {"gas", "Gas, 10,000", with(scene_gas, 10000, 1), 30, 15, 16, energy_drift, WITH_CHIPMUNK},
        {"big-gas", "Gas, 100,000", with(scene_gas, 100000, 1), 10, 7, 2, energy_drift,
         WITH_CHIPMUNK},
        {"pile", "Pile, 5,000", with(scene_pile, 5000, 1), 300, 15, 12, creep, WITH_CHIPMUNK},
        {"pyramid", "Pyramid, 5,050", with(scene_pyramid, 100), 120, 15, 12, top_of(5050),
         WITH_CHIPMUNK},
        {"pyramids", "Pyramids, 200 of 55", scene_pyramids, 60, 15, 12,
         top_of(SMALL_PYRAMID_BOXES)},
        {"polygons", "Polygons, 4,000", with(scene_polygons, 4000, 1), 300, 15, 12, creep},
        {"drum", "Drum, 2,025", with(scene_drum, 45), 60, 60, 10, escapes, MEAN_TIME},
        {"smash", "Smash, 9,600", with(scene_smash, 120, 80), 55, 30, 8, energy_drift,
         MEAN_TIME | ASLEEP},
        {"static", "Static, 100,000", scene_scattered, 60, 15, 40, energy_drift},
        {"net", "Net, 100 x 100", with(scene_net, 100, layer_net), 120, 15, 12, joint_gaps},
        {"ragdolls", "Ragdolls, 1,000", scene_ragdolls, 5, 30, 8, joint_gaps, MEAN_TIME},
        {"bridge", "Bridge, 20", with(scene_bridge, 20), 300, 15, 20, joint_gaps},
    };
}

std::vector<Entrant> enter(const Trial &trial, [[maybe_unused]] bool peers, Layout &layout) {
    std::vector<Entrant> entrants;
    entrants.push_back({"Weft", make_weft(trial.build, trial.options & ASLEEP, layout)});
#ifdef HAVE_BOX2D
    if (peers) entrants.push_back({"Box2D", make_box2d(layout)});
#endif
#ifdef HAVE_CHIPMUNK
    if (peers && (trial.options & WITH_CHIPMUNK)) {
        entrants.push_back({"Chipmunk, tree", make_chipmunk(layout, false)});
        entrants.push_back({"Chipmunk, hash", make_chipmunk(layout, true)});
    }
#endif
    return entrants;
}

Record warm_up(const Trial &trial, const Entrant &entrant) {
    for (int i = 0; i < trial.warm_up; i++) entrant.engine->step();
    Record record;
    record.warmed = entrant.engine->read();
    auto awake = std::count_if(record.warmed.begin(), record.warmed.end(),
                               [](const State &state) { return !state.asleep; });
    if ((trial.options & ASLEEP) && awake != 1)
        throw std::runtime_error(trial.group + ": " + entrant.name + " has " +
                                 std::to_string(awake) +
                                 " bodies awake as timing starts, and should have 1");
    return record;
}

void run(const Trial &trial, bool peers) {
    Layout layout;
    const std::vector<Entrant> entrants = enter(trial, peers, layout);
    std::vector<Record> records(entrants.size());
    std::vector<std::vector<double>> times(entrants.size());
    for (size_t i = 0; i < entrants.size(); i++) records[i] = warm_up(trial, entrants[i]);
    for (int round = 0; round < trial.rounds; round++) {
        for (size_t i = 0; i < entrants.size(); i++) {
            Engine &engine = *entrants[i].engine;
            times[i].push_back(milliseconds(trial.steps_per_round, [&] { engine.step(); }));
            if (!layout.hinges.empty()) add_gaps(layout, engine.read(), records[i].gaps);
        }
    }
    auto time = [&](size_t i) {
        return trial.options & MEAN_TIME ? mean(times[i]) : median(times[i]);
    };
    for (size_t i = 0; i < entrants.size(); i++) {
        records[i].last = entrants[i].engine->read();
        Tally depths = overlaps(layout, records[i].last);
        std::printf("| %s | %s | %.3f | %.2f | %.2f | %.2f | %s |\n", trial.name.c_str(),
                    entrants[i].name.c_str(), time(i), time(i) / time(0), depths.mean(),
                    depths.worst, trial.drift(layout, records[i]).c_str());
    }
    std::fflush(stdout);
}

} // namespace

std::vector<std::string> trial_groups() {
    std::vector<std::string> groups;
    for (const Trial &trial : all_trials())
        if (groups.empty() || groups.back() != trial.group) groups.push_back(trial.group);
    return groups;
}

void compare_steps(const std::string &group, bool peers) {
    for (const Trial &trial : all_trials())
        if (trial.group == group) run(trial, peers);
}
