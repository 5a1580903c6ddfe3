/* Steps over the outer brackets of a JSON file. It only finds where values end: Jansson parses
 * every key and value, and words every error. */
#include "json_file.h"

/* A run's tree should fit in the processor's cache, and be a small part of a small file's size. */
enum { LONGEST_RUN = 4096, FEWEST_RUNS = 64 };

/* Says where the long lists are. A value that does not start with `bracket` is parsed whole. */
typedef struct weftp_Layout {
    const char *key; /* NULL for any */
    char bracket;
    const struct weftp_Layout *inner; /* a list's items, or an object's members up to a {0} */
} Layout;

static const Layout ENTITY_MEMBERS[] = {{"children", '[', NULL}, {0}};
static const Layout ENTITY = {NULL, '{', ENTITY_MEMBERS};
static const Layout LISTS[] = {{NULL, '[', NULL}, {0}};
static const Layout STORAGE[] = {{"keys", '{', LISTS}, {NULL, '[', NULL}, {0}};
static const Layout SECTIONS[] = {{"buffers", '{', LISTS},
                                  {"events", '{', LISTS},
                                  {"storage", '{', STORAGE},
                                  {NULL, '[', &ENTITY}, /* "entities", however it is spelt */
                                  {0}};

/* Whether there is more, having skipped any white space. */
static bool skip_space(weftp_Reader *text) {
    while (text->at < text->end && weftp_is_json_space(*text->at)) text->at++;
    return text->at < text->end;
}

static bool accept(weftp_Reader *text, char wanted) {
    if (!skip_space(text) || *text->at != wanted) return false;
    text->at++;
    return true;
}

/* From just after the opening quote to just after the closing one. */
static const char *skip_string(const char *at, const char *end) {
    while (at < end) {
        char next = *at++;
        if (next == '"') break;
        if (next == '\\' && at < end) at++;
    }
    return at;
}

/* Goes to the comma or bracket that ends a value, and gives where the value began. */
static const char *skip_value(weftp_Reader *text) {
    static const bool MATTERS[256] = {
        ['"'] = true, [','] = true, ['['] = true, [']'] = true, ['{'] = true, ['}'] = true};
    skip_space(text);
    const char *start = text->at, *at = start, *end = text->end;
    for (size_t open = 0; at < end; at++) {
        if (!MATTERS[(uint8_t)*at]) continue;
        if (*at == '"')
            at = skip_string(at + 1, end) - 1;
        else if (*at == '[' || *at == '{')
            open++;
        else if (open == 0)
            break;
        else if (*at != ',')
            open--;
    }
    text->at = at;
    return start;
}

static json_t *parse_value(const char *start, const char *end, unsigned depth) {
    json_t *values = weftp_parse_values(start, end, 1, depth);
    json_t *value = json_incref(json_array_get(values, 0));
    json_decref(values);
    return value;
}

/* These two start after the opening bracket, which `depth` includes. */
static json_t *outline_list(weftp_JsonFile *file, weftp_Reader *text, const Layout *items,
                            unsigned depth) {
    assert(depth <= WEFTP_DEEPEST_LIST);
    if (accept(text, ']')) return json_array();
    size_t first_run = file->runs.count, count = 0;
    do {
        const char *start = skip_value(text);
        weftp_Run *last = count ? &file->runs.items[file->runs.count - 1] : NULL;
        if (last && (size_t)(text->at - last->start) <= file->run_size) {
            last->end = text->at;
            last->count++;
        } else {
            weftp_Run run = {start, text->at, items, count, 1, (uint8_t)depth, false};
            if (!WEFTP_PUSH(&file->heap, file->runs, run)) return NULL;
        }
        count++;
    } while (accept(text, ','));
    if (!accept(text, ']')) return NULL;
    return json_pack("[OII]", file->mark, (json_int_t)first_run,
                     (json_int_t)(file->runs.count - first_run));
}

static json_t *outline_object(weftp_JsonFile *file, weftp_Reader *text, const Layout *members,
                              unsigned depth);

static json_t *outline(weftp_JsonFile *file, weftp_Reader *text, const Layout *layout,
                       unsigned depth) {
    if (layout && accept(text, layout->bracket))
        return layout->bracket == '[' ? outline_list(file, text, layout->inner, depth + 1)
                                      : outline_object(file, text, layout->inner, depth + 1);
    const char *start = skip_value(text);
    return parse_value(start, text->at, depth);
}

