/* A JSON file that Jansson parses a piece at a time, since its tree of a whole text is over ten
 * times as large.
 *
 * The file's *outline* is that tree without the items of the lists that grow with a world. Those
 * stay text, cut into *runs* of neighbours, and a run is parsed when one of its items is wanted. */
#ifndef WEFTP_SAVE_JSON_FILE_H
#define WEFTP_SAVE_JSON_FILE_H

#include "loading.h"

enum { WEFTP_DEEPEST_LIST = 4 }; /* the brackets around an entity's children, or a key's members */

typedef struct weftp_Run {
    const char *start, *end;          /* of its items, with the commas between them */
    const struct weftp_Layout *items; /* how to outline one that is long, or NULL */
    size_t first;                     /* its first item's place in the list */
    uint32_t count;
    uint8_t depth; /* the brackets around it */
    bool valid;    /* Jansson has accepted all of it */
} weftp_Run;

typedef struct weftp_ParsedRun {
    json_t *items;
    size_t run;
    bool only_ids;
} weftp_ParsedRun;

typedef struct weftp_JsonFile {
    weftp_Loader *loader;
    json_t *root;            /* the outline */
    const char *start, *end; /* of the text, after any BOM */
    size_t size;             /* of the file */
    size_t run_size;         /* in bytes; only a run of one item is longer */
    json_t *mark;            /* a list in the outline is [mark, first run, number of runs] */
    weftp_Heap heap;
    WEFTP_ARRAY(weftp_Run) runs;
    weftp_ParsedRun parsed[WEFTP_DEEPEST_LIST + 1]; /* the latest at each depth */
} weftp_JsonFile;

/* An array of the file, whether its items are in the outline or not. Anything else is empty. */
typedef struct weftp_JsonList {
    weftp_JsonFile *file;
    const json_t *array;
    size_t count, first_run, run_count;
} weftp_JsonList;

static inline bool weftp_is_json_space(char c) {
    return c == ' ' || c == '\n' || c == '\r' || c == '\t';
}

/* json_file.c. Without `in_pieces` the outline is the whole tree. Close it even if this fails. */
bool weftp_open_json(weftp_JsonFile *file, weftp_Loader *loader, const char *data, size_t size,
                     bool in_pieces);
/* Parses the runs that nobody has read. Call it after reading, well or not, and before trusting the
 * result: a mistake of syntax takes the place of any other failure. */
bool weftp_check_json(weftp_JsonFile *file);
void weftp_close_json(weftp_JsonFile *file);

weftp_JsonList weftp_json_list(weftp_JsonFile *file, const json_t *array);
/* An item lasts until another is taken at the same depth. NULL, having failed the load, when its
 * run cannot be parsed. */
const json_t *weftp_json_item(const weftp_JsonList *list, size_t index);
/* The same, but quicker: an entity may have only its "id" and its "prefab". */
const json_t *weftp_json_identity(const weftp_JsonList *list, size_t index);

/* json_parse.c. Gives an array of the `count` values in the text, parsed as if inside `depth`
 * brackets. NULL for any other text, and when memory runs out. */
json_t *weftp_parse_values(const char *start, const char *end, size_t count, unsigned depth);
/* Reports the text's first mistake, or else that memory ran out. It sorts the runs. */
void weftp_explain_json(weftp_JsonFile *file);

/* json_read.c. It checks the file too. A scene that fails has changed nothing. */
bool weftp_read_json(weftp_JsonFile *file);

/* json_storage.c. Places the entities that have handles for ids. `placed`, by entry, receives those
 * that need nothing more to exist. ids, by kind, receives the stores' names, each with today's id,
 * plus WEFTP_RETYPED if its fields have changed. */
#define WEFTP_RETYPED ((json_int_t)1 << 32)
bool weftp_read_json_storage(weftp_JsonFile *file, weft_Entity *placed, json_t **ids);

#endif
