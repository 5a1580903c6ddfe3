/* Whatever skips work by the stamps must give what the whole work gives. Two worlds get the same
 * random calls. One is left to its stamps. The other has everything stamped before each call, and
 * each of its snapshots is a new one. */
#include "shortcuts.h"
#include "core/stamps.h"
#include "shortcuts/borrow.h"
#include "shortcuts/earn.h"
#include "shortcuts/notice.h"
#include "shortcuts/repay.h"
#include "shortcuts/tip.h"
#include "stops.h"
#include "threading.h"
#include "touch.h"

#define STEP (1.0f / 60)

enum { TOKENS = 3500, TILES = 1500, CRATES = 1300, CAST = TOKENS + TILES + CRATES };
enum { RING = 4, MOST_LOANS = 6, SPACING = 24 };

/* A pointer that rule 2 still allows. */
typedef struct Loan {
    weft_Entity entity; /* null for the ledger and the tally */
    uint32_t *whole;
    float *real;
} Loan;

typedef struct Game {
    weft_World *world;
    bool skips_nothing;
    weft_Random random;
    weft_Entity cast[CAST];
    weft_Snapshot *ring[RING];
    Loan loans[MOST_LOANS];
    uint32_t loan_count;
    uint64_t answers; /* a hash of what queries have found */
} Game;

static uint32_t roll(Game *game, uint32_t sides) { return weft_random_below(&game->random, sides); }
static weft_Entity anyone(Game *game) { return game->cast[roll(game, CAST)]; }
static weft_Vec2 stack_place(uint32_t stack) { return weft_vec2((float)stack * SPACING, -13); }

static void keep(Game *game, Loan loan) {
    if ((loan.whole || loan.real) && game->loan_count < MOST_LOANS)
        game->loans[game->loan_count++] = loan;
}

static void keep_coin(Game *game, weft_Entity entity, Coin *coin) {
    keep(game, (Loan){entity, coin ? &coin->worth : NULL, NULL});
}

/* In each way that there is to get a mutable pointer. Nothing is written yet. */
static void borrow(Game *game) {
    weft_World *world = game->world;
    weft_Entity entity = anyone(game);
    uint32_t id = Coin_id(world);
    switch (roll(game, 11)) {
    case 0: keep_coin(game, entity, Coin_mut(world, entity)); break;
    case 1: keep_coin(game, entity, Coin_add(world, entity)); break;
    case 2: keep_coin(game, entity, Coin_set(world, entity, (Coin){7})); break;
    case 3: keep_coin(game, entity, weft_mut(world, entity, id)); break;
    case 4: keep_coin(game, entity, weft_add(world, entity, id)); break;
    case 5: entity = weft_spawn(world), keep_coin(game, entity, Coin_add(world, entity)); break;
    case 6:
        for (busy_coins_Iter it = busy_coins_iter(world); busy_coins_next(&it);)
            if (roll(game, 8) == 0) keep_coin(game, it.entity, it.coin);
        break;
    case 7: keep(game, (Loan){.whole = ledger_mut(world)}); break;
    case 8: keep(game, (Loan){.whole = &Tally_mut(world)->writes}); break;
    case 9:
        if (weft_alive(world, entity))
            keep(game, (Loan){entity, &Glow_add(world, entity)->level, NULL});
        break;
    default:
        if (weft_Position_has(world, entity))
            keep(game, (Loan){entity, NULL, &weft_Position_mut(world, entity)->x});
    }
}

static void write_through_loans(Game *game) {
    for (Loan *loan = game->loans; loan < game->loans + game->loan_count; loan++) {
        if (!weft_is_null(loan->entity) && !weft_alive(game->world, loan->entity)) continue;
        if (loan->whole) *loan->whole += 1 + roll(game, 100);
        if (loan->real) *loan->real += 3;
    }
}

static void borrow_system(borrow_Row it) {
    Game *game = weft_user(it.world);
    if (game && roll(game, 3) == 0) borrow(game);
}

static void earn_system(earn_Row it) { it.coin->worth++; }
static void notice_system(notice_Row it) { it.noticed->times++; }

static void tip_system(tip_Row it) {
    it.coin->worth += 10;
    Busy_remove_later(it.outbox, it.entity);
}

/* After physics and every watch have had their look. */
static void repay_system(repay_Row it) {
    Game *game = weft_user(it.world);
    if (game && roll(game, 2)) write_through_loans(game);
}

