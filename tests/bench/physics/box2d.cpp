// Box2D 3.2, on one thread and at its default settings.
#include <box2d/box2d.h>

#include <stdexcept>

#include "engine.hpp"

namespace {

// Its tolerances are tuned for bodies of 0.1 to 10 metres, and ours are 6 to 120 px across.
constexpr float PIXELS_PER_METRE = 32;

b2Vec2 metres(weft_Vec2 v) { return {v.x / PIXELS_PER_METRE, v.y / PIXELS_PER_METRE}; }
weft_Vec2 pixels(b2Vec2 v) { return weft_vec2(v.x * PIXELS_PER_METRE, v.y * PIXELS_PER_METRE); }

// b2MakeRot is approximate, which would start a turned ragdoll with gaps in its joints.
b2Rot rotation(float angle) { return {std::cos(angle), std::sin(angle)}; }

bool is_elastic(const Layout &layout) {
    for (const Thing &thing : layout.bodies)
        for (const Collider &collider : thing.colliders)
            if (collider.restitution > 0) return true;
    return false;
}

void add_shape(b2BodyId body, const Collider &collider) {
    b2ShapeDef definition = b2DefaultShapeDef();
    definition.material.friction = collider.friction;
    definition.material.restitution = collider.restitution;
    definition.filter.categoryBits = collider.layer;
    definition.filter.maskBits = collider.meets;
    std::vector<b2Vec2> points(collider.points.size());
    std::transform(collider.points.begin(), collider.points.end(), points.begin(), metres);
    float radius = collider.radius / PIXELS_PER_METRE;
    int count = static_cast<int>(points.size());
    if (count == 1) {
        b2Circle circle = {points[0], radius};
        b2CreateCircleShape(body, &definition, &circle);
    } else if (count == 2) {
        b2Capsule capsule = {points[0], points[1], radius};
        b2CreateCapsuleShape(body, &definition, &capsule);
    } else {
        b2Hull hull = b2ComputeHull(points.data(), count);
        if (hull.count != count) throw std::logic_error("Box2D dropped a corner of a polygon");
        b2Polygon polygon = b2MakePolygon(&hull, radius);
        b2CreatePolygonShape(body, &definition, &polygon);
    }
}

// The shapes have one density, so scaling shares the mass by area.
void set_mass(b2BodyId body, float mass) {
    b2MassData data = b2Body_GetMassData(body);
    data.rotationalInertia *= mass / data.mass;
    data.mass = mass;
    b2Body_SetMassData(body, data);
}

struct Box2D : Engine {
    b2WorldId world;
    std::vector<b2BodyId> bodies;

    explicit Box2D(const Layout &layout) {
        b2WorldDef definition = b2DefaultWorldDef();
        definition.gravity = metres(weft_vec2(0, layout.gravity));
        definition.enableSleep = layout.sleep;
        if (is_elastic(layout)) definition.restitutionThreshold = 0;
        world = b2CreateWorld(&definition);
        for (const Thing &thing : layout.walls) add_body(thing);
        for (const Thing &thing : layout.bodies) bodies.push_back(add_body(thing));
        b2BodyId ground = add_body(Thing());
        for (const Hinge &hinge : layout.hinges)
            add_hinge(hinge.joint, bodies[hinge.a],
                      hinge.b == THE_WORLD ? ground : bodies[hinge.b]);
    }

    ~Box2D() override { b2DestroyWorld(world); }

    b2BodyId add_body(const Thing &thing) {
        b2BodyDef definition = b2DefaultBodyDef();
        if (thing.type == weft_BodyType_dynamic) definition.type = b2_dynamicBody;
        if (thing.type == weft_BodyType_kinematic) definition.type = b2_kinematicBody;
        definition.position = metres(thing.start.position);
        definition.rotation = rotation(thing.start.angle);
        definition.linearVelocity = metres(thing.start.velocity);
        definition.angularVelocity = thing.start.spin;
        b2BodyId body = b2CreateBody(world, &definition);
        for (const Collider &collider : thing.colliders) add_shape(body, collider);
        if (thing.type == weft_BodyType_dynamic) set_mass(body, thing.mass);
        return body;
    }

    // Its angle is B's less A's, the other way round from Weft's, so a is given as B.
    void add_hinge(const weft_HingeJoint &joint, b2BodyId a, b2BodyId b) {
        b2RevoluteJointDef definition = b2DefaultRevoluteJointDef();
        definition.base.bodyIdA = b;
        definition.base.bodyIdB = a;
        definition.base.localFrameA.p = metres(joint.anchor_b);
        definition.base.localFrameB.p = metres(joint.anchor_a);
        definition.base.collideConnected = joint.collide;
        definition.enableLimit = joint.limited;
        definition.lowerAngle = joint.lower;
        definition.upperAngle = joint.upper;
        definition.enableMotor = joint.max_torque > 0;
        definition.motorSpeed = joint.motor_speed;
        definition.maxMotorTorque = joint.max_torque / (PIXELS_PER_METRE * PIXELS_PER_METRE);
        b2CreateRevoluteJoint(world, &definition);
    }

    void step() override { b2World_Step(world, STEP, SUBSTEPS); }

    std::vector<State> read() const override {
        std::vector<State> states(bodies.size());
        for (size_t i = 0; i < bodies.size(); i++) {
            b2Rot turn = b2Body_GetRotation(bodies[i]);
            states[i].position = pixels(b2Body_GetPosition(bodies[i]));
            states[i].velocity = pixels(b2Body_GetLinearVelocity(bodies[i]));
            states[i].angle = std::atan2(turn.s, turn.c);
            states[i].spin = b2Body_GetAngularVelocity(bodies[i]);
            states[i].asleep = !b2Body_IsAwake(bodies[i]);
        }
        return states;
    }

    float cast(const Ray &ray) const override {
        b2RayResult result =
            b2World_CastRayClosest(world, metres(ray.from), metres(weft_vec2_sub(ray.to, ray.from)),
                                   b2DefaultQueryFilter());
        return result.hit ? result.fraction : MISS;
    }
};

} // namespace

std::unique_ptr<Engine> make_box2d(const Layout &layout) { return std::make_unique<Box2D>(layout); }
