#include "values.h"

#include <math.h>
#include <stdlib.h>

#include "save/loading.h"

static const char *element_at(const weft_World *world, weftp_Place place) {
    const char *value = weft_get(world, place.entity, place.store);
    return value ? value + place.offset : NULL;
}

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

const char *weftp_value_text(const weft_World *world, weftp_Place place, weft_Bytes *text) {
    const char *element = element_at(world, place);
    weft_Field field = lone_field(place);
    weftp_Writer writer = {.bytes = text};
    text->size = 0;
    if (!element) return weftp_end_text(&writer) ? text->data : "";
    if (field.kind == WEFT_STRING)
        weftp_put(&writer, element, weftp_string_length(&field, element));
    else if (field.kind == WEFT_NAMED)
        put_named(&writer, field.names, *(const uint32_t *)element);
    else if (field.kind == WEFT_ENTITY && weft_is_null(*(const weft_Entity *)element))
        weftp_put_text(&writer, "none");
    else
        weftp_json_leaf(&writer, &field, element);
    if (field.kind != WEFT_STRING && !writer.failed && text->data[0] == '"') {
        text->size -= 2;
        memmove(text->data, text->data + 1, text->size);
    }
    return weftp_end_text(&writer) ? text->data : "";
}

/* The JSON that a save would hold. Whole numbers stay text, which keeps all 64 bits. */
static json_t *to_json(const weft_Field *field, const char *text) {
    if (field->kind == WEFT_STRING) return json_string(text);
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

/* A list's new elements take their defaults. */
static void grow_list(const weft_Field *list, char *owner, uint32_t count) {
    for (uint32_t i = weft_field_length(list, owner); i < count; i++) {
        char *element = owner + list->offset + (size_t)i * list->size;
        if (list->type)
            memcpy(element, list->type->defaults, list->size);
        else
            memset(element, 0, list->size);
    }
}

static void write_element(weft_World *world, weftp_Place place, const void *element, size_t size) {
    char *to = (char *)weft_mut(world, place.entity, place.store) + place.offset;
    if (place.is_count)
        grow_list(place.field, to - place.field->count_offset, *(const uint32_t *)element);
    memcpy(to, element, size);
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
    if (!element_at(world, place))
        done = weft_error(error, "%s is gone", weftp_store(world, place.store)->name);
    else if (!done || conversion.failed)
        done = refuse(&field, error);
    else
        done = check_bounds(&field, element, error);
    if (done && element) write_element(world, place, element, field.size);
    json_decref(values);
    free(element);
    return done;
}

bool weftp_set_value(weft_World *world, weftp_Place place, const char *text, weft_Error *error) {
    weft_Field field = lone_field(place);
    return set_json(world, place, to_json(&field, text), error);
}

double weftp_value_number(const weft_World *world, weftp_Place place) {
    const char *element = element_at(world, place);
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

void weftp_nudge_value(weft_World *world, weftp_Place place, int direction) {
    const char *element = element_at(world, place);
    const weft_Names *names = place.field->names;
    if (!element) return;
    if (weftp_is_number(place)) {
        weftp_set_number(world, place, weftp_value_number(world, place) + direction);
    } else if (place.field->kind == WEFT_BOOL) {
        write_element(world, place, &(bool){!*element}, sizeof(bool));
    } else if (names) {
        int none = names->buckets != NULL, choices = (int)names->count + none;
        int at = weft_names_index(names, *(const uint32_t *)element) + none;
        int next = (at + direction + 2 * choices) % choices - none;
        write_element(world, place, &(uint32_t){next < 0 ? 0 : names->items[next].id}, 4);
    }
}
