// Box2D 2.4, at the 8 and 3 iterations that its manual suggests.
#include <box2d/box2d.h>

#include "engine.hpp"

namespace {

// Its tolerances are tuned for bodies of 0.1 to 10 metres.
constexpr float PIXELS_PER_METRE = 32;

b2Vec2 metres(float x, float y) { return {x / PIXELS_PER_METRE, y / PIXELS_PER_METRE}; }

struct Box2D : Engine {
    b2World world;
    std::vector<b2Body *> moving;

    explicit Box2D(const Layout &layout) : world(metres(0, layout.gravity)) {
        world.SetAllowSleeping(false);
        for (const Thing &thing : layout.walls) add(thing, b2_staticBody);
        for (const Thing &thing : layout.bodies) moving.push_back(add(thing, b2_dynamicBody));
    }

    b2Body *add(const Thing &thing, b2BodyType type) {
        b2BodyDef definition;
        definition.type = type;
        definition.position = metres(thing.x, thing.y);
        definition.linearVelocity = metres(thing.vx, thing.vy);
        b2CircleShape circle;
        b2PolygonShape box;
        b2FixtureDef fixture;
        fixture.friction = thing.friction;
        fixture.restitution = thing.restitution;
        if (thing.restitution > 0) fixture.restitutionThreshold = 0;
        if (thing.radius > 0) {
            circle.m_radius = thing.radius / PIXELS_PER_METRE;
            fixture.shape = &circle;
            fixture.density = 1 / (b2_pi * circle.m_radius * circle.m_radius);
        } else {
            // A polygon has a skin outside its corners, which is counted as part of its size.
            b2Vec2 size = metres(thing.width, thing.height);
            box.SetAsBox(size.x / 2 - b2_polygonRadius, size.y / 2 - b2_polygonRadius);
            fixture.shape = &box;
            fixture.density = 1 / (size.x * size.y);
        }
        b2Body *body = world.CreateBody(&definition);
        body->CreateFixture(&fixture);
        return body;
    }

    void step() override { world.Step(STEP, 8, 3); }

    void read(std::vector<Thing> &bodies) const override {
        for (size_t i = 0; i < moving.size(); i++) {
            bodies[i].x = moving[i]->GetPosition().x * PIXELS_PER_METRE;
            bodies[i].y = moving[i]->GetPosition().y * PIXELS_PER_METRE;
            bodies[i].vx = moving[i]->GetLinearVelocity().x * PIXELS_PER_METRE;
            bodies[i].vy = moving[i]->GetLinearVelocity().y * PIXELS_PER_METRE;
            bodies[i].angle = moving[i]->GetAngle();
        }
    }
};

} // namespace

std::unique_ptr<Engine> make_box2d(const Layout &layout) { return std::make_unique<Box2D>(layout); }
