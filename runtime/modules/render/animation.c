/* The systems that play animations. */
#include "animation.h"

#include <math.h>

#include "weft_render/animate_sprites.h"
#include "weft_render/pose_paused_sprites.h"

void weftp_pose_sprite(const weft_World *world, const weft_Animator *animator,
                       weft_Sprite *sprite) {
    const weft_AnimationAsset *animation = weft_animation_entry(world, animator->animation);
    if (!animation) return;
    bool restarts = animator->playing && animator->playing != animator->animation;
    uint32_t count = animation->frames.count ? animation->frames.count : animation->count;
    float place = restarts || !(animator->time > 0) ? 0 : animator->time * animation->fps;
    uint32_t index = place < (float)count ? (uint32_t)place : count - 1;
    sprite->sheet = animation->sheet;
    sprite->frame = animation->frames.count ? animation->frames.items[index]
                                            : (uint16_t)(animation->first + index);
}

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

    weftp_pose_sprite(it.world, animator, it.sprite);
}

/* It writes only what differs, so that a paused world stays unstamped. */
static void weft_pose_paused_sprites_system(weft_pose_paused_sprites_Row it) {
    const weft_Sprite *sprite = weft_Sprite_get(it.world, it.entity);
    weft_Sprite posed = *sprite;
    weftp_pose_sprite(it.world, it.animator, &posed);
    if (posed.sheet != sprite->sheet || posed.frame != sprite->frame)
        weft_Sprite_set(it.world, it.entity, posed);
}
