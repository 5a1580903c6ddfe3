/* Puddlejump, a small platformer. */
#include "platformer.h"

int main(int argc, char **argv) {
    weft_AppDesc app = {.title = "Puddlejump",
                        .width = 320,
                        .height = 180,
                        .window_scale = 4,
                        .create = platformer_world_create};
    return weft_app_run(&app, argc, argv);
}
