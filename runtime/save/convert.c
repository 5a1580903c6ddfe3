/* The rules of migration: a JSON value into a C value of today's type. What the JSON does not name
 * keeps its value. After a fault the rest is still converted, for the sake of the game's hook. */
#include <math.h>

#include "loading.h"

static const char *const KIND_NAMES[] = {"bool", "i8",  "i16", "i32", "i64", "u8",
                                         "u16",  "u32", "u64", "f32", "f64"};

/* Any whole number that 64 bits and a sign can hold: a bool, 3.0, or digits in a string. */
static bool to_integer(const json_t *json, bool *negative, uint64_t *magnitude) {
    *negative = false;
    *magnitude = json_is_true(json);
    if (json_is_integer(json)) {
        *negative = json_integer_value(json) < 0;
        *magnitude = (uint64_t)json_integer_value(json);
        if (*negative) *magnitude = 0 - *magnitude;
    } else if (json_is_real(json)) {
        double real = json_real_value(json);
        if (real != floor(real) || fabs(real) >= 0x1p64) return false;
        *negative = real < 0;
        *magnitude = (uint64_t)fabs(real);
    } else if (json_is_string(json)) {
        const char *digit = json_string_value(json);
        *negative = *digit == '-';
        digit += *negative;
        do {
            unsigned value = (unsigned)(*digit - '0');
            if (value > 9 || *magnitude > (UINT64_MAX - value) / 10) return false;
            *magnitude = *magnitude * 10 + value;
        } while (*++digit);
        *negative = *negative && *magnitude;
    }
    return json_is_number(json) || json_is_string(json) || json_is_boolean(json);
}

bool weftp_json_to_u64(const json_t *json, uint64_t *value) {
    bool negative = false;
    return to_integer(json, &negative, value) && !negative;
}

bool weftp_json_to_i64(const json_t *json, int64_t *value) {
    bool negative = false;
    uint64_t magnitude = 0;
    if (!to_integer(json, &negative, &magnitude) || magnitude - negative > INT64_MAX) return false;
    *value = negative ? -(int64_t)(magnitude - 1) - 1 : (int64_t)magnitude;
    return true;
}

bool weftp_json_to_double(const json_t *json, double *value) {
    const char *text = json_is_string(json) ? json_string_value(json) : "";
    bool negative = false;
    uint64_t magnitude = 0;
    if (json_is_number(json))
        *value = json_number_value(json);
    else if (strcmp(text, "nan") == 0)
        *value = NAN;
    else if (strcmp(text + (*text == '-'), "inf") == 0)
        *value = *text == '-' ? -INFINITY : INFINITY;
    else if (to_integer(json, &negative, &magnitude))
        *value = negative ? -(double)magnitude : (double)magnitude;
    else
        return false;
    return true;
}

bool weftp_json_to_entity(const weftp_Loader *loader, const json_t *json, weft_Entity *entity) {
    *entity = weft_null_entity();
    if (!json_is_string(json) && !json_is_integer(json)) return json_is_null(json);
    const json_t *labelled = weftp_find_label(loader, json);
    const char *text = json_string_value(labelled ? labelled : json);
    if (!text || !weftp_parse_handle(text, entity)) return false;
    /* A save added as a scene may point at the dead, who are nobody in this world. */
    if (loader->is_scene && !labelled) *entity = weft_null_entity();
    return true;
}

static void refuse(weftp_Conversion *conversion, const weftp_Path *path, const json_t *json,
                   const char *cause, const char *detail) {
    conversion->failed = true;
    if (conversion->quiet) return;
    char shown[48] = "";
    size_t flags = JSON_ENCODE_ANY | JSON_REAL_PRECISION(15);
    size_t length = json_dumpb(json, shown, sizeof shown - 1, flags);
    const char *sort = json_is_array(json)    ? "the array"
                       : json_is_object(json) ? "the object"
                                              : "the text";
    weftp_load_fail(conversion->loader, path, "%s %s%s",
                    length && length < sizeof shown ? shown : sort, cause, detail);
}

