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

Thing describe(const weft_World *world, weft_Entity entity) {
    Thing thing = {};
    thing.x = weft_Position_get(world, entity)->x;
    thing.y = weft_Position_get(world, entity)->y;
    thing.friction = weft_Material_get(world, entity)->friction;
    thing.restitution = weft_Material_get(world, entity)->restitution;
    if (const auto *circle = weft_CircleCollider_get(world, entity)) thing.radius = circle->radius;
    if (const auto *box = weft_BoxCollider_get(world, entity)) {
        thing.width = box->width;
        thing.height = box->height;
    }
    if (weft_Body_has(world, entity)) {
        thing.angle = weft_Rotation_get(world, entity)->angle;
        thing.vx = weft_Velocity_get(world, entity)->x;
        thing.vy = weft_Velocity_get(world, entity)->y;
    }
    return thing;
}

struct Weft : Engine {
    World world = make_world();
    std::vector<weft_Entity> entities;

    void step() override { weft_step(world.get(), STEP); }

    void read(std::vector<Thing> &bodies) const override {
        if (weft_failure(world.get())) throw std::runtime_error(weft_failure(world.get()));
        for (size_t i = 0; i < entities.size(); i++) bodies[i] = describe(world.get(), entities[i]);
    }
};

} // namespace

std::unique_ptr<Engine> make_weft(const Builder &build, Layout &layout) {
    auto engine = std::make_unique<Weft>();
    weft_World *world = engine->world.get();
    if (!build(world).ok) throw std::bad_alloc();
    weft_Physics_mut(world)->never_sleep = true;
    layout.gravity = weft_Physics_get(world)->gravity.y;
    for (placed_Iter it = placed_iter(world); placed_next(&it);) {
        bool moves = weft_Body_has(world, it.entity);
        (moves ? layout.bodies : layout.walls).push_back(describe(world, it.entity));
        if (moves) engine->entities.push_back(it.entity);
    }
    return engine;
}
