// Spawning, destroying, adding, removing and random access. Weft's times include the step that
// tidies up afterwards.
#include <numeric>
#include <random>

#include "storage.hpp"

namespace {

struct WeftSide {
    World world{field_world_create};
    std::vector<weft_Entity> entities;

    void spawn() {
        weft_World *w = world;
        for (weft_Entity &entity : entities) entity = Mover_spawn(w);
        weft_step(world, DT);
    }
    void spawn_batch() {
        Mover_spawn_many(world, entities.size(), entities.data());
        weft_step(world, DT);
    }
    void destroy() {
        for (weft_Entity entity : entities) weft_destroy(world, entity);
        weft_step(world, DT);
    }
    void add_and_remove() {
        weft_World *w = world;
        for (weft_Entity entity : entities) Boost_add(w, entity);
        for (weft_Entity entity : entities) Boost_remove(w, entity);
        weft_step(w, DT);
    }
    Position &position(size_t i) { return *Position_mut(world, entities[i]); }
    uint64_t get_all() {
        const weft_World *w = world;
        uint64_t sum = 0;
        for (weft_Entity entity : entities)
            if (const Position *position = Position_get(w, entity))
                sum += static_cast<uint32_t>(position->x);
        return sum;
    }
    uint64_t sum() {
        return sum_of<Position>(world, Position_id(world)) +
               sum_of<Velocity>(world, Velocity_id(world)) + sum_of<Boost>(world, Boost_id(world));
    }
};

#if HAVE_ENTT
template <bool grouped> struct EnttSide {
    entt::registry registry;
    std::vector<entt::entity> entities;

    EnttSide() {
        if (grouped) registry.group<Position, Velocity>();
    }
    void spawn() {
        for (entt::entity &entity : entities) {
            entity = registry.create();
            registry.emplace<Position>(entity, Position_default());
            registry.emplace<Velocity>(entity, Velocity_default());
        }
    }
    void spawn_batch() {
        registry.create(entities.begin(), entities.end());
        registry.insert(entities.begin(), entities.end(), Position_default());
        registry.insert(entities.begin(), entities.end(), Velocity_default());
    }
    void destroy() {
        for (entt::entity entity : entities)
            if (registry.valid(entity)) registry.destroy(entity);
    }
    void add_and_remove() {
        for (entt::entity entity : entities) registry.emplace<Boost>(entity, Boost_default());
        for (entt::entity entity : entities) registry.remove<Boost>(entity);
    }
    Position &position(size_t i) { return registry.get<Position>(entities[i]); }
    uint64_t get_all() {
        uint64_t sum = 0;
        for (entt::entity entity : entities)
            if (const Position *position = registry.try_get<Position>(entity))
                sum += static_cast<uint32_t>(position->x);
        return sum;
    }
    uint64_t sum() {
        return sum_of<Position>(registry) + sum_of<Velocity>(registry) + sum_of<Boost>(registry);
    }
};
#endif

enum class Edit { spawn, spawn_batch, destroy, add_and_remove, random_get };

// Each side lives through all rounds, as a game's world does.
template <typename Side> Rival rival(Edit edit, size_t count) {
    auto side = std::make_shared<Side>();
    auto total = std::make_shared<uint64_t>();
    auto result = [=] { return side->sum() + *total; };
    side->entities.resize(count);
    if (edit == Edit::destroy) return {[=] { side->destroy(); }, result, [=] { side->spawn(); }};
    side->spawn();
    if (edit == Edit::spawn) return {[=] { side->spawn(); }, result, [=] { side->destroy(); }};
    if (edit == Edit::spawn_batch)
        return {[=] { side->spawn_batch(); }, result, [=] { side->destroy(); }};
    if (edit == Edit::add_and_remove) return {[=] { side->add_and_remove(); }, result};
    for (size_t i = 0; i < count; i++) side->position(i).x = static_cast<float>(i % 1000);
    std::shuffle(side->entities.begin(), side->entities.end(), std::mt19937(1));
    return {[=] { *total += side->get_all(); }, result};
}

void bench(const char *name, Edit edit, size_t count) {
    std::vector<Rival> rivals(RIVALS);
    rivals[WEFT] = rival<WeftSide>(edit, count);
#if HAVE_ENTT
    rivals[VIEW] = rival<EnttSide<false>>(edit, count);
    rivals[GROUP] = rival<EnttSide<true>>(edit, count);
#endif
    report(name, count, count, Against::entt, rivals);
}

} // namespace

void bench_edits(size_t count) {
    bench("spawn with two components", Edit::spawn, count);
    bench("the same, as one batch", Edit::spawn_batch, count);
    bench("destroy", Edit::destroy, count);
    bench("add and remove", Edit::add_and_remove, count);
    bench("random get", Edit::random_get, count);
}
