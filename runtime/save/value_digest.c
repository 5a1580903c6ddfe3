#include "value_digest.h"

#include <math.h>

/* Forms are hashed in batches of about this size, which stay in the fastest cache. */
enum { BATCH_WORDS = 2048 };

/* A stretch this short is copied as if it were this long, which takes no call. */
enum { SHORT_STRETCH = 16 };

#ifdef __GNUC__
typedef uint32_t Lanes __attribute__((vector_size(4 * MASKED_VALUES), aligned(4), may_alias));
#else
typedef uint32_t Lanes;
#endif

typedef struct Laying {
    Form *form;
    size_t offset;        /* of the struct at hand */
    uint32_t field_start; /* in the form */
} Laying;

static bool lay_out(Form *form, const weft_Type *type, size_t offset);

static void align(Form *form, uint32_t alignment) {
    form->size = (form->size + alignment - 1) / alignment * alignment;
}

static bool add_leaf(Form *form, size_t from, uint32_t size, weft_FieldKind kind) {
    uint32_t room = kind == WEFT_NAMED ? 4 : kind == WEFT_FLAGS ? 8 : size;
    if (kind != WEFT_STRING) align(form, room < 4 ? room : 4);
    if (form->size + room > LARGEST_FORM) return false;
    form->leaves[form->leaf_count++] =
        (Piece){(uint32_t)from, (uint16_t)form->size, (uint16_t)size, kind};
    form->size += room;
    return true;
}

static bool add_tail(Form *form, const weft_Field *field, size_t owner, uint32_t start) {
    if (form->tail_count == MOST_TAILS) return false;
    form->tails[form->tail_count++] =
        (Tail){field, (uint32_t)owner, (uint16_t)start, (uint16_t)form->size};
    return true;
}

static bool begin_field(void *context, weftp_Spot *spot) {
    Laying *laying = context;
    const weft_Field *field = spot->field;
    if (field->shape != WEFT_SINGLE && field->kind == WEFT_STRING) return false;
    if (field->shape == WEFT_LIST &&
        !add_leaf(laying->form, laying->offset + field->count_offset, 4, WEFT_U32))
        return false;
    laying->field_start = laying->form->size;
    return true;
}

static bool end_field(void *context, const weftp_Spot *spot) {
    const Laying *laying = context;
    return (spot->field->shape != WEFT_LIST && spot->field->kind != WEFT_STRING) ||
           add_tail(laying->form, spot->field, laying->offset, laying->field_start);
}

/* The items of a list are all as long. */
static bool lay_struct(void *context, const weftp_Spot *spot) {
    const Laying *laying = context;
    if (!lay_out(laying->form, spot->field->type, laying->offset + spot->offset)) return false;
    if (spot->field->shape == WEFT_LIST) align(laying->form, 4);
    return true;
}

static bool lay_leaf(void *context, const weftp_Spot *spot) {
    const Laying *laying = context;
    return add_leaf(laying->form, laying->offset + spot->offset, spot->field->size,
                    spot->field->kind);
}

static bool lay_out(Form *form, const weft_Type *type, size_t offset) {
    static const weftp_Visitor visitor = {.begin_field = begin_field,
                                          .leaf = lay_leaf,
                                          .structure = lay_struct,
                                          .end_field = end_field};
    return type->form != WEFT_UNION &&
           weftp_visit(&visitor, &(Laying){form, offset, 0}, type, NULL, NULL);
}

static void find_stretches(Form *form) {
    Piece *last = NULL;
    for (const Piece *leaf = form->leaves; leaf < form->leaves + form->leaf_count; leaf++) {
        if (last && leaf->from - last->from == (uint32_t)(leaf->to - last->to))
            last->size = (uint16_t)(leaf->to + leaf->size - last->to);
        else
            *(last = &form->stretches[form->stretch_count++]) = *leaf;
    }
}

