/* Values as JSON text. Jansson parses it and escapes its strings; numbers are written here, since
 * each needs the fewest digits that give back its own bits. */
#include <jansson.h>
#include <math.h>
#include <stdlib.h>

#include "saving.h"

/* Beyond this many programs read a JSON number wrongly, so it is written as a string. */
static const uint64_t LARGEST_PLAIN_INTEGER = (uint64_t)1 << 53;

weftp_HandleText weftp_handle_text(weft_Entity entity) {
    weftp_HandleText handle;
    snprintf(handle.text, sizeof handle.text, entity.generation == 1 ? "#%lu" : "#%lu:%lu",
             (unsigned long)entity.index, (unsigned long)entity.generation);
    return handle;
}

static const char *parse_u32(const char *text, uint32_t *value) {
    uint64_t number = 0;
    const char *at = text;
    for (; *at >= '0' && *at <= '9' && number <= UINT32_MAX; at++)
        number = number * 10 + (uint64_t)(*at - '0');
    *value = (uint32_t)number;
    return at > text && number <= UINT32_MAX ? at : NULL;
}

bool weftp_parse_handle(const char *text, weft_Entity *entity) {
    entity->generation = 1;
    text = *text == '#' ? parse_u32(text + 1, &entity->index) : NULL;
    if (text && *text == ':') text = parse_u32(text + 1, &entity->generation);
    return text && *text == '\0';
}

bool weftp_owns_store_name(const weft_Schema *schema, uint32_t id) {
    const weft_Store *store = &schema->stores[id];
    for (const weft_Store *later = store + 1; later < schema->stores + schema->store_count; later++)
        if (later->kind == store->kind && strcmp(later->name, store->name) == 0) return false;
    return true;
}

static void put_integer(weftp_Writer *writer, bool negative, uint64_t magnitude) {
    char text[24], *at = text + sizeof text;
    bool quoted = magnitude > LARGEST_PLAIN_INTEGER;
    if (quoted) *--at = '"';
    do *--at = (char)('0' + magnitude % 10);
    while (magnitude /= 10);
    if (negative) *--at = '-';
    if (quoted) *--at = '"';
    weftp_put(writer, at, (size_t)(text + sizeof text - at));
}

void weftp_json_u64(weftp_Writer *writer, uint64_t value) { put_integer(writer, false, value); }

static void put_float(weftp_Writer *writer, double value, bool single) {
    if (!isfinite(value) || (value == 0 && signbit(value))) {
        weftp_put_text(writer, isnan(value) ? "\"nan\""
                               : value == 0 ? "-0.0"
                               : value < 0  ? "\"-inf\""
                                            : "\"inf\"");
        return;
    }
    if (fabs(value) < 1e7 && value == floor(value)) {
        put_integer(writer, value < 0, (uint64_t)fabs(value));
        return;
    }
    char text[48];
    for (int digits = single ? 6 : 15; digits <= 17; digits++) {
        snprintf(text, sizeof text, "%.*g", digits, value);
        double read = strtod(text, NULL);
        if (single ? (float)read == (float)value : read == value) break;
    }
    /* The locale's decimal point may be any run of other bytes. */
    size_t whole = strspn(text, "-+0123456789e");
    weftp_put(writer, text, whole);
    if (text[whole]) weftp_put_u8(writer, '.');
    weftp_put_text(writer, text + whole + strcspn(text + whole, "0123456789"));
}

static int append(const char *text, size_t size, void *writer) {
    weftp_put(writer, text, size);
    return 0;
}

static void put_string(weftp_Writer *writer, const char *text, size_t length) {
    json_t *string = json_stringn(text, length);
    if (string) {
        writer->failed |= json_dump_callback(string, append, writer, JSON_ENCODE_ANY) != 0;
        json_decref(string);
        return;
    }
    weftp_put_text(writer, "{\"hex\": \"");
    for (size_t i = 0; i < length; i++) weftp_print(writer, "%02x", (uint8_t)text[i]);
    weftp_put_text(writer, "\"}");
}

/* Prefabs and entries always carry their module, so a later one of the same name is no trap. */
static void put_name(weftp_Writer *writer, const weft_Field *field, uint32_t id) {
    int index = weft_names_index(field->names, id);
    if (index >= 0) {
        const weft_Named *named = &field->names->items[index];
        const char *module = named->module;
        weftp_print(writer, "\"%s%s%s\"", module ? module : "", module ? "." : "", named->name);
    } else if (weftp_allows_id(field->names, id)) {
        weftp_put_text(writer, "null");
    } else {
        if (!writer->culprit) writer->culprit = field;
        put_integer(writer, false, id);
    }
}

static void put_flags(weftp_Writer *writer, const weft_Field *field, uint64_t flags) {
    if (!writer->culprit && !weftp_allows_flags(field->names, flags)) writer->culprit = field;
    weftp_put_text(writer, "[");
    for (uint64_t left = flags; left; left &= left - 1) {
        if (left != flags) weftp_put_text(writer, ", ");
        put_name(writer, field, weftp_lowest_bit(left));
    }
    weftp_put_text(writer, "]");
}

