/* The ground, and what stands on it. */
#include "shared.h"

#include "colony/reshape_ground.h"

Land land_of(const weft_World *world) {
    const Colony *colony = Colony_get(world);
    return (Land){ground_get(world), colony->width, colony->height};
}

bool is_taken(const weft_World *world, Spot cell) { return Cell_count(world, cell.x, cell.y) > 0; }

Spot hearth_of_plot(Spot cell) {
    return spot(cell.x - cell.x % PLOT_SIDE + PLOT_SIDE / 2,
                cell.y - cell.y % PLOT_SIDE + PLOT_SIDE / 2);
}

weft_Entity camp_of_plot(const weft_World *world, Spot cell) {
    Spot hearth = hearth_of_plot(cell);
    return Cell_find(world, hearth.x, hearth.y);
}

static void reshape_ground_system(reshape_ground_Row it) {
    Spot cell = it.event->spot;
    ground_mut(it.world)[cell.y * Colony_get(it.world)->width + cell.x] = it.event->terrain;
}
