/* Follows a text such as "Sprite.tint.a" through the schema's tables. check/tweens.py applies the
 * same rules when a game is built. */
#include "place.h"

#include <stdio.h>

#include "save/loading.h"
#include "values/visit.h"

enum { KNOWN_SLOTS = 256, MOST_KNOWN = KNOWN_SLOTS * 3 / 4 };

typedef struct Known {
    char text[WEFTP_FIELD_TEXT]; /* empty in a free slot */
    weftp_TweenPlace place;
} Known;

typedef struct Cache {
    size_t count;
    Known slots[KNOWN_SLOTS];
} Cache;

static const char cache_key;

typedef struct Walk {
    const char *rest;            /* of the text; NULL at its end */
    char word[WEFTP_FIELD_TEXT]; /* the last that was taken from it */
    char today[2 * WEFTP_FIELD_TEXT];
    const char *value; /* to check lists and unions against, or NULL */
    weftp_TweenPlace *place;
    weft_Error *error;
} Walk;

static void take_word(Walk *walk) {
    size_t length = strcspn(walk->rest, ".");
    snprintf(walk->word, sizeof walk->word, "%.*s", (int)length, walk->rest);
    walk->rest = walk->rest[length] ? walk->rest + length + 1 : NULL;
}

static void note_name(Walk *walk, const char *name) {
    size_t used = strlen(walk->today);
    snprintf(walk->today + used, sizeof walk->today - used, "%s%s", used ? "." : "", name);
}

/* A name of today wins over an earlier one, and then a later file's over its imports'. */
static uint32_t find_data(const weft_Schema *schema, const char *text, const char *name) {
    uint32_t component = weftp_find_store(schema, WEFT_COMPONENT, text);
    uint32_t singleton = weftp_find_store(schema, WEFT_SINGLETON, text);
    if (!component || !singleton) return component ? component : singleton;
    bool names_component = strcmp(schema->stores[component].name, name) == 0;
    bool names_singleton = strcmp(schema->stores[singleton].name, name) == 0;
    if (names_component != names_singleton) return names_component ? component : singleton;
    return component > singleton ? component : singleton;
}

static bool walk_to_store(Walk *walk, const weft_Schema *schema) {
    const char *start = walk->rest;
    take_word(walk);
    bool is_qualified = walk->rest && *walk->word >= 'a' && *walk->word <= 'z';
    uint32_t id = WEFT_NOTHING;
    if (is_qualified) {
        char both[WEFTP_FIELD_TEXT];
        size_t module_length = strlen(walk->word);
        take_word(walk);
        snprintf(both, sizeof both, "%.*s", (int)(module_length + 1 + strlen(walk->word)), start);
        id = find_data(schema, both, walk->word);
    }
    /* One that has moved to another file is found by its name, as in a save. */
    if (!id) id = find_data(schema, walk->word, walk->word);
    if (!id) return weft_error(walk->error, "no component or singleton is called '%s'", walk->word);

    const weft_Store *store = &schema->stores[id];
    if (store->local)
        return weft_error(walk->error, "'%s' is local, and a tween is part of the simulation",
                          store->name);
    if (store->input)
        return weft_error(walk->error, "'%s' is input, which each step replaces", store->name);
    if (store->unsaved)
        return weft_error(walk->error, "'%s' is not saved, and a tween is", store->name);
    if (is_qualified) note_name(walk, store->module);
    note_name(walk, store->name);
    *walk->place = (weftp_TweenPlace){.store = id, .in_singleton = store->kind == WEFT_SINGLETON};
    return true;
}

static const weft_Field *find_field(const weft_Type *type, const char *name) {
    for (uint32_t i = 0; type && i < type->field_count; i++)
        if (!strcmp(type->fields[i].name, name) || weftp_was_called(type->fields[i].was, name))
            return &type->fields[i];
    return NULL;
}

static bool take_index(Walk *walk, const weft_Field *field, uint32_t *index) {
    *index = 0;
    if (field->shape == WEFT_SINGLE) return true;
    *walk->word = '\0';
    if (walk->rest) take_word(walk);
    const char *digit = walk->word;
    for (; *digit >= '0' && *digit <= '9' && *index < field->capacity; digit++)
        *index = *index * 10 + (uint32_t)(*digit - '0');
    if (digit == walk->word || *digit || *index >= field->capacity)
        return weft_error(walk->error, "'%s' needs an index from 0 to %u after it", field->name,
                          (unsigned)field->capacity - 1);
    note_name(walk, walk->word);
    return true;
}

static bool is_number(const weft_Field *field) {
    return field && field->kind >= WEFT_I8 && field->kind <= WEFT_F64;
}

static bool is_lane(const weft_Field *field) {
    return is_number(field) && field->shape == WEFT_SINGLE && !field->unsaved && !field->of_case;
}

static void add_lane(weftp_TweenPlace *place, const weft_Field *field, uint32_t offset) {
    place->fields[place->lane_count] = field;
    place->offsets[place->lane_count++] = offset;
}

