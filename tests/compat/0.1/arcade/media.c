#include "game.h"

static bool is_white(weft_Color color) { return (color.r & color.g & color.b & color.a) == 255; }

static void run(weft_World *world, int steps) {
    while (steps--) weft_step(world, 1.0f / 60);
}

static void components_have_their_defaults(void) {
    const weft_Blend normal = weft_Blend_normal;
    weft_Sprite sprite = weft_Sprite_default();
    CHECK(!sprite.texture && !sprite.sheet && !sprite.frame && !sprite.layer && !sprite.y_sort);
    CHECK(sprite.source.width == 0 && sprite.size.x == 0 && sprite.pivot.x == 0.5f);
    CHECK(is_white(sprite.tint) && sprite.blend == normal && !sprite.flip_x && !sprite.flip_y);
    weft_CircleShape circle = weft_CircleShape_default();
    CHECK(circle.radius == 8 && is_white(circle.color) && circle.outline == 0);
    CHECK(circle.blend == normal && !circle.layer && !circle.y_sort);
    weft_BoxShape box = weft_BoxShape_default();
    CHECK(box.width == 16 && box.height == 16 && is_white(box.color) && box.outline == 0);
    CHECK(box.blend == normal && !box.layer && !box.y_sort);
    weft_PolygonShape polygon = weft_PolygonShape_default();
    CHECK(polygon.points.count == 0 && is_white(polygon.color) && polygon.outline == 0);
    CHECK(polygon.blend == normal && !polygon.layer && !polygon.y_sort);
    weft_LineShape line = weft_LineShape_default();
    CHECK(line.to.x == 0 && line.thickness == 1 && is_white(line.color));
    CHECK(line.blend == normal && !line.layer && !line.y_sort);
    weft_Text text = weft_Text_default();
    CHECK(sizeof text.text == 256 && !text.font && text.size == 16 && is_white(text.color));
    CHECK(text.align == weft_Align_center && text.wrap == 0 && !text.layer && !text.y_sort);
    weft_Emitter emitter = weft_Emitter_default();
    CHECK(!emitter.effect && emitter.rate == 30 && emitter.owed == 0);
    CHECK(weft_Parallax_default().factor.x == 1 && weft_Clip_default().area.width == 0);
    weft_Camera camera = weft_Camera_default();
    CHECK(camera.viewport.width == 1 && camera.zoom == 1 && camera.lag == 0 && camera.active);
    CHECK(camera.shake_fade == 30 && camera.background.a == 0 && !camera.order);
    CHECK(!camera.pixel_snap && weft_Screen_default().size.x == 800);
    weft_Audio audio = weft_Audio_default();
    CHECK(!audio.music && audio.volume == 1 && audio.sound_volume == 1 && audio.music_volume == 1);
    CHECK(audio.pan_distance == 500 && audio.fade_start == 500 && audio.fade_end == 1500);
}

static void enums_equal_the_canvas_constants(void) {
    const weft_Align aligns[] = {
        weft_Align_top_left,    weft_Align_top,    weft_Align_top_right,
        weft_Align_left,        weft_Align_center, weft_Align_right,
        weft_Align_bottom_left, weft_Align_bottom, weft_Align_bottom_right};
    for (int i = 0; i < 9; i++) CHECK((int)aligns[i] == WEFT_ALIGN_TOP_LEFT + i);
    CHECK((int)weft_Blend_add == WEFT_BLEND_ADD && (int)weft_Blend_multiply == WEFT_BLEND_MULTIPLY);
}

static void catalogs_describe_the_assets(const weft_World *world) {
    const weft_TextureAsset *texture = weft_texture_entry(world, (weft_Texture)texture_strip);
    CHECK(contains(texture->file, "strip.png") && texture->smooth);
    const weft_SheetAsset *sheet = weft_sheet_entry(world, (weft_Sheet)sheet_strip);
    CHECK(sheet->texture == texture_strip && sheet->width == 16 && sheet->height == 16);
    CHECK(sheet->margin == 1 && sheet->spacing == 2);
    const weft_AnimationAsset *blink = weft_animation_entry(world, (weft_Animation)animation_blink);
    CHECK(blink->sheet == sheet_strip && blink->first == 0 && blink->count == 2);
    CHECK(blink->frames.count == 0 && blink->fps == 12 && blink->loop);
    const weft_FontAsset *font = weft_font_entry(world, (weft_Font)font_block);
    CHECK(contains(font->file, "block.ttf"));
    const weft_EffectAsset *sparks = weft_effect_entry(world, (weft_Effect)effect_sparks);
    CHECK(sparks->count == 16 && sparks->seconds.y == 0.6f && sparks->speed.x == 40);
    CHECK(sparks->spin.y == 0 && within(sparks->spread, 2 * WEFT_PI, 1e-5) && sparks->radius == 0);
    CHECK(sparks->drag == 0 && sparks->gravity.y == 0 && sparks->size == 4);
    CHECK(sparks->end_size == 4 && is_white(sparks->color) && sparks->end_color.a == 0);
    CHECK(!sparks->texture && !sparks->animation && !sparks->blend && !sparks->layer);
    const weft_SoundAsset *step = weft_sound_entry(world, (weft_Sound)sound_step);
    CHECK(contains(step->file, "beep.wav") && step->volume == 0.4f && step->voices == 2);
    const weft_MusicAsset *theme = weft_track_entry(world, (weft_Track)track_theme);
    CHECK(contains(theme->file, "beep.wav") && theme->volume == 0.6f && !theme->loop);
}

