/* A system visits its matches once each and in row order, however a page is cut into spans. */
#include "walk.h"
#include "testing.h"
#include "walk/choosy.h"
#include "walk/log_visit.h"
#include "walk/plain.h"

enum { WORD = 64, PAGE = WEFTP_PAGE_ROWS, COUNT = 4 * PAGE + 100 };

static void note(Log *log, Visit visit) {
    log->hash = weft_mix(weft_mix(weft_mix(log->hash + visit.number) + visit.left) + visit.right);
    log->count++;
}

static Visit visit_of(const Number *number, const Left *left, const Right *right) {
    return (Visit){number->value, left ? left->value : 0, right ? right->value : 0};
}

static void plain_system(plain_Row it) { Visit_emit(it.outbox, visit_of(it.number, NULL, NULL)); }
static void choosy_system(choosy_Row it) {
    Visit_emit(it.outbox, visit_of(it.number, it.left, it.right));
}
static void log_visit_system(log_visit_Row it) { note(it.log, *it.event); }

typedef enum Share { NONE, ALL, HALF, SHARES } Share;

typedef struct Pattern {
    Share hidden, left, right;
} Pattern;

/* Mostly words that a dense loop can take, since spans are cut where their kind changes. */
static Pattern random_pattern(weft_Random *dice) {
    Pattern pattern = {NONE, NONE, NONE};
    if (weft_random_below(dice, 2)) pattern.left = pattern.right = ALL;
    if (weft_random_below(dice, 3) == 0) pattern.hidden = (Share)weft_random_below(dice, SHARES);
    if (weft_random_below(dice, 4) == 0) pattern.right = (Share)weft_random_below(dice, SHARES);
    return pattern;
}

static bool is_in(Share share, weft_Random *dice) {
    return share == HALF ? weft_random_below(dice, 2) != 0 : share == ALL;
}

/* A pattern lasts for a word, a few words, or whole pages. */
static void fill(weft_World *world, weft_Entity *entities, weft_Random *dice) {
    static const uint32_t WORDS_ALIKE[] = {1, 3, PAGE / WORD};
    uint32_t rows_alike = WORD * WORDS_ALIKE[weft_random_below(dice, 3)];
    Pattern pattern = {NONE, NONE, NONE};
    assert_true(Counter_spawn_many(world, COUNT, entities));
    for (uint32_t i = 0; i < COUNT; i++) {
        if (i % rows_alike == 0) pattern = random_pattern(dice);
        Number_set(world, entities[i], (Number){i});
        if (is_in(pattern.hidden, dice)) Hidden_add(world, entities[i]);
        if (is_in(pattern.left, dice)) Left_set(world, entities[i], (Left){i + 1});
        if (is_in(pattern.right, dice)) Right_set(world, entities[i], (Right){i + 2});
    }
}

static Log expected_log(const weft_World *world, const weft_Entity *entities) {
    Log log = {0, 0};
    for (int choosy = 0; choosy < 2; choosy++)
        for (const weft_Entity *each = entities; each < entities + COUNT; each++)
            if (!Hidden_has(world, *each))
                note(&log, visit_of(present(Number_get(world, *each)),
                                    choosy ? Left_get(world, *each) : NULL,
                                    choosy ? Right_get(world, *each) : NULL));
    return log;
}

TEST(every_match_is_visited_once_in_row_order_with_its_optionals) {
    static weft_Entity entities[COUNT];
    for (uint64_t seed = 1; seed <= 200; seed++) {
        weft_Random dice = {seed};
        weft_World *world = walk_world_create(&(weft_WorldDesc){.threads = (int)(seed % 2) + 1});
        world->avx2 = world->avx2 && seed % 5; /* with no dense loops too */
        fill(world, entities, &dice);
        Log expected = expected_log(world, entities);
        weft_step(world, 1);
        assert_int_equal(Log_get(world)->count, expected.count);
        assert_int_equal(Log_get(world)->hash, expected.hash);
        weft_world_destroy(world);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_match_is_visited_once_in_row_order_with_its_optionals),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
