/* What the inspector adds to a frame of the demo's scene `swarm`, beside the step of that frame. */
#include <stdio.h>

#include "app/picture.h"
#include "app/state.h"
#include "arena.h"
#include "inspect/state.h"

enum { ENEMIES = 20000, FRAMES = 180 };

typedef struct Bench {
    weft_App app;
    weft_Canvas *canvas;
    weftp_Inspector *inspector;
    double seconds; /* in the inspector */
} Bench;

static void overlay(void *context, weft_Canvas *canvas) {
    Bench *bench = context;
    (void)canvas;
    double start = weft_clock();
    weftp_inspector.draw(bench->inspector);
    bench->seconds += weft_clock() - start;
}

static void time_frames(Bench *bench, const char *state) {
    weft_App *app = &bench->app;
    weftp_FrameDesc desc = {weftp_lay_out((weft_Vec2){1280, 720}, WEFT_SCALING_FIT, 1280, 720),
                            .alpha = 1, .overlay = overlay, .context = bench};
    double stepping = bench->seconds = 0;
    for (int frame = 0; frame < FRAMES; frame++) {
        double start = weft_clock();
        weft_step(app->world, 1 / 60.0f);
        double stepped = weft_clock();
        weftp_inspector.update(bench->inspector, (double)++app->steps_run / 60);
        bench->seconds += weft_clock() - stepped;
        stepping += stepped - start;
        weftp_record_picture(bench->canvas, app->world, &desc);
    }
    printf("| %s | %.3f | %.2f | %.1f%% |\n", state, bench->seconds * 1e3 / FRAMES,
           stepping * 1e3 / FRAMES, 100 * bench->seconds / stepping);
}

/* The canvas has no decoder, and says so for each image. */
static void ignore(void *user, const char *message) { (void)user, (void)message; }

int main(void) {
    weft_World *world =
        arena_world_create(&(weft_WorldDesc){.seed = 1, .threads = 1, .logger = ignore});
    Bench bench = {
        {.world = world, .pacer.step_seconds = 1 / 60.0}, weftp_canvas_create(NULL), NULL, 0};
    if (!world || !bench.canvas || !weftp_lend_app(&bench.app)) return 1;
    weftp_Inspector *inspector = weftp_inspector.create(&bench.app, bench.canvas, NULL);
    bench.inspector = inspector;
    if (inspector) inspector->tuner = weftp_tuner_open(&bench.app, MANIFEST);
    if (!inspector || !inspector->tuner) return 1;
    Game_mut(world)->swarm = ENEMIES;
    weft_step(world, 1 / 60.0f);

    puts("| The inspector | ms a frame | ms a step | Ratio |\n|---|--:|--:|--:|");
    time_frames(&bench, "closed, watching the sources");
    weftp_set_open(inspector, true);
    time_frames(&bench, "open");
    for (int i = 0; i < OVERLAYS; i++) inspector->overlays[i] = true;
    time_frames(&bench, "open, with every overlay");
    weftp_inspector.destroy(inspector);
    weftp_canvas_destroy(bench.canvas);
    weft_world_destroy(world);
    return 0;
}
