/* Who gets a device's event: the app itself, its tool, the game's widgets, its raw hook, then its
 * controls. */
#include "display.h"

static bool hook_takes_text(const weft_App *app) { return app->desc.raw_event && !app->mutes_text; }

static bool hook_keeps(weft_App *app, const weft_RawEvent *event) {
    if (event->kind == WEFT_RAW_TEXT && !hook_takes_text(app)) return false;
    if (event->kind == WEFT_RAW_COMPOSE && !app->wants_composition) return false;
    return app->desc.raw_event && app->desc.raw_event(app, event);
}

/* True when it was kept from the controls. */
static bool offer(const weftp_Display *display, const weft_RawEvent *event) {
    weft_App *app = display->app;
    const weftp_Tool *tool = app->platform->tool;
    if (display->tool && tool->claim_event(display->tool, event)) return true;
    if (display->menus && display->ui->claim_event(display->menus->ui, event)) return true;
    if (hook_keeps(app, event)) return true;
    if (display->tool) tool->notice_event(display->tool, event);
    return false;
}

static weftp_PixelBox to_pixels(const weftp_Layout *layout, weft_Rect area) {
    int left = layout->box.left + (int)(area.x * layout->scale);
    int top = layout->box.top + (int)(area.y * layout->scale);
    return (weftp_PixelBox){left, top, left + (int)(area.width * layout->scale),
                            top + (int)(area.height * layout->scale)};
}

void weftp_update_typing(weftp_Display *display) {
    const weft_App *app = display->app;
    weft_Rect area;
    bool in_field = (display->tool && app->platform->tool->is_typing(display->tool, &area)) ||
                    (display->menus && display->ui->is_typing(display->menus->ui, &area));
    bool typing = in_field || hook_takes_text(app);
    weftp_PixelBox caret = in_field ? to_pixels(&display->layout, area) : (weftp_PixelBox){0};
    if (typing == display->typing && memcmp(&caret, &display->caret, sizeof caret) == 0) return;
    display->typing = typing;
    display->caret = caret;
    display->backend->set_typing(display->desktop, typing, caret);
}

static bool is_fullscreen_key(const weft_RawEvent *event) {
    return event->kind == WEFT_RAW_DOWN && event->control == weft_Control_enter && event->alt &&
           !event->repeat;
}

static void route_raw(weftp_Display *display, weft_RawEvent event) {
    weft_App *app = display->app;
    if (is_fullscreen_key(&event)) {
        weft_app_set_fullscreen(app, !app->fullscreen);
        return;
    }
    const weftp_Layout *layout = &display->layout;
    if (event.kind == WEFT_RAW_MOVE)
        display->pointer = (weft_Vec2){(event.pointer.x - (float)layout->box.left) / layout->scale,
                                       (event.pointer.y - (float)layout->box.top) / layout->scale};
    event.pointer = display->pointer;
    bool kept = offer(display, &event);

    /* A release always gets through, or an action could stay held for ever. */
    if (!app->input || event.repeat || (kept && event.kind != WEFT_RAW_UP)) return;
    switch (event.kind) {
    case WEFT_RAW_DOWN: app->input->feed(app->controls, 0, event.control, 1); break;
    case WEFT_RAW_UP: app->input->feed(app->controls, 0, event.control, 0); break;
    case WEFT_RAW_MOVE: app->input->point(app->controls, event.pointer); break;
    case WEFT_RAW_WHEEL: app->input->scroll(app->controls, event.wheel); break;
    case WEFT_RAW_TEXT:
    case WEFT_RAW_COMPOSE: break;
    }
}

/* To the game, a control that a menu takes is at rest. */
static void route_pad_value(const weftp_Display *display, int pad, uint32_t control, float value) {
    weft_App *app = display->app;
    bool kept = display->menus && display->ui->claim_pad(display->menus->ui, pad, control, value);
    if (app->input) app->input->feed(app->controls, pad, control, kept ? 0 : value);
}

static void route_pad_plug(const weftp_Display *display, int pad, bool connected) {
    weft_App *app = display->app;
    if (app->input) app->input->connect(app->controls, pad, connected);
    if (connected || !display->menus) return;
    for (uint32_t control = weft_Control_pad_a; control <= weft_Control_right_stick_down; control++)
        display->ui->claim_pad(display->menus->ui, pad, control, 0);
}

void weftp_route_event(void *context, const weftp_DeviceEvent *event) {
    weftp_Display *display = context;
    weft_App *app = display->app;
    switch (event->kind) {
    case WEFTP_DEVICE_QUIT: weft_app_quit(app); break;
    case WEFTP_DEVICE_RESIZE: weftp_measure_window(display); break;
    case WEFTP_DEVICE_RAW: route_raw(display, event->raw); break;
    case WEFTP_DEVICE_PAD_VALUE:
        route_pad_value(display, event->pad, event->control, event->value);
        break;
    case WEFTP_DEVICE_PAD_PLUG: route_pad_plug(display, event->pad, event->value != 0); break;
    }
}
