// One scene, as every engine in the comparison is given it. Units are pixels.
#pragma once

#include <algorithm>
#include <functional>
#include <memory>
#include <vector>

#include "physics_bench.h"
#include "scenes.h"

constexpr float STEP = 1.0f / 60;

struct Thing {
    float x, y, angle, vx, vy;
    float radius, width, height; // a circle when radius is not 0
    float friction, restitution;
};

struct Layout {
    float gravity;
    std::vector<Thing> walls, bodies; // each body has a mass of 1
};

struct Engine {
    Engine() = default;
    Engine(const Engine &) = delete;
    Engine &operator=(const Engine &) = delete;
    virtual ~Engine() = default;
    virtual void step() = 0;
    // Overwrites the pose and velocity of each of the layout's bodies.
    virtual void read(std::vector<Thing> &bodies) const = 0;
};

using Builder = std::function<Scene(weft_World *)>;
using World = std::unique_ptr<weft_World, decltype(&weft_world_destroy)>;

World make_world(int threads = 1);
std::unique_ptr<Engine> make_weft(const Builder &build, Layout &layout);
std::unique_ptr<Engine> make_box2d(const Layout &layout);
std::unique_ptr<Engine> make_chipmunk(const Layout &layout, bool spatial_hash);
// A build with assertions says so when its first space is made, which must not split a table.
void greet_chipmunk();

// Weft alone, on the work of a game.
void measure_game();

template <typename Work> double milliseconds(int repeats, const Work &work) {
    double start = weft_clock();
    for (int i = 0; i < repeats; i++) work();
    return (weft_clock() - start) * 1e3 / repeats;
}

inline double median(std::vector<double> values) {
    std::sort(values.begin(), values.end());
    return values[values.size() / 2];
}
