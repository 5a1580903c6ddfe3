/* Hands SDL's keyboard, mouse and pad events to the game's raw hook and to its controls. */
#include "desktop.h"

#include "weft_input.h"

/* The enum Control lists keys and pad buttons in SDL's order, less a few. */
static uint32_t key_control(SDL_Scancode key) {
    if (key >= SDL_SCANCODE_A && key <= SDL_SCANCODE_BACKSLASH)
        return weft_Control_a + (key - SDL_SCANCODE_A);
    if (key == SDL_SCANCODE_NONUSHASH) return weft_Control_backslash;
    if (key >= SDL_SCANCODE_SEMICOLON && key <= SDL_SCANCODE_APPLICATION)
        return weft_Control_semicolon + (key - SDL_SCANCODE_SEMICOLON);
    if (key >= SDL_SCANCODE_LCTRL && key <= SDL_SCANCODE_RGUI)
        return weft_Control_left_ctrl + (key - SDL_SCANCODE_LCTRL);
    return weft_Control_none;
}

#define SAME_SPAN(first, last, sdl_first, sdl_last)                                                \
    _Static_assert(weft_Control_##last - weft_Control_##first == (sdl_last) - (sdl_first),         \
                   "the enum Control is out of step with SDL")
SAME_SPAN(a, backslash, SDL_SCANCODE_A, SDL_SCANCODE_BACKSLASH);
SAME_SPAN(semicolon, menu, SDL_SCANCODE_SEMICOLON, SDL_SCANCODE_APPLICATION);
SAME_SPAN(left_ctrl, right_super, SDL_SCANCODE_LCTRL, SDL_SCANCODE_RGUI);
SAME_SPAN(mouse_left, mouse_forward, SDL_BUTTON_LEFT, SDL_BUTTON_X2);
SAME_SPAN(pad_a, pad_right, SDL_CONTROLLER_BUTTON_A, SDL_CONTROLLER_BUTTON_DPAD_RIGHT);

/* True when the game's hook kept the event. */
static bool offer(const weftp_Devices *devices, weft_App *app, weft_RawEvent event) {
    SDL_Keymod held = SDL_GetModState();
    event.shift = (held & KMOD_SHIFT) != 0;
    event.ctrl = (held & KMOD_CTRL) != 0;
    event.alt = (held & KMOD_ALT) != 0;
    event.pointer = devices->pointer;
#ifdef WEFT_WITH_INSPECTOR
    if (app->inspector) return weftp_inspector_event(app->inspector, &event);
#endif
    return app->desc.raw_event && app->desc.raw_event(app, &event);
}

/* A release always gets through, or an action could stay held for ever. */
static void press(const weftp_Devices *devices, weft_App *app, uint32_t control, bool down,
                  bool repeat) {
    if (!control) return;
    weft_RawEvent event = {down ? WEFT_RAW_DOWN : WEFT_RAW_UP, .control = control,
                           .repeat = repeat};
    if ((offer(devices, app, event) && down) || repeat) return;
    weft_controls_feed(app->controls, 0, control, down);
}

static void point(weftp_Devices *devices, weft_App *app, int x, int y) {
    const weftp_Layout *layout = &devices->layout;
    devices->pointer = (weft_Vec2){
        ((float)x * devices->pixels_per_point.x - (float)layout->box.left) / layout->scale,
        ((float)y * devices->pixels_per_point.y - (float)layout->box.top) / layout->scale};
    if (!offer(devices, app, (weft_RawEvent){.kind = WEFT_RAW_MOVE}))
        weft_controls_point(app->controls, devices->pointer);
}

static int pad_number(const weftp_Devices *devices, SDL_JoystickID instance) {
    for (int pad = 0; pad < WEFT_MAX_PLAYERS; pad++)
        if (devices->pads[pad] &&
            SDL_JoystickInstanceID(SDL_GameControllerGetJoystick(devices->pads[pad])) == instance)
            return pad;
    return -1;
}