static bool store_integer(const weft_Field *field, const json_t *json, void *element) {
    bool is_signed = field->kind >= WEFT_I8 && field->kind <= WEFT_I64, negative = false;
    uint64_t magnitude = 0, most = UINT64_MAX >> (64 - 8 * field->size + is_signed);
    if (field->kind == WEFT_BOOL) most = 1;
    if (!to_integer(json, &negative, &magnitude) || (negative && !is_signed) ||
        magnitude - negative > most)
        return false;
    uint64_t bits = negative ? 0 - magnitude : magnitude;
    weftp_set_bits(element, field->size, bits);
    return true;
}

static bool store_float(const weft_Field *field, const json_t *json, void *element) {
    double value = 0;
    if (!weftp_json_to_double(json, &value)) return false;
    if (field->kind == WEFT_F64)
        *(double *)element = value;
    else if (isfinite(value) && fabs(value) >= 0x1.ffffffp127) /* would round to infinity */
        return false;
    else
        *(float *)element = (float)value;
    return true;
}

/* Reads pairs of hex digits. Gives how many bytes, or SIZE_MAX when they are faulty or too many. */
static size_t parse_hex(const char *text, uint8_t *bytes, size_t capacity) {
    const char *digits = "0123456789abcdef0123456789ABCDEF";
    size_t length = strlen(text);
    if (length % 2 || length / 2 > capacity || strspn(text, digits) != length) return SIZE_MAX;
    for (size_t i = 0; i < length / 2; i++)
        bytes[i] = (uint8_t)((strchr(digits, text[2 * i]) - digits) % 16 * 16 +
                             (strchr(digits, text[2 * i + 1]) - digits) % 16);
    return length / 2;
}

/* Bytes that are not UTF-8 are saved as {"hex": "..."}. */
static bool store_string(const weft_Field *field, const json_t *json, char *element) {
    const char *hex = json_string_value(json_object_get(json, "hex"));
    size_t length = hex                    ? parse_hex(hex, (uint8_t *)element, field->size - 1)
                    : json_is_string(json) ? json_string_length(json)
                                           : SIZE_MAX;
    if (length >= field->size) return false;
    if (!hex) memcpy(element, json_string_value(json), length);
    memset(element + length, 0, field->size - length);
    return true;
}

/* NULL, having refused it, for anything but one of the names. */
static const weft_Named *find_name(weftp_Conversion *conversion, const weft_Names *names,
                                   const json_t *json, const weftp_Path *path) {
    const char *text = json_string_value(json);
    const weft_Named *named = text ? weftp_find_named(names, text) : NULL;
    if (!named)
        refuse(conversion, path, json, "is not one of the names that this field can hold",
               weftp_hint_from_names(conversion->quiet ? NULL : text, names).text);
    return named;
}

static void convert_name(weftp_Conversion *conversion, const weft_Field *field, const json_t *json,
                         void *element, const weftp_Path *path) {
    bool is_none = json_is_null(json) && field->names->buckets;
    const weft_Named *named = is_none ? NULL : find_name(conversion, field->names, json, path);
    if (named || is_none) weftp_set_bits(element, field->size, named ? named->id : 0);
}

/* One name needs no brackets, so an enum can become a set of flags. */
static void convert_flags(weftp_Conversion *conversion, const weft_Field *field, const json_t *json,
                          void *element, const weftp_Path *path) {
    uint64_t flags = 0;
    for (size_t i = 0; i < (json_is_array(json) ? json_array_size(json) : 1); i++) {
        const json_t *name = json_is_array(json) ? json_array_get(json, i) : json;
        const weft_Named *named = find_name(conversion, field->names, name, path);
        if (named) flags |= weftp_bit(named->id);
    }
    weftp_set_bits(element, field->size, flags);
}

static void convert_entity(weftp_Conversion *conversion, const json_t *json, void *element,
                           const weftp_Path *path) {
    if (!weftp_json_to_entity(conversion->loader, json, element))
        refuse(conversion, path, json, "is not the id of an entity",
               weftp_hint_from_labels(conversion->loader, conversion->quiet ? NULL : json).text);
}

