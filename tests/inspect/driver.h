/* Drives the inspector by events and draws it on a canvas, with no window. */
#ifndef DRIVER_H
#define DRIVER_H

#include <stdio.h>

#include "app/picture.h"
#include "app/state.h"
#include "inspect/state.h"
#include "testing.h"
#include "weft_input.h"

static weft_App app;
static weft_World *world;
static weftp_Inspector *inspector;
static weft_Canvas *canvas;
static weft_Recorder *recorder;
static double now;

static inline void overlay(void *from, weft_Canvas *onto) {
    (void)from, (void)onto;
    weftp_inspector.draw(inspector);
}

static inline weftp_Frame picture(void) {
    weftp_FrameDesc desc = {weftp_lay_out((weft_Vec2){800, 1200}, WEFT_SCALING_FIT, 800, 1200),
                            .alpha = 1, .overlay = overlay};
    return weftp_record_picture(canvas, world, &desc);
}

/* Gives how many quads it drew. */
static inline size_t frame(void) {
    now += 0.02;
    weftp_pacer_add(&app.pacer, 0.02);
    for (; weftp_pacer_take(&app.pacer); app.steps_run++) {
        if (recorder)
            assert_true(weft_recorder_step(recorder, world, 0.02f, NULL));
        else
            weft_step(world, 0.02f);
    }
    weftp_inspector.update(inspector, now);
    return picture().count;
}

static inline void frames(int count) {
    while (count--) frame();
}

static inline bool send(const weft_RawEvent *event) {
    bool kept = weftp_inspector.claim_event(inspector, event);
    if (!kept) weftp_inspector.notice_event(inspector, event);
    return kept;
}

static inline bool press(uint32_t control) {
    bool kept = send(&(weft_RawEvent){WEFT_RAW_DOWN, .control = control});
    frame();
    return kept;
}

static inline void type(const char *text) {
    send(&(weft_RawEvent){WEFT_RAW_TEXT, .text = text});
    frame();
}

static inline void mouse(weft_RawKind kind, float x, float y) {
    send(&(weft_RawEvent){kind, weft_Control_mouse_left, .pointer = {x, y}});
}

static inline void click(float x, float y) {
    mouse(WEFT_RAW_DOWN, x, y);
    mouse(WEFT_RAW_UP, x, y);
    frame();
}

/* With a field's name, the first widget of that field. */
static inline weft_Rect find(Action action, int index, const char *field) {
    for (size_t i = 0; i < inspector->widget_count; i++) {
        const Widget *widget = &inspector->widgets[i];
        if (widget->action == action && widget->index == index &&
            (!field || strcmp(widget->place.field->name, field) == 0))
            return widget->area;
    }
    fail_msg("no such widget is on show");
    return (weft_Rect){0};
}

static inline void click_on(Action action, int index, const char *field) {
    weft_Rect area = find(action, index, field);
    click(area.x + 2, area.y + 2);
}

static inline void enter(const char *field, const char *text) {
    click_on(DO_EDIT, 0, field);
    type(text);
    press(weft_Control_enter);
}

static inline int begin(weft_World *created) {
    world = created;
    app = (weft_App){.world = world, .pacer = {.step_seconds = 0.02, .time_scale = 1}};
    app.options.assets = "."; /* no live tuning */
    canvas = weftp_canvas_create(NULL);
    inspector = weftp_inspector.create(&app, canvas);
    return !inspector;
}

static inline int destroy_world(void **state) {
    (void)state;
    weftp_inspector.destroy(inspector);
    weftp_canvas_destroy(canvas);
    weft_world_destroy(world);
    return 0;
}

static inline void open_paused(void) {
    press(weft_Control_f12);
    press(weft_Control_f5);
}

#endif
