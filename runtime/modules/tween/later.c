/* Starting a tween from a system that is not exclusive. It fills in only the entity that it spawns,
 * so `spawns: true` is enough, and the checks on `edits` are off. */
#ifndef NDEBUG
#define NDEBUG
#define CHECKS_SPAWNS
#endif

#include <weft/internal/later.h>

#include "weft_tween.h"

weft_Entity weft_start_tween_later(weft_Outbox *outbox, weft_Entity target, weft_Tween tween) {
#ifdef CHECKS_SPAWNS
    weftp_verify_edit(outbox, WEFTP_EDIT_SPAWN_ANY, 0);
#endif
    const weft_World *world = outbox->world;
    weft_Entity entity = weftp_spawn_later(outbox, WEFTP_EDIT_SPAWN_ANY, 0);
    tween.target = target;
    tween.origin = weft_TweenValue_default();
    weftp_edit_later(outbox, WEFTP_EDIT_SET, weft_Tween_id(world), entity, &tween, sizeof tween);
    weft_TweenOf listed = {weft_is_null(target) ? entity : target};
    weftp_edit_later(outbox, WEFTP_EDIT_SET, weft_TweenOf_id(world), entity, &listed,
                     sizeof listed);
    return entity;
}
