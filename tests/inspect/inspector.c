/* The inspector's time, picking, search and editing. */
#include "driver.h"
#include "physics/services.h"
#include "plain.h"
#include "workshop.h"

static weft_Entity ball, floor_entity;

static weft_World *create_scene(void) {
    weft_World *scene = workshop_world_create(&(weft_WorldDesc){.threads = 1});
    weft_Physics_mut(scene)->gravity.y = 500;
    floor_entity = weft_spawn_prefab(scene, Floor_prefab);
    ball = weft_spawn_at(scene, Ball_prefab, (weft_Vec2){100, 100});
    weft_spawn_prefab(scene, Tower_prefab);
    return scene;
}

static int create_world(void **state) {
    (void)state;
    return begin(create_scene());
}

static const char *const TAB_LABELS[] = {"Entities", "Singletons", "Systems"};

static void show_every_overlay(void) {
    click_on("Colliders");
    click_on("Contacts");
    click_on("Grid");
    assert_true(inspector->overlays[0] && inspector->overlays[1] && inspector->overlays[2]);
}

static void click_ball(void) { click(100, weft_Position_get(world, ball)->y); }

TEST(while_closed_it_draws_nothing_keeps_nothing_and_takes_no_input) {
    assert_false(press(weft_Control_f5));
    assert_false(press(weft_Control_mouse_left));
    assert_int_equal(frame(), 0);
    assert_int_equal(weft_step_count(world), 3);
    assert_int_equal(inspector->history.bytes, 0);
}

TEST(looking_and_rewinding_do_not_change_the_run) {
    press(weft_Control_f12);
    show_every_overlay();
    for (int i = 0; i < 90; i++) click_on(TAB_LABELS[i % TABS]);
    for (int i = 0; i < 60; i++) press(weft_Control_f6);
    click_ball();
    press(weft_Control_f5);
    frames(100);
    weft_World *untouched = create_scene();
    while (weft_step_count(untouched) < weft_step_count(world)) weft_step(untouched, 0.02f);
    assert_int_equal(weft_world_hash(world), weft_world_hash(untouched));
    weft_world_destroy(untouched);
}

TEST(back_and_step_move_through_the_past_and_then_beyond_it) {
    press(weft_Control_f12);
    frames(9);
    uint64_t tenth = weft_world_hash(world);
    press(weft_Control_f6);
    weft_Position_mut(world, ball); /* as a game's each_frame hook may */
    press(weft_Control_f6);
    frames(3);
    assert_int_equal(weft_step_count(world), 8);
    press(weft_Control_f7);
    press(weft_Control_f7);
    assert_int_equal(weft_world_hash(world), tenth);
    press(weft_Control_f7);
    frames(3);
    assert_int_equal(weft_step_count(world), 11);
    const weftp_UiNode *timeline = find("<") + 1;
    click(timeline->at[0] + 1, timeline->at[1] + 1);
    assert_int_equal(weft_step_count(world), 1);
}

TEST(slow_motion_and_pause_end_when_it_closes) {
    press(weft_Control_f12);
    press(weft_Control_f8);
    press(weft_Control_f8);
    uint64_t before = weft_step_count(world);
    frames(40);
    assert_in_range(weft_step_count(world) - before, 9, 11);
    press(weft_Control_f5);
    press(weft_Control_f12);
    assert_false(weft_app_paused(&app));
    assert_true(weft_app_time_scale(&app) == 1);
    assert_int_equal(inspector->history.bytes, 0);
}

TEST(a_click_picks_the_smallest_entity_then_the_next) {
    *weft_Position_mut(world, ball) = (weft_Position){100, 310};
    weft_Sensor_add(world, ball);
    open_paused();
    click_ball();
    assert_true(weft_same(inspector->selected, ball));
    click_ball();
    assert_true(weft_same(inspector->selected, floor_entity));
    click(100, 600);
    assert_true(weft_is_null(inspector->selected));
}

TEST(picking_goes_through_the_camera) {
    weft_Entity camera = weft_spawn(world);
    weft_Camera_add(world, camera)->zoom = 4;
    open_paused();
    const weft_Position *at = weft_Position_get(world, ball);
    *weft_Position_mut(world, camera) = (weft_Position){at->x + 50, at->y};
    frame();
    click(400 - 4 * 50 + 4 * 9, 600);
    assert_true(weft_same(inspector->selected, ball));
}

