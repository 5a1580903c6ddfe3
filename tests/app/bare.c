/* A game that imports no module. Its flags make its hook restart, quit or fail at a step. */
#include <stdio.h>

#include "bare.h"
#include "bare/roll.h"
#include "bare/show.h"

typedef struct Plan {
    int spawns, restart_at, quit_at, fail_at;
    const char *mode;
    double scale;
    bool talk;
} Plan;

static void roll_system(roll_Row it) {
    weft_Random random = weft_random(it.world, weft_null_entity(), 0);
    it.tally->sum += weft_random_u64(&random);
}

static void show_system(show_Row it) {
    weft_draw_circle(it.canvas, (weft_Vec2){10, 10}, 5, (weft_Color){255, 0, 0, 255}, NULL);
}

static void start(weft_App *app, weft_World *world) {
    const Plan *plan = weft_app_user(app);
    for (int i = 0; i < plan->spawns; i++) weft_spawn(world);
    if (plan->talk) printf("mode=%s scale=%g\n", plan->mode, plan->scale);
}

static void between_steps(weft_App *app, weft_World *world) {
    Plan *plan = weft_user(world);
    int step = (int)weft_step_count(world);
    if (step == plan->restart_at) {
        plan->restart_at = -1;
        weft_app_restart(app, 99);
    }
    if (step == plan->quit_at) weft_app_quit(app);
    if (step == plan->fail_at) weft_fail(world, "the plan failed");
    if (plan->talk) fflush(stdout);
}

int main(int argc, char **argv) {
    static const char *const modes[] = {"easy", "hard", NULL};
    Plan plan = {2, -1, -1, -1, "easy", 1, false};
    const weft_Flag flags[] = {{"spawns", "entities", .integer = &plan.spawns, .max = 9},
                               {"restart-at", "a step", .integer = &plan.restart_at},
                               {"quit-at", "a step", .integer = &plan.quit_at},
                               {"fail-at", "a step", .integer = &plan.fail_at},
                               {"mode", "how hard", .text = &plan.mode, .choices = modes},
                               {"join", "as games had before the app", .text = &plan.mode},
                               {"scale", "any number", .real = &plan.scale},
                               {"talk", "print the settings", .on = &plan.talk}};
    weft_AppDesc app = {.width = 32,
                        .height = 24,
                        .step_rate = 100,
                        .create = bare_world_create,
                        .user = &plan,
                        .flags = flags,
                        .flag_count = sizeof flags / sizeof *flags,
                        .start = start,
                        .between_steps = between_steps};
    return weft_app_run(&app, argc, argv);
}
