/* weft_app_run from start to end: flags, the world, the loop, then the files that were asked for.
 */
#include "run.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdio.h>

enum { EXIT_FAILED = 1, EXIT_BAD_USAGE = 2, LARGEST_SCREEN = 16384 };

static bool fill_defaults(weft_AppDesc *desc, weft_Error *error) {
    if (!desc->width) desc->width = 800;
    if (!desc->height) desc->height = 600;
    if (desc->step_rate == 0) desc->step_rate = 60;
    if (!desc->window_scale) desc->window_scale = 1;
    if (!desc->create) return weft_error(error, "weft_AppDesc needs .create");
    if (desc->width < 0 || desc->height < 0 || desc->window_scale < 0 ||
        desc->width > LARGEST_SCREEN / desc->window_scale ||
        desc->height > LARGEST_SCREEN / desc->window_scale)
        return weft_error(error, "weft_AppDesc needs a window of 1 to %d pixels each way",
                          LARGEST_SCREEN);
    if (!(desc->step_rate >= 0.01 && desc->step_rate <= 1e5))
        return weft_error(error, "weft_AppDesc needs a .step_rate from 0.01 to 100000");
    if (!(desc->frame_rate == 0 || desc->frame_rate >= 1))
        return weft_error(error, "weft_AppDesc needs a .frame_rate of 0, or at least 1");
    return true;
}

static bool check_options(const weft_App *app, weft_Error *error) {
    const weftp_Options *options = &app->options;
    if (options->screenshot && !app->platform)
        return weft_error(error, "--screenshot needs a build that links weft::app");
    if (options->replay && (options->load || options->record))
        return weft_error(error, "--replay cannot go with --%s", options->load ? "load" : "record");
    return true;
}

static void configure(weft_App *app) {
    const char *path = app->options.load ? app->options.load : app->options.replay;
    char schema[128];
    app->desc.configure(&app->desc,
                        path && weft_saved_schema(path, schema, sizeof schema) ? schema : "");
}

static bool begin(weft_App *app) {
    const weftp_Options *options = &app->options;
    weft_Error *error = &app->error;
    if (!weftp_make_world(app)) return false;
    if (options->load && !weft_load(app->world, options->load, error)) return false;
    if (options->replay) {
        app->replay = weft_replay_open(app->world, options->replay, error);
        if (!app->replay) return false;
    }
    if (app->platform) {
        app->desktop = app->platform->open(app, error);
        if (!app->desktop) return false;
    }
    if (app->desc.start && !options->load && !options->replay) app->desc.start(app, app->world);
    if (options->record) app->recorder = weft_recorder_open(app->world, options->record, error);
    return app->recorder || !options->record;
}

/* One file that cannot be written does not cost the others. */
static bool finish(weft_App *app) {
    const weftp_Options *options = &app->options;
    bool ok = weft_recorder_close(app->recorder, &app->error);
    app->recorder = NULL;
    if (options->save) ok &= weft_save(app->world, options->save, ok ? &app->error : NULL);
    if (options->screenshot)
        ok &= weft_app_screenshot(app, options->screenshot, ok ? &app->error : NULL);
    if (ok && (options->has_steps || options->replay))
        printf("step=%" PRIu64 " entities=%zu hash=%016" PRIx64 "\n", weft_step_count(app->world),
               weft_entity_count(app->world), weft_world_hash(app->world));
    return ok;
}

static void end(weft_App *app) {
    weft_recorder_close(app->recorder, NULL);
    if (app->replay) weft_replay_close(app->replay);
    if (app->desktop) app->platform->close(app->desktop);
    if (app->world) weft_world_destroy(app->world);
    weft_controls_destroy(app->controls);
}

/* On one line, whatever a path or an argument holds. */
static int report(weft_App *app, int status) {
    for (char *at = app->error.message; *at; at++)
        if (iscntrl((unsigned char)*at)) *at = ' ';
    fprintf(stderr, "%s: %s\n", app->options.program, app->error.message);
    return status;
}

int weft_app_run_on(const weft_Platform *platform, const weft_AppDesc *desc, int argc,
                    char **argv) {
    weft_App app = {.desc = *desc, .platform = platform};
    if (!weftp_parse_flags(desc, argc, argv, &app.options, &app.error))
        return report(&app, EXIT_BAD_USAGE);
    if (app.options.help) {
        weftp_print_help(desc, &app.options);
        return 0;
    }
    if (!check_options(&app, &app.error)) return report(&app, EXIT_BAD_USAGE);
    if (desc->configure) configure(&app);
    app.fullscreen = app.desc.fullscreen;
    if (!fill_defaults(&app.desc, &app.error)) return report(&app, EXIT_FAILED);
    if (!app.desc.title) app.desc.title = app.options.program;
    app.options.headless |= !platform;
    app.pacer = (weftp_Pacer){.step_seconds = 1 / app.desc.step_rate, .time_scale = 1};
    app.screen = (weft_Vec2){(float)app.desc.width, (float)app.desc.height};
    app.frame_seconds = app.pacer.step_seconds < WEFTP_LONGEST_FRAME / 2 ? app.pacer.step_seconds
                                                                         : WEFTP_LONGEST_FRAME / 2;

    bool ok = begin(&app);
    if (ok) weftp_run_loop(&app);
    ok = ok && !app.failed && finish(&app);
    end(&app);
    return ok ? 0 : report(&app, EXIT_FAILED);
}
