/* Running one system, for a game's tests. */
#include "core/core.h"

/* For a bare name the root's system wins, and a standard one loses. */
static uint32_t find_system(const weft_Schema *schema, const char *text) {
    const char *dot = strrchr(text, '.'), *name = dot ? dot + 1 : text;
    uint32_t found = WEFTP_NONE;
    for (uint32_t index = 0; index < schema->phase_starts[WEFT_PHASE_DRAW]; index++) {
        const weft_System *system = &schema->systems[index];
        if (strcmp(system->name, name) != 0) continue;
        if (dot ? strlen(system->module) == (size_t)(dot - text) &&
                      strncmp(system->module, text, (size_t)(dot - text)) == 0
                : found == WEFTP_NONE || strcmp(schema->systems[found].module, "weft") == 0 ||
                      strcmp(system->module, schema->name) == 0)
            found = index;
    }
    return found;
}

bool weft_run_system(weft_World *world, const char *name, float dt) {
    uint32_t index = find_system(world->schema, name);
    return index != WEFTP_NONE && weftp_run_by_hand(world, index, dt);
}