static void convert_element(weftp_Conversion *conversion, const weft_Field *field,
                            const json_t *json, void *element, const weftp_Path *path) {
    char limit[32];
    switch (field->kind) {
    case WEFT_STRUCT: weftp_convert(conversion, field->type, json, element, path); break;
    case WEFT_STRING:
        if (store_string(field, json, element)) break;
        snprintf(limit, sizeof limit, "string(%u)", (unsigned)field->size - 1);
        refuse(conversion, path, json, "does not fit in ", limit);
        break;
    case WEFT_NAMED: convert_name(conversion, field, json, element, path); break;
    case WEFT_FLAGS: convert_flags(conversion, field, json, element, path); break;
    case WEFT_ENTITY: convert_entity(conversion, json, element, path); break;
    default:
        if (!(field->kind >= WEFT_F32 ? store_float : store_integer)(field, json, element))
            refuse(conversion, path, json, "does not fit in ", KIND_NAMES[field->kind]);
    }
}

static const json_t *find_field(weftp_Conversion *conversion, const weft_Field *field,
                                const json_t *object) {
    const json_t *found = json_object_get(object, field->name);
    conversion->differs |= !found && !field->unsaved;
    for (const char *name = field->was; !found && name && *name;) {
        size_t length = strcspn(name, " ");
        found = weftp_json_member(object, name, length);
        name += length + (name[length] == ' ');
    }
    return found;
}

typedef struct Converting {
    weftp_Conversion *conversion;
    const weft_Type *type;
    const json_t *json; /* of the struct */
    char *value;
    size_t used;        /* of its members */
    const json_t *item; /* of the field at hand */
    bool lone;          /* the item is one element, not an array of them */
} Converting;

/* A single value may become a list or an array: it is the first element. */
static bool find_item(void *context, weftp_Spot *spot) {
    Converting *converting = context;
    weftp_Conversion *conversion = converting->conversion;
    const weft_Field *field = spot->field;
    const json_t *item =
        json_is_array(converting->json)
            ? json_array_get(converting->json, (size_t)(field - converting->type->fields))
            : find_field(conversion, field, converting->json);
    converting->used += item != NULL;
    conversion->differs |= !item && !field->unsaved;
    spot->length = 0;
    bool takes_unsaved = conversion->unsaved_too || conversion->loader->is_scene;
    if (!item || (field->unsaved && !takes_unsaved)) return true;

    converting->item = item;
    converting->lone = field->shape == WEFT_SINGLE || !json_is_array(item) ||
                       (field->kind == WEFT_STRUCT && json_is_number(json_array_get(item, 0))) ||
                       (field->kind == WEFT_FLAGS && json_is_string(json_array_get(item, 0)));
    conversion->differs |= converting->lone && field->shape != WEFT_SINGLE;
    size_t length = converting->lone ? 1 : json_array_size(item);
    if (length > field->capacity) {
        char limit[16];
        snprintf(limit, sizeof limit, "%u", (unsigned)field->capacity);
        refuse(conversion, spot->path, item, "has too many values: the field holds ", limit);
        length = field->capacity;
    }
    spot->length = (uint32_t)length;
    if (field->shape == WEFT_LIST)
        memcpy(converting->value + field->count_offset, &spot->length, sizeof spot->length);
    return true;
}

static bool convert_item(void *context, const weftp_Spot *spot) {
    const Converting *converting = context;
    const weft_Field *field = spot->field;
    char *element = converting->value + spot->offset;
    if (field->shape == WEFT_LIST && field->kind == WEFT_STRUCT)
        memcpy(element, field->type->defaults, field->size);
    const json_t *json =
        converting->lone ? converting->item : json_array_get(converting->item, spot->index);
    convert_element(converting->conversion, field, json, element, spot->path);
    return true;
}

void weftp_convert_unknown(weftp_Conversion *conversion, const weftp_Path *path, const char *hint) {
    conversion->differs = true;
    conversion->failed |= conversion->loader->is_scene;
    if (conversion->quiet) return;
    if (!conversion->loader->is_scene)
        weftp_load_warn(conversion->loader, path, "is not in the schema, and was skipped");
    else if (path->outer)
        weftp_load_fail(conversion->loader, path, "there is no such field%s", hint);
    else
        weftp_load_fail(conversion->loader, path, "the schema has nothing of this name and kind%s",
                        hint);
}

