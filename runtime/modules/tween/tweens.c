/* A tween's life. It waits out its delay, begins by noting what the field holds, and from then on
 * gives the field a value that depends only on `elapsed`. */
#include <math.h>
#include <stdio.h>

#include "core/core.h"
#include "shared.h"
#include "weft_tween/begin_tweens.h"
#include "weft_tween/run_tweens.h"

static const char *const KIND_NAMES[] = {"current", "number", "vector", "color"};

static bool has_begun(const weft_Tween *tween) {
    return tween->origin.kind != weft_TweenValue_current;
}

/* One with no field does nothing. One that a call has started so is an error instead. */
static bool is_idle(const weft_World *world, weft_Entity entity, const weft_Tween *tween) {
    return !*tween->field && !weft_TweenOf_has(world, entity);
}

static bool is_due(const weft_Tween *tween) {
    return !has_begun(tween) && tween->elapsed >= tween->delay * (1 - WEFTP_END_TOLERANCE);
}

static bool is_finite(const weft_TweenValue *value) {
    weftp_Lanes lanes = weftp_lanes_of(value);
    return isfinite(lanes.at[0]) && isfinite(lanes.at[1]);
}

static bool complain(weft_World *world, weft_Entity target, const weft_Tween *tween,
                     const char *cause) {
    char subject[WEFTP_FIELD_TEXT + 16];
    snprintf(subject, sizeof subject, "cannot tween '%.*s'", WEFTP_FIELD_TEXT - 1, tween->field);
    weftp_complain(world, subject, target, cause);
    return false;
}

static bool check_value(const char *name, const weft_TweenValue *value, uint32_t kind,
                        weft_Error *error) {
    uint32_t given = value->kind;
    if (given != weft_TweenValue_current && given != kind)
        return weft_error(error, "it is a %s, and the tween's %s is a %s", KIND_NAMES[kind], name,
                          given <= weft_TweenValue_color ? KIND_NAMES[given] : "broken value");
    return is_finite(value) || weft_error(error, "the tween's %s is not finite", name);
}

static bool is_time(double seconds) { return seconds >= 0 && isfinite(seconds); }

bool weftp_check_tween(weft_World *world, weft_Entity target, const weft_Tween *tween,
                       weftp_TweenPlace *place) {
    weft_Error error;
    if (!weftp_find_tween_place(world, tween->field, place, &error) ||
        !check_value("'from'", &tween->from, place->kind, &error) ||
        !check_value("'to'", &tween->to, place->kind, &error) ||
        !check_value("first value", &tween->origin, place->kind, &error))
        return complain(world, target, tween, error.message);
    return (is_time(tween->seconds) && is_time(tween->delay) && is_time(tween->elapsed)) ||
           complain(world, target, tween, "its times must be finite, and not below 0");
}

bool weftp_check_target(weft_World *world, weft_Entity target, const weft_Tween *tween,
                        const weftp_TweenPlace *place) {
    if (weftp_tween_holder(world, target, tween->field, place)) return true;
    weft_Error error = {"that item of a list, or case of a union, is not there"};
    if (!weft_get(world, target, place->store))
        weft_error(&error, "the target has no %s", weftp_store(world, place->store)->name);
    return complain(world, target, tween, error.message);
}

bool weftp_enlist_tween(weft_World *world, weft_Entity entity, weft_Entity target) {
    if (!weft_alive(world, target)) return false;
    const weft_TweenOf *listed = weft_TweenOf_get(world, entity);
    if (listed && weft_same(listed->target, target)) return true;
    if (weft_TweenOf_set(world, entity, (weft_TweenOf){target})) return true;
    weft_fail(world, "out of memory for a tween");
    return false;
}

/* Unsaved components do not count, since a load would change the answer. */
static bool is_empty(const weft_World *world, weft_Entity entity) {
    if (!weft_is_null(weft_first_child(world, entity))) return false;
    const weft_Schema *schema = weft_schema(world);
    for (uint32_t id = WEFT_FIRST_SCHEMA_ID; id < schema->store_count; id++)
        if (schema->stores[id].kind == WEFT_COMPONENT && !schema->stores[id].unsaved &&
            weft_has(world, entity, id))
            return false;
    return true;
}

/* A Tween that another component requires cannot be removed, so it is left with no field. */
static void stop(weft_World *world, weft_Entity entity) {
    weft_TweenOf_remove(world, entity);
    if (!weft_Tween_remove(world, entity))
        weft_Tween_set(world, entity, weft_Tween_default());
    else if (is_empty(world, entity))
        weft_destroy(world, entity);
}

/* A faulty tween finishes too, so that no game waits for it for ever. */
static void finish(weft_World *world, weft_Entity entity, const weft_Tween *tween) {
    weft_Entity target = weftp_tween_target(entity, tween);
    bool destroys = tween->destroys_target;
    weft_TweenEnd_emit(weft_outbox(world), (weft_TweenEnd){target, entity, tween->tag});
    stop(world, entity);
    if (destroys) weft_destroy(world, target);
}

