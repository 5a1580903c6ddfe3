#include "physics_scenes.h"

#include <math.h>
#include <stdio.h>

#include "demo.h"
#include "demo/show_caption.h"
#include "demo/show_names.h"
#include "scenes.h"

enum { WIDTH = 800, HEIGHT = 600, MOST_ROWS = 1000 };

static const weft_Color WALL = {90, 96, 110, 255}, INK = {220, 220, 220, 255};
static const weft_Color PALETTE[] = {
    {239, 71, 111, 255},  {255, 140, 66, 255}, {255, 209, 102, 255}, {170, 219, 90, 255},
    {6, 214, 160, 255},   {76, 201, 240, 255}, {72, 140, 255, 255},  {155, 120, 255, 255},
    {230, 110, 230, 255}, {240, 240, 235, 255}};

static weft_Color nth_color(size_t n) { return PALETTE[n % (sizeof PALETTE / sizeof *PALETTE)]; }

static bool show_colliders(weft_World *world) {
    size_t colored = 0;
    for (balls_Iter it = balls_iter(world); balls_next(&it);) {
        weft_CircleShape shape = {.radius = it.circle_collider->radius,
                                  .color = nth_color(colored++)};
        if (!weft_CircleShape_set(world, it.entity, shape)) return false;
    }
    for (crates_Iter it = crates_iter(world); crates_next(&it);) {
        weft_BoxShape shape = {.width = it.box_collider->width,
                               .height = it.box_collider->height,
                               .color =
                                   weft_Body_has(world, it.entity) ? nth_color(colored++) : WALL};
        if (!weft_BoxShape_set(world, it.entity, shape)) return false;
    }
    return true;
}

static bool frame_scene(weft_World *world, Scene scene) {
    weft_Entity entity = weft_spawn(world);
    weft_Camera *camera = weft_Camera_add(world, entity);
    if (!camera) return false;
    camera->zoom =
        0.9f * fminf(WIDTH / (scene.max.x - scene.min.x), HEIGHT / (scene.max.y - scene.min.y));
    weft_Position center = {(scene.min.x + scene.max.x) / 2, (scene.min.y + scene.max.y) / 2};
    return weft_Position_set(world, entity, center) != NULL;
}

static bool build_crowd(weft_World *world, const SceneChoice *choice) {
    uint32_t count = (uint32_t)choice->count;
    Scene scene;
    if (strcmp(choice->name, "gas") == 0)
        scene = scene_gas(world, count ? count : 10000, weft_seed(world));
    else if (strcmp(choice->name, "pile") == 0)
        scene = scene_pile(world, count ? count : 2000, weft_seed(world));
    else
        scene = scene_pyramid(world, count ? count : 30);
    Caption *caption = Caption_mut(world);
    snprintf(caption->text, sizeof caption->text, "%s", choice->name);
    return scene.ok && frame_scene(world, scene);
}

static void start(weft_App *app, weft_World *world) {
    const SceneChoice *choice = weft_app_user(app);
    if (strcmp(choice->name, "pyramid") == 0 && choice->count > MOST_ROWS) {
        weft_fail(world, "a pyramid may have at most %d rows", MOST_ROWS);
        return;
    }
    bool built = strcmp(choice->name, "balls") == 0 ? scene_balls(world, weft_seed(world)).ok
                                                    : build_crowd(world, choice);
    if (!built || !show_colliders(world)) weft_fail(world, "out of memory for the scene");
}

static void show_names_system(show_names_Row it) {
    weft_Vec2 at = weft_drawn_position(it.canvas, it.entity);
    at.y -= it.circle_shape->radius + 2;
    weft_draw_text(it.canvas, at, INK, &(weft_Style){.size = 12, .align = WEFT_ALIGN_BOTTOM},
                   it.name->text);
}

static void show_caption_system(show_caption_Row it) {
    if (!*it.caption->text) return;
    weft_draw_textf(it.canvas, (weft_Vec2){8, 4}, INK, NULL, "%s: %zu entities", it.caption->text,
                    weft_entity_count(it.world));
}

weft_AppDesc physics_scene_app(SceneChoice *choice) {
    return (weft_AppDesc){.title = "Weft",
                          .width = WIDTH,
                          .height = HEIGHT,
                          .background = {30, 30, 30, 255},
                          .create = demo_world_create,
                          .user = choice,
                          .start = start};
}
