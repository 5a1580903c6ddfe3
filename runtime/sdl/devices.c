/* Turns SDL's keyboard, mouse and pad events into Weft's. */
#include "desktop.h"

#include "weft_input.h"

/* The enum Control lists keys and pad buttons in SDL's order, less a few. */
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

static void press_key(weftp_EventSink sink, const SDL_KeyboardEvent *key) {
    weft_RawEvent raw = {key->state ? WEFT_RAW_DOWN : WEFT_RAW_UP,
                         .control = weftp_key_control(key->keysym.scancode), .repeat = key->repeat};
    if (raw.control) send_raw(sink, raw, key->keysym.mod);
}

static void type_text(weftp_EventSink sink, weft_RawKind kind, const char *text) {
    send_raw(sink, (weft_RawEvent){kind, .text = text}, SDL_GetModState());
}

static void point(const weftp_Devices *devices, weftp_EventSink sink, Uint32 mouse, int x, int y) {
    weft_Vec2 pixel = {(float)x * devices->pixels_per_point.x,
                       (float)y * devices->pixels_per_point.y};
    weft_RawEvent raw = {WEFT_RAW_MOVE, .pointer = pixel, .touch = mouse == SDL_TOUCH_MOUSEID};
    send_raw(sink, raw, SDL_GetModState());
}

static void press_button(const weftp_Devices *devices, weftp_EventSink sink,
                         const SDL_MouseButtonEvent *button) {
    point(devices, sink, button->which, button->x, button->y);
    weft_RawEvent raw = {button->state ? WEFT_RAW_DOWN : WEFT_RAW_UP,
                         .control = weft_Control_mouse_left + button->button - SDL_BUTTON_LEFT,
                         .touch = button->which == SDL_TOUCH_MOUSEID};
    if (button->button <= SDL_BUTTON_X2) send_raw(sink, raw, SDL_GetModState());
}

/* With natural scrolling, SDL reports the way that the content moves, not the wheel. */
static void turn_wheel(weftp_EventSink sink, const SDL_MouseWheelEvent *wheel) {
    bool flipped = wheel->direction == SDL_MOUSEWHEEL_FLIPPED;
    float notches = (float)(flipped ? -wheel->y : wheel->y);
    send_raw(sink, (weft_RawEvent){WEFT_RAW_WHEEL, .wheel = notches, .flipped = flipped},
             SDL_GetModState());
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
    case SDL_KEYUP: press_key(sink, &event->key); break;
    case SDL_TEXTINPUT: type_text(sink, WEFT_RAW_TEXT, event->text.text); break;
    case SDL_TEXTEDITING: type_text(sink, WEFT_RAW_COMPOSE, event->edit.text); break;
#if SDL_VERSION_ATLEAST(2, 0, 22)
    case SDL_TEXTEDITING_EXT:
        type_text(sink, WEFT_RAW_COMPOSE, event->editExt.text);
        SDL_free(event->editExt.text);
        break;
#endif
    case SDL_MOUSEMOTION:
        point(devices, sink, event->motion.which, event->motion.x, event->motion.y);
        break;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP: press_button(devices, sink, &event->button); break;
    case SDL_MOUSEWHEEL: turn_wheel(sink, &event->wheel); break;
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
