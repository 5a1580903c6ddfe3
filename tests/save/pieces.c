/* A JSON file is parsed a piece at a time, and only its use of memory may show that. */
#include "../fuzz/syntax.h"
#include "budget.h"
#include "save/json_file.h"
#include "town.h"
#include "worlds.h"

static weft_Error error;

static void ignore(void *user, const char *message) { (void)user, (void)message; }

static weft_World *empty_town(void) {
    return town_world_create(&(weft_WorldDesc){.seed = 4, .threads = 1, .logger = ignore});
}

static void add_keys(weft_World *world, size_t count) {
    for (size_t i = 0; i < count; i++)
        Cell_set(world, Sack_spawn(world), (Cell){(uint8_t)i, (uint8_t)(i / 256 % 8)});
}

static void add_ground(weft_World *world, size_t count) {
    assert_true(ground_resize(world, count));
    for (size_t i = 0; i < count; i++) ground_mut(world)[i] = (Soil)(i % 3);
}

static void add_events(weft_World *world, size_t count) {
    weft_Entity target = weft_spawn(world);
    for (size_t i = 0; i < count; i++) Poke_emit(weft_outbox(world), (Poke){target});
}

static void add_children(weft_World *world, size_t count) {
    weft_Entity parent = weft_spawn(world);
    for (size_t i = 0; i < count; i++) weft_set_parent(world, weft_spawn(world), parent);
}

static void add_free_indices(weft_World *world, size_t count) {
    weft_Entity parent = weft_spawn(world);
    for (size_t i = 0; i < count; i++) weft_set_parent(world, weft_spawn(world), parent);
    weft_destroy(world, parent);
}

static void add_chain(weft_World *world, size_t count) {
    weft_Entity parent = weft_null_entity();
    for (size_t i = 0; i < count; i++) {
        weft_Entity child = weft_spawn(world);
        weft_set_parent(world, child, parent);
        parent = child;
    }
}

/* It has each kind of list that can be long, and strings that look like the end of one. */
static weft_World *varied_town(size_t count) {
    weft_World *world = empty_town();
    assert_true(Settler_spawn_many(world, count / 8, NULL));
    add_children(world, count);
    add_keys(world, count / 4);
    add_ground(world, count);
    add_events(world, count / 2);
    add_free_indices(world, count);
    for (size_t i = 0; i < count / 8; i++)
        Sign_set(world, weft_spawn(world), (Sign){"\xc3\xa9\"],\\\xe9\xa9\xb4", {0, 0}});
    return world;
}

static weft_Bytes saved(const weft_World *world) {
    weft_Bytes bytes = {0};
    if (!weft_save_memory(world, WEFT_JSON, &bytes, &error)) fail_msg("%s", error.message);
    return bytes;
}

/* Puts `size` bytes in the place of `removed`. */
static void splice(weft_Bytes *text, size_t at, size_t removed, const char *added, size_t size) {
    assert_true(weftp_bytes_reserve(text, text->size + size + 1));
    memmove(text->data + at + size, text->data + at + removed, text->size - at - removed);
    memcpy(text->data + at, added, size);
    text->size += size - removed;
    text->data[text->size] = '\0';
}

static void replace_all(weft_Bytes *text, const char *old, const char *added) {
    assert_non_null(strstr(text->data, old));
    for (const char *found = text->data; (found = strstr(found, old)) != NULL;) {
        size_t at = (size_t)(found - text->data);
        splice(text, at, strlen(old), added, strlen(added));
        found = text->data + at + strlen(added);
    }
}

static void append(weft_Bytes *text, const char *part, size_t times) {
    for (size_t i = 0; i < times; i++) splice(text, text->size, 0, part, strlen(part));
}

/* The same JSON, as another program would write it. */
static weft_Bytes rewritten(const weft_Bytes *text, size_t flags) {
    json_t *root = json_loadb(text->data, text->size, 0, NULL);
    char *dumped = present(json_dumps(root, flags));
    weft_Bytes bytes = {0};
    append(&bytes, dumped, 1);
    free(dumped);
    json_decref(root);
    return bytes;
}

static void assert_loads_as(const weft_Bytes *text, const weft_World *wanted) {
    weft_World *world = empty_town();
    if (!weft_load_memory(world, text->data, text->size, &error)) fail_msg("%s", error.message);
    assert_same_worlds(world, wanted);
    weft_world_destroy(world);
}

