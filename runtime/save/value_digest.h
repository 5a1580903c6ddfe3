/* Hashing many values of one type, at about the speed of copying them.
 *
 * A type's *form* is its saved fields in order, little-endian, each aligned to its size or to four
 * bytes. An id takes four bytes and flags take eight. A list is its count and room for all its
 * items. Whatever is unused is zero. Most structs are laid out like that already, so a mask turns
 * them into it. A type with a union has no form, nor has a large one, and those are hashed as a
 * save packs them. */
#ifndef WEFTP_SAVE_VALUE_DIGEST_H
#define WEFTP_SAVE_VALUE_DIGEST_H

#include "saving.h"

enum {
    LARGEST_FORM = 256,
    MOST_TAILS = 16,
    MASKED_VALUES = 8, /* the masks repeat this often, which makes them whole vectors */
    MASK_WORDS = MASKED_VALUES * LARGEST_FORM / 4
};

/* Bytes of a value, and where they go in its form. */
typedef struct Piece {
    uint32_t from;
    uint16_t to, size;
    weft_FieldKind kind;
} Piece;

/* A list or a string, whose end is unused. */
typedef struct Tail {
    const weft_Field *field;
    uint32_t owner;      /* where its struct is in the value */
    uint16_t start, end; /* in the form; a list's count comes just before */
} Tail;

typedef struct Form {
    const weft_Type *type;
    bool exists, avx2;
    uint32_t size, leaf_count, stretch_count, tail_count;
    Piece leaves[LARGEST_FORM];
    Piece stretches[LARGEST_FORM]; /* leaves that are as far apart in the value as in the form */
    Tail tails[MOST_TAILS];
    /* By word: the bits that count, those that show a NaN, and those that no bool should have. */
    uint32_t kept[MASK_WORDS], floats[MASK_WORDS], odd[MASK_WORDS];
} Form;

void weftp_find_form(Form *form, const weft_World *world, const weft_Type *type);
uint64_t weftp_digest_items(const Form *form, const void *items, size_t count);
/* Its bits and the values that are present. */
uint64_t weftp_digest_column(const Form *form, weftp_Column *column);

#endif
