/* Text into Jansson's trees, and its errors into messages. */
#include <stdlib.h>

#include "json_file.h"

/* Jansson drops a character, and says nothing, when its buffer for a token cannot grow. So it first
 * reads a string of ours that is longer than any token of the text, whose length shows whether that
 * went well: [["aaa...", TEXT]]. The brackets make its limit on nesting that of the whole file. */
typedef struct Feed {
    const char *text;
    size_t size, depth, padding, fed;
} Feed;

static size_t feed(void *buffer, size_t capacity, void *context) {
    Feed *from = context;
    size_t start = from->depth + from->padding + 3, end = start + from->size;
    size_t at = from->fed, count = 1;
    if (at == end + from->depth) return 0;
    if (at >= start && at < end) {
        count = end - at < capacity ? end - at : capacity;
        memcpy(buffer, from->text + (at - start), count);
    } else {
        *(char *)buffer = at < from->depth                       ? '['
                          : at == from->depth || at == start - 2 ? '"'
                          : at == start - 1                      ? ','
                          : at < start                           ? 'a'
                                                                 : ']';
    }
    from->fed += count;
    return count;
}

/* No token goes past its line, so a stray quote does not make one of the rest of the file. */
static size_t longest_token(const char *text, size_t size) {
    size_t longest = 0, start = 0;
    bool quoted = false;
    for (size_t at = 0; at < size; at++) {
        if (text[at] == '"') quoted = !quoted;
        if (text[at] == '\\')
            at++;
        else if (text[at] == '\n' || (!quoted && (text[at] == ',' || text[at] == ' ')))
            start = at;
        if (at - start > longest) longest = at - start;
    }
    return longest;
}

json_t *weftp_parse_values(const char *start, const char *end, size_t count, unsigned depth) {
    /* The buffer doubles, and must not do so for the closing quote. */
    size_t size = (size_t)(end - start), padding = 16, longest = longest_token(start, size);
    while (padding < longest) padding *= 2;
    Feed from = {start, size, depth ? depth : 1, padding + 8, 0};
    json_t *outermost = json_load_callback(feed, &from, JSON_REJECT_DUPLICATES, NULL);
    json_t *values = outermost;
    for (size_t level = 1; level < from.depth; level++) values = json_array_get(values, 0);
    bool whole = json_array_size(values) == count + 1 &&
                 json_string_length(json_array_get(values, 0)) == from.padding;
    if (whole) json_array_remove(json_incref(values), 0);
    json_decref(outermost);
    return whole ? values : NULL;
}

/* For the mistakes of people who know other formats. `end` is just after the faulty token. */
static const char *plain_words(const char *text, size_t end) {
    if (end == 0) return NULL;
    if (text[end - 1] == '/' || text[end - 1] == '#')
        return "JSON has no comments: remove this one";
    size_t before = end - 1;
    while (before > 0 && weftp_is_json_space(text[before - 1])) before--;
    if (before == 0 || text[before - 1] != ',' || (text[end - 1] != ']' && text[end - 1] != '}'))
        return NULL;
    return "JSON allows no trailing comma: remove the one before this bracket";
}

/* The whole file, with a 0 and white space for each valid run. Jansson then finds the same mistake
 * at the same line and column, but builds no tree of those runs. */
typedef struct Blanked {
    const char *at, *end;
    const weftp_Run *runs; /* by start */
    size_t next_run, run_count;
    size_t dropped; /* a character's bytes after its first, which take no column */
} Blanked;

static size_t blank_run(Blanked *text, const weftp_Run *run, char *buffer, size_t capacity) {
    size_t count = 0;
    for (; text->at < run->end && count < capacity; text->at++) {
        if ((*text->at & 0xc0) == 0x80)
            text->dropped++;
        else if (*text->at) /* Jansson lets a NUL follow a number, and does not count it */
            buffer[count++] = text->at == run->start ? '0' : *text->at == '\n' ? '\n' : ' ';
    }
    return count;
}

/* Stops short of the next valid run, so that `dropped` counts nothing after the mistake. */
static size_t feed_blanked(void *buffer, size_t capacity, void *context) {
    Blanked *text = context;
    const char *stop = text->end;
    for (; text->next_run < text->run_count; text->next_run++) {
        const weftp_Run *run = &text->runs[text->next_run];
        if (!run->valid || run->end <= text->at) continue;
        size_t count = text->at < run->start ? 0 : blank_run(text, run, buffer, capacity);
        if (count) return count;
        if (text->at == run->end) continue;
        stop = run->start;
        break;
    }
    size_t count = (size_t)(stop - text->at) < capacity ? (size_t)(stop - text->at) : capacity;
    memcpy(buffer, text->at, count);
    text->at += count;
    return count;
}

static int by_start(const void *a, const void *b) {
    const weftp_Run *first = a, *second = b;
    return (first->start > second->start) - (first->start < second->start);
}

void weftp_explain_json(weftp_JsonFile *file) {
    weftp_Loader *loader = file->loader;
    if (file->runs.count) qsort(file->runs.items, file->runs.count, sizeof(weftp_Run), by_start);
    Blanked text = {file->start, file->end, file->runs.items, .run_count = file->runs.count};
    json_error_t fault;
    json_t *root = json_load_callback(feed_blanked, &text, JSON_REJECT_DUPLICATES, &fault);
    if (root || !*fault.text) {
        weftp_load_out_of_memory(loader);
    } else {
        enum json_error_code code = json_error_code(&fault);
        bool is_syntax =
            code == json_error_invalid_syntax || code == json_error_end_of_input_expected;
        size_t end = (unsigned)fault.position + text.dropped;
        const char *words =
            is_syntax && end <= (size_t)(file->end - file->start) && !strstr(fault.text, "near '\"")
                ? plain_words(file->start, end)
                : NULL;
        loader->failed = false; /* whatever a reader made of faulty text is beside the point */
        weftp_load_fail(
            loader, NULL, "%d:%d: %s%s", fault.line, fault.column, words ? words : fault.text,
            code == json_error_numeric_overflow ? "; put a large integer in quotes" : "");
    }
    json_decref(root);
}