static void populate(weft_World *world, weft_Entity *cast) {
    weft_Physics_mut(world)->gravity = weft_vec2(0, 980);
    assert_true(ledger_resize(world, 100));
    Floor_spawn(world);
    assert_true(Token_spawn_many(world, TOKENS, cast));
    for (uint32_t i = 0; i < TILES; i++)
        cast[TOKENS + i] = weft_spawn_at(world, Tile_prefab, weft_vec2((float)i * SPACING, -200));
    for (uint32_t i = 0; i < CRATES; i++) {
        weft_Vec2 at = weft_vec2_add(stack_place(i / 2), weft_vec2(0, i % 2 ? -16 : 0));
        cast[TOKENS + TILES + i] = weft_spawn_at(world, Crate_prefab, at);
    }
    for (int step = 0; step < 60; step++) weft_step(world, STEP);
    assert_in_range(weft_resting_contacts_count(world), CRATES, 2 * CRATES);
}

static Game *open_game(uint64_t seed, bool skips_nothing) {
    Game *game = present(calloc(1, sizeof *game));
    game->skips_nothing = skips_nothing;
    game->random.state = seed;
    game->world = present(shortcuts_world_create(&(weft_WorldDesc){.threads = 1}));
    populate(game->world, game->cast);
    weft_World *world = present(
        shortcuts_world_create(&(weft_WorldDesc){.threads = skips_nothing ? 1 : 3, .user = game}));
    copy_world(game->world, 2, world);
    weft_world_destroy(game->world);
    game->world = world;
    return game;
}

static void close_game(Game *game) {
    for (int i = 0; i < RING; i++) weft_snapshot_destroy(game->ring[i]);
    weft_world_destroy(game->world);
    free(game);
}

static void forget_loans_of(Game *game, weft_Entity entity) {
    for (Loan *loan = game->loans; loan < game->loans + game->loan_count; loan++)
        if (weft_same(loan->entity, entity)) *loan = (Loan){0};
}

/* Enough of one change for the tidy to move rows, and to open and close pages. */
static void edit_a_crowd(Game *game) {
    uint32_t first = roll(game, TOKENS - 1200), what = roll(game, 3);
    for (uint32_t i = first; i < first + 1200; i += 1 + roll(game, 2)) {
        if (what == 0) weft_destroy(game->world, game->cast[i]);
        if (what == 1) Packed_add(game->world, game->cast[i]);
        if (what == 2 && !weft_alive(game->world, game->cast[i]))
            game->cast[i] = Token_spawn(game->world);
    }
}

static void edit(Game *game) {
    weft_World *world = game->world;
    uint32_t member = roll(game, CAST), number = roll(game, 5);
    weft_Entity entity = game->cast[member], other = anyone(game);
    weft_Vec2 place = stack_place(roll(game, CRATES / 2));
    switch (roll(game, 17)) {
    case 0: weft_destroy(world, entity); break;
    case 1: game->cast[member] = weft_spawn_at(world, Tile_prefab, place); break;
    case 2: game->cast[member] = weft_spawn_at(world, Crate_prefab, place); break;
    case 3: Busy_add(world, entity); break;
    case 4: Tip_emit(weft_outbox(world), (Tip){entity}); break;
    case 5: Coin_set(world, entity, (Coin){number}); break;
    case 6: Coin_remove(world, entity), forget_loans_of(game, entity); break;
    case 7: Cell_set(world, entity, (Cell){number}); break;
    case 8: Cell_remove(world, Cell_find(world, number)); break;
    case 9: Follows_set(world, entity, (Follows){game->cast[number]}); break;
    case 10: weft_destroy(world, game->cast[number]), game->cast[number] = other; break;
    case 11: weft_set_parent(world, game->cast[member % TOKENS], other); break;
    case 12:
        weft_LocalTransform_set(world, weft_first_child(world, weft_parent(world, entity)),
                                (weft_LocalTransform){.x = (float)number});
        weft_set_parent(world, weft_first_child(world, entity), weft_null_entity());
        break;
    case 13:
        weft_apply_impulse(world, game->cast[CAST - 1 - member % CRATES], weft_vec2(9, -90));
        break;
    case 14: weft_place(world, entity, place); break;
    case 15: weft_Time_mut(world)->paused = number == 0; break;
    default:
        if (number == 0) edit_a_crowd(game);
    }
}

