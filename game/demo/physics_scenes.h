/* The scenes of game/scenes, coloured and framed for the screen. */
#ifndef DEMO_PHYSICS_SCENES_H
#define DEMO_PHYSICS_SCENES_H

#include <weft/app.h>

typedef struct SceneChoice {
    const char *name; /* as given to --scene */
    int count;        /* of bodies, or of the pyramid's rows; 0 is the scene's own */
} SceneChoice;

/* The choice is read when a world starts, and must last as long as the app. */
weft_AppDesc physics_scene_app(SceneChoice *choice);

#endif
