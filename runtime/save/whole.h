/* A world with its unsaved data, for another process of the same build. */
#ifndef WEFTP_SAVE_WHOLE_H
#define WEFTP_SAVE_WHOLE_H

#include "saving.h"

/* The size of a binary save, that save, and then the game's unsaved data. Local data stays behind.
 * Messages call the bytes `source`. A failed read leaves the world as it was. */
bool weftp_write_whole_world(const weft_World *world, weft_Bytes *bytes, weft_Error *error);
bool weftp_read_whole_world(weft_World *world, const weft_Bytes *bytes, const char *source,
                            weft_Error *error);

/* The last part of those, which only a schema with the same hash can read. */
struct weftp_Loader;
bool weftp_read_unsaved_data(struct weftp_Loader *loader, weftp_Reader *reader);
uint64_t weftp_unsaved_layout_hash(const weft_Schema *schema);

/* A world to look at or to load into, which shares another's assets and does not outlive it. It
 * holds the snapshot, unless that is NULL. NULL when memory runs out. */
weft_World *weftp_create_twin(const weft_World *world, const weft_Snapshot *snapshot);

/* inputs.c: a world's `input` singletons and the commands that wait, as bytes for this process. The
 * second replaces them. They are false when memory runs out. */
bool weftp_copy_input(const weft_World *world, weft_Bytes *bytes);
bool weftp_paste_input(weft_World *world, const weft_Bytes *bytes);

/* Whether it is the game's own, and a save leaves some of it out. */
bool weftp_has_unsaved_data(const weft_Store *store);

#endif
