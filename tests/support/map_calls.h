/* Calls all that reads or changes a level, for a map or a world that may be damaged. */
#ifndef MAP_CALLS_H
#define MAP_CALLS_H

#include "atlas.h"

/* Gives a sum of what it read, so that none of that can be left out. */
static inline size_t use_level(weft_World *world, weft_Entity level) {
    size_t sum = strlen(weft_properties_of_map(world, level).class_name);
    int turns = 0;
    for (weft_map_objects_Iter it = weft_map_objects_iter(world); weft_map_objects_next(&it);) {
        weft_Properties own = weft_properties_of_object(world, it.entity);
        for (uint32_t i = 0; i < own.count && i < 8; i++)
            sum += strlen(weft_property_text(own, weft_property_name(own, i), ""));
    }
    for (weft_map_colliders_Iter it = weft_map_colliders_iter(world);
         turns < 4 && weft_map_colliders_next(&it); turns++) {
        weft_TileHit hit;
        if (!weft_tile_behind(world, it.entity, weft_vec2(9, 9), &hit)) continue;
        sum += weft_properties_of_tile(world, level, hit.tile).count;
        sum += weft_set_tile(world, level, hit.layer, hit.x, hit.y, (uint32_t)turns);
        sum += weft_tile_of_class(world, level, "Grunt");
    }
    return sum;
}

#endif
