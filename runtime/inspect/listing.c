/* The list of entities, and its search. */
#include <ctype.h>
#include <stdlib.h>

#include "state.h"
#include "weft_space.h"

enum { LONGEST_LABEL = 80 };
static const double SECONDS_BETWEEN_REFRESHES = 0.2;

static bool contains(const char *text, size_t size, const char *word, size_t length) {
    for (size_t start = 0; start + length <= size && text[start]; start++) {
        size_t same = 0;
        while (same < length &&
               tolower((unsigned char)text[start + same]) == tolower((unsigned char)word[same]))
            same++;
        if (same == length) return true;
    }
    return false;
}

typedef WEFTP_ARRAY(uint32_t) Ids;

/* NULL when it came from none. */
static const char *prefab_name(const weft_World *world, weft_Entity entity) {
    const weft_Names *names = weft_schema(world)->prefab_names;
    weft_Prefab prefab = weft_prefab_of(world, entity);
    return prefab ? names->items[weft_names_index(names, prefab)].name : NULL;
}

/* "#12" is that index; any other word may be part of the Name, the prefab's or a component's. */
static bool matches(const weft_World *world, weft_Entity entity, const char *word, size_t length,
                    const Ids *components) {
    if (word[0] == '#') return length == 1 || strtoul(word + 1, NULL, 10) == entity.index;
    for (size_t i = 0; i < components->count; i++)
        if (weft_has(world, entity, components->items[i])) return true;
    const char *prefab = prefab_name(world, entity);
    if (prefab && contains(prefab, strlen(prefab), word, length)) return true;
    const weft_Name *name = weft_Name_get(world, entity);
    return name && contains(name->text, sizeof name->text, word, length);
}

static void narrow(const weft_World *world, Entities *list, const char *word, size_t length) {
    const weft_Schema *schema = weft_schema(world);
    Ids components = {0};
    if (!WEFTP_RESERVE(NULL, components, schema->store_count)) return;
    for (uint32_t id = WEFT_FIRST_SCHEMA_ID; id < schema->store_count; id++) {
        const char *name = schema->stores[id].name;
        if (schema->stores[id].kind == WEFT_COMPONENT && contains(name, strlen(name), word, length))
            components.items[components.count++] = id;
    }
    weft_Entity *entities = list->items;
    size_t kept = 0;
    for (size_t i = 0; i < list->count; i++)
        if (matches(world, entities[i], word, length, &components)) entities[kept++] = entities[i];
    list->count = kept;
    free(components.items);
}

void weftp_refresh_listing(weftp_Inspector *self) {
    const weft_World *world = self->world;
    Listing *listing = &self->listing;
    bool moved =
        listing->writes != weft_write_count(world) || listing->step != weft_step_count(world);
    if (!listing->stale && !(moved && self->now >= listing->next_refresh)) return;
    listing->stale = false;
    listing->writes = weft_write_count(world);
    listing->step = weft_step_count(world);
    listing->next_refresh = self->now + SECONDS_BETWEEN_REFRESHES;

    Entities *list = &listing->entities;
    list->count = 0;
    if (!WEFTP_RESERVE(NULL, *list, weft_entity_count(world))) return;
    EACH_ENTITY (entity, world) list->items[list->count++] = entity;
    for (const char *word = listing->query; *word;) {
        size_t length = strcspn(word, " ");
        if (length) narrow(world, list, word, length);
        word += length ? length : 1;
    }
}

const char *weftp_label(weftp_Inspector *self, weft_Entity entity) {
    const weft_Schema *schema = weft_schema(self->world);
    const weft_Name *name = weft_Name_get(self->world, entity);
    weftp_Writer writer = {.bytes = &self->scratch};
    self->scratch.size = 0;
    weftp_print(&writer, "%s ", weftp_handle_text(entity).text);
    if (!weft_alive(self->world, entity)) weftp_put_text(&writer, " (destroyed)");
    bool named = name && name->text[0];
    if (named) weftp_print(&writer, " %.*s", (int)sizeof name->text - 1, name->text);
    const char *prefab = prefab_name(self->world, entity);
    if (prefab) weftp_print(&writer, named ? " (%s)" : " %s", prefab);
    for (uint32_t id = schema->store_count; !named && !prefab && id-- > WEFT_FIRST_SCHEMA_ID;)
        if (schema->stores[id].kind == WEFT_COMPONENT && self->scratch.size < LONGEST_LABEL &&
            weft_has(self->world, entity, id))
            weftp_print(&writer, " %s", schema->stores[id].name);
    return weftp_end_text(&writer) ? self->scratch.data : "";
}

static void draw_search(weftp_Inspector *self) {
    Listing *listing = &self->listing;
    weft_Ui *ui = self->ui;
    weft_ui_begin_row(ui);
    weft_ui_next(ui, (weft_UiStyle){.grow = 4, .hint = "Search Ctrl+F"});
    listing->stale |= weft_ui_text_field(ui, "", listing->query, sizeof listing->query);
    listing->search_widget = weft_ui_last(ui).id;
    if (listing->wants_keyboard) weft_ui_focus(ui);
    listing->wants_keyboard = false;
    weftp_refresh_listing(self);
    weft_ui_next(ui, (weft_UiStyle){.grow = 1, .color = DIM, .align = WEFT_ALIGN_RIGHT});
    weft_ui_labelf(ui, "%zu", listing->entities.count);
    weft_ui_end(ui);
}

static void scroll_to_selected(weftp_Inspector *self) {
    const Entities *list = &self->listing.entities;
    for (size_t i = 0; i < list->count; i++)
        if (weft_same(list->items[i], self->selected)) weftp_ui_show_row(self->ui, i);
    self->listing.shows_selected = false;
}

/* Each query has a list of its own, which starts at its top. */
void weftp_draw_listing(weftp_Inspector *self) {
    draw_search(self);
    const Entities *list = &self->listing.entities;
    weft_ui_next(self->ui, (weft_UiStyle){.grow = 1, .align = WEFT_ALIGN_LEFT});
    weft_UiRange rows = weft_ui_begin_long_list(self->ui, self->listing.query, list->count);
    for (size_t i = rows.first; i < rows.end; i++) {
        weft_Entity entity = list->items[i];
        weft_UiStyle style = {.bare = true,
                              .selected = weft_same(entity, self->selected),
                              .key = (uint64_t)entity.generation << 32 | entity.index};
        if (show_button(self, style, weftp_label(self, entity)))
            ask(self, (Deed){DO_SELECT, .place.entity = entity});
    }
    if (self->listing.shows_selected) scroll_to_selected(self);
    weft_ui_end(self->ui);
}
