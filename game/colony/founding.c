/* A new world: the island, its camps, and all that is on it. */
#include "shared.h"

#include "colony/found_colony.h"

enum { COLONISTS_IN_A_CAMP = 25, ITEMS_FOR_A_COLONIST = 10, ITEMS_IN_A_HEAP = 5 };
enum { CLEARING = 7, SHORE = 7 }; /* in cells */
enum { NOISE_HEIGHT, NOISE_ROUGHNESS, NOISE_FOREST, NOISE_ROCK, NOISE_SHORE };

static float lattice_noise(uint64_t seed, int x, int y) {
    weft_Random dice = {weft_mix(seed + ((uint64_t)x << 32) + (uint64_t)y)};
    return weft_random_float(&dice);
}

static float blend(float a, float b, float share) {
    return a + (b - a) * share * share * (3 - 2 * share);
}

/* From 0 to 1, in hills about `size` cells wide. */
static float noise(const weft_World *world, int layer, Spot cell, int size) {
    uint64_t seed = weft_mix(weft_mix(weft_seed(world)) + (uint64_t)layer + 1);
    int x = cell.x / size, y = cell.y / size;
    float across = (float)(cell.x % size) / size, down = (float)(cell.y % size) / size;
    return blend(blend(lattice_noise(seed, x, y), lattice_noise(seed, x + 1, y), across),
                 blend(lattice_noise(seed, x, y + 1), lattice_noise(seed, x + 1, y + 1), across),
                 down);
}

static float cells_from_hearth(Spot cell) {
    return weft_vec2_distance(middle_of(cell), middle_of(hearth_of_plot(cell))) / CELL_SIZE;
}

/* The land rises to each hearth, and sinks at the edge of the map. */
static Terrain natural_terrain(const weft_World *world, const Colony *colony, Spot cell) {
    float inland = fminf(fminf(cell.x, colony->width - 1 - cell.x),
                         fminf(cell.y, colony->height - 1 - cell.y));
    float wildness = fminf(cells_from_hearth(cell) / (2 * CLEARING), 1);
    float roughness = noise(world, NOISE_ROUGHNESS, cell, 3);
    float shore = SHORE * (0.5f + noise(world, NOISE_SHORE, cell, 5));
    float height = 0.85f * noise(world, NOISE_HEIGHT, cell, 9) + 0.15f * roughness +
                   (1 - wildness) - fmaxf(1 - inland / shore, 0);
    if (wildness == 0) return Terrain_road;
    if (height < 0.17f) return Terrain_sea;
    if (height < 0.28f) return Terrain_shallows;
    if (height < 0.37f) return Terrain_sand;
    if (height < 0.42f) return Terrain_grass;
    if (noise(world, NOISE_ROCK, cell, 6) * wildness > 0.76f) return Terrain_rock;
    float forest = 0.8f * noise(world, NOISE_FOREST, cell, 7) + 0.2f * roughness;
    return forest * wildness > 0.5f ? Terrain_moss : Terrain_grass;
}

static weft_Entity place(weft_World *world, weft_Prefab prefab, Spot cell) {
    weft_Entity entity = weft_spawn_at(world, prefab, middle_of(cell));
    if (!Cell_set(world, entity, (Cell){cell.x, cell.y})) weft_fail(world, "out of memory");
    return entity;
}

static weft_Prefab natural_source(Terrain terrain, uint32_t percentile) {
    switch (terrain) {
    case Terrain_moss: return percentile < 24 ? Tree_prefab : 0;
    case Terrain_rock: return percentile < 16 ? Boulder_prefab : 0;
    case Terrain_sand: return percentile < 2 ? Boulder_prefab : 0;
    case Terrain_grass: return percentile < 5 ? Bush_prefab : percentile < 7 ? Tree_prefab : 0;
    default: return 0;
    }
}

static void make_island(found_colony_Row it, weft_Random *dice) {
    Terrain *ground = ground_mut(it.world);
    for (int y = 0; y < it.colony->height; y++) {
        for (int x = 0; x < it.colony->width; x++) {
            Spot cell = spot(x, y), hearth = hearth_of_plot(cell);
            Terrain terrain = natural_terrain(it.world, it.colony, cell);
            ground[y * it.colony->width + x] = terrain;
            weft_Prefab source = natural_source(terrain, weft_random_below(dice, 100));
            bool kept_for_road = x == hearth.x || y == hearth.y;
            if (source && !kept_for_road && cells_from_hearth(cell) > CLEARING)
                place(it.world, source, cell);
        }
    }
}

