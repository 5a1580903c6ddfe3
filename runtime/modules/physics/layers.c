/* Turning the rules of a schema's layers into masks. */
#include "layers.h"

#include <weft/module.h>

#include "ids.h"

uint8_t weftp_layer_index(const weft_World *world, weft_Layer layer) {
    int index = layer ? weft_names_index(weft_layer_names(world), layer) : 0;
    return (uint8_t)(index > 0 && index < MAX_LAYERS ? index : 0);
}

uint64_t weft_layer_mask(const weft_World *world, uint32_t layer) {
    return (uint64_t)1 << weftp_layer_index(world, layer);
}

static uint64_t mask_of(const weft_World *world, const weft_Layer *layers, uint32_t count) {
    uint64_t mask = 0;
    for (uint32_t i = 0; i < count; i++) mask |= weft_layer_mask(world, layers[i]);
    return mask;
}

void weftp_build_layer_masks(const weft_World *world, uint64_t masks[MAX_LAYERS]) {
    const weft_Names *names = weft_layer_names(world);
    if (names->count > MAX_LAYERS)
        weft_fail(world, "the schema has %u layers, and physics allows %d, `default` included",
                  (unsigned)names->count, MAX_LAYERS);
    memset(masks, 0xff, MAX_LAYERS * sizeof *masks);
    for (uint32_t layer = 0; layer < names->count && layer < MAX_LAYERS; layer++) {
        const weft_LayerRule *rule = weft_layer_entry(world, names->items[layer].id);
        uint64_t forbidden = mask_of(world, rule->ignores.items, rule->ignores.count);
        if (rule->only.count) forbidden |= ~mask_of(world, rule->only.items, rule->only.count);
        masks[layer] &= ~forbidden;
        EACH_BIT (other, forbidden) masks[other] &= ~weftp_bit(layer);
    }
}
