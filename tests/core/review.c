/* Tidying that takes several steps, because there is more of it than one step's budget. */
#include "review.h"
#include "budget.h"
#include "core/tidy.h"
#include "review/grow.h"
#include "threading.h"
#include "worlds.h"

WORLD_FIXTURE(review_world_create)

static void grow_system(grow_Row it) { it.age->steps++; }

enum { MILLION = 1000000, SEVERAL_BUDGETS = 3 * WEFTP_TIDY_BUDGET, MOST_STEPS = 64 };
static weft_Entity all[MILLION];
static uint32_t slots[MILLION];

static void populate(weft_World *w, uint32_t count) {
    assert_true(Thing_spawn_many(w, count, all));
    for (uint32_t i = 0; i < count; i++) Serial_mut(w, all[i])->number = i;
    weft_step(w, 1);
}

static bool one_in(uint32_t n, uint32_t i) { return weft_mix((uint64_t)n << 32 | i) % n == 0; }

static void load_half(weft_World *w, uint32_t count) {
    for (uint32_t i = 0; i < count; i++)
        if (one_in(2, i)) Load_add(w, all[i])->number = i;
}

/* A few have a key, a parent or unsaved data, and so do not look like their neighbours. */
static void begin_review(weft_World *w) {
    populate(w, SEVERAL_BUDGETS);
    load_half(w, SEVERAL_BUDGETS);
    for (uint32_t i = 1; i < SEVERAL_BUDGETS; i++) {
        if (one_in(50, i)) assert_non_null(Bin_set(w, all[i], (Bin){i}));
        if (one_in(60, i)) assert_true(weft_set_parent(w, all[i], all[i - 1]));
        if (one_in(7, i)) Glow_add(w, all[i])->number = i;
    }
    for (int step = 0; step < 8; step++) weft_step(w, 1);
    assert_true(w->review_progress > 0);
}

/* All that begin_review gave to those who are still alive. */
static void assert_intact(const weft_World *w) {
    for (uint32_t i = 1; i < SEVERAL_BUDGETS; i++) {
        if (!weft_alive(w, all[i])) continue;
        assert_int_equal(Serial_get(w, all[i])->number, i);
        assert_int_equal(weft_prefab_of(w, all[i]), Thing_prefab);
        assert_int_equal(Load_has(w, all[i]), one_in(2, i));
        assert_int_equal(Glow_has(w, all[i]), one_in(7, i));
        if (one_in(2, i)) assert_int_equal(Load_get(w, all[i])->number, i);
        if (one_in(7, i)) assert_int_equal(Glow_get(w, all[i])->number, i);
        if (one_in(50, i)) assert_same_entity(Bin_find(w, i), all[i]);
        if (one_in(60, i)) assert_same_entity(weft_parent(w, all[i]), all[i - 1]);
    }
}

static void meddle(weft_World *w, uint64_t seed) {
    weft_Random random = {seed};
    for (int edit = 0; edit < 3000; edit++) {
        weft_Entity entity = all[weft_random_below(&random, SEVERAL_BUDGETS)];
        switch (weft_random_below(&random, 4)) {
        case 0: weft_destroy(w, entity); break;
        case 1: Red_add(w, entity); break;
        case 2: Red_remove(w, entity); break;
        default: Thing_spawn(w);
        }
    }
}

static void note_slots(const weft_World *w) {
    for (uint32_t i = 0; i < w->record_count; i++) slots[i] = w->records[i].slot;
}

static bool is_settled(const weft_World *w) {
    return !w->has_holes && !w->review_progress && w->edits <= w->review_due;
}

/* Says how many steps it took. */
static int settle(weft_World *w) {
    int steps = 0;
    for (; !is_settled(w); steps++) {
        assert_in_range(steps, 0, MOST_STEPS - 1);
        note_slots(w);
        weft_step(w, 1);
        uint32_t moved = 0;
        for (uint32_t i = 0; i < w->record_count; i++) moved += slots[i] != w->records[i].slot;
        assert_in_range(moved, 0, WEFTP_TIDY_BUDGET);
        assert_valid(w);
    }
    return steps;
}

/* Each page has the component in all its rows or in none, and only a home's last has room. */
static void assert_dense(const weft_World *w, uint32_t id, uint32_t homes) {
    uint32_t with_room = 0;
    for (uint32_t page = 0; page < w->page_count; page++) {
        const weftp_Column *column = weftp_column(w, id, page);
        uint32_t live = w->pages[page].live;
        for (uint32_t word = 0; column != &weftp_no_column && word < WEFTP_PAGE_WORDS; word++)
            assert_int_equal(column->bits[word], weftp_bits_below(live, word));
        with_room += w->pages[page].births && live < WEFTP_PAGE_ROWS;
    }
    assert_in_range(with_room, 0, homes);
}

