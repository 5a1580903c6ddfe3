/* Writing down the edits that a system makes when it ends. */
#ifndef WEFTP_LATER_H
#define WEFTP_LATER_H

#include <weft/internal/storage.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum weftp_EditKind {
    WEFTP_EDIT_ADD,
    WEFTP_EDIT_SET,
    WEFTP_EDIT_REMOVE,
    WEFTP_EDIT_DESTROY,
    WEFTP_EDIT_SPAWN,
    WEFTP_EDIT_SPAWN_ANY, /* of a prefab that the system need not list */
    WEFTP_EDIT_SET_PARENT,
    WEFTP_EDIT_KINDS = 8
} weftp_EditKind;

/* The generation of a stand-in, whose index counts the spawns of its row. It is even, so dead. */
#define WEFTP_STAND_IN 0xfffffffeu

/* Its value follows it, padded to a multiple of 8 bytes. */
typedef struct weftp_Edit {
    weft_Entity entity;
    uint32_t subject; /* a component or a prefab */
    uint32_t tag;     /* its kind, plus WEFTP_EDIT_KINDS for each stand-in that its row has had */
} weftp_Edit;

static inline size_t weftp_edit_size(size_t value_size) {
    return sizeof(weftp_Edit) + (value_size + 7) / 8 * 8;
}

/* For an outbox with no room, which it has outside a system too. Gives the entity of a spawn. */
weft_Entity weftp_edit_slowly(weft_Outbox *outbox, weftp_Edit edit, const void *value,
                              size_t size) WEFT_COLD;
void weftp_verify_edit(weft_Outbox *outbox, weftp_EditKind kind, uint32_t subject);
/* Makes those written down so far. */
void weftp_apply_edits(weft_World *world, weft_Outbox *outbox);

static WEFT_INLINE weft_Entity weftp_edit_later(weft_Outbox *outbox, weftp_EditKind kind,
                                                uint32_t subject, weft_Entity entity,
                                                const void *value, size_t size) {
#ifndef NDEBUG
    weftp_verify_edit(outbox, kind, subject);
#endif
    weftp_Edit edit = {entity, subject, outbox->stand_ins * WEFTP_EDIT_KINDS + (uint32_t)kind};
    weftp_Edit *next = outbox->next_edit;
    if (WEFT_RARELY((uintptr_t)outbox->edit_limit - (uintptr_t)next < weftp_edit_size(size)))
        return weftp_edit_slowly(outbox, edit, value, size);
    *next = edit;
    if (size) memcpy(next + 1, value, size);
    outbox->next_edit = (weftp_Edit *)(void *)((char *)next + weftp_edit_size(size));
    return entity;
}

static inline weft_Entity weftp_spawn_later(weft_Outbox *outbox, weftp_EditKind kind,
                                            weft_Prefab prefab) {
    weft_Entity stand_in = {outbox->stand_ins, WEFTP_STAND_IN};
    weft_Entity entity = weftp_edit_later(outbox, kind, prefab, stand_in, NULL, 0);
    outbox->stand_ins += entity.generation == WEFTP_STAND_IN;
    return entity;
}

#ifdef __cplusplus
}
#endif

#endif
