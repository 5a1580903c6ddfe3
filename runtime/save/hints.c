/* "Did you mean", for a name in a file that a person wrote. */
#include <ctype.h>

#include "loading.h"

enum { LONGEST_WORD = 100 };

/* Insertions, deletions, replacements and swaps of neighbours, whatever the case. */
static size_t distance_between(const char *a, const char *b) {
    size_t rows[3][LONGEST_WORD + 1], length = strlen(b), i = 0;
    for (size_t j = 0; j <= length; j++) rows[0][j] = j;
    for (; a[i]; i++) {
        size_t *before = rows[(i + 2) % 3], *last = rows[i % 3], *row = rows[(i + 1) % 3];
        row[0] = i + 1;
        for (size_t j = 0; j < length; j++) {
            size_t best = last[j] + (tolower((unsigned char)a[i]) != tolower((unsigned char)b[j]));
            if (last[j + 1] + 1 < best) best = last[j + 1] + 1;
            if (row[j] + 1 < best) best = row[j] + 1;
            if (i && j && a[i] == b[j - 1] && a[i - 1] == b[j] && before[j - 1] + 1 < best)
                best = before[j - 1] + 1;
            row[j + 1] = best;
        }
    }
    return rows[i % 3][length];
}

void weftp_consider(weftp_Hint *hint, const char *name) {
    if (strlen(hint->word) > LONGEST_WORD || strlen(name) > LONGEST_WORD) return;
    size_t distance = distance_between(hint->word, name);
    if (distance > (strlen(hint->word) + 1) / 3 || (*hint->text && distance >= hint->distance))
        return;
    hint->distance = distance;
    snprintf(hint->text, sizeof hint->text, "; did you mean '%s'?", name);
}

weftp_Hint weftp_hint_from_names(const char *word, const weft_Names *names) {
    weftp_Hint hint = {.word = word};
    for (uint32_t i = 0; word && i < names->count; i++) weftp_consider(&hint, names->items[i].name);
    return hint;
}

weftp_Hint weftp_hint_from_labels(const weftp_Loader *loader, const json_t *id) {
    weftp_Hint hint = {.word = json_string_value(id)};
    const char *label = NULL;
    json_t *handle = NULL;
    json_object_foreach (hint.word ? loader->labels : NULL, label, handle)
        weftp_consider(&hint, label);
    return hint;
}
