#include "following.h"

static void note_link(void *found, weft_Entity *entity) {
    if (entity->index && weft_is_null(*entity)) *(bool *)found = true;
}

bool weftp_has_links(const weft_Type *type, const void *value) {
    bool found = false;
    weftp_each_entity(type, (void *)value, note_link, &found);
    return found;
}

typedef struct Following {
    const char *before, *after;
    char *live;
    size_t count;
} Following;

/* A vec2, a color, an array or a list is one value. So is a union, unless it stays in one case. */
static bool follows_by_field(const Following *following, const weft_Field *field) {
    const weft_Type *type = field->type;
    if (field->kind != WEFT_STRUCT || field->shape != WEFT_SINGLE || weftp_is_tuple(type))
        return false;
    if (type->form != WEFT_UNION) return true;
    uint32_t kind = weftp_union_kind(type, following->before + field->offset);
    return kind == weftp_union_kind(type, following->after + field->offset) &&
           (!following->live || kind == weftp_union_kind(type, following->live + field->offset));
}

static void follow_whole(Following *following, weft_Field field) {
    field.unsaved = false;
    field.of_case = 0;
    const weft_Type alone = {.field_count = 1, .fields = &field, .holds_entities = true};
    const char *after = following->after;
    char *live = following->live;
    if (weft_values_equal(&alone, following->before, after)) return;
    if (live) {
        /* A link that is left names a relative which the entity has lost. */
        if (!weft_values_equal(&alone, following->before, live) || weftp_has_links(&alone, after))
            return;
        memcpy(live + field.offset, after + field.offset, (size_t)field.size * field.capacity);
        if (field.shape == WEFT_LIST)
            memcpy(live + field.count_offset, after + field.count_offset, sizeof(uint32_t));
    }
    following->count++;
}

static bool follow_field(void *context, weftp_Spot *spot) {
    Following *following = context;
    const weft_Field *field = spot->field;
    spot->length = 0;
    if (follows_by_field(following, field))
        following->count += weftp_follow(field->type, following->before + field->offset,
                                         following->after + field->offset,
                                         following->live ? following->live + field->offset : NULL);
    else
        follow_whole(following, *field);
    return true;
}

size_t weftp_follow(const weft_Type *type, const void *before, const void *after, void *live) {
    static const weftp_Visitor whole_fields = {.unsaved_too = true, .begin_field = follow_field};
    Following following = {before, after, live, 0};
    weftp_visit(&whole_fields, &following, type, before, NULL);
    return following.count;
}

/* It goes through weft_set, so that a key takes all its new fields at once. */
bool weftp_follow_component(weft_World *world, weft_Entity entity, uint32_t id, const void *before,
                            const void *after) {
    void *draft = weft_has(world, entity, id) ? weftp_draft(world, entity, id) : NULL;
    return draft && weftp_follow(weftp_store(world, id)->type, before, after, draft) &&
           weft_set(world, entity, id, draft);
}

const weft_PrefabPart *weftp_find_part(const weft_PrefabNode *node, uint32_t id) {
    for (uint32_t p = 0; node && p < node->part_count; p++)
        if (node->parts[p].component == id) return &node->parts[p];
    return NULL;
}

size_t weftp_follow_defaults(weft_World *world, uint32_t id, const void *before,
                             const void *after) {
    size_t count = 0;
    if (!weftp_follow(weftp_store(world, id)->type, before, after, NULL)) return 0;
    for (weft_Entity entity = weft_null_entity();
         !weft_is_null(entity = weft_next_entity(world, entity));)
        if (!weftp_find_part(weftp_origin_node(world, weftp_origin_of(world, entity)), id))
            count += weftp_follow_component(world, entity, id, before, after);
    return count;
}
