/* The order, the looks and the motion of parents and children. */
#include <math.h>

#include <weft/save.h>

#include "core/core.h"
#include "staging.h"

static weft_Entity knight, other;

static weft_Entity sword_of(weft_Entity owner) {
    return weft_first_child(world, weft_first_child(world, owner));
}

static void reload(weft_Format format) {
    weft_Bytes bytes = {0};
    assert_true(weft_save_memory(world, format, &bytes, NULL));
    assert_true(weft_load_memory(world, bytes.data, bytes.size, NULL));
    weft_bytes_free(&bytes);
}

static void scramble_free_indices(weft_Random *random) {
    weft_Entity spares[8];
    for (int i = 0; i < 8; i++) spares[i] = weft_spawn(world);
    uint32_t first = weft_random_below(random, 8), stride = 1 + 2 * weft_random_below(random, 4);
    for (uint32_t i = 0; i < 8; i++) weft_destroy(world, spares[(first + i * stride) % 8]);
}

/* ---- Order ---- */

enum { MOST = 60 };

/* The entities that live, oldest first. */
typedef struct Cast {
    weft_Entity members[MOST];
    int count;
} Cast;

static void enlist(Cast *cast, weft_Entity entity) {
    weft_BoxShape_add(world, entity)->color = (weft_Color){1, 0, (uint8_t)entity.index, 255};
    cast->members[cast->count++] = entity;
}

static void assert_drawn_by_age_and_hierarchy(const Cast *cast) {
    shoot(&studio, world, 1, 1);
    assert_int_equal(studio.frame.count, cast->count);
    const uint32_t *order = studio.frame.order;
    for (int i = 0; i < cast->count; i++) {
        weft_Entity root = cast->members[i];
        if (!weft_is_null(weft_parent(world, root))) continue;
        for (weft_Entity member = root; !weft_is_null(member);
             member = weft_next_descendant(world, root, member))
            assert_int_equal(studio.frame.quads[*order++].color & 255, member.index);
    }
}

static void edit_at_random(Cast *cast, weft_Random *random) {
    weft_Entity a = cast->members[weft_random_below(random, (uint32_t)cast->count + 1)];
    weft_Entity b = cast->members[weft_random_below(random, (uint32_t)cast->count + 1)], many[3];
    switch (weft_random_below(random, cast->count < MOST - 4 ? 9 : 5)) {
    case 0: weft_destroy(world, a); break;
    case 1: weft_set_parent(world, a, weft_alive(world, b) ? b : weft_null_entity()); break;
    case 2: step(1); break;
    case 3: reload(weft_random_below(random, 2) ? WEFT_JSON : WEFT_BINARY); break;
    case 4: scramble_free_indices(random); break;
    case 5: enlist(cast, weft_spawn(world)); break;
    case 6: enlist(cast, Red_spawn(world)); break;
    case 7: enlist(cast, weft_spawn_prefab(world, Green_prefab)); break;
    default:
        assert_true(Red_spawn_many(world, 3, many));
        for (int i = 0; i < 3; i++) enlist(cast, many[i]);
    }
    int kept = 0;
    for (int i = 0; i < cast->count; i++)
        if (weft_alive(world, cast->members[i])) cast->members[kept++] = cast->members[i];
    cast->count = kept;
}

TEST(ties_go_by_age_and_hierarchy_through_edits_loads_and_restores) {
    weft_Snapshot *snapshot = weft_snapshot_create();
    for (uint64_t seed = 1; seed <= 20; seed++) {
        start_over();
        weft_Random random = {seed};
        Cast cast = {0}, kept = cast;
        weft_snapshot_take(snapshot, world);
        for (int round = 1; round <= 200; round++) {
            edit_at_random(&cast, &random);
            if (round % 30 == 0) weft_snapshot_take(snapshot, world), kept = cast;
            if (round % 37 == 0) weft_snapshot_restore(snapshot, world), cast = kept;
            assert_drawn_by_age_and_hierarchy(&cast);
        }
    }
    weft_snapshot_destroy(snapshot);
}

TEST(a_prefabs_child_covers_it_whatever_indices_were_free) {
    weft_Random random = {2};
    for (int round = 0; round < 20; round++) {
        scramble_free_indices(&random);
        knight = weft_spawn_at(world, Knight_prefab, (weft_Vec2){50, 50});
        assert_int_equal(colour_at(50, 50), GREEN);
        weft_destroy(world, knight);
    }
}

