/* Tweens: their values, their lives, and what they refuse. */
#include "fair.h"
#include "fair/jump.h"
#include "fair/note_ends.h"
#include "threading.h"
#include "worlds.h"

static weft_World *world;
static weft_Entity thing;
static Log warnings;

static void note_ends_system(note_ends_Row it) {
    *it.ends = (Ends){it.ends->count + 1, it.ends->tags * 10 + it.event->tag, it.event->target,
                      it.event->tween};
}

static void jump_system(jump_Row it) {
    weft_Tween tween = {"Position.y", .to = weft_tween_number(-5), .seconds = 9};
    weft_start_tween_later(it.outbox, it.entity, tween);
    tween.to.number = it.jumpy->height;
    tween.seconds = 0.1f;
    weft_start_tween_later(it.outbox, it.entity, tween);
}

static weft_World *new_world(int threads) {
    return fair_world_create(
        &(weft_WorldDesc){.threads = threads, .logger = append_to_log, .user = &warnings});
}

static int set_up(void **state) {
    (void)state;
    warnings = (Log){""};
    world = new_world(1);
    thing = weft_spawn(world);
    return !weft_Sprite_add(world, thing) || !Health_add(world, thing);
}

static int tear_down(void **state) {
    (void)state;
    bool sound = weft_world_validate(world, NULL) && !weft_failure(world);
    weft_world_destroy(world);
    return !sound;
}

static void step(int count) {
    while (count--) weft_step(world, 0.125f);
}

static float x(void) { return weft_Position_get(world, thing)->x; }
static uint32_t ends(void) { return Ends_get(world)->count; }

static weft_Tween tween_to(const char *field, double number) {
    weft_Tween tween = weft_Tween_default();
    snprintf(tween.field, sizeof tween.field, "%s", field);
    tween.to = weft_tween_number(number);
    return tween;
}

static weft_Entity start(weft_Tween tween) { return weft_start_tween(world, thing, tween); }

static double usual_curve(int family, double t) {
    const double pi = 3.14159265358979323846, u = 1 - t;
    const double bounce = u < 1 / 2.75     ? 7.5625 * u * u
                          : u < 2 / 2.75   ? 7.5625 * pow(u - 1.5 / 2.75, 2) + 0.75
                          : u < 2.5 / 2.75 ? 7.5625 * pow(u - 2.25 / 2.75, 2) + 0.9375
                                           : 7.5625 * pow(u - 2.625 / 2.75, 2) + 0.984375;
    const double curves[] = {1 - cos(t * pi / 2),
                             pow(t, 2),
                             pow(t, 3),
                             pow(t, 4),
                             pow(t, 5),
                             pow(2, 10 * t - 10),
                             1 - sqrt(1 - t * t),
                             2.70158 * pow(t, 3) - 1.70158 * t * t,
                             -pow(2, 10 * t - 10) * sin((t * 10 - 10.75) * 2 * pi / 3),
                             1 - bounce};
    return curves[family];
}

TEST(easings_are_the_usual_curves_with_exact_ends_and_fixed_bits) {
    uint64_t digest = 0;
    for (int ease = weft_Ease_in_sine; ease <= weft_Ease_in_out_bounce; ease++) {
        int family = (ease - 1) / 3, variant = (ease - 1) % 3;
        assert_true(weft_ease(ease, 0) == 0 && weft_ease(ease, 1) == 1);
        assert_true(weft_ease(ease, NAN) == 0 && weft_ease(ease, 7) == 1);
        for (int i = 1; i < 128; i++) {
            double t = i / 128.0;
            double usual = variant == 0   ? usual_curve(family, t)
                           : variant == 1 ? 1 - usual_curve(family, 1 - t)
                           : t < 0.5      ? usual_curve(family, 2 * t) / 2
                                          : 1 - usual_curve(family, 2 - 2 * t) / 2;
            float value = weft_ease(ease, (float)t);
            assert_near(value, usual, 0.001);
            uint32_t bits;
            memcpy(&bits, &value, sizeof bits);
            digest = weft_mix(digest + bits);
        }
    }
    assert_true(weft_ease(weft_Ease_linear, 0.3f) == 0.3f && weft_ease(200, 0.3f) == 0.3f);
    assert_int_equal(digest, 0x18865eaba382abe);
}

