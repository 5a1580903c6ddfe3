/* Jansson on a whole text, as the judge of the reader that gives it a piece at a time. */
#ifndef SYNTAX_H
#define SYNTAX_H

#include <stdbool.h>
#include <stdio.h>
#include <string.h>

#include <jansson.h>

/* `message` is that of weft_load_memory, or "" if it succeeded. */
static inline bool agrees_with_jansson(const char *text, size_t size, const char *message) {
    size_t bom = size >= 3 && memcmp(text, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
    /* These may be taken for another kind of file, and never be parsed. */
    if (size == bom || text[bom] != '{' || memchr(text, 0, size < 64 ? size : 64)) return true;
    json_error_t fault;
    json_t *root = json_loadb(text + bom, size - bom, JSON_REJECT_DUPLICATES, &fault);
    if (root) {
        json_decref(root);
        return !strstr(message, "out of memory");
    }
    char place[64];
    size_t length =
        (size_t)snprintf(place, sizeof place, "<memory>:%d:%d: ", fault.line, fault.column);
    return strncmp(message, place, length) == 0 &&
           (strncmp(message + length, fault.text, strlen(fault.text)) == 0 ||
            strncmp(message + length, "JSON ", 5) == 0); /* our words for a comment or a comma */
}

#endif
