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

typedef struct Unpacking {
    weftp_Reader *reader;
    const weft_Type *type;
    char *value;
    bool empty;
} Unpacking;

static void unpack_fields(weftp_Reader *reader, const weft_Type *type, char *value);

static bool unpack_count(void *context, weftp_Spot *spot) {
    Unpacking *unpacking = context;
    unpacking->empty = false;
    spot->length = take_length(unpacking->reader, spot->field);
    if (spot->field->shape == WEFT_LIST)
        memcpy(unpacking->value + spot->field->count_offset, &spot->length, sizeof spot->length);
    return true;
}

static bool unpack_struct(void *context, const weftp_Spot *spot) {
    const Unpacking *unpacking = context;
    const weft_Field *field = spot->field;
    char *element = unpacking->value + spot->offset;
    if (field->shape == WEFT_LIST) memcpy(element, field->type->defaults, field->size);
    unpack_fields(unpacking->reader, field->type, element);
    return !unpacking->reader->failed;
}

static bool unpack_leaf(void *context, const weftp_Spot *spot) {
    const Unpacking *unpacking = context;
    weftp_Reader *reader = unpacking->reader;
    const weft_Field *field = spot->field;
    char *element = unpacking->value + spot->offset;
    if (field->kind == WEFT_STRING) {
        size_t length = 0;
        const char *text = take_string(reader, field, &length);
        memcpy(element, text, length);
        memset(element + length, 0, field->size - length);
    } else if (field->kind == WEFT_ENTITY) {
        weftp_take_numbers(reader, element, sizeof(uint32_t), 2);
    } else if (field->kind == WEFT_BOOL) {
        *(bool *)element = weftp_take_u8(reader) != 0;
    } else if (field->kind == WEFT_NAMED) {
        uint32_t id = weftp_take_u32(reader);
        if (!weftp_allows_id(field->names, id)) return weftp_reject(reader);
        if (unpacking->type->form == WEFT_UNION && field == unpacking->type->fields)
            weftp_select_case(unpacking->type, unpacking->value, id);
        weftp_set_bits(element, field->size, id);
    } else if (field->kind == WEFT_FLAGS) {
        uint64_t flags = weftp_take_u64(reader);
        if (!weftp_allows_flags(field->names, flags)) return weftp_reject(reader);
        weftp_set_bits(element, field->size, flags);
    } else {
        weftp_take_numbers(reader, element, field->size, 1);
    }
    return !reader->failed;
}

static void unpack_fields(weftp_Reader *reader, const weft_Type *type, char *value) {
    static const weftp_Visitor visitor = {
        .begin_field = unpack_count, .leaf = unpack_leaf, .structure = unpack_struct};
    Unpacking unpacking = {reader, type, value, true};
    weftp_visit(&visitor, &unpacking, type, value, NULL);
    if (unpacking.empty) weftp_take_u8(reader);
}

static bool unpack_whole_struct(void *context, const weftp_Spot *spot) {
    const Unpacking *unpacking = context;
    weftp_unpack_whole(unpacking->reader, spot->field->type, unpacking->value + spot->offset);
    return !unpacking->reader->failed;
}

void weftp_unpack_whole(weftp_Reader *reader, const weft_Type *type, void *value) {
    static const weftp_Visitor visitor = {true, unpack_count, unpack_leaf, unpack_whole_struct,
                                          NULL};
    weftp_visit(&visitor, &(Unpacking){reader, type, value, true}, type, value, NULL);
}

