#include "values.h"

#include <math.h>
#include <stdlib.h>

#include "save/loading.h"

/* The element as a field of its own. */
static weft_Field lone_field(weftp_Place place) {
    const weft_Field *whole = place.field;
    weft_Field field = *whole;
    if (place.is_count)
        field = (weft_Field){whole->name, .kind = WEFT_U32, .size = sizeof(uint32_t),
                             .has_max = true, .max = whole->capacity};
    field.shape = WEFT_SINGLE;
    field.offset = 0;
    field.capacity = 1;
    field.unsaved = false;
    return field;
}

static void put_named(weftp_Writer *writer, const weft_Names *names, uint32_t id) {
    int index = weft_names_index(names, id);
    if (index < 0) {
        weftp_print(writer, id ? "%lu" : "none", (unsigned long)id);
        return;
    }
    const weft_Named *named = &names->items[index];
    if (named->module && weftp_find_named(names, named->name) != named)
        weftp_print(writer, "%s.", named->module);
    weftp_put_text(writer, named->name);
}

static void put_flags(weftp_Writer *writer, const weft_Names *names, uint64_t flags) {
    for (uint64_t left = flags; left; left &= left - 1) {
        if (left != flags) weftp_put_text(writer, ", ");
        put_named(writer, names, weftp_lowest_bit(left));
    }
}

const char *weftp_value_text(const weft_World *world, weftp_Place place, weft_Bytes *text) {
    const char *element = weftp_read_place(world, place);
    weft_Field field = lone_field(place);
    weftp_Writer writer = {.bytes = text};
    text->size = 0;
    if (!element) return weftp_end_text(&writer) ? text->data : "";
    if (field.kind == WEFT_STRING)
        weftp_put(&writer, element, weftp_string_length(&field, element));
    else if (field.kind == WEFT_NAMED)
        put_named(&writer, field.names, (uint32_t)weftp_get_bits(element, field.size));
    else if (field.kind == WEFT_FLAGS)
        put_flags(&writer, field.names, weftp_get_bits(element, field.size));
    else if (field.kind == WEFT_ENTITY && weft_is_null(*(const weft_Entity *)element))
        weftp_put_text(&writer, "none");
    else
        weftp_json_leaf(&writer, &field, element);
    if (field.kind != WEFT_STRING && !writer.failed && text->size && text->data[0] == '"') {
        text->size -= 2;
        memmove(text->data, text->data + 1, text->size);
    }
    return weftp_end_text(&writer) ? text->data : "";
}

static json_t *split_names(const char *text) {
    const char *separators = " ,|[]";
    json_t *names = json_array();
    for (size_t length = 0; *(text += strspn(text, separators)); text += length) {
        length = strcspn(text, separators);
        if (json_array_append_new(names, json_stringn(text, length)) == 0) continue;
        json_decref(names);
        return NULL;
    }
    return names;
}

/* The JSON that a save would hold. Whole numbers stay text, which keeps all 64 bits. */
static json_t *to_json(const weft_Field *field, const char *text) {
    if (field->kind == WEFT_STRING) return json_string(text);
    if (field->kind == WEFT_FLAGS) return split_names(text);
    text += strspn(text, " ");
    size_t length = strlen(text);
    while (length && text[length - 1] == ' ') length--;
    json_t *word = json_stringn(text, length);
    if (!word) return NULL;
    text = json_string_value(word);
    json_t *other = NULL;
    char *end = NULL;
    double real = strtod(text, &end);
    if (field->kind == WEFT_NAMED || field->kind == WEFT_ENTITY) {
        bool is_name = field->names && weftp_find_named(field->names, text);
        if (!is_name && (!length || strcmp(text, "none") == 0)) other = json_null();
    } else if (!*end && length && (field->kind >= WEFT_F32 || strpbrk(text, ".eExX+"))) {
        other = json_real(real);
    } else if (field->kind == WEFT_BOOL || field->kind >= WEFT_F32) {
        other = json_loads(text, JSON_DECODE_ANY, NULL); /* strtod may want a comma */
    }
    if (other) json_decref(word);
    return other ? other : word;
}

