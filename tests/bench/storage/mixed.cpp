// Seven systems over four kinds of entity, spawned in random order.
#include "mixed.h"
#include "storage.hpp"

namespace {

enum Kind { BULLET, HUNTER, VICTIM, TURRET, KINDS };

// An entity's starting values; its kind says which of them it has.
struct Start {
    Kind kind;
    Position position;
    Velocity velocity;
    Target target;
    Health health;
    Poison poison;
    Gun gun;

    explicit Start(size_t i) {
        weft_Random random = {i};
        auto between = [&](float low, float high) { return weft_random_range(&random, low, high); };
        kind = static_cast<Kind>(weft_random_below(&random, KINDS));
        position = {between(0, 1000), between(0, 1000)};
        velocity = {between(-200, 200), between(-200, 200)};
        target = {between(0, 1000), between(0, 1000)};
        health = {static_cast<int32_t>(between(1, 100)), 100};
        poison = {3, static_cast<int32_t>(between(0, 40))};
        gun = {between(0, 0.5f), 0};
    }

    template <typename Add> void each_component(Add add) const {
        add(position);
        add(Look_default());
        if (kind != TURRET) add(velocity);
        if (kind != BULLET) add(health);
        if (kind == HUNTER) add(target);
        if (kind == VICTIM) add(poison);
        if (kind == HUNTER || kind == TURRET) add(gun);
    }
};

using Columns = std::tuple<Packed<Position>, Packed<Velocity>, Packed<Target>, Packed<Health>,
                           Packed<Poison>, Packed<Gun>, Packed<Look>>;

template <typename Rule, typename... T>
WEFT_INLINE void over(size_t count, Rule rule, T *__restrict... columns) {
    for (size_t i = 0; i < count; i++) rule(&columns[i]...);
}

PLAIN_LOOP void plain_step(Columns *kinds, float dt) {
    for (int system = 0; system < 7; system++) {
        for (int kind = 0; kind < KINDS; kind++) {
            auto &[position, velocity, target, health, poison, gun, look] = kinds[kind];
            if (system == 0)
                over(
                    velocity.size(), [=](auto... c) { move_rule(c..., dt); }, position.data(),
                    velocity.data());
            if (system == 1)
                over(
                    target.size(), [](auto... c) { chase_rule(c...); }, velocity.data(),
                    position.data(), target.data());
            if (system == 2)
                over(
                    velocity.size(), [](auto... c) { bounce_rule(c...); }, position.data(),
                    velocity.data());
            if (system == 3)
                over(
                    poison.size(), [](auto... c) { poison_rule(c...); }, health.data(),
                    poison.data());
            if (system == 4 && kind != VICTIM)
                over(
                    health.size(), [](auto c) { heal_rule(c); }, health.data());
            if (system == 5)
                over(
                    gun.size(), [=](auto... c) { shoot_rule(c..., dt); }, gun.data(),
                    health.data());
            if (system == 6 && kind != TURRET)
                over(
                    look.size(), [=](Look *l, Velocity *v) { animate_rule(l, &*v, dt); },
                    look.data(), velocity.data());
            if (system == 6 && kind == TURRET)
                over(
                    look.size(), [=](auto c) { animate_rule(c, nullptr, dt); }, look.data());
        }
    }
}

Rival plain_rival(size_t count, int passes) {
    auto kinds = std::make_shared<std::vector<Columns>>(KINDS);
    for (size_t i = 0; i < count; i++) {
        Start start(i);
        start.each_component([&](auto value) {
            std::get<Packed<decltype(value)>>((*kinds)[start.kind]).push_back(value);
        });
    }
    auto work = [=] {
        for (int pass = 0; pass < passes; pass++) plain_step(kinds->data(), DT);
    };
    auto result = [=] {
        uint64_t sum = 0;
        for (const Columns &columns : *kinds)
            sum +=
                std::apply([](const auto &...column) { return (sum_of(column) + ...); }, columns);
        return sum;
    };
    return {work, result};
}

template <typename T> void overwrite(T *component, const T &value) {
    if (component) *component = value;
}

Rival weft_rival(size_t count, int passes) {
    const weft_Prefab prefabs[] = {Bullet_prefab, Hunter_prefab, Victim_prefab, Turret_prefab};
    auto owner = std::make_shared<World>(mixed_world_create);
    weft_World *world = *owner;
    for (size_t i = 0; i < count; i++) {
        Start start(i);
        weft_Entity entity = weft_spawn_prefab(world, prefabs[start.kind]);
        overwrite(Position_mut(world, entity), start.position);
        overwrite(Velocity_mut(world, entity), start.velocity);
        overwrite(Target_mut(world, entity), start.target);
        overwrite(Health_mut(world, entity), start.health);
        overwrite(Poison_mut(world, entity), start.poison);
        overwrite(Gun_mut(world, entity), start.gun);
    }
    auto work = [=] {
        for (int pass = 0; pass < passes; pass++) weft_step(*owner, DT);
    };
    auto result = [=] {
        return sum_of<Position>(world, Position_id(world)) +
               sum_of<Velocity>(world, Velocity_id(world)) +
               sum_of<Target>(world, Target_id(world)) + sum_of<Health>(world, Health_id(world)) +
               sum_of<Poison>(world, Poison_id(world)) + sum_of<Gun>(world, Gun_id(world)) +
               sum_of<Look>(world, Look_id(world));
    };
    return {work, result};
}

#if HAVE_FLECS
struct FlecsMixed : Flecs {
    ecs_query_t *moving = query<Position, Velocity>(),
                *chasing = query<Velocity, Position, Target>(), *poisoned = query<Health, Poison>(),
                *healing = query<Health>(id<Poison>()), *armed = query<Gun, Health>(),
                *turning = query<Look, Velocity>(), *standing = query<Look>(id<Velocity>());
};

// The plain arrays' loop, for one table.
template <typename Rule, typename... T>
PLAIN_LOOP void over_table(size_t count, Rule rule, T *__restrict... columns) {
    over(count, rule, columns...);
}

template <typename... T, typename Rule>
void run(const Flecs &flecs, ecs_query_t *query, Rule rule) {
    flecs.each_table<T...>(query, [=](size_t count, T *...c) { over_table(count, rule, c...); });
}

void flecs_step(const FlecsMixed &f) {
    run<Position, Velocity>(f, f.moving, [](auto... c) { move_rule(c..., DT); });
    run<Velocity, Position, Target>(f, f.chasing, [](auto... c) { chase_rule(c...); });
    run<Position, Velocity>(f, f.moving, [](auto... c) { bounce_rule(c...); });
    run<Health, Poison>(f, f.poisoned, [](auto... c) { poison_rule(c...); });
    run<Health>(f, f.healing, [](auto c) { heal_rule(c); });
    run<Gun, Health>(f, f.armed, [](auto... c) { shoot_rule(c..., DT); });
    run<Look, Velocity>(f, f.turning, [](Look *l, Velocity *v) { animate_rule(l, &*v, DT); });
    run<Look>(f, f.standing, [](auto c) { animate_rule(c, nullptr, DT); });
}

Rival flecs_rival(size_t count, int passes) {
    auto flecs = std::make_shared<FlecsMixed>();
    for (size_t i = 0; i < count; i++) {
        ecs_entity_t entity = ecs_new(flecs->world);
        Start(i).each_component([&](auto value) { flecs->set(entity, value); });
    }
    ecs_shrink(flecs->world); // drops the empty tables that they passed through
    auto work = [=] {
        for (int pass = 0; pass < passes; pass++) flecs_step(*flecs);
    };
    auto result = [=] {
        const Flecs &f = *flecs;
        return f.sum_of<Position>() + f.sum_of<Velocity>() + f.sum_of<Target>() +
               f.sum_of<Health>() + f.sum_of<Poison>() + f.sum_of<Gun>() + f.sum_of<Look>();
    };
    return {work, result};
}
#endif

#if HAVE_ENTT
// A component can belong to one group only, so the other systems stay views.
template <bool grouped, typename A, typename B> auto pair_of(entt::registry &registry) {
    if constexpr (grouped)
        return registry.group<A, B>();
    else
        return registry.view<A, B>();
}

template <bool grouped> void entt_step(entt::registry &r) {
    pair_of<grouped, Position, Velocity>(r).each([](auto &p, auto &v) { move_rule(&p, &v, DT); });
    r.view<Velocity, Position, Target>().each(
        [](auto &v, auto &p, auto &t) { chase_rule(&v, &p, &t); });
    pair_of<grouped, Position, Velocity>(r).each([](auto &p, auto &v) { bounce_rule(&p, &v); });
    r.view<Health, Poison>().each([](auto &h, auto &p) { poison_rule(&h, &p); });
    r.view<Health>(entt::exclude<Poison>).each([](auto &h) { heal_rule(&h); });
    pair_of<grouped, Gun, Health>(r).each([](auto &g, auto &h) { shoot_rule(&g, &h, DT); });
    r.view<Look, Velocity>().each([](auto &l, auto &v) { animate_rule(&l, &v, DT); });
    r.view<Look>(entt::exclude<Velocity>).each([](auto &l) { animate_rule(&l, nullptr, DT); });
}

template <bool grouped> Rival entt_rival(size_t count, int passes) {
    auto registry = std::make_shared<entt::registry>();
    entt_step<grouped>(*registry); // sets up the groups
    for (size_t i = 0; i < count; i++) {
        entt::entity entity = registry->create();
        Start(i).each_component(
            [&](auto value) { registry->emplace<decltype(value)>(entity, value); });
    }
    auto work = [=] {
        for (int pass = 0; pass < passes; pass++) entt_step<grouped>(*registry);
    };
    auto result = [=] {
        entt::registry &r = *registry;
        return sum_of<Position>(r) + sum_of<Velocity>(r) + sum_of<Target>(r) + sum_of<Health>(r) +
               sum_of<Poison>(r) + sum_of<Gun>(r) + sum_of<Look>(r);
    };
    return {work, result};
}
#endif

} // namespace

void bench_mixed(size_t count) {
    int passes = passes_for(count * 10);
    std::vector<Rival> rivals(RIVALS);
    rivals[PLAIN] = plain_rival(count, passes);
    rivals[WEFT] = weft_rival(count, passes);
#if HAVE_FLECS
    rivals[FLECS] = flecs_rival(count, passes);
#endif
#if HAVE_ENTT
    rivals[VIEW] = entt_rival<false>(count, passes);
    rivals[GROUP] = entt_rival<true>(count, passes);
#endif
    report("seven mixed systems", count, count * passes, rivals);
}
