/* The inspector on sized enums, flags, unions, keys and local data. */
#include "base/file.h"
#include "colony.h"
#include "driver.h"

static weft_Entity miner, crew;

static int create_world(void **state) {
    (void)state;
    if (begin(colony_world_create(&(weft_WorldDesc){.threads = 1}))) return 1;
    miner = Miner_spawn(world);
    crew = Crew_spawn(world);
    inspector->selected = miner;
    open_paused();
    return 0;
}

static const Worker *worker(void) { return Worker_get(world, miner); }

static int count_boxes(const char *field) {
    int count = 0;
    for (const weftp_UiNode *node = NULL; (node = seek_label(inspector->ui, node, field));) count++;
    return count;
}

/* What a click on the field offers to edit. */
static void expect_text(const char *field, const char *text) {
    click_node(box_of(field));
    assert_string_equal(weftp_ui_text(&inspector->ui->shown, box_of(field)->detail), text);
    press(weft_Control_escape);
}

TEST(a_sized_enum_changes_without_its_neighbours) {
    expect_text("rank", "veteran");
    click_beside("rank", "+");
    assert_int_equal(worker()->rank, Rank_chief);
    enter("rank", "recruit");
    assert_int_equal(worker()->rank, Rank_recruit);
    assert_true(worker()->age == 30 && worker()->skills == Skills_mining && worker()->pay == 7);
}

TEST(flags_are_toggled_one_by_one_or_typed_together) {
    click_beside("skills", "healing");
    expect_text("skills", "mining, healing");
    click_beside("skills", "mining");
    assert_int_equal(worker()->skills, Skills_healing);
    enter("skills", "cooking, mining");
    assert_int_equal(worker()->skills, Skills_mining | Skills_cooking);
    enter("skills", "cooking flying");
    assert_string_equal(inspector->complaint.message,
                        "skills needs names of its flags, or nothing");
    assert_int_equal(worker()->skills, Skills_mining | Skills_cooking);
    press(weft_Control_escape);
    enter("skills", "");
    assert_int_equal(worker()->skills, 0);
    expect_text("skills", "");
    assert_int_equal(worker()->pay, 7);
}

TEST(a_union_shows_only_its_live_case_and_a_new_one_has_its_defaults) {
    assert_true(count_boxes("load") == 1 && count_boxes("sleep") == 1); /* the job; the plan */
    enter("job", "haul");
    assert_int_equal(worker()->job.haul.load, 9);
    click_beside("job", "+");
    assert_true(worker()->job.kind == Job_sleep && worker()->job.sleep == 8);
    assert_true(count_boxes("load") == 0 && count_boxes("sleep") == 2);
    enter("job", "haul");
    assert_true(worker()->job.haul.load == 5 && weft_is_null(worker()->job.haul.item));
    click_beside("tools", "cooking");
    assert_int_equal(worker()->job.haul.tools, Skills_cooking);
    enter("sleep", "2");
    enter("plans", "2");
    assert_true(worker()->plans.items[0].sleep == 2 && worker()->plans.items[1].kind == Job_idle);
}

TEST(a_value_typed_for_a_case_that_has_ended_is_refused) {
    click_node(box_of("item"));
    type("#1");
    Worker_mut(world, miner)->job = (Job){.kind = Job_sleep, .sleep = 3};
    press(weft_Control_enter);
    assert_string_equal(inspector->complaint.message, "item is gone");
    assert_true(worker()->job.sleep == 3);
}

TEST(an_edited_key_is_found_under_its_new_value_until_back_undoes_it) {
    enter("column", "-4");
    assert_true(weft_same(Cell_find(world, -4, 2), miner));
    assert_int_equal(Cell_count(world, 1, 2), 0);
    press(weft_Control_f6);
    assert_true(weft_same(Cell_find(world, 1, 2), miner));
    assert_int_equal(Cell_count(world, -4, 2), 0);
}

TEST(a_relation_takes_only_a_living_entity) {
    weft_Entity pick = inspector->selected = weft_first_child(world, crew);
    frame();
    enter("owner", "#99");
    assert_string_equal(inspector->complaint.message,
                        "owner is a key: it needs a living entity, or none");
    assert_true(weft_same(OwnedBy_find(world, crew), pick));
    press(weft_Control_escape);
    enter("owner", weftp_handle_text(miner).text);
    assert_true(weft_same(OwnedBy_find(world, miner), pick));
    weft_destroy(world, miner);
    assert_false(OwnedBy_has(world, pick));
}