TEST(a_number_a_vector_and_a_colour_arrive_and_each_ends_once) {
    start(tween_to("Health.hp", 80));
    start((weft_Tween){"Position", .to = weft_tween_vector(8, -16), .seconds = 1});
    weft_Entity last =
        start((weft_Tween){"Sprite.tint", .to = weft_tween_color((weft_Color){55, 255, 5, 155}),
                           .seconds = 2, .ease = weft_Ease_in_quad, .tag = 3});
    step(4);
    assert_int_equal(Health_get(world, thing)->hp, 40);
    assert_true(x() == 4 && weft_Position_get(world, thing)->y == -8 && ends() == 0);
    step(4);
    assert_true(x() == 8 && ends() == 2);
    assert_memory_equal(&weft_Sprite_get(world, thing)->tint, (&(weft_Color){205, 255, 193, 230}),
                        4);
    step(20);
    assert_memory_equal(&weft_Sprite_get(world, thing)->tint, (&(weft_Color){55, 255, 5, 155}), 4);
    assert_true(ends() == 3 && Ends_get(world)->tags == 3 && weft_entity_count(world) == 1);
    assert_same_entity(Ends_get(world)->target, thing);
    assert_same_entity(Ends_get(world)->tween, last);
    assert_string_equal(warnings.text, "");
}

TEST(it_ends_in_the_step_that_its_seconds_say_at_any_rate) {
    for (int rate = 10; rate <= 240; rate += 10) {
        weft_Tween tween = tween_to("Position.x", rate);
        tween.seconds = 0.3f;
        tween.delay = 0.2f;
        weft_Entity running = start(tween);
        int steps = 0;
        for (; weft_alive(world, running); steps++) weft_step(world, 1.0f / (float)rate);
        assert_true(steps == rate / 2 && x() == (float)rate);
    }
}

TEST(passes_repeat_loop_and_run_backwards) {
    const struct {
        bool loop, back_and_forth;
        uint16_t repeat;
        const char *values;
    } cases[] = {{false, false, 0, "12222222"}, {true, false, 0, "10101010"},
                 {false, true, 0, "12100000"},  {true, true, 0, "12101210"},
                 {true, true, 3, "12101222"},   {false, false, 2, "10122222"}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        uint32_t before = ends();
        start((weft_Tween){"Position.x", weft_tween_number(0), weft_tween_number(2), 0.25f,
                           .loop = cases[i].loop, .back_and_forth = cases[i].back_and_forth,
                           .repeat = cases[i].repeat});
        for (const char *value = cases[i].values; *value; value++) {
            step(1);
            assert_near(x(), *value - '0', 0);
        }
        assert_int_equal(ends() - before, !cases[i].loop || cases[i].repeat);
    }
}

TEST(a_position_that_starts_over_does_not_glide_back) {
    step(1);
    start((weft_Tween){"Position.x", weft_tween_number(50), weft_tween_number(90), 0.25f,
                       .loop = true});
    assert_true(x() == 50 && !weft_LastPose_get(world, thing)->valid);
    for (int i = 1; i < 5; i++) {
        step(1);
        assert_int_equal(weft_LastPose_get(world, thing)->valid, i % 2);
    }
}

TEST(delays_make_a_sequence_whatever_the_order_and_the_step) {
    for (int steps = 1; steps <= 8; steps *= 8) {
        for (int i = 3; i > 0; i--) {
            weft_Tween tween = tween_to("Position.x", 10);
            tween.relative = true;
            tween.delay = (float)i - 1;
            tween.tag = (uint32_t)i;
            start(tween);
        }
        *Ends_mut(world) = (Ends){0};
        float before = x();
        for (int i = 0; i < steps; i++) weft_step(world, 4.0f / (float)steps);
        assert_true(x() == before + 30 && Ends_get(world)->tags == 123);
    }
}

