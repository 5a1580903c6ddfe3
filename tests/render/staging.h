/* A world of stage.yaml in a studio, whose systems do what a test asks for. */
#ifndef STAGING_H
#define STAGING_H

#include "picture.h"
#include "stage.h"
#include "stage/act_early.h"
#include "stage/act_late.h"

enum { RED = 0xff0000, GREEN = 0x00ff00, BLUE = 0x0000ff, WHITE = 0xffffff };
enum { WIDTH = 160, HEIGHT = 120 };

typedef enum Moment { BETWEEN_STEPS, IN_UPDATE, IN_LATE, MOMENTS } Moment;
typedef void Action(void);

static weft_World *world;
static Studio studio;
static Action *actions[MOMENTS];

static inline void act(Moment moment) {
    if (actions[moment]) actions[moment]();
    actions[moment] = NULL;
}

static void act_early_system(act_early_Row it) { (void)it, act(IN_UPDATE); }
static void act_late_system(act_late_Row it) { (void)it, act(IN_LATE); }

static inline void step(int count) {
    while (count--) weft_step(world, 1.0f / 60);
}

/* It takes a step, unless the moment is between steps. */
static inline void do_at(Moment moment, Action *action) {
    actions[moment] = action;
    if (moment == BETWEEN_STEPS)
        act(moment);
    else
        step(1);
}

static inline void start_over(void) {
    weft_world_destroy(world);
    world = stage_world_create(NULL);
    weft_Screen_mut(world)->size = (weft_Vec2){WIDTH, HEIGHT};
}

static inline uint32_t colour_at(int x, int y) {
    shoot(&studio, world, WIDTH, HEIGHT);
    return pixel(&studio, x, y);
}

/* The top left of what has that colour in a new picture; -1, -1 when nothing has. */
static inline weft_Vec2 find_colour(uint32_t colour) {
    shoot(&studio, world, WIDTH, HEIGHT);
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++)
            if (pixel(&studio, x, y) == colour) return (weft_Vec2){(float)x, (float)y};
    return (weft_Vec2){-1, -1};
}

static inline int set_up(void **state) {
    (void)state;
    start_over();
    open_studio(&studio);
    return 0;
}

static inline int tear_down(void **state) {
    (void)state;
    bool valid = weft_world_validate(world, NULL);
    close_studio(&studio);
    weft_world_destroy(world);
    world = NULL;
    return !valid;
}

#define ON_STAGE(test) cmocka_unit_test_setup_teardown(test, set_up, tear_down)

#endif
