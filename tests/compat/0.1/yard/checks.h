#ifndef CHECKS_H
#define CHECKS_H

#include "check.h"
#include "yard.h"

#define STEP (1.0f / 60)

static inline void run(weft_World *world, int steps) {
    while (steps--) weft_step(world, STEP);
}

static inline weft_Entity place(weft_World *world, weft_Prefab prefab, float x, float y) {
    return weft_spawn_at(world, prefab, (weft_Vec2){x, y});
}

/* Half a pixel leaves room for a better solver. */
static inline bool is_at(const weft_World *world, weft_Entity entity, float x, float y) {
    const weft_Position *position = weft_Position_get(world, entity);
    return position && within(position->x, x, 0.5) && within(position->y, y, 0.5);
}

/* Gives each check a new world. The list ends with NULL. */
typedef void Check(weft_World *world);
void run_checks(Check *const *checks);

void check_space(void);
void check_physics(void);
void check_maps(void);
void check_cellar(const weft_World *world, weft_Entity level);

void make_fixtures(void);
void continue_save(const char *path);
void continue_recording(const char *path);

#endif
