/* Collision layers, as a matrix of bits. It is symmetric, and fixed for the life of a world. */
#ifndef WEFTP_LAYERS_H
#define WEFTP_LAYERS_H

#include "constants.h"
#include "weft_physics.h"

/* Below MAX_LAYERS. The default layer is 0, and stands in for any that is unknown. */
uint8_t weftp_layer_index(const weft_World *world, weft_Layer layer);
/* Fails the world if its schema has too many layers. */
void weftp_build_layer_masks(const weft_World *world, uint64_t masks[MAX_LAYERS]);

#endif
