/* Which player this machine is. */
#include "local.h"

typedef struct Seat {
    bool online;
    int player;
} Seat;

static const char KEY = 0;

bool weftp_set_local_player(weft_World *world, bool online, int player) {
    if (!online && !weft_find_scratch(world, &KEY)) return true;
    Seat *seat = weft_scratch(world, &KEY, sizeof *seat, NULL);
    if (seat) *seat = (Seat){online, online ? player : 0};
    return seat != NULL;
}

bool weftp_is_online(const weft_World *world, int *player) {
    const Seat *seat = weft_find_scratch(world, &KEY);
    *player = seat ? seat->player : 0;
    return seat && seat->online;
}

int weft_local_player(const weft_World *world) {
    const weft_System *system = weftp_running(world);
    int player = 0;
    if (system && !system->local)
        weft_fail(world,
                  "system '%s' is part of the simulation, and asked for weft_local_player, which "
                  "differs between machines",
                  system->name);
    else
        weftp_is_online(world, &player);
    return player;
}
