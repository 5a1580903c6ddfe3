/* Functions of the module weft/render, whose generated header includes this one.
 *
 * An entity with a Sprite, a shape or a Text is drawn with no code. These add sprites and particles
 * to the immediate calls of <weft/canvas.h>, and convert between screen and world. See
 * docs/rendering.md. */
#ifndef WEFT_RENDER_FUNCTIONS_H
#define WEFT_RENDER_FUNCTIONS_H

#include <weft/canvas.h>

#ifdef __cplusplus
extern "C" {
#endif

struct weft_Sprite;

/* Start from weft_Sprite_default(). The sprite gives the layer, blend mode and y_sort. */
void weft_draw_sprite(weft_Canvas *canvas, const struct weft_Sprite *sprite, weft_Vec2 at,
                      float angle, const weft_Style *style);

/* A burst of an effect, `age` seconds after it began. The effect gives the layer and blend mode. */
void weft_draw_particles(weft_Canvas *canvas, uint32_t effect, weft_Vec2 at, float angle, float age,
                         uint32_t seed, const weft_Style *style);

/* Where the entity appears in this frame, between its last two steps. It needs no lookups. */
weft_Vec2 weft_drawn_position(const weft_Canvas *canvas, weft_Entity entity);

/* The rest reads Screen, Camera, Position, and the Rotation of a camera that turns: a system lists
 * them in its lookups. With the null camera, the screen is the world. Shake does not count. */

/* The active camera in front at a point of the screen, or the null entity. */
weft_Entity weft_camera_at(const weft_World *world, weft_Vec2 screen_point);
weft_Vec2 weft_screen_to_world(const weft_World *world, weft_Entity camera, weft_Vec2 screen_point);
weft_Vec2 weft_world_to_screen(const weft_World *world, weft_Entity camera, weft_Vec2 world_point);

#ifdef __cplusplus
}
#endif

#endif
