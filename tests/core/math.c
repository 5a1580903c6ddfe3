#include <weft/vec2.h>

#include "testing.h"
#include "things.h"

static void assert_within_an_ulp(float value, double exact) {
    float rounded = fabsf((float)exact);
    assert_true(fabs(value - exact) <= nextafterf(rounded, INFINITY) - rounded);
}

TEST(trigonometry_is_within_one_unit_in_the_last_place) {
    weft_Random random = {1};
    for (int i = 0; i < 200000; i++) {
        float scale = powf(10, weft_random_range(&random, -6, 6));
        float x = weft_random_range(&random, -1, 1) * scale, y = weft_random_range(&random, -9, 9);
        assert_within_an_ulp(weft_sin(x), sin((double)x));
        assert_within_an_ulp(weft_cos(x), cos((double)x));
        assert_within_an_ulp(weft_atan2(y, x), atan2((double)y, (double)x));
    }
}

TEST(special_arguments_give_what_the_c_library_does) {
    const float specials[] = {0.0f, -0.0f, 1, -1, INFINITY, -INFINITY};
    for (int i = 0; i < 36; i++) {
        float y = specials[i / 6], x = specials[i % 6], ours = weft_atan2(y, x),
              theirs = atan2f(y, x);
        assert_memory_equal(&ours, &theirs, sizeof ours);
    }
    assert_true(isnan(weft_sin(INFINITY)) && isnan(weft_cos(NAN)) && isnan(weft_atan2(NAN, 1)));
    assert_true(fabsf(weft_sin(3e38f)) <= 1 && weft_cos(0) == 1);
}

static uint64_t first_roll(uint64_t seed, int steps, weft_Entity entity, uint64_t stream) {
    weft_World *world = things_world_create(&(weft_WorldDesc){.seed = seed});
    while (steps--) weft_step(world, 1);
    weft_Random random = weft_random(world, entity, stream);
    weft_world_destroy(world);
    return weft_random_u64(&random);
}

TEST(random_numbers_depend_on_seed_step_entity_and_stream_alone) {
    weft_Entity entity = {1, 1};
    uint64_t rolls[] = {first_roll(0, 0, entity, 0),
                        first_roll(1, 0, entity, 0),
                        first_roll(0, 1, entity, 0),
                        first_roll(0, 0, entity, 1),
                        first_roll(0, 0, (weft_Entity){2, 1}, 0),
                        first_roll(0, 0, (weft_Entity){1, 3}, 0)};
    assert_int_equal(rolls[0], first_roll(0, 0, entity, 0));
    for (int i = 0; i < 6; i++)
        for (int j = 0; j < i; j++) assert_int_not_equal(rolls[i], rolls[j]);
}

TEST(a_vector_turns_clockwise_on_the_screen) {
    weft_Vec2 turned = weft_vec2_rotate(weft_vec2(3, 4), WEFT_PI / 2);
    assert_near(turned.x, -4, 1e-6);
    assert_near(turned.y, 3, 1e-6);
}

TEST(neighbouring_entities_roll_evenly) {
    weft_World *world = things_world_create(NULL);
    int counts[10] = {0};
    for (uint32_t index = 0; index < 100000; index++) {
        weft_Random random = weft_random(world, (weft_Entity){index, 1}, 0);
        counts[(int)(weft_random_float(&random) * 10)]++;
    }
    for (int i = 0; i < 10; i++) assert_in_range(counts[i], 9600, 10400);
    weft_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(trigonometry_is_within_one_unit_in_the_last_place),
        cmocka_unit_test(special_arguments_give_what_the_c_library_does),
        cmocka_unit_test(random_numbers_depend_on_seed_step_entity_and_stream_alone),
        cmocka_unit_test(a_vector_turns_clockwise_on_the_screen),
        cmocka_unit_test(neighbouring_entities_roll_evenly),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
