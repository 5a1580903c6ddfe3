// Weft, whose world is also the source of the layout that the peers are given.
#include <map>
#include <stdexcept>

#include "engine.hpp"

World make_world(int threads) {
    weft_WorldDesc desc = {};
    desc.threads = threads;
    World world(physics_bench_world_create(&desc), weft_world_destroy);
    if (!world) throw std::bad_alloc();
    return world;
}

namespace {

State state_of(const weft_World *world, weft_Entity entity) {
    State state;
    state.position = WEFT_XY(weft_Position_get(world, entity));
    if (const auto *rotation = weft_Rotation_get(world, entity)) state.angle = rotation->angle;
    if (weft_Body_has(world, entity)) {
        state.velocity = WEFT_XY(weft_Velocity_get(world, entity));
        state.spin = weft_Spin_get(world, entity)->rate;
        state.asleep = weft_Sleep_get(world, entity)->asleep;
    }
    return state;
}

// Like Weft, a peer needs both colliders to allow a pair, so each carries only its own rule.
uint64_t layers_met(const weft_World *world, weft_Layer layer) {
    const weft_LayerRule *rule =
        weft_layer_entry(world, layer ? layer : weft_Layer{weft_layer_default});
    uint64_t mask = rule->only.count ? 0 : UINT64_MAX;
    for (uint32_t i = 0; i < rule->only.count; i++)
        mask |= weft_layer_mask(world, rule->only.items[i]);
    for (uint32_t i = 0; i < rule->ignores.count; i++)
        mask &= ~weft_layer_mask(world, rule->ignores.items[i]);
    return mask;
}

// Adds the entity's collider, if it has one. `frame` is the entity's place on the thing.
void add_collider(const weft_World *world, weft_Entity entity, const State &frame, Thing &thing) {
    Collider collider;
    auto finish = [&](const auto *component) {
        for (weft_Vec2 &point : collider.points)
            point = to_world(frame, weft_vec2_add(point, component->offset));
        collider.friction = weft_Material_get(world, entity)->friction;
        collider.restitution = weft_Material_get(world, entity)->restitution;
        collider.layer = weft_layer_mask(world, component->layer);
        collider.meets = layers_met(world, component->layer);
        thing.colliders.push_back(collider);
    };
    if (const auto *circle = weft_CircleCollider_get(world, entity)) {
        collider.points.push_back(weft_vec2(0, 0));
        collider.radius = circle->radius;
        finish(circle);
    } else if (const auto *box = weft_BoxCollider_get(world, entity)) {
        float x = box->width / 2, y = box->height / 2;
        collider.points = {weft_vec2(-x, -y), weft_vec2(x, -y), weft_vec2(x, y), weft_vec2(-x, y)};
        finish(box);
    } else if (const auto *polygon = weft_PolygonCollider_get(world, entity)) {
        collider.points.assign(polygon->points.items,
                               polygon->points.items + polygon->points.count);
        finish(polygon);
    } else if (const auto *capsule = weft_CapsuleCollider_get(world, entity)) {
        float y = capsule->height / 2 - capsule->radius;
        collider.points = {weft_vec2(0, -y), weft_vec2(0, y)};
        collider.radius = capsule->radius;
        finish(capsule);
    }
}

Thing describe(const weft_World *world, weft_Entity entity) {
    Thing thing;
    thing.start = state_of(world, entity);
    if (const auto *body = weft_Body_get(world, entity)) {
        thing.type = body->type;
        thing.mass = body->mass;
    }
    add_collider(world, entity, State(), thing);
    return thing;
}

// Returns the entity of each of the layout's bodies.
std::vector<weft_Entity> describe_all(weft_World *world, Layout &layout) {
    std::vector<weft_Entity> placed, parts, bodies;
    for (placed_Iter it = placed_iter(world); placed_next(&it);) placed.push_back(it.entity);
    std::sort(placed.begin(), placed.end());
    std::map<weft_Entity, size_t> numbers = {{weft_Entity(), THE_WORLD}};
    for (weft_Entity entity : placed) {
        if (weft_Part_has(world, entity)) {
            parts.push_back(entity);
        } else if (weft_Body_has(world, entity)) {
            numbers[entity] = bodies.size();
            bodies.push_back(entity);
            layout.bodies.push_back(describe(world, entity));
        } else {
            layout.walls.push_back(describe(world, entity));
        }
    }
    for (weft_Entity part : parts) {
        const weft_LocalTransform *local = weft_LocalTransform_get(world, part);
        State frame;
        frame.position = WEFT_XY(local);
        frame.angle = local->angle;
        add_collider(world, part, frame, layout.bodies.at(numbers.at(weft_parent(world, part))));
    }
    for (hinges_Iter it = hinges_iter(world); hinges_next(&it);) {
        const weft_HingeJoint &joint = *it.hinge_joint;
        layout.hinges.push_back({numbers.at(joint.a), numbers.at(joint.b), joint});
    }
    return bodies;
}

struct Weft : Engine {
    World world = make_world();
    std::vector<weft_Entity> bodies;

    void step() override { weft_step(world.get(), STEP); }

    std::vector<State> read() const override {
        if (weft_failure(world.get())) throw std::runtime_error(weft_failure(world.get()));
        std::vector<State> states(bodies.size());
        for (size_t i = 0; i < bodies.size(); i++) states[i] = state_of(world.get(), bodies[i]);
        return states;
    }

    float cast(const Ray &ray) const override {
        weft_Hit hit;
        return weft_cast_ray(world.get(), ray.from, ray.to, nullptr, &hit) ? hit.fraction : MISS;
    }
};

} // namespace

std::unique_ptr<Engine> make_weft(const Builder &build, bool sleep, Layout &layout) {
    auto engine = std::make_unique<Weft>();
    weft_World *world = engine->world.get();
    Scene scene = build(world);
    if (!scene.ok) throw std::bad_alloc();
    weft_Physics_mut(world)->never_sleep = !sleep;
    weft_Physics_mut(world)->substeps = SUBSTEPS;
    layout.gravity = weft_Physics_get(world)->gravity.y;
    layout.sleep = sleep;
    layout.min = scene.min;
    layout.max = scene.max;
    engine->bodies = describe_all(world, layout);
    return engine;
}
