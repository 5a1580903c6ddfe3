#include "places.h"

#include "core/keys.h"
#include "values/visit.h"

/* Looks for the struct that has the place's field, among what is live in a value. */
typedef struct Search {
    weftp_Place place;
    const char *value;
    const weft_Type *owner;
    size_t owner_offset;
    bool found;
} Search;

static void search_owner(Search *search);

static bool search_field(void *context, weftp_Spot *spot) {
    Search *search = context;
    const weft_Field *field = spot->field;
    size_t offset = search->place.offset - search->owner_offset, length = spot->length;
    bool holds_place = offset >= field->offset && offset - field->offset < length * field->size;
    spot->length = 0;
    if (field == search->place.field) {
        search->found = search->place.is_count ? offset == field->count_offset : holds_place;
        return false;
    }
    if (!holds_place) return true;
    if (field->kind == WEFT_STRUCT) {
        search->owner = field->type;
        search->owner_offset += offset - (offset - field->offset) % field->size;
        search_owner(search);
    }
    return false;
}

static void search_owner(Search *search) {
    static const weftp_Visitor visitor = {.unsaved_too = true, .begin_field = search_field};
    weftp_visit(&visitor, search, search->owner, search->value + search->owner_offset, NULL);
}

static Search find_place(const weft_World *world, weftp_Place place) {
    Search search = {place, weft_get(world, place.entity, place.store),
                     .owner = weftp_store(world, place.store)->type};
    if (search.value) search_owner(&search);
    return search;
}

const void *weftp_read_place(const weft_World *world, weftp_Place place) {
    Search search = find_place(world, place);
    return search.found ? search.value + place.offset : NULL;
}

static void resize_list(const weft_Field *list, char *owner, uint32_t count) {
    for (uint32_t i = weft_field_length(list, owner); i < count; i++) {
        char *element = owner + list->offset + (size_t)i * list->size;
        if (list->type)
            memcpy(element, list->type->defaults, list->size);
        else
            memset(element, 0, list->size);
    }
    memcpy(owner + list->count_offset, &count, sizeof count);
}

static void put_element(const Search *search, char *value, const void *element) {
    const weft_Field *field = search->place.field;
    char *owner = value + search->owner_offset;
    if (search->place.is_count) {
        resize_list(field, owner, (uint32_t)weftp_get_bits(element, sizeof(uint32_t)));
    } else if (search->owner->form == WEFT_UNION && field == search->owner->fields) {
        uint32_t kind = (uint32_t)weftp_get_bits(element, field->size);
        if (kind != weftp_union_kind(search->owner, owner))
            weftp_select_case(search->owner, owner, kind);
    } else {
        memcpy(value + search->place.offset, element, field->size);
    }
}

static bool rekey(weft_World *world, const Search *search, const void *element, weft_Error *error) {
    weftp_Place place = search->place;
    char *draft = weftp_draft(world, place.entity, place.store);
    if (!draft) return weft_error(error, "out of memory");
    put_element(search, draft, element);
    if (weftp_names_the_dead(world, place.store, draft))
        return weft_error(error, "%s is a key: it needs a living entity, or none",
                          place.field->name);
    return weft_set(world, place.entity, place.store, draft) || weft_error(error, "out of memory");
}

bool weftp_write_place(weft_World *world, weftp_Place place, const void *element,
                       weft_Error *error) {
    const weft_Store *store = weftp_store(world, place.store);
    Search search = find_place(world, place);
    if (!search.found)
        return weft_error(error, "%s is gone", search.value ? place.field->name : store->name);
    if (store->indexes.count) return rekey(world, &search, element, error);
    /* Local data is no part of the history, which takes any loan for an edit. */
    char *value = store->local ? weftp_items(world, place.store, WEFTP_USE_WRITE)
                               : weft_mut(world, place.entity, place.store);
    put_element(&search, value, element);
    return true;
}
