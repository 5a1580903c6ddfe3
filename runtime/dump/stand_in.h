/* A schema made from the description that a save carries, which stands in for the game's: under it
 * the save loads with nothing to migrate. */
#ifndef WEFTP_DUMP_STAND_IN_H
#define WEFTP_DUMP_STAND_IN_H

#include "save/loading.h"

typedef struct weftp_StandIn {
    weft_Schema schema;
    weft_World *owner;          /* an empty world, kept for its allocator */
    WEFTP_ARRAY(void *) blocks; /* all that the schema points to, but the file's names */
    weft_Store *stores;         /* the schema's */
    weft_Module module;
} weftp_StandIn;

/* It starts as a schema with nothing in it, and must not move. False when memory runs out. */
bool weftp_open_stand_in(weftp_StandIn *stand_in, const weft_WorldDesc *desc);
void weftp_close_stand_in(weftp_StandIn *stand_in);

/* These are false for what no schema could have written, and when memory runs out. */
bool weftp_add_stores(weftp_StandIn *stand_in, const weftp_Description *description);
bool weftp_add_handlers(weftp_StandIn *stand_in, const weftp_SavedHandlers *handlers);

#endif
