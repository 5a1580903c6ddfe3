/* A figure seen from the front, in which only bones that share a hinge overlap. */
#include "builder.h"

/* A hinge's friction for each unit of its bone's mass: a tenth of the torque of a limb held level.
 */
#define FRICTION_TORQUE 500.0f

enum {
    HIPS,
    CHEST,
    HEAD,
    LEFT_ARM,
    LEFT_FOREARM,
    RIGHT_ARM,
    RIGHT_FOREARM,
    LEFT_THIGH,
    LEFT_SHIN,
    RIGHT_THIGH,
    RIGHT_SHIN,
    BONE_COUNT
};

/* An upright capsule, with its hinge straight above or below its centre. */
typedef struct Bone {
    int parent; /* comes earlier; the hips have none */
    float x, y, radius, height, mass;
    float hinge_y, lower, upper;
} Bone;

static const Bone BONES[BONE_COUNT] = {
    [HIPS] = {HIPS, 0, -4, 7, 18, 2, 0, 0, 0},
    [CHEST] = {HIPS, 0, -22, 8, 24, 3, -12, -0.5f, 0.5f},
    [HEAD] = {CHEST, 0, -41, 6, 16, 1, -34, -0.6f, 0.6f},
    [LEFT_ARM] = {CHEST, -12, -22, 3, 22, 0.7f, -30, -0.3f, 2.5f},
    [LEFT_FOREARM] = {LEFT_ARM, -12, -5, 3, 22, 0.5f, -14, -2, 0.1f},
    [RIGHT_ARM] = {CHEST, 12, -22, 3, 22, 0.7f, -30, -2.5f, 0.3f},
    [RIGHT_FOREARM] = {RIGHT_ARM, 12, -5, 3, 22, 0.5f, -14, -0.1f, 2},
    [LEFT_THIGH] = {HIPS, -4.5f, 14, 4, 28, 1.5f, 3, -0.3f, 1.3f},
    [LEFT_SHIN] = {LEFT_THIGH, -4.5f, 36, 3.5f, 28, 1, 25, -2, 0.1f},
    [RIGHT_THIGH] = {HIPS, 4.5f, 14, 4, 28, 1.5f, 3, -1.3f, 0.3f},
    [RIGHT_SHIN] = {RIGHT_THIGH, 4.5f, 36, 3.5f, 28, 1, 25, -0.1f, 2},
};

static weft_Entity add_bone(Builder *builder, const Bone *bone, weft_Vec2 place, float angle) {
    weft_Vec2 right = weft_vec2_polar(angle, 1), down = weft_vec2_perpendicular(right);
    weft_Vec2 centre =
        weft_vec2_add_scaled(weft_vec2_add_scaled(place, right, bone->x), down, bone->y);
    weft_Entity entity = builder_entity(builder, centre.x, centre.y, true);
    builder_body(builder, entity, weft_BodyType_dynamic, bone->mass);
    weft_CapsuleCollider capsule = {.radius = bone->radius, .height = bone->height};
    builder->ok &= weft_CapsuleCollider_set(builder->world, entity, capsule) &&
                   weft_Rotation_set(builder->world, entity, (weft_Rotation){.angle = angle});
    return entity;
}

bool scene_add_ragdoll(weft_World *world, weft_Vec2 place, float angle) {
    Builder builder = {.world = world, .material = ROUGH_MATERIAL, .ok = true};
    weft_Entity entities[BONE_COUNT];
    for (int i = 0; i < BONE_COUNT; i++) entities[i] = add_bone(&builder, &BONES[i], place, angle);
    for (int i = HIPS + 1; i < BONE_COUNT; i++) {
        const Bone *bone = &BONES[i], *parent = &BONES[bone->parent];
        weft_HingeJoint hinge = {
            .a = entities[i],
            .b = entities[bone->parent],
            .anchor_a = {.y = bone->hinge_y - bone->y},
            .anchor_b = {.x = bone->x - parent->x, .y = bone->hinge_y - parent->y},
            .max_torque = FRICTION_TORQUE * bone->mass,
            .limited = true,
            .lower = bone->lower,
            .upper = bone->upper,
        };
        builder_hinge(&builder, hinge);
    }
    return builder.ok;
}
