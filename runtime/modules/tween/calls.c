/* Starting and stopping tweens from a game's code. */
#include "shared.h"

static void enlist_if_aimed_at(weft_World *world, weft_Entity entity, weft_Entity target) {
    const weft_Tween *tween = weft_Tween_get(world, entity);
    if (tween && *tween->field && weft_same(weftp_tween_target(entity, tween), target))
        weftp_enlist_tween(world, entity, target);
}

/* Those that came with the target's prefab, which no step may have seen yet. */
static void enlist_family(weft_World *world, weft_Entity target) {
    enlist_if_aimed_at(world, target, target);
    for (weft_Entity child = weft_first_child(world, target); !weft_is_null(child);
         child = weft_next_sibling(world, child))
        enlist_if_aimed_at(world, child, target);
}

weft_Entity weft_start_tween(weft_World *world, weft_Entity target, weft_Tween tween) {
    weftp_TweenPlace place;
    tween.target = target;
    tween.origin = weft_TweenValue_default();
    if (!weft_is_null(target) && !weft_alive(world, target)) return weft_null_entity();
    if (!weftp_check_tween(world, target, &tween, &place) ||
        (tween.delay == 0 && !weftp_check_target(world, target, &tween, &place)))
        return weft_null_entity();

    enlist_family(world, target);
    weft_Entity entity = weft_spawn(world);
    target = weftp_tween_target(entity, &tween);
    if (!weft_Tween_set(world, entity, tween) ||
        !weft_TweenOf_set(world, entity, (weft_TweenOf){target})) {
        weft_destroy(world, entity);
        return weft_null_entity();
    }
    weftp_begin_due_tweens(world, target);
    return entity;
}

size_t weft_stop_tweens(weft_World *world, weft_Entity target, const char *field) {
    weftp_TweenPlace place;
    weft_Error error;
    if (field && !weftp_find_tween_place(world, field, &place, &error)) {
        weftp_complain(world, "cannot stop tweens", target, error.message);
        return 0;
    }
    enlist_family(world, target);
    return weftp_stop_tweens_at(world, target, field ? &place : NULL, true);
}
