#include "smoothing.h"

#include <stdlib.h>

#include "core/core.h"

static const double HALF_LIFE = 0.05; /* seconds */
/* In world units. More than the second is a jump that the game meant. */
static const float UNSEEN = 0.01f, FARTHEST = 160;

void weftp_mark_places(weftp_Smoother *smoother, const weft_World *world) {
    const uint32_t drawn = weft_LastPose_id(world);
    size_t known = smoother->offsets.count;
    if (!drawn || !WEFTP_RESERVE(NULL, smoother->offsets, world->record_count)) return;
    weft_Vec2 *offsets = smoother->offsets.items;
    for (; known < world->record_count; known++) offsets[known] = (weft_Vec2){0, 0};
    smoother->offsets.count = known;
    for (size_t i = 0; i < smoother->marks.count; i++)
        if (weft_LastPose_has(world, smoother->marks.items[i].entity))
            offsets[smoother->marks.items[i].entity.index] = smoother->marks.items[i].offset;
    smoother->marks.count = 0;
    for (weftp_Cursor cursor = weftp_cursor(world); weftp_cursor_next(&cursor, &drawn, 1, 0);) {
        weft_Entity entity = weftp_entity_at(world, cursor.slot);
        weft_Vec2 at =
            weft_vec2_add(WEFT_XY(weft_Position_get(world, entity)), offsets[entity.index]);
        weftp_Mark mark = {entity, weft_prefab_of(world, entity), .offset = at};
        offsets[entity.index] = (weft_Vec2){0, 0};
        (void)WEFTP_PUSH(NULL, smoother->marks, mark);
    }
}

static void keep_if_seen(weftp_Smoother *smoother, size_t *kept, weftp_Mark mark) {
    float length = weft_vec2_length(mark.offset);
    if (length > UNSEEN && length < FARTHEST) smoother->marks.items[(*kept)++] = mark;
}

void weftp_measure_corrections(weftp_Smoother *smoother, const weft_World *world) {
    size_t kept = 0;
    for (size_t i = 0; i < smoother->marks.count; i++) {
        weftp_Mark mark = smoother->marks.items[i];
        const weft_Position *position = weft_Position_get(world, mark.entity);
        if (!position || weft_prefab_of(world, mark.entity) != mark.prefab) continue;
        mark.offset = weft_vec2_sub(mark.offset, WEFT_XY(position));
        keep_if_seen(smoother, &kept, mark);
    }
    smoother->marks.count = kept;
}

void weftp_fade_corrections(weftp_Smoother *smoother, double seconds) {
    float left = (float)exp2(-seconds / HALF_LIFE);
    size_t kept = 0;
    for (size_t i = 0; i < smoother->marks.count; i++) {
        weftp_Mark mark = smoother->marks.items[i];
        mark.offset = weft_vec2_scale(mark.offset, left);
        keep_if_seen(smoother, &kept, mark);
    }
    smoother->marks.count = kept;
}

/* Subtracting the offset again would not give the same bits, so the true values are kept. */
void weftp_shift_places(weftp_Smoother *smoother, weft_World *world) {
    for (size_t i = 0; i < smoother->marks.count; i++) {
        weftp_Mark *mark = &smoother->marks.items[i];
        weft_LastPose *last = weft_LastPose_mut(world, mark->entity);
        if (!last) continue;
        weft_Position *position = weft_Position_mut(world, mark->entity);
        mark->position = *position;
        mark->last = *last;
        position->x += mark->offset.x, position->y += mark->offset.y;
        last->x += mark->offset.x, last->y += mark->offset.y;
    }
}

void weftp_restore_places(const weftp_Smoother *smoother, weft_World *world) {
    for (size_t i = 0; i < smoother->marks.count; i++) {
        const weftp_Mark *mark = &smoother->marks.items[i];
        weft_LastPose *last = weft_LastPose_mut(world, mark->entity);
        if (!last) continue;
        *weft_Position_mut(world, mark->entity) = mark->position;
        last->x = mark->last.x, last->y = mark->last.y;
    }
}

void weftp_free_smoother(weftp_Smoother *smoother) {
    free(smoother->marks.items);
    free(smoother->offsets.items);
}