static void make_masks(Form *form) {
    uint32_t *masks[] = {form->kept, form->floats, form->odd};
    for (size_t i = 0; i < 3; i++) memset(masks[i], 0, form->size);
    for (const Piece *leaf = form->leaves; leaf < form->leaves + form->leaf_count; leaf++) {
        memset((char *)form->kept + leaf->to, 0xff, leaf->size);
        if (leaf->kind == WEFT_BOOL) ((unsigned char *)form->odd)[leaf->to] = 0xfe;
        if (leaf->kind == WEFT_F32 || leaf->kind == WEFT_F64)
            form->floats[(leaf->to + leaf->size) / 4 - 1] = INT32_MAX;
    }
    for (size_t i = 0; i < 3; i++)
        for (size_t size = form->size; size < (size_t)MASKED_VALUES * form->size; size *= 2)
            memcpy((char *)masks[i] + size, masks[i], size);
}

void weftp_find_form(Form *form, const weft_World *world, const weft_Type *type) {
    form->type = type;
    form->avx2 = weft_use_avx2(world);
    form->size = form->leaf_count = form->stretch_count = form->tail_count = 0;
    form->exists = lay_out(form, type, 0) && form->size;
    if (!form->exists) return;
    align(form, 4);
    find_stretches(form);
    make_masks(form);
}

/* The definition of a form, of which the rest is a shortcut. */
static void write_by_leaf(const Form *form, char *to, const char *value) {
    memset(to, 0, form->size);
    for (const Piece *leaf = form->leaves; leaf < form->leaves + form->leaf_count; leaf++) {
        const char *element = value + leaf->from;
        size_t numbers = leaf->kind == WEFT_ENTITY ? 2 : 1;
        if (leaf->kind == WEFT_BOOL)
            to[leaf->to] = (char)(*element != 0);
        else if (leaf->kind == WEFT_STRING)
            memcpy(to + leaf->to, element, leaf->size);
        else if (leaf->kind == WEFT_F32 && isnan(*(const float *)element))
            weftp_copy_numbers(to + leaf->to, &WEFTP_HASHED_NAN_32, 4, 1);
        else if (leaf->kind == WEFT_F64 && isnan(*(const double *)element))
            weftp_copy_numbers(to + leaf->to, &WEFTP_HASHED_NAN_64, 8, 1);
        else
            weftp_copy_numbers(to + leaf->to, element, leaf->size / numbers, numbers);
    }
}

/* Masks whole sets of MASKED_VALUES. False if there may be a NaN or an odd bool among them: the
 * high word of either kind of NaN is above that of a float's infinity, so the sum carries. */
static WEFT_INLINE bool mask_sets(const Form *form, char *to, const char *from, size_t sets) {
    const size_t size = (size_t)form->size * MASKED_VALUES;
    const Lanes *kept = (const Lanes *)form->kept, *floats = (const Lanes *)form->floats,
                *odd = (const Lanes *)form->odd;
    Lanes carries = {0}, odd_bits = {0};
    for (; sets--; to += size, from += size) {
        for (size_t at = 0; at < size / sizeof(Lanes); at++) {
            Lanes words;
            memcpy(&words, from + at * sizeof words, sizeof words);
            carries |= (words & floats[at]) + 0x007fffffu;
            odd_bits |= words & odd[at];
            words &= kept[at];
            memcpy(to + at * sizeof words, &words, sizeof words);
        }
    }
    odd_bits |= carries >> 31;
    uint32_t words[sizeof odd_bits / sizeof(uint32_t)], any = 0;
    memcpy(words, &odd_bits, sizeof words);
    for (size_t i = 0; i < sizeof words / sizeof *words; i++) any |= words[i];
    return !any;
}

static WEFT_AVX2 bool mask_sets_avx2(const Form *form, char *to, const char *from, size_t sets) {
    return mask_sets(form, to, from, sets);
}

static bool mask(const Form *form, char *to, const char *from, size_t sets) {
    if (!sets) return true;
    return form->avx2 ? mask_sets_avx2(form, to, from, sets) : mask_sets(form, to, from, sets);
}

/* It may spoil SHORT_STRETCH bytes after the last form, and reads none after the last value. */
static void gather(const Form *form, char *to, const char *values, size_t count) {
    const size_t stride = form->type->size, spare_values = SHORT_STRETCH / stride + 1;
    for (size_t i = 0; i < count; i++, to += form->size, values += stride) {
        for (const Piece *piece = form->stretches; piece < form->stretches + form->stretch_count;
             piece++) {
            if (piece->size <= SHORT_STRETCH && i + spare_values < count)
                memcpy(to + piece->to, values + piece->from, SHORT_STRETCH);
            else
                memcpy(to + piece->to, values + piece->from, piece->size);
        }
    }
}

