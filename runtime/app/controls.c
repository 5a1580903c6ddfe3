/* In a file of its own, so that only a game that calls it links weft/input for it. */
#include "state.h"

/* A game that does not import the module gets controls with no actions. */
weft_Controls *weft_app_controls(const weft_App *app) {
    if (app->controls || !app->world) return app->controls;
    weft_App *owner = (weft_App *)app;
    owner->controls = weft_controls_create(app->world);
    if (owner->controls) owner->input = &weftp_input_services;
    return owner->controls;
}
