/* Values to and from text, and the ring of snapshots. */
#include "inspect/values.h"
#include "inspect/history.h"
#include "plain.h"
#include "testing.h"

WORLD_FIXTURE(plain_world_create)

static weft_Entity thing;

static weftp_Place gadget(const char *name) {
    if (!weft_alive(world, thing)) thing = weft_spawn_prefab(world, plain_Thing_prefab);
    uint32_t id = plain_Gadget_id(world);
    const weft_Field *field = weft_schema(world)->stores[id].type->fields;
    while (strcmp(field->name, name) != 0) field++;
    bool list = field->shape == WEFT_LIST;
    return (weftp_Place){thing, id, list ? field->count_offset : field->offset, field, list};
}

static void expect_text(const char *name, const char *expected) {
    weft_Bytes text = {0};
    assert_string_equal(weftp_value_text(world, gadget(name), &text), expected);
    weft_bytes_free(&text);
}

TEST(typed_text_reads_back_for_every_kind_of_field) {
    static const char *const cases[][3] = {{"enabled", "true", "true"},
                                           {"small", " -128 ", "-128"},
                                           {"small", "1e2", "100"},
                                           {"huge", "18446744073709551615", "18446744073709551615"},
                                           {"share", ".7", "0.7"},
                                           {"share", "0.1", "0.1"},
                                           {"exact", "0.1", "0.1"},
                                           {"exact", "-inf", "-inf"},
                                           {"label", "\"é\" %s", "\"é\" %s"},
                                           {"label", "", ""},
                                           {"mood", "angry", "angry"},
                                           {"spawns", "Thing", "Thing"},
                                           {"spawns", "none", "none"},
                                           {"friend", "#4:3", "#4:3"},
                                           {"friend", "", "none"},
                                           {"slots", "2", "2"},
                                           {"note", "7", "7"}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        assert_true(weftp_set_value(world, gadget(cases[i][0]), cases[i][1], NULL));
        expect_text(cases[i][0], cases[i][2]);
    }
    assert_int_equal(plain_Gadget_get(world, thing)->slots.items[1].amount, 3);
}

TEST(a_refused_value_says_why_and_changes_nothing) {
    static const char *const cases[][3] = {
        {"small", "128", "small needs a whole number that fits in i8"},
        {"small", "1.5", "small needs a whole number that fits in i8"},
        {"small", "", "small needs a whole number that fits in i8"},
        {"huge", "-1", "huge needs a whole number that fits in u64"},
        {"share", "0.71", "share must be at most 0.7"},
        {"share", "0", "share must be at least 0.1"},
        {"exact", "nan", "exact needs a number that fits"},
        {"share", "1e300", "share needs a number that fits"},
        {"exact", "1e999", "exact needs a number that fits"},
        {"exact", "\xff", "exact needs a number that fits"},
        {"label", "eight ch", "label holds at most 7 bytes"},
        {"mood", "none", "mood needs one of its names; Up and Down show them"},
        {"friend", "bob", "friend needs a handle such as #12, or none"},
        {"slots", "4", "slots must be at most 3"}};
    gadget("small");
    uint64_t hash = weft_world_hash(world);
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        weft_Error error;
        assert_false(weftp_set_value(world, gadget(cases[i][0]), cases[i][1], &error));
        assert_string_equal(error.message, cases[i][2]);
    }
    assert_int_equal(weft_world_hash(world), hash);
}

TEST(a_dragged_number_stops_at_its_bounds_and_its_type) {
    weftp_set_number(world, gadget("share"), 9);
    expect_text("share", "0.7");
    weftp_set_number(world, gadget("small"), -1e9);
    expect_text("small", "-128");
    weftp_set_number(world, gadget("huge"), 1e30);
    expect_text("huge", "18446744073709549568");
    weftp_set_number(world, gadget("slots"), 8);
    expect_text("slots", "3");
}

TEST(nudging_goes_round_the_names) {
    weftp_nudge_value(world, gadget("mood"), -1);
    expect_text("mood", "angry");
    weftp_nudge_value(world, gadget("spawns"), 1);
    expect_text("spawns", "Thing");
    weftp_nudge_value(world, gadget("spawns"), 1);
    expect_text("spawns", "none");
}

TEST(a_value_of_a_destroyed_entity_cannot_be_set) {
    weftp_Place place = gadget("small");
    weft_Error error;
    weft_destroy(world, thing);
    assert_false(weftp_set_value(world, place, "1", &error));
    assert_string_equal(error.message, "Gadget is gone");
}

TEST(the_history_keeps_its_newest_moments_within_its_budget) {
    static weftp_History history = {.budget = 2 << 20};
    for (int step = 0; step < 200; step++) {
        assert_true(weft_spawn_many(world, plain_Thing_prefab, 10, NULL));
        weft_step(world, 1);
        weftp_history_note(&history, world, true);
        assert_true(history.bytes <= history.budget);
    }
    assert_in_range(history.count, 2, 100);
    assert_true(weftp_history_seek(&history, world, history.count - 2));
    assert_int_equal(weft_entity_count(world), 1990);
    assert_false(weftp_history_seek(&history, world, history.count));
    weftp_history_clear(&history);
    assert_int_equal(history.bytes, 0);
}

TEST(a_full_ring_drops_its_oldest_moment) {
    static weftp_History history = {.budget = 256 << 20};
    for (int step = 0; step < WEFTP_MOST_MOMENTS + 50; step++) {
        weft_step(world, 1);
        weftp_history_note(&history, world, false);
    }
    assert_true(weftp_history_seek(&history, world, 0));
    assert_int_equal(weft_step_count(world), 51);
    weftp_history_clear(&history);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_A_WORLD(typed_text_reads_back_for_every_kind_of_field),
        IN_A_WORLD(a_refused_value_says_why_and_changes_nothing),
        IN_A_WORLD(a_dragged_number_stops_at_its_bounds_and_its_type),
        IN_A_WORLD(nudging_goes_round_the_names),
        IN_A_WORLD(a_value_of_a_destroyed_entity_cannot_be_set),
        IN_A_WORLD(the_history_keeps_its_newest_moments_within_its_budget),
        IN_A_WORLD(a_full_ring_drops_its_oldest_moment),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