double weftp_element_number(const weft_Field *field, const void *element) {
    union {
        int8_t i8;
        int16_t i16;
        int32_t i32;
        int64_t i64;
        uint8_t u8;
        uint16_t u16;
        uint32_t u32;
        uint64_t u64;
        float f32;
        double f64;
    } number = {0};
    memcpy(&number, element, field->size);
    switch (field->kind) {
    case WEFT_I8: return number.i8;
    case WEFT_I16: return number.i16;
    case WEFT_I32: return number.i32;
    case WEFT_I64: return (double)number.i64;
    case WEFT_U8: return number.u8;
    case WEFT_U16: return number.u16;
    case WEFT_U32: return number.u32;
    case WEFT_U64: return (double)number.u64;
    case WEFT_F32: return number.f32;
    default: return number.f64;
    }
}

void weftp_json_leaf(weftp_Writer *writer, const weft_Field *field, const void *element) {
    if (field->kind == WEFT_STRING) {
        put_string(writer, element, weftp_string_length(field, element));
    } else if (field->kind == WEFT_NAMED) {
        put_name(writer, field, (uint32_t)weftp_get_bits(element, field->size));
    } else if (field->kind == WEFT_FLAGS) {
        put_flags(writer, field, weftp_get_bits(element, field->size));
    } else if (field->kind == WEFT_BOOL) {
        weftp_put_text(writer, *(const char *)element ? "true" : "false");
    } else if (field->kind == WEFT_ENTITY) {
        weft_Entity entity = *(const weft_Entity *)element;
        weftp_print(writer, weft_same(entity, weft_null_entity()) ? "null%.0s" : "\"%s\"",
                    weftp_handle_text(entity).text);
    } else if (field->kind == WEFT_I64 || field->kind == WEFT_U64) {
        uint64_t bits = *(const uint64_t *)element;
        bool negative = field->kind == WEFT_I64 && bits >> 63;
        put_integer(writer, negative, negative ? 0 - bits : bits);
    } else if (field->kind == WEFT_F32 || field->kind == WEFT_F64) {
        put_float(writer, weftp_element_number(field, element), field->kind == WEFT_F32);
    } else {
        double number = weftp_element_number(field, element);
        put_integer(writer, number < 0, (uint64_t)fabs(number));
    }
}

typedef struct Printing {
    weftp_Writer *writer;
    const char *value, *separator;
    bool all, as_array;
} Printing;

static bool print_key(void *context, weftp_Spot *spot) {
    Printing *printing = context;
    weftp_Writer *writer = printing->writer;
    weftp_check_count(writer, spot, printing->value);
    weftp_put_text(writer, printing->separator);
    if (!printing->as_array) weftp_print(writer, "\"%s\": ", spot->field->name);
    if (spot->field->shape != WEFT_SINGLE) weftp_put_text(writer, "[");
    printing->separator = ", ";
    return true;
}

static bool print_element(void *context, const weftp_Spot *spot) {
    const Printing *printing = context;
    const char *element = printing->value + spot->offset;
    if (spot->index) weftp_put_text(printing->writer, ", ");
    if (spot->field->kind == WEFT_STRUCT)
        weftp_json_value(printing->writer, spot->field->type, element, printing->all);
    else
        weftp_json_leaf(printing->writer, spot->field, element);
    return true;
}

static bool close_array(void *context, const weftp_Spot *spot) {
    if (spot->field->shape != WEFT_SINGLE) weftp_put_text(((Printing *)context)->writer, "]");
    return true;
}

static void put_record(weftp_Writer *writer, const weft_Type *type, const void *value, bool all) {
    const weftp_Visitor visitor = {all, print_key, print_element, print_element, close_array};
    Printing printing = {writer, value, "", all, weftp_is_tuple(type)};
    weftp_put_text(writer, printing.as_array ? "[" : "{");
    weftp_visit(&visitor, &printing, type, value, NULL);
    weftp_put_text(writer, printing.as_array ? "]" : "}");
}

void weftp_json_value(weftp_Writer *writer, const weft_Type *type, const void *value, bool all) {
    if (type->form == WEFT_RECORD) {
        put_record(writer, type, value, all);
        return;
    }
    const weft_Field *held =
        type->form == WEFT_UNION ? weftp_case_field(type, weftp_union_kind(type, value)) : NULL;
    if (held && (all || !held->unsaved)) {
        weft_Field field = *held;
        field.of_case = 0;
        put_record(writer, &(weft_Type){.field_count = 1, .fields = &field}, value, all);
        if (writer->culprit == &field) writer->culprit = held;
    } else {
        print_element(&(Printing){writer, value, .all = all},
                      &(weftp_Spot){type->fields, .offset = type->fields->offset});
    }
}
