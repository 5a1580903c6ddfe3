// What a game asks of physics beyond the classic scenes: a crowd, a large level at rest, queries.
#include <cmath>
#include <cstdio>
#include <stdexcept>

#include "engine.hpp"
#include "groups.hpp"

namespace {

constexpr int TILES = 128;
constexpr float TILE = 32, SIDE = TILES * TILE, MIDDLE = SIDE / 2;

weft_Entity put(weft_World *world, weft_Entity entity, float x, float y) {
    if (!weft_Position_set(world, entity, {x, y})) throw std::bad_alloc();
    return entity;
}

// A ring of tiles, with pillars of four tiles inside.
bool is_wall(int column, int row) {
    return column == 0 || row == 0 || column == TILES - 1 || row == TILES - 1 ||
           (column % 8 / 2 == 2 && row % 8 / 2 == 2);
}

void build_arena(weft_World *world) {
    int enemies = 0;
    for (int cell = 0; cell < TILES * TILES; cell++) {
        int column = cell % TILES, row = cell / TILES;
        float x = (static_cast<float>(column) + 0.5f) * TILE,
              y = (static_cast<float>(row) + 0.5f) * TILE;
        if (is_wall(column, row)) {
            put(world, Tile_spawn(world), x, y);
        } else if (cell % 67 == 0) {
            put(world, Crate_spawn(world), x, y);
        } else {
            if (cell % 71 == 0) put(world, Pickup_spawn(world), x, y);
            for (int i = 0; i < 2 && enemies < 20000 && (i == 0 || cell % 5 < 2); i++, enemies++)
                put(world, Enemy_spawn(world), x + (i ? 8.0f : -8.0f), y);
        }
    }
    if (enemies != 20000) throw std::logic_error("the arena is short of enemies");
}

// Every enemy steers for the middle, from where 300 shots a second leave.
void think(weft_World *world, weft_Random *random) {
    for (chasers_Iter it = chasers_iter(world); chasers_next(&it);) {
        float x = MIDDLE - it.position->x, y = MIDDLE - it.position->y;
        float speed = 100 / std::sqrt(x * x + y * y + 1);
        it.velocity->x += 0.1f * (x * speed - it.velocity->x);
        it.velocity->y += 0.1f * (y * speed - it.velocity->y);
    }
    for (int i = 0; i < 5; i++) {
        float angle = weft_random_range(random, 0, 2 * WEFT_PI);
        weft_Velocity_set(world, put(world, Shot_spawn(world), MIDDLE, MIDDLE),
                          {2000 * weft_cos(angle), 2000 * weft_sin(angle)});
    }
}

void measure_queries(const weft_World *world) {
    weft_Random random = {1};
    weft_Entity found[64];
    weft_Hit hit;
    auto anywhere = [&] {
        return weft_Vec2{weft_random_range(&random, 0, SIDE), weft_random_range(&random, 0, SIDE)};
    };
    auto report = [](const char *name, double time) {
        std::printf("| %s | %.2f us |\n", name, time * 1e3);
    };
    report("A ray between two random points of that arena", milliseconds(20000, [&] {
               weft_Vec2 from = anywhere();
               weft_cast_ray(world, from, anywhere(), nullptr, &hit);
           }));
    report("The colliders within 40 px of a point", milliseconds(20000, [&] {
               weft_overlap_circle(world, anywhere(), 40, nullptr, found, 64);
           }));
    report("The nearest collider to a point",
           milliseconds(20000, [&] { weft_nearest(world, anywhere(), INFINITY, nullptr, &hit); }));
}

struct Arena {
    World world;
    weft_Random random = {1};

    explicit Arena(int threads) : world(make_world(threads)) {}

    void copy(const Arena &other) {
        weft_Snapshot *snapshot = weft_snapshot_create();
        bool copied = snapshot && weft_snapshot_take(snapshot, other.world.get()) &&
                      weft_snapshot_restore(snapshot, world.get());
        weft_snapshot_destroy(snapshot);
        if (!copied) throw std::bad_alloc();
        random = other.random;
    }

