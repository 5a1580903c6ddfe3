#include <stdlib.h>

#include "tuning.h"

typedef struct weftp_Patch {
    struct weftp_Patch *next;
    void *place, *pointee; /* the patch owns the second, if the place is a pointer */
    size_t size;
    void *built[]; /* `size` bytes */
} Patch;

static Patch *find(const weftp_Patches *patches, const void *place) {
    Patch *patch = patches->first;
    while (patch && patch->place != place) patch = patch->next;
    return patch;
}

bool weftp_patch(weftp_Patches *patches, const void *place, const void *value, size_t size) {
    if (!find(patches, place)) {
        Patch *patch = malloc(sizeof *patch + size);
        if (!patch) return false;
        *patch = (Patch){patches->first, (void *)place, NULL, size};
        memcpy(patch->built, place, size);
        patches->first = patch;
    }
    memcpy((void *)place, value, size);
    return true;
}

bool weftp_patch_pointer(weftp_Patches *patches, const void *const *place, const void *value,
                         size_t size) {
    if (!weftp_patch(patches, place, &(const void *){*place}, sizeof *place)) return false;
    Patch *patch = patches->first;
    while (patch->place != place) patch = patch->next;
    if (!patch->pointee) patch->pointee = malloc(size);
    if (patch->pointee) *(const void **)patch->place = memcpy(patch->pointee, value, size);
    return patch->pointee != NULL;
}

bool weftp_patch_defaults(weftp_Patches *patches, const weftp_Tunables *tunables,
                          const weftp_TunableType *type, const void *value) {
    if (!weftp_patch_pointer(patches, &type->type->defaults, value, type->type->size)) return false;
    for (const weftp_TunedDefaults *each = patches->defaults; each; each = each->next)
        if (each->type == type->name) return true;
    weftp_TunedDefaults *entry = malloc(sizeof *entry);
    if (!entry) return false;
    *entry = (weftp_TunedDefaults){patches->defaults, type->name, type->type->defaults,
                                   type->type->size};
    patches->defaults = entry;
    patches->published_by = tunables;
    tunables->publish_defaults(entry);
    return true;
}

const void *weftp_unpatched(const weftp_Patches *patches, const void *place) {
    const Patch *patch = find(patches, place);
    return patch ? patch->built : place;
}

void weftp_undo_patches(weftp_Patches *patches) {
    if (patches->defaults) patches->published_by->publish_defaults(NULL);
    while (patches->defaults) {
        weftp_TunedDefaults *entry = patches->defaults;
        patches->defaults = entry->next;
        free(entry);
    }
    while (patches->first) {
        Patch *patch = patches->first;
        patches->first = patch->next;
        memcpy(patch->place, patch->built, patch->size);
        free(patch->pointee);
        free(patch);
    }
}