TEST(the_search_matches_names_components_and_indices) {
    static const struct {
        const char *query;
        size_t found;
    } cases[] = {{"", 4}, {"red", 1}, {"collider", 2}, {"health route", 1}, {"#1", 1}, {"zz", 0}};
    open_paused();
    click_node(box_of(NULL));
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        type(cases[i].query);
        assert_int_equal(inspector->listing.entities.count, cases[i].found);
        for (size_t n = strlen(cases[i].query); n--;) assert_true(press(weft_Control_backspace));
    }
    type("BALL");
    press(weft_Control_enter);
    assert_true(weft_same(inspector->selected, ball));
    assert_false(press(weft_Control_w));
}

TEST(a_field_is_typed_or_dragged_and_back_undoes_it) {
    open_paused();
    click_ball();
    enter("radius", "25");
    assert_true(weft_CircleCollider_get(world, ball)->radius == 25);
    weft_Rect area = seen_part(box_of("radius"));
    mouse(WEFT_RAW_DOWN, area.x + 2, area.y + 2);
    mouse(WEFT_RAW_MOVE, area.x + 52, area.y + 2);
    mouse(WEFT_RAW_UP, area.x + 52, area.y + 2);
    frame();
    assert_true(weft_CircleCollider_get(world, ball)->radius == 30);
    press(weft_Control_f6);
    assert_true(weft_CircleCollider_get(world, ball)->radius == 10);
}

TEST(tab_sets_a_value_and_goes_on_and_the_arrows_step_one) {
    open_paused();
    click_ball();
    click_node(box_of("offset") + 1);
    type("40");
    send(&(weft_RawEvent){WEFT_RAW_DOWN, weft_Control_tab, .shift = true});
    type("7");
    assert_true(weftp_inspector.is_typing(inspector, NULL));
    press(weft_Control_enter);
    assert_false(weftp_inspector.is_typing(inspector, NULL));
    const weft_CircleCollider *collider = weft_CircleCollider_get(world, ball);
    assert_true(collider->offset.x == 7 && collider->offset.y == 40);
    click_node(box_of("offset"));
    press(weft_Control_up);
    press(weft_Control_up);
    type("99");
    press(weft_Control_escape);
    assert_true(collider->offset.x == 9);
}

TEST(a_recording_holds_edits_and_rewinds) {
    const char *path = "inspector test.replay";
    recorder = weft_recorder_open(world, path, NULL);
    press(weft_Control_f12);
    frames(10);
    press(weft_Control_f6);
    press(weft_Control_f5);
    click_ball();
    enter("gravity_scale", "-2");
    frames(10);
    assert_true(weft_recorder_close(recorder, NULL));
    recorder = NULL;
    weft_World *again = workshop_world_create(NULL);
    weft_Replay *replay = weft_replay_open(again, path, NULL);
    while (weft_replay_step(replay, again, NULL) == WEFT_REPLAY_PLAYING) continue;
    assert_true(weft_Body_get(again, ball)->gravity_scale == -2);
    assert_int_equal(weft_world_hash(again), weft_world_hash(world));
    weft_replay_close(replay);
    weft_world_destroy(again);
    remove(path);
}

TEST(a_replay_can_be_stepped_but_not_changed) {
    app.source.dictated = true;
    open_paused();
    press(weft_Control_f7);
    click_ball();
    uint64_t hash = weft_world_hash(world);
    enter("radius", "25");
    assert_string_equal(inspector->complaint.message, "A replay cannot be edited or rewound");
    press(weft_Control_f6);
    assert_string_equal(inspector->complaint.message, "A replay cannot be edited or rewound");
    assert_int_equal(weft_step_count(world), 2);
    assert_int_equal(weft_world_hash(world), hash);
}

static void count_cell_of_ball(void *context, weft_Rect cell, bool moving) {
    const weft_Position *at = weft_Position_get(world, ball);
    *(int *)context += moving && weftp_rect_holds((weft_Rect){cell.x - 2, cell.y - 2,
                                                              cell.width + 4, cell.height + 4},
                                                  (weft_Vec2){at->x - 10, at->y - 10});
}

TEST(each_overlay_draws_something) {
    frames(55);
    open_paused();
    for (int i = 0; i < OVERLAYS; i++) {
        inspector->timing.frame_count = 0;
        size_t without = frame();
        inspector->overlays[i] = true;
        inspector->timing.frame_count = 0;
        assert_true(frame() > without);
    }
    int cells = 0;
    weftp_physics_of(world)->visit_cells(world, count_cell_of_ball, &cells);
    assert_int_equal(cells, 1);
}

