/* Little-endian output and input. Both remember a failure, so callers check once at the end. */
#ifndef WEFT_SAVE_BYTES_H
#define WEFT_SAVE_BYTES_H

#include <stdio.h>

#include "core/core.h"

enum { WEFT_CHECKSUM_BLOCK = 65536 };

/* XXH3 of each block in turn, seeded with the result so far. */
uint64_t weft_checksum(const void *data, size_t size, uint64_t seed);
uint64_t weft_xxh3_avx2(const void *data, size_t size, uint64_t seed);

static inline bool weft_little_endian(void) {
    const uint16_t one = 1;
    return *(const uint8_t *)&one;
}

/* Copies count numbers of size bytes, between this machine's order and little-endian. */
void weft_copy_numbers(void *to, const void *from, size_t size, size_t count);

typedef struct weft_Writer {
    weft_Bytes *bytes;
    bool hashing;  /* bytes is a fixed buffer that drains into hash; NaNs are made alike */
    uint64_t hash; /* of what has drained */
    bool failed;   /* memory ran out */
    const weft_Field *bad_field; /* the first that held what its type does not allow */
} weft_Writer;

bool weft_bytes_reserve(weft_Bytes *bytes, size_t size);
void weft_put_slowly(weft_Writer *writer, const void *data, size_t size);

static inline void weft_put(weft_Writer *writer, const void *data, size_t size) {
    weft_Bytes *bytes = writer->bytes;
    if (size >= bytes->capacity - bytes->size) {
        weft_put_slowly(writer, data, size);
    } else if (size) {
        weft_copy(bytes->data + bytes->size, data, size);
        bytes->size += size;
    }
}

void weft_put_numbers(weft_Writer *writer, const void *numbers, size_t size, size_t count);
void weft_put_u8(weft_Writer *writer, uint32_t value);
void weft_put_u32(weft_Writer *writer, uint32_t value);
void weft_put_u64(weft_Writer *writer, uint64_t value);
void weft_put_name(weft_Writer *writer, const char *name); /* with its NUL; NULL is "" */
void weft_put_text(weft_Writer *writer, const char *text); /* without */
void weft_print(weft_Writer *writer, const char *format, ...) WEFT_PRINTF(2, 3); /* 255 at most */
/* Puts a NUL after the text. False when memory ran out at any point. */
bool weft_end_text(weft_Writer *writer);

/* Runs a hashing writer over a buffer of its own. */
typedef struct weft_Hasher {
    weft_Writer writer;
    weft_Bytes bytes;
    char buffer[8192];
} weft_Hasher;

weft_Writer *weft_begin_hash(weft_Hasher *hasher);
uint64_t weft_end_hash(weft_Hasher *hasher);

typedef struct weft_Reader {
    const char *at, *end;
    bool failed; /* it ran out, or met something impossible; from then on it gives zeros */
} weft_Reader;

static inline size_t weft_left(const weft_Reader *reader) {
    return (size_t)(reader->end - reader->at);
}

/* Always false. */
bool weft_reject(weft_Reader *reader);
/* The next count items of size bytes, or NULL. */
const char *weft_take(weft_Reader *reader, size_t count, size_t size);
bool weft_take_numbers(weft_Reader *reader, void *numbers, size_t size, size_t count);
uint32_t weft_take_u8(weft_Reader *reader);
uint32_t weft_take_u32(weft_Reader *reader);
uint64_t weft_take_u64(weft_Reader *reader);
/* A count of items that each take at least least_size bytes of what is left. */
uint32_t weft_take_count(weft_Reader *reader, size_t least_size);
const char *weft_take_name(weft_Reader *reader);

/* file.c */
FILE *weft_open_file(const char *path, const char *mode);
bool weft_read_file(const char *path, weft_Bytes *out, weft_Error *error);
bool weft_replace_file(const char *path, const weft_Bytes *bytes, weft_Error *error);
/* "PATH: CAUSE", with a long path cut so that the cause survives. Always false. */
bool weft_file_error(weft_Error *error, const char *path, const char *format, ...)
    WEFT_PRINTF(3, 4);

#endif