TEST(a_tween_replaces_those_that_overlap_it_and_no_others) {
    weft_Entity both = start((weft_Tween){"Position", .to = weft_tween_vector(8, 8), .seconds = 1});
    weft_Entity hp = start(tween_to("Health.hp", 8));
    step(4);
    weft_Entity across = start(tween_to("weft.Position.x", 0));
    weft_Entity down = start(tween_to("Position.y", 12));
    assert_true(!weft_alive(world, both) && weft_alive(world, hp) && weft_alive(world, across));
    step(2);
    assert_true(x() == 3 && ends() == 0);
    weft_Tween waiting = tween_to("Position.x", 99);
    waiting.delay = 1;
    start(waiting);
    assert_int_equal(weft_stop_tweens(world, thing, "Position.x"), 2);
    assert_true(weft_alive(world, down));
    assert_int_equal(weft_stop_tweens(world, thing, NULL), 2);
    step(20);
    assert_true(x() == 3 && ends() == 0 && weft_entity_count(world) == 1);
}

TEST(a_relative_tween_keeps_what_else_moves_the_field) {
    thing = weft_spawn_at(world, Coin_prefab, weft_vec2(0, 100));
    step(4);
    assert_near(weft_Position_get(world, thing)->y, 96, 0);
    weft_Position_mut(world, thing)->y += 1000;
    step(12 + 16 * 100);
    assert_near(weft_Position_get(world, thing)->y, 1100, 0);
}

TEST(a_prefabs_tweens_start_at_from_and_only_an_empty_holder_goes) {
    weft_Spawn_emit(weft_outbox(world), (weft_Spawn){.prefab = Coin_prefab});
    step(1);
    thing = weft_next_entity(world, thing);
    assert_int_equal(weft_Sprite_get(world, thing)->tint.a, 0);
    step(4);
    assert_true(weft_Sprite_get(world, thing)->tint.a == 255 && Ends_get(world)->tags == 7);
    assert_true(weft_is_null(weft_first_child(world, thing)));
    assert_int_equal(weft_stop_tweens(world, thing, NULL), 1);
    assert_true(weft_alive(world, thing) && !weft_Tween_has(world, thing));

    thing = Coin_spawn(world);
    start(tween_to("Position.y", 50));
    assert_int_equal(weft_stop_tweens(world, thing, "Sprite.tint"), 1);
    step(8);
    assert_near(weft_Position_get(world, thing)->y, 50, 0);
}

TEST(a_tween_that_is_required_ends_once_and_stays_idle) {
    Pulsing_add(world, thing);
    weft_Tween_set(world, thing, tween_to("Position.x", 8));
    step(30);
    assert_true(x() == 8 && ends() == 1 && !*warnings.text);
}

TEST(integers_round_and_every_number_keeps_to_its_range) {
    const Numbers *numbers = Numbers_add(world, thing);
    start(tween_to("Numbers.small", -1000));
    start(tween_to("Numbers.huge", 1e30));
    start(tween_to("Numbers.wide", -1e30));
    start(tween_to("Numbers.exact", 0.1));
    start(tween_to("Health.hp", -5));
    start(tween_to("Health.armour", 3));
    start((weft_Tween){"Numbers.byte", .to = weft_tween_number(255), .seconds = 1,
                       .ease = weft_Ease_in_back});
    step(1);
    assert_true(numbers->small == -125 && numbers->byte == 0 && Health_get(world, thing)->hp == -1);
    step(7);
    numbers = Numbers_get(world, thing);
    assert_true(numbers->small == -128 && numbers->huge > UINT64_MAX - 4096);
    assert_true(numbers->wide == INT64_MIN && numbers->exact == 0.1);
    assert_true(Health_get(world, thing)->armour == 1);
}