    // Adds the time of each step.
    void play(int steps, std::vector<double> &times) {
        for (int i = 0; i < steps; i++) {
            think(world.get(), &random);
            times.push_back(milliseconds(1, [&] { weft_step(world.get(), STEP); }));
        }
    }
};

void measure_rest(const char *name, weft_World *world) {
    for (int i = 0; i < 3600 && (i < 5 || weft_active_contacts_count(world)); i++)
        weft_step(world, STEP);
    if (weft_active_contacts_count(world)) throw std::logic_error("a scene did not come to rest");
    std::printf("| %s | %.3f ms a step |\n", name,
                milliseconds(200, [&] { weft_step(world, STEP); }));
}

// Balls that fly about, far from everything else.
void add_balls(weft_World *world) {
    for (int row = 0; row < 70; row++)
        for (int column = 0; column < 70; column++)
            weft_Velocity_set(world,
                              put(world, Enemy_spawn(world), static_cast<float>(column) * TILE,
                                  static_cast<float>(row) * TILE),
                              {10, 0});
}

World with_tiles_and_wall(float length) {
    World world = make_world();
    add_balls(world.get());
    for (int i = 0; i < 1000; i++)
        put(world.get(), Tile_spawn(world.get()), static_cast<float>(i) * TILE, -2 * SIDE);
    weft_Entity wall = put(world.get(), Tile_spawn(world.get()), 0, -SIDE);
    weft_BoxCollider_mut(world.get(), wall)->width = length;
    return world;
}

// Each collider is the child of the one before, and the first one moves.
World with_family(int depth) {
    World world = make_world();
    weft_Entity parent = Enemy_spawn(world.get());
    weft_Velocity_set(world.get(), parent, {60, 0});
    for (int i = 0; i < depth; i++) {
        weft_Entity child = Pickup_spawn(world.get());
        if (!weft_set_parent(world.get(), child, parent) ||
            !weft_LocalTransform_set(world.get(), child, {2 * TILE, 0, 0}))
            throw std::bad_alloc();
        parent = child;
    }
    return world;
}

void compare_steps(const char *name, const World &first, const World &second) {
    std::vector<double> times[2];
    for (int round = 0; round < 15; round++) {
        times[0].push_back(milliseconds(10, [&] { weft_step(first.get(), STEP); }));
        times[1].push_back(milliseconds(10, [&] { weft_step(second.get(), STEP); }));
    }
    std::printf("| %s | %.3f and %.3f ms a step |\n", name, median(times[0]), median(times[1]));
}

} // namespace

void measure_crowd() {
    Arena one(1), two(2);
    build_arena(one.world.get());
    std::vector<double> spread, untimed, on_one, on_two;
    one.play(60, spread);
    one.play(710, untimed);
    // Packing takes most of the time and gives the same world on any number of threads.
    two.copy(one);
    one.play(10, untimed);
    two.play(10, untimed);
    for (int round = 0; round < 24; round++) {
        one.play(5, on_one);
        two.play(5, on_two);
    }
    std::printf("| Arena of 20,000 enemies, spread out | %.2f ms a step |\n", median(spread));
    const char *packed = "The same, packed together";
    std::printf("| %s (%zu contacts), threads: 1 | %.2f ms a step |\n", packed,
                weft_active_contacts_count(one.world.get()), median(on_one));
    std::printf("| %s (%zu contacts), threads: 2 | %.2f ms a step |\n", packed,
                weft_active_contacts_count(two.world.get()), median(on_two));
    std::printf("| The time on one thread over that on two | %.2f |\n",
                median(on_one) / median(on_two));
    measure_queries(two.world.get());
}

void measure_levels() {
    World level = make_world(), pile = make_world();
    for (int row = 0; row < 250; row++)
        for (int column = 0; column < 400; column++)
            put(level.get(), Tile_spawn(level.get()), static_cast<float>(column) * TILE,
                static_cast<float>(row) * TILE);
    measure_rest("100,000 static tiles", level.get());
    scene_pile(pile.get(), 5000, 1);
    measure_rest("The pile of 5,000, asleep", pile.get());
    compare_steps("4,900 balls far from a wall of 32 px, and of 100,000", with_tiles_and_wall(TILE),
                  with_tiles_and_wall(100000));
    compare_steps("Child colliders 300 deep, and 3,000", with_family(300), with_family(3000));
}
