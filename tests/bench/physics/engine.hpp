// What the comparison asks of an engine, and how it is timed.
#pragma once

#include <algorithm>
#include <functional>
#include <memory>
#include <numeric>
#include <string>
#include <vector>

#include "layout.hpp"

constexpr float STEP = 1.0f / 60;
constexpr int SUBSTEPS = 4;

struct Ray {
    weft_Vec2 from, to;
};

constexpr float MISS = -1;

struct Engine {
    Engine() = default;
    Engine(const Engine &) = delete;
    Engine &operator=(const Engine &) = delete;
    virtual ~Engine() = default;
    virtual void step() = 0;
    // Of each of the layout's bodies.
    virtual std::vector<State> read() const = 0;
    // The fraction of the way at which the closest hit is, or MISS.
    virtual float cast(const Ray &ray) const = 0;
};

struct Entrant {
    std::string name;
    std::unique_ptr<Engine> engine;
};

using Builder = std::function<Scene(weft_World *)>;
using World = std::unique_ptr<weft_World, decltype(&weft_world_destroy)>;

World make_world(int threads = 1);
// Fills the layout from the world that it builds.
std::unique_ptr<Engine> make_weft(const Builder &build, bool sleep, Layout &layout);
std::unique_ptr<Engine> make_box2d(const Layout &layout);
std::unique_ptr<Engine> make_chipmunk(const Layout &layout, bool spatial_hash);
// A build with assertions says so when its first space is made, which must not split a table.
void greet_chipmunk();

template <typename Work> double milliseconds(int repeats, const Work &work) {
    double start = weft_clock();
    for (int i = 0; i < repeats; i++) work();
    return (weft_clock() - start) * 1e3 / repeats;
}

inline double median(std::vector<double> values) {
    std::sort(values.begin(), values.end());
    return values[values.size() / 2];
}

inline double mean(const std::vector<double> &values) {
    if (values.empty()) return 0;
    return std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(values.size());
}
