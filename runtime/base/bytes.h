/* Little-endian output and input. Both remember a failure, so callers check once at the end. */
#ifndef WEFTP_BYTES_H
#define WEFTP_BYTES_H

#include "bits.h"

enum { WEFTP_CHECKSUM_BLOCK = 65536 };

/* XXH3 of each block in turn, seeded with the result so far. */
uint64_t weftp_checksum(const void *data, size_t size, uint64_t seed);
uint64_t weftp_xxh3_avx2(const void *data, size_t size, uint64_t seed);

static inline bool weftp_little_endian(void) {
    const uint16_t one = 1;
    return *(const uint8_t *)&one;
}

/* Copies count numbers of size bytes, between this machine's order and little-endian. */
void weftp_copy_numbers(void *to, const void *from, size_t size, size_t count);

typedef struct weftp_Writer {
    weft_Bytes *bytes;
    bool hashing;        /* bytes is a fixed buffer that drains into hash; NaNs are made alike */
    uint64_t hash;       /* of what has drained */
    bool failed;         /* memory ran out */
    const void *culprit; /* the first thing that its user could not write, for a message */
} weftp_Writer;

bool weftp_bytes_reserve(weft_Bytes *bytes, size_t size);
void weftp_put_slowly(weftp_Writer *writer, const void *data, size_t size);

static inline void weftp_put(weftp_Writer *writer, const void *data, size_t size) {
    weft_Bytes *bytes = writer->bytes;
    if (size >= bytes->capacity - bytes->size) {
        weftp_put_slowly(writer, data, size);
    } else if (size) {
        weftp_copy(bytes->data + bytes->size, data, size);
        bytes->size += size;
    }
}

void weftp_put_numbers(weftp_Writer *writer, const void *numbers, size_t size, size_t count);
void weftp_put_u8(weftp_Writer *writer, uint32_t value);
void weftp_put_u32(weftp_Writer *writer, uint32_t value);
void weftp_put_u64(weftp_Writer *writer, uint64_t value);
void weftp_put_name(weftp_Writer *writer, const char *name); /* with its NUL; NULL is "" */
void weftp_put_text(weftp_Writer *writer, const char *text); /* without */
void weftp_print(weftp_Writer *writer, const char *format, ...) WEFT_PRINTF(2, 3); /* 255 at most */
/* Puts a NUL after the text. False when memory ran out at any point. */
bool weftp_end_text(weftp_Writer *writer);

/* Runs a hashing writer over a buffer of its own. */
typedef struct weftp_Hasher {
    weftp_Writer writer;
    weft_Bytes bytes;
    char buffer[8192];
} weftp_Hasher;

weftp_Writer *weftp_begin_hash(weftp_Hasher *hasher);
uint64_t weftp_end_hash(weftp_Hasher *hasher);

typedef struct weftp_Reader {
    const char *at, *end;
    bool failed; /* it ran out, or met something impossible; from then on it gives zeros */
} weftp_Reader;

static inline size_t weftp_left(const weftp_Reader *reader) {
    return (size_t)(reader->end - reader->at);
}

/* Always false. */
bool weftp_reject(weftp_Reader *reader);
/* The next count items of size bytes, or NULL. */
const char *weftp_take(weftp_Reader *reader, size_t count, size_t size);
bool weftp_take_numbers(weftp_Reader *reader, void *numbers, size_t size, size_t count);
uint32_t weftp_take_u8(weftp_Reader *reader);
uint32_t weftp_take_u32(weftp_Reader *reader);
uint64_t weftp_take_u64(weftp_Reader *reader);
/* A count of items that each take at least least_size bytes of what is left. */
uint32_t weftp_take_count(weftp_Reader *reader, size_t least_size);
const char *weftp_take_name(weftp_Reader *reader);

#endif