typedef struct Progress {
    double pass;
    float share; /* of the way from `from` to `to`, before easing */
    bool is_over;
} Progress;

static Progress progress_at(const weft_Tween *tween, double elapsed) {
    double passes = tween->repeat ? tween->repeat : tween->back_and_forth ? 2 : 1;
    bool loops = tween->loop && !tween->repeat;
    double end = tween->delay + passes * tween->seconds;
    Progress progress = {passes - 1, 1, !loops && elapsed >= end * (1 - WEFTP_END_TOLERANCE)};
    if (!progress.is_over && tween->seconds > 0) {
        double done = elapsed > tween->delay ? (elapsed - tween->delay) / tween->seconds : 0;
        progress.pass = floor(done);
        progress.share = (float)(done - progress.pass);
    }
    if (tween->back_and_forth && fmod(progress.pass, 2) != 0) progress.share = 1 - progress.share;
    return progress;
}

static weftp_Lanes end_of(const weft_Tween *tween, const weft_TweenValue *given) {
    weftp_Lanes lanes = weftp_lanes_of(given), origin = weftp_lanes_of(&tween->origin);
    if (tween->relative || given->kind == weft_TweenValue_current)
        for (int i = 0; i < WEFTP_MOST_LANES; i++) lanes.at[i] += origin.at[i];
    return lanes;
}

static weftp_Lanes value_at(const weft_Tween *tween, float share) {
    weftp_Lanes from = end_of(tween, &tween->from), to = end_of(tween, &tween->to);
    double eased = weft_ease(tween->ease, share);
    if (eased == 1) return to;
    for (int i = 0; i < WEFTP_MOST_LANES; i++) from.at[i] += (to.at[i] - from.at[i]) * eased;
    return from;
}

/* What anything else has added to the field since the last step stays added. */
static void follow_outside_change(weft_Tween *tween, weft_TweenValue now) {
    if (now.kind != tween->latest.kind || !is_finite(&now) || !is_finite(&tween->latest)) return;
    if (now.kind == weft_TweenValue_number)
        tween->origin.number += now.number - tween->latest.number;
    if (now.kind == weft_TweenValue_vector)
        tween->origin.vector =
            weft_vec2_add(tween->origin.vector, weft_vec2_sub(now.vector, tween->latest.vector));
}

static bool is_place_in_space(const weft_World *world, const weftp_TweenPlace *place) {
    return place->store == weft_Position_id(world) ||
           (place->store == weft_LocalTransform_id(world) &&
            place->offsets[0] != offsetof(weft_LocalTransform, angle));
}

/* `since` is the `elapsed` of the last write. */
static void apply(weft_World *world, weft_Entity entity, weft_Tween *tween,
                  const weftp_TweenPlace *place, double since) {
    weft_Entity target = weftp_tween_target(entity, tween);
    const void *holder = weftp_tween_holder(world, target, tween->field, place);
    if (!holder) {
        stop(world, entity);
        return;
    }
    if (tween->relative) follow_outside_change(tween, weftp_read_lanes(place, holder));
    Progress progress = progress_at(tween, tween->elapsed);
    weftp_Lanes lanes = value_at(tween, progress.share);
    if (!weftp_write_lanes(world, target, place, holder, &lanes))
        weft_fail(world, "out of memory for a tween");
    if (tween->relative) tween->latest = weftp_read_lanes(place, holder);
    if (!tween->back_and_forth && progress.pass > 0 && is_place_in_space(world, place) &&
        progress.pass != progress_at(tween, since).pass)
        weftp_mark_jump(world, target);
    if (progress.is_over) finish(world, entity, tween);
}

static bool stop_if_at(weft_World *world, weft_Entity entity, const weftp_TweenPlace *place,
                       bool waiting_too) {
    const weft_Tween *tween = weft_Tween_get(world, entity);
    weftp_TweenPlace own;
    if (!tween || !(waiting_too || has_begun(tween))) return false;
    if (place && !(weftp_find_tween_place(world, tween->field, &own, NULL) &&
                   weftp_places_overlap(place, &own)))
        return false;
    stop(world, entity);
    return true;
}

size_t weftp_stop_tweens_at(weft_World *world, weft_Entity target, const weftp_TweenPlace *place,
                            bool waiting_too) {
    size_t count = 0;
    if (place && place->in_singleton) {
        for (weft_tweens_Iter it = weft_tweens_iter(world); weft_tweens_next(&it);)
            count += stop_if_at(world, it.entity, place, waiting_too);
        return count;
    }
    for (weft_TweenOf_Iter it = weft_TweenOf_iter(world, target); weft_TweenOf_next(&it);) {
        const weft_Tween *tween = weft_Tween_get(world, it.entity);
        if (tween && weft_same(weftp_tween_target(it.entity, tween), target))
            count += stop_if_at(world, it.entity, place, waiting_too);
    }
    return count;
}

