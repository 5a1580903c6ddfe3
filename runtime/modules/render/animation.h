/* Which frame an animation shows. */
#ifndef WEFTP_RENDER_ANIMATION_H
#define WEFTP_RENDER_ANIMATION_H

#include "weft_render.h"

/* Gives the sprite the frame that the animator is at, or is about to start on. */
void weftp_pose_sprite(const weft_World *world, const weft_Animator *animator, weft_Sprite *sprite);

#endif