/* Each pad that is plugged in takes the first free number, if there is one. */
static void open_pads(weftp_Devices *devices, weft_App *app) {
    for (int device = 0, pad = 0; device < SDL_NumJoysticks(); device++) {
        while (pad < WEFT_MAX_PLAYERS && devices->pads[pad]) pad++;
        if (pad == WEFT_MAX_PLAYERS) return;
        if (!SDL_IsGameController(device) ||
            pad_number(devices, SDL_JoystickGetDeviceInstanceID(device)) >= 0)
            continue;
        devices->pads[pad] = SDL_GameControllerOpen(device);
        weft_controls_connect(app->controls, pad, devices->pads[pad] != NULL);
    }
}

static void unplug(weftp_Devices *devices, weft_App *app, int pad) {
    if (pad < 0) return;
    SDL_GameControllerClose(devices->pads[pad]);
    devices->pads[pad] = NULL;
    weft_controls_connect(app->controls, pad, false);
    open_pads(devices, app);
}

void weftp_close_pads(weftp_Devices *devices) {
    for (int pad = 0; pad < WEFT_MAX_PLAYERS; pad++)
        if (devices->pads[pad]) SDL_GameControllerClose(devices->pads[pad]);
}

static void tilt(weft_Controls *controls, int pad, int axis, Sint16 position) {
    float value = (float)position / SDL_JOYSTICK_AXIS_MAX;
    if (axis >= SDL_CONTROLLER_AXIS_TRIGGERLEFT) {
        if (axis > SDL_CONTROLLER_AXIS_TRIGGERRIGHT) return;
        bool left = axis == SDL_CONTROLLER_AXIS_TRIGGERLEFT;
        weft_controls_feed(controls, pad,
                           left ? weft_Control_left_trigger : weft_Control_right_trigger, value);
        return;
    }
    /* The side that is let go comes first, so the two never cancel out. */
    uint32_t negative = weft_Control_left_stick_left + 2 * (uint32_t)axis;
    weft_controls_feed(controls, pad, negative + (value < 0), 0);
    weft_controls_feed(controls, pad, negative + (value >= 0), SDL_fabsf(value));
}

void weftp_handle_device_event(weftp_Devices *devices, weft_App *app, const SDL_Event *event) {
    switch (event->type) {
    case SDL_KEYDOWN:
    case SDL_KEYUP:
        press(devices, app, key_control(event->key.keysym.scancode), event->key.state,
              event->key.repeat);
        break;
    case SDL_TEXTINPUT:
        offer(devices, app, (weft_RawEvent){WEFT_RAW_TEXT, .text = event->text.text});
        break;
    case SDL_MOUSEMOTION: point(devices, app, event->motion.x, event->motion.y); break;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        point(devices, app, event->button.x, event->button.y);
        if (event->button.button <= SDL_BUTTON_X2)
            press(devices, app, weft_Control_mouse_left + event->button.button - SDL_BUTTON_LEFT,
                  event->button.state, false);
        break;
    case SDL_MOUSEWHEEL:
        if (!offer(devices, app, (weft_RawEvent){WEFT_RAW_WHEEL, .wheel = (float)event->wheel.y}))
            weft_controls_scroll(app->controls, (float)event->wheel.y);
        break;
    case SDL_CONTROLLERDEVICEADDED: open_pads(devices, app); break;
    case SDL_CONTROLLERDEVICEREMOVED:
        unplug(devices, app, pad_number(devices, event->cdevice.which));
        break;
    case SDL_CONTROLLERBUTTONDOWN:
    case SDL_CONTROLLERBUTTONUP:
        if (event->cbutton.button <= SDL_CONTROLLER_BUTTON_DPAD_RIGHT)
            weft_controls_feed(app->controls, pad_number(devices, event->cbutton.which),
                               weft_Control_pad_a + event->cbutton.button, event->cbutton.state);
        break;
    case SDL_CONTROLLERAXISMOTION:
        tilt(app->controls, pad_number(devices, event->caxis.which), event->caxis.axis,
             event->caxis.value);
        break;
    default: break;
    }
}