TEST(order_spacing_and_escapes_make_no_difference) {
    weft_World *world = varied_town(400);
    weft_Bytes text = saved(world);
    const size_t styles[] = {JSON_COMPACT, JSON_SORT_KEYS | JSON_INDENT(3) | JSON_ENSURE_ASCII};
    assert_loads_as(&text, world);
    for (size_t i = 0; i < 2; i++) {
        weft_Bytes other = rewritten(&text, styles[i]);
        assert_loads_as(&other, world);
        replace_all(&other, "\"id\"", "\"\\u0069d\"");
        replace_all(&other, "\"entities\"", "\t\"entitie\\u0073\"\r\n");
        replace_all(&other, "\"children\"", "\"\\u0063hildren\" ");
        splice(&other, 0, 0, "\xef\xbb\xbf\r\n", 5);
        assert_loads_as(&other, world);
        weft_bytes_free(&other);
    }
    weft_bytes_free(&text);
    weft_world_destroy(world);
}

/* A thousand lines of entities come between the two parts, so `after` starts on line 1002. */
static const char *refusal(const char *before, const char *after) {
    weft_World *world = varied_town(8);
    uint64_t hash = weft_world_hash(world);
    weft_Bytes text = {0};
    append(&text, before, 1);
    append(&text, "\r\n", 1);
    append(&text, "{\"Sign\": {\"text\": \"\xc3\xa9\"}},\r\n", 1000);
    append(&text, after, 1);
    assert_false(weft_load_memory(world, text.data, text.size, &error));
    assert_int_equal(weft_world_hash(world), hash);
    weft_bytes_free(&text);
    weft_world_destroy(world);
    const char *rest = error.message + strlen("<memory>:");
    return rest + strspn(rest, " ");
}

