// Stamps all of a world as written, so that a snapshot, a restore or a hash skips nothing.
#pragma once

#include <weft/weft.h>

inline void touch_everything(weft_World *world) {
#ifndef OLD
    for (uint32_t page = 0; page < world->page_count; page++)
        world->pages[page].edited = world->clock;
    for (uint32_t id = 0; id < world->schema->store_count; id++)
        world->array_tracking[id].stamps.written = world->clock;
    for (uint32_t index = 0; index < world->record_count; index += WEFTP_RECORD_BLOCK)
        weftp_edit_record(world, index);
#endif
}