TEST(a_key_is_found_wherever_a_tween_takes_it) {
    Cell_set(world, thing, (Cell){0, 0});
    start((weft_Tween){"Cell", .to = weft_tween_vector(8, -16), .seconds = 1});
    for (int i = 1; i <= 8; i++) {
        step(1);
        assert_same_entity(Cell_find(world, i, -2 * i), thing);
        assert_int_equal(Cell_count(world, i - 1, 2 - 2 * i), 0);
    }
}

TEST(a_singleton_needs_no_target) {
    weft_start_tween(world, weft_null_entity(), tween_to("Weather.rain", 80));
    step(4);
    weft_start_tween(world, weft_null_entity(), tween_to("Weather", 0));
    step(4);
    assert_true(Weather_get(world)->rain == 20);
    assert_int_equal(weft_stop_tweens(world, weft_null_entity(), "Weather.rain"), 1);
    assert_int_equal(weft_entity_count(world), 1);
}

TEST(it_stops_quietly_when_its_component_case_or_item_goes) {
    Worker_set(world, thing, (Worker){{.kind = Job_walk}, {.count = 2}});
    start(tween_to("Worker.job.walk.x", 8));
    start(tween_to("Worker.stops.1.y", 8));
    start(tween_to("Health.hp", 8));
    step(2);
    Worker *worker = Worker_mut(world, thing);
    assert_true(worker->job.walk.x == 2 && worker->stops.items[1].y == 2);
    worker->job = (Job){.kind = Job_sleep, .sleep = 77};
    worker->stops.count = 1;
    Health_remove(world, thing);
    step(1);
    assert_true(Worker_get(world, thing)->job.sleep == 77 && weft_entity_count(world) == 1);
    assert_true(ends() == 0 && !*warnings.text);
}

TEST(a_dead_targets_tween_never_reaches_the_heir_of_its_index) {
    weft_Entity dead = thing;
    start(tween_to("Position.x", 8));
    weft_destroy(world, thing);
    weft_Position_add(world, thing = weft_spawn(world));
    assert_int_equal(thing.index, dead.index);
    assert_true(weft_is_null(weft_start_tween(world, dead, tween_to("Position.x", 8))));
    step(9);
    assert_true(x() == 0 && ends() == 0 && weft_entity_count(world) == 1 && !*warnings.text);
}

TEST(it_can_destroy_its_target_with_the_family) {
    thing = Coin_spawn(world);
    start((weft_Tween){"Position.x", .seconds = 0.25f, .destroys_target = true});
    step(2);
    assert_true(!weft_alive(world, thing) && weft_entity_count(world) == 1 && ends() == 1);
}

TEST(a_pause_holds_all_but_those_that_ignore_it) {
    weft_Tween menu = tween_to("Health.hp", 8);
    menu.ignores_pause = true;
    start(menu);
    start(tween_to("Position.x", 8));
    step(2);
    weft_Time_mut(world)->paused = true;
    step(4);
    assert_true(x() == 2 && Health_get(world, thing)->hp == 6);
    weft_Time_mut(world)->paused = false;
    step(1);
    assert_true(x() == 3);
}

TEST(a_child_is_tweened_by_its_local_transform) {
    weft_Entity parent = weft_spawn_at(world, Coin_prefab, weft_vec2(100, 0));
    weft_LocalTransform_set(world, thing, (weft_LocalTransform){0, 0, 1});
    weft_set_parent(world, thing, parent);
    start((weft_Tween){"LocalTransform", .to = weft_tween_vector(8, 0), .seconds = 1});
    step(3);
    assert_true(x() == 103 && weft_Rotation_get(world, thing)->angle == 1);
}