static void pitch_camp(weft_World *world, Spot hearth, int number) {
    static const weft_Color colors[] = {
        {240, 96, 80, 255},  {80, 150, 250, 255},  {250, 200, 70, 255}, {190, 120, 240, 255},
        {70, 220, 200, 255}, {250, 140, 190, 255}, {245, 245, 235, 255}};
    static const Spot yards[GOODS] = {{-5, -3}, {2, -3}, {2, 2}};
    weft_Entity camp = place(world, Hearth_prefab, hearth);
    Camp_set(world, camp, (Camp){colors[number % (sizeof colors / sizeof *colors)], true});
    for (int good = 0; good < GOODS; good++) {
        for (int i = 0; i < 8; i++) {
            Spot cell = spot_add(spot_add(hearth, yards[good]), spot(i % 4, i / 4));
            Store_set(world, place(world, Pallet_prefab, cell), (Store){camp, (Good)good});
        }
    }
}

static void add_colonist(weft_World *world, weft_Random *dice, Spot hearth, uint32_t rank) {
    static const Skills trades[] = {Skills_foraging | Skills_building, Skills_chopping,
                                    Skills_mining | Skills_building, Skills_foraging,
                                    Skills_chopping | Skills_mining};
    weft_Vec2 stance = random_offset(dice, CELL_SIZE / 4);
    weft_Vec2 at = weft_vec2_add(middle_of(spot_add(hearth, random_spot(dice, 4))), stance);
    weft_Entity colonist = weft_spawn_at(world, Colonist_prefab, at);
    if (!MemberOf_set(world, colonist, (MemberOf){camp_of_plot(world, hearth)})) {
        weft_fail(world, "out of memory");
        return;
    }
    Figure_mut(world, colonist)->stance = stance;
    Worker_mut(world, colonist)->skills = trades[rank % (sizeof trades / sizeof *trades)];
    Needs_mut(world, colonist)->hunger = weft_random_float(dice);
    Needs_mut(world, colonist)->tiredness = weft_random_float(dice);
}

static void drop_heap(found_colony_Row it, weft_Random *dice, Spot hearth) {
    static const weft_Prefab items[GOODS] = {Log_prefab, Stone_prefab, Berries_prefab};
    Good good = (Good)weft_random_below(dice, GOODS);
    Spot cell;
    do cell = spot_add(hearth, random_spot(dice, PLOT_SIDE / 2 - 1));
    while (is_water(terrain_at(land_of(it.world), cell)) || is_taken(it.world, cell));
    for (int i = 0; i < ITEMS_IN_A_HEAP; i++) {
        weft_Vec2 at = weft_vec2_add(middle_of(cell), random_offset(dice, CELL_SIZE / 3));
        it.ledger->made[good] += !weft_is_null(weft_spawn_at(it.world, items[good], at));
    }
}

static Spot hearth_number(int number, int columns) {
    return hearth_of_plot(spot(number % columns * PLOT_SIDE, number / columns * PLOT_SIDE));
}

static void found_colony_system(found_colony_Row it) {
    weft_Random dice = weft_random(it.world, weft_null_entity(), DICE_FOUNDING);
    float wanted = fmaxf((float)it.colony->founders / COLONISTS_IN_A_CAMP, 1);
    int columns = (int)ceilf(sqrtf(wanted)), rows = (int)ceilf(wanted / columns);
    int camps = columns * rows;
    if (!ground_resize(it.world, (size_t)camps * PLOT_SIDE * PLOT_SIDE)) {
        weft_fail(it.world, "out of memory");
        return;
    }
    it.colony->width = (int16_t)(columns * PLOT_SIDE);
    it.colony->height = (int16_t)(rows * PLOT_SIDE);
    make_island(it, &dice);
    for (int i = 0; i < camps; i++) pitch_camp(it.world, hearth_number(i, columns), i);
    for (int i = 0; i < (int)it.colony->founders; i++)
        add_colonist(it.world, &dice, hearth_number(i % camps, columns), (uint32_t)(i / camps));
    for (int i = 0; i < (int)it.colony->founders * ITEMS_FOR_A_COLONIST / ITEMS_IN_A_HEAP; i++)
        drop_heap(it, &dice, hearth_number(i % camps, columns));

    weft_Entity view = weft_spawn_at(it.world, View_prefab, middle_of(hearth_number(0, columns)));
    weft_Camera *camera = weft_Camera_mut(it.world, view);
    if (camera)
        camera->bounds =
            (weft_Area){0, 0, it.colony->width * CELL_SIZE, it.colony->height * CELL_SIZE};
}
