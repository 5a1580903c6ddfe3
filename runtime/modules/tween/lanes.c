/* Numbers of any type as doubles, and back. */
#include <float.h>
#include <math.h>

#include "core/core.h"
#include "place.h"
#include "values/visit.h"

typedef struct Range {
    double low, high;
} Range;

/* The highest of 64 bits are the nearest doubles that still fit. */
static const Range RANGES[] = {
    [WEFT_I8] = {INT8_MIN, INT8_MAX},    [WEFT_I16] = {INT16_MIN, INT16_MAX},
    [WEFT_I32] = {INT32_MIN, INT32_MAX}, [WEFT_I64] = {-0x1p63, 0x1p63 - 1024},
    [WEFT_U8] = {0, UINT8_MAX},          [WEFT_U16] = {0, UINT16_MAX},
    [WEFT_U32] = {0, UINT32_MAX},        [WEFT_U64] = {0, 0x1p64 - 2048},
    [WEFT_F32] = {-FLT_MAX, FLT_MAX},    [WEFT_F64] = {-DBL_MAX, DBL_MAX}};

static double read_number(const weft_Field *field, const void *at) {
    switch (field->kind) {
    case WEFT_F32: return *(const float *)at;
    case WEFT_F64: return *(const double *)at;
    case WEFT_I8: return *(const int8_t *)at;
    case WEFT_I16: return *(const int16_t *)at;
    case WEFT_I32: return *(const int32_t *)at;
    case WEFT_I64: return (double)*(const int64_t *)at;
    default: return (double)weftp_get_bits(at, field->size);
    }
}

static double clamp(double number, double low, double high) {
    return number > high ? high : number >= low ? number : low;
}

static uint64_t bits_of(const weft_Field *field, double number) {
    Range range = RANGES[field->kind];
    number = clamp(number, field->has_min ? field->min : range.low,
                   field->has_max ? field->max : range.high);
    number = clamp(number, range.low, range.high);
    if (field->kind == WEFT_F32) return weftp_get_bits(&(float){(float)number}, sizeof(float));
    if (field->kind == WEFT_F64) return weftp_get_bits(&number, sizeof number);
    number = round(number);
    return number < 0 ? (uint64_t)(int64_t)number : (uint64_t)number;
}

weftp_Lanes weftp_lanes_of(const weft_TweenValue *value) {
    if (value->kind == weft_TweenValue_number) return (weftp_Lanes){{value->number}};
    if (value->kind == weft_TweenValue_vector)
        return (weftp_Lanes){{value->vector.x, value->vector.y}};
    if (value->kind == weft_TweenValue_color)
        return (weftp_Lanes){{value->color.r, value->color.g, value->color.b, value->color.a}};
    return (weftp_Lanes){{0}};
}

weft_TweenValue weftp_read_lanes(const weftp_TweenPlace *place, const void *holder) {
    const char *first = (const char *)holder + place->offsets[0];
    if (place->kind == weft_TweenValue_color) return weft_tween_color(*(const weft_Color *)first);
    double number = read_number(place->fields[0], first);
    if (place->kind == weft_TweenValue_number) return weft_tween_number(number);
    double second = read_number(place->fields[1], (const char *)holder + place->offsets[1]);
    return weft_tween_vector((float)number, (float)second);
}

/* A value that stays as it is costs snapshots and physics nothing. */
bool weftp_write_lanes(weft_World *world, weft_Entity target, const weftp_TweenPlace *place,
                       const void *holder, const weftp_Lanes *lanes) {
    uint64_t bits[WEFTP_MOST_LANES];
    bool changes = false;
    for (uint32_t i = 0; i < place->lane_count; i++) {
        size_t size = place->fields[i]->size;
        bits[i] = bits_of(place->fields[i], lanes->at[i]) & UINT64_MAX >> (64 - 8 * size);
        changes |= weftp_get_bits((const char *)holder + place->offsets[i], size) != bits[i];
    }
    if (!changes) return true;
    bool is_keyed = weftp_store(world, place->store)->indexes.count > 0;
    char *value =
        is_keyed ? weftp_draft(world, target, place->store) : weft_mut(world, target, place->store);
    if (!value) return false;
    for (uint32_t i = 0; i < place->lane_count; i++)
        weftp_set_bits(value + place->offsets[i], place->fields[i]->size, bits[i]);
    return !is_keyed || weft_set(world, target, place->store, value);
}

weft_TweenValue weft_tween_number(double number) {
    return (weft_TweenValue){.kind = weft_TweenValue_number, .number = number};
}

weft_TweenValue weft_tween_vector(float x, float y) {
    return (weft_TweenValue){.kind = weft_TweenValue_vector, .vector = {x, y}};
}

weft_TweenValue weft_tween_color(weft_Color color) {
    return (weft_TweenValue){.kind = weft_TweenValue_color, .color = color};
}