TEST(what_cannot_work_is_refused_with_its_cause_once) {
    static const char *const cases[][2] = {
        {"Postion.x",
         "cannot tween 'Postion.x', on entity #0: no component or singleton is called"},
        {"", "no component or singleton is called ''"},
        {"Sprite.tint.q", "'Sprite.tint' has no field 'q'"},
        {"Health.hp.x", "'Health.hp' has no field 'x'"},
        {"Health.", "has no field ''"},
        {"Health.name", "'Health.name' is not a number, a vector or a color"},
        {"Hidden", "'Hidden' is not a number"},
        {"Position", "it is a vector, and the tween's 'to' is a number"},
        {"Worker.stops.99999999999", "'stops' needs an index from 0 to 3"},
        {"Worker.stops.2.x", "is not there"},
        {"Menu.slide", "'Menu' is local"},
        {"Screen.size.x", "'Screen' is input"},
        {"Glow.amount", "'Glow' is not saved"},
        {"Numbers.note", "'note' is not saved"},
        {"Cell.x", "the target has no Cell"}};
    Worker_add(world, thing);
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        warnings = (Log){""};
        assert_true(weft_is_null(start(tween_to(cases[i][0], 1))));
        assert_contains(warnings.text, cases[i][1]);
        warnings = (Log){""};
        weft_start_tween_later(weft_outbox(world), thing, tween_to(cases[i][0], 1));
        step(1);
        assert_true(ends() == i + 1 && weft_entity_count(world) == 1 && !*warnings.text);
    }
    weft_Tween broken = tween_to("Position.x", NAN);
    assert_true(weft_is_null(start(broken)));
    broken = tween_to("Position.x", 1);
    broken.seconds = -1;
    assert_true(weft_is_null(start(broken)));
    memset(broken.field, 'A', sizeof broken.field);
    assert_true(weft_is_null(start(broken)));
    assert_contains(warnings.text, "'to' is not finite");
    assert_contains(warnings.text, "times must be finite");
    assert_contains(warnings.text, "over 95 bytes");
}

TEST(a_json_save_reads_like_the_call) {
    start((weft_Tween){"Sprite.tint.a", .to = weft_tween_number(9), .seconds = 2,
                       .ease = weft_Ease_out_back});
    weft_Bytes json = {0};
    assert_true(weft_save_memory(world, WEFT_JSON, &json, NULL));
    char *text = present(calloc(json.size + 1, 1));
    memcpy(text, json.data, json.size);
    assert_contains(text, "\"field\": \"Sprite.tint.a\"");
    assert_contains(text, "\"to\": {\"number\": 9}");
    assert_contains(text, "\"ease\": \"out_back\"");
    free(text);
    weft_bytes_free(&json);
}

static void meddle(weft_World *in, weft_Entity *things, size_t count) {
    static const char *const fields[] = {"Position.x", "Sprite.tint.g", "Cell.y", "Weather.rain"};
    weft_Random random = weft_random(in, weft_null_entity(), 0);
    weft_Entity *chosen = &things[weft_random_below(&random, (uint32_t)count)];
    uint32_t dice = weft_random_below(&random, 1 << 16);
    if (dice % 11 == 0) weft_destroy(in, *chosen);
    if (dice % 13 == 0) weft_stop_tweens(in, *chosen, NULL);
    weft_Time_mut(in)->paused = dice % 17 == 0;
    if (!weft_alive(in, *chosen)) Cell_set(in, *chosen = Coin_spawn(in), (Cell){0, 0});
    weft_Tween tween = tween_to(fields[dice % 4], dice % 200);
    tween.delay = (float)(dice % 3) / 10;
    tween.ease = (weft_Ease)(dice % 31);
    tween.seconds = 0.3f;
    tween.relative = dice & 16;
    tween.back_and_forth = dice & 32;
    tween.destroys_target = dice % 19 == 0;
    weft_start_tween(in, *chosen, tween);
    weft_step(in, 1.0f / 60);
}

