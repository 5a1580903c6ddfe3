/* An app from start to end: flags and the world, then the files that were asked for. */
#include <ctype.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include <weft/save.h>

#include "base/program.h"
#include "state.h"
#include "supervisor.h"

enum { LARGEST_SCREEN = 16384 };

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
    if (options->host && options->join) return weft_error(error, "--host cannot go with --join");
    const char *online = options->host ? "host" : options->join ? "join" : NULL;
    if (online && !app->online.network)
        return weft_error(error, "--%s needs a build that links weft::net", online);
    if (online && (options->replay || options->check_rollback))
        return weft_error(error, "--%s cannot go with --%s", online,
                          options->replay ? "replay" : "check-rollback");
    if (options->replay && (options->check_rollback || options->has_monkey))
        return weft_error(error, "--replay cannot go with --%s",
                          options->has_monkey ? "monkey" : "check-rollback");
    if (options->join && (options->load || options->net_players))
        return weft_error(error, "--%s is for the host", options->load ? "load" : "net-players");
    bool shapes_a_match = options->net_players || options->net_watch || options->net_code ||
                          options->net_lag > 0 || options->net_loss > 0;
    return online || !shapes_a_match || weft_error(error, "the --net flags need --host or --join");
}

static void configure(weft_App *app) {
    const char *path = app->options.load ? app->options.load : app->options.replay;
    char schema[128];
    if (weftp_inheritance(app))
        app->desc.configure(&app->desc, weftp_handover_schema(weftp_inheritance(app)));
    else
        app->desc.configure(&app->desc,
                            path && weft_saved_schema(path, schema, sizeof schema) ? schema : "");
}

static bool settle_desc(weft_App *app) {
    if (app->desc.configure) configure(app);
    if (!fill_defaults(&app->desc, &app->error)) return false;
    if (!app->desc.title) app->desc.title = app->options.program;
    app->fullscreen = app->desc.fullscreen;
    app->pacer = (weftp_Pacer){.step_seconds = 1 / app->desc.step_rate, .time_scale = 1};
    app->screen = (weft_Vec2){(float)app->desc.width, (float)app->desc.height};
    app->frame_seconds = fmin(app->pacer.step_seconds, WEFTP_LONGEST_FRAME / 2);
    return true;
}

/* A file that cannot be read stops it before a window opens. A recording starts after the hooks. */
static bool launch(weft_App *app) {
    const weftp_Options *options = &app->options;
    weft_Error *error = &app->error;
    if (!weftp_find_supervisor(app, error) || !settle_desc(app) || !weftp_make_world(app))
        return false;
    const weftp_Handover *inherited = weftp_inheritance(app);
    if (inherited) weftp_take_over_window(app, inherited);
    if (options->load && !inherited && !weft_load(app->world, options->load, error)) return false;
    if (options->replay && !weftp_play_replay(app, options->replay, error)) return false;
    if (app->platform) {
        app->display = app->platform->display->open(app, error);
        if (!app->display) return false;
    }
    weftp_open_settings(app);
    if (app->desc.launch) app->desc.launch(app);
    if (inherited && !weftp_take_over_world(app, inherited, error)) return false;
    if (app->desc.start && !options->load && !options->replay && !inherited)
        app->desc.start(app, app->world);
    app->monkey.dice = (weft_Random){options->monkey};
    if (options->check_rollback) {
        app->rollback_check =
            weftp_open_rollback_check(app->world, (size_t)options->check_rollback);
        if (!app->rollback_check) return weft_error(error, "out of memory for --check-rollback");
    }
    return (app->source.step || weftp_play_live(app, options->record, error)) &&
           weftp_go_online_by_flags(app, error);
}

weft_App *weft_app_open_on(const weft_Platform *platform, const weft_AppDesc *desc, int argc,
                           char **argv) {
    weftp_borrow_console();
    weft_App *app = malloc(sizeof *app);
    if (!app) return NULL;
    *app = (weft_App){.desc = *desc, .platform = platform, .online.network = desc->network};
    bool parsed = weftp_parse_flags(desc, argc, argv, &app->options, &app->error);
    if (!platform) app->options.headless = true;
    if (parsed && app->options.help) {
        weftp_print_help(desc, &app->options);
    } else if (!parsed || !check_options(app, &app->error)) {
        app->status = WEFTP_EXIT_BAD_USAGE;
    } else if (launch(app)) {
        app->launched = true;
        app->stop_signals = weftp_catch_stop_signals();
    } else {
        app->status = WEFTP_EXIT_FAILED;
    }
    return app;
}

/* One file that cannot be written does not cost the others. */
static bool write_results(weft_App *app) {
    const weftp_Options *options = &app->options;
    bool ok = weftp_replace_step_source(app, (weftp_StepSource){0}, &app->error);
    if (options->save) ok &= weft_save(app->world, options->save, ok ? &app->error : NULL);
    if (options->screenshot)
        ok &= weft_app_screenshot(app, options->screenshot, ok ? &app->error : NULL);
    if (ok && (options->has_steps || options->replay))
        printf("step=%" PRIu64 " entities=%zu hash=%016" PRIx64 "\n", weft_step_count(app->world),
               weft_entity_count(app->world), weft_world_hash(app->world));
    return ok;
}

/* On one line, whatever a path or an argument holds. */
static void report(weft_App *app) {
    for (char *at = app->error.message; *at; at++)
        if (iscntrl((unsigned char)*at)) *at = ' ';
    fprintf(stderr, "%s: %s\n", app->options.program, app->error.message);
    weftp_show_unseen_failure(app->options.program, app->error.message);
}

int weft_app_close(weft_App *app) {
    if (!app) {
        fputs("weft: out of memory for an app\n", stderr);
        return WEFTP_EXIT_FAILED;
    }
    weftp_keeps_running(app); /* notices a failure since the last frame */
    weftp_release_stop_signals(app->stop_signals);
    weftp_close_rollback_check(app->rollback_check);
    if (app->launched && !app->status && !write_results(app)) app->status = WEFTP_EXIT_FAILED;
    weftp_end_match(app);
    weftp_replace_step_source(app, (weftp_StepSource){0}, NULL);
    weftp_keep_settings(app, true);
    if (app->display) app->platform->display->close(app->display);
    weftp_leave_supervisor(app);
    weft_world_destroy(app->world);
    if (app->controls) app->input->destroy(app->controls);
    int status = app->status;
    if (status) report(app);
    free(app);
    return status;
}

int weft_app_run_on(const weft_Platform *platform, const weft_AppDesc *desc, int argc,
                    char **argv) {
    weft_App *app = weft_app_open_on(platform, desc, argc, argv);
    while (weft_app_frame(app)) weft_app_wait(app);
    return weft_app_close(app);
}
