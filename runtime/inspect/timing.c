/* The frame graph, and the time of each system. */
#include <stdlib.h>

#include "state.h"

enum { AVERAGED_FRAMES = 30, GRAPH_HEIGHT = 3 }; /* the second in ems */
static const double SECONDS_BETWEEN_SAMPLES = 0.5;

static bool draws(const weftp_Inspector *self, uint32_t system) {
    return system >= weft_schema(self->world)->phase_starts[WEFT_PHASE_DRAW];
}

/* Profiling runs systems one at a time, so it is on only while its tab shows. */
void weftp_set_profiling(weftp_Inspector *self, bool on) {
    Timing *timing = &self->timing;
    if (on == timing->profiling) return;
    if (on) timing->was_profiling = weft_profiling(self->world);
    timing->profiling = on;
    weft_profile(self->world, on || timing->was_profiling);
    for (uint32_t i = 0; i < weft_schema(self->world)->system_count; i++)
        timing->systems[i].total = weft_system_seconds(self->world, timing->systems[i].system);
    timing->sampled_step = weftp_app_steps_run(self->app);
    timing->sampled_frame = timing->frame_count + 1;
    timing->next_sample = self->now + SECONDS_BETWEEN_SAMPLES / 4;
}

static int slowest_first(const void *left, const void *right) {
    const SystemTime *a = left, *b = right;
    if (a->seconds != b->seconds) return a->seconds < b->seconds ? 1 : -1;
    return a->system > b->system ? 1 : -1;
}

/* While paused, a system keeps the time of its last steps. */
void weftp_sample_timing(weftp_Inspector *self) {
    Timing *timing = &self->timing;
    timing->frames[timing->frame_count++ % GRAPH_FRAMES] = weft_app_stats(self->app);
    if (!timing->profiling || self->now < timing->next_sample) return;
    uint32_t count = weft_schema(self->world)->system_count;
    for (SystemTime *time = timing->systems; time < timing->systems + count; time++) {
        double total = weft_system_seconds(self->world, time->system);
        uint64_t runs = draws(self, time->system)
                            ? timing->frame_count - timing->sampled_frame
                            : weftp_app_steps_run(self->app) - timing->sampled_step;
        if (runs) time->seconds = (total - time->total) / (double)runs;
        time->total = total;
    }
    qsort(timing->systems, count, sizeof *timing->systems, slowest_first);
    timing->sampled_step = weftp_app_steps_run(self->app);
    timing->sampled_frame = timing->frame_count;
    timing->next_sample = self->now + SECONDS_BETWEEN_SAMPLES;
}

static weft_FrameStats frame_before(const Timing *timing, size_t age) {
    return timing->frames[(timing->frame_count - 1 - age) % GRAPH_FRAMES];
}

static void draw_averages(weftp_Inspector *self) {
    double frame = 0, step = 0, draw = 0;
    size_t count = self->timing.frame_count;
    if (count > AVERAGED_FRAMES) count = AVERAGED_FRAMES;
    for (size_t age = 0; age < count; age++) {
        weft_FrameStats stats = frame_before(&self->timing, age);
        frame += 1e3 * stats.seconds / (double)count;
        step += 1e3 * stats.step_seconds / (double)count;
        draw += 1e3 * stats.draw_seconds / (double)count;
    }
    weft_ui_begin_row(self->ui);
    weft_ui_next(self->ui, (weft_UiStyle){.color = DIM});
    weft_ui_labelf(self->ui, "frame %.1f ms", frame);
    weft_ui_next(self->ui, (weft_UiStyle){.color = GREEN, .align = WEFT_ALIGN_CENTER});
    weft_ui_labelf(self->ui, "steps %.1f", step);
    weft_ui_next(self->ui, (weft_UiStyle){.color = BLUE, .align = WEFT_ALIGN_RIGHT});
    weft_ui_labelf(self->ui, "drawing %.1f", draw);
    weft_ui_end(self->ui);
}

/* The line across it is the length of a step. */
static void paint_graph(weft_Canvas *canvas, weft_Rect area, const weft_Style *style,
                        const void *data) {
    const weftp_Inspector *self = *(weftp_Inspector *const *)data;
    weft_draw_rect(canvas, area, self->theme.well.color, style);
    double step = weftp_app_step_seconds(self->app), top = 2 * step;
    for (size_t age = 0; age < self->timing.frame_count && age < GRAPH_FRAMES; age++)
        top = fmax(top, fmin(frame_before(&self->timing, age).seconds, WEFTP_LONGEST_FRAME));
    double per_second = area.height / top;
    float width = area.width / GRAPH_FRAMES;
    for (size_t age = 0; age < self->timing.frame_count && age < GRAPH_FRAMES; age++) {
        weft_FrameStats stats = frame_before(&self->timing, age);
        const double seconds[] = {stats.seconds, stats.step_seconds + stats.draw_seconds,
                                  stats.step_seconds};
        const weft_Color colors[] = {WELL, BLUE, GREEN};
        for (int i = 0; i < 3; i++) {
            float height = fminf((float)(seconds[i] * per_second), area.height);
            weft_Rect bar = {area.x + area.width - (float)(age + 1) * width,
                             area.y + area.height - height, width, height};
            weft_draw_rect(canvas, bar, colors[i], style);
        }
    }
    float line = area.y + area.height - (float)(step * per_second);
    weft_draw_rect(canvas, (weft_Rect){area.x, line, area.width, self->point}, INK, style);
}

void weftp_draw_graph(weftp_Inspector *self) {
    draw_averages(self);
    weft_ui_next(self->ui, (weft_UiStyle){.width = PANEL_WIDTH, .height = GRAPH_HEIGHT});
    weft_ui_picture(self->ui, paint_graph, &self, sizeof(weftp_Inspector *));
}

void weftp_draw_systems(weftp_Inspector *self) {
    const weft_Schema *schema = weft_schema(self->world);
    const SystemTime *times = self->timing.systems;
    weft_Ui *ui = self->ui;
    weft_ui_begin_row(ui);
    show_label(self, (weft_UiStyle){.color = GREEN}, "ms in a step");
    show_label(self, (weft_UiStyle){.color = BLUE, .align = WEFT_ALIGN_RIGHT}, "ms in a frame");
    weft_ui_end(ui);
    weft_ui_next(ui, (weft_UiStyle){.grow = 1, .align = WEFT_ALIGN_LEFT});
    weft_UiRange rows = weft_ui_begin_long_list(ui, "systems", schema->system_count);
    for (const SystemTime *time = times + rows.first; time < times + rows.end; time++) {
        weft_Color color = draws(self, time->system) ? BLUE : GREEN;
        weft_ui_begin_row(ui);
        weft_ui_next(ui, (weft_UiStyle){.grow = 5, .background = {color.r, color.g, color.b, 72}});
        weft_ui_progress(ui, schema->systems[time->system].name,
                         times->seconds > 0 ? (float)(time->seconds / times->seconds) : 0);
        weft_ui_next(ui, (weft_UiStyle){.grow = 1, .color = color, .align = WEFT_ALIGN_RIGHT});
        weft_ui_labelf(ui, "%.3f", time->seconds * 1e3);
        weft_ui_end(ui);
    }
    weft_ui_end(ui);
}
