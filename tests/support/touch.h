/* Stamps all of a world as written, so that no cache of it may skip anything. */
#ifndef TOUCH_H
#define TOUCH_H

#include <weft/internal/storage.h>

static inline void touch_everything(weft_World *world) {
    for (uint32_t page = 0; page < world->page_count; page++)
        world->pages[page].edited = world->clock;
    for (uint32_t id = 0; id < world->schema->store_count; id++)
        world->array_tracking[id].stamps.written = world->clock;
    for (uint32_t index = 0; index < world->record_count; index += WEFTP_RECORD_BLOCK)
        weftp_edit_record(world, index);
}

#endif
