#include <math.h>

#include "base/bytes.h"
#include "local.h"
#include "values/visit.h"

typedef struct Hashing {
    const char *value;
    uint64_t hash;
} Hashing;

static bool hash_element(void *context, const weftp_Spot *spot) {
    Hashing *hashing = context;
    const weft_Field *field = spot->field;
    const char *element = hashing->value + spot->offset;
    uint64_t bits = 0;
    if (field->kind == WEFT_STRUCT) {
        bits = weftp_hash_value(field->type, element);
    } else if (field->kind == WEFT_STRING) {
        const char *end = memchr(element, 0, field->size - 1);
        bits = weftp_checksum(element, end ? (size_t)(end - element) : field->size - 1, 0);
    } else if (!(field->kind == WEFT_F32 && isnan(*(const float *)element)) &&
               !(field->kind == WEFT_F64 && isnan(*(const double *)element))) {
        bits = weft_mix(weftp_get_bits(element, field->size) + 1);
    }
    hashing->hash = weft_mix(hashing->hash + spot->offset + 1) + bits;
    return true;
}

uint64_t weftp_hash_value(const weft_Type *type, const void *value) {
    static const weftp_Visitor visitor = {.leaf = hash_element, .structure = hash_element};
    if (!value) return 0;
    Hashing hashing = {value, 0};
    weftp_visit(&visitor, &hashing, type, value, NULL);
    return hashing.hash;
}
