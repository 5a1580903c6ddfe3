/* The systems that run in a step: animations and cameras. */
#include "pose.h"

#include "weft_render/animate_sprites.h"
#include "weft_render/move_cameras.h"
#include "weft_render/shake_cameras.h"

static void weft_animate_sprites_system(weft_animate_sprites_Row it) {
    weft_Animator *animator = it.animator;
    const weft_AnimationAsset *animation = weft_animation_entry(it.world, animator->animation);
    if (!animation) return;
    /* A first animation keeps its time, so that a crowd can start out of step. */
    if (animator->playing && animator->playing != animator->animation) animator->time = 0;
    animator->playing = animator->animation;

    uint32_t count = animation->frames.count ? animation->frames.count : animation->count;
    float length = animation->fps > 0 ? (float)count / animation->fps : INFINITY;
    float time = animator->time + it.dt * animator->speed;
    bool finished = false;
    if (!(time >= 0 && time < length)) {
        if (animation->loop) time -= floorf(time / length) * length;
        finished = !animation->loop;
        time = time >= length ? length : time > 0 ? time : 0;
    }
    if (finished && !animator->finished)
        weft_AnimationEnd_emit(it.outbox, (weft_AnimationEnd){it.entity, animator->animation});
    animator->time = time;
    animator->finished = finished;

    float place = time * animation->fps;
    uint32_t index = place < (float)count ? (uint32_t)place : count - 1;
    it.sprite->sheet = animation->sheet;
    it.sprite->frame = animation->frames.count ? animation->frames.items[index]
                                               : (uint16_t)(animation->first + index);
}

static void shake(weft_Camera *camera, float amount) {
    if (camera && amount > camera->shake) camera->shake = amount;
}

static void weft_shake_cameras_system(weft_shake_cameras_Row it) {
    if (!weft_is_null(it.event->camera)) {
        shake(weft_Camera_mut(it.world, it.event->camera), it.event->amount);
        return;
    }
    for (weft_cameras_Iter each = weft_cameras_iter(it.world); weft_cameras_next(&each);)
        shake(weft_Camera_mut(it.world, each.entity), it.event->amount);
}

static void weft_move_cameras_system(weft_move_cameras_Row it) {
    weft_Camera *camera = it.camera;
    weft_Vec2 center = {it.position->x, it.position->y};
    const weft_Position *target = weft_Position_get(it.world, camera->target);
    if (target) {
        weft_Vec2 goal = {target->x + camera->offset.x, target->y + camera->offset.y};
        float left = camera->lag > 0 ? camera->lag / (camera->lag + it.dt) : 0;
        center.x = goal.x + (center.x - goal.x) * left;
        center.y = goal.y + (center.y - goal.y) * left;
    }
    center = weftp_lens(camera, center, it.screen->size).center;
    it.position->x = center.x;
    it.position->y = center.y;
    float shake_left = camera->shake - camera->shake_fade * it.dt;
    camera->shake = shake_left > 0 ? shake_left : 0;
}