static void query(Game *game) {
    weft_Entity found[8];
    weft_Vec2 place = stack_place(roll(game, CRATES / 2));
    for (const Loan *loan = game->loans; loan < game->loans + game->loan_count; loan++)
        if (loan->real && weft_alive(game->world, loan->entity))
            place = weft_vec2(loan->real[0] + 7, loan->real[1]);
    size_t count = weft_overlap_circle(game->world, place, 0.5f, NULL, found, 8);
    game->answers = weft_mix(game->answers + count);
    for (size_t i = 0; i < count && i < 8; i++) game->answers += found[i].index;
}

static void take(Game *game, weft_Snapshot **snapshot) {
    if (game->skips_nothing || !*snapshot) {
        weft_snapshot_destroy(*snapshot);
        *snapshot = present(weft_snapshot_create());
    }
    assert_true(weft_snapshot_take(*snapshot, game->world));
}

static void act(Game *game) {
    weft_World *world = game->world;
    weft_Snapshot **snapshot = &game->ring[roll(game, RING)];
    if (game->skips_nothing) touch_everything(world);
    switch (roll(game, 16)) {
    case 0:
    case 1: borrow(game); break;
    case 2:
    case 3: write_through_loans(game); break;
    case 4:
    case 5: take(game, snapshot); break;
    case 6:
        if (!*snapshot) break;
        assert_true(weft_snapshot_restore(*snapshot, world));
        game->loan_count = 0;
        break;
    case 7: query(game); break;
    case 8:
        if (roll(game, 10)) break;
        assert_transfers(world, WEFT_BINARY, world);
        game->loan_count = 0;
        break;
    case 9:
    case 10:
    case 11:
        insist_on_threads(world);
        weft_step(world, STEP);
        game->loan_count = 0;
        break;
    default: edit(game);
    }
}

static void assert_same_unsaved_data(const Game *a, const Game *b) {
    for (const weft_Entity *entity = a->cast; entity < a->cast + CAST; entity++) {
        const weft_LastPose *poses[] = {weft_LastPose_get(a->world, *entity),
                                        weft_LastPose_get(b->world, *entity)};
        const Glow *glows[] = {Glow_get(a->world, *entity), Glow_get(b->world, *entity)};
        assert_true(!poses[0] == !poses[1] && !glows[0] == !glows[1]);
        if (poses[0]) assert_memory_equal(poses[0], poses[1], offsetof(weft_LastPose, valid) + 1);
        if (glows[0] && glows[1]) assert_int_equal(glows[0]->level, glows[1]->level);
    }
}

TEST(every_shortcut_agrees_with_the_full_computation) {
    const char *more = getenv("WEFT_SEEDS");
    for (uint64_t seed = 0; seed < (more ? strtoull(more, NULL, 10) : 3); seed++) {
        Game *quick = open_game(seed, false), *full = open_game(seed, true);
        for (int turn = 0; turn < 500; turn++) {
            act(quick), act(full);
            assert_int_equal(quick->answers, full->answers);
            /* Not at each turn, so that the digests are of several ages. */
            if (weft_mix(seed << 32 | (uint64_t)turn) % 3) continue;
            touch_everything(full->world);
            assert_same_worlds(quick->world, full->world);
            assert_same_unsaved_data(quick, full);
        }
        assert_valid(quick->world);
        close_game(quick), close_game(full);
    }
}

static weft_Entity cast[CAST];
WORLD_FIXTURE(shortcuts_world_create)

static uint32_t count_touched(uint64_t epoch) {
    uint32_t count = 0;
    for (uint32_t page = 0; page < world->page_count; page++)
        for (weftp_Column *column = world->pages[page].columns; column; column = column->next)
            count += weftp_column_touched_since(&world->pages[page], column, epoch);
    for (uint32_t block = 0; block * WEFTP_RECORD_BLOCK < world->record_count; block++)
        count += weftp_touched_since(world->record_tracking[block].stamps, epoch);
    return count + weftp_touched_since(
                       world->array_tracking[weft_resting_contacts_id(world)].stamps, epoch);
}