TEST(a_million_settle_within_the_budget_after_half_gain_a_component) {
    populate(world, MILLION);
    load_half(world, MILLION);
    assert_in_range(settle(world), 9, MOST_STEPS);
    assert_dense(world, Load_id(world), 2);
}

TEST(a_million_settle_within_the_budget_when_every_one_must_move) {
    populate(world, MILLION);
    load_half(world, MILLION);
    for (uint32_t i = 0; i < MILLION; i++) Red_add(world, all[i]);
    assert_in_range(settle(world), 9, MOST_STEPS);
    assert_dense(world, Load_id(world), 2);
}

TEST(a_million_settle_within_the_budget_after_half_die) {
    populate(world, MILLION);
    for (uint32_t i = 0; i < MILLION; i++)
        if (one_in(2, i)) weft_destroy(world, all[i]);
    assert_in_range(settle(world), 2, MOST_STEPS);
    assert_dense(world, Serial_id(world), 1);
    for (uint32_t i = 0; i < MILLION; i++)
        if (!one_in(2, i)) assert_int_equal(Serial_get(world, all[i])->number, i);
}

TEST(a_small_world_settles_at_its_first_review) {
    populate(world, 16000);
    load_half(world, 16000);
    for (uint32_t i = 0; i < 16000; i++) Red_add(world, all[i]);
    assert_int_equal(settle(world), 8);
    assert_dense(world, Load_id(world), 2);
}

TEST(no_stray_slips_past_a_review_by_filling_a_hole) {
    populate(world, SEVERAL_BUDGETS);
    load_half(world, SEVERAL_BUDGETS);
    while (!world->review_progress) weft_step(world, 1);
    for (uint32_t i = 0; i < SEVERAL_BUDGETS; i += 1000) weft_destroy(world, all[i]);
    assert_true(world->edits <= world->review_due); /* too few to bring on another review */
    settle(world);
    assert_dense(world, Load_id(world), 2);
}

TEST(edits_behind_a_review_bring_on_another) {
    populate(world, SEVERAL_BUDGETS);
    load_half(world, SEVERAL_BUDGETS);
    while (!world->review_progress) weft_step(world, 1);
    for (uint32_t i = 0; i < SEVERAL_BUDGETS; i++)
        if (one_in(3, i)) Red_add(world, all[i]);
    settle(world);
    assert_dense(world, Load_id(world), 4);
    assert_dense(world, Red_id(world), 4);
}

TEST(values_keys_and_families_survive_edits_in_the_middle) {
    begin_review(world);
    for (uint64_t step = 0; step < 20; step++) {
        meddle(world, step);
        weft_step(world, 1);
        assert_valid(world);
    }
    settle(world);
    assert_intact(world);
}

TEST(clearing_the_world_in_the_middle_ends_the_review) {
    begin_review(world);
    weft_clear(world);
    settle(world);
    assert_int_equal(world->page_count, 0);
}

/* A copy has more threads. If it was loaded, it also lacks the unsaved and the empty columns. */
static void assert_copies_keep_up(void) {
    weft_World *copies[3];
    for (uint32_t way = 0; way < 3; way++) {
        copies[way] = present(review_world_create(&(weft_WorldDesc){.threads = 2 + (int)way}));
        copy_world(world, way, copies[way]);
    }
    for (uint64_t step = 0; step < 20; step++) {
        if (step % 3 == 2) meddle(world, step);
        weft_step(world, 1);
        for (uint32_t way = 0; way < 3; way++) {
            if (step % 3 == 2) meddle(copies[way], step);
            insist_on_threads(copies[way]);
            weft_step(copies[way], 1);
            assert_int_equal(weftp_review_wait(copies[way]), weftp_review_wait(world));
            assert_int_equal(weft_world_hash(copies[way]), weft_world_hash(world));
        }
    }
    for (uint32_t way = 0; way < 3; way++) weft_world_destroy(copies[way]);
}

TEST(a_copy_made_in_the_middle_of_a_review_goes_on_with_the_same_rows) {
    begin_review(world);
    assert_false(world->has_holes); /* which a load does not know */
    assert_copies_keep_up();
}

TEST(a_copy_made_with_holes_left_to_fill_goes_on_with_the_same_rows) {
    begin_review(world);
    for (uint32_t i = 0; i < SEVERAL_BUDGETS; i += 2) weft_destroy(world, all[i]);
    weft_step(world, 1);
    assert_true(world->has_holes && world->review_progress > 0);
    assert_copies_keep_up();
}

