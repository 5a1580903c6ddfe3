// One scene, as every engine in the comparison is given it. Units are pixels.
#pragma once

#include <cmath>
#include <vector>

#include "physics_bench.h"
#include "scenes.h"

// All within `radius` of the points: one is a circle, two a capsule, and more a convex polygon.
struct Collider {
    std::vector<weft_Vec2> points; // in the frame of its thing, in order
    float radius = 0;
    float friction = 0, restitution = 0;
    uint64_t layer = 0, meets = 0; // its layer's bit, and those of the layers that it collides with
};

struct State {
    weft_Vec2 position = {}, velocity = {};
    float angle = 0, spin = 0;
    bool asleep = false;
};

struct Thing {
    weft_BodyType type = weft_BodyType_static;
    float mass = 0; // shared among the colliders by area
    State start;
    std::vector<Collider> colliders; // its own, and those of its parts
};

constexpr size_t THE_WORLD = SIZE_MAX;

struct Hinge {
    size_t a, b; // in Layout::bodies; b may be THE_WORLD
    weft_HingeJoint joint;
};

struct Layout {
    float gravity = 0;
    bool sleep = false;
    weft_Vec2 min = {}, max = {};
    std::vector<Thing> walls, bodies; // without a Body and with one, in the order of spawning
    std::vector<Hinge> hinges;
};

inline weft_Vec2 rotate(weft_Vec2 point, float angle) {
    float cosine = std::cos(angle), sine = std::sin(angle);
    return weft_vec2(cosine * point.x - sine * point.y, sine * point.x + cosine * point.y);
}

inline weft_Vec2 to_world(const State &frame, weft_Vec2 point) {
    return weft_vec2_add(frame.position, rotate(point, frame.angle));
}
