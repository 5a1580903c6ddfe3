/* The demo: `weft-demo --scene NAME`. */
#include "physics_scenes.h"

int main(int argc, char **argv) {
    static const char *const scenes[] = {"balls", "gas", "pile", "pyramid", NULL};
    SceneChoice choice = {.name = "balls"};
    const weft_Flag flags[] = {{"scene", "what to show", .text = &choice.name, .choices = scenes},
                               {"count", "bodies in the gas or the pile, or rows of the pyramid",
                                .integer = &choice.count, .min = 1, .max = 1e6}};
    weft_AppDesc app = physics_scene_app(&choice);
    app.flags = flags;
    app.flag_count = sizeof flags / sizeof *flags;
    return weft_app_run(&app, argc, argv);
}
