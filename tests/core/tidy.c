#include "testing.h"
#include "things.h"

WORLD_FIXTURE(things_world_create)

enum { COUNT = 20000 };
static weft_Entity all[COUNT];

/* Words of the component's bits that are neither empty nor full, which loops take bit by bit. */
static int ragged_words(uint32_t id) {
    int count = 0;
    for (uint32_t page = 0; page < world->page_count; page++)
        for (int word = 0; word < WEFTP_PAGE_WORDS; word++) {
            uint64_t bits = weftp_column(world, id, page)->bits[word];
            count += bits != 0 && bits != UINT64_MAX;
        }
    return count;
}

TEST(a_step_packs_the_survivors_and_frees_their_pages) {
    Grunt_spawn_many(world, COUNT, all);
    weft_Random random = {1};
    for (int i = 0; i < COUNT; i++) {
        Health_mut(world, all[i])->hp = i;
        if (weft_random_below(&random, 10)) weft_destroy(world, all[i]);
    }
    weft_step(world, 1);
    assert_in_range(ragged_words(WEFT_ALIVE), 0, 1);
    assert_int_equal(world->page_count, (weft_entity_count(world) + 1023) / 1024);
    for (int i = 0; i < COUNT; i++)
        if (weft_alive(world, all[i])) assert_int_equal(Health_get(world, all[i])->hp, i);
}

TEST(a_component_on_a_random_half_ends_up_dense) {
    Grunt_spawn_many(world, COUNT, all);
    weft_step(world, 1);
    weft_Random random = {2};
    for (int i = 0; i < COUNT; i++)
        if (weft_random_below(&random, 2)) Shield_add(world, all[i])->strength = (float)i;
    assert_in_range(ragged_words(Shield_id(world)), 300, 400);
    for (int step = 0; step < 8; step++) weft_step(world, 1);
    assert_in_range(ragged_words(Shield_id(world)), 0, 1);
    assert_in_range(ragged_words(WEFT_ALIVE), 0, 2);
    for (int i = 0; i < COUNT; i++)
        if (Shield_has(world, all[i])) assert_true(Shield_get(world, all[i])->strength == (float)i);
}

TEST(a_rare_signature_gets_no_page_of_its_own) {
    Grunt_spawn_many(world, 1000, all);
    for (int i = 0; i < 100; i++) Frozen_add(world, all[i * 7]);
    weft_step(world, 1);
    assert_int_equal(world->pages_in_use, 1);
}

TEST(full_pages_that_changed_alike_stay_in_place) {
    for (int i = 0; i < 4096; i++) Health_add(world, all[i] = weft_spawn(world));
    const Health *before = Health_get(world, all[2000]);
    weft_step(world, 1);
    assert_ptr_equal(Health_get(world, all[2000]), before);
    assert_int_not_equal(world->pages[1].signature, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_A_WORLD(a_step_packs_the_survivors_and_frees_their_pages),
        IN_A_WORLD(a_component_on_a_random_half_ends_up_dense),
        IN_A_WORLD(a_rare_signature_gets_no_page_of_its_own),
        IN_A_WORLD(full_pages_that_changed_alike_stay_in_place),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
