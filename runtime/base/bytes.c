#include "bytes.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include "array.h"

enum { LONGEST_NAME = 255 };

void weft_bytes_free(weft_Bytes *bytes) {
    free(bytes->data);
    *bytes = (weft_Bytes){0};
}

bool weftp_bytes_reserve(weft_Bytes *bytes, size_t size) {
    if (size <= bytes->capacity) return true;
    bytes->data = weftp_grow(NULL, bytes->data, &bytes->capacity, size, 1, SIZE_MAX);
    return size <= bytes->capacity;
}

void weftp_copy_numbers(void *to, const void *from, size_t size, size_t count) {
    if (weftp_little_endian()) {
        weftp_copy(to, from, size * count);
        return;
    }
    for (size_t i = 0; i < size * count; i++)
        ((char *)to)[i] = ((const char *)from)[i - i % size + (size - 1 - i % size)];
}

static void drain(weftp_Writer *writer) {
    writer->hash = weftp_checksum(writer->bytes->data, writer->bytes->size, writer->hash);
    writer->bytes->size = 0;
}

void weftp_put_slowly(weftp_Writer *writer, const void *data, size_t size) {
    weft_Bytes *bytes = writer->bytes;
    if (!writer->hashing &&
        (writer->failed || !weftp_bytes_reserve(bytes, bytes->size + size + 64))) {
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

weftp_Writer *weftp_begin_hash(weftp_Hasher *hasher) {
    hasher->bytes = (weft_Bytes){hasher->buffer, 0, sizeof hasher->buffer};
    hasher->writer = (weftp_Writer){.bytes = &hasher->bytes, .hashing = true};
    return &hasher->writer;
}

uint64_t weftp_end_hash(weftp_Hasher *hasher) {
    drain(&hasher->writer);
    return hasher->writer.hash;
}

void weftp_put_numbers(weftp_Writer *writer, const void *numbers, size_t size, size_t count) {
    if (weftp_little_endian()) {
        weftp_put(writer, numbers, size * count);
        return;
    }
    for (size_t i = 0; i < count; i++) {
        char swapped[8];
        weftp_copy_numbers(swapped, (const char *)numbers + i * size, size, 1);
        weftp_put(writer, swapped, size);
    }
}

void weftp_put_u8(weftp_Writer *writer, uint32_t value) {
    uint8_t byte = (uint8_t)value;
    weftp_put(writer, &byte, 1);
}

void weftp_put_u32(weftp_Writer *writer, uint32_t value) {
    weftp_put_numbers(writer, &value, 4, 1);
}
void weftp_put_u64(weftp_Writer *writer, uint64_t value) {
    weftp_put_numbers(writer, &value, 8, 1);
}
void weftp_put_text(weftp_Writer *writer, const char *text) {
    weftp_put(writer, text, strlen(text));
}

void weftp_put_name(weftp_Writer *writer, const char *name) {
    if (name) weftp_put_text(writer, name);
    weftp_put_u8(writer, 0);
}

void weftp_print(weftp_Writer *writer, const char *format, ...) {
    char text[256];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    weftp_put_text(writer, text);
}

bool weftp_end_text(weftp_Writer *writer) {
    weftp_put_u8(writer, 0);
    writer->bytes->size = writer->failed ? 0 : writer->bytes->size - 1;
    return !writer->failed;
}

bool weftp_reject(weftp_Reader *reader) {
    reader->failed = true;
    reader->end = reader->at;
    return false;
}

const char *weftp_take(weftp_Reader *reader, size_t count, size_t size) {
    if (reader->failed || (uint64_t)count * size > weftp_left(reader)) {
        weftp_reject(reader);
        return NULL;
    }
    reader->at += count * size;
    return reader->at - count * size;
}

bool weftp_take_numbers(weftp_Reader *reader, void *numbers, size_t size, size_t count) {
    const char *from = weftp_take(reader, count, size);
    if (from) weftp_copy_numbers(numbers, from, size, count);
    return from != NULL;
}

uint32_t weftp_take_u8(weftp_Reader *reader) {
    const char *byte = weftp_take(reader, 1, 1);
    return byte ? (uint8_t)*byte : 0;
}

uint32_t weftp_take_u32(weftp_Reader *reader) {
    uint32_t value = 0;
    weftp_take_numbers(reader, &value, sizeof value, 1);
    return value;
}

uint64_t weftp_take_u64(weftp_Reader *reader) {
    uint64_t value = 0;
    weftp_take_numbers(reader, &value, sizeof value, 1);
    return value;
}

uint32_t weftp_take_count(weftp_Reader *reader, size_t least_size) {
    uint32_t count = weftp_take_u32(reader);
    return count <= weftp_left(reader) / least_size ? count : weftp_reject(reader);
}

/* Names are printable ASCII, so they can go into messages and JSON as they are. */
const char *weftp_take_name(weftp_Reader *reader) {
    for (size_t length = 0; length < weftp_left(reader) && length <= LONGEST_NAME; length++) {
        char c = reader->at[length];
        if (c == '\0') return weftp_take(reader, length + 1, 1);
        if (c <= ' ' || c > '~') break;
    }
    weftp_reject(reader);
    return "";
}
