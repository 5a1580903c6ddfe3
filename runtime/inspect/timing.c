/* The frame graph, and the time of each system. */
#include <stdlib.h>

#include "state.h"

enum { AVERAGED_FRAMES = 30 };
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

static void draw_averages(weftp_Inspector *self, weft_Rect row) {
    double frame = 0, step = 0, draw = 0;
    size_t count = self->timing.frame_count;
    if (count > AVERAGED_FRAMES) count = AVERAGED_FRAMES;
    for (size_t age = 0; age < count; age++) {
        weft_FrameStats stats = frame_before(&self->timing, age);
        frame += 1e3 * stats.seconds / (double)count;
        step += 1e3 * stats.step_seconds / (double)count;
        draw += 1e3 * stats.draw_seconds / (double)count;
    }
    weftp_textf(self, row, DIM, WEFT_ALIGN_LEFT, "frame %.1f ms", frame);
    weftp_textf(self, row, GREEN, WEFT_ALIGN_CENTER, "steps %.1f", step);
    weftp_textf(self, row, BLUE, WEFT_ALIGN_RIGHT, "drawing %.1f", draw);
}

/* The line across it is the length of a step. */
void weftp_draw_graph(weftp_Inspector *self, weft_Rect area) {
    draw_averages(self, cut_top(&area, ROW));
    area = inset(area, 1);
    weftp_fill(self, area, (weft_Color){8, 10, 14, 255});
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
            weftp_fill(self, bar, colors[i]);
        }
    }
    float line = area.y + area.height - (float)(step * per_second);
    weftp_fill(self, (weft_Rect){area.x, floorf(line), area.width, 1}, INK);
}

void weftp_draw_systems(weftp_Inspector *self, weft_Rect area) {
    const weft_Schema *schema = weft_schema(self->world);
    const SystemTime *times = self->timing.systems;
    weft_Rect row = cut_top(&area, ROW);
    weftp_text(self, row, GREEN, WEFT_ALIGN_LEFT, "ms in a step");
    weftp_text(self, row, BLUE, WEFT_ALIGN_RIGHT, "ms in a frame");
    Pane *pane = weftp_begin_pane(self, PANE_SYSTEMS, area);
    for (const SystemTime *time = times; time < times + schema->system_count; time++) {
        if (!weftp_next_row(pane, &row)) continue;
        weft_Color color = draws(self, time->system) ? BLUE : GREEN;
        weft_Rect bar = inset(row, 1);
        bar.width *= times->seconds > 0 ? (float)(time->seconds / times->seconds) : 0;
        weftp_fill(self, bar, (weft_Color){color.r, color.g, color.b, 56});
        weftp_text(self, cut_left(&row, row.width * 0.8f), INK, WEFT_ALIGN_LEFT,
                   schema->systems[time->system].name);
        weftp_textf(self, row, color, WEFT_ALIGN_RIGHT, "%.3f", time->seconds * 1e3);
    }
    weftp_end_pane(self, pane);
}
