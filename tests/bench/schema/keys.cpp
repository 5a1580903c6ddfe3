// Relations against flecs' pairs, and an index against std::unordered_multimap.
#include <unordered_map>

#include "keyed.h"
#include "schema.hpp"

#if HAVE_FLECS
#include <flecs.h>
#endif

namespace {

constexpr size_t SOURCES_OF_A_TARGET = 15;

// Sources take turns among the targets, so those of one target lie far apart.
struct WeftLinks {
    World world{keyed_world_create};
    std::vector<weft_Entity> sources, targets;
    uint64_t total = 0;

    explicit WeftLinks(size_t count) : sources(count), targets(count / SOURCES_OF_A_TARGET) {
        Thing_spawn_many(world, sources.size(), sources.data());
        for (uint32_t i = 0; i < count; i++) Weight_mut(world, sources[i])->grams = i;
    }
    void make_targets() {
        for (weft_Entity &target : targets) target = weft_spawn(world);
    }
    // The step pays for the moves that follow, which come at every eighth.
    void settle() {
        for (int step = 0; step < 8; step++) weft_step(world, 0);
    }
    void link() {
        for (size_t i = 0; i < sources.size(); i++)
            OwnedBy_set(world, sources[i], OwnedBy{targets[i % targets.size()]});
        settle();
    }
    void destroy_targets() {
        for (weft_Entity target : targets) weft_destroy(world, target);
        settle();
    }
    void list() {
        for (weft_Entity target : targets)
            for (OwnedBy_Iter it = OwnedBy_iter(world, target); OwnedBy_next(&it);)
                total += it.entity.index - sources[0].index;
    }
    uint64_t linked() {
        uint64_t count = 0;
        for (weft_Entity source : sources) count += OwnedBy_has(world, source);
        return count;
    }
};

#if HAVE_FLECS
struct FlecsLinks {
    ecs_world_t *world = ecs_mini();
    ecs_entity_t owned_by = ecs_new(world);
    std::vector<ecs_entity_t> sources, targets;
    uint64_t total = 0;

    explicit FlecsLinks(size_t count) : sources(count), targets(count / SOURCES_OF_A_TARGET) {
        ecs_add_id(world, owned_by, EcsExclusive);
        ecs_component_desc_t desc = {};
        desc.type.size = desc.type.alignment = sizeof(uint32_t);
        ecs_entity_t weight = ecs_component_init(world, &desc);
        for (uint32_t i = 0; i < count; i++)
            ecs_set_id(world, sources[i] = ecs_new(world), weight, sizeof i, &i);
    }
    FlecsLinks(const FlecsLinks &) = delete;
    FlecsLinks &operator=(const FlecsLinks &) = delete;
    ~FlecsLinks() { ecs_fini(world); }
    void make_targets() {
        for (ecs_entity_t &target : targets) target = ecs_new(world);
    }
    void link() {
        for (size_t i = 0; i < sources.size(); i++)
            ecs_add_id(world, sources[i], ecs_pair(owned_by, targets[i % targets.size()]));
    }
    void destroy_targets() {
        for (ecs_entity_t target : targets) ecs_delete(world, target);
    }
    void list() {
        for (ecs_entity_t target : targets)
            for (ecs_iter_t it = ecs_each_id(world, ecs_pair(owned_by, target));
                 ecs_each_next(&it);)
                for (int i = 0; i < it.count; i++) total += it.entities[i] - sources[0];
    }
    uint64_t linked() {
        uint64_t count = 0;
        for (ecs_entity_t source : sources)
            count += ecs_get_target(world, source, owned_by, 0) != 0;
        return count;
    }
};
#endif

struct Rivals {
    std::vector<Rival> linking, listing, losing;

