/* Random numbers for a handler, which may have two events for one entity. */
#include "core/core.h"

/* An event's place in its queue is saved state, and no two of one step share it. */
weft_Random weft_random_for_event(const weft_World *world, const void *event, uint64_t stream) {
    const weft_System *system = weftp_running(world);
    weft_Random random = weft_random(world, weft_null_entity(), stream);
    if (!system || !system->handles) {
        weft_fail(world, "weft_random_for_event was called outside a handler");
        return random;
    }
    const weft_Type *type = weftp_store(world, system->handles)->type;
    uintptr_t offset = (uintptr_t)event - (uintptr_t)weftp_activity(world, system)->events;
    if (offset >= weftp_activity(world, system)->event_count * type->size) {
        weft_fail(world, "system '%s' gave weft_random_for_event a copy of it.event", system->name);
        return random;
    }
    uint64_t kind = 0;
    for (const char *letter = type->name; *letter; letter++) kind = kind * 131 + (uint8_t)*letter;
    random.state = weft_mix(weft_mix(random.state + kind) + offset / type->size);
    return random;
}