TEST(a_mistake_is_placed_in_the_whole_file) {
    const char *cases[][2] = {
        {"{\"Sign\": {\"text\": \"\xe9\xa9\xb4\"}}, oops]}", "1002:29: invalid token near 'oops'"},
        {"]}", "1002:1: JSON allows no trailing comma: remove the one before this bracket"},
        {"{}],}", "1002:5: JSON allows no trailing comma: remove the one before this bracket"},
        {"// more\n{}]}", "1002:1: JSON has no comments: remove this one"},
        {"{\"id\": 1, \"id\": 2}]}", "1002:14: duplicate object key near '\"id\"'"},
        {"{}], \"entities\": []}", "1002:15: duplicate object key near '\"entities\"'"},
        {"{}]} {}", "1002:6: end of file expected near '{'"},
        {"{} {}]}", "1002:4: ']' expected near '{'"},
        {"{}", "1002:2: ']' expected near end of file"},
        {"{\"id\": \"ab", "1002:10: premature end of input near '\"ab'"},
        {"{\"id\": \"\\u0000\"}]}", "1002:15: \\u0000 is not allowed without JSON_ALLOW_NUL"},
        {"{\"id\": 18446744073709551615}]}",
         "1002:27: too big integer near "
         "'18446744073709551615'; put a large integer in quotes"},
        {"{}], \"schema\": [1, 2 3]}", "1002:22: ']' expected near '3'"},
        {"7]}", "entities[1000]: an entity must be an object"},
        {"{\"id\": \"#5\", \"prefab\": \"Sack\"}]}", "entities[1000]: prefab: a new entity's id"},
        {"{\"id\": \"#5\", \"Cell\": {\"x\": 300}}]}",
         "entities[1000], entity #5: Cell.x: 300 does not fit in u8"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        const char *message = refusal("\xef\xbb\xbf{\"entities\": [", cases[i][0]);
        if (strncmp(message, cases[i][1], strlen(cases[i][1])) != 0)
            fail_msg("\"%s\" does not start with \"%s\"", message, cases[i][1]);
    }
}

TEST(a_mistake_of_syntax_is_reported_before_an_earlier_one_of_meaning) {
    const char *start = "{\"entities\": [{\"Cell\": {\"x\": 300}},";
    assert_contains(refusal(start, "{}]}"), "300 does not fit");
    assert_string_equal(refusal(start, "{\"a\" 1}]}"), "1002:6: ':' expected near '1'");
}

TEST(the_limit_on_nesting_counts_the_outer_brackets) {
    const char *places[][2] = {{"{\"entities\": [{\"Gone\": ", "}]}"},
                               {"{\"entities\": [], \"events\": {\"Gone\": [", "]}}"}};
    weft_World *world = empty_town();
    for (size_t i = 0; i < 4; i++) {
        size_t excess = i % 2, depth = JSON_PARSER_MAX_DEPTH - 3 + excess;
        weft_Bytes text = {0};
        append(&text, places[i / 2][0], 1);
        append(&text, "[", depth);
        append(&text, "]", depth);
        append(&text, places[i / 2][1], 1);
        error = (weft_Error){""};
        assert_int_equal(weft_load_memory(world, text.data, text.size, &error), !excess);
        assert_true(agrees_with_jansson(text.data, text.size, error.message));
        weft_bytes_free(&text);
    }
    weft_world_destroy(world);
}

static void mutate(weft_Bytes *text, weft_Random *random) {
    static const char *const PARTS[] = {"",   ",",  ":",    "[",        "]",    "{",     "}",
                                        "\"", "\\", "\r\n", "\xc3\xa9", "\xff", "/",     "0",
                                        "7",  " ",  "null", "[[]]",     "{},",  "1e999", "#"};
    size_t at = weft_random_below(random, (uint32_t)text->size);
    /* Most of what can go wrong is beside a bracket or a comma. */
    if (weft_random_below(random, 2)) at += strcspn(text->data + at, ",[]{}");
    size_t left = text->size - at, length = weft_random_below(random, 40);
    const char *part = PARTS[weft_random_below(random, sizeof PARTS / sizeof *PARTS)];
    char copy[40];
    if (length > left) length = left;
    memcpy(copy, text->data + at, length);
    switch (weft_random_below(random, 12)) {
    case 0: splice(text, at + (at == 0), left - (at == 0), "", 0); break;
    case 1: splice(text, at, length, "", 0); break;
    case 2: splice(text, at, 0, copy, length); break;
    case 3: splice(text, at, 0, "\0", 1); break;
    default: splice(text, at, left && length % 2, part, strlen(part));
    }
}

static bool load_as_one_tree(weft_World *world, const weft_Bytes *text, weft_Error *cause) {
    weftp_Loader loader;
    weftp_JsonFile file;
    assert_true(weftp_begin_load(&loader, world, WEFTP_IN_MEMORY, cause));
    bool done =
        weftp_open_json(&file, &loader, text->data, text->size, false) && weftp_read_json(&file);
    weftp_close_json(&file);
    return weftp_end_load(&loader, world, done);
}

TEST(mutated_files_fare_as_they_would_as_one_tree) {
    enum { ROUNDS = 3000 };
    weft_World *original = varied_town(24), *pieces = empty_town(), *whole = empty_town();
    weft_Bytes samples[2] = {saved(original)}, text = {0};
    samples[1] = rewritten(&samples[0], JSON_COMPACT | JSON_SORT_KEYS);
    weft_Random random = {1};
    int accepted = 0;
    for (int round = 0; round < ROUNDS; round++) {
        weft_Error wanted = {""};
        error = wanted;
        splice(&text, 0, text.size, samples[round % 2].data, samples[round % 2].size);
        for (int i = 0; i <= round % 3 / 2; i++) mutate(&text, &random);
        accepted += weft_load_memory(pieces, text.data, text.size, &error);
        if (!agrees_with_jansson(text.data, text.size, error.message))
            fail_msg("round %d: \"%s\"", round, error.message);
        if (strstr(error.message, "not a Weft save")) continue;
        load_as_one_tree(whole, &text, &wanted);
        assert_string_equal(error.message, wanted.message);
        assert_int_equal(weft_world_hash(pieces), weft_world_hash(whole));
    }
    assert_in_range(accepted, ROUNDS / 20, ROUNDS / 2);
    weft_bytes_free(&samples[0]), weft_bytes_free(&samples[1]), weft_bytes_free(&text);
    weft_world_destroy(original), weft_world_destroy(pieces), weft_world_destroy(whole);
}

static int64_t migrated;

static bool sum_weights(const weft_Migration *migration) {
    int64_t weight = 0;
    bool found = weft_old_integer(migration, "weight", &weight);
    migrated += weight;
    return found;
}

TEST(a_migrator_sees_every_piece_of_a_file_that_is_json_and_none_of_another) {
    weft_World *world = empty_town();
    weft_Bytes text = {0};
    append(&text, "{\"schema\": [0], \"entities\": [", 1);
    append(&text, "{\"Ware\": {\"weight\": 1}}, ", 500);
    append(&text, "{}], \"events\": {\"Gone\": [", 1);
    append(&text, "{\"weight\": 1000}, ", 500);
    append(&text, "{}]}}", 1);
    assert_true(weft_set_migrator(world, sum_weights));
    assert_true(weft_load_memory(world, text.data, text.size, &error));
    assert_int_equal(migrated, 500500);
    replace_all(&text, "[0]", "[00]");
    assert_false(weft_load_memory(world, text.data, text.size, &error));
    assert_int_equal(migrated, 500500);
    weft_bytes_free(&text);
    weft_world_destroy(world);
}

/* It counts the world's memory and Jansson's together. */
static Budget budget;

static void *counted_malloc(size_t size) { return budget_allocate(&budget, NULL, size); }
static void counted_free(void *memory) { budget_allocate(&budget, memory, 0); }

static weft_World *counted_town(void) {
    budget = (Budget){0};
    json_set_alloc_funcs(counted_malloc, counted_free);
    return town_world_create(&(weft_WorldDesc){
        .threads = 1, .user = &budget, .allocator = budget_allocate, .logger = ignore});
}

static void stop_counting(weft_World *world) {
    weft_world_destroy(world);
    json_set_alloc_funcs(malloc, free);
    assert_int_equal(budget.bytes, 0);
}

/* The file and the new world included. */
static double peak_over_size(const weft_Bytes *text, bool loads) {
    weft_World *world = counted_town();
    assert_int_equal(weft_load_memory(world, text->data, text->size, &error), loads);
    stop_counting(world);
    return (double)(text->size + budget.peak) / (double)text->size;
}

TEST(a_load_of_any_shape_takes_at_most_three_times_its_file) {
    const struct {
        void (*fill)(weft_World *, size_t);
        size_t count;
    } shapes[] = {{add_keys, 10000},     {add_ground, 150000}, {add_events, 50000},
                  {add_children, 30000}, {add_chain, 20000},   {add_free_indices, 100000}};
    for (size_t i = 0; i < sizeof shapes / sizeof *shapes; i++) {
        weft_World *world = empty_town();
        shapes[i].fill(world, shapes[i].count);
        weft_Bytes text = saved(world);
        assert_between(peak_over_size(&text, true), 1, 3);
        size_t late = text.size - text.size / 10;
        text.data[late + strcspn(text.data + late, ",")] = '"';
        assert_between(peak_over_size(&text, false), 1, 3);
        text.size = late;
        assert_between(peak_over_size(&text, false), 1, 3);
        weft_bytes_free(&text);
        weft_world_destroy(world);
    }
}

/* A page takes far more room than its line of the file, so this leaves the world out. */
TEST(a_long_list_of_pages_takes_little_beyond_the_world) {
    weft_Bytes text = {0};
    append(&text, "{\"storage\": {\"pages\": [", 1);
    append(&text, "{\"signature\": \"0\", \"rows\": [[0, 1], [2, 1]]},\n", 4000);
    append(&text, "null]}, \"entities\": [{\"id\": \"#0\"}]}", 1);
    weft_World *world = counted_town();
    size_t empty = budget.bytes;
    assert_true(weft_load_memory(world, text.data, text.size, &error));
    assert_in_range(budget.peak - budget.bytes, 0, empty + text.size);
    stop_counting(world);
    weft_bytes_free(&text);
}

TEST(a_large_scene_is_added_whole_or_not_at_all_and_without_its_tree) {
    enum { SACKS = 20000 };
    weft_Bytes text = {0};
    append(&text, "{\"buffers\": {\"unread\": [1]}, \"entities\": [", 1);
    append(&text, "{\"prefab\": \"Sack\", \"Ware\": {\"mass\": 2.5}, \"parent\": \"barn\"},\n",
           SACKS);
    append(&text, "{\"id\": \"barn\"}]}", 1);
    weft_World *world = counted_town();
    weft_Label barn = {"barn", {0, 0}};
    assert_true(weft_add_scene_text(world, text.data, &barn, 1, &error));
    assert_int_equal(weft_entity_count(world), SACKS + 1);
    assert_near(Ware_get(world, weft_first_child(world, barn.entity))->mass, 2.5, 0);
    /* The rehearsal's world is as large as the real one. */
    assert_in_range(budget.peak, 0, 2 * budget.bytes + text.size);
    replace_all(&text, "[1]", "[1,]");
    assert_false(weft_add_scene_text(world, text.data, NULL, 0, &error));
    assert_contains(error.message, "1:27: JSON allows no trailing comma");
    assert_int_equal(weft_entity_count(world), SACKS + 1);
    stop_counting(world);
    weft_bytes_free(&text);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(order_spacing_and_escapes_make_no_difference),
        cmocka_unit_test(a_mistake_is_placed_in_the_whole_file),
        cmocka_unit_test(a_mistake_of_syntax_is_reported_before_an_earlier_one_of_meaning),
        cmocka_unit_test(the_limit_on_nesting_counts_the_outer_brackets),
        cmocka_unit_test(mutated_files_fare_as_they_would_as_one_tree),
        cmocka_unit_test(a_migrator_sees_every_piece_of_a_file_that_is_json_and_none_of_another),
        cmocka_unit_test(a_load_of_any_shape_takes_at_most_three_times_its_file),
        cmocka_unit_test(a_long_list_of_pages_takes_little_beyond_the_world),
        cmocka_unit_test(a_large_scene_is_added_whole_or_not_at_all_and_without_its_tree),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