static bool has_hue(uint32_t packed, weft_Color color) {
    return packed == weftp_premultiply(color.r, color.g, color.b, packed >> 24);
}

/* Whether the collider overlay paints a point in a colour, however faintly. */
static bool shows(float x, float y, weft_Color color) {
    inspector->overlays[SHOW_COLLIDERS] = true;
    weftp_Frame drawn = picture();
    for (const weftp_Quad *quad = drawn.quads; quad < drawn.quads + drawn.count; quad++) {
        int left = 0, right = 0;
        for (int i = 0; i < 4; i++) {
            int next = (i + 1) % 4;
            float side = (quad->x[next] - quad->x[i]) * (y - quad->y[i]) -
                         (quad->y[next] - quad->y[i]) * (x - quad->x[i]);
            left += side < 0;
            right += side > 0;
        }
        if ((left == 0) != (right == 0) && has_hue(quad->color, color)) return true;
    }
    return false;
}

static weft_Entity spawn_turned(float x, float y, float angle) {
    weft_Entity entity = weft_spawn(world);
    weft_Position_set(world, entity, (weft_Position){x, y});
    weft_Rotation_set(world, entity, (weft_Rotation){angle});
    return entity;
}

TEST(a_capsule_is_drawn_and_picked_with_round_ends) {
    open_paused();
    weft_Entity capsule = spawn_turned(200, 600, WEFT_PI / 2);
    weft_CapsuleCollider_set(world, capsule, (weft_CapsuleCollider){.radius = 20, .height = 120});
    assert_true(shows(200, 580.25f, BLUE));
    assert_true(shows(254, 614, BLUE));
    assert_false(shows(259.75f, 619.75f, BLUE));
    assert_true(weft_same(weftp_pick(inspector, weft_vec2(255, 600)), capsule));
    assert_true(weft_is_null(weftp_pick(inspector, weft_vec2(258, 618))));
}

TEST(a_chain_is_drawn_and_picked_along_its_segments) {
    open_paused();
    weft_Entity entity = spawn_turned(100, 600, 0);
    weft_ChainCollider chain = {.points = {.items = {{0, 0}, {100, 0}, {100, 100}}, .count = 3},
                                .offset = {0, 10}};
    weft_ChainCollider_set(world, entity, chain);
    assert_true(shows(150, 610, BLUE) && shows(200, 660, BLUE));
    assert_false(shows(150, 660, BLUE));
    assert_true(weft_same(weftp_pick(inspector, weft_vec2(203, 660)), entity));
    assert_true(weft_is_null(weftp_pick(inspector, weft_vec2(150, 660))));
    weft_ChainCollider_mut(world, entity)->loop = true;
    assert_true(shows(150, 660, BLUE));
}

TEST(a_concave_polygon_shows_where_it_is_cut) {
    open_paused();
    weft_PolygonCollider dart = {
        .points = {.items = {{0, -60}, {50, 40}, {0, 0}, {-50, 40}}, .count = 4}};
    weft_Entity entity = spawn_turned(200, 600, 0);
    weft_PolygonCollider_set(world, entity, dart);
    assert_true(shows(200.25f, 570, BLUE));
    weft_PolygonCollider_mut(world, entity)->points.items[2].y = 60;
    assert_false(shows(200.25f, 570, BLUE));
}

TEST(a_part_has_the_colour_of_its_body) {
    weft_Entity part = weft_spawn(world);
    weft_set_parent(world, part, ball);
    weft_Part_add(world, part);
    weft_LocalTransform_mut(world, part)->x = 100;
    weft_BoxCollider_add(world, part);
    open_paused();
    assert_true(shows(215.75f, weft_Position_get(world, part)->y, GREEN));
}

TEST(a_joint_shows_its_anchors_until_a_body_is_gone) {
    const weft_Color orange = {255, 160, 60, 255};
    open_paused();
    weft_Entity body = spawn_turned(200, 600, WEFT_PI / 2);
    weft_DistanceJoint rod = {.a = body, .anchor_a = {40, 0}, .anchor_b = {300, 640}};
    weft_DistanceJoint_set(world, weft_spawn(world), rod);
    assert_true(shows(200, 620, orange));
    assert_true(shows(250, 640, orange));
    assert_true(shows(300 + 2.5f * inspector->point, 640, orange));
    weft_destroy(world, body);
    assert_false(shows(250, 640, orange));
}