TEST(a_root_that_is_not_drawn_has_the_place_of_its_oldest_descendant) {
    weft_Entity root = weft_spawn(world), old = Red_spawn(world), young = Green_spawn(world);
    weft_set_parent(world, Red_spawn(world), root);
    assert_int_equal(colour_at(0, 0), RED);
    weft_set_parent(world, old, root);
    assert_int_equal(colour_at(0, 0), GREEN);
    weft_set_parent(world, young, old);
    assert_int_equal(colour_at(0, 0), GREEN);
}

TEST(setting_the_order_to_zero_brings_an_entity_to_the_front) {
    weft_Entity red = Red_spawn(world);
    Green_spawn(world);
    weft_DrawOrder_set(world, red, (weft_DrawOrder){0});
    assert_int_equal(colour_at(0, 0), RED);
}

TEST(entities_saved_without_an_order_go_by_index_and_behind_new_ones) {
    weft_Entity green = Green_spawn(world), red = Red_spawn(world);
    weft_DrawOrder_mut(world, green)->number = weft_DrawOrder_mut(world, red)->number = 0;
    reload(WEFT_BINARY);
    assert_int_equal(colour_at(0, 0), RED);
    weft_destroy(world, green);
    assert_int_equal(Green_spawn(world).index, green.index);
    assert_int_equal(colour_at(0, 0), GREEN);
}

/* ---- Gliding ---- */

static void spawn_placed(void) {
    other = weft_spawn_at(world, Knight_prefab, (weft_Vec2){100, 50});
}

static void spawn_and_write(void) {
    other = Knight_spawn(world);
    weft_Position_set(world, other, (weft_Position){100, 50});
}

static void replace_placed(void) { weft_destroy(world, knight), spawn_placed(); }
static void replace_and_write(void) { weft_destroy(world, knight), spawn_and_write(); }

static void teleport(void) {
    weft_Position_set(world, knight, (weft_Position){100, 50});
    weft_LastPose_mut(world, knight)->valid = false;
}

static void teleport_and_follow(void) { teleport(), weft_follow_parents(world); }

static void hand_over(void) {
    weft_set_parent(world, sword_of(knight), other);
    weft_LocalTransform_mut(world, weft_first_child(world, other))->x = 12;
}

TEST(a_child_is_drawn_with_its_parent_however_and_whenever_that_got_there) {
    Action *const ways[] = {replace_placed, replace_and_write, teleport, teleport_and_follow,
                            hand_over};
    studio.desc.alpha = 0.25f;
    for (size_t way = 0; way < sizeof ways / sizeof *ways; way++) {
        for (Moment moment = BETWEEN_STEPS; moment < MOMENTS; moment++) {
            for (int unseen_steps = 0; unseen_steps < 2; unseen_steps++) {
                start_over();
                knight = weft_spawn_at(world, Knight_prefab, (weft_Vec2){20, 20});
                other = weft_spawn_at(world, Red_prefab, (weft_Vec2){100, 50});
                step(3);
                do_at(moment, ways[way]);
                step(unseen_steps);
                for (int frame = 0; frame < 3; frame++, step(1)) {
                    weft_Vec2 sword = find_colour(BLUE);
                    if (sword.x != 110 || sword.y != 48)
                        fail_msg("way %zu, moment %d: at %g, %g", way, moment, sword.x, sword.y);
                }
            }
        }
    }
}

TEST(a_teleport_leaves_no_descendant_a_last_pose_to_glide_from) {
    for (Moment moment = BETWEEN_STEPS; moment <= IN_UPDATE; moment++) {
        knight = Knight_spawn(world);
        step(3);
        do_at(moment, teleport);
        step(moment == BETWEEN_STEPS);
        assert_false(weft_LastPose_get(world, sword_of(knight))->valid);
        step(1);
        assert_true(weft_LastPose_get(world, sword_of(knight))->valid);
    }
}

static void walk(void) { weft_Position_mut(world, knight)->x += 16; }
static void thrust(void) { weft_LocalTransform_mut(world, sword_of(knight))->x += 16; }
static void turn_round(void) { weft_Mirrored_add(world, knight); }

TEST(a_child_glides_with_its_parent_and_by_its_own_transform_but_not_into_a_mirror) {
    knight = weft_spawn_at(world, Knight_prefab, (weft_Vec2){50, 50});
    studio.desc.alpha = 0.25f;
    step(2);
    do_at(IN_UPDATE, walk);
    assert_true(find_colour(RED).x == 46 && find_colour(BLUE).x == 64);
    do_at(IN_UPDATE, thrust);
    assert_true(find_colour(RED).x == 58 && find_colour(BLUE).x == 80);
    do_at(IN_UPDATE, turn_round);
    assert_true(find_colour(BLUE).x == 66 - 28 - 2);
}

