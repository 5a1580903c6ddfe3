/* The demo: the game, or with `--scene NAME` one of the other scenes. */
#include <string.h>

#include "arena_app.h"
#include "colony_app.h"
#include "physics_scenes.h"
#include "playground_app.h"

enum { DEFAULT_SWARM = 20000 };

typedef struct Demo {
    SceneChoice scene;
    ArenaSession arena;
    ColonySession colony;
} Demo;

static void choose_scene(weft_AppDesc *desc, const char *saved_schema) {
    Demo *demo = desc->user;
    /* A save or a recording holds its scene, so it only has to be opened with the right schema. */
    if (strcmp(saved_schema, "arena") == 0) demo->scene.name = "arena";
    if (strcmp(saved_schema, "demo") == 0) demo->scene.name = "balls";
    if (strcmp(saved_schema, "colony") == 0) demo->scene.name = "colony";
    if (strcmp(saved_schema, "playground") == 0) demo->scene.name = "car";
    if (is_playground_scene(demo->scene.name)) {
        *desc = playground_app(&demo->scene);
        return;
    }
    if (strcmp(demo->scene.name, "colony") == 0) {
        demo->colony.colonists = (uint32_t)demo->scene.count;
        *desc = colony_app(&demo->colony);
        return;
    }
    bool swarm = strcmp(demo->scene.name, "swarm") == 0;
    if (swarm) demo->arena.swarm = demo->scene.count ? (uint32_t)demo->scene.count : DEFAULT_SWARM;
    bool arena = swarm || strcmp(demo->scene.name, "arena") == 0;
    *desc = arena ? arena_app(&demo->arena) : physics_scene_app(&demo->scene);
}

int main(int argc, char **argv) {
    static const char *const scenes[] = {"arena",   "swarm", "colony", "balls",    "gas", "pile",
                                         "pyramid", "car",   "bridge", "ragdolls", NULL};
    Demo demo = {.scene.name = "arena"};
    const weft_Flag flags[] = {
        {"scene", "what to show", .text = &demo.scene.name, .choices = scenes},
        {"count", "colonists, bodies in the swarm, the gas or the pile, or rows of the pyramid",
         .integer = &demo.scene.count, .min = 1, .max = 1e6}};
    weft_AppDesc app = {.flags = flags,
                        .flag_count = sizeof flags / sizeof *flags,
                        .user = &demo,
                        .configure = choose_scene};
    return weft_app_run(&app, argc, argv);
}