static void clear_tail(const Tail *tail, char *to, const char *value) {
    const weft_Field *field = tail->field;
    size_t used = 0, room = (size_t)(tail->end - tail->start);
    if (field->kind == WEFT_STRING) {
        used = weftp_string_length(field, value + tail->owner + field->offset);
    } else {
        uint32_t count = weftp_length(field, value + tail->owner);
        weftp_copy_numbers(to + tail->start - sizeof count, &count, sizeof count, 1);
        used = count * (room / field->capacity);
    }
    memset(to + tail->start + used, 0, room - used);
}

/* `to` has room for MASKED_VALUES more than it is given. */
static void write_forms(const Form *form, char *to, const char *values, size_t count) {
    const Piece *first = form->stretches;
    bool in_form = form->stretch_count == 1 && first->from == 0 && form->type->size == form->size;
    size_t direct = in_form ? count / MASKED_VALUES * MASKED_VALUES : 0, rest = count - direct;
    size_t sets = (rest + MASKED_VALUES - 1) / MASKED_VALUES;
    char *others = to + direct * form->size;
    gather(form, others, values + direct * form->type->size, rest);
    memset(others + rest * form->size, 0, (sets * MASKED_VALUES - rest) * form->size);
    bool done = weftp_little_endian() && mask(form, to, values, direct / MASKED_VALUES) &&
                mask(form, others, others, sets);
    for (size_t i = 0; (!done || form->tail_count) && i < count; i++) {
        if (!done) write_by_leaf(form, to + i * form->size, values + i * form->type->size);
        for (size_t tail = 0; tail < form->tail_count; tail++)
            clear_tail(&form->tails[tail], to + i * form->size, values + i * form->type->size);
    }
}

typedef struct Batch {
    const Form *form;
    uint64_t hash;
    size_t count, room; /* values */
    uint32_t words[BATCH_WORDS + MASK_WORDS + SHORT_STRETCH];
} Batch;

static void begin_batches(Batch *batch, const Form *form, uint64_t seed) {
    batch->form = form;
    batch->hash = seed;
    batch->count = 0;
    batch->room = (size_t)BATCH_WORDS * 4 / form->size / MASKED_VALUES * MASKED_VALUES;
}

/* A seed would cost XXH3 a new secret each time. */
static uint64_t drain(Batch *batch) {
    if (batch->count)
        batch->hash = weft_mix(batch->hash) +
                      weftp_checksum(batch->words, batch->count * batch->form->size, 0);
    batch->count = 0;
    return batch->hash;
}

static void add_values(Batch *batch, const char *values, size_t count) {
    const Form *form = batch->form;
    while (count) {
        size_t part = count < batch->room - batch->count ? count : batch->room - batch->count;
        write_forms(form, (char *)batch->words + batch->count * form->size, values, part);
        values += part * form->type->size;
        count -= part;
        batch->count += part;
        if (batch->count == batch->room) drain(batch);
    }
}

uint64_t weftp_digest_items(const Form *form, const void *items, size_t count) {
    if (!form->exists) {
        weftp_Hasher hasher;
        weftp_pack(weftp_begin_hash(&hasher), form->type, items, count);
        return weftp_end_hash(&hasher);
    }
    Batch batch;
    begin_batches(&batch, form, 0);
    add_values(&batch, items, count);
    return drain(&batch);
}

uint64_t weftp_digest_column(const Form *form, weftp_Column *column) {
    if (!form->exists) {
        weftp_Hasher hasher;
        weftp_pack_column(weftp_begin_hash(&hasher), form->type, column);
        return weftp_end_hash(&hasher);
    }
    uint64_t bits[WEFTP_PAGE_WORDS];
    weftp_copy_numbers(bits, column->bits, sizeof *bits, WEFTP_PAGE_WORDS);
    Batch batch;
    begin_batches(&batch, form, weftp_checksum(bits, sizeof bits, 0));
    for (uint32_t row = 0, run; (run = weftp_next_run(column->bits, &row)) != 0; row += run)
        add_values(&batch, weftp_cell(column, row, form->type->size), run);
    return drain(&batch);
}