TEST(a_world_goes_on_alike_after_any_save_or_restore) {
    weft_Entity things[8] = {{0}}, copies[8] = {{0}};
    weft_World *copy = new_world(1);
    for (uint32_t i = 0; i < 600; i++) {
        if (i % 7 == 0) copy_world(world, i % 3, copy);
        meddle(world, things, 8);
        meddle(copy, copies, 8);
        assert_same_worlds(world, copy);
    }
    assert_true(ends() > 100 && !*warnings.text);
    weft_world_destroy(copy);
}

TEST(a_rollback_repeats_the_same_steps) {
    weft_Entity things[8] = {{0}}, kept[8];
    weft_Snapshot *snapshot = weft_snapshot_create();
    for (int round = 0; round < 40; round++) {
        assert_true(weft_snapshot_take(snapshot, world));
        memcpy(kept, things, sizeof kept);
        for (int i = 0; i < 9; i++) meddle(world, things, 8);
        uint64_t hash = weft_world_hash(world);
        assert_true(weft_snapshot_restore(snapshot, world));
        memcpy(things, kept, sizeof kept);
        for (int i = 0; i < 9; i++) meddle(world, things, 8);
        assert_int_equal(weft_world_hash(world), hash);
    }
    weft_snapshot_destroy(snapshot);
}

TEST(parallel_systems_start_them_in_the_order_of_one_thread) {
    weft_World *worlds[] = {new_world(1), new_world(4)};
    weft_Entity last = {0};
    for (int w = 0; w < 2; w++) {
        for (int i = 0; i < 3000; i++) {
            weft_Position_add(worlds[w], last = weft_spawn(worlds[w]));
            Jumpy_set(worlds[w], last, (Jumpy){(float)i});
        }
        for (int i = 0; i < 14; i++) {
            insist_on_threads(worlds[w]);
            weft_step(worlds[w], 1.0f / 60);
        }
    }
    assert_same_worlds(worlds[0], worlds[1]);
    assert_true(weft_Position_get(worlds[1], last)->y == 2999 &&
                Ends_get(worlds[1])->count == 6000);
    for (int w = 0; w < 2; w++) weft_world_destroy(worlds[w]);
}

#define AFRESH(test) cmocka_unit_test_setup_teardown(test, set_up, tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        AFRESH(easings_are_the_usual_curves_with_exact_ends_and_fixed_bits),
        AFRESH(a_number_a_vector_and_a_colour_arrive_and_each_ends_once),
        AFRESH(it_ends_in_the_step_that_its_seconds_say_at_any_rate),
        AFRESH(passes_repeat_loop_and_run_backwards),
        AFRESH(a_position_that_starts_over_does_not_glide_back),
        AFRESH(delays_make_a_sequence_whatever_the_order_and_the_step),
        AFRESH(a_tween_replaces_those_that_overlap_it_and_no_others),
        AFRESH(a_relative_tween_keeps_what_else_moves_the_field),
        AFRESH(a_prefabs_tweens_start_at_from_and_only_an_empty_holder_goes),
        AFRESH(a_tween_that_is_required_ends_once_and_stays_idle),
        AFRESH(integers_round_and_every_number_keeps_to_its_range),
        AFRESH(a_key_is_found_wherever_a_tween_takes_it),
        AFRESH(a_singleton_needs_no_target),
        AFRESH(it_stops_quietly_when_its_component_case_or_item_goes),
        AFRESH(a_dead_targets_tween_never_reaches_the_heir_of_its_index),
        AFRESH(it_can_destroy_its_target_with_the_family),
        AFRESH(a_pause_holds_all_but_those_that_ignore_it),
        AFRESH(a_child_is_tweened_by_its_local_transform),
        AFRESH(what_cannot_work_is_refused_with_its_cause_once),
        AFRESH(a_json_save_reads_like_the_call),
        AFRESH(a_world_goes_on_alike_after_any_save_or_restore),
        AFRESH(a_rollback_repeats_the_same_steps),
        AFRESH(parallel_systems_start_them_in_the_order_of_one_thread),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