TEST(any_progress_that_a_file_may_hold_is_harmless) {
    begin_review(world);
    const uint64_t pages[] = {1, world->page_count, world->page_count + 1, UINT32_MAX};
    for (size_t i = 0; i < sizeof pages / sizeof *pages; i++) {
        weftp_set_review_wait(world, pages[i] << 32 | UINT32_MAX);
        settle(world);
        assert_int_equal(weftp_review_wait(world), UINT32_MAX);
    }
    assert_intact(world);
}

TEST(running_out_of_memory_in_the_middle_loses_nothing) {
    Budget budget = {0};
    weft_World *w = present(review_world_create(
        &(weft_WorldDesc){.threads = 1, .user = &budget, .allocator = budget_allocate}));
    begin_review(w);
    budget.limited = true;
    for (size_t calls = 0; !is_settled(w); calls++) {
        assert_in_range(calls, 0, 200);
        budget.calls_left = calls;
        weft_step(w, 1);
        assert_valid(w);
    }
    assert_contains(present(weft_failure(w)), "out of memory");
    assert_intact(w);
    weft_world_destroy(w);
    assert_int_equal(budget.bytes, 0);
}

TEST(memory_goes_back_a_little_at_each_step) {
    Budget budget = {0};
    weft_World *w = present(review_world_create(
        &(weft_WorldDesc){.threads = 1, .user = &budget, .allocator = budget_allocate}));
    populate(w, MILLION);
    weft_clear(w);
    for (int step = 0; step < 400; step++) {
        size_t before = budget.bytes;
        weft_step(w, 1);
        assert_in_range(before - budget.bytes, 0, 2 << 20);
    }
    assert_in_range(budget.bytes, 1, MILLION * 9); /* only the records remain */
    weft_world_destroy(w);
}

/* Losing an empty column stamps a page too, and none is left empty here. */
TEST(just_the_pages_and_records_that_change_are_stamped) {
    populate(world, SEVERAL_BUDGETS);
    load_half(world, SEVERAL_BUDGETS / 2);
    for (uint32_t i = SEVERAL_BUDGETS / 4 * 3; i < SEVERAL_BUDGETS; i += 3)
        weft_destroy(world, all[i]);
    for (int step = 0; step < 24; step++) {
        bool pages[256] = {false}, blocks[256] = {false};
        note_slots(world);
        weftp_Stamps since = weftp_look(world);
        weft_step(world, 1);
        assert_in_range(world->page_count, 1, 256);
        for (uint32_t i = 0; i < world->record_count; i++) {
            if (slots[i] == world->records[i].slot) continue;
            pages[slots[i] / WEFTP_PAGE_ROWS] = true;
            pages[world->records[i].slot / WEFTP_PAGE_ROWS] = true;
            blocks[i / WEFTP_RECORD_BLOCK] = true;
        }
        for (uint32_t page = 0; page < world->page_count; page++)
            if (world->pages[page].births)
                assert_int_equal(weftp_was_edited(&world->pages[page], since), pages[page]);
        for (size_t block = 0; block < weftp_record_blocks(world->record_count); block++)
            assert_int_equal(world->record_tracking[block].stamps.written >= since.written,
                             blocks[block]);
    }
    assert_true(is_settled(world));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_A_WORLD(a_million_settle_within_the_budget_after_half_gain_a_component),
        IN_A_WORLD(a_million_settle_within_the_budget_when_every_one_must_move),
        IN_A_WORLD(a_million_settle_within_the_budget_after_half_die),
        IN_A_WORLD(a_small_world_settles_at_its_first_review),
        IN_A_WORLD(no_stray_slips_past_a_review_by_filling_a_hole),
        IN_A_WORLD(edits_behind_a_review_bring_on_another),
        IN_A_WORLD(values_keys_and_families_survive_edits_in_the_middle),
        IN_A_WORLD(clearing_the_world_in_the_middle_ends_the_review),
        IN_A_WORLD(a_copy_made_in_the_middle_of_a_review_goes_on_with_the_same_rows),
        IN_A_WORLD(a_copy_made_with_holes_left_to_fill_goes_on_with_the_same_rows),
        IN_A_WORLD(any_progress_that_a_file_may_hold_is_harmless),
        cmocka_unit_test(running_out_of_memory_in_the_middle_loses_nothing),
        cmocka_unit_test(memory_goes_back_a_little_at_each_step),
        IN_A_WORLD(just_the_pages_and_records_that_change_are_stamped),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
