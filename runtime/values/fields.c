/* The built-in types, and what can be done with any value given its field table. */
#include <math.h>

#include "family.h"
#include "visit.h"

#define FIELD(Type, member, field_kind)                                                            \
    {                                                                                              \
        .name = #member, .kind = (field_kind), .offset = offsetof(Type, member),                   \
        .size = sizeof(((Type *)0)->member), .capacity = 1                                         \
    }

static const weft_Field vec2_fields[] = {FIELD(weft_Vec2, x, WEFT_F32),
                                         FIELD(weft_Vec2, y, WEFT_F32)};
static const weft_Field color_fields[] = {
    FIELD(weft_Color, r, WEFT_U8), FIELD(weft_Color, g, WEFT_U8), FIELD(weft_Color, b, WEFT_U8),
    FIELD(weft_Color, a, WEFT_U8)};
static const weft_Field family_fields[] = {
    FIELD(weftp_Family, parent, WEFT_ENTITY), FIELD(weftp_Family, first_child, WEFT_ENTITY),
    FIELD(weftp_Family, last_child, WEFT_ENTITY), FIELD(weftp_Family, previous, WEFT_ENTITY),
    FIELD(weftp_Family, next, WEFT_ENTITY)};
static const weftp_Family zeros;

const weft_Type weft_vec2_type = {"vec2", sizeof(weft_Vec2), 2, vec2_fields, .defaults = &zeros};
const weft_Type weft_color_type = {"color", sizeof(weft_Color), 4, color_fields,
                                   .defaults = &zeros};
const weft_Type weft_family_type = {"Family", sizeof(weftp_Family),  5, family_fields,
                                    &zeros,   .holds_entities = true};
const weft_Type weft_tag_type = {"tag", .defaults = &zeros};
const weft_Type weft_index_type = {"index", sizeof(uint32_t), .defaults = &zeros};

int weft_names_index(const weft_Names *names, uint32_t id) {
    if (!names) return -1;
    if (!names->buckets) return id < names->count ? (int)id : -1;
    for (uint32_t probe = id;; probe++) {
        int index = (int)names->buckets[probe & names->bucket_mask] - 1;
        if (index < 0 || names->items[index].id == id) return index;
    }
}

void weftp_select_case(const weft_Type *type, void *value, uint32_t kind) {
    const weft_Field *field = weftp_case_field(type, kind);
    if (field)
        memcpy(value, field->case_defaults, type->size);
    else
        memset(value, 0, type->size);
    weftp_set_bits((char *)value + type->fields[0].offset, type->fields[0].size, kind);
}

uint32_t weft_field_length(const weft_Field *field, const void *owner) {
    return weftp_length(field, owner);
}

bool weft_elements_equal(const weft_Field *field, const void *a, const void *b) {
    if (field->kind == WEFT_STRUCT) return weft_values_equal(field->type, a, b);
    if (field->kind == WEFT_STRING) return strncmp(a, b, field->size - 1) == 0;
    if (field->kind == WEFT_BOOL) return !*(const char *)a == !*(const char *)b;
    if (field->kind == WEFT_F32 && isnan(*(const float *)a)) return isnan(*(const float *)b);
    if (field->kind == WEFT_F64 && isnan(*(const double *)a)) return isnan(*(const double *)b);
    return memcmp(a, b, field->size) == 0;
}

typedef struct Pair {
    const char *a, *b;
} Pair;

static bool same_length(void *context, weftp_Spot *spot) {
    return spot->length == weftp_length(spot->field, ((const Pair *)context)->b);
}

static bool same_element(void *context, const weftp_Spot *spot) {
    const Pair *pair = context;
    return weft_elements_equal(spot->field, pair->a + spot->offset, pair->b + spot->offset);
}

bool weft_values_equal(const weft_Type *type, const void *a, const void *b) {
    static const weftp_Visitor comparing = {
        .begin_field = same_length, .leaf = same_element, .structure = same_element};
    return weftp_visit(&comparing, &(Pair){a, b}, type, a, NULL);
}

typedef struct Finding {
    char *value;
    weftp_EntityAction *action;
    void *context;
} Finding;

static bool skip_others(void *context, weftp_Spot *spot) {
    const weft_Field *field = spot->field;
    (void)context;
    if (field->type ? !field->type->holds_entities : field->kind != WEFT_ENTITY) spot->length = 0;
    return true;
}

static bool find_entities(void *context, const weftp_Spot *spot) {
    const Finding *finding = context;
    void *element = finding->value + spot->offset;
    if (spot->field->type)
        weftp_each_entity(spot->field->type, element, finding->action, finding->context);
    else
        finding->action(finding->context, element);
    return true;
}

void weftp_each_entity(const weft_Type *type, void *value, weftp_EntityAction *action,
                       void *context) {
    static const weftp_Visitor visitor = {true, skip_others, find_entities, find_entities, NULL};
    if (type->holds_entities)
        weftp_visit(&visitor, &(Finding){value, action, context}, type, value, NULL);
}