    template <typename Links> void add(const std::shared_ptr<Links> &links) {
        auto linked = [=] { return links->linked(); };
        auto renew = [=] {
            if (links->linked()) links->destroy_targets();
            links->make_targets();
        };
        linking.push_back({[=] { links->link(); }, linked, renew});
        listing.push_back({[=] { links->list(); }, [=] { return links->total; }});
        losing.push_back({[=] { links->destroy_targets(); }, linked,
                          [=] {
                              renew();
                              links->link();
                          }});
    }
};

void bench_relations(size_t count) {
    Rivals rivals;
    rivals.add(std::make_shared<WeftLinks>(count));
#if HAVE_FLECS
    rivals.add(std::make_shared<FlecsLinks>(count));
#else
    rivals.linking.emplace_back(), rivals.listing.emplace_back(), rivals.losing.emplace_back();
#endif
    int rounds = rounds_for(count);
    double each = 1e9 / static_cast<double>(count);
    print_row("Set a relation, ns", count, "flecs", race("set", rounds, rivals.linking), each);
    print_row("Walk a target's sources, ns each", count, "flecs",
              race("walk", rounds, rivals.listing), each);
    print_row("Lose it when the target dies, ns", count, "flecs",
              race("lose", rounds, rivals.losing), each);
}

constexpr int32_t GRID_WIDTH = 1000;

Cell cell_number(uint32_t number) {
    return {static_cast<int32_t>(number) % GRID_WIDTH, static_cast<int32_t>(number) / GRID_WIDTH};
}

uint64_t code_of(Cell cell) {
    return static_cast<uint64_t>(cell.y) << 32 | static_cast<uint32_t>(cell.x);
}

// What a game would write by hand: the map, and each entity's cell beside it.
struct HandIndex {
    std::unordered_multimap<uint64_t, uint32_t> map;
    std::vector<Cell> cells;

    void rekey(uint32_t entity, Cell cell) {
        auto found = map.find(code_of(cells[entity]));
        while (found->second != entity) ++found;
        auto node = map.extract(found);
        node.key() = code_of(cells[entity] = cell);
        map.insert(std::move(node));
    }
};

// One entity in each cell. Both look up and move them in a shuffled order.
void bench_index(size_t count) {
    World world(keyed_world_create);
    HandIndex hand;
    std::vector<weft_Entity> entities(count);
    Thing_spawn_many(world, count, entities.data());
    for (uint32_t i = 0; i < count; i++) {
        Cell_set(world, entities[i], cell_number(i));
        hand.cells.push_back(cell_number(i));
        hand.map.emplace(code_of(cell_number(i)), i);
    }
    std::vector<uint32_t> order = shuffled(count, 1);
    uint64_t found[2] = {0, 0};
    auto find = [&] {
        for (uint32_t i : order)
            found[0] += Cell_find(world, cell_number(i).x, cell_number(i).y).index;
    };
    auto find_by_hand = [&] {
        for (uint32_t i : order) found[1] += hand.map.find(code_of(cell_number(i)))->second;
    };
    double each = 1e9 / static_cast<double>(count);
    print_row("Find by key, ns", count, "unordered_multimap",
              race("find", rounds_for(count),
                   {{find, [&] { return found[0]; }}, {find_by_hand, [&] { return found[1]; }}}),
              each);

    uint32_t shifts[2] = {0, 0};
    auto next_cell = [&](uint32_t entity, uint32_t shift) {
        return cell_number(static_cast<uint32_t>((entity + shift * 7919ull) % count));
    };
    auto rekey = [&] {
        shifts[0]++;
        for (uint32_t i : order) Cell_set(world, entities[i], next_cell(i, shifts[0]));
    };
    auto rekey_by_hand = [&] {
        shifts[1]++;
        for (uint32_t i : order) hand.rekey(i, next_cell(i, shifts[1]));
    };
    print_row("Rekey, ns", count, "unordered_multimap",
              race("rekey", rounds_for(count),
                   {{rekey, [&] { return Cell_find(world, 5, 5).index; }},
                    {rekey_by_hand,
                     [&] {
                         return hand.map.find(code_of({5, 5}))->second;
                     }}}),
              each);
}

} // namespace

void bench_keys() {
    for (size_t count : SIZES) bench_relations(count);
    for (size_t count : SIZES) bench_index(count);
}
