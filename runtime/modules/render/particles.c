/* Particles. The world holds only bursts; each particle is a function of its burst's seed and age.
 * A step therefore costs nothing per particle, and they save, roll back and interpolate. */
#include "family.h"
#include "space/frames.h"
#include "sprite.h"
#include "timeline.h"

#include "weft_render/age_bursts.h"
#include "weft_render/run_emitters.h"
#include "weft_render/show_bursts.h"
#include "weft_render/start_bursts.h"

static float longest_life(const weft_EffectAsset *effect) {
    return weftp_most(effect->seconds.x, effect->seconds.y);
}

static void weft_run_emitters_system(weft_run_emitters_Row it) {
    float owed = it.emitter->owed + it.emitter->rate * it.dt;
    owed = weftp_least(weftp_most(owed, 0), UINT16_MAX);
    uint16_t count = (uint16_t)owed;
    it.emitter->owed = owed - (float)count;
    if (!count || weftp_is_hidden_by_family(it.world, it.entity)) return;
    float angle = it.rotation ? it.rotation->angle : 0;
    if (weftp_is_mirrored(it.world, it.entity)) angle += WEFT_PI;
    weft_Burst_emit(
        it.outbox,
        (weft_Burst){it.emitter->effect, {it.position->x, it.position->y}, angle, count});
}

static void weft_start_bursts_system(weft_start_bursts_Row it) {
    const weft_Burst *burst = it.event;
    const weft_EffectAsset *effect = weft_effect_entry(it.world, burst->effect);
    size_t index = weft_live_bursts_count(it.world);
    if (!effect) return;
    if (!weft_live_bursts_resize(it.world, index + 1)) {
        weft_fail(it.world, "out of memory for particles");
        return;
    }
    weft_Random random = weft_random(it.world, weft_null_entity(), 0xb0257 + index);
    weft_live_bursts_mut(it.world)[index] =
        (weft_LiveBurst){.effect = burst->effect,
                         .position = burst->position,
                         .angle = burst->angle,
                         .count = burst->count ? burst->count : effect->count,
                         .seed = (uint32_t)weft_random_u64(&random)};
}

static void weft_age_bursts_system(weft_age_bursts_Row it) {
    weft_LiveBurst *bursts = weft_live_bursts_mut(it.world);
    size_t count = weft_live_bursts_count(it.world), kept = 0;
    for (size_t i = 0; i < count; i++) {
        const weft_EffectAsset *effect = weft_effect_entry(it.world, bursts[i].effect);
        if (!effect || !(bursts[i].age < longest_life(effect))) continue;
        bursts[kept] = bursts[i];
        bursts[kept++].age += it.dt;
    }
    if (kept < count) weft_live_bursts_resize(it.world, kept);
}

static uint8_t mix_byte(uint8_t from, uint8_t to, float share) {
    return (uint8_t)((float)from + (float)(to - from) * share + 0.5f);
}

static weft_Color mix_color(weft_Color from, weft_Color to, float share) {
    return (weft_Color){mix_byte(from.r, to.r, share), mix_byte(from.g, to.g, share),
                        mix_byte(from.b, to.b, share), mix_byte(from.a, to.a, share)};
}

/* `size` is the width, in pixels; `spent` is the share of its life that is over. */
static void paint_particle(const weftp_Brush *brush, const weft_EffectAsset *effect, weft_Vec2 at,
                           float size, float angle, float spent) {
    weft_Sprite sprite = {.texture = effect->texture};
    const weft_AnimationAsset *animation =
        effect->animation ? weft_animation_entry(brush->canvas->world, effect->animation) : NULL;
    if (animation) {
        weftp_Timeline timeline = weftp_timeline(animation);
        weftp_show_slot(&timeline, weftp_slot_at_share(&timeline, spent), &sprite);
    }
    weftp_Cutout cut;
    if (!weftp_cut_sprite(brush->canvas, &sprite, &cut)) {
        weftp_paint_disc(brush, at, size / 2);
        return;
    }
    float height = size * cut.size.y / cut.size.x;
    weft_Rect box = {-size / 2, -height / 2, size, height};
    if (cut.frame)
        weftp_paint_frame(brush, at, box, angle, false, &cut);
    else
        weftp_paint_turned(brush, at, box, angle, &cut.region, cut.flags);
}

static void paint_burst(weft_Canvas *canvas, weft_LiveBurst burst, weft_Style style) {
    const weft_EffectAsset *effect = weft_effect_entry(canvas->world, burst.effect);
    float age = burst.age;
    if (!effect || !(age >= 0 && age < longest_life(effect))) return;
    weftp_Brush brush;
    style.layer = effect->layer;
    style.blend = (int)effect->blend;
    if (!weftp_take_brush(&brush, canvas, &style, (weft_Color){0, 0, 0, 255}, burst.position.y))
        return;
    float scale = brush.mapping.scale;
    weft_Vec2 origin =
        weftp_to_pixels(&brush, (weft_Vec2){burst.position.x + effect->gravity.x * age * age / 2,
                                            burst.position.y + effect->gravity.y * age * age / 2});
    float reach = effect->radius + (fabsf(effect->speed.x) + fabsf(effect->speed.y)) * age +
                  4 * weftp_most(effect->size, effect->end_size);
    if (!weftp_in_sight(&brush, origin, reach * scale)) return;

    for (uint32_t i = 0; i < (burst.count ? burst.count : effect->count); i++) {
        weft_Random random = {weft_mix((uint64_t)burst.seed << 32 | i)};
        float life = weft_random_range(&random, effect->seconds.x, effect->seconds.y);
        if (age >= life) continue;
        float spent = age / life;
        float heading = burst.angle + effect->spread * weft_random_range(&random, -0.5f, 0.5f);
        float speed = weft_random_range(&random, effect->speed.x, effect->speed.y);
        float start = effect->radius * sqrtf(weft_random_float(&random));
        float spin = weft_random_range(&random, effect->spin.x, effect->spin.y);
        float distance = (start + speed * age * (1 - effect->drag * spent / 2)) * scale;
        weft_Vec2 at = {origin.x + weft_cos(heading) * distance,
                        origin.y + weft_sin(heading) * distance};
        float size = (effect->size + (effect->end_size - effect->size) * spent) * scale;
        weftp_dip_brush(&brush, mix_color(effect->color, effect->end_color, spent));
        paint_particle(&brush, effect, at, size, heading + spin * age, spent);
    }
}

void weft_draw_particles(weft_Canvas *canvas, uint32_t effect, weft_Vec2 at, float angle, float age,
                         uint32_t seed, const weft_Style *style) {
    weft_LiveBurst burst = {
        .effect = effect, .position = at, .angle = angle, .seed = seed, .age = age};
    paint_burst(canvas, burst, *weftp_style_or_default(style));
}

static void weft_show_bursts_system(weft_show_bursts_Row it) {
    const weft_LiveBurst *bursts = weft_live_bursts_get(it.world);
    float ahead = it.time->paused ? 0 : (1 - it.canvas->view.alpha) * it.canvas->step_seconds;
    for (size_t i = 0; i < weft_live_bursts_count(it.world); i++) {
        weft_LiveBurst burst = bursts[i];
        burst.age = weftp_most(burst.age - ahead, 0);
        paint_burst(it.canvas, burst, (weft_Style){0});
    }
}