TEST(a_paused_world_of_families_stamps_no_column_when_it_steps_and_draws) {
    knight = weft_spawn_at(world, Knight_prefab, (weft_Vec2){50, 50});
    weft_Rotation_add(world, knight)->angle = 1;
    weft_FamilyLook_add(world, knight)->opacity = 0.5f;
    weft_Animator_add(world, knight);
    weft_Mirrored_add(world, knight);
    weft_Time_mut(world)->paused = true;
    step(20);
    uint64_t epoch = weftp_epoch(world);
    for (int i = 0; i < 3; i++) step(1), colour_at(0, 0);
    for (uint32_t page = 0; page < world->page_count; page++)
        for (weftp_Column *column = world->pages[page].columns; column; column = column->next)
            if (weftp_column_touched_since(&world->pages[page], column, epoch))
                fail_msg("%s is stamped", weftp_store(world, column->id)->name);
}

/* ---- Looks ---- */

static void draw_badge(void *context, weft_Canvas *canvas) {
    (void)context;
    if (weft_canvas_view(canvas)->ui) return;
    weft_draw_rect(canvas, (weft_Rect){0, 0, 4, 4}, (weft_Color){200, 200, 200, 255},
                   &(weft_Style){.entity = sword_of(knight)});
}

TEST(a_family_look_fades_and_hides_all_below_it_and_hidden_alone_does_not) {
    knight = weft_spawn_at(world, Knight_prefab, (weft_Vec2){50, 50});
    studio.desc.overlay = draw_badge;
    weft_Hidden_add(world, knight);
    step(3);
    assert_true(!colour_at(44, 50) && colour_at(62, 50) == BLUE);
    weft_FamilyLook_add(world, knight);
    assert_true(!colour_at(62, 50) && studio.frame.count == 0);
    weft_Snapshot *hidden = weft_snapshot_create();
    weft_snapshot_take(hidden, world);
    step(3), colour_at(0, 0);

    weft_Hidden_remove(world, knight);
    weft_FamilyLook *look = weft_FamilyLook_mut(world, knight);
    assert_int_equal(colour_at(62, 50), BLUE);
    look->opacity = 0.5f;
    assert_true(colour_at(44, 50) == 0x800000 && colour_at(62, 50) == 0x80);
    assert_int_equal(colour_at(0, 0), 0x646464);
    weft_FamilyLook_add(world, weft_first_child(world, knight))->opacity = 0.5f;
    reload(WEFT_JSON);
    assert_true(colour_at(44, 50) == 0x800000 && colour_at(62, 50) == 0x40);
    step(3), colour_at(0, 0);

    weft_snapshot_restore(hidden, world);
    assert_true(!colour_at(62, 50) && studio.frame.count == 0);
    weft_set_parent(world, sword_of(knight), weft_null_entity());
    assert_int_equal(colour_at(62, 50), BLUE);
    weft_snapshot_destroy(hidden);
}

TEST(a_family_look_fades_an_entity_without_relatives_and_takes_any_number) {
    weft_FamilyLook *look = weft_FamilyLook_add(world, Red_spawn(world));
    const float opacities[] = {0.5f, 7, -1, NAN};
    const uint32_t colours[] = {0x800000, RED, 0, 0};
    for (int i = 0; i < 4; i++) {
        look->opacity = opacities[i];
        assert_int_equal(colour_at(0, 0), colours[i]);
    }
}

TEST(an_emitter_turns_with_a_mirror_and_rests_in_a_hidden_family) {
    knight = Knight_spawn(world);
    weft_Emitter_set(world, sword_of(knight), (weft_Emitter){effect_jet, 61, 0});
    weft_set_mirrored(world, knight, true);
    step(1);
    assert_true(weft_live_bursts_get(world)->position.x == -12);
    assert_near(weft_live_bursts_get(world)->angle, WEFT_PI, 1e-6);
    weft_FamilyLook_add(world, knight);
    weft_Hidden_add(world, knight);
    step(5);
    assert_int_equal(weft_live_bursts_count(world), 1);
}

static weft_Entity attach(weft_Entity parent, weft_LocalTransform local) {
    weft_Entity child = weft_spawn(world);
    weft_LocalTransform_set(world, child, local);
    weft_set_parent(world, child, parent);
    return child;
}

