/* Who gets a device's event: the app itself, its tool, the game's raw hook, then its controls. */
#include "display.h"

/* True when the tool or the game's hook kept it. */
static bool offer(const weftp_Display *display, const weft_RawEvent *event) {
    weft_App *app = display->app;
    const weftp_Tool *tool = app->platform->tool;
    if (display->tool && tool->claim_event(display->tool, event)) return true;
    if (app->desc.raw_event && app->desc.raw_event(app, event)) return true;
    if (display->tool) tool->notice_event(display->tool, event);
    return false;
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
    case WEFT_RAW_TEXT: break;
    }
}

void weftp_route_event(void *context, const weftp_DeviceEvent *event) {
    weftp_Display *display = context;
    weft_App *app = display->app;
    switch (event->kind) {
    case WEFTP_DEVICE_QUIT: weft_app_quit(app); break;
    case WEFTP_DEVICE_RESIZE: weftp_measure_window(display); break;
    case WEFTP_DEVICE_RAW: route_raw(display, event->raw); break;
    case WEFTP_DEVICE_PAD_VALUE:
        if (app->input) app->input->feed(app->controls, event->pad, event->control, event->value);
        break;
    case WEFTP_DEVICE_PAD_PLUG:
        if (app->input) app->input->connect(app->controls, event->pad, event->value != 0);
        break;
    }
}