TEST(a_world_at_rest_stamps_nothing_and_one_write_stamps_one_column) {
    populate(world, cast);
    weft_Snapshot *snapshot = weft_snapshot_create();
    uint64_t epoch = weftp_epoch(world);
    assert_true(weft_snapshot_take(snapshot, world));
    weft_step(world, STEP);
    assert_true(weft_snapshot_restore(snapshot, world));
    weft_step(world, STEP);
    assert_int_equal(count_touched(epoch), 0);
    Coin_mut(world, cast[TOKENS])->worth = 1;
    assert_int_equal(count_touched(epoch), 1);
    weft_snapshot_destroy(snapshot);
}

TEST(a_snapshot_may_follow_one_world_and_then_another) {
    weft_World *other = present(shortcuts_world_create(NULL));
    weft_Snapshot *snapshot = weft_snapshot_create();
    populate(other, cast), populate(world, cast);
    Coin_mut(other, cast[0])->worth = 5;
    for (int step = 0; step < 3; step++) weft_step(other, STEP), weft_step(world, STEP);
    uint64_t hash = weft_world_hash(other);
    assert_true(weft_snapshot_take(snapshot, world) && weft_snapshot_take(snapshot, other));
    weft_world_destroy(other);
    assert_true(weft_snapshot_restore(snapshot, world));
    assert_int_equal(Coin_get(world, cast[0])->worth, 5);
    assert_int_equal(weft_world_hash(world), hash);
    weft_snapshot_destroy(snapshot);
}

#ifndef NDEBUG
static weft_Snapshot *outdated;

static void write_after_the_step(void) {
    Coin *coin = Coin_mut(world, Token_spawn(world));
    weft_step(world, STEP);
    weft_snapshot_take(outdated = weft_snapshot_create(), world);
    weft_world_hash(world);
    coin->worth++;
}

static void write_and_hash(void) { write_after_the_step(), weft_world_hash(world); }
static void write_and_take(void) { write_after_the_step(), weft_snapshot_take(outdated, world); }

TEST(a_build_with_checks_stops_at_a_write_through_a_pointer_that_has_expired) {
    assert_aborts(write_and_hash, "'Coin' was changed through a const pointer, or one that was");
    assert_aborts(write_and_take, "'Coin' was changed through a const pointer, or one that was");
}
#endif

static void scramble(unsigned char *byte, weft_Random *random) {
    static const unsigned char telling[] = {0, 1, 2, 3, 0x7f, 0x80, 0xf8, 0xff};
    *byte = telling[weft_random_below(random, sizeof telling)];
}

/* Padding, unused room, a NaN's payload and a bool's other bits must not count. All else must. */
TEST(the_hash_changes_exactly_when_a_value_does) {
    enum { COUNT = 37 };
    const uint32_t ids[] = {Packed_id(world), Padded_id(world), Ragged_id(world),
                            Formless_id(world)};
    weft_Random random = {1};
    assert_true(Token_spawn_many(world, COUNT, cast));
    for (const uint32_t *id = ids; id < ids + sizeof ids / sizeof *ids; id++) {
        const weft_Type *type = weftp_store(world, *id)->type;
        uint32_t changes = 0;
        for (int i = 0; i < COUNT; i++)
            if (i != 20) assert_non_null(weft_add(world, cast[i], *id));
        for (int round = 0; round < 6000; round++) {
            unsigned char *value = weft_mut(world, cast[weft_random_below(&random, COUNT)], *id);
            if (!value) continue;
            _Alignas(double) unsigned char before[128];
            assert_in_range(type->size, 1, sizeof before);
            memcpy(before, value, type->size);
            uint64_t hash = weft_world_hash(world);
            scramble(&value[weft_random_below(&random, type->size)], &random);
            world->avx2 = world->avx2 && round < 3000;
            bool changed = !weft_values_equal(type, before, value);
            assert_int_equal(weft_world_hash(world) != hash, changed);
            changes += changed;
        }
        assert_in_range(changes, 300, 5500);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_shortcut_agrees_with_the_full_computation),
        IN_A_WORLD(a_world_at_rest_stamps_nothing_and_one_write_stamps_one_column),
        IN_A_WORLD(a_snapshot_may_follow_one_world_and_then_another),
#ifndef NDEBUG
        IN_A_WORLD(a_build_with_checks_stops_at_a_write_through_a_pointer_that_has_expired),
#endif
        IN_A_WORLD(the_hash_changes_exactly_when_a_value_does),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
