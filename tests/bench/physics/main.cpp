// Weft beside Box2D and Chipmunk: one thread, sleep off, the same bodies, taking turns in one run.
//
//     physics [gas] [pile] [pyramid] [game] [--no-peers]
#include <cmath>
#include <cstdio>
#include <set>
#include <string>

#include "engine.hpp"

namespace {

enum class Drift { energy, creep, top };

struct Trial {
    std::string group, name;
    Builder build;
    int warm_up, rounds, steps_per_round;
    Drift drift;
};

struct Entrant {
    std::string name;
    std::unique_ptr<Engine> engine;
    std::vector<double> times = {};
    std::vector<Thing> warmed = {};
};

// Of two circles, or of two boxes on the axis where it is least.
double overlap(const Thing &a, const Thing &b) {
    double dx = b.x - a.x, dy = b.y - a.y, least = INFINITY;
    if (a.radius > 0) return a.radius + b.radius - std::hypot(dx, dy);
    for (double axis :
         {a.angle + 0.0, a.angle + WEFT_PI / 2.0, b.angle + 0.0, b.angle + WEFT_PI / 2.0}) {
        double reach = 0;
        for (const Thing *box : {&a, &b})
            reach += (box->width * std::abs(std::cos(box->angle - axis)) +
                      box->height * std::abs(std::sin(box->angle - axis))) /
                     2;
        least = std::min(least, reach - std::abs(dx * std::cos(axis) + dy * std::sin(axis)));
    }
    return least;
}

// The mean over the pairs that overlap, and the worst.
std::pair<double, double> overlaps(std::vector<Thing> bodies) {
    std::sort(bodies.begin(), bodies.end(),
              [](const Thing &a, const Thing &b) { return a.x < b.x; });
    float range = std::max(2 * bodies[0].radius, std::hypot(bodies[0].width, bodies[0].height));
    double total = 0, worst = 0, pairs = 0;
    for (size_t i = 0; i < bodies.size(); i++) {
        for (size_t j = i + 1; j < bodies.size() && bodies[j].x - bodies[i].x < range; j++) {
            if (std::abs(bodies[j].y - bodies[i].y) > range) continue;
            double depth = overlap(bodies[i], bodies[j]);
            if (depth <= 0) continue;
            total += depth;
            worst = std::max(worst, depth);
            pairs++;
        }
    }
    return {total / std::max(pairs, 1.0), worst};
}

double energy(const std::vector<Thing> &bodies) {
    double total = 0;
    for (const Thing &body : bodies) total += body.vx * body.vx + body.vy * body.vy;
    return total;
}

double distance(const Thing &a, const Thing &b) { return std::hypot(a.x - b.x, a.y - b.y); }

void print_drift(Drift drift, const std::vector<Thing> &first, const std::vector<Thing> &warmed,
                 const std::vector<Thing> &last) {
    if (drift == Drift::energy) {
        std::printf("energy %+.3f%%", 100 * (energy(last) / energy(first) - 1));
    } else if (drift == Drift::top) {
        std::printf("top box moved %.1f px", distance(first.back(), last.back()));
    } else {
        double total = 0;
        for (size_t i = 0; i < last.size(); i++) total += distance(warmed[i], last[i]);
        std::printf("mean creep %.2f px", total / static_cast<double>(last.size()));
    }
}

void run(const Trial &trial, bool peers) {
    (void)peers; // when none is installed
    Layout layout = {};
    std::vector<Entrant> entrants;
    entrants.push_back({"Weft", make_weft(trial.build, layout)});
#ifdef HAVE_BOX2D
    if (peers) entrants.push_back({"Box2D", make_box2d(layout)});
#endif
#ifdef HAVE_CHIPMUNK
    if (peers) entrants.push_back({"Chipmunk, tree", make_chipmunk(layout, false)});
    if (peers) entrants.push_back({"Chipmunk, hash", make_chipmunk(layout, true)});
#endif
    for (Entrant &entrant : entrants) {
        for (int i = 0; i < trial.warm_up; i++) entrant.engine->step();
        entrant.engine->read(entrant.warmed = layout.bodies);
    }
    for (int round = 0; round < trial.rounds; round++)
        for (Entrant &entrant : entrants)
            entrant.times.push_back(
                milliseconds(trial.steps_per_round, [&] { entrant.engine->step(); }));
    for (const Entrant &entrant : entrants) {
        std::vector<Thing> last = layout.bodies;
        entrant.engine->read(last);
        std::pair<double, double> depth = overlaps(last);
        double time = median(entrant.times);
        std::printf("| %s | %s | %.3f | %.1f | %.2f | %.2f | ", trial.name.c_str(),
                    entrant.name.c_str(), time, time / median(entrants[0].times), depth.first,
                    depth.second);
        print_drift(trial.drift, layout.bodies, entrant.warmed, last);
        std::printf(" |\n");
    }
    std::fflush(stdout);
}

Builder gas(uint32_t count) {
    return [count](weft_World *world) { return scene_gas(world, count, 1); };
}

void compare(const std::set<std::string> &groups, bool peers) {
    const Trial trials[] = {
        {"gas", "Gas, 1,000", gas(1000), 60, 15, 100, Drift::energy},
        {"gas", "Gas, 10,000", gas(10000), 30, 15, 16, Drift::energy},
        {"gas", "Gas, 100,000", gas(100000), 10, 7, 2, Drift::energy},
        {"pile", "Pile, 5,000", [](weft_World *world) { return scene_pile(world, 5000, 1); }, 300,
         15, 12, Drift::creep},
        {"pyramid", "Pyramid, 5,050", [](weft_World *world) { return scene_pyramid(world, 100); },
         120, 15, 12, Drift::top},
    };
#ifdef HAVE_CHIPMUNK
    if (peers) greet_chipmunk();
#endif
#if !defined(HAVE_BOX2D) || !defined(HAVE_CHIPMUNK)
    std::printf("A peer is left out: install libbox2d-dev and libchipmunk-dev.\n\n");
#endif
    std::printf(
        "| Scene | Engine | ms a step | Times Weft's | Mean overlap, px | Worst, px | Drift |\n"
        "|---|---|--:|--:|--:|--:|---|\n");
    for (const Trial &trial : trials)
        if (groups.count(trial.group)) run(trial, peers);
    std::printf("\n");
}

} // namespace

int main(int argc, char **argv) try {
    const std::set<std::string> all = {"game", "gas", "pile", "pyramid"};
    std::set<std::string> groups(argv + 1, argv + argc);
    bool peers = groups.erase("--no-peers") == 0;
    if (!std::includes(all.begin(), all.end(), groups.begin(), groups.end())) {
        std::fprintf(stderr, "usage: physics [gas] [pile] [pyramid] [game] [--no-peers]\n");
        return 2;
    }
    if (groups.empty()) groups = all;
    bool game = groups.erase("game") != 0;
    if (!groups.empty()) compare(groups, peers);
    if (game) measure_game();
    return 0;
} catch (const std::exception &error) {
    std::fprintf(stderr, "physics: %s\n", error.what());
    return 1;
}
