/* The game of the network tests as a program, with flags for its faults. */
#include "tag_game.h"

static bool meddles;

static void start(weft_App *app, weft_World *world) {
    if (!*(bool *)weft_app_user(app)) return;
    add_runner(world, 0);
}

static void between_steps(weft_App *app, weft_World *world) {
    (void)app;
    if (meddles) Tally_mut(world)->joins += 7;
}

int main(int argc, char **argv) {
    static bool has_runner;
    const weft_Flag flags[] = {{"bug", "keep state in a C global", .on = &has_planted_bug},
                               {"meddle", "write to the world from a hook", .on = &meddles},
                               {"runner", "start with the first player's", .on = &has_runner}};
    weft_AppDesc app = {.create = tag_world_create,
                        .user = &has_runner,
                        .flags = flags,
                        .flag_count = sizeof flags / sizeof *flags,
                        .start = start,
                        .between_steps = between_steps};
    return weft_app_run(&app, argc, argv);
}
