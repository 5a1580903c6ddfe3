/* Where the files of a schema are at run time.
 *
 * The build copies each `file` of a schema to the folder `assets` beside the executable, so a game
 * runs from any working directory, and ships as that folder and the program. Weft's modules find
 * their files this way, and a game's own catalogs can too. See docs/app.md. */
#ifndef WEFT_ASSETS_H
#define WEFT_ASSETS_H

#include <weft/types.h>

#ifdef __cplusplus
extern "C" {
#endif

enum { WEFT_MAX_PATH = 4096 };

/* Writes the full path of a `file` field's value. False when it does not fit. */
bool weft_asset_path(const weft_World *world, const char *file, char *path, size_t size);

/* Looks in `folder` instead of `assets`, as --assets does. False when out of memory. */
bool weft_set_asset_folder(weft_World *world, const char *folder);

#ifdef __cplusplus
}
#endif

#endif
