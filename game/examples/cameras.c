/* Split screen: two cameras follow two runners, with bounds, zoom, shake and parallax. */
#include "cameras.h"
#include "cameras/label_view.h"
#include "cameras/rumble.h"
#include "cameras/run_in_circles.h"
#include "cameras/set_up.h"

static void follow_new_runner(weft_World *world, weft_Entity view, float rate) {
    weft_Entity runner = Runner_spawn(world);
    weft_Spin_set(world, runner, (weft_Spin){rate});
    weft_Camera *camera = weft_Camera_mut(world, view);
    if (camera) camera->target = runner;
}

static void set_up_system(set_up_Row it) {
    follow_new_runner(it.world, LeftView_spawn(it.world), 0.6f);
    follow_new_runner(it.world, RightView_spawn(it.world), -0.4f);
    weft_Random random = weft_random(it.world, weft_null_entity(), 0);
    for (int i = 0; i < 500; i++) {
        weft_Position place;
        place.x = weft_random_range(&random, -500, 500);
        place.y = weft_random_range(&random, -500, 500);
        weft_Position_set(it.world, i % 5 ? Star_spawn(it.world) : Post_spawn(it.world), place);
    }
}

static void run_in_circles_system(run_in_circles_Row it) {
    it.rotation->angle += it.spin->rate * it.dt;
    it.position->x = 400 * weft_cos(it.rotation->angle);
    it.position->y = 400 * weft_sin(it.rotation->angle);
}

static void rumble_system(rumble_Row it) {
    if (weft_step_count(it.world) % 240 == 239)
        weft_Shake_emit(it.outbox, (weft_Shake){.amount = 12});
}

/* A draw system runs once for each camera. */
static void label_view_system(label_view_Row it) {
    weft_draw_textf(it.canvas, (weft_Vec2){12, 8}, (weft_Color){255, 255, 255, 255},
                    &(weft_Style){.space = WEFT_SPACE_VIEW, .layer = 10, .size = 20}, "Zoom ×%g",
                    (double)weft_canvas_view(it.canvas)->zoom);
}

int main(int argc, char **argv) {
    weft_AppDesc app = {.title = "Cameras", .create = cameras_world_create};
    return weft_app_run(&app, argc, argv);
}