static bool refuse(const weft_Field *field, weft_Error *error) {
    int bits = 8 * (int)field->size;
    if (field->kind == WEFT_STRING)
        return weft_error(error, "%s holds at most %u bytes", field->name,
                          (unsigned)field->size - 1);
    if (field->kind >= WEFT_I8 && field->kind <= WEFT_U64)
        return weft_error(error, "%s needs a whole number that fits in %c%d", field->name,
                          field->kind <= WEFT_I64 ? 'i' : 'u', bits);
    if (field->kind == WEFT_FLAGS)
        return weft_error(error, "%s needs names of its flags, or nothing", field->name);
    return weft_error(error, "%s needs %s", field->name,
                      field->kind == WEFT_BOOL     ? "true or false"
                      : field->kind == WEFT_ENTITY ? "a handle such as #12, or none"
                      : field->kind == WEFT_NAMED  ? "one of its names; Up and Down show them"
                                                   : "a number that fits");
}

/* An f32 cannot equal most bounds, so they are rounded as its value was. */
static double bound_of(const weft_Field *field, double bound) {
    return field->kind == WEFT_F32 && fabs(bound) < 0x1p127 ? (float)bound : bound;
}

static bool check_bounds(const weft_Field *field, const void *element, weft_Error *error) {
    if (field->kind < WEFT_I8 || field->kind > WEFT_F64) return true;
    double number = weftp_element_number(field, element);
    if (isnan(number)) return refuse(field, error);
    if (field->has_min && number < bound_of(field, field->min))
        return weft_error(error, "%s must be at least %g", field->name, field->min);
    if (field->has_max && number > bound_of(field, field->max))
        return weft_error(error, "%s must be at most %g", field->name, field->max);
    return true;
}

static bool set_json(weft_World *world, weftp_Place place, json_t *json, weft_Error *error) {
    weft_Field field = lone_field(place);
    json_t *values = json_array();
    void *element = calloc(1, field.size);
    weftp_Conversion conversion = {&(weftp_Loader){.world = world}, .quiet = true};
    bool done = json_array_append_new(values, json) == 0 && element;
    if (done)
        weftp_convert(&conversion, &(weft_Type){"", field.size, 1, .fields = &field}, values,
                      element, NULL);
    if (!done || conversion.failed)
        done = refuse(&field, error);
    else
        done =
            check_bounds(&field, element, error) && weftp_write_place(world, place, element, error);
    json_decref(values);
    free(element);
    return done;
}

bool weftp_set_value(weft_World *world, weftp_Place place, const char *text, weft_Error *error) {
    weft_Field field = lone_field(place);
    return set_json(world, place, to_json(&field, text), error);
}

double weftp_value_number(const weft_World *world, weftp_Place place) {
    const char *element = weftp_read_place(world, place);
    weft_Field field = lone_field(place);
    return element ? weftp_element_number(&field, element) : 0;
}

void weftp_set_number(weft_World *world, weftp_Place place, double number) {
    weft_Field field = lone_field(place);
    if (field.has_min) number = fmax(number, field.min);
    if (field.has_max) number = fmin(number, field.max);
    if (field.kind <= WEFT_U64) {
        bool is_signed = field.kind <= WEFT_I64;
        double limit = ldexp(1, 8 * (int)field.size - is_signed);
        number = fmin(fmax(round(number), is_signed ? -limit : 0), floor(nextafter(limit, 0)));
    }
    set_json(world, place, json_real(number), NULL);
}

static void write_bits(weft_World *world, weftp_Place place, uint64_t bits) {
    uint64_t element = 0;
    weftp_set_bits(&element, place.field->size, bits);
    weftp_write_place(world, place, &element, NULL);
}

void weftp_nudge_value(weft_World *world, weftp_Place place, int direction) {
    const char *element = weftp_read_place(world, place);
    const weft_Field *field = place.field;
    if (!element) return;
    if (weftp_is_number(place)) {
        weftp_set_number(world, place, weftp_value_number(world, place) + direction);
    } else if (field->kind == WEFT_BOOL) {
        write_bits(world, place, !*element);
    } else if (field->kind == WEFT_NAMED) {
        const weft_Names *names = field->names;
        int none = names->buckets != NULL, choices = (int)names->count + none;
        int at = weft_names_index(names, (uint32_t)weftp_get_bits(element, field->size)) + none;
        int next = (at + direction + 2 * choices) % choices - none;
        write_bits(world, place, next < 0 ? 0 : names->items[next].id);
    }
}

void weftp_toggle_flag(weft_World *world, weftp_Place place, uint32_t bit) {
    const char *element = weftp_read_place(world, place);
    if (element)
        write_bits(world, place, weftp_get_bits(element, place.field->size) ^ weftp_bit(bit));
}