static const Layout *find_layout(const Layout *members, const char *key) {
    for (const Layout *member = members; member && member->bracket; member++)
        if (!member->key || strcmp(member->key, key) == 0) return member;
    return NULL;
}

static bool outline_member(weftp_JsonFile *file, weftp_Reader *text, const Layout *members,
                           unsigned depth, json_t *object) {
    if (!accept(text, '"')) return false;
    const char *quote = text->at - 1;
    text->at = skip_string(text->at, text->end);
    json_t *parsed = parse_value(quote, text->at, depth);
    const char *key = json_string_value(parsed);
    json_t *value = key && !json_object_get(object, key) && accept(text, ':')
                        ? outline(file, text, find_layout(members, key), depth)
                        : NULL;
    bool done = value && json_object_set_new_nocheck(object, key, value) == 0;
    json_decref(parsed);
    return done;
}

static json_t *outline_object(weftp_JsonFile *file, weftp_Reader *text, const Layout *members,
                              unsigned depth) {
    json_t *object = json_object();
    if (!object || accept(text, '}')) return object;
    bool done = false;
    do done = outline_member(file, text, members, depth, object);
    while (done && accept(text, ','));
    if (done && accept(text, '}')) return object;
    json_decref(object);
    return NULL;
}

static bool check_runs(weftp_JsonFile *file, size_t first);

/* An item that is long for the sake of its own lists. They are checked now, so that a valid run is
 * valid throughout. */
static json_t *outline_item(weftp_JsonFile *file, weftp_Run run) {
    weftp_Reader text = {run.start, run.end, false};
    size_t first_inner = file->runs.count;
    json_t *item = outline(file, &text, run.items, run.depth);
    if (check_runs(file, first_inner) && item && !skip_space(&text)) return json_pack("[o]", item);
    json_decref(item);
    return NULL;
}

static json_t *parse_run(weftp_JsonFile *file, size_t number) {
    weftp_Run run = file->runs.items[number];
    json_t *items = run.items && (size_t)(run.end - run.start) > file->run_size
                        ? outline_item(file, run)
                        : weftp_parse_values(run.start, run.end, run.count, run.depth);
    if (items) file->runs.items[number].valid = true;
    return items;
}

static bool check_runs(weftp_JsonFile *file, size_t first) {
    for (size_t number = first; number < file->runs.count; number++) {
        if (!file->runs.items[number].valid) json_decref(parse_run(file, number));
        if (!file->runs.items[number].valid) return false;
    }
    return true;
}

/* A key with an escape could be any key. */
static bool may_identify(const char *member, const char *end) {
    size_t length = member < end ? (size_t)(skip_string(member + 1, end) - member) : 0;
    return (length == 4 && memcmp(member, "\"id\"", 4) == 0) ||
           (length == 8 && memcmp(member, "\"prefab\"", 8) == 0) || memchr(member, '\\', length);
}

static void put_identity(weftp_Writer *writer, weftp_Reader *text) {
    if (!accept(text, '{')) {
        skip_value(text);
        weftp_put_text(writer, "null");
        return;
    }
    size_t kept = 0;
    weftp_put(writer, "{", 1);
    do {
        const char *member = skip_value(text);
        if (!may_identify(member, text->at)) continue;
        if (kept++) weftp_put(writer, ",", 1);
        weftp_put(writer, member, (size_t)(text->at - member));
    } while (accept(text, ','));
    accept(text, '}');
    weftp_put(writer, "}", 1);
}

/* This may overlook a mistake, which parsing the whole run will find. */
static json_t *parse_identities(weftp_Run run) {
    weft_Bytes bytes = {0};
    weftp_Writer writer = {.bytes = &bytes};
    weftp_Reader text = {run.start, run.end, false};
    for (put_identity(&writer, &text); accept(&text, ','); put_identity(&writer, &text))
        weftp_put(&writer, ",", 1);
    json_t *items = NULL;
    if (!writer.failed)
        items = weftp_parse_values(bytes.data, bytes.data + bytes.size, run.count, run.depth);
    weft_bytes_free(&bytes);
    return items;
}

