// Weft beside Box2D and Chipmunk: one thread, the same bodies, taking turns in one run.
//
//     physics [GROUP...] [--no-peers]
#include <cstdio>
#include <set>

#include "engine.hpp"
#include "groups.hpp"

namespace {

void introduce_peers() {
#ifdef HAVE_CHIPMUNK
    greet_chipmunk();
#else
    std::printf("Chipmunk is left out: install libchipmunk-dev.\n\n");
#endif
#ifndef HAVE_BOX2D
    std::printf("Box2D is left out: install 3.2, and give its folder in CMAKE_PREFIX_PATH.\n\n");
#endif
}

void run(const std::set<std::string> &groups, bool peers) {
    std::vector<std::string> trials;
    for (const std::string &group : trial_groups())
        if (groups.count(group)) trials.push_back(group);
    if (peers && (!trials.empty() || groups.count("rays"))) introduce_peers();
    if (!trials.empty()) {
        std::printf(
            "| Scene | Engine | ms a step | Times Weft's | Mean overlap, px | Worst, px | Drift |\n"
            "|---|---|--:|--:|--:|--:|---|\n");
        for (const std::string &group : trials) compare_steps(group, peers);
        std::printf("\n");
    }
    if (groups.count("rays")) {
        std::printf("| 100,000 rays | Engine | ms for all | Times Weft's | Hit | Same as Weft |\n"
                    "|---|---|--:|--:|--:|--:|\n");
        compare_rays(peers);
        std::printf("\n");
    }
    if (groups.count("crowd") || groups.count("game")) {
        std::printf("| Weft alone | Time |\n|---|--:|\n");
        if (groups.count("crowd")) measure_crowd();
        if (groups.count("game")) measure_levels();
        std::printf("\n");
    }
}

} // namespace

int main(int argc, char **argv) try {
    std::vector<std::string> names = trial_groups();
    names.insert(names.end(), {"rays", "crowd", "game"});
    const std::set<std::string> all(names.begin(), names.end());
    std::set<std::string> groups(argv + 1, argv + argc);
    bool peers = groups.erase("--no-peers") == 0;
    if (!std::includes(all.begin(), all.end(), groups.begin(), groups.end())) {
        std::fprintf(stderr, "usage: physics [GROUP...] [--no-peers]\ngroups:");
        for (const std::string &name : names) std::fprintf(stderr, " %s", name.c_str());
        std::fprintf(stderr, "\n");
        return 2;
    }
    run(groups.empty() ? all : groups, peers);
    return 0;
} catch (const std::exception &error) {
    std::fprintf(stderr, "physics: %s\n", error.what());
    return 1;
}
