/* Values as binary saves and hashes see them: saved fields only, little-endian, unpadded. */
#include <math.h>

#include "saving.h"

uint32_t weftp_next_run(const uint64_t *bits, uint32_t *row) {
    *row = weftp_find_bit(bits, true, *row, WEFTP_PAGE_ROWS);
    return weftp_find_bit(bits, false, *row, WEFTP_PAGE_ROWS) - *row;
}

bool weftp_is_plain(const weft_Type *type) {
    size_t size = 0;
    for (const weft_Field *f = type->fields; f && f < type->fields + type->field_count; f++) {
        bool raw = f->kind == WEFT_STRUCT ? weftp_is_plain(f->type)
                                          : f->kind >= WEFT_I8 && f->kind <= WEFT_ENTITY;
        if (!raw || f->unsaved || f->shape == WEFT_LIST) return false;
        size += (size_t)f->size * f->capacity;
    }
    return size && size == type->size && weftp_little_endian();
}

uint32_t weftp_saved_field_count(const weft_Type *type) {
    uint32_t count = 0;
    for (uint32_t f = 0; f < type->field_count; f++) count += !type->fields[f].unsaved;
    return count;
}

bool weftp_allows_id(const weft_Names *names, uint32_t id) {
    return (id == 0 && names->buckets) || weft_names_index(names, id) >= 0;
}

bool weftp_allows_flags(const weft_Names *names, uint64_t flags) {
    return names->count >= 64 || flags >> names->count == 0;
}

size_t weftp_string_length(const weft_Field *field, const char *text) {
    const char *end = memchr(text, 0, field->size - 1);
    return end ? (size_t)(end - text) : field->size - 1;
}

typedef struct Packing {
    weftp_Writer *writer;
    const char *value;
    bool empty;
} Packing;

static void pack_fields(weftp_Writer *writer, const weft_Type *type, const char *value);

static bool pack_count(void *context, weftp_Spot *spot) {
    Packing *packing = context;
    packing->empty = false;
    weftp_check_count(packing->writer, spot, packing->value);
    if (spot->field->shape == WEFT_LIST) weftp_put_u32(packing->writer, spot->length);
    return true;
}

static bool pack_struct(void *context, const weftp_Spot *spot) {
    const Packing *packing = context;
    pack_fields(packing->writer, spot->field->type, packing->value + spot->offset);
    return true;
}

static bool pack_leaf(void *context, const weftp_Spot *spot) {
    const Packing *packing = context;
    weftp_Writer *writer = packing->writer;
    const weft_Field *field = spot->field;
    const char *element = packing->value + spot->offset;
    if (field->kind == WEFT_STRING) {
        weftp_put(writer, element, weftp_string_length(field, element));
        weftp_put_u8(writer, 0);
    } else if (field->kind == WEFT_BOOL) {
        weftp_put_u8(writer, *element != 0);
    } else if (field->kind == WEFT_ENTITY) {
        weftp_put_numbers(writer, element, sizeof(uint32_t), 2);
    } else if (field->kind == WEFT_F32 && writer->hashing && isnan(*(const float *)element)) {
        weftp_put_u32(writer, WEFTP_HASHED_NAN_32);
    } else if (field->kind == WEFT_F64 && writer->hashing && isnan(*(const double *)element)) {
        weftp_put_u64(writer, WEFTP_HASHED_NAN_64);
    } else if (field->kind == WEFT_NAMED) {
        uint32_t id = (uint32_t)weftp_get_bits(element, field->size);
        if (!writer->culprit && !weftp_allows_id(field->names, id)) writer->culprit = field;
        weftp_put_u32(writer, id);
    } else if (field->kind == WEFT_FLAGS) {
        uint64_t flags = weftp_get_bits(element, field->size);
        if (!writer->culprit && !weftp_allows_flags(field->names, flags)) writer->culprit = field;
        weftp_put_u64(writer, flags);
    } else {
        weftp_put_numbers(writer, element, field->size, 1);
    }
    return true;
}

static void pack_fields(weftp_Writer *writer, const weft_Type *type, const char *value) {
    static const weftp_Visitor visitor = {
        .begin_field = pack_count, .leaf = pack_leaf, .structure = pack_struct};
    Packing packing = {writer, value, true};
    weftp_visit(&visitor, &packing, type, value, NULL);
    /* Every value takes a byte, so no count in a file can exceed the file's size. */
    if (packing.empty) weftp_put_u8(writer, 0);
}

static bool pack_whole_struct(void *context, const weftp_Spot *spot) {
    const Packing *packing = context;
    weftp_pack_whole(packing->writer, spot->field->type, packing->value + spot->offset);
    return true;
}

void weftp_pack_whole(weftp_Writer *writer, const weft_Type *type, const void *value) {
    static const weftp_Visitor visitor = {true, pack_count, pack_leaf, pack_whole_struct, NULL};
    weftp_visit(&visitor, &(Packing){writer, value, true}, type, value, NULL);
}

/* A NaN of either width has a 32-bit word with these bits set. */
static bool may_hold_nan(const char *values, size_t size) {
    uint32_t found = 0;
    for (size_t at = 0; at + 4 <= size; at += 4) {
        uint32_t word;
        memcpy(&word, values + at, sizeof word);
        found |= (word & 0x7f800000u) == 0x7f800000u;
    }
    return found;
}

static void pack_run(weftp_Writer *writer, const weft_Type *type, bool plain, const char *values,
                     size_t count) {
    if (plain && !(writer->hashing && may_hold_nan(values, count * type->size))) {
        weftp_put(writer, values, count * type->size);
        return;
    }
    for (size_t i = 0; i < count; i++) pack_fields(writer, type, values + i * type->size);
}

void weftp_pack(weftp_Writer *writer, const weft_Type *type, const void *values, size_t count) {
    pack_run(writer, type, weftp_is_plain(type), values, count);
}

uint32_t weftp_pack_column(weftp_Writer *writer, const weft_Type *type, weftp_Column *column) {
    weftp_put_numbers(writer, column->bits, sizeof(uint64_t), WEFTP_PAGE_WORDS);
    if (!weftp_saved_field_count(type)) return 0;
    bool plain = weftp_is_plain(type);
    for (uint32_t row = 0, run; (run = weftp_next_run(column->bits, &row)) != 0;) {
        uint32_t step = plain ? run : 1;
        for (uint32_t end = row + run; row < end; row += step) {
            pack_run(writer, type, plain, weftp_cell(column, row, type->size), step);
            if (writer->culprit && !writer->hashing) return row;
        }
    }
    return 0;
}
