#include "services.h"

const weftp_InputServices weftp_input_services = {.create = weft_controls_create,
                                                  .destroy = weft_controls_destroy,
                                                  .feed = weft_controls_feed,
                                                  .point = weft_controls_point,
                                                  .scroll = weft_controls_scroll,
                                                  .connect = weft_controls_connect,
                                                  .sample = weft_controls_sample,
                                                  .binding = weft_controls_binding};
