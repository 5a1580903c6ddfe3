// A flecs world with the benchmark's components, through the C API and with no add-ons.
#pragma once

#include <flecs.h>

#include <tuple>
#include <utility>

#include "race.hpp"
#include "rules.h"

class Flecs {
    template <typename T> struct Id { ecs_entity_t value; };
    std::tuple<Id<Position>, Id<Velocity>, Id<Boost>, Id<Target>, Id<Health>, Id<Poison>, Id<Gun>,
               Id<Look>>
        ids;

    template <typename T> void declare(Id<T> &id) {
        ecs_component_desc_t desc = {};
        desc.entity = ecs_new_low_id(world); // low ids are looked up in arrays
        desc.type.size = sizeof(T);
        desc.type.alignment = alignof(T);
        id.value = ecs_component_init(world, &desc);
    }

    template <typename... T, typename Loop, size_t... term>
    static void run_table(const ecs_iter_t &it, Loop loop, std::index_sequence<term...>) {
        loop(static_cast<size_t>(it.count),
             static_cast<T *>(ecs_field_w_size(&it, sizeof(T), term))...);
    }

  public:
    ecs_world_t *const world = ecs_mini();

    Flecs() {
        std::apply([this](auto &...id) { (declare(id), ...); }, ids);
    }
    Flecs(const Flecs &) = delete;
    Flecs &operator=(const Flecs &) = delete;
    ~Flecs() { ecs_fini(world); }

    template <typename T> ecs_entity_t id() const { return std::get<Id<T>>(ids).value; }

    template <typename T> void set(ecs_entity_t entity, const T &value) {
        ecs_set_id(world, entity, id<T>(), sizeof value, &value);
    }

    // Cached. The world owns it.
    template <typename... T> ecs_query_t *query(ecs_entity_t without = 0) {
        ecs_query_desc_t desc = {};
        ecs_term_t *term = desc.terms;
        ((term++->id = id<T>()), ...);
        term->id = without;
        term->oper = without ? EcsNot : EcsAnd;
        desc.entity = ecs_new(world);
        desc.cache_kind = EcsQueryCacheAuto;
        return ecs_query_init(world, &desc);
    }

    // Calls loop(count, columns...) for each table.
    template <typename... T, typename Loop> void each_table(ecs_query_t *query, Loop loop) const {
        for (ecs_iter_t it = ecs_query_iter(world, query); ecs_query_next(&it);)
            run_table<T...>(it, loop, std::index_sequence_for<T...>());
    }

    // Entity by entity, which works for any kind of storage.
    template <typename T> uint64_t sum_of() const {
        uint64_t sum = 0;
        for (ecs_iter_t it = ecs_each_id(world, id<Position>()); ecs_each_next(&it);)
            for (int32_t i = 0; i < it.count; i++)
                if (const void *value = ecs_get_id(world, it.entities[i], id<T>()))
                    sum += fingerprint(*static_cast<const T *>(value));
        return sum;
    }
};
