/* Packed values back into C values when their type is unchanged, or else into JSON. */
#include <math.h>

#include "loading.h"

static uint32_t take_length(weftp_Reader *reader, const weft_Field *field) {
    uint32_t length = field->shape == WEFT_LIST ? weftp_take_u32(reader) : field->capacity;
    return length <= field->capacity && length <= weftp_left(reader) ? length
                                                                     : weftp_reject(reader);
}

/* Gives "" after a failure. */
static const char *take_string(weftp_Reader *reader, const weft_Field *field, size_t *length) {
    size_t most = weftp_left(reader) < field->size ? weftp_left(reader) : field->size;
    const char *end = memchr(reader->at, 0, most);
    *length = end ? (size_t)(end - reader->at) : weftp_reject(reader);
    return end ? weftp_take(reader, *length + 1, 1) : "";
}

static void unpack_fields(weftp_Reader *reader, const weft_Type *type, char *value);

static void unpack_element(weftp_Reader *reader, const weft_Field *field, char *element) {
    if (field->kind == WEFT_STRUCT) {
        unpack_fields(reader, field->type, element);
    } else if (field->kind == WEFT_STRING) {
        size_t length = 0;
        const char *text = take_string(reader, field, &length);
        memcpy(element, text, length);
        memset(element + length, 0, field->size - length);
    } else if (field->kind == WEFT_ENTITY) {
        weftp_take_numbers(reader, element, sizeof(uint32_t), 2);
    } else if (field->kind == WEFT_BOOL) {
        *(bool *)element = weftp_take_u8(reader) != 0;
    } else if (weftp_take_numbers(reader, element, field->size, 1) && field->kind == WEFT_NAMED) {
        if (!weftp_allows_id(field->names, *(uint32_t *)element)) weftp_reject(reader);
    }
}

static void unpack_fields(weftp_Reader *reader, const weft_Type *type, char *value) {
    bool empty = true;
    for (uint32_t f = 0; f < type->field_count; f++) {
        const weft_Field *field = &type->fields[f];
        if (field->unsaved) continue;
        uint32_t length = take_length(reader, field);
        if (field->shape == WEFT_LIST) memcpy(value + field->count_offset, &length, sizeof length);
        for (size_t i = 0; i < length && !reader->failed; i++) {
            char *element = value + field->offset + i * field->size;
            if (field->shape == WEFT_LIST && field->kind == WEFT_STRUCT)
                memcpy(element, field->type->defaults, field->size);
            unpack_element(reader, field, element);
        }
        empty = false;
    }
    if (empty) weftp_take_u8(reader);
}

void weftp_unpack(weftp_Reader *reader, const weft_Type *type, void *values, size_t count) {
    if (weftp_is_plain(type)) {
        const char *from = weftp_take(reader, count, type->size);
        if (from) weftp_copy(values, from, count * type->size);
        return;
    }
    for (size_t i = 0; i < count && !reader->failed; i++) {
        char *value = (char *)values + i * type->size;
        weftp_copy(value, type->defaults, type->size);
        unpack_fields(reader, type, value);
    }
}

/* A crafted type can wrap each byte in many structs, so the nodes are rationed by the bytes. */
typedef struct Decoder {
    weftp_Reader *reader;
    const char *start;
    size_t structs;
} Decoder;

static json_t *decode_float(double value) {
    if (isfinite(value)) return json_real(value);
    return json_string(isnan(value) ? "nan" : value < 0 ? "-inf" : "inf");
}

static json_t *decode_number(weftp_Reader *reader, const weft_Field *field) {
    union {
        int64_t i64;
        uint64_t u64;
        char bytes[8];
    } number = {0};
    weftp_take_numbers(reader, &number, field->size, 1);
    if (field->kind == WEFT_F32 || field->kind == WEFT_F64)
        return decode_float(weftp_element_number(field, &number));
    if (field->kind == WEFT_U64 && number.u64 > INT64_MAX)
        return json_sprintf("%llu", (unsigned long long)number.u64);
    return json_integer(field->size == 8 ? number.i64
                                         : (int64_t)weftp_element_number(field, &number));
}

static json_t *decode_name(weftp_Reader *reader, const weft_Names *names) {
    uint32_t id = weftp_take_u32(reader);
    if (id == 0 && names->buckets) return json_null();
    const weft_Named *named = weftp_saved_name(names, id);
    if (!named) weftp_reject(reader);
    if (!named) return NULL;
    return json_sprintf("%s%s%s", named->module, *named->module ? "." : "", named->name);
}

static json_t *decode_fields(Decoder *decoder, const weft_Type *type);

static json_t *decode_element(Decoder *decoder, const weft_Field *field) {
    weftp_Reader *reader = decoder->reader;
    size_t length = 0;
    weft_Entity entity = {0, 0};
    switch (field->kind) {
    case WEFT_STRUCT: return decode_fields(decoder, field->type);
    case WEFT_BOOL: return json_boolean(weftp_take_u8(reader));
    case WEFT_NAMED: return decode_name(reader, field->names);
    case WEFT_STRING: return json_string_nocheck(take_string(reader, field, &length));
    case WEFT_ENTITY:
        weftp_take_numbers(reader, &entity, sizeof(uint32_t), 2);
        if (weft_same(entity, weft_null_entity())) return json_null();
        return json_string(weftp_handle_text(entity).text);
    default: return decode_number(reader, field);
    }
}

/* Jansson's functions accept NULL and report it, which is how a failure travels outwards. */
static json_t *decode_field(Decoder *decoder, const weft_Field *field) {
    if (field->shape == WEFT_SINGLE) return decode_element(decoder, field);
    uint32_t length = take_length(decoder->reader, field);
    json_t *array = json_array();
    for (uint32_t i = 0; i < length && !decoder->reader->failed; i++) {
        if (json_array_append_new(array, decode_element(decoder, field)) == 0) continue;
        json_decref(array);
        return NULL;
    }
    return array;
}

static json_t *decode_fields(Decoder *decoder, const weft_Type *type) {
    weftp_Reader *reader = decoder->reader;
    if (++decoder->structs > 4 * (size_t)(reader->at - decoder->start) + 4096) weftp_reject(reader);
    if (type->field_count == 0) weftp_take_u8(reader);
    json_t *object = json_object();
    for (uint32_t f = 0; f < type->field_count && !reader->failed; f++) {
        const weft_Field *field = &type->fields[f];
        if (json_object_set_new(object, field->name, decode_field(decoder, field)) == 0) continue;
        json_decref(object);
        return NULL;
    }
    return object;
}

json_t *weftp_unpack_json(weftp_Reader *reader, const weft_Type *type) {
    json_t *value = decode_fields(&(Decoder){reader, reader->at, 0}, type);
    if (!reader->failed) return value;
    json_decref(value);
    return NULL;
}
