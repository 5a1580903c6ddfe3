/* Live tuning with the real generator, on a copy of the schema in a folder with an awkward name. */
#include <stdlib.h>
#include <unistd.h>

#include "app/display.h"
#include "base/bytes.h"
#include "base/child.h"
#include "base/clock.h"
#include "base/file.h"
#include "canvas/painter.h"
#include "inspect/tuner.h"
#include "testing.h"
#include "tuned.h"
#include "tuned/flicker.h"
#include "tuned/rounds.h"
#include "values/visit.h"

static const char *const FILES[] = {"tuned.yaml",  "workshop.yaml", "workshop_units.yaml",
                                    "colony.yaml", "skin.txt",      "clang.txt"};
static char folder[64];
static weft_App app;
static weft_World *world;
static weft_Canvas *canvas;
static weftp_Tuner *tuner;
static double now;
static uint32_t reloaded[4]; /* by kind */

static const char *path_of(const char *file) {
    static char path[256];
    snprintf(path, sizeof path, "%s/%s", folder, file);
    return path;
}

/* Writes the original file, with the first `old` replaced. */
static void write_copy(const char *file, const char *old, const char *replacement) {
    char source[4096];
    weft_Bytes text = {0};
    snprintf(source, sizeof source, "%s/%s", SOURCES, file);
    assert_true(weftp_read_file(source, &text, NULL) &&
                weftp_end_text(&(weftp_Writer){.bytes = &text}));
    const char *at = strstr(text.data, old);
    FILE *out = fopen(path_of(file), "wb");
    assert_true(at && out);
    fprintf(out, "%.*s%s%s", (int)(at - text.data), text.data, replacement, at + strlen(old));
    fclose(out);
    weft_bytes_free(&text);
}

static void run(const char *const *arguments) {
    weftp_Child child = {0};
    assert_true(weftp_start_child(&child, arguments));
    while (!weftp_child_ended(&child)) weftp_sleep_seconds(0.005);
    assert_string_equal(child.output.data, "");
    weft_bytes_free(&child.output);
}

static void build(void) {
    run((const char *[]){PYTHON, GENERATOR, "generate", path_of("tuned.yaml"), "--out", folder,
                         "--tuning", folder, NULL});
}

static bool is_damaged(const char *path) {
    weft_Bytes bytes = {0};
    bool damaged = !weftp_read_file(path, &bytes, NULL) || (bytes.size && bytes.data[0] == '!');
    weft_bytes_free(&bytes);
    return damaged;
}

static bool reload(weftp_Display *display, weft_AssetKind kind, uint32_t id, const char *path,
                   weft_Error *error) {
    (void)display;
    if (path && is_damaged(path)) return weft_error(error, "cannot load %s", path);
    reloaded[kind] = id;
    return true;
}

/* An image is one pixel, with the file's first byte in it. */
static bool load_image(const char *path, weftp_Bitmap *image, weft_Error *error) {
    weft_Bytes bytes = {0};
    if (!weftp_read_file(path, &bytes, error)) return false;
    *image = (weftp_Bitmap){malloc(4), 1, 1, 1};
    if (image->pixels) *image->pixels = 0xff000000u | (uint8_t)bytes.data[0];
    weft_bytes_free(&bytes);
    return image->pixels != NULL;
}

static void ignore(void *user, const char *message) { (void)user, (void)message; }

static int create_world(void **state) {
    static const weftp_DisplayFunctions functions = {.reload = reload};
    static const weft_Platform platform = {.display = &functions};
    static weftp_Display display;
    (void)state;
    for (size_t i = 0; i < sizeof FILES / sizeof *FILES; i++) write_copy(FILES[i], "", "");
    world = tuned_world_create(&(weft_WorldDesc){.threads = 1, .logger = ignore});
    app = (weft_App){.world = world, .platform = &platform, .display = &display};
    canvas = weftp_canvas_create(&(weftp_Media){.load_image = load_image});
    tuner = weftp_tuner_open(&app, path_of("tuned.tuning"));
    return !tuner;
}

