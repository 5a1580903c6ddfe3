#include <math.h>

#include "builder.h"

#define MIN_RADIUS 8.0f
#define MAX_RADIUS 12.0f
#define CELL (2 * MAX_RADIUS + 1)

/* Corners in order on a circle are convex. Each stays near its even place, so no side is tiny. */
static weft_PolygonCollider random_polygon(weft_Random *random) {
    weft_PolygonCollider polygon = {.points = {.count = 3 + weft_random_below(random, 6)}};
    float radius = weft_random_range(random, MIN_RADIUS, MAX_RADIUS);
    float first = weft_random_range(random, 0, 2 * WEFT_PI);
    float arc = 2 * WEFT_PI / (float)polygon.points.count;
    for (uint32_t i = 0; i < polygon.points.count; i++) {
        float place = (float)i + weft_random_range(random, -0.2f, 0.2f);
        polygon.points.items[i] = weft_vec2_polar(first + place * arc, radius);
    }
    return polygon;
}

Scene scene_polygons(weft_World *world, uint32_t count, uint64_t seed) {
    Builder builder = builder_start(world, ROUGH_MATERIAL, GRAVITY, seed);
    uint32_t columns = (uint32_t)ceilf(sqrtf(2 * (float)count + 1)), rows = count / columns + 1;
    for (uint32_t i = 0; i < count && builder.ok; i++) {
        uint32_t column = i % columns, row = i / columns;
        weft_Entity entity = builder_entity(&builder, ((float)column + 0.5f) * CELL,
                                            ((float)row + 0.5f) * CELL, true);
        builder.ok &=
            weft_PolygonCollider_set(world, entity, random_polygon(&builder.random)) != NULL;
    }
    return builder_enclose(&builder, 0, -CELL, (float)columns * CELL, (float)rows * CELL);
}
