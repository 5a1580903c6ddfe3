// How well an engine did, measured in one way for all from the states that it reports.
#pragma once

#include <string>

#include "layout.hpp"

struct Tally {
    double total = 0, worst = 0;
    size_t count = 0;

    void add(double value) {
        total += value;
        worst = std::fmax(worst, value);
        count++;
    }
    double mean() const { return count ? total / static_cast<double>(count) : 0; }
};

// Of one engine's run.
struct Record {
    std::vector<State> warmed, last; // before and after the steps that are timed
    Tally gaps;                      // of every hinge, after every round
};

// The depths of the pairs of dynamic bodies that overlap and ought to collide.
Tally overlaps(const Layout &layout, const std::vector<State> &states);

// Adds the distance between the two anchors of each hinge.
void add_gaps(const Layout &layout, const std::vector<State> &states, Tally &gaps);

// These word the figure that suits a scene.
std::string energy_drift(const Layout &layout, const Record &record);
std::string creep(const Layout &layout, const Record &record);
std::string joint_gaps(const Layout &layout, const Record &record);
// The drum is the first body.
std::string escapes(const Layout &layout, const Record &record);
// A top is the last of each `boxes` bodies. Of several, the one that moved most each way is given.
std::string top_drift(const Layout &layout, const Record &record, size_t boxes);
