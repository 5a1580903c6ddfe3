/* The one walk over a value's fields. Packing, JSON, comparing, validation and the inspector are
 * visitors, so which fields a value has, and where their elements lie, is known only here. */
#ifndef WEFTP_VISIT_H
#define WEFTP_VISIT_H

#include <string.h>

#include <weft/schema.h>

/* A place inside a value, as a chain of stack frames, so it costs nothing until a message. */
typedef struct weftp_Path {
    const struct weftp_Path *outer;
    const char *name; /* NULL for an index */
    size_t index;
} weftp_Path;

/* Where a walk is: at a field of a struct, and then at each of its elements. */
typedef struct weftp_Spot {
    const weft_Field *field;
    uint32_t length;        /* the elements to visit: a list's count, within its capacity */
    uint32_t index;         /* of the element */
    size_t offset;          /* of the element, in the struct */
    const weftp_Path *path; /* of the field, or of the element */
} weftp_Spot;

/* Each gives false to stop the walk, and each may be NULL. */
typedef struct weftp_Visitor {
    bool unsaved_too;
    /* It may change spot->length: 0 skips the elements, and a reader sets what it has read. */
    bool (*begin_field)(void *context, weftp_Spot *spot);
    bool (*leaf)(void *context, const weftp_Spot *spot);
    /* For an element that is a struct. To go inside, it calls weftp_visit. */
    bool (*structure)(void *context, const weftp_Spot *spot);
    bool (*end_field)(void *context, const weftp_Spot *spot);
} weftp_Visitor;

/* What a list's count says, which may pass its capacity in a value that a game has spoiled. */
static inline uint32_t weftp_list_count(const weft_Field *list, const void *owner) {
    uint32_t count;
    memcpy(&count, (const char *)owner + list->count_offset, sizeof count);
    return count;
}

/* For the kinds from WEFT_BOOL to WEFT_F64. */
static inline size_t weftp_number_size(weft_FieldKind kind) {
    static const uint8_t SIZES[] = {1, 1, 2, 4, 8, 1, 2, 4, 8, 4, 8};
    return SIZES[kind];
}

/* An unsigned number of 1, 2, 4 or 8 bytes: an id, a set of flags, or any integer's bits. */
static inline uint64_t weftp_get_bits(const void *element, size_t size) {
    union {
        uint8_t u8;
        uint16_t u16;
        uint32_t u32;
        uint64_t u64;
    } number;
    if (size == 4) return memcpy(&number, element, 4), number.u32;
    if (size == 8) return memcpy(&number, element, 8), number.u64;
    if (size == 2) return memcpy(&number, element, 2), number.u16;
    return *(const uint8_t *)element;
}

static inline void weftp_set_bits(void *element, size_t size, uint64_t bits) {
    if (size == 1) memcpy(element, &(uint8_t){(uint8_t)bits}, 1);
    if (size == 2) memcpy(element, &(uint16_t){(uint16_t)bits}, 2);
    if (size == 4) memcpy(element, &(uint32_t){(uint32_t)bits}, 4);
    if (size == 8) memcpy(element, &bits, 8);
}

static inline uint32_t weftp_union_kind(const weft_Type *type, const void *value) {
    return (uint32_t)weftp_get_bits((const char *)value + type->fields[0].offset,
                                    type->fields[0].size);
}

/* What a union holds in that case, or NULL. */
static inline const weft_Field *weftp_case_field(const weft_Type *type, uint32_t kind) {
    for (uint32_t f = 1; f < type->field_count; f++)
        if (type->fields[f].of_case - 1 == kind) return &type->fields[f];
    return NULL;
}

static inline uint32_t weftp_length(const weft_Field *field, const void *owner) {
    if (field->shape != WEFT_LIST || !owner) return field->capacity;
    uint32_t count = weftp_list_count(field, owner);
    return count < field->capacity ? count : field->capacity;
}

/* False when the visitor stopped it. Of a union it visits `kind`, and then what is live by then.
 * With no value, lists are taken to be full and every case to be live. Being inline, it costs a
 * constant visitor no more than a loop of its own. */
static WEFT_INLINE bool weftp_visit(const weftp_Visitor *visitor, void *context,
                                    const weft_Type *type, const void *value,
                                    const weftp_Path *outer) {
    for (uint32_t f = 0; f < type->field_count; f++) {
        const weft_Field *field = &type->fields[f];
        if (field->unsaved && !visitor->unsaved_too) continue;
        if (field->of_case && value && field->of_case - 1 != weftp_union_kind(type, value))
            continue;
        const weftp_Path named = {outer, field->name, 0};
        weftp_Spot spot = {field, weftp_length(field, value), 0, field->offset, &named};
        if (visitor->begin_field && !visitor->begin_field(context, &spot)) return false;
        weftp_Path indexed = {&named, NULL, 0};
        if (field->shape != WEFT_SINGLE) spot.path = &indexed;
        for (; spot.index < spot.length; spot.index++, spot.offset += field->size) {
            indexed.index = spot.index;
            if (field->kind == WEFT_STRUCT) {
                if (visitor->structure && !visitor->structure(context, &spot)) return false;
            } else if (visitor->leaf && !visitor->leaf(context, &spot)) {
                return false;
            }
        }
        if (visitor->end_field && !visitor->end_field(context, &spot)) return false;
    }
    return true;
}

/* fields.c. It calls `action` on each entity in a value, in unsaved fields too. */
typedef void weftp_EntityAction(void *context, weft_Entity *entity);
void weftp_each_entity(const weft_Type *type, void *value, weftp_EntityAction *action,
                       void *context);
/* Puts a union in that case, with its defaults. */
void weftp_select_case(const weft_Type *type, void *value, uint32_t kind);

#endif
