// Spawning, destroying, adding, removing and random access. Weft's times include the steps that
// tidy up afterwards, in a world with no systems.
#include <numeric>
#include <random>

#include "storage.hpp"

namespace {

std::vector<uint32_t> random_half(size_t count) {
    std::vector<uint32_t> chosen;
    for (uint32_t i = 0; i < count; i++)
        if (weft_mix(i + 1) % 2 == 0) chosen.push_back(i);
    return chosen;
}

struct WeftSide {
    World world{field_world_create};
    std::vector<weft_Entity> entities;

    void spawn() {
        weft_World *w = world;
        for (weft_Entity &entity : entities) entity = Mover_spawn(w);
        settle(world, DT);
    }
    void spawn_batch() {
        Mover_spawn_many(world, entities.size(), entities.data());
        settle(world, DT);
    }
    void destroy() {
        for (weft_Entity entity : entities) weft_destroy(world, entity);
        settle(world, DT);
    }
    void add_and_remove() {
        weft_World *w = world;
        for (weft_Entity entity : entities) Boost_add(w, entity);
        for (weft_Entity entity : entities) Boost_remove(w, entity);
        settle(w, DT);
    }
    void add(const std::vector<uint32_t> &chosen) {
        weft_World *w = world;
        for (uint32_t i : chosen) Boost_add(w, entities[i]);
        settle(w, DT);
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

#if HAVE_FLECS
// When `sparse`, Boost is kept outside the tables, so adding it moves nothing.
template <bool sparse> struct FlecsSide : Flecs {
    std::vector<ecs_entity_t> entities;
    const ecs_id_t parts[2] = {id<Position>(), id<Velocity>()};
    ecs_table_t *movers = ecs_table_find(world, parts, 2);

    FlecsSide() {
        if (sparse) ecs_add_id(world, id<Boost>(), EcsDontFragment);
    }
    // Filling the new rows afterwards is faster than setting each entity's values.
    void give_defaults() {
        std::fill_n(static_cast<Position *>(ecs_table_get_column(movers, 0, 0)), entities.size(),
                    Position_default());
        std::fill_n(static_cast<Velocity *>(ecs_table_get_column(movers, 1, 0)), entities.size(),
                    Velocity_default());
    }
    void spawn() {
        for (ecs_entity_t &entity : entities) entity = ecs_new_w_table(world, movers);
        give_defaults();
    }
    void spawn_batch() {
        ecs_bulk_desc_t desc = {};
        desc.count = static_cast<int32_t>(entities.size());
        desc.table = movers;
        std::copy_n(ecs_bulk_init(world, &desc), entities.size(), entities.begin());
        give_defaults();
    }
    void destroy() {
        for (ecs_entity_t entity : entities) ecs_delete(world, entity);
    }
    void boost(ecs_entity_t entity) {
        bool is_new = false;
        void *value = ecs_emplace_id(world, entity, id<Boost>(), sizeof(Boost), &is_new);
        if (is_new) *static_cast<Boost *>(value) = Boost_default();
    }
    void add_and_remove() {
        for (ecs_entity_t entity : entities) boost(entity);
        for (ecs_entity_t entity : entities) ecs_remove_id(world, entity, id<Boost>());
    }
    void add(const std::vector<uint32_t> &chosen) {
        for (uint32_t i : chosen) boost(entities[i]);
    }
    Position &position(size_t i) {
        return *static_cast<Position *>(ecs_get_mut_id(world, entities[i], id<Position>()));
    }
    uint64_t get_all() {
        uint64_t sum = 0;
        for (ecs_entity_t entity : entities)
            if (const void *position = ecs_get_id(world, entity, id<Position>()))
                sum += static_cast<uint32_t>(static_cast<const Position *>(position)->x);
        return sum;
    }
    uint64_t sum() { return sum_of<Position>() + sum_of<Velocity>() + sum_of<Boost>(); }
};
#endif

#if HAVE_ENTT
// `Owned` are the components of its group, if it has one.
template <typename... Owned> struct EnttSide {
    entt::registry registry;
    std::vector<entt::entity> entities;

    EnttSide() {
        if constexpr (sizeof...(Owned) > 0) registry.group<Owned...>();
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
    void add(const std::vector<uint32_t> &chosen) {
        for (uint32_t i : chosen) registry.emplace<Boost>(entities[i], Boost_default());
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

enum class Edit { spawn, spawn_batch, destroy, add_and_remove, add_to_stay, random_get };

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
    if (edit == Edit::add_to_stay) {
        auto respawn = [=] {
            side->destroy();
            side->spawn();
        };
        return {[=, chosen = random_half(count)] { side->add(chosen); }, result, respawn};
    }
    for (size_t i = 0; i < count; i++) side->position(i).x = static_cast<float>(i % 1000);
    std::shuffle(side->entities.begin(), side->entities.end(), std::mt19937(1));
    return {[=] { *total += side->get_all(); }, result};
}

void bench(const char *name, Edit edit, size_t count) {
    std::vector<Rival> rivals(RIVALS);
    rivals[WEFT] = rival<WeftSide>(edit, count);
#if HAVE_FLECS
    rivals[FLECS] = rival<FlecsSide<false>>(edit, count);
    if (edit == Edit::add_and_remove || edit == Edit::add_to_stay)
        rivals[FLECS_SPARSE] = rival<FlecsSide<true>>(edit, count);
#endif
#if HAVE_ENTT
    rivals[VIEW] = rival<EnttSide<>>(edit, count);
    rivals[GROUP] = edit == Edit::add_to_stay ? rival<EnttSide<Position, Boost>>(edit, count)
                                              : rival<EnttSide<Position, Velocity>>(edit, count);
#endif
    report(name, count, edit == Edit::add_to_stay ? random_half(count).size() : count, rivals);
}

} // namespace

void bench_edits(size_t count) {
    bench("spawn with two components", Edit::spawn, count);
    bench("the same, as one batch", Edit::spawn_batch, count);
    bench("destroy", Edit::destroy, count);
    bench("add and remove", Edit::add_and_remove, count);
    bench("add a component that stays", Edit::add_to_stay, count);
    bench("random get", Edit::random_get, count);
}
