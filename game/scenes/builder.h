/* What scenes are made with. A failure is kept in `ok`, so that a scene checks once. */
#ifndef WEFT_SCENES_BUILDER_H
#define WEFT_SCENES_BUILDER_H

#include "scenes.h"
#include "stage.h"

#define WALL_THICKNESS 20.0f
#define GRAVITY 500.0f
#define ELASTIC_MATERIAL ((weft_Material){.friction = 0, .restitution = 1})
#define ROUGH_MATERIAL ((weft_Material){.friction = 0.6f, .restitution = 0})

typedef struct Builder {
    weft_World *world;
    weft_Material material; /* of all that it adds */
    weft_Random random;
    bool ok;
} Builder;

/* Also sets the world's gravity. */
Builder builder_start(weft_World *world, weft_Material material, float gravity, uint64_t seed);

/* One that is not dynamic has no Body. */
weft_Entity builder_entity(Builder *builder, float x, float y, bool dynamic);
weft_Entity builder_box(Builder *builder, float x, float y, float width, float height,
                        bool dynamic);

void builder_body(Builder *builder, weft_Entity entity, weft_BodyType type, float mass);
void builder_hinge(Builder *builder, weft_HingeJoint hinge);

/* Both return the scene that shows this room. The first puts four walls around it. */
Scene builder_enclose(Builder *builder, float left, float top, float right, float bottom);
Scene builder_finish(const Builder *builder, float left, float top, float right, float bottom);

#endif
