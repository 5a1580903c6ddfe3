/* Follows a target's path, such as "job.haul.item", through a component's field tables. */
#include "map.h"

#include <stdlib.h>

#include "core/core.h"
#include "values/visit.h"

static const weft_Field *find_field(const weft_Type *type, const char *name, size_t length) {
    for (uint32_t i = 0; i < type->field_count; i++)
        if (strncmp(type->fields[i].name, name, length) == 0 && !type->fields[i].name[length])
            return &type->fields[i];
    return NULL;
}

/* 0 when there is none of that name. */
static uint64_t find_flag(const weft_Names *flags, const char *name) {
    for (uint32_t i = 0; i < flags->count; i++)
        if (strcmp(flags->items[i].name, name) == 0) return weftp_bit(flags->items[i].id);
    return 0;
}

/* value may be NULL. */
static bool follow_path(const weft_Type *type, const char *path, weftp_MapPlace *place,
                        char *value) {
    while (*path) {
        if (!type) return false;
        size_t length = strcspn(path, ".");
        const weft_Field *field = place->field = find_field(type, path, length);
        if (!field) return false;
        path += length + (path[length] == '.');
        if (field->of_case) {
            place->in_case = true;
            if (value && weftp_union_kind(type, value + place->offset) != field->of_case - 1)
                weftp_select_case(type, value + place->offset, field->of_case - 1);
        } else if (type->form == WEFT_UNION) {
            place->chosen = type;
        }
        if (field->shape == WEFT_LIST && !*path) {
            place->offset += field->count_offset;
            return place->is_count = true;
        }
        unsigned long index = 0;
        if (field->shape != WEFT_SINGLE) {
            char *end = NULL;
            index = strtoul(path, &end, 10);
            path = end + (*end == '.');
        }
        if (index >= field->capacity) return false;
        place->offset += field->offset + (uint32_t)index * field->size;
        if (field->kind == WEFT_FLAGS && *path) {
            place->flag = find_flag(field->names, path);
            return place->flag != 0;
        }
        type = field->kind == WEFT_STRUCT ? field->type : NULL;
    }
    return !place->field || place->field->kind != WEFT_STRUCT;
}

bool weftp_find_map_place(const weft_Type *type, const char *path, weftp_MapPlace *place) {
    return follow_path(type, path, place, NULL);
}

void weftp_select_map_cases(const weft_Type *type, const char *path, void *value) {
    follow_path(type, path, &(weftp_MapPlace){.field = NULL}, value);
}
