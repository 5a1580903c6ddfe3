#include "quality.hpp"

#include <algorithm>
#include <cstdio>
#include <set>

namespace {

template <typename... Values> std::string format(const char *pattern, Values... values) {
    char text[100];
    std::snprintf(text, sizeof text, pattern, values...);
    return text;
}

// A collider in world space.
struct Placed {
    size_t body;
    const Collider *collider;
    std::vector<weft_Vec2> points = {};
    float left = INFINITY, right = -INFINITY, top = INFINITY, bottom = -INFINITY;
};

Placed place(size_t body, const Collider &collider, const State &state) {
    Placed placed = {body, &collider};
    for (weft_Vec2 local : collider.points) {
        weft_Vec2 point = to_world(state, local);
        placed.points.push_back(point);
        placed.left = std::min(placed.left, point.x - collider.radius);
        placed.right = std::max(placed.right, point.x + collider.radius);
        placed.top = std::min(placed.top, point.y - collider.radius);
        placed.bottom = std::max(placed.bottom, point.y + collider.radius);
    }
    return placed;
}

// How far either must move along the axis to clear the other; negative when they are apart.
float overlap_along(const Placed &a, const Placed &b, weft_Vec2 axis) {
    if (weft_vec2_length(axis) == 0) axis = weft_vec2(1, 0);
    axis = weft_vec2_unit(axis);
    float low = INFINITY, high = -INFINITY;
    for (weft_Vec2 p : a.points) {
        for (weft_Vec2 q : b.points) {
            float along = weft_vec2_dot(weft_vec2_sub(p, q), axis);
            low = std::min(low, along);
            high = std::max(high, along);
        }
    }
    return std::min(high, -low) + a.collider->radius + b.collider->radius;
}

// It is least along the normal of a side or, where a shape is round, from one point to another.
float overlap(const Placed &a, const Placed &b) {
    float least = INFINITY;
    for (const Placed *shape : {&a, &b}) {
        const std::vector<weft_Vec2> &points = shape->points;
        for (size_t i = 0; i < points.size(); i++) {
            weft_Vec2 side = weft_vec2_sub(points[(i + 1) % points.size()], points[i]);
            least = std::min(least, overlap_along(a, b, weft_vec2_perpendicular(side)));
        }
    }
    if (a.collider->radius > 0 || b.collider->radius > 0)
        for (weft_Vec2 p : a.points)
            for (weft_Vec2 q : b.points)
                least = std::min(least, overlap_along(a, b, weft_vec2_sub(p, q)));
    return least;
}

bool layers_meet(const Collider &a, const Collider &b) {
    return (a.layer & b.meets) && (b.layer & a.meets);
}

double energy(const Thing &thing, const State &state) {
    return 0.5 * thing.mass * weft_vec2_dot(state.velocity, state.velocity);
}

} // namespace

Tally overlaps(const Layout &layout, const std::vector<State> &states) {
    std::set<std::pair<size_t, size_t>> joined;
    for (const Hinge &hinge : layout.hinges)
        if (!hinge.joint.collide) joined.insert(std::minmax(hinge.a, hinge.b));
    std::vector<Placed> all;
    for (size_t i = 0; i < states.size(); i++)
        if (layout.bodies[i].type == weft_BodyType_dynamic)
            for (const Collider &collider : layout.bodies[i].colliders)
                all.push_back(place(i, collider, states[i]));
    std::sort(all.begin(), all.end(),
              [](const Placed &a, const Placed &b) { return a.left < b.left; });
    Tally depths;
    for (auto a = all.begin(); a != all.end(); ++a) {
        for (auto b = a + 1; b != all.end() && b->left < a->right; ++b) {
            if (b->top > a->bottom || a->top > b->bottom || a->body == b->body) continue;
            if (!layers_meet(*a->collider, *b->collider)) continue;
            if (joined.count(std::minmax(a->body, b->body))) continue;
            float depth = overlap(*a, *b);
            if (depth > 0) depths.add(depth);
        }
    }
    return depths;
}

void add_gaps(const Layout &layout, const std::vector<State> &states, Tally &gaps) {
    for (const Hinge &hinge : layout.hinges) {
        State b = hinge.b == THE_WORLD ? State() : states[hinge.b];
        gaps.add(weft_vec2_distance(to_world(states[hinge.a], hinge.joint.anchor_a),
                                    to_world(b, hinge.joint.anchor_b)));
    }
}

std::string energy_drift(const Layout &layout, const Record &record) {
    double first = 0, last = 0;
    for (size_t i = 0; i < layout.bodies.size(); i++) {
        first += energy(layout.bodies[i], layout.bodies[i].start);
        last += energy(layout.bodies[i], record.last[i]);
    }
    return format("energy %+.3f%%", 100 * (last / first - 1));
}

std::string creep(const Layout &, const Record &record) {
    Tally moves;
    for (size_t i = 0; i < record.last.size(); i++)
        moves.add(weft_vec2_distance(record.warmed[i].position, record.last[i].position));
    return format("mean creep %.2f px", moves.mean());
}

std::string joint_gaps(const Layout &, const Record &record) {
    return format("mean gap %.3f px, worst %.2f px", record.gaps.mean(), record.gaps.worst);
}

std::string escapes(const Layout &layout, const Record &record) {
    float half_side = 0;
    for (const Collider &wall : layout.bodies.front().colliders)
        for (weft_Vec2 corner : wall.points) half_side = std::max(half_side, corner.x);
    const State &drum = record.last.front();
    size_t escaped = 0;
    for (const State &box : record.last) {
        weft_Vec2 local = rotate(weft_vec2_sub(box.position, drum.position), -drum.angle);
        if (std::abs(local.x) > half_side || std::abs(local.y) > half_side) escaped++;
    }
    return format("%zu escaped", escaped);
}

std::string top_drift(const Layout &layout, const Record &record, size_t boxes) {
    float sideways = 0, down = 0;
    for (size_t top = boxes - 1; top < layout.bodies.size(); top += boxes) {
        weft_Vec2 move =
            weft_vec2_sub(record.last[top].position, layout.bodies[top].start.position);
        sideways = std::max(sideways, std::abs(move.x));
        if (std::abs(move.y) > std::abs(down)) down = move.y;
    }
    return format("top box %.2f px sideways, %.2f px down", sideways, down);
}
