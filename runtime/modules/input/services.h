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
    uint32_t (*binding)(const weft_Controls *controls, int player, uint32_t action, size_t index);
} weftp_InputServices;

/* The two halves of weft_controls_sample. */
void weftp_read_controls(weft_Controls *controls, weft_Input *input);
void weftp_derive_axes(const weft_World *world, weft_Input *input);

extern const weftp_InputServices weftp_input_services;

/* NULL in a world without the module. */
static inline const weftp_InputServices *weftp_input_of(const weft_World *world) {
    return weftp_services(world, weft_input_Module);
}

#endif