void weftp_unpack(weftp_Reader *reader, const weft_Store *store, void *values, size_t count) {
    const weft_Type *type = store->type;
    if (weftp_is_plain(type)) {
        const char *from = weftp_take(reader, count, type->size);
        if (from) weftp_copy(values, from, count * type->size);
        return;
    }
    for (size_t i = 0; i < count && !reader->failed; i++) {
        char *value = (char *)values + i * type->size;
        weftp_copy(value, store->initial ? store->initial : type->defaults, type->size);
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

static json_t *decode_flags(weftp_Reader *reader, const weft_Names *names) {
    json_t *array = json_array();
    for (uint64_t flags = weftp_take_u64(reader); array && flags; flags &= flags - 1) {
        const weft_Named *named = weftp_saved_name(names, weftp_lowest_bit(flags));
        if (!named) weftp_reject(reader);
        if (named && json_array_append_new(array, json_string_nocheck(named->name)) == 0) continue;
        json_decref(array);
        array = NULL;
    }
    return array;
}

static json_t *decode_leaf(weftp_Reader *reader, const weft_Field *field) {
    size_t length = 0;
    weft_Entity entity = {0, 0};
    switch (field->kind) {
    case WEFT_BOOL: return json_boolean(weftp_take_u8(reader));
    case WEFT_NAMED: return decode_name(reader, field->names);
    case WEFT_FLAGS: return decode_flags(reader, field->names);
    case WEFT_STRING: return json_string_nocheck(take_string(reader, field, &length));
    case WEFT_ENTITY:
        weftp_take_numbers(reader, &entity, sizeof(uint32_t), 2);
        if (weft_same(entity, weft_null_entity())) return json_null();
        return json_string(weftp_handle_text(entity).text);
    default: return decode_number(reader, field);
    }
}

typedef struct Decoding {
    Decoder *decoder;
    json_t *object, *array; /* of the struct, and of its field at hand unless that is single */
} Decoding;

static json_t *decode_fields(Decoder *decoder, const weft_Type *type);

/* Jansson's functions accept NULL and report it, which is how a failure travels outwards. */
static bool begin_array(void *context, weftp_Spot *spot) {
    Decoding *decoding = context;
    if (spot->field->shape == WEFT_SINGLE) return true;
    spot->length = take_length(decoding->decoder->reader, spot->field);
    decoding->array = json_array();
    return json_object_set_new(decoding->object, spot->field->name, decoding->array) == 0;
}

static bool add_element(void *context, const weftp_Spot *spot) {
    const Decoding *decoding = context;
    const weft_Field *field = spot->field;
    json_t *element = field->kind == WEFT_STRUCT ? decode_fields(decoding->decoder, field->type)
                                                 : decode_leaf(decoding->decoder->reader, field);
    int fault = field->shape == WEFT_SINGLE
                    ? json_object_set_new(decoding->object, field->name, element)
                    : json_array_append_new(decoding->array, element);
    return !fault && !decoding->decoder->reader->failed;
}

static json_t *decode_record(Decoder *decoder, const weft_Type *type) {
    static const weftp_Visitor visitor = {
        .begin_field = begin_array, .leaf = add_element, .structure = add_element};
    weftp_Reader *reader = decoder->reader;
    if (++decoder->structs > 4 * (size_t)(reader->at - decoder->start) + 4096) weftp_reject(reader);
    if (type->field_count == 0) weftp_take_u8(reader);
    Decoding decoding = {decoder, json_object(), NULL};
    if (!reader->failed && weftp_visit(&visitor, &decoding, type, NULL, NULL))
        return decoding.object;
    json_decref(decoding.object);
    return NULL;
}

/* Its case's name, or an object with that one member. */
static json_t *decode_union(Decoder *decoder, const weft_Type *type) {
    weftp_Reader ahead = *decoder->reader;
    const weft_Field *held = weftp_case_field(type, weftp_take_u32(&ahead));
    if (!held) return decode_name(decoder->reader, type->fields[0].names);
    *decoder->reader = ahead;
    return decode_record(decoder, &(weft_Type){.field_count = 1, .fields = held});
}

static json_t *decode_fields(Decoder *decoder, const weft_Type *type) {
    if (type->form == WEFT_UNION) return decode_union(decoder, type);
    json_t *record = decode_record(decoder, type);
    if (type->form != WEFT_BARE) return record;
    json_t *item = json_incref(json_object_get(record, type->fields[0].name));
    json_decref(record);
    return item;
}

json_t *weftp_unpack_json(weftp_Reader *reader, const weft_Type *type) {
    json_t *value = decode_fields(&(Decoder){reader, reader->at, 0}, type);
    if (!reader->failed) return value;
    json_decref(value);
    return NULL;
}
