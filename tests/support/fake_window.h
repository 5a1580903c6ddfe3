/* An app in a window that is not there, played by hand. A pixel is a screen unit. */
#ifndef FAKE_WINDOW_H
#define FAKE_WINDOW_H

#include <stdio.h>

#include "app/display.h"
#include "base/bytes.h"
#include "fake_speakers.h"
#include "widgets.h"

struct weftp_Desktop {
    int width, height;
    bool fullscreen, typing;
    weftp_PixelBox caret;
    weftp_Frame frame;
    char clipboard[256];
};

static weftp_Desktop desktop;
static weft_App *app;
static weft_World *world;
static weft_Ui *shown_ui;
static bool by_touch;

static inline weftp_Desktop *open_desktop(const weftp_WindowDesc *window, weftp_Media *media,
                                          weft_Error *error) {
    (void)media, (void)error;
    desktop = (weftp_Desktop){window ? window->width : 0, .height = window ? window->height : 0};
    return &desktop;
}

static inline size_t keep_frame(weftp_Desktop *self, const weftp_Frame *drawn, int width,
                                int height) {
    (void)width, (void)height;
    self->frame = *drawn;
    return 1;
}

static inline weftp_WindowState measure_window(weftp_Desktop *self) {
    return (weftp_WindowState){self->width, .height = self->height};
}

static inline void set_typing(weftp_Desktop *self, bool on, weftp_PixelBox caret) {
    self->typing = on;
    self->caret = caret;
}

static inline bool user_path(const char *game, const char *name, char *path, size_t size) {
    return snprintf(path, size, "%s-%s", game, name) > 0;
}

static inline bool write_no_png(const weftp_Bitmap *image, const char *path, weft_Error *error) {
    (void)error;
    return image && path;
}

static inline void read_clipboard(weft_Bytes *text) {
    weftp_put_text(&(weftp_Writer){.bytes = text}, desktop.clipboard);
}

static inline void write_clipboard(const char *text) {
    snprintf(desktop.clipboard, sizeof desktop.clipboard, "%s", text);
}

/* A French keyboard, as far as these go. */
static inline uint32_t letter_of(uint32_t key) {
    return key == weft_Control_q ? 'a' : key == weft_Control_a ? 'q' : 0;
}

static inline void do_nothing(weftp_Desktop *self) { (void)self; }
static inline void poll_nothing(weftp_Desktop *self, weftp_EventSink sink) {
    (void)self, (void)sink;
}
static inline void set_fullscreen(weftp_Desktop *self, bool on) { self->fullscreen = on; }

static inline void frames(int count) {
    while (count--) assert_true(weft_app_advance(app, 1.0001 / app->desc.step_rate));
}

/* The arguments end with NULL, and must last as long as the app. */
static inline void open_window(weft_AppDesc desc, char **arguments) {
    static const weftp_Keyboard keyboard = {read_clipboard, write_clipboard, letter_of};
    static const weftp_Backend backend = {.open = open_desktop,
                                          .close = do_nothing,
                                          .write_png = write_no_png,
                                          .user_path = user_path,
                                          .poll = poll_nothing,
                                          .measure = measure_window,
                                          .draw = keep_frame,
                                          .present = do_nothing,
                                          .set_fullscreen = set_fullscreen,
                                          .speakers = &FAKE_SPEAKERS,
                                          .set_typing = set_typing,
                                          .keyboard = &keyboard};
    static const weft_Platform platform = {&weftp_display_functions, &backend, NULL};
    int count = 0;
    while (arguments[count]) count++;
    app = weft_app_open_on(&platform, &desc, count, arguments);
    assert_int_equal(app->status, 0);
    world = weft_app_world(app);
    shown_ui = app->display->menus->ui;
    by_touch = false;
    frames(1);
}

/* These two let no frame pass. */
static inline void send(weft_RawEvent raw) {
    raw.touch = by_touch;
    weftp_route_event(app->display, &(weftp_DeviceEvent){WEFTP_DEVICE_RAW, .raw = raw});
}

static inline void send_pad(int pad, uint32_t control, float value) {
    weftp_route_event(app->display, &(weftp_DeviceEvent){WEFTP_DEVICE_PAD_VALUE, .pad = pad,
                                                         .control = control, .value = value});
}

static inline void set_control(uint32_t control, bool down) {
    if (control >= weft_Control_pad_a)
        send_pad(0, control, down);
    else
        send((weft_RawEvent){down ? WEFT_RAW_DOWN : WEFT_RAW_UP, .control = control});
}

/* A frame for the widget, and one for the step that takes its command. */
static inline void tap(uint32_t control) {
    set_control(control, true);
    set_control(control, false);
    frames(2);
}

static inline void move_to(weft_Vec2 point) {
    send((weft_RawEvent){WEFT_RAW_MOVE, .pointer = point});
}

static inline void click_at(weft_Vec2 point) {
    move_to(point);
    tap(weft_Control_mouse_left);
}

static inline const weftp_UiNode *widget(const char *label) {
    return find_after(shown_ui, NULL, label);
}

static inline bool shows(const char *label) { return seek_label(shown_ui, NULL, label) != NULL; }
static inline void click(const char *label) { click_at(middle_of(seen_part(widget(label)))); }

static inline const char *focused_label(void) {
    const weftp_UiNode *node = weftp_ui_focused(shown_ui);
    return node ? label_of(shown_ui, node) : "nothing";
}

#endif
