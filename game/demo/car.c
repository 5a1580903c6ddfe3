/* A car on rolling hills. */
#include "attractions.h"
#include "playground/drive_car.h"

enum { CHAINS = 3, SEGMENTS = 200, SEGMENT_WIDTH = 20 };
enum { ROAD_LENGTH = CHAINS * SEGMENTS * SEGMENT_WIDTH, START = 400, WALL_HEIGHT = 2000 };
enum { STACK_SPACING = 1500, STACK_HEIGHT = 5 };

/* Of each wheel. The speed is in radians a second. */
#define TOP_SPEED 36.0f
#define ENGINE_TORQUE 60000.0f
#define IDLE_TORQUE 15000.0f
/* A car that leans more than this many radians is turned back, so that it never stays on its roof.
 */
#define MOST_LEAN 0.7f
#define RIGHTING_TORQUE 400000.0f

/* The road is level at both ends. */
static float road_y(float x) {
    float from_ends = fminf(x, ROAD_LENGTH - x) - START;
    float hilliness = fminf(fmaxf(from_ends / 600, 0), 1);
    return hilliness * (70 * weft_sin(x / 310) + 24 * weft_sin(x / 127));
}

static bool add_road(weft_World *world, int first_segment) {
    weft_ChainCollider *chain =
        weft_ChainCollider_mut(world, weft_spawn_prefab(world, Ground_prefab));
    if (!chain) return false;
    chain->points.count = SEGMENTS + 1;
    for (int i = 0; i <= SEGMENTS; i++) {
        float x = (float)((first_segment + i) * SEGMENT_WIDTH);
        chain->points.items[i] = weft_vec2(x, road_y(x));
    }
    return true;
}

static bool add_stack(weft_World *world, float x) {
    for (int row = 0; row < STACK_HEIGHT; row++) {
        weft_Vec2 at = {x, road_y(x) - 11 - 17 * (float)row};
        if (weft_is_null(weft_spawn_at(world, Parcel_prefab, at))) return false;
    }
    return true;
}

static bool add_camera(weft_World *world, weft_Vec2 at) {
    weft_Entity entity = weft_spawn(world);
    weft_Camera *camera = weft_Camera_add(world, entity);
    if (!camera) return false;
    camera->lag = 0.15f;
    camera->offset.y = -60;
    Playground_mut(world)->camera = entity;
    return weft_place(world, entity, weft_vec2_add(at, camera->offset));
}

bool build_car(weft_World *world) {
    for (int i = 0; i < CHAINS; i++)
        if (!add_road(world, i * SEGMENTS)) return false;
    for (int x = STACK_SPACING; x < ROAD_LENGTH; x += STACK_SPACING)
        if (!add_stack(world, (float)x)) return false;
    weft_Vec2 start = {START, -44};
    return add_wall(world,
                    (weft_Rect){-SCREEN_WIDTH, -WALL_HEIGHT, SCREEN_WIDTH, 2 * WALL_HEIGHT}) &&
           add_wall(world, (weft_Rect){ROAD_LENGTH, -WALL_HEIGHT, SCREEN_WIDTH, 2 * WALL_HEIGHT}) &&
           !weft_is_null(weft_spawn_at(world, Car_prefab, start)) && add_camera(world, start);
}

static void turn_wheel(weft_World *world, weft_Entity axle, float throttle) {
    weft_WheelJoint *joint = weft_WheelJoint_mut(world, axle);
    if (!joint) return;
    joint->motor_speed = throttle * TOP_SPEED;
    joint->max_torque = throttle != 0 ? ENGINE_TORQUE : IDLE_TORQUE;
}

static void keep_upright(drive_car_Row it) {
    float lean = remainderf(it.rotation->angle, 2 * WEFT_PI);
    float excess = fabsf(lean) - MOST_LEAN;
    if (excess > 0) it.force->torque -= copysignf(RIGHTING_TORQUE * excess, lean);
}

/* A camera that followed a dragged car would carry the pointer along, and so the car, for ever. */
static void aim_camera(drive_car_Row it) {
    weft_Camera *camera = weft_Camera_mut(it.world, it.playground->camera);
    bool dragging = weft_alive(it.world, it.playground->grip);
    if (camera) camera->target = dragging ? weft_null_entity() : it.entity;
}

static void drive_car_system(drive_car_Row it) {
    Driver *driver = it.driver;
    float throttle = weft_axis(it.input, 0, axis_throttle);
    if (throttle != 0) driver->cruise = 0;
    if (it.position->x < START) driver->cruise = fabsf(driver->cruise);
    if (it.position->x > ROAD_LENGTH - START) driver->cruise = -fabsf(driver->cruise);
    turn_wheel(it.world, driver->rear, throttle + driver->cruise);
    turn_wheel(it.world, driver->front, throttle + driver->cruise);
    keep_upright(it);
    aim_camera(it);
}