static int destroy_world(void **state) {
    (void)state;
    weftp_tuner_close(tuner);
    weftp_canvas_destroy(canvas);
    weft_world_destroy(world);
    return 0;
}

static void wait_for(bool any_fault) {
    now += 100; /* earlier news is over */
    for (int i = 0; i < 12000; i++, now += 0.2) {
        weftp_tuner_update(tuner, canvas, now);
        if (weftp_tuner_news(tuner) || (any_fault && weftp_tuner_fault(tuner))) return;
        weftp_sleep_seconds(0.005);
    }
    fail_msg("the tuner did not answer");
}

/* Gives the tuner's answer. */
static const char *save(const char *file, const char *old, const char *replacement) {
    bool was_faulty = weftp_tuner_fault(tuner) != NULL;
    write_copy(file, old, replacement);
    wait_for(!was_faulty);
    return weftp_tuner_fault(tuner) ? weftp_tuner_fault(tuner) : weftp_tuner_news(tuner);
}

static void expect_in(const char *text, const char *part) {
    if (!strstr(text, part)) fail_msg("'%s' is not in '%s'", part, text);
}

static int hp(weft_Entity entity) { return Health_get(world, entity)->hp; }

TEST(the_printed_values_equal_the_compiled_ones) {
    assert_string_equal(save("workshop.yaml", "name:", "\xef\xbb\xbf# é\r\nname:"),
                        "No value has changed");
}

TEST(a_value_saved_in_an_import_reaches_new_spawns_and_untouched_entities) {
    weft_Entity fresh = Grunt_spawn(world), hurt = Grunt_spawn(world);
    weft_Entity veteran = Veteran_spawn(world), handmade = weft_spawn(world);
    Health_mut(world, hurt)->hp = 4;
    Health_add(world, handmade)->hp = 10;
    weft_Bytes saved = {0};
    assert_true(weft_save_memory(world, WEFT_BINARY, &saved, NULL));
    assert_string_equal(save("workshop_units.yaml", "hp: 10", "hp: 35"),
                        "Tuned 1 prefab value, 1 live entity");
    assert_int_equal(hp(fresh), 35);
    assert_int_equal(hp(hurt), 4);
    assert_int_equal(hp(veteran), 10);
    assert_int_equal(hp(handmade), 10);
    assert_int_equal(hp(Grunt_spawn(world)), 35);
    assert_int_equal(hp(Grunt_spawn(world)), 35); /* by the inlined path */

    save("workshop_units.yaml", "hp: 10", "hp: 136");
    assert_int_equal(hp(fresh), 136);
    assert_true(weft_load_memory(world, saved.data, saved.size, NULL));
    assert_int_equal(hp(fresh), 10);
    assert_int_equal(hp(Grunt_spawn(world)), 136);
    weft_bytes_free(&saved);
}

TEST(an_entity_follows_its_own_prefab_and_no_lookalike) {
    weft_Entity twin = Twin_spawn(world), other = OtherTwin_spawn(world);
    weft_Entity handmade = weft_spawn(world);
    Health_add(world, handmade)->hp = 21;
    save("workshop_units.yaml", "hp: 21", "hp: 222");
    assert_int_equal(hp(twin), 222);
    assert_int_equal(hp(other), 21);
    assert_int_equal(hp(handmade), 21);
}

TEST(an_entity_follows_after_losing_a_component_and_after_a_load) {
    weft_Entity grunt = Grunt_spawn(world);
    weft_Bytes saved = {0};
    Route_remove(world, grunt);
    assert_true(weft_save_memory(world, WEFT_JSON, &saved, NULL));
    assert_true(weft_load_memory(world, saved.data, saved.size, NULL));
    save("workshop_units.yaml", "hp: 10, armor: 0.1}\n    Route: {side: north",
         "hp: 11, armor: 0.1}\n    Route: {side: south");
    assert_int_equal(hp(grunt), 11);
    assert_false(Route_has(world, grunt));
    weft_bytes_free(&saved);
}

