// The same closest-hit rays in each engine, among 100,000 static boxes.
#include <cstdio>
#include <stdexcept>

#include "engine.hpp"
#include "groups.hpp"
#include "large_scenes.h"

namespace {

constexpr size_t RAYS = 100000;
constexpr int ROUNDS = 7;
constexpr float SHORT_RAY = 300;          // px, at most
constexpr float SAME_PLACE = 0.1f;        // px; floats are 0.002 px apart at the world's edge
constexpr double LEAST_AGREEMENT = 0.999; // a ray that grazes a corner may go either way

std::vector<Ray> make_rays(const Layout &layout, bool is_short) {
    weft_Random random = {1};
    auto anywhere = [&] {
        float x = weft_random_range(&random, layout.min.x, layout.max.x);
        return weft_vec2(x, weft_random_range(&random, layout.min.y, layout.max.y));
    };
    auto around = [&](weft_Vec2 from) {
        float angle = weft_random_range(&random, 0, 2 * WEFT_PI);
        return weft_vec2_add(from,
                             weft_vec2_polar(angle, weft_random_range(&random, 1, SHORT_RAY)));
    };
    std::vector<Ray> rays(RAYS);
    for (Ray &ray : rays) {
        ray.from = anywhere();
        ray.to = is_short ? around(ray.from) : anywhere();
    }
    return rays;
}

bool same_hit(const Ray &ray, float a, float b) {
    if (a == MISS || b == MISS) return a == b;
    return std::abs(a - b) * weft_vec2_distance(ray.from, ray.to) < SAME_PLACE;
}

void run(const char *name, const std::vector<Entrant> &entrants, const std::vector<Ray> &rays) {
    std::vector<std::vector<float>> fractions(entrants.size(), std::vector<float>(RAYS));
    std::vector<std::vector<double>> times(entrants.size());
    for (int round = 0; round < ROUNDS; round++) {
        for (size_t i = 0; i < entrants.size(); i++) {
            const Engine &engine = *entrants[i].engine;
            times[i].push_back(milliseconds(1, [&] {
                for (size_t ray = 0; ray < RAYS; ray++) fractions[i][ray] = engine.cast(rays[ray]);
            }));
        }
    }
    for (size_t i = 0; i < entrants.size(); i++) {
        double hits = 0, same = 0;
        for (size_t ray = 0; ray < RAYS; ray++) {
            if (fractions[i][ray] != MISS) hits++;
            if (same_hit(rays[ray], fractions[0][ray], fractions[i][ray])) same++;
        }
        std::printf("| %s | %s | %.1f | %.2f | %.2f%% | %.3f%% |\n", name, entrants[i].name.c_str(),
                    median(times[i]), median(times[i]) / median(times[0]), 100 * hits / RAYS,
                    100 * same / RAYS);
        if (same / RAYS < LEAST_AGREEMENT)
            throw std::runtime_error("rays: " + entrants[i].name +
                                     " and Weft disagree on too many");
    }
    std::fflush(stdout);
}

} // namespace

void compare_rays([[maybe_unused]] bool peers) {
    Layout layout;
    std::vector<Entrant> entrants;
    entrants.push_back({"Weft", make_weft(scene_scattered, false, layout)});
#ifdef HAVE_BOX2D
    if (peers) entrants.push_back({"Box2D", make_box2d(layout)});
#endif
    // An engine may leave its index unbuilt until it steps.
    for (const Entrant &entrant : entrants) entrant.engine->step();
    run("Up to 300 px long", entrants, make_rays(layout, true));
    run("Between two random points", entrants, make_rays(layout, false));
}