static void report_unknown_fields(weftp_Conversion *conversion, const weft_Type *type,
                                  const json_t *object, const weftp_Path *path) {
    const char *key = NULL;
    json_t *item = NULL;
    json_object_foreach ((json_t *)object, key, item) {
        bool known = false;
        for (uint32_t f = 0; f < type->field_count && !known; f++)
            known = strcmp(type->fields[f].name, key) == 0 ||
                    weftp_was_called(type->fields[f].was, key);
        if (known) continue;
        weftp_Hint hint = {.word = key};
        for (uint32_t f = 0; conversion->loader->is_scene && f < type->field_count; f++)
            weftp_consider(&hint, type->fields[f].name);
        weftp_convert_unknown(conversion, &(weftp_Path){path, key, 0}, hint.text);
    }
}

static bool convert_hex_color(const json_t *json, weft_Color *color) {
    const char *text = json_string_value(json);
    uint8_t bytes[4] = {0, 0, 0, 255};
    size_t count = text && *text == '#' ? parse_hex(text + 1, bytes, sizeof bytes) : 0;
    if (count == 3 || count == 4) memcpy(color, bytes, sizeof bytes);
    return count == 3 || count == 4;
}

/* An array gives the fields in order, which is how a vec2 and a color are written. */
static void convert_record(weftp_Conversion *conversion, const weft_Type *type, const json_t *json,
                           void *value, const weftp_Path *path) {
    bool is_color = type == &weft_color_type;
    if (is_color && convert_hex_color(json, value)) return;
    size_t given = json_is_array(json) ? json_array_size(json) : json_object_size(json);
    size_t least = is_color ? 3 : type == &weft_vec2_type ? 2 : 0;
    if (json_is_array(json) ? given < least || given > type->field_count : !json_is_object(json)) {
        refuse(conversion, path, json, "is not a value of ", type->name);
        return;
    }
    if (is_color && json_is_array(json)) ((weft_Color *)value)->a = 255;
    static const weftp_Visitor visitor = {true, find_item, convert_item, convert_item, NULL};
    Converting converting = {conversion, type, json, value, .used = 0};
    weftp_visit(&visitor, &converting, type, NULL, path);
    if (converting.used < given) report_unknown_fields(conversion, type, json, path);
}

/* The case that is live already keeps what the JSON does not name. */
static void convert_union(weftp_Conversion *conversion, const weft_Type *type, const json_t *json,
                          void *value, const weftp_Path *path) {
    const weft_Names *cases = type->fields[0].names;
    const char *name = json_object_size(json) == 1
                           ? json_object_iter_key(json_object_iter((json_t *)json))
                           : json_string_value(json);
    const weft_Named *named = name ? weftp_find_named(cases, name) : NULL;
    if (!named) {
        refuse(conversion, path, json, "is not one of this union's cases",
               weftp_hint_from_names(conversion->quiet ? NULL : name, cases).text);
        return;
    }
    const weft_Field *held = weftp_case_field(type, named->id);
    const json_t *payload = json_object_get(json, name);
    if (named->id != weftp_union_kind(type, value) || !conversion->loader->is_scene)
        weftp_select_case(type, value, named->id);
    if (payload && held) {
        weft_Field field = *held;
        field.name = name;
        convert_record(conversion, &(weft_Type){type->name, .field_count = 1, .fields = &field},
                       json, value, path);
    } else if (payload && !json_is_null(payload)) {
        weftp_convert_unknown(conversion, &(weftp_Path){path, name, 0}, "");
    } else {
        conversion->differs |= held && !held->unsaved;
    }
}

void weftp_convert(weftp_Conversion *conversion, const weft_Type *type, const json_t *json,
                   void *value, const weftp_Path *path) {
    if (type->form == WEFT_UNION)
        convert_union(conversion, type, json, value, path);
    else if (type->form == WEFT_BARE)
        convert_element(conversion, type->fields, json, (char *)value + type->fields->offset, path);
    else
        convert_record(conversion, type, json, value, path);
}