/* A struct is a vector if it has the numbers x and y, and a number if that is all that it has. */
static bool add_lanes_of_struct(weftp_TweenPlace *place, const weft_Type *type, uint32_t offset) {
    const weft_Field *x = find_field(type, "x"), *y = find_field(type, "y");
    if (is_lane(x) && is_lane(y)) {
        place->kind = weft_TweenValue_vector;
        add_lane(place, x, offset + x->offset);
        add_lane(place, y, offset + y->offset);
    } else if (type == &weft_color_type || (type->field_count == 1 && is_lane(type->fields))) {
        place->kind = type == &weft_color_type ? weft_TweenValue_color : weft_TweenValue_number;
        for (uint32_t i = 0; i < type->field_count; i++)
            add_lane(place, &type->fields[i], offset + type->fields[i].offset);
    }
    return place->lane_count > 0;
}

static bool is_there(const weft_Type *type, const weft_Field *field, uint32_t index,
                     const char *owner) {
    if (field->of_case && field->of_case - 1 != weftp_union_kind(type, owner)) return false;
    return index < weftp_length(field, owner);
}

static bool walk_to_lanes(Walk *walk, const weft_Type *type) {
    const weft_Field *field = NULL;
    uint32_t offset = 0, index = 0;
    while (walk->rest) {
        take_word(walk);
        field = find_field(type, walk->word);
        if (!type || !field)
            return weft_error(walk->error, "'%s' has no field '%s'", walk->today, walk->word);
        if (field->unsaved)
            return weft_error(walk->error, "'%s' is not saved, and a tween is", field->name);
        note_name(walk, field->name);
        if (!take_index(walk, field, &index)) return false;
        if (walk->value && !is_there(type, field, index, walk->value + offset)) return false;
        walk->place->may_vanish |= field->of_case || field->shape == WEFT_LIST;
        offset += field->offset + index * field->size;
        type = field->kind == WEFT_STRUCT ? field->type : NULL;
    }
    if (is_number(field)) {
        walk->place->kind = weft_TweenValue_number;
        add_lane(walk->place, field, offset);
        return true;
    }
    return (type && add_lanes_of_struct(walk->place, type, offset)) ||
           weft_error(walk->error, "'%s' is not a number, a vector or a color", walk->today);
}

static bool follow(Walk *walk, const weft_World *world) {
    const weft_Schema *schema = weft_schema(world);
    if (!memchr(walk->rest, '\0', WEFTP_FIELD_TEXT))
        return weft_error(walk->error, "its name has over %d bytes", WEFTP_FIELD_TEXT - 1);
    return walk_to_store(walk, schema) &&
           walk_to_lanes(walk, schema->stores[walk->place->store].type);
}

static Known *slot_for(Cache *cache, const char *text) {
    uint32_t hash = 0;
    for (int i = 0; i < WEFTP_FIELD_TEXT && text[i]; i++) hash = hash * 31 + (uint8_t)text[i];
    for (;; hash++) {
        Known *slot = &cache->slots[hash % KNOWN_SLOTS];
        if (!*slot->text || strncmp(slot->text, text, WEFTP_FIELD_TEXT) == 0) return slot;
    }
}

bool weftp_find_tween_place(weft_World *world, const char *text, weftp_TweenPlace *place,
                            weft_Error *error) {
    Cache *cache = weft_scratch(world, &cache_key, sizeof *cache, NULL);
    if (cache && cache->count == MOST_KNOWN) memset(cache, 0, sizeof *cache);
    Known *slot = cache ? slot_for(cache, text) : NULL;
    if (slot && *slot->text) {
        *place = slot->place;
        return true;
    }
    if (!follow(&(Walk){.rest = text, .place = place, .error = error}, world)) return false;
    if (slot) {
        memcpy(slot->text, text, strlen(text));
        slot->place = *place;
        cache->count++;
    }
    return true;
}

bool weftp_rename_tween_field(const weft_World *world, char text[WEFTP_FIELD_TEXT]) {
    Walk walk = {.rest = text, .place = &(weftp_TweenPlace){0}};
    if (!follow(&walk, world) || strlen(walk.today) >= WEFTP_FIELD_TEXT ||
        strcmp(walk.today, text) == 0)
        return false;
    memcpy(text, walk.today, WEFTP_FIELD_TEXT);
    return true;
}

const void *weftp_tween_holder(const weft_World *world, weft_Entity target, const char *text,
                               const weftp_TweenPlace *place) {
    const void *holder = weft_get(world, target, place->store);
    if (!holder || !place->may_vanish) return holder;
    Walk walk = {.rest = text, .value = holder, .place = &(weftp_TweenPlace){0}};
    return follow(&walk, world) ? holder : NULL;
}

bool weftp_places_overlap(const weftp_TweenPlace *a, const weftp_TweenPlace *b) {
    if (a->store != b->store) return false;
    for (uint32_t i = 0; i < a->lane_count; i++)
        for (uint32_t j = 0; j < b->lane_count; j++)
            if (a->offsets[i] == b->offsets[j]) return true;
    return false;
}
