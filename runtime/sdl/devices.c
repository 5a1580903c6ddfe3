/* Turns SDL's keyboard, mouse and pad events into Weft's. */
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

static void send_raw(weftp_EventSink sink, weft_RawEvent raw, unsigned modifiers) {
    raw.shift = (modifiers & KMOD_SHIFT) != 0;
    raw.ctrl = (modifiers & KMOD_CTRL) != 0;
    raw.alt = (modifiers & KMOD_ALT) != 0;
    sink.deliver(sink.context, &(weftp_DeviceEvent){WEFTP_DEVICE_RAW, .raw = raw});
}

static void press(weftp_EventSink sink, uint32_t control, bool down, bool repeat,
                  unsigned modifiers) {
    weft_RawEvent raw = {down ? WEFT_RAW_DOWN : WEFT_RAW_UP, .control = control, .repeat = repeat};
    if (control) send_raw(sink, raw, modifiers);
}

static void point(const weftp_Devices *devices, weftp_EventSink sink, int x, int y) {
    weft_Vec2 pixel = {(float)x * devices->pixels_per_point.x,
                       (float)y * devices->pixels_per_point.y};
    send_raw(sink, (weft_RawEvent){WEFT_RAW_MOVE, .pointer = pixel}, SDL_GetModState());
}

static void send_pad_value(weftp_EventSink sink, int pad, uint32_t control, float value) {
    sink.deliver(sink.context, &(weftp_DeviceEvent){WEFTP_DEVICE_PAD_VALUE, .pad = pad,
                                                    .control = control, .value = value});
}

static void send_plug(weftp_EventSink sink, int pad, bool connected) {
    sink.deliver(sink.context,
                 &(weftp_DeviceEvent){WEFTP_DEVICE_PAD_PLUG, .pad = pad, .value = connected});
}

static int pad_number(const weftp_Devices *devices, SDL_JoystickID instance) {
    for (int pad = 0; pad < WEFT_MAX_PLAYERS; pad++)
        if (devices->pads[pad] &&
            SDL_JoystickInstanceID(SDL_GameControllerGetJoystick(devices->pads[pad])) == instance)
            return pad;
    return -1;
}

/* Each pad that is plugged in takes the first free number, if there is one. */
static void open_pads(weftp_Devices *devices, weftp_EventSink sink) {
    for (int device = 0, pad = 0; device < SDL_NumJoysticks(); device++) {
        while (pad < WEFT_MAX_PLAYERS && devices->pads[pad]) pad++;
        if (pad == WEFT_MAX_PLAYERS) return;
        if (!SDL_IsGameController(device) ||
            pad_number(devices, SDL_JoystickGetDeviceInstanceID(device)) >= 0)
            continue;
        devices->pads[pad] = SDL_GameControllerOpen(device);
        send_plug(sink, pad, devices->pads[pad] != NULL);
    }
}

static void unplug(weftp_Devices *devices, weftp_EventSink sink, int pad) {
    if (pad < 0) return;
    SDL_GameControllerClose(devices->pads[pad]);
    devices->pads[pad] = NULL;
    send_plug(sink, pad, false);
    open_pads(devices, sink);
}

void weftp_close_pads(weftp_Devices *devices) {
    for (int pad = 0; pad < WEFT_MAX_PLAYERS; pad++)
        if (devices->pads[pad]) SDL_GameControllerClose(devices->pads[pad]);
}

static void tilt(weftp_EventSink sink, int pad, int axis, Sint16 position) {
    float value = (float)position / SDL_JOYSTICK_AXIS_MAX;
    if (axis >= SDL_CONTROLLER_AXIS_TRIGGERLEFT) {
        if (axis > SDL_CONTROLLER_AXIS_TRIGGERRIGHT) return;
        bool left = axis == SDL_CONTROLLER_AXIS_TRIGGERLEFT;
        send_pad_value(sink, pad, left ? weft_Control_left_trigger : weft_Control_right_trigger,
                       value);
        return;
    }
    /* The side that is let go comes first, so the two never cancel out. */
    uint32_t negative = weft_Control_left_stick_left + 2 * (uint32_t)axis;
    send_pad_value(sink, pad, negative + (value < 0), 0);
    send_pad_value(sink, pad, negative + (value >= 0), SDL_fabsf(value));
}

void weftp_handle_device_event(weftp_Devices *devices, weftp_EventSink sink,
                               const SDL_Event *event) {
    switch (event->type) {
    case SDL_KEYDOWN:
    case SDL_KEYUP:
        press(sink, key_control(event->key.keysym.scancode), event->key.state, event->key.repeat,
              event->key.keysym.mod);
        break;
    case SDL_TEXTINPUT:
        send_raw(sink, (weft_RawEvent){WEFT_RAW_TEXT, .text = event->text.text}, SDL_GetModState());
        break;
    case SDL_MOUSEMOTION: point(devices, sink, event->motion.x, event->motion.y); break;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        point(devices, sink, event->button.x, event->button.y);
        if (event->button.button <= SDL_BUTTON_X2)
            press(sink, weft_Control_mouse_left + event->button.button - SDL_BUTTON_LEFT,
                  event->button.state, false, SDL_GetModState());
        break;
    case SDL_MOUSEWHEEL:
        send_raw(sink, (weft_RawEvent){WEFT_RAW_WHEEL, .wheel = (float)event->wheel.y},
                 SDL_GetModState());
        break;
    case SDL_CONTROLLERDEVICEADDED: open_pads(devices, sink); break;
    case SDL_CONTROLLERDEVICEREMOVED:
        unplug(devices, sink, pad_number(devices, event->cdevice.which));
        break;
    case SDL_CONTROLLERBUTTONDOWN:
    case SDL_CONTROLLERBUTTONUP:
        if (event->cbutton.button <= SDL_CONTROLLER_BUTTON_DPAD_RIGHT)
            send_pad_value(sink, pad_number(devices, event->cbutton.which),
                           weft_Control_pad_a + event->cbutton.button, event->cbutton.state);
        break;
    case SDL_CONTROLLERAXISMOTION:
        tilt(sink, pad_number(devices, event->caxis.which), event->caxis.axis, event->caxis.value);
        break;
    default: break;
    }
}
