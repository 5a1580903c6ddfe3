// Chipmunk 7, at its default 10 iterations, with either of its broad phases. It is given only
// scenes of circles and upright boxes.
#include <chipmunk/chipmunk.h>

#include <cmath>
#include <cstdio>
#include <stdexcept>

#include "engine.hpp"

namespace {

cpVect vect(weft_Vec2 v) { return cpv(v.x, v.y); }
weft_Vec2 vec2(cpVect v) { return weft_vec2(static_cast<float>(v.x), static_cast<float>(v.y)); }

// Of a box, from opposite corners.
cpVect size_of(const Collider &collider) {
    if (collider.points.size() != 4) return cpvzero;
    return vect(weft_vec2_sub(collider.points[2], collider.points[0]));
}

struct Chipmunk : Engine {
    cpSpace *space = cpSpaceNew();
    std::vector<cpBody *> moving;
    std::vector<cpShape *> shapes;

    Chipmunk(const Layout &layout, bool spatial_hash) {
        cpSpaceSetGravity(space, cpv(0, layout.gravity));
        const Collider &typical = layout.bodies.front().colliders.front();
        if (spatial_hash)
            cpSpaceUseSpatialHash(space,
                                  2 * std::max<cpFloat>(2 * typical.radius, size_of(typical).x),
                                  10 * static_cast<int>(layout.bodies.size()));
        for (const Thing &wall : layout.walls) {
            const Collider &collider = wall.colliders.front();
            cpVect size = size_of(collider);
            cpBB box = cpBBNewForExtents(vect(wall.start.position), size.x / 2, size.y / 2);
            add(collider, cpBoxShapeNew2(cpSpaceGetStaticBody(space), box, 0));
        }
        for (const Thing &thing : layout.bodies) {
            const Collider &collider = thing.colliders.front();
            cpVect size = size_of(collider);
            bool round = collider.radius > 0;
            cpBody *body = cpBodyNew(
                thing.mass, round ? cpMomentForCircle(thing.mass, 0, collider.radius, cpvzero)
                                  : cpMomentForBox(thing.mass, size.x, size.y));
            cpBodySetPosition(body, vect(thing.start.position));
            cpBodySetVelocity(body, vect(thing.start.velocity));
            moving.push_back(cpSpaceAddBody(space, body));
            add(collider, round ? cpCircleShapeNew(body, collider.radius, cpvzero)
                                : cpBoxShapeNew(body, size.x, size.y, 0));
        }
    }

    ~Chipmunk() override {
        cpSpaceFree(space);
        for (cpShape *shape : shapes) cpShapeFree(shape);
        for (cpBody *body : moving) cpBodyFree(body);
    }

    // It multiplies the values of two materials.
    void add(const Collider &collider, cpShape *shape) {
        cpShapeSetFriction(shape, std::sqrt(collider.friction));
        cpShapeSetElasticity(shape, std::sqrt(collider.restitution));
        shapes.push_back(cpSpaceAddShape(space, shape));
    }

    void step() override { cpSpaceStep(space, STEP); }

    std::vector<State> read() const override {
        std::vector<State> states(moving.size());
        for (size_t i = 0; i < moving.size(); i++) {
            states[i].position = vec2(cpBodyGetPosition(moving[i]));
            states[i].velocity = vec2(cpBodyGetVelocity(moving[i]));
            states[i].angle = static_cast<float>(cpBodyGetAngle(moving[i]));
            states[i].spin = static_cast<float>(cpBodyGetAngularVelocity(moving[i]));
        }
        return states;
    }

    float cast(const Ray &) const override { throw std::logic_error("Chipmunk is given no rays"); }
};

} // namespace

std::unique_ptr<Engine> make_chipmunk(const Layout &layout, bool spatial_hash) {
    return std::make_unique<Chipmunk>(layout, spatial_hash);
}

void greet_chipmunk() {
    cpSpaceFree(cpSpaceNew());
    std::printf("\n");
}