static void an_animation_ends_once(weft_World *world) {
    weft_Entity e = Animated_spawn(world);
    run(world, 10);
    const weft_Animator *animator = weft_Animator_get(world, e);
    CHECK(animator->finished && animator->playing == animation_once && animator->speed == 1);
    CHECK(weft_Sprite_get(world, e)->frame == 1 && Tally_get(world)->endings == 1);
    weft_Animator_mut(world, e)->animation = animation_blink;
    run(world, 2);
    CHECK(weft_Sprite_get(world, e)->frame == 0 && weft_Animator_get(world, e)->time < 0.05f);
}

static void the_last_pose_is_a_step_old(weft_World *world) {
    weft_Entity e = weft_spawn_at(world, Stroke_prefab, (weft_Vec2){3, 4});
    CHECK(!weft_LastPose_get(world, e)->valid);
    run(world, 1);
    const weft_LastPose *pose = weft_LastPose_get(world, e);
    CHECK(pose->valid && pose->x == 3 && pose->y == 4 && within(pose->angle, WEFT_PI / 2, 1e-6));
    CHECK(weft_Hidden_has(world, Unseen_spawn(world)));
    CHECK(weft_ScreenSpace_has(world, Badge_spawn(world)));
}

static void an_emitter_sends_bursts(weft_World *world) {
    Fountain_spawn(world);
    run(world, 10);
    CHECK(Tally_get(world)->bursts > 0);
}

static void a_camera_follows_within_its_bounds(weft_World *world) {
    weft_Entity hero = weft_spawn_at(world, Player_prefab, (weft_Vec2){500, 0});
    weft_Entity eye = weft_spawn(world);
    CHECK(weft_Listener_has(world, hero) && weft_listeners_count(world) == 1);
    CHECK(weft_is_null(weft_camera_at(world, (weft_Vec2){1, 1})));
    weft_Camera *camera = weft_Camera_add(world, eye);
    camera->target = hero;
    camera->offset = (weft_Vec2){10, 0};
    camera->zoom = 2;
    camera->bounds = (weft_Area){0, 0, 2000, 2000};
    run(world, 1);
    CHECK(weft_Position_get(world, eye)->x == 510 && weft_Position_get(world, eye)->y == 150);
    CHECK(weft_same(weft_camera_at(world, (weft_Vec2){1, 1}), eye));
    CHECK(weft_screen_to_world(world, eye, (weft_Vec2){0, 0}).x == 310);
    CHECK(weft_world_to_screen(world, eye, (weft_Vec2){520, 150}).x == 420);

    weft_Shake_emit(weft_outbox(world), (weft_Shake){.amount = 9, .camera = eye});
    run(world, 1);
    weft_cameras_Iter it = weft_cameras_iter(world);
    CHECK(weft_cameras_next(&it) && within(it.camera->shake, 9, 0.6));
}

static void a_sound_is_an_event(weft_World *world) {
    weft_play_at(weft_outbox(world), sound_hop, (weft_Vec2){7, 8});
    weft_play(weft_outbox(world), sound_hop);
    weft_PlaySound_emit(weft_outbox(world), (weft_PlaySound){.sound = sound_step});
    run(world, 1);
    const Tally *tally = Tally_get(world);
    CHECK(tally->sounds == 3 && tally->last_sound == sound_step && tally->heard_at.y == 8);
}

void check_media(void) {
    weft_World *world = arcade_world_create(NULL);
    components_have_their_defaults();
    enums_equal_the_canvas_constants();
    catalogs_describe_the_assets(world);
    an_animation_ends_once(world);
    the_last_pose_is_a_step_old(world);
    an_emitter_sends_bursts(world);
    a_camera_follows_within_its_bounds(world);
    a_sound_is_an_event(world);
    weft_world_destroy(world);
}
