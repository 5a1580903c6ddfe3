/* Drives the inspector by events and draws it on a canvas, with no window. */
#ifndef DRIVER_H
#define DRIVER_H

#include <stdio.h>

#include "app/picture.h"
#include "app/state.h"
#include "inspect/state.h"
#include "widgets.h"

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
    picture(); /* what is done in one picture shows in the next */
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

static inline const weftp_UiNode *find(const char *label) {
    return find_after(inspector->ui, NULL, label);
}

static inline void click_node(const weftp_UiNode *node) {
    weft_Vec2 middle = middle_of(seen_part(node));
    click(middle.x, middle.y);
}

static inline void click_on(const char *label) { click_node(find(label)); }

static inline void click_beside(const char *field, const char *label) {
    click_node(find_after(inspector->ui, find(field), label));
}

/* The first text field after a label; with NULL, the search. */
static inline const weftp_UiNode *box_of(const char *field) {
    const weftp_UiNode *node = find(field ? field : "Systems");
    while (node->kind != WEFTP_UI_FIELD) node++;
    return node;
}

static inline void enter(const char *field, const char *text) {
    click_node(box_of(field));
    type(text);
    press(weft_Control_enter);
}

static inline weft_Vec2 random_widget(weft_Random *random, const char *after) {
    const weftp_UiTree *tree = &inspector->ui->shown;
    uint32_t first = after ? (uint32_t)(find(after) - tree->nodes.items) + 1 : 0;
    for (;;) {
        const weftp_UiNode *node =
            &tree->nodes
                 .items[first + weft_random_below(random, (uint32_t)tree->nodes.count - first)];
        if (weftp_ui_takes_input(node) && seen_part(node).height > 0)
            return middle_of(seen_part(node));
    }
}

static inline int begin(weft_World *created) {
    world = created;
    app = (weft_App){.world = world, .pacer = {.step_seconds = 0.02, .time_scale = 1}};
    app.options.assets = "."; /* no live tuning */
    canvas = weftp_canvas_create(NULL);
    inspector = weftp_inspector.create(&app, canvas, NULL);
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
