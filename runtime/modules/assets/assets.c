#include <stdio.h>

#include <weft/assets.h>
#include <weft/weft.h>

#include "base/program.h"
#include "core/core.h"

static const char folder_key = 0;

bool weft_set_asset_folder(weft_World *world, const char *folder) {
    char *kept = weft_scratch(world, &folder_key, WEFT_MAX_PATH, NULL);
    return kept && snprintf(kept, WEFT_MAX_PATH, "%s", folder) < WEFT_MAX_PATH;
}

bool weft_asset_path(const weft_World *world, const char *file, char *path, size_t size) {
    const char *folder = weft_find_scratch(weftp_owner(world), &folder_key);
    char program_folder[WEFT_MAX_PATH];
    if (!folder) weftp_program_folder(program_folder, sizeof program_folder);
    int length = folder ? snprintf(path, size, "%s/%s", folder, file)
                        : snprintf(path, size, "%s/assets/%s", program_folder, file);
    return length >= 0 && (size_t)length < size;
}
