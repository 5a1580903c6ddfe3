/* The frame of a load: the fresh world, messages, and rebuilding its rows. */
#include <stdarg.h>

#include "loading.h"

/* In next_open, for a page that is in no open list yet. */
enum { UNLISTED = WEFTP_MAX_PAGES };

bool weftp_begin_rehearsal(weftp_Loader *loader, const weft_World *target, const char *source,
                           weft_Error *error) {
    *loader = (weftp_Loader){.source = source, .error = error, .is_scene = true};
    loader->world = weft_world_create(target->schema, &target->host->desc);
    loader->labels = json_object();
    loader->warned = json_object();
    if (!loader->world || !loader->labels || !loader->warned)
        return weftp_load_out_of_memory(loader);
    loader->world->host->owner = weftp_owner(target);
    loader->world->host->prefabs = target->host->prefabs;
    loader->world->avx2 = target->avx2;
    loader->world->edits = loader->world->births_cleared = target->edits + 1;
    loader->world->loans = target->loans;
    return true;
}

bool weftp_begin_load(weftp_Loader *loader, const weft_World *target, const char *source,
                      weft_Error *error) {
    if (!weftp_begin_rehearsal(loader, target, source, error)) return false;
    loader->is_scene = false;
    loader->hooks = weftp_hooks(target);
    if (weft_stepping(target)) return weftp_load_fail(loader, NULL, "cannot load during a step");
    return weftp_carry_local(loader->world, target) || weftp_load_out_of_memory(loader);
}

bool weftp_load_version(weftp_Loader *loader, uint64_t version) {
    const weft_Schema *schema = loader->world->schema;
    loader->saved_version = (uint32_t)version;
    return version <= schema->version ||
           weftp_load_fail(loader, NULL,
                           "it is from version %llu of the game, and this is version %u of '%s'",
                           (unsigned long long)version, (unsigned)schema->version, schema->name);
}

bool weftp_end_load(weftp_Loader *loader, weft_World *target, bool loaded) {
    loader->entity = weft_null_entity();
    loader->entry = NULL;
    loaded = loaded && weftp_settle_loaded(loader);
    if (loaded) {
        assert(weft_world_validate(loader->world, NULL));
        weftp_adopt_loaded(target, loader->world);
    }
    if (loader->world) {
        weftp_free(loader->world, loader->spare.items);
        weftp_free(loader->world, loader->members.items);
        weftp_free(loader->world, loader->gains.items);
    }
    weft_world_destroy(loader->world);
    json_decref(loader->labels);
    json_decref(loader->warned);
    return loaded;
}

void weftp_format_path(const weftp_Path *path, bool with_indices, char *text, size_t capacity) {
    text[0] = '\0';
    if (!path) return;
    weftp_format_path(path->outer, with_indices, text, capacity);
    size_t used = strlen(text);
    if (path->name)
        snprintf(text + used, capacity - used, "%s%.64s", used ? "." : "", path->name);
    else if (with_indices)
        snprintf(text + used, capacity - used, "[%zu]", path->index);
}

bool weftp_load_fail(weftp_Loader *loader, const weftp_Path *path, const char *format, ...) {
    if (loader->failed) return false;
    loader->failed = true;
    char cause[200], entry[64], field[128], owner[128] = "";
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    weftp_format_path(loader->entry, true, entry, sizeof entry);
    weftp_format_path(path, true, field, sizeof field);
    /* The handle of a scene's entity means nothing to its author. */
    if (!weft_is_null(loader->entity) && !loader->is_scene)
        snprintf(owner, sizeof owner, "%s%sentity %s: ", entry, *entry ? ", " : "",
                 weftp_handle_text(loader->entity).text);
    else if (*entry)
        snprintf(owner, sizeof owner, "%s: ", entry);
    return weftp_file_error(loader->error, loader->source, "%s%s%s%s", owner, field,
                            *field ? ": " : "", cause);
}

bool weftp_load_out_of_memory(weftp_Loader *loader) {
    return weftp_load_fail(loader, NULL, "out of memory");
}

void weftp_load_warn(weftp_Loader *loader, const weftp_Path *path, const char *cause) {
    char field[128];
    weftp_format_path(path, false, field, sizeof field);
    if (json_object_get(loader->warned, field)) return;
    json_object_set_new_nocheck(loader->warned, field, json_true());
    weft_warn(loader->world, "%s: %s %s", loader->source, field, cause);
}

bool weftp_load_page(weftp_Loader *loader, uint32_t page, uint64_t signature) {
    weft_World *world = loader->world;
    assert(page >= world->page_count);
    weftp_Home *home = weftp_get_home(world, &world->homes, signature);
    if (!home || !weftp_allocate_page(world, page)) return weftp_load_out_of_memory(loader);
    home->members++;
    world->pages[page].signature = signature;
    world->pages[page].next_open = UNLISTED;
    world->page_count = page + 1;
    world->pages_in_use++;
    return true;
}

void weftp_count_live_rows(weft_World *world) {
    for (uint32_t page = 0; page < world->page_count; page++) {
        for (int word = 0; word < WEFTP_PAGE_WORDS; word++)
            world->pages[page].live +=
                weftp_count_bits(weftp_column(world, WEFT_ALIVE, page)->bits[word]);
        world->entity_count += world->pages[page].live;
    }
}

/* Puts it first in its home's list. A page that cannot be there, or already is, is left alone. */
void weftp_list_as_open(weft_World *world, uint32_t page) {
    if (page >= world->page_count || world->pages[page].next_open != UNLISTED ||
        world->pages[page].live == WEFTP_PAGE_ROWS)
        return;
    weftp_Home *home = weftp_find_home(&world->homes, world->pages[page].signature);
    world->pages[page].next_open = home->first_open;
    home->first_open = page;
}

void weftp_list_remaining_pages(weft_World *world) {
    for (uint32_t page = world->page_count; page-- > 0;) weftp_list_as_open(world, page);
}
