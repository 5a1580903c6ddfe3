#include <float.h>
#include <locale.h>
#include <stdlib.h>

#include "sample.h"

static weft_World *round_trip(const weft_World *world, weft_Format format) {
    weft_World *copy = before_world_create(NULL);
    weft_Error error;
    if (!transfer(world, format, copy, &error)) fail_msg("%s", error.message);
    assert_same_worlds(world, copy);
    return copy;
}

TEST(entity_fields_point_at_the_same_entities_and_the_dead_stay_dead) {
    weft_World *world = sample_world();
    for (int f = 0; f < 2; f++) {
        weft_World *copy = round_trip(world, FORMATS[f]);
        const Pack *pack = Pack_get(copy, MULE);
        assert_true(Cursed_has(copy, pack->owner) && Cursed_has(copy, pack->slots.items[0].giver));
        assert_true(Pack_has(copy, Score_get(copy)->best.giver));
        assert_true(weft_same(weft_parent(copy, FOAL), MULE));
        Grunt_spawn_many(copy, 50, NULL);
        assert_false(weft_alive(copy, pack->slots.items[1].giver) ||
                     weft_alive(copy, Score_get(copy)->leader));
        weft_world_destroy(copy);
    }
    weft_world_destroy(world);
}

TEST(extreme_and_random_numbers_survive_bit_for_bit) {
    const Numbers extremes[] = {
        {true, INT8_MIN, INT16_MIN, INT32_MIN, INT64_MIN, 0, 0, 0, (1ull << 53) + 1, -0.0f, -0.0},
        {false, INT8_MAX, INT16_MAX, INT32_MAX, INT64_MAX, 255, 65535, UINT32_MAX, UINT64_MAX,
         FLT_MAX, DBL_MAX},
        {.x = INFINITY, .y = -INFINITY},
        {.x = NAN, .y = NAN},
        {.x = 0x1p-149f, .y = 0x1p-1074},
        {.x = 1e19f, .y = 1e19},
        {.x = 16777216.0f, .y = 12345678901234567.0}};
    weft_World *world = before_world_create(NULL);
    for (size_t i = 0; i < sizeof extremes / sizeof *extremes; i++)
        Numbers_set(world, weft_spawn(world), extremes[i]);
    weft_Random random = {1};
    for (int i = 0; i < 5000; i++) {
        uint64_t bits = weft_random_u64(&random);
        Numbers *numbers = Numbers_add(world, weft_spawn(world));
        memcpy(&numbers->d, &bits, 8), memcpy(&numbers->x, &bits, 4), memcpy(&numbers->y, &bits, 8);
        numbers->h = bits >> (i % 64);
    }
    for (int f = 0; f < 2; f++) {
        weft_World *copy = round_trip(world, FORMATS[f]);
        assert_true(signbit(Numbers_get(copy, (weft_Entity){0, 1})->x));
        assert_true(Numbers_get(copy, (weft_Entity){1, 1})->h == UINT64_MAX);
        assert_true(isnan(Numbers_get(copy, (weft_Entity){3, 1})->y));
        weft_world_destroy(copy);
    }
    weft_world_destroy(world);
}

TEST(a_string_cut_inside_a_character_survives) {
    weft_World *world = sample_world();
    Pack *pack = present(Pack_mut(world, MULE));
    memcpy(pack->label, "a\xe9\xa9", 4);
    for (int f = 0; f < 2; f++) weft_world_destroy(round_trip(world, FORMATS[f]));
    weft_world_destroy(world);
}

TEST(padding_spare_bytes_nan_payloads_and_unsaved_data_do_not_count) {
    weft_World *a = sample_world(), *b = sample_world();
    Size_mut(a, GRUNT)->both.x = NAN, Size_mut(b, GRUNT)->both.x = -NAN;
    Health_mut(a, GRUNT)->armor = NAN, Health_mut(b, GRUNT)->armor = -NAN;
    Pack *pack = Pack_mut(b, MULE);
    ((char *)&pack->slots.items[0])[3] = 1;
    pack->label[14] = 'x';
    pack->slots.items[2].item = 5;
    pack->cache = 1;
    Glow_add(b, MULE);
    assert_same_worlds(a, b);
    for (int f = 0; f < 2; f++) {
        weft_World *copy = round_trip(b, FORMATS[f]);
        assert_true(Pack_get(copy, MULE)->cache == 9 && !Glow_has(copy, MULE));
        weft_world_destroy(copy);
    }
    weft_Snapshot *snapshot = weft_snapshot_create();
    assert_false(weft_snapshot_restore(snapshot, a));
    assert_true(weft_snapshot_take(snapshot, b) && weft_snapshot_restore(snapshot, a));
    assert_true(Pack_get(a, MULE)->cache == 1 && Glow_has(a, MULE));
    weft_snapshot_destroy(snapshot);
    weft_world_destroy(a), weft_world_destroy(b);
}