weftp_JsonList weftp_json_list(weftp_JsonFile *file, const json_t *array) {
    weftp_JsonList list = {file, array, json_array_size(array), 0, 0};
    if (json_array_get(array, 0) != file->mark) return list;
    list.first_run = (size_t)json_integer_value(json_array_get(array, 1));
    list.run_count = (size_t)json_integer_value(json_array_get(array, 2));
    const weftp_Run *last = &file->runs.items[list.first_run + list.run_count - 1];
    list.count = last->first + last->count;
    return list;
}

static size_t find_run(const weftp_JsonList *list, size_t index) {
    size_t low = list->first_run, high = low + list->run_count;
    while (high - low > 1) {
        size_t middle = low + (high - low) / 2;
        if (list->file->runs.items[middle].first <= index)
            low = middle;
        else
            high = middle;
    }
    return low;
}

static const json_t *find_item(const weftp_JsonList *list, size_t index, bool only_ids) {
    assert(index < list->count);
    if (!list->run_count) return json_array_get(list->array, index);
    weftp_JsonFile *file = list->file;
    size_t number = find_run(list, index);
    weftp_Run run = file->runs.items[number];
    weftp_ParsedRun *parsed = &file->parsed[run.depth];
    if (!parsed->items || parsed->run != number || parsed->only_ids != only_ids) {
        json_decref(parsed->items);
        json_t *items = only_ids ? parse_identities(run) : parse_run(file, number);
        *parsed = (weftp_ParsedRun){items, number, only_ids};
        if (!items) weftp_load_out_of_memory(file->loader); /* unless the check finds a mistake */
    }
    return json_array_get(parsed->items, index - run.first);
}

const json_t *weftp_json_item(const weftp_JsonList *list, size_t index) {
    return find_item(list, index, false);
}

const json_t *weftp_json_identity(const weftp_JsonList *list, size_t index) {
    return find_item(list, index, true);
}

static void drop_trees(weftp_JsonFile *file) {
    json_decref(file->root);
    file->root = NULL;
    for (int depth = 0; depth <= WEFTP_DEEPEST_LIST; depth++) {
        json_decref(file->parsed[depth].items);
        file->parsed[depth].items = NULL;
    }
}

static bool refuse(weftp_JsonFile *file) {
    drop_trees(file);
    weftp_explain_json(file);
    return false;
}

bool weftp_open_json(weftp_JsonFile *file, weftp_Loader *loader, const char *data, size_t size,
                     bool in_pieces) {
    size_t bom = size >= 3 && memcmp(data, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
    *file = (weftp_JsonFile){
        .loader = loader,
        .start = data + bom,
        .end = data + size,
        .size = size,
        .run_size = size / FEWEST_RUNS < LONGEST_RUN ? size / FEWEST_RUNS : LONGEST_RUN,
        .mark = json_integer(0),
        .heap = loader->world ? weftp_world_heap(loader->world)
                              : (weftp_Heap){.allocator = weftp_default_allocator}};
    if (!file->mark) return weftp_load_out_of_memory(loader);
    if (size == 0) return weftp_load_fail(loader, NULL, "it is empty");
    if (size >= 2 && (memcmp(data, "\xff\xfe", 2) == 0 || memcmp(data, "\xfe\xff", 2) == 0))
        return weftp_load_fail(loader, NULL, "it is UTF-16: save it as UTF-8");

    weftp_Reader text = {file->start, file->end, false};
    if (accept(&text, '{')) {
        file->root = outline_object(file, &text, in_pieces ? SECTIONS : NULL, 1);
        if (file->root && !skip_space(&text)) return true;
    } else {
        file->root = outline(file, &text, LISTS, 0);
        if (file->root && !skip_space(&text) && check_runs(file, 0))
            return weftp_load_fail(loader, NULL, "it must be a JSON object");
    }
    check_runs(file, 0);
    return refuse(file);
}

bool weftp_check_json(weftp_JsonFile *file) {
    if (!file->root) return false; /* refused already */
    return check_runs(file, 0) || refuse(file);
}

void weftp_close_json(weftp_JsonFile *file) {
    drop_trees(file);
    json_decref(file->mark);
    WEFTP_RELEASE(&file->heap, file->runs);
}
