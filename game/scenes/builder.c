#include "builder.h"

Builder builder_start(weft_World *world, weft_Material material, float gravity, uint64_t seed) {
    weft_Physics_mut(world)->gravity = (weft_Vec2){.y = gravity};
    return (Builder){
        .world = world, .material = material, .random = {.state = weft_mix(seed)}, .ok = true};
}

weft_Entity builder_entity(Builder *builder, float x, float y, bool dynamic) {
    weft_World *world = builder->world;
    weft_Entity entity = weft_spawn(world);
    builder->ok &= weft_Position_set(world, entity, (weft_Position){.x = x, .y = y}) &&
                   weft_Material_set(world, entity, builder->material) &&
                   (!dynamic || weft_Body_add(world, entity));
    return entity;
}

weft_Entity builder_box(Builder *builder, float x, float y, float width, float height,
                        bool dynamic) {
    weft_Entity entity = builder_entity(builder, x, y, dynamic);
    weft_BoxCollider box = {.width = width, .height = height};
    builder->ok &= weft_BoxCollider_set(builder->world, entity, box) != NULL;
    return entity;
}

void builder_body(Builder *builder, weft_Entity entity, weft_BodyType type, float mass) {
    weft_Body body = weft_Body_default();
    body.type = type;
    body.mass = mass;
    builder->ok &= weft_Body_set(builder->world, entity, body) != NULL;
}

void builder_hinge(Builder *builder, weft_HingeJoint hinge) {
    builder->ok &= weft_HingeJoint_set(builder->world, weft_spawn(builder->world), hinge) != NULL;
}

Scene builder_enclose(Builder *builder, float left, float top, float right, float bottom) {
    const float wall = WALL_THICKNESS;
    float x = (left + right) / 2, width = right - left + 2 * wall;
    float y = (top + bottom) / 2, height = bottom - top;
    builder_box(builder, x, top - wall / 2, width, wall, false);
    builder_box(builder, x, bottom + wall / 2, width, wall, false);
    builder_box(builder, left - wall / 2, y, wall, height, false);
    builder_box(builder, right + wall / 2, y, wall, height, false);
    return builder_finish(builder, left - wall, top - wall, right + wall, bottom + wall);
}

Scene builder_finish(const Builder *builder, float left, float top, float right, float bottom) {
    return (Scene){
        .ok = builder->ok, .min = {.x = left, .y = top}, .max = {.x = right, .y = bottom}};
}
