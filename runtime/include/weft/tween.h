/* Functions of the module weft/tween, whose generated header includes this one.
 *
 *     weft_start_tween(world, door, (weft_Tween){"Position.y", .to = weft_tween_number(40),
 *                                                .seconds = 0.5f, .ease = weft_Ease_out_back});
 *
 * A tween is the component Tween, so it saves and rolls back. See docs/tweens.md. */
#ifndef WEFT_TWEEN_FUNCTIONS_H
#define WEFT_TWEEN_FUNCTIONS_H

#include <weft/types.h>

#ifdef __cplusplus
extern "C" {
#endif

struct weft_Tween;
struct weft_TweenValue;

/* For `from` and `to`. */
struct weft_TweenValue weft_tween_number(double number);
struct weft_TweenValue weft_tween_vector(float x, float y);
struct weft_TweenValue weft_tween_color(weft_Color color);

/* Spawns an entity for the tween, and gives it. The target of a singleton's field may be null. It
 * gives the null entity for a dead target, and with a warning for a tween that cannot work. */
weft_Entity weft_start_tween(weft_World *world, weft_Entity target, struct weft_Tween tween);
/* The same from a system with `spawns: true`. It gives a stand-in, and the target may be one. */
weft_Entity weft_start_tween_later(weft_Outbox *outbox, weft_Entity target,
                                   struct weft_Tween tween);

/* Stops those that change any part of the field, or with NULL all of the target's, and gives how
 * many. The field stays as it is, and no TweenEnd is sent. */
size_t weft_stop_tweens(weft_World *world, weft_Entity target, const char *field);

/* A weft_Ease at a share of its time, which is clamped to 0 to 1. It gives exactly 0 and 1 at the
 * ends, and the same bits on every platform. */
float weft_ease(int ease, float share);

#ifdef __cplusplus
}
#endif

#endif