static void assert_difference(weft_World *changed, const char *message) {
    weft_World *original = sample_world();
    weft_Difference difference;
    assert_true(weft_worlds_differ(original, changed, &difference));
    assert_string_equal(difference.message, message);
    assert_int_not_equal(weft_world_hash(original), weft_world_hash(changed));
    weft_world_destroy(original), weft_world_destroy(changed);
}

TEST(a_diff_names_the_first_entity_component_and_field) {
    weft_World *world = sample_world();
    Pack_mut(world, MULE)->slots.items[1].team = Team_red;
    assert_difference(world, "entity #1: Pack.slots[1].team: \"blue\" against \"red\"");
    Cursed_remove(world = sample_world(), GRUNT);
    assert_difference(world, "entity #0:3: Cursed: present against absent");
    weft_spawn(world = sample_world());
    assert_difference(world, "entity #3: dead against alive");
    Score_mut(world = sample_world())->points = 1;
    assert_difference(world, "Score.points: -5 against 1");
    weft_step(world = sample_world(), 1);
    assert_difference(world, "the step: 1 against 2");
}

TEST(a_value_that_could_not_be_loaded_is_refused_when_saving) {
    for (int f = 0; f < 2; f++) {
        weft_World *world = sample_world();
        weft_Error error;
        Pack_mut(world, MULE)->slots.count = 4;
        assert_false(transfer(world, FORMATS[f], world, &error));
        assert_contains(error.message, "entity #1: Pack: field 'slots' holds a count above");
        Pack_mut(world, MULE)->slots.count = 0;
        Score_mut(world)->best.team = (Team)3;
        assert_false(transfer(world, FORMATS[f], world, &error));
        assert_contains(error.message, "Score: field 'team' holds a number");
        weft_world_destroy(world);
    }
}

TEST(an_entity_dumps_as_text) {
    weft_World *world = sample_world();
    weft_Bytes text = {0};
    Glow_add(world, FOAL);
    assert_true(weft_dump_entity(world, FOAL, &text));
    assert_contains(text.data, "\"parent\": \"#1\"");
    assert_contains(text.data, "\"Health\": {\"hp\": 30, \"armor\": 0.5, \"luck\": 0}");
    assert_contains(text.data, "\"Glow\"");
    assert_false(weft_dump_entity(world, DEAD, &text));
    weft_bytes_free(&text);
    weft_world_destroy(world);
}

/* test_processes.py builds such a locale, and runs this program under it. */
TEST(a_locale_with_a_decimal_comma_writes_and_reads_the_same_text) {
    if (!getenv("COMMA_LOCALE")) skip();
    weft_World *world = sample_world();
    weft_Bytes plain = {0}, local = {0};
    assert_true(weft_save_memory(world, WEFT_JSON, &plain, NULL));
    assert_non_null(setlocale(LC_NUMERIC, getenv("COMMA_LOCALE")));
    assert_string_equal(localeconv()->decimal_point, ",");
    assert_true(weft_save_memory(world, WEFT_JSON, &local, NULL));
    assert_string_equal(plain.data, local.data);
    weft_world_destroy(round_trip(world, WEFT_JSON));
    setlocale(LC_NUMERIC, "C");
    weft_bytes_free(&plain), weft_bytes_free(&local);
    weft_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(entity_fields_point_at_the_same_entities_and_the_dead_stay_dead),
        cmocka_unit_test(extreme_and_random_numbers_survive_bit_for_bit),
        cmocka_unit_test(a_string_cut_inside_a_character_survives),
        cmocka_unit_test(padding_spare_bytes_nan_payloads_and_unsaved_data_do_not_count),
        cmocka_unit_test(a_diff_names_the_first_entity_component_and_field),
        cmocka_unit_test(a_value_that_could_not_be_loaded_is_refused_when_saving),
        cmocka_unit_test(an_entity_dumps_as_text),
        cmocka_unit_test(a_locale_with_a_decimal_comma_writes_and_reads_the_same_text),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