TEST(a_child_may_become_another_prefab_with_the_same_components) {
    weft_Entity patrol = Patrol_spawn(world), child = weft_first_child(world, patrol);
    save("workshop.yaml", "[Veteran]", "[Grunt]");
    assert_true(Health_get(world, child)->armor == 0.1f);
    assert_int_equal(weft_prefab_of(world, child), Grunt_prefab);
    assert_int_equal(weft_prefab_of(world, patrol), Patrol_prefab);
}

TEST(sized_enums_flags_and_constants_are_tuned) {
    weft_Entity miner = Miner_spawn(world);
    assert_string_equal(save("colony.yaml", "veteran, skills: [mining], speed: WALK",
                             "chief, skills: [cooking, healing], speed: RUN"),
                        "Tuned 3 prefab values, 1 live entity");
    const Worker *worker = Worker_get(world, miner);
    assert_int_equal(worker->rank, Rank_chief);
    assert_int_equal(worker->skills, Skills_cooking | Skills_healing);
    assert_true(worker->speed == RUN && worker->age == 30 && worker->pay == 7);
}

TEST(a_union_follows_by_field_within_its_case_and_else_as_a_whole) {
    weft_Entity fresh = Miner_spawn(world), busy = Miner_spawn(world), tired = Miner_spawn(world);
    Worker_mut(world, busy)->job.haul.item = fresh;
    Worker_mut(world, tired)->job.kind = Job_sleep; /* over the bytes of the haul */
    save("colony.yaml", "load: 9", "load: 12");
    assert_int_equal(Worker_get(world, fresh)->job.haul.load, 12);
    assert_int_equal(Worker_get(world, busy)->job.haul.load, 12);
    assert_true(weft_same(Worker_get(world, busy)->job.haul.item, fresh));
    assert_int_equal(Worker_get(world, tired)->job.haul.load, 9);

    save("colony.yaml", "{haul: {load: 9}}, plans: [sleep]", "{sleep: 3}, plans: [idle, haul]");
    const Worker *worker = Worker_get(world, fresh);
    assert_true(worker->job.kind == Job_sleep && worker->job.sleep == 3);
    assert_true(worker->plans.count == 2 && worker->plans.items[0].kind == Job_idle);
    assert_int_equal(worker->plans.items[1].haul.load, 5);
    assert_int_equal(Worker_get(world, busy)->job.kind, Job_haul);
}

TEST(a_tuned_key_moves_its_entities_in_the_index) {
    weft_Entity first = Miner_spawn(world), second = Miner_spawn(world);
    save("colony.yaml", "column: 1, line: 2", "column: 5, line: -6");
    Miner_spawn(world);
    assert_int_equal(Cell_count(world, 1, 2), 0);
    assert_int_equal(Cell_count(world, 5, -6), 3);
    assert_true(weft_same(Cell_find(world, 5, -6), first));
    weft_destroy(world, first);
    assert_true(weft_same(Cell_find(world, 5, -6), second));
    assert_valid(world);
}

static weft_Entity left_of(weft_Entity crew) { return weft_first_child(world, crew); }
static weft_Entity right_of(weft_Entity crew) { return weft_next_sibling(world, left_of(crew)); }
static weft_Entity friend_of(weft_Entity worker) { return Worker_get(world, worker)->friend_; }

TEST(a_link_follows_to_the_entitys_own_relative) {
    weft_Entity crew = Crew_spawn(world), estranged = Crew_spawn(world), bereft = Crew_spawn(world);
    Worker_mut(world, estranged)->friend_ = crew;
    weft_destroy(world, right_of(bereft));
    assert_string_equal(save("colony.yaml", "friend: left", "friend: right"),
                        "Tuned 1 prefab value, 1 live entity");
    assert_true(weft_same(friend_of(crew), right_of(crew)));
    assert_true(weft_same(Worker_get(world, crew)->job.haul.item, right_of(crew)));
    assert_true(weft_same(friend_of(estranged), crew));
    assert_true(weft_same(friend_of(bereft), left_of(bereft)));
    weft_Entity later = Crew_spawn(world);
    assert_true(weft_same(friend_of(later), right_of(later)));
}

