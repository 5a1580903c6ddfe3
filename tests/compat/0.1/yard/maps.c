#include "checks.h"

static weft_Entity child_named(const weft_World *world, weft_Entity level, const char *name) {
    weft_Entity child = weft_first_child(world, level);
    for (; !weft_is_null(child); child = weft_next_sibling(world, child))
        if (weft_Name_has(world, child) && same_text(weft_Name_get(world, child)->text, name))
            break;
    CHECK(!weft_is_null(child));
    return child;
}

/* The level's corner is at 2000, 0. */
void check_cellar(const weft_World *world, weft_Entity level) {
    const weft_TileMap *map = weft_TileMap_get(world, level);
    CHECK(map->map == map_cellar && map->populated);
    CHECK(map->bounds.x == 2000 && map->bounds.width == 128 && map->bounds.height == 64);

    weft_Entity warden = child_named(world, level, "warden");
    weft_Entity route = child_named(world, level, "route");
    const Health *health = Health_get(world, warden);
    CHECK(is_at(world, warden, 2086, 20) && Frozen_has(world, warden));
    CHECK(health->hp == 30 && health->team == Team_blue && health->drops == Coin_prefab);
    CHECK(weft_same(health->friend_, route) && weft_BoxShape_get(world, warden)->color.g == 0x20);
    CHECK(weft_BoxCollider_get(world, warden)->width == 12);
    CHECK(weft_BoxCollider_get(world, warden)->offset.y == 2);
    CHECK(weft_MapObject_get(world, warden)->id == 1);
    CHECK(weft_MapObject_get(world, warden)->size.y == 20);
    const weft_MapPath *path = weft_MapPath_get(world, route);
    CHECK(is_at(world, route, 2004, 6) && path->points.count == 3 && path->points.items[2].y == 20);
    const weft_MapTile *tile = weft_MapTile_get(world, child_named(world, level, "picture"));
    CHECK(tile->map == map_cellar && tile->tile != weft_MapTile_default().tile);
    CHECK(tile->size.x == 16 && tile->offset.x == 0 && tile->tint.a == 255);
    CHECK(tile->layer < 0 && tile->y_sort);

    weft_Filter walls = {.layers = weft_layer_mask(world, layer_wall)};
    weft_Hit floor;
    CHECK(weft_cast_ray(world, (weft_Vec2){2120, -10}, (weft_Vec2){2120, 90}, &walls, &floor));
    CHECK(within(floor.point.y, 48, 0.01) && Slippery_has(world, floor.entity));
    CHECK(weft_Material_get(world, floor.entity)->friction == 0.25f);
}

static void a_map_spawns_its_objects_and_colliders(weft_World *world) {
    weft_Map cellar = map_cellar;
    const weft_MapAsset *asset = weft_map_entry(world, cellar);
    CHECK(contains(asset->file, "cellar"));
    weft_Entity level = weft_spawn_map(world, cellar, (weft_Vec2){2000, 0});
    check_cellar(world, level);
    weft_destroy(world, level);
    CHECK(weft_entity_count(world) == 0);
}

static void a_prefabs_map_fills_in_the_next_step(weft_World *world) {
    weft_Entity level = Attic_spawn(world);
    CHECK(weft_entity_count(world) == 1);
    run(world, 1);
    CHECK(is_at(world, child_named(world, level, "lodger"), 4, 4));
}

void check_maps(void) {
    run_checks((Check *[]){a_map_spawns_its_objects_and_colliders,
                           a_prefabs_map_fills_in_the_next_step, NULL});
}
