/* Draws the playground straight from its colliders. */
#include "playground.h"
#include "playground/paint_colliders.h"
#include "playground/paint_grip.h"
#include "playground/paint_ground.h"

enum { GRASS_THICKNESS = 5, GRIP_LAYER = 10 };

static const weft_Color GRASS = {120, 200, 100, 255}, GRIP = {255, 255, 255, 255};

/* Where an entity is in this frame, between its last two steps. */
typedef struct Pose {
    weft_Vec2 origin;
    float angle;
} Pose;

static Pose drawn_pose(const weft_Canvas *canvas, weft_Entity entity, const weft_LastPose *last,
                       const weft_Rotation *rotation) {
    float angle = rotation ? rotation->angle : 0;
    if (last && last->valid)
        angle -=
            remainderf(angle - last->angle, 2 * WEFT_PI) * (1 - weft_canvas_view(canvas)->alpha);
    return (Pose){weft_drawn_position(canvas, entity), angle};
}

static weft_Vec2 placed(Pose pose, weft_Vec2 local) {
    return weft_vec2_add(pose.origin, weft_vec2_rotate(local, pose.angle));
}

static void paint_circle(paint_colliders_Row it, Pose pose, const weft_Style *style) {
    float radius = it.circle_collider->radius;
    pose.origin = placed(pose, it.circle_collider->offset);
    weft_draw_circle(it.canvas, pose.origin, radius, it.paint->color, style);
    if (!it.rotation) return;
    /* Two dots show that it turns, and give a head its eyes. */
    for (int side = -1; side <= 1; side += 2)
        weft_draw_circle(it.canvas, placed(pose, weft_vec2(0.42f * radius * (float)side, 0)),
                         0.2f * radius, (weft_Color){0, 0, 0, 130}, style);
}

static void paint_capsule(paint_colliders_Row it, Pose pose, const weft_Style *style) {
    float radius = it.capsule_collider->radius;
    float half = fmaxf(0, it.capsule_collider->height / 2 - radius);
    pose.origin = placed(pose, it.capsule_collider->offset);
    weft_Vec2 top = placed(pose, weft_vec2(0, -half)), bottom = placed(pose, weft_vec2(0, half));
    weft_draw_line(it.canvas, top, bottom, 2 * radius, it.paint->color, style);
    weft_draw_circle(it.canvas, top, radius, it.paint->color, style);
    weft_draw_circle(it.canvas, bottom, radius, it.paint->color, style);
}

static void paint_polygon(paint_colliders_Row it, Pose pose, const weft_Style *style) {
    const weft_PolygonCollider *polygon = it.polygon_collider;
    weft_Vec2 corners[sizeof polygon->points.items / sizeof(weft_Vec2)];
    for (uint32_t i = 0; i < polygon->points.count; i++)
        corners[i] = placed(pose, weft_vec2_add(polygon->points.items[i], polygon->offset));
    weft_draw_polygon(it.canvas, corners, polygon->points.count, it.paint->color, style);
}

static void paint_colliders_system(paint_colliders_Row it) {
    Pose pose = drawn_pose(it.canvas, it.entity, it.last_pose, it.rotation);
    weft_Style style = {.layer = it.paint->layer};
    const weft_BoxCollider *box = it.box_collider;
    if (box)
        weft_draw_box(it.canvas, placed(pose, box->offset), weft_vec2(box->width, box->height),
                      pose.angle, it.paint->color, &style);
    if (it.circle_collider) paint_circle(it, pose, &style);
    if (it.capsule_collider) paint_capsule(it, pose, &style);
    if (it.polygon_collider) paint_polygon(it, pose, &style);
}

/* The points of the ground run from left to right. */
static void paint_ground_system(paint_ground_Row it) {
    weft_Rect view = weft_canvas_view(it.canvas)->visible;
    weft_Style soil = {.layer = it.paint->layer}, grass = {.layer = it.paint->layer + 1};
    const weft_ChainCollider *chain = it.chain_collider;
    weft_Vec2 origin = weft_vec2_add(WEFT_XY(it.position), chain->offset);
    for (uint32_t i = 1; i < chain->points.count; i++) {
        weft_Vec2 from = weft_vec2_add(origin, chain->points.items[i - 1]);
        weft_Vec2 to = weft_vec2_add(origin, chain->points.items[i]);
        if (to.x < view.x || from.x > view.x + view.width) continue;
        float bottom = fmaxf(view.y + view.height, fmaxf(from.y, to.y));
        weft_Vec2 column[] = {from, to, {to.x, bottom}, {from.x, bottom}};
        weft_draw_polygon(it.canvas, column, 4, it.paint->color, &soil);
        weft_Vec2 turf[] = {
            from, to, {to.x, to.y + GRASS_THICKNESS}, {from.x, from.y + GRASS_THICKNESS}};
        weft_draw_polygon(it.canvas, turf, 4, GRASS, &grass);
    }
}

static void paint_grip_system(paint_grip_Row it) {
    const weft_TargetJoint *joint = it.target_joint;
    if (!weft_alive(it.world, joint->a)) return;
    Pose pose = drawn_pose(it.canvas, joint->a, weft_LastPose_get(it.world, joint->a),
                           weft_Rotation_get(it.world, joint->a));
    weft_Vec2 anchor = placed(pose, joint->anchor_a);
    weft_Style style = {.layer = GRIP_LAYER};
    weft_draw_line(it.canvas, anchor, joint->anchor_b, 1.5f, GRIP, &style);
    weft_draw_circle(it.canvas, anchor, 3, GRIP, &style);
}