TEST(a_local_edit_keeps_the_rewound_future_and_outlasts_a_rewind) {
    for (int i = 0; i < 5; i++) press(weft_Control_f7);
    uint64_t step = weft_step_count(world);
    press(weft_Control_f6);
    press(weft_Control_f6);
    size_t moments = inspector->history.count;
    click_on("Singletons");
    enter("page", "3");
    press(weft_Control_f6);
    assert_int_equal(weft_step_count(world), step - 3);
    assert_int_equal(inspector->history.count, moments);
    assert_int_equal(Menu_get(world)->page, 3);
}

/* Of ten steps, in the middle of which the field is set. */
static size_t recording_size(const char *field, const char *text) {
    const char *path = "kinds test.replay";
    weft_Bytes bytes = {0};
    recorder = weft_recorder_open(world, path, NULL);
    for (int step = 0; step < 10; step++) {
        if (step == 5 && field) enter(field, text);
        press(weft_Control_f7);
    }
    assert_true(weft_recorder_close(recorder, NULL) && weftp_read_file(path, &bytes, NULL));
    recorder = NULL;
    size_t size = bytes.size;
    weft_bytes_free(&bytes);
    remove(path);
    return size;
}

TEST(a_local_edit_leaves_no_trace_in_a_recording) {
    click_on("Singletons");
    size_t untouched = recording_size(NULL, NULL);
    assert_int_equal(recording_size("page", "3"), untouched);
    assert_int_equal(Menu_get(world)->page, 3);
    assert_true(recording_size("heat", "3") > untouched);
}

TEST(during_a_replay_only_local_data_can_be_edited) {
    app.source.dictated = true;
    click_beside("skills", "healing");
    click_on("Singletons");
    enter("heat", "3");
    enter("page", "3");
    assert_true(worker()->skills == Skills_mining && Climate_get(world)->heat == 20);
    assert_int_equal(Menu_get(world)->page, 3);
}

TEST(labels_and_the_search_go_by_the_real_prefab) {
    weft_Entity lookalike = weft_spawn(world);
    Worker_set(world, lookalike, *worker());
    Cell_set(world, lookalike, *Cell_get(world, miner));
    Worker_remove(world, miner);
    assert_string_equal(weftp_label(inspector, miner), "#0  Miner");
    assert_string_equal(weftp_label(inspector, weft_first_child(world, crew)), "#2  Pick");
    assert_string_equal(weftp_label(inspector, lookalike), "#4  Cell Worker");
    click_node(box_of(NULL));
    type("mine");
    assert_int_equal(inspector->listing.entities.count, 1);
    assert_true(weft_same(inspector->listing.entities.items[0], miner));
}

TEST(random_edits_keep_every_index_exact_and_the_world_savable) {
    static const char *const texts[] = {"-1", "2", "#1", "#3", "#9", "haul", "sleep", "mining", ""};
    weft_Random random = {11};
    weft_Bytes saved = {0};
    for (int i = 0; i < 600; i++) {
        if (i % 20 == 0) inspector->selected = (weft_Entity){weft_random_below(&random, 4), 1};
        frame();
        weft_Vec2 at = random_widget(&random, "Systems");
        click(at.x, at.y);
        type(texts[weft_random_below(&random, sizeof texts / sizeof *texts)]);
        press(weft_Control_enter);
        assert_valid(world);
        assert_true(weft_save_memory(world, WEFT_BINARY, &saved, NULL));
    }
    uint64_t hash = weft_world_hash(world);
    assert_true(weft_load_memory(world, saved.data, saved.size, NULL));
    assert_int_equal(weft_world_hash(world), hash);
    weft_bytes_free(&saved);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_A_WORLD(a_sized_enum_changes_without_its_neighbours),
        IN_A_WORLD(flags_are_toggled_one_by_one_or_typed_together),
        IN_A_WORLD(a_union_shows_only_its_live_case_and_a_new_one_has_its_defaults),
        IN_A_WORLD(a_value_typed_for_a_case_that_has_ended_is_refused),
        IN_A_WORLD(an_edited_key_is_found_under_its_new_value_until_back_undoes_it),
        IN_A_WORLD(a_relation_takes_only_a_living_entity),
        IN_A_WORLD(a_local_edit_keeps_the_rewound_future_and_outlasts_a_rewind),
        IN_A_WORLD(a_local_edit_leaves_no_trace_in_a_recording),
        IN_A_WORLD(during_a_replay_only_local_data_can_be_edited),
        IN_A_WORLD(labels_and_the_search_go_by_the_real_prefab),
        IN_A_WORLD(random_edits_keep_every_index_exact_and_the_world_savable),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