TEST(a_link_in_a_key_follows_to_a_sibling) {
    weft_Entity crew = Crew_spawn(world), pick = left_of(crew);
    save("colony.yaml", "owner: root", "owner: right");
    assert_int_equal(OwnedBy_count(world, crew), 0);
    assert_true(weft_same(OwnedBy_find(world, right_of(crew)), pick));
    weft_destroy(world, right_of(crew));
    assert_false(OwnedBy_has(world, pick));
    assert_valid(world);
}

TEST(a_prefab_without_links_may_gain_one_and_lose_it) {
    weft_Entity old = Hermit_spawn(world);
    save("colony.yaml", "age: 80", "age: 80, friend: root");
    weft_Entity first = Hermit_spawn(world), second = Hermit_spawn(world);
    assert_true(weft_same(friend_of(old), old) && weft_same(friend_of(first), first));
    assert_true(weft_same(friend_of(second), second));
    save("colony.yaml", "", "");
    assert_true(weft_same(friend_of(second), weft_null_entity()));
}

TEST(a_singleton_follows_its_initial_value_unless_the_game_has_changed_it) {
    weft_Snapshot *start = weft_snapshot_create();
    assert_true(weft_snapshot_take(start, world));
    Climate_mut(world)->wind = 9;
    assert_string_equal(save("colony.yaml", "heat: 20", "heat: 25, wind: 3"),
                        "Tuned 1 singleton value");
    assert_true(Climate_get(world)->heat == 25 && Climate_get(world)->wind == 9);
    save("colony.yaml", "Climate: {heat: 20}", "Menu: {page: 2}");
    assert_true(Climate_get(world)->heat == 0 && Menu_get(world)->page == 2);

    assert_true(weft_snapshot_restore(start, world)); /* as a restart does */
    save("colony.yaml", "heat: 20", "heat: -400");
    assert_int_equal(Climate_get(world)->heat, -400);
    weft_snapshot_destroy(start);
}

TEST(a_restart_has_the_tuned_initial_values) {
    save("colony.yaml", "heat: 20", "heat: 25");
    app.desc.create = tuned_world_create;
    Climate_mut(world)->heat = 3;
    assert_true(weftp_restart_world(&app));
    assert_int_equal(Climate_get(world)->heat, 25);
}

TEST(a_default_reaches_new_values_and_those_that_the_game_has_left_alone) {
    weft_Entity plain = weft_spawn(world), changed = weft_spawn(world), lamp = Lantern_spawn(world);
    Lamp_add(world, plain);
    Lamp_add(world, changed)->beam.reach = 1;
    const char *answer = save("tuned.yaml", "reach: f32 = 40", "reach: f32 = 55");
    if (!weft_schema(world)->tunables->publish_defaults) {
        expect_in(answer, "Beam: a default has changed, which needs a rebuild");
        assert_true(Lamp_get(world, Lantern_spawn(world))->beam.reach == 40);
        return;
    }
    assert_string_equal(answer, "Tuned 1 prefab value, 2 defaults, 2 live entities");
    assert_true(Lamp_get(world, plain)->beam.reach == 55);
    assert_true(Lamp_get(world, lamp)->beam.reach == 55);
    assert_true(Lamp_get(world, changed)->beam.reach == 1);
    assert_true(Lamp_add(world, weft_spawn(world))->beam.reach == 55);
    assert_true(((Lamp *)weft_add(world, weft_spawn(world), Lamp_id(world)))->beam.reach == 55);
    assert_true(Beam_default().reach == 55 && Lamp_default().beam.reach == 55);
    weftp_tuner_close(tuner);
    tuner = NULL;
    assert_true(Beam_default().reach == 40);
}

