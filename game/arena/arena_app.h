/* Mothfall, the demo game. See docs/demo.md. */
#ifndef ARENA_APP_H
#define ARENA_APP_H

#include <weft/app.h>

typedef struct ArenaSession {
    uint32_t swarm; /* when not 0: an open field with this many enemies, and no end */
} ArenaSession;

/* The session must last as long as the app. */
weft_AppDesc arena_app(ArenaSession *session);

#endif
