/* The packets' headings. */
#include "wire.h"

/* No count of steps or changes comes near this, so sums of them cannot overflow. */
static const uint64_t LARGEST_COUNT = (uint64_t)1 << 52;

void weftp_put_varint(weftp_Writer *writer, uint64_t number) {
    for (; number >= 0x80; number >>= 7) weftp_put_u8(writer, (uint32_t)(number & 0x7f) | 0x80);
    weftp_put_u8(writer, (uint32_t)number);
}

uint64_t weftp_take_varint(weftp_Reader *reader) {
    uint64_t number = 0;
    for (int shift = 0; shift < 56; shift += 7) {
        uint32_t byte = weftp_take_u8(reader);
        number |= (uint64_t)(byte & 0x7f) << shift;
        if (byte < 0x80 && number <= LARGEST_COUNT) return number;
    }
    return weftp_reject(reader);
}

static uint16_t take_u16(weftp_Reader *reader) {
    uint16_t number = 0;
    weftp_take_numbers(reader, &number, sizeof number, 1);
    return number;
}

void weftp_put_hello(weftp_Writer *writer, const weftp_Hello *hello) {
    weftp_put_u32(writer, hello->protocol);
    weftp_put_numbers(writer, &hello->build, sizeof(uint64_t), 4);
    weftp_put_u8(writer, hello->watches | hello->resumes << 1);
    weftp_put(writer, &hello->secret, sizeof hello->secret);
    weftp_put(writer, hello->code, sizeof hello->code);
}

bool weftp_take_hello(weftp_Reader *reader, weftp_Hello *hello) {
    *hello = (weftp_Hello){.protocol = weftp_take_u32(reader)};
    if (hello->protocol != WEFTP_PROTOCOL) return !reader->failed;
    weftp_take_numbers(reader, &hello->build, sizeof(uint64_t), 4);
    uint32_t flags = weftp_take_u8(reader);
    hello->watches = flags & 1;
    hello->resumes = flags & 2;
    weftp_take_numbers(reader, &hello->secret, 1, sizeof hello->secret);
    weftp_take_numbers(reader, hello->code, 1, sizeof hello->code);
    return !reader->failed && !weftp_left(reader);
}

void weftp_put_world_heading(weftp_Writer *writer, const weftp_WorldHeading *heading) {
    weftp_put_varint(writer, heading->steps);
    weftp_put_varint(writer, heading->size);
    weftp_put_u8(writer, (uint32_t)(heading->seat + 1));
    weftp_put(writer, &heading->secret, sizeof heading->secret);
    weftp_put_u8(writer, heading->resumed);
    weftp_put_varint(writer, heading->changes_taken);
}

bool weftp_take_world_heading(weftp_Reader *reader, weftp_WorldHeading *heading) {
    heading->steps = weftp_take_varint(reader);
    heading->size = weftp_take_varint(reader);
    heading->seat = (int)weftp_take_u8(reader) - 1;
    weftp_take_numbers(reader, &heading->secret, 1, sizeof heading->secret);
    heading->resumed = weftp_take_u8(reader);
    heading->changes_taken = weftp_take_varint(reader);
    return !reader->failed && heading->seat < WEFT_MAX_PLAYERS && heading->size &&
           heading->size <= WEFTP_LARGEST_WORLD;
}

void weftp_put_changes_heading(weftp_Writer *writer, const weftp_ChangesHeading *heading) {
    weftp_put_varint(writer, heading->steps << 1 | heading->missed);
    weftp_put_numbers(writer, &heading->stamp, sizeof heading->stamp, 1);
    weftp_put_varint(writer, heading->first);
    weftp_put_u8(writer, heading->count);
}

bool weftp_take_changes_heading(weftp_Reader *reader, weftp_ChangesHeading *heading) {
    uint64_t steps = weftp_take_varint(reader);
    heading->missed = steps & 1;
    heading->steps = steps >> 1;
    heading->stamp = take_u16(reader);
    heading->first = weftp_take_varint(reader);
    heading->count = weftp_take_u8(reader);
    return !reader->failed;
}

void weftp_put_steps_heading(weftp_Writer *writer, const weftp_StepsHeading *heading) {
    weftp_put_u8(writer, heading->running | heading->waiting << 1 | heading->echoes << 2);
    weftp_put_varint(writer, heading->changes_taken);
    weftp_put_varint(writer, heading->changes_received - heading->changes_taken);
    if (heading->echoes) {
        weftp_put_numbers(writer, &heading->stamp, sizeof heading->stamp, 1);
        weftp_put_varint(writer, heading->arrival);
        weftp_put_u8(writer, heading->held_milliseconds);
    }
    weftp_put_varint(writer, heading->first);
    weftp_put_u8(writer, heading->count);
}

bool weftp_take_steps_heading(weftp_Reader *reader, weftp_StepsHeading *heading) {
    uint32_t flags = weftp_take_u8(reader);
    *heading = (weftp_StepsHeading){flags & 1, flags & 2, .echoes = flags & 4};
    heading->changes_taken = weftp_take_varint(reader);
    heading->changes_received = heading->changes_taken + weftp_take_varint(reader);
    if (heading->echoes) {
        heading->stamp = take_u16(reader);
        heading->arrival = weftp_take_varint(reader);
        heading->held_milliseconds = (uint8_t)weftp_take_u8(reader);
    }
    heading->first = weftp_take_varint(reader);
    heading->count = weftp_take_u8(reader);
    return !reader->failed;
}

void weftp_take_reason(weftp_Reader *reader, weft_Error *reason) {
    size_t length = 0;
    for (; weftp_left(reader) && length + 1 < sizeof reason->message; length++) {
        uint32_t byte = weftp_take_u8(reader);
        reason->message[length] = (char)(byte >= ' ' && byte <= '~' ? byte : '?');
    }
    reason->message[length] = '\0';
}
