/* Hearthwood, the colony demo. See docs/demo.md. */
#ifndef COLONY_APP_H
#define COLONY_APP_H

#include <weft/app.h>

typedef struct ColonySession {
    uint32_t colonists; /* 0 is the schema's default */
} ColonySession;

/* The session must last as long as the app. */
weft_AppDesc colony_app(ColonySession *session);

#endif