TEST(the_default_of_a_unions_case_is_tuned) {
    save("workshop.yaml", "go: vec2", "go: {type: vec2, default: [3, 4]}");
    const weft_Type *type = weftp_store(world, Tangle_id(world))->type->fields[1].type;
    Order order;
    weftp_select_case(type, &order, Order_go);
    assert_true(order.kind == Order_go && order.go.y == 4);
}

TEST(a_catalog_entry_changes_in_place) {
    const FuelStats *oil = fuel_entry(world, fuel_oil);
    assert_string_equal(save("tuned.yaml", "hours: 6", "hours: 8, after: wax"),
                        "Tuned 1 catalog entry");
    assert_true(oil->hours == 8 && oil->after == fuel_wax);
    assert_int_equal(fuel_entry(world, fuel_wax)->hours, 2);
    save("workshop.yaml", "skin: skin.txt", "skin: {file: skin.txt, smooth: true}");
    assert_int_equal(reloaded[WEFT_ASSET_TEXTURE], texture_skin);
}

TEST(the_times_of_a_machine_and_of_a_tree_are_tuned) {
    weft_Entity lamp = Lantern_spawn(world);
    for (int i = 0; i < 5; i++) weft_step(world, 1);
    assert_int_equal(Flicker_get(world, lamp)->state, FlickerState_lit);
    assert_int_equal(Rounds_get(world, lamp)->result, RoundsResult_running);
    assert_string_equal(save("tuned.yaml", "after: 100", "after: [2, 3]"), "Tuned 1 time");
    weft_step(world, 1);
    assert_int_equal(Flicker_get(world, lamp)->state, FlickerState_out);

    save("tuned.yaml", "wait: 200", "wait: 0");
    lamp = Lantern_spawn(world);
    weft_step(world, 1);
    assert_int_equal(Rounds_get(world, lamp)->result, RoundsResult_success);
}

TEST(a_list_in_a_child_is_tuned) {
    weft_Entity child = weft_first_child(world, Tower_spawn(world));
    save("workshop.yaml", "[[1, 2]]", "[[1, 2], [3, 4]]");
    assert_int_equal(Route_get(world, child)->stops.count, 2);
    assert_true(Route_get(world, child)->stops.items[1].y == 4);
}

TEST(a_faulty_edit_shows_its_place_and_changes_nothing_until_it_is_put_right) {
    const char *fault = save("workshop_units.yaml", "hp: 10, armor: 0.1", "hp: 99, armr: 0.1");
    expect_in(fault, "workshop_units.yaml:19:22: error: component 'Health' has no field 'armr'");
    assert_int_equal(hp(Grunt_spawn(world)), 10);
    expect_in(save("workshop_units.yaml", "hp: 10", "hp: 99"), "Tuned 1 prefab value");
}

TEST(a_new_field_asks_for_a_rebuild_and_a_rebuild_for_a_restart) {
    expect_in(save("workshop_units.yaml", "armor: f32", "armor: f32, mana: f32"),
              "component 'Health' has changed, which needs a rebuild");
    build();
    weftp_tuner_dismiss(tuner);
    expect_in(save("workshop.yaml", "hp: 500", "hp: 1"), "restart it");
    assert_int_equal(hp(Tower_spawn(world)), 500);
    for (size_t i = 0; i < sizeof FILES / sizeof *FILES; i++) write_copy(FILES[i], "", "");
    build();
}

TEST(a_saved_texture_or_sound_is_reloaded_and_a_damaged_one_reported) {
    assert_string_equal(save("skin.txt", "", "new "), "Reloaded workshop/skin.txt");
    assert_int_equal(reloaded[WEFT_ASSET_TEXTURE], texture_skin);
    expect_in(save("clang.txt", "", "!"), "cannot load");
    assert_int_equal(reloaded[WEFT_ASSET_SOUND], 0);
    assert_string_equal(save("clang.txt", "", "new "), "Reloaded workshop/clang.txt");
    assert_int_equal(reloaded[WEFT_ASSET_SOUND], sound_clang);
}

