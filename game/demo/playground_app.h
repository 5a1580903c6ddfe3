/* The scenes with joints: a car, a bridge and ragdolls. */
#ifndef DEMO_PLAYGROUND_APP_H
#define DEMO_PLAYGROUND_APP_H

#include "physics_scenes.h"

bool is_playground_scene(const char *name);
/* The choice is read when a world starts, and must last as long as the app. */
weft_AppDesc playground_app(SceneChoice *choice);

#endif
