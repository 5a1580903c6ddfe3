#include "supervisor.h"

#include <jansson.h>
#include <math.h>
#include <stdlib.h>

#include "base/file.h"
#include "base/program.h"
#include "state.h"
#include "tools.h"

/* A large world is kept less often, so that keeping it takes a hundredth of the time at most. */
static const double SECONDS_BETWEEN_HANDOVERS = 2, PLAY_FOR_EACH_SECOND_SAVING = 100;
static const double NEWS_SECONDS = 3;

typedef struct weftp_Supervisor {
    char folder[WEFTP_LONGEST_PATH], recording[WEFTP_LONGEST_PATH];
    weftp_Handover *inherited;
    json_t *orders;
    uint64_t orders_stamp, steps_at_start;
    json_int_t held;  /* the number of the hold that it is in, or 0 */
    weft_Error error; /* why it could not hand over, or has failed */
    bool started, playing, tuned, dismissed;
    double next_handover, notice_came;
} Supervisor;

typedef struct Path {
    char text[WEFTP_LONGEST_PATH + 16];
} Path;

static Path path_of(const Supervisor *self, const char *name) {
    Path path;
    snprintf(path.text, sizeof path.text, "%s/%s", self->folder, name);
    return path;
}

/* The error follows the JSON as a line of plain text, since it may be no valid UTF-8. */
static void report(const weft_App *app) {
    const Supervisor *self = app->supervisor;
    char text[sizeof self->error.message + 128];
    int size = snprintf(text, sizeof text, "{\"playing\": %d, \"tuned\": %d, \"held\": %ld}\n%s",
                        self->playing, self->tuned, (long)self->held, self->error.message);
    weft_Bytes bytes = {.data = text, .size = (size_t)size};
    weft_Error error;
    if (!weftp_replace_file(path_of(self, "report").text, &bytes, &error) && app->world)
        weft_warn(app->world, "%s", error.message);
}

/* A recording plays only in the program that made it, so the second's is NAME.2.EXTENSION. */
static bool number_recording(weft_App *app, weft_Error *error) {
    Supervisor *self = app->supervisor;
    const char *path = app->options.record, *slash = strrchr(self->folder, '/');
    if (!path || !slash || strcmp(slash, "/1") == 0) return true;
    const char *dot = strrchr(path, '.');
    if (!dot || dot == path || strpbrk(dot - 1, "/\\")) dot = path + strlen(path);
    app->options.record = self->recording;
    return snprintf(self->recording, sizeof self->recording, "%.*s.%s%s", (int)(dot - path), path,
                    slash + 1, dot) < (int)sizeof self->recording ||
           weft_error(error, "the path of --record is too long");
}

bool weftp_find_supervisor(weft_App *app, weft_Error *error) {
    char folder[WEFTP_LONGEST_PATH];
    if (!weftp_take_variable("WEFT_RUN", folder, sizeof folder)) return true;
    Supervisor *self = app->supervisor = calloc(1, sizeof *self);
    if (!self) return weft_error(error, "out of memory");
    memcpy(self->folder, folder, strlen(folder) + 1);
    Path inherited = path_of(self, "inherited");
    if (weftp_file_stamp(inherited.text) && !app->options.replay) {
        self->inherited = weftp_read_handover(inherited.text, error);
        if (!self->inherited) return false;
    }
    return number_recording(app, error);
}

void weftp_leave_supervisor(weft_App *app) {
    Supervisor *self = app->supervisor;
    if (!self) return;
    if (app->status) {
        self->error = app->error;
        report(app);
    }
    weftp_free_handover(self->inherited);
    json_decref(self->orders);
    free(self);
    app->supervisor = NULL;
}

const weftp_Handover *weftp_inheritance(const weft_App *app) {
    return app->supervisor ? app->supervisor->inherited : NULL;
}

bool weftp_is_held(const weft_App *app) { return app->supervisor && app->supervisor->held; }

/* A world whose startup systems have yet to run is not worth keeping. */
static bool hand_over(weft_App *app, weft_Error *error) {
    Supervisor *self = app->supervisor;
    double start = weft_clock();
    bool done = !weft_step_count(app->world) ||
                weftp_write_handover(app, path_of(self, "handover").text, error);
    self->next_handover = start + fmax(SECONDS_BETWEEN_HANDOVERS,
                                       (weft_clock() - start) * PLAY_FOR_EACH_SECOND_SAVING);
    return done;
}

static void hold(weft_App *app, json_int_t number) {
    Supervisor *self = app->supervisor;
    self->held = number;
    self->error.message[0] = '\0';
    if (number) {
        weftp_keep_settings(app, true);
        hand_over(app, &self->error);
    }
    report(app);
}

/* What the flags ask for at the end is left to the program that has taken over. */
static void give_way(weft_App *app) {
    app->options.save = app->options.screenshot = app->options.replay = NULL;
    app->options.has_steps = false;
    app->settings_hash = 0;
}

static void read_orders(weft_App *app) {
    Supervisor *self = app->supervisor;
    Path path = path_of(self, "orders");
    uint64_t stamp = weftp_file_stamp(path.text);
    if (stamp == self->orders_stamp) return;
    weft_Bytes text = {0};
    json_t *orders =
        weftp_read_file(path.text, &text, NULL) ? json_loadb(text.data, text.size, 0, NULL) : NULL;
    weft_bytes_free(&text);
    if (!orders) return;
    self->orders_stamp = stamp;
    if (!json_equal(json_object_get(orders, "notice"), json_object_get(self->orders, "notice"))) {
        self->notice_came = weft_clock();
        self->dismissed = false;
    }
    json_decref(self->orders);
    self->orders = orders;
    json_int_t number = json_integer_value(json_object_get(orders, "hold"));
    if (json_is_true(json_object_get(orders, "end"))) {
        if (json_is_true(json_object_get(orders, "replaced"))) give_way(app);
        app->quitting = true;
    } else if (number != self->held) {
        hold(app, number);
    }
}

void weftp_heed_supervisor(weft_App *app) {
    Supervisor *self = app->supervisor;
    if (!self || app->status || weft_failure(app->world)) return;
    if (!self->started) {
        weftp_free_handover(self->inherited);
        self->inherited = NULL;
        self->started = true;
        self->steps_at_start = app->steps_run;
        self->next_handover = weft_clock() + SECONDS_BETWEEN_HANDOVERS;
    }
    /* A program that dies in its first step or frame never takes the last one's place. */
    bool stands_still = app->pacer.paused || app->pacer.time_scale == 0;
    if (!self->playing && (stands_still || app->steps_run > self->steps_at_start)) {
        self->playing = true;
        report(app);
    }
    read_orders(app);
    if (!self->held && weft_clock() >= self->next_handover) hand_over(app, NULL);
}

bool weftp_app_is_supervised(const weft_App *app) { return app->supervisor != NULL; }

void weftp_app_report_tuned(weft_App *app, bool up_to_date) {
    if (!app->supervisor || app->supervisor->tuned == up_to_date) return;
    app->supervisor->tuned = up_to_date;
    report(app);
}

const char *weftp_app_notice(const weft_App *app, bool fault) {
    const Supervisor *self = app->supervisor;
    if (!self || self->dismissed) return NULL;
    const json_t *notice = json_object_get(self->orders, "notice");
    if (!fault && weft_clock() > self->notice_came + NEWS_SECONDS) return NULL;
    return json_string_value(json_object_get(notice, fault ? "fault" : "news"));
}

void weftp_app_dismiss_notice(weft_App *app) {
    if (app->supervisor) app->supervisor->dismissed = true;
}
