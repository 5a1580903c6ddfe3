/* Text into Jansson's tree. */
#include "loading.h"

/* Jansson drops a character, and says nothing, when its buffer for a token cannot grow. So it first
 * reads a string of ours that is longer than any token of the text, whose length shows whether that
 * went well: ["aaa...", TEXT]. */
typedef struct Feed {
    const char *text;
    size_t size, padding, fed;
} Feed;

static size_t feed(void *buffer, size_t capacity, void *context) {
    Feed *from = context;
    size_t start = from->padding + 4, at = from->fed, count = 1;
    if (at > start + from->size) return 0;
    if (at >= start && at < start + from->size) {
        count = start + from->size - at < capacity ? start + from->size - at : capacity;
        memcpy(buffer, from->text + (at - start), count);
    } else {
        *(char *)buffer = at == 0                      ? '['
                          : at == 1 || at == start - 2 ? '"'
                          : at == start - 1            ? ','
                          : at < start                 ? 'a'
                                                       : ']';
    }
    from->fed += count;
    return count;
}

static size_t longest_token(const char *text, size_t size) {
    size_t longest = 0, start = 0;
    bool quoted = false;
    for (size_t at = 0; at < size; at++) {
        if (text[at] == '"') quoted = !quoted;
        if (text[at] == '\\')
            at++;
        else if (!quoted && (text[at] == ',' || text[at] == ' ' || text[at] == '\n'))
            start = at;
        if (at - start > longest) longest = at - start;
    }
    return longest;
}

static json_t *parse_whole(const char *text, size_t size) {
    /* The buffer doubles, and must not do so for the closing quote. */
    size_t padding = 16, longest = longest_token(text, size);
    while (padding < longest) padding *= 2;
    Feed from = {text, size, padding + 8, 0};
    json_t *pair = json_load_callback(feed, &from, JSON_REJECT_DUPLICATES, NULL);
    bool whole =
        json_array_size(pair) == 2 && json_string_length(json_array_get(pair, 0)) == from.padding;
    json_t *root = whole ? json_incref(json_array_get(pair, 1)) : NULL;
    json_decref(pair);
    return root;
}

/* For the mistakes of people who know other formats. `end` is just after the faulty token. */
static const char *plain_words(const char *text, size_t end) {
    if (end == 0) return NULL;
    if (text[end - 1] == '/' || text[end - 1] == '#')
        return "JSON has no comments: remove this one";
    size_t before = end - 1;
    while (before > 0 && text[before - 1] && strchr(" \t\r\n", text[before - 1])) before--;
    if (before == 0 || text[before - 1] != ',' || (text[end - 1] != ']' && text[end - 1] != '}'))
        return NULL;
    return "JSON allows no trailing comma: remove the one before this bracket";
}

static void explain(weftp_Loader *loader, const char *text, size_t size) {
    json_error_t fault;
    json_t *root = json_loadb(text, size, JSON_REJECT_DUPLICATES, &fault);
    if (root || !*fault.text) {
        weftp_load_out_of_memory(loader);
    } else {
        enum json_error_code code = json_error_code(&fault);
        bool is_syntax =
            code == json_error_invalid_syntax || code == json_error_end_of_input_expected;
        const char *words =
            is_syntax && (size_t)fault.position <= size && !strstr(fault.text, "near '\"")
                ? plain_words(text, (size_t)fault.position)
                : NULL;
        weftp_load_fail(
            loader, NULL, "%d:%d: %s%s", fault.line, fault.column, words ? words : fault.text,
            code == json_error_numeric_overflow ? "; put a large integer in quotes" : "");
    }
    json_decref(root);
}

json_t *weftp_parse_json(weftp_Loader *loader, const char *data, size_t size) {
    size_t mark = size >= 3 && memcmp(data, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
    if (size >= 2 && (memcmp(data, "\xff\xfe", 2) == 0 || memcmp(data, "\xfe\xff", 2) == 0)) {
        weftp_load_fail(loader, NULL, "it is UTF-16: save it as UTF-8");
        return NULL;
    }
    json_t *root = parse_whole(data + mark, size - mark);
    if (json_is_object(root)) return root;
    if (root || size == 0)
        weftp_load_fail(loader, NULL, root ? "it must be a JSON object" : "it is empty");
    else
        explain(loader, data + mark, size - mark);
    json_decref(root);
    return NULL;
}
