/* A short, seeded cousin of the fuzzers. */
#include "../fuzz/inputs.h"
#include "busy.h"
#include "testing.h"

TEST(a_binary_save_cut_at_any_byte_or_with_any_byte_changed_is_refused) {
    weft_Bytes bytes = {0};
    weft_World *world = busy_world_create(NULL);
    sample_input(&SCENES[0], INPUT_BINARY, &bytes);
    for (size_t at = 0; at < bytes.size; at++) {
        assert_false(weft_load_memory(world, bytes.data, at, NULL));
        bytes.data[at] ^= (char)(1 << at % 7);
        assert_false(weft_load_memory(world, bytes.data, bytes.size, NULL));
        bytes.data[at] ^= (char)(1 << at % 7);
    }
    assert_true(weft_load_memory(world, bytes.data, bytes.size, NULL));
    weft_world_destroy(world);
    weft_bytes_free(&bytes);
}

static void mutate(const Scene *scene) {
    const char digits[] = "0123456789#:-\"[]{},";
    for (InputKind kind = INPUT_BINARY; kind <= INPUT_DUMP; kind++) {
        weft_Bytes bytes = {0};
        weft_Random random = {kind};
        int accepted = 0;
        sample_input(scene, kind, &bytes);
        assert_true(try_input(scene, kind, bytes.data, bytes.size));
        for (int round = 0; round < 1200; round++) {
            uint32_t at = weft_random_below(&random, (uint32_t)bytes.size);
            char old = bytes.data[at];
            bytes.data[at] = kind == INPUT_JSON
                                 ? digits[weft_random_below(&random, sizeof digits - 1)]
                                 : (char)(old ^ 1 << weft_random_below(&random, 7));
            accepted += try_input(scene, kind, bytes.data, round % 8 ? bytes.size : at);
            bytes.data[at] = old;
        }
        assert_in_range(accepted, 20, 1100);
        weft_bytes_free(&bytes);
    }
}

TEST(mutations_behind_the_checksum_give_an_error_or_a_working_world) {
    for (int i = 0; i < 2; i++) mutate(&SCENES[i]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_binary_save_cut_at_any_byte_or_with_any_byte_changed_is_refused),
        cmocka_unit_test(mutations_behind_the_checksum_give_an_error_or_a_working_world),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