TEST(the_image_of_a_map_is_reloaded) {
    canvas->world = world;
    weftp_load_image_file(canvas, "workshop/skin.txt", 0xffff00ffu);
    save("skin.txt", "", "Z");
    weftp_Region at = weftp_load_image_file(canvas, "workshop/skin.txt", 0xffff00ffu)->region;
    const weftp_Bitmap *page = &canvas->atlas.pages[at.page].bitmap;
    assert_int_equal(page->pixels[at.y * page->stride + at.x], 0xff000000u | 'Z');
}

TEST(prefabs_are_not_tuned_during_a_recording) {
    app.source.recording = true;
    expect_in(save("workshop.yaml", "hp: 500", "hp: 1"), "--record");
    assert_int_equal(hp(Tower_spawn(world)), 500);
}

TEST(without_its_manifest_or_its_sources_a_game_does_not_watch) {
    assert_null(weftp_tuner_open(&app, path_of("absent.tuning")));
    assert_null(weftp_tuner_open(&app, path_of("skin.txt")));
    remove(path_of("tuned.yaml"));
    assert_null(weftp_tuner_open(&app, path_of("tuned.tuning")));
}

static int make_folder(void **state) {
    (void)state;
    snprintf(folder, sizeof folder, "%s", "my gáme's $files XXXXXX");
    if (!mkdtemp(folder)) return 1;
    for (size_t i = 0; i < sizeof FILES / sizeof *FILES; i++) write_copy(FILES[i], "", "");
    build();
    return 0;
}

static int remove_folder(void **state) {
    (void)state;
    run((const char *[]){PYTHON, "-c", "import shutil, sys; shutil.rmtree(sys.argv[1])", folder,
                         NULL});
    return 0;
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_A_WORLD(the_printed_values_equal_the_compiled_ones),
        IN_A_WORLD(a_value_saved_in_an_import_reaches_new_spawns_and_untouched_entities),
        IN_A_WORLD(an_entity_follows_its_own_prefab_and_no_lookalike),
        IN_A_WORLD(an_entity_follows_after_losing_a_component_and_after_a_load),
        IN_A_WORLD(a_child_may_become_another_prefab_with_the_same_components),
        IN_A_WORLD(sized_enums_flags_and_constants_are_tuned),
        IN_A_WORLD(a_union_follows_by_field_within_its_case_and_else_as_a_whole),
        IN_A_WORLD(a_tuned_key_moves_its_entities_in_the_index),
        IN_A_WORLD(a_link_follows_to_the_entitys_own_relative),
        IN_A_WORLD(a_link_in_a_key_follows_to_a_sibling),
        IN_A_WORLD(a_prefab_without_links_may_gain_one_and_lose_it),
        IN_A_WORLD(a_singleton_follows_its_initial_value_unless_the_game_has_changed_it),
        IN_A_WORLD(a_restart_has_the_tuned_initial_values),
        IN_A_WORLD(a_default_reaches_new_values_and_those_that_the_game_has_left_alone),
        IN_A_WORLD(the_default_of_a_unions_case_is_tuned),
        IN_A_WORLD(a_catalog_entry_changes_in_place),
        IN_A_WORLD(the_times_of_a_machine_and_of_a_tree_are_tuned),
        IN_A_WORLD(a_list_in_a_child_is_tuned),
        IN_A_WORLD(a_faulty_edit_shows_its_place_and_changes_nothing_until_it_is_put_right),
        IN_A_WORLD(a_new_field_asks_for_a_rebuild_and_a_rebuild_for_a_restart),
        IN_A_WORLD(a_saved_texture_or_sound_is_reloaded_and_a_damaged_one_reported),
        IN_A_WORLD(the_image_of_a_map_is_reloaded),
        IN_A_WORLD(prefabs_are_not_tuned_during_a_recording),
        IN_A_WORLD(without_its_manifest_or_its_sources_a_game_does_not_watch),
    };
    return cmocka_run_group_tests(tests, make_folder, remove_folder);
}
