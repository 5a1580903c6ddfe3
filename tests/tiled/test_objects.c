/* What objects spawn, and what C can read of a map. */
#include "levels.h"
#include "levels/probe.h"
#include "solid.h"

WORLD_FIXTURE(levels_world_create)

static void probe_system(probe_Row it) { (void)it; }

static weft_Entity town;

static void spawn_town(void) { town = weft_spawn_map(world, map_town, weft_vec2(0, 0)); }
static weft_Entity object(uint32_t id) { return weft_map_object(world, town, id); }

TEST(a_class_finds_its_prefab_by_its_folded_name_by_a_rule_or_by_its_layer) {
    const weft_Prefab wanted[] = {
        Guard_prefab, Hatch_prefab, Crate_prefab, HotLava_prefab, Gate_prefab, Hero_prefab, 0};
    spawn_town();
    for (uint32_t id = 1; id <= sizeof wanted / sizeof *wanted; id++) {
        assert_true(weft_alive(world, object(id)));
        assert_int_equal(weft_prefab_of(world, object(id)), wanted[id - 1]);
    }
}

TEST(an_objects_class_and_properties_outlast_its_level_and_a_load) {
    spawn_town();
    weft_Entity sign = object(7), gate = object(5);
    weft_Properties inn = weft_properties_of_object(world, sign);
    assert_same_entity(object((uint32_t)weft_property_number(inn, "points_to", 0)), gate);
    weft_set_parent(world, sign, weft_null_entity());
    weft_destroy(world, town);
    weft_World *copy = present(levels_world_create(NULL));
    copy_world(world, 1, copy);
    inn = weft_properties_of_object(copy, sign);
    assert_true(inn.found && inn.count == 2 && !weft_property_name(inn, 2));
    assert_string_equal(inn.class_name, "sign");
    assert_string_equal(inn.name, "inn");
    assert_string_equal(weft_property_name(inn, 0), "title");
    assert_string_equal(weft_property_text(inn, "title", NULL), "The Duck");
    assert_true(weft_property_number(inn, "title", -1) == -1);
    assert_false(weft_properties_of_object(copy, gate).found);
    weft_world_destroy(copy);
}

TEST(the_map_its_layers_and_its_tiles_have_properties_too) {
    spawn_town();
    weft_Properties map = weft_properties_of_map(world, town);
    assert_string_equal(map.class_name, "village");
    assert_string_equal(weft_property_text(map, "music", ""), "café \"noir\"");
    assert_true(weft_property_number(map, "wind.speed", 0) == 2.5);
    weft_Color none = {1, 2, 3, 4}, fog = weft_property_color(map, "fog", none);
    assert_memory_equal(&fog, &((weft_Color){0x10, 0x20, 0x30, 0x80}), sizeof fog);
    assert_int_equal(weft_property_color(map, "music", none).a, 4);

    weft_Properties north = weft_properties_of_layer(world, town, "north");
    assert_true(weft_property_bool(north, "alert", false) && weft_property_bool(north, "x", true));
    assert_string_equal(north.class_name, "patrol");
    assert_false(weft_properties_of_layer(world, town, "south").found);

    uint32_t stone = weft_tile_of_class(world, town, "stone");
    assert_true(stone == 1 && weft_tile_id(world, town, "rock", 5) == 6);
    assert_true(!weft_tile_id(world, town, "rock", 6) && !weft_tile_of_class(world, town, "gold"));
    weft_Properties tile = weft_properties_of_tile(world, town, stone | WEFT_TILE_FLIP_X);
    assert_true(weft_property_number(tile, "hardness", 0) == 3);
    assert_string_equal(tile.name, "rock");
    assert_true(weft_property_number(weft_properties_of_object(world, object(8)), "hardness", 0) ==
                3);
    assert_string_equal(weft_properties_of_object(world, object(8)).class_name, "stone");
}

TEST(a_text_object_is_a_text_and_an_objects_opacity_fades_it) {
    spawn_town();
    const weft_Text *text = present(weft_Text_get(world, object(9)));
    assert_string_equal(text->text, "Héllo");
    assert_true(text->size == 9 && text->wrap == 40 && text->align == weft_Align_bottom_right);
    assert_true(text->color.r == 255 && text->color.g == 0 && text->color.a == 255);
    assert_true(weft_Position_get(world, object(9))->x == 50);
    assert_true(weft_Position_get(world, object(9))->y == 30);
    assert_int_equal(weft_MapTile_get(world, object(8))->tint.a, 127);
    assert_true(weft_FamilyLook_get(world, object(5))->opacity == 0.25f);
}

TEST(a_tile_object_sizes_its_prefabs_box) {
    spawn_town();
    const weft_BoxCollider *box = weft_BoxCollider_get(world, object(10));
    assert_true(box->width == 6 && box->height == 10);
}

TEST(an_object_on_a_solid_layer_collides_by_its_shape_and_takes_that_with_it) {
    spawn_town();
    assert_same_entity(collider_at(world, 308, 12), object(11)); /* a ledge, upside down */
    assert_true(!is_solid(world, 308, 4) && !is_solid(world, 504, 4) && !is_solid(world, 108, 0));
    assert_same_entity(weft_parent(world, collider_at(world, 426, 25)), object(12));
    assert_true(is_solid(world, 402, 7) && !is_solid(world, 410, 20));
    weft_Position_mut(world, object(12))->y += 100;
    weft_step(world, 1.0f / 60);
    assert_true(is_solid(world, 426, 125) && !is_solid(world, 426, 25));
    weft_destroy(world, object(12));
    assert_false(is_solid(world, 426, 125));
}

TEST(an_isometric_map_places_objects_along_the_edges_of_its_cells) {
    town = weft_spawn_map(world, map_slope, weft_vec2(0, 0));
    weft_Vec2 left = weft_cell_to_position(world, town, NULL, 2, 1);
    weft_Vec2 right = weft_cell_to_position(world, town, NULL, 3, 1);
    assert_true(left.x == 168 && left.y == 16 && right.x == 176 && right.y == 20);
    const weft_Position *crate = weft_Position_get(world, object(1));
    assert_true(crate->x == 172 && crate->y == 18);
    const weft_BoxCollider *box = weft_BoxCollider_get(world, object(1));
    assert_true(box->width == 24 && box->height == 12);
    weft_Vec2 end = weft_MapPath_get(world, object(2))->points.items[1];
    assert_true(end.x == 8 && end.y == 4);
    weft_Area bounds = weft_TileMap_get(world, town)->bounds;
    assert_true(bounds.x == 0 && bounds.y == 0 && bounds.width == 328 && bounds.height == 164);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_A_WORLD(a_class_finds_its_prefab_by_its_folded_name_by_a_rule_or_by_its_layer),
        IN_A_WORLD(an_objects_class_and_properties_outlast_its_level_and_a_load),
        IN_A_WORLD(the_map_its_layers_and_its_tiles_have_properties_too),
        IN_A_WORLD(a_text_object_is_a_text_and_an_objects_opacity_fades_it),
        IN_A_WORLD(a_tile_object_sizes_its_prefabs_box),
        IN_A_WORLD(an_object_on_a_solid_layer_collides_by_its_shape_and_takes_that_with_it),
        IN_A_WORLD(an_isometric_map_places_objects_along_the_edges_of_its_cells),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