TEST(a_mirrored_family_is_its_own_picture_reflected) {
    knight = weft_spawn_at(world, Knight_prefab, (weft_Vec2){WIDTH / 2.0f, 60});
    weft_Entity flag = attach(knight, (weft_LocalTransform){30, -20, 0.4f});
    weft_Sprite_set(
        world, flag,
        (weft_Sprite){texture_quarters, .size = {24, 16}, .tint = {255, 255, 255, 255}});
    weft_Entity wedge = attach(flag, (weft_LocalTransform){10, 30, 0.3f});
    weft_PolygonShape_set(
        world, wedge,
        (weft_PolygonShape){{3, {{0, 0}, {30, 5}, {4, 20}}}, .color = {255, 255, 0, 255}});
    weft_Entity line = attach(knight, (weft_LocalTransform){-10, 20, 0});
    weft_LineShape_set(world, line, (weft_LineShape){{30, 20}, 4, .color = {0, 255, 255, 255}});
    weft_Mirrored_add(world, line);
    step(2);
    static uint32_t reflected[HEIGHT][WIDTH];
    shoot(&studio, world, WIDTH, HEIGHT);
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++) reflected[y][WIDTH - 1 - x] = pixel(&studio, x, y);
    const weftp_Bitmap expected = {*reflected, WIDTH, HEIGHT, WIDTH};
    assert_true(count_differing(&studio.picture, &expected, 0) > 1000);

    assert_true(weft_set_mirrored(world, knight, true));
    assert_true(weft_is_mirrored(world, wedge) && !weft_is_mirrored(world, line));
    for (int round = 0; round < 3; round++) {
        shoot(&studio, world, WIDTH, HEIGHT);
        /* A pixel whose centre is on an edge may go either way. */
        assert_in_range(count_differing(&studio.picture, &expected, 0), 0, 10);
        round ? reload(WEFT_BINARY) : step(1);
    }
    weft_Mirrored_remove(world, knight);
    step(1);
    assert_true(!weft_is_mirrored(world, wedge) && colour_at(92, 60) == BLUE);
}

TEST(mirrored_text_changes_sides_and_stays_readable) {
    weft_Entity label = weft_spawn_at(world, Red_prefab, (weft_Vec2){80, 60});
    weft_Text_set(
        world, label,
        (weft_Text){"Fr", .size = 30, .color = {255, 255, 255, 255}, .align = weft_Align_right});
    weft_Vec2 plain = find_colour(WHITE);
    weft_Text_mut(world, label)->align = weft_Align_left;
    assert_true(find_colour(WHITE).x > plain.x + 10);
    weft_Mirrored_add(world, label);
    assert_true(find_colour(WHITE).x == plain.x);
}

TEST(a_chain_of_fifty_thousand_is_ordered_and_faded_to_its_end) {
    knight = other = Red_spawn(world);
    for (int i = 0; i < 50000; i++) {
        other = attach(other, (weft_LocalTransform){0, 0, 0});
        weft_BoxShape_add(world, other)->width = 0;
    }
    *weft_BoxShape_mut(world, other) = (weft_BoxShape){4, 4, .color = {0, 0, 255, 255}};
    weft_FamilyLook_add(world, knight)->opacity = 0.5f;
    assert_int_equal(colour_at(0, 0), 0x400080);
    do_at(IN_UPDATE, teleport);
    assert_int_equal(colour_at(100, 50), 0x400080);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_STAGE(ties_go_by_age_and_hierarchy_through_edits_loads_and_restores),
        ON_STAGE(a_prefabs_child_covers_it_whatever_indices_were_free),
        ON_STAGE(a_root_that_is_not_drawn_has_the_place_of_its_oldest_descendant),
        ON_STAGE(setting_the_order_to_zero_brings_an_entity_to_the_front),
        ON_STAGE(entities_saved_without_an_order_go_by_index_and_behind_new_ones),
        ON_STAGE(a_child_is_drawn_with_its_parent_however_and_whenever_that_got_there),
        ON_STAGE(a_teleport_leaves_no_descendant_a_last_pose_to_glide_from),
        ON_STAGE(a_child_glides_with_its_parent_and_by_its_own_transform_but_not_into_a_mirror),
        ON_STAGE(a_paused_world_of_families_stamps_no_column_when_it_steps_and_draws),
        ON_STAGE(a_family_look_fades_and_hides_all_below_it_and_hidden_alone_does_not),
        ON_STAGE(a_family_look_fades_an_entity_without_relatives_and_takes_any_number),
        ON_STAGE(an_emitter_turns_with_a_mirror_and_rests_in_a_hidden_family),
        ON_STAGE(a_mirrored_family_is_its_own_picture_reflected),
        ON_STAGE(mirrored_text_changes_sides_and_stays_readable),
        ON_STAGE(a_chain_of_fifty_thousand_is_ordered_and_faded_to_its_end),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