TEST(systems_are_profiled_only_while_their_tab_shows) {
    press(weft_Control_f12);
    assert_false(world->host->profiling);
    click_on("Systems");
    frames(20);
    assert_true(inspector->timing.systems[0].seconds > 0);
    assert_true(inspector->timing.systems[0].seconds >= inspector->timing.systems[1].seconds);
    press(weft_Control_f12);
    assert_false(world->host->profiling);
}

TEST(it_works_in_a_game_with_no_standard_module) {
    destroy_world(NULL);
    begin(plain_world_create(NULL));
    weft_Entity thing = weft_spawn_prefab(world, plain_Thing_prefab);
    open_paused();
    show_every_overlay();
    click(103, 98);
    enter("slots", "1");
    enter("amount", "8");
    click_beside("enabled", "false");
    assert_int_equal(plain_Gadget_get(world, thing)->slots.items[0].amount, 8);
    assert_true(plain_Gadget_get(world, thing)->enabled);
    click_on("Singletons");
    enter("lives", "6");
    assert_string_equal(inspector->complaint.message, "lives must be at most 5");
    press(weft_Control_backspace);
    type("5");
    press(weft_Control_enter);
    assert_int_equal(plain_Rules_get(world)->lives, 5);
}

TEST(random_input_leaves_a_world_that_can_be_saved) {
    static const uint32_t keys[] = {weft_Control_f5,   weft_Control_f6,       weft_Control_f7,
                                    weft_Control_tab,  weft_Control_enter,    weft_Control_up,
                                    weft_Control_down, weft_Control_backspace};
    static const char *const texts[] = {"-1", "0", "nan", "1e30", "#1", "é", "65535"};
    weft_Random random = weft_random(world, ball, 7);
    press(weft_Control_f12);
    for (int i = 0; i < 1500; i++) {
        weft_Vec2 at = random_widget(&random, NULL);
        mouse(WEFT_RAW_DOWN, at.x, at.y);
        mouse(WEFT_RAW_MOVE, at.x + weft_random_range(&random, -9, 9), at.y);
        mouse(WEFT_RAW_UP, at.x, at.y);
        type(texts[i % 7]);
        press(keys[(int)weft_random_range(&random, 0, 7.9f)]);
    }
    weft_Bytes saved = {0};
    assert_true(weft_save_memory(world, WEFT_BINARY, &saved, NULL));
    assert_true(weft_load_memory(world, saved.data, saved.size, NULL));
    weft_bytes_free(&saved);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_A_WORLD(while_closed_it_draws_nothing_keeps_nothing_and_takes_no_input),
        IN_A_WORLD(looking_and_rewinding_do_not_change_the_run),
        IN_A_WORLD(back_and_step_move_through_the_past_and_then_beyond_it),
        IN_A_WORLD(slow_motion_and_pause_end_when_it_closes),
        IN_A_WORLD(a_click_picks_the_smallest_entity_then_the_next),
        IN_A_WORLD(picking_goes_through_the_camera),
        IN_A_WORLD(the_search_matches_names_components_and_indices),
        IN_A_WORLD(a_field_is_typed_or_dragged_and_back_undoes_it),
        IN_A_WORLD(tab_sets_a_value_and_goes_on_and_the_arrows_step_one),
        IN_A_WORLD(a_recording_holds_edits_and_rewinds),
        IN_A_WORLD(a_replay_can_be_stepped_but_not_changed),
        IN_A_WORLD(each_overlay_draws_something),
        IN_A_WORLD(a_capsule_is_drawn_and_picked_with_round_ends),
        IN_A_WORLD(a_chain_is_drawn_and_picked_along_its_segments),
        IN_A_WORLD(a_concave_polygon_shows_where_it_is_cut),
        IN_A_WORLD(a_part_has_the_colour_of_its_body),
        IN_A_WORLD(a_joint_shows_its_anchors_until_a_body_is_gone),
        IN_A_WORLD(systems_are_profiled_only_while_their_tab_shows),
        IN_A_WORLD(it_works_in_a_game_with_no_standard_module),
        IN_A_WORLD(random_input_leaves_a_world_that_can_be_saved),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
