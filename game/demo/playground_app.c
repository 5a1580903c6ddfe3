#include "playground_app.h"

#include <string.h>

#include "attractions.h"
#include "playground/show_hint.h"

static const struct {
    const char *name, *hint;
    bool (*build)(weft_World *world);
} ATTRACTIONS[] = {
    [Attraction_car] = {"car", "Left and right drive. The mouse drags.", build_car},
    [Attraction_bridge] = {"bridge", "The mouse drags. Drop the boulder on the bridge.",
                           build_bridge},
    [Attraction_ragdolls] = {"ragdolls", "The mouse drags.", build_ragdolls},
};

/* -1 for an unknown name. */
static int find_attraction(const char *name) {
    for (size_t i = 0; i < sizeof ATTRACTIONS / sizeof *ATTRACTIONS; i++)
        if (strcmp(name, ATTRACTIONS[i].name) == 0) return (int)i;
    return -1;
}

bool is_playground_scene(const char *name) { return find_attraction(name) >= 0; }

static void start(weft_App *app, weft_World *world) {
    const SceneChoice *choice = weft_app_user(app);
    int attraction = find_attraction(choice->name);
    Playground_mut(world)->attraction = (Attraction)attraction;
    if (!ATTRACTIONS[attraction].build(world)) weft_fail(world, "out of memory for the scene");
}

static void show_hint_system(show_hint_Row it) {
    weft_draw_text(it.canvas, (weft_Vec2){8, 4}, (weft_Color){220, 220, 220, 255}, NULL,
                   ATTRACTIONS[it.playground->attraction].hint);
}

weft_AppDesc playground_app(SceneChoice *choice) {
    return (weft_AppDesc){.title = "Weft",
                          .width = SCREEN_WIDTH,
                          .height = SCREEN_HEIGHT,
                          .background = {26, 30, 42, 255},
                          .create = playground_world_create,
                          .user = choice,
                          .start = start};
}