static bool starts_elsewhere(const weft_Tween *tween) {
    weftp_Lanes from = end_of(tween, &tween->from), origin = weftp_lanes_of(&tween->origin);
    return from.at[0] != origin.at[0] || from.at[1] != origin.at[1];
}

static void begin(weft_World *world, weft_Entity entity, weft_Entity target) {
    weft_Tween *tween = weft_Tween_mut(world, entity);
    weftp_TweenPlace place;
    if (!weftp_check_tween(world, target, tween, &place) ||
        !weftp_check_target(world, target, tween, &place)) {
        finish(world, entity, tween);
        return;
    }
    weft_TweenValue origin = weftp_read_lanes(&place, weft_get(world, target, place.store));
    if (!is_finite(&origin)) {
        complain(world, target, tween, "the field's value is not finite");
        finish(world, entity, tween);
        return;
    }
    weftp_stop_tweens_at(world, target, &place, false);
    tween->origin = origin;
    tween->latest = weft_TweenValue_default();
    if (is_place_in_space(world, &place) && (starts_elsewhere(tween) || tween->seconds == 0))
        weftp_mark_jump(world, target);
    apply(world, entity, tween, &place, 0);
}

/* The one that has been due for longest, and in a tie the one that was started first. */
static weft_Entity next_due(const weft_World *world, weft_Entity target) {
    weft_Entity next = weft_null_entity();
    double longest = 0;
    for (weft_TweenOf_Iter it = weft_TweenOf_iter(world, target); weft_TweenOf_next(&it);) {
        const weft_Tween *tween = weft_Tween_get(world, it.entity);
        if (!tween || !is_due(tween) || !weft_same(weftp_tween_target(it.entity, tween), target))
            continue;
        if (!weft_is_null(next) && !(tween->elapsed - tween->delay > longest)) continue;
        next = it.entity;
        longest = tween->elapsed - tween->delay;
    }
    return next;
}

void weftp_begin_due_tweens(weft_World *world, weft_Entity target) {
    for (weft_Entity due; !weft_is_null(due = next_due(world, target));) begin(world, due, target);
}

static void begin_all_due(weft_World *world) {
    bool any_due = false;
    for (weft_tweens_Iter it = weft_tweens_iter(world); weft_tweens_next(&it);) {
        if (!is_due(it.tween) || is_idle(world, it.entity, it.tween)) continue;
        any_due = true;
        weftp_enlist_tween(world, it.entity, weftp_tween_target(it.entity, it.tween));
    }
    if (!any_due) return;
    for (weft_tweens_Iter it = weft_tweens_iter(world); weft_tweens_next(&it);)
        if (is_due(it.tween))
            weftp_begin_due_tweens(world, weftp_tween_target(it.entity, it.tween));
}

static void advance(weft_World *world, weft_Entity entity, weft_Entity target, float dt) {
    weft_Tween *tween = weft_Tween_mut(world, entity);
    weftp_TweenPlace place;
    if (!weftp_check_tween(world, target, tween, &place)) {
        finish(world, entity, tween);
        return;
    }
    double since = tween->elapsed;
    tween->elapsed += dt;
    if (has_begun(tween)) apply(world, entity, tween, &place, since);
}

/* Those under way go first, so one that ends as the next begins is finished, and not replaced. */
static void weft_run_tweens_system(weft_run_tweens_Row it) {
    bool paused = weft_Time_get(it.world)->paused;
    for (weft_tweens_Iter each = weft_tweens_iter(it.world); weft_tweens_next(&each);) {
        if (is_idle(it.world, each.entity, each.tween)) continue;
        weft_Entity target = weftp_tween_target(each.entity, each.tween);
        if (!weftp_enlist_tween(it.world, each.entity, target))
            stop(it.world, each.entity);
        else if (!paused || each.tween->ignores_pause)
            advance(it.world, each.entity, target, it.dt);
    }
    begin_all_due(it.world);
}

/* So that what was spawned in this step is first drawn at its `from`. */
static void weft_begin_tweens_system(weft_begin_tweens_Row it) { begin_all_due(it.world); }

void weftp_settle_tweens(weft_World *world, uint32_t save_format);

/* One whose field is gone is left for the game's upgrader to mend, or for the next step to end. */
void weftp_settle_tweens(weft_World *world, uint32_t save_format) {
    char field[WEFTP_FIELD_TEXT];
    (void)save_format;
    for (weft_tweens_Iter it = weft_tweens_iter(world); weft_tweens_next(&it);) {
        memcpy(field, it.tween->field, sizeof field);
        if (!weftp_rename_tween_field(world, field)) continue;
        weft_Tween *tween = weft_Tween_mut(world, it.entity);
        if (tween) memcpy(tween->field, field, sizeof field);
    }
}
