#include "bytes.h"

#include <stdarg.h>
#include <stdlib.h>

enum { LONGEST_NAME = 255 };

void weft_bytes_free(weft_Bytes *bytes) {
    free(bytes->data);
    *bytes = (weft_Bytes){0};
}

bool weft_bytes_reserve(weft_Bytes *bytes, size_t size) {
    if (size <= bytes->capacity) return true;
    if (size > SIZE_MAX / 2) return false;
    size_t capacity = size > bytes->capacity * 2 ? size : bytes->capacity * 2;
    char *data = realloc(bytes->data, capacity);
    if (!data) return false;
    bytes->data = data;
    bytes->capacity = capacity;
    return true;
}

void weft_copy_numbers(void *to, const void *from, size_t size, size_t count) {
    if (weft_little_endian()) {
        weft_copy(to, from, size * count);
        return;
    }
    for (size_t i = 0; i < size * count; i++)
        ((char *)to)[i] = ((const char *)from)[i - i % size + (size - 1 - i % size)];
}

static void drain(weft_Writer *writer) {
    writer->hash = weft_checksum(writer->bytes->data, writer->bytes->size, writer->hash);
    writer->bytes->size = 0;
}

void weft_put_slowly(weft_Writer *writer, const void *data, size_t size) {
    weft_Bytes *bytes = writer->bytes;
    if (!writer->hashing &&
        (writer->failed || !weft_bytes_reserve(bytes, bytes->size + size + 64))) {
        writer->failed = true;
        return;
    }
    for (const char *from = data; size;) {
        size_t room = bytes->capacity - bytes->size, part = size < room ? size : room;
        memcpy(bytes->data + bytes->size, from, part);
        bytes->size += part;
        from += part;
        size -= part;
        if (part == room) drain(writer);
    }
}

weft_Writer *weft_begin_hash(weft_Hasher *hasher) {
    hasher->bytes = (weft_Bytes){hasher->buffer, 0, sizeof hasher->buffer};
    hasher->writer = (weft_Writer){.bytes = &hasher->bytes, .hashing = true};
    return &hasher->writer;
}

uint64_t weft_end_hash(weft_Hasher *hasher) {
    drain(&hasher->writer);
    return hasher->writer.hash;
}

void weft_put_numbers(weft_Writer *writer, const void *numbers, size_t size, size_t count) {
    if (weft_little_endian()) {
        weft_put(writer, numbers, size * count);
        return;
    }
    for (size_t i = 0; i < count; i++) {
        char swapped[8];
        weft_copy_numbers(swapped, (const char *)numbers + i * size, size, 1);
        weft_put(writer, swapped, size);
    }
}

void weft_put_u8(weft_Writer *writer, uint32_t value) {
    uint8_t byte = (uint8_t)value;
    weft_put(writer, &byte, 1);
}

void weft_put_u32(weft_Writer *writer, uint32_t value) { weft_put_numbers(writer, &value, 4, 1); }
void weft_put_u64(weft_Writer *writer, uint64_t value) { weft_put_numbers(writer, &value, 8, 1); }
void weft_put_text(weft_Writer *writer, const char *text) { weft_put(writer, text, strlen(text)); }

void weft_put_name(weft_Writer *writer, const char *name) {
    if (name) weft_put_text(writer, name);
    weft_put_u8(writer, 0);
}

void weft_print(weft_Writer *writer, const char *format, ...) {
    char text[256];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    weft_put_text(writer, text);
}

bool weft_end_text(weft_Writer *writer) {
    weft_put_u8(writer, 0);
    writer->bytes->size = writer->failed ? 0 : writer->bytes->size - 1;
    return !writer->failed;
}

bool weft_reject(weft_Reader *reader) {
    reader->failed = true;
    reader->end = reader->at;
    return false;
}

const char *weft_take(weft_Reader *reader, size_t count, size_t size) {
    if (reader->failed || (uint64_t)count * size > weft_left(reader)) {
        weft_reject(reader);
        return NULL;
    }
    reader->at += count * size;
    return reader->at - count * size;
}

bool weft_take_numbers(weft_Reader *reader, void *numbers, size_t size, size_t count) {
    const char *from = weft_take(reader, count, size);
    if (from) weft_copy_numbers(numbers, from, size, count);
    return from != NULL;
}

uint32_t weft_take_u8(weft_Reader *reader) {
    const char *byte = weft_take(reader, 1, 1);
    return byte ? (uint8_t)*byte : 0;
}

uint32_t weft_take_u32(weft_Reader *reader) {
    uint32_t value = 0;
    weft_take_numbers(reader, &value, sizeof value, 1);
    return value;
}

uint64_t weft_take_u64(weft_Reader *reader) {
    uint64_t value = 0;
    weft_take_numbers(reader, &value, sizeof value, 1);
    return value;
}

uint32_t weft_take_count(weft_Reader *reader, size_t least_size) {
    uint32_t count = weft_take_u32(reader);
    return count <= weft_left(reader) / least_size ? count : weft_reject(reader);
}

/* Names are printable ASCII, so they can go into messages and JSON as they are. */
const char *weft_take_name(weft_Reader *reader) {
    for (size_t length = 0; length < weft_left(reader) && length <= LONGEST_NAME; length++) {
        char c = reader->at[length];
        if (c == '\0') return weft_take(reader, length + 1, 1);
        if (c <= ' ' || c > '~') break;
    }
    weft_reject(reader);
    return "";
}
