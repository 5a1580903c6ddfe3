/* The mouse drags a dynamic body by a TargetJoint. */
#include "playground.h"
#include "playground/drag_bodies.h"

/* In pixels, so that a thin limb is easy to catch. */
#define REACH 6.0f
/* Lifts the boulder, and is too little to pull a body through a wall. */
#define STRENGTH 90000.0f

enum { MOST_CANDIDATES = 16 };

static weft_Entity dynamic_body_at(const weft_World *world, weft_Vec2 point, float reach) {
    weft_Entity found[MOST_CANDIDATES];
    size_t count = weft_overlap_circle(world, point, reach, NULL, found, MOST_CANDIDATES);
    for (size_t i = 0; i < count && i < MOST_CANDIDATES; i++) {
        weft_Entity entity = weft_body_of(world, found[i]);
        const weft_Body *body = weft_Body_get(world, entity);
        if (body && body->type == weft_BodyType_dynamic) return entity;
    }
    return weft_null_entity();
}

/* Gives the joint, or the null entity. */
static weft_Entity grab(weft_World *world, weft_Vec2 point) {
    weft_Entity body = dynamic_body_at(world, point, 1);
    if (weft_is_null(body)) body = dynamic_body_at(world, point, REACH);
    if (weft_is_null(body)) return body;

    weft_Vec2 arm = weft_vec2_sub(point, WEFT_XY(weft_Position_get(world, body)));
    weft_TargetJoint joint = weft_TargetJoint_default();
    joint.a = body;
    joint.anchor_a = weft_vec2_rotate(arm, -weft_Rotation_get(world, body)->angle);
    joint.max_force = STRENGTH;
    weft_Entity grip = weft_spawn(world);
    if (!weft_TargetJoint_set(world, grip, joint)) weft_fail(world, "out of memory for a joint");
    return grip;
}

static void drag_bodies_system(drag_bodies_Row it) {
    bool pressed = weft_pressed(it.input, 0, action_grab);
    if (pressed || !weft_held(it.input, 0, action_grab)) {
        weft_destroy(it.world, it.playground->grip);
        it.playground->grip = weft_null_entity();
    }
    if (pressed) it.playground->grip = grab(it.world, it.input->world_pointer);
    /* Physics destroys the joint of a body that has gone. */
    weft_TargetJoint *joint = weft_TargetJoint_mut(it.world, it.playground->grip);
    if (joint) joint->anchor_b = it.input->world_pointer;
}
