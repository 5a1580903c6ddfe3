// Chipmunk 7, at its default 10 iterations, with either of its broad phases.
#include <chipmunk/chipmunk.h>

#include <cmath>
#include <cstdio>

#include "engine.hpp"

namespace {

struct Chipmunk : Engine {
    cpSpace *space = cpSpaceNew();
    std::vector<cpBody *> moving;
    std::vector<cpShape *> shapes;

    Chipmunk(const Layout &layout, bool spatial_hash) {
        cpSpaceSetGravity(space, cpv(0, layout.gravity));
        const Thing &typical = layout.bodies.front();
        if (spatial_hash)
            cpSpaceUseSpatialHash(space, 2 * std::max(2 * typical.radius, typical.width),
                                  10 * static_cast<int>(layout.bodies.size()));
        for (const Thing &wall : layout.walls) {
            cpBB box = cpBBNewForExtents(cpv(wall.x, wall.y), wall.width / 2, wall.height / 2);
            add(wall, cpBoxShapeNew2(cpSpaceGetStaticBody(space), box, 0));
        }
        for (const Thing &thing : layout.bodies) {
            bool round = thing.radius > 0;
            cpBody *body = cpBodyNew(1, round ? cpMomentForCircle(1, 0, thing.radius, cpvzero)
                                              : cpMomentForBox(1, thing.width, thing.height));
            cpBodySetPosition(body, cpv(thing.x, thing.y));
            cpBodySetVelocity(body, cpv(thing.vx, thing.vy));
            moving.push_back(cpSpaceAddBody(space, body));
            add(thing, round ? cpCircleShapeNew(body, thing.radius, cpvzero)
                             : cpBoxShapeNew(body, thing.width, thing.height, 0));
        }
    }

    ~Chipmunk() override {
        cpSpaceFree(space);
        for (cpShape *shape : shapes) cpShapeFree(shape);
        for (cpBody *body : moving) cpBodyFree(body);
    }

    // It multiplies the values of two materials.
    void add(const Thing &thing, cpShape *shape) {
        cpShapeSetFriction(shape, std::sqrt(thing.friction));
        cpShapeSetElasticity(shape, std::sqrt(thing.restitution));
        shapes.push_back(cpSpaceAddShape(space, shape));
    }

    void step() override { cpSpaceStep(space, STEP); }

    void read(std::vector<Thing> &bodies) const override {
        for (size_t i = 0; i < moving.size(); i++) {
            bodies[i].x = static_cast<float>(cpBodyGetPosition(moving[i]).x);
            bodies[i].y = static_cast<float>(cpBodyGetPosition(moving[i]).y);
            bodies[i].vx = static_cast<float>(cpBodyGetVelocity(moving[i]).x);
            bodies[i].vy = static_cast<float>(cpBodyGetVelocity(moving[i]).y);
            bodies[i].angle = static_cast<float>(cpBodyGetAngle(moving[i]));
        }
    }
};

} // namespace

std::unique_ptr<Engine> make_chipmunk(const Layout &layout, bool spatial_hash) {
    return std::make_unique<Chipmunk>(layout, spatial_hash);
}

void greet_chipmunk() {
    cpSpaceFree(cpSpaceNew());
    std::printf("\n");
}
