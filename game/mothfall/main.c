/* Mothfall alone. The game is in ../arena. */
#include "arena_app.h"

int main(int argc, char **argv) {
    ArenaSession session = {0};
    weft_AppDesc app = arena_app(&session);
    return weft_app_run(&app, argc, argv);
}
