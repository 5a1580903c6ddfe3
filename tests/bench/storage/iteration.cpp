// One system over entities that are packed, thinned out, or mixed with others.
#include "boosting.h"
#include "moving.h"
#include "storage.hpp"

namespace {

enum class Shape { packed, thinned, half_boosted };

PLAIN_LOOP void move_all(Position *__restrict positions, const Velocity *__restrict velocities,
                         size_t count, float dt) {
    for (size_t i = 0; i < count; i++) move_rule(&positions[i], &velocities[i], dt);
}

PLAIN_LOOP void boost_all(Position *__restrict positions, const Boost *__restrict boosts,
                          size_t count, float dt) {
    for (size_t i = 0; i < count; i++) boost_rule(&positions[i], &boosts[i], dt);
}

Position start_of(size_t i) { return {static_cast<float>(i % 1000), static_cast<float>(i % 777)}; }

// Whether the system visits the i-th entity.
bool chosen(Shape shape, size_t i) {
    return shape == Shape::packed || weft_mix(i + 1) % (shape == Shape::thinned ? 10 : 2) == 0;
}

Rival plain_rival(Shape shape, size_t count, int passes) {
    struct Arrays {
        Packed<Position> positions, idle;
        Packed<Velocity> velocities;
        Packed<Boost> boosts;
    };
    auto arrays = std::make_shared<Arrays>();
    for (size_t i = 0; i < count; i++) {
        if (chosen(shape, i)) arrays->positions.push_back(start_of(i));
        if (!chosen(shape, i) && shape == Shape::half_boosted) arrays->idle.push_back(start_of(i));
    }
    size_t visited = arrays->positions.size();
    arrays->velocities.assign(visited, Velocity_default());
    arrays->boosts.assign(visited, Boost_default());
    auto work = [=] {
        for (int pass = 0; pass < passes; pass++) {
            if (shape == Shape::half_boosted)
                boost_all(arrays->positions.data(), arrays->boosts.data(), visited, DT);
            else
                move_all(arrays->positions.data(), arrays->velocities.data(), visited, DT);
        }
    };
    return {work, [=] { return sum_of(arrays->positions) + sum_of(arrays->idle); }};
}

Rival weft_rival(Shape shape, size_t count, int passes) {
    auto world = std::make_shared<World>(shape == Shape::half_boosted ? boosting_world_create
                                                                      : moving_world_create);
    std::vector<weft_Entity> entities(count);
    Mover_spawn_many(*world, count, entities.data());
    weft_step(*world, DT);
    for (size_t i = 0; i < count; i++) {
        Position_set(*world, entities[i], start_of(i));
        if (shape == Shape::thinned && !chosen(shape, i)) weft_destroy(*world, entities[i]);
        if (shape == Shape::half_boosted && chosen(shape, i)) Boost_add(*world, entities[i]);
    }
    settle(*world, 0);
    auto work = [=] {
        for (int pass = 0; pass < passes; pass++) weft_step(*world, DT);
    };
    return {work, [=] { return sum_of<Position>(*world, Position_id(*world)); }};
}

#if HAVE_FLECS
template <typename Driver, auto loop> Rival flecs_rival(Shape shape, size_t count, int passes) {
    auto flecs = std::make_shared<Flecs>();
    std::vector<ecs_entity_t> entities(count);
    for (size_t i = 0; i < count; i++) {
        entities[i] = ecs_new(flecs->world);
        flecs->set(entities[i], start_of(i));
        flecs->set(entities[i], Velocity_default());
    }
    for (size_t i = 0; i < count; i++) {
        if (shape == Shape::thinned && !chosen(shape, i)) ecs_delete(flecs->world, entities[i]);
        if (shape == Shape::half_boosted && chosen(shape, i))
            flecs->set(entities[i], Boost_default());
    }
    ecs_query_t *query = flecs->query<Position, Driver>();
    auto work = [=] {
        auto table = [](size_t rows, Position *p, const Driver *d) { loop(p, d, rows, DT); };
        for (int pass = 0; pass < passes; pass++) flecs->each_table<Position, Driver>(query, table);
    };
    return {work, [=] { return flecs->sum_of<Position>(); }};
}
#endif

#if HAVE_ENTT
template <typename Driver, auto rule>
Rival entt_rival(Shape shape, size_t count, int passes, bool grouped) {
    auto registry = std::make_shared<entt::registry>();
    if (grouped) registry->group<Position, Driver>();
    std::vector<entt::entity> entities(count);
    for (size_t i = 0; i < count; i++) {
        entities[i] = registry->create();
        registry->emplace<Position>(entities[i], start_of(i));
        registry->emplace<Velocity>(entities[i], Velocity_default());
    }
    for (size_t i = 0; i < count; i++) {
        if (shape == Shape::thinned && !chosen(shape, i)) registry->destroy(entities[i]);
        if (shape == Shape::half_boosted && chosen(shape, i))
            registry->emplace<Boost>(entities[i], Boost_default());
    }
    auto work = [=] {
        auto each = [](Position &position, const Driver &driver) { rule(&position, &driver, DT); };
        for (int pass = 0; pass < passes; pass++) {
            if (grouped)
                registry->group<Position, Driver>().each(each);
            else
                registry->view<Position, Driver>().each(each);
        }
    };
    return {work, [=] { return sum_of<Position>(*registry); }};
}
#endif

void bench(const char *name, Shape shape, size_t count) {
    size_t visited = 0;
    for (size_t i = 0; i < count; i++) visited += chosen(shape, i);
    int passes = passes_for(visited);
    std::vector<Rival> rivals(RIVALS);
    rivals[PLAIN] = plain_rival(shape, count, passes);
    rivals[WEFT] = weft_rival(shape, count, passes);
#if HAVE_FLECS
    rivals[FLECS] = shape == Shape::half_boosted
                        ? flecs_rival<Boost, boost_all>(shape, count, passes)
                        : flecs_rival<Velocity, move_all>(shape, count, passes);
#endif
#if HAVE_ENTT
    for (int column : {VIEW, GROUP})
        rivals[column] =
            shape == Shape::half_boosted
                ? entt_rival<Boost, boost_rule>(shape, count, passes, column == GROUP)
                : entt_rival<Velocity, move_rule>(shape, count, passes, column == GROUP);
#endif
    report(name, count, visited * passes, rivals);
}

} // namespace

void bench_iteration(size_t count) {
    bench("position += velocity", Shape::packed, count);
    bench("iterate after 90% died", Shape::thinned, count);
    bench("iterate a component on a random half", Shape::half_boosted, count);
}
