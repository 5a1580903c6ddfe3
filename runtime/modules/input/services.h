/* What weft/input lends the app: the functions of the same names in <weft/input.h>. */
#ifndef WEFTP_INPUT_SERVICES_H
#define WEFTP_INPUT_SERVICES_H

#include "core/core.h"
#include "weft_input.h"

typedef struct weftp_InputServices {
    weft_Controls *(*create)(const weft_World *world);
    void (*destroy)(weft_Controls *controls);
    void (*feed)(weft_Controls *controls, int pad, uint32_t control, float value);
    void (*point)(weft_Controls *controls, weft_Vec2 screen_point);
    void (*scroll)(weft_Controls *controls, float notches);
    void (*connect)(weft_Controls *controls, int pad, bool connected);
    void (*sample)(weft_Controls *controls, weft_World *world);
} weftp_InputServices;

extern const weftp_InputServices weftp_input_services;

/* NULL in a world without the module. */
static inline const weftp_InputServices *weftp_input_of(const weft_World *world) {
    return weftp_services(world, weft_input_Module);
}

#endif
