/* The systems that run flashes and the screen's fade. */
#include "weft_render/age_flashes.h"
#include "weft_render/fade_screen.h"

/* A share of the whole way, within which the sum of many rounded steps has arrived. */
static const float END_TOLERANCE = 1e-5f;

static void weft_age_flashes_system(weft_age_flashes_Row it) {
    it.flash->age += it.dt;
    if (!(it.flash->age < it.flash->seconds)) weft_Flash_remove(it.world, it.entity);
}

static float share(float value) { return value > 1 ? 1 : value > 0 ? value : 0; }

static void weft_fade_screen_system(weft_fade_screen_Row it) {
    weft_ScreenFade *fade = it.screen_fade;
    float goal = share(fade->goal), amount = share(fade->amount);
    if (fade->amount == goal) return;
    float stride = fade->seconds > 0 ? it.dt / fade->seconds : 1;
    if (fabsf(goal - amount) > stride + END_TOLERANCE) {
        fade->amount = goal > amount ? amount + stride : amount - stride;
        return;
    }
    fade->amount = goal;
    weft_FadeEnd_emit(it.outbox, (weft_FadeEnd){goal});
}
