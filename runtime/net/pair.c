/* Two transports as one. The lowest bit of a link says whose it is. */
#include <stdlib.h>

#include "transports.h"

typedef struct Pair {
    weft_Transport sides[2];
    unsigned turn; /* so that a flood on one cannot keep the other waiting */
} Pair;

static bool receive(void *state, weft_LinkEvent *event) {
    Pair *pair = state;
    for (int tries = 0; tries < 2; tries++) {
        unsigned side = pair->turn++ % 2;
        if (!pair->sides[side].receive(pair->sides[side].state, event)) continue;
        event->link = event->link << 1 | side;
        return true;
    }
    return false;
}

static void send_packet(void *state, uint32_t link, const void *data, size_t size, bool reliable) {
    const weft_Transport *side = &((Pair *)state)->sides[link % 2];
    side->send(side->state, link >> 1, data, size, reliable);
}

static void disconnect(void *state, uint32_t link) {
    const weft_Transport *side = &((Pair *)state)->sides[link % 2];
    side->disconnect(side->state, link >> 1);
}

static void flush(void *state) {
    for (const weft_Transport *side = ((Pair *)state)->sides; side < ((Pair *)state)->sides + 2;
         side++)
        side->flush(side->state);
}

static void close_both(const weft_Transport sides[2]) {
    for (int i = 0; i < 2; i++) sides[i].close(sides[i].state);
}

static void close_pair(void *state) {
    close_both(((Pair *)state)->sides);
    free(state);
}

bool weftp_pair_transports(weft_Transport *first, weft_Transport second) {
    Pair sides = {{*first, second}, 0}, *pair = malloc(sizeof *pair);
    if (!pair) {
        close_both(sides.sides);
        return false;
    }
    *pair = sides;
    *first = (weft_Transport){pair, receive, send_packet, flush, disconnect, NULL, close_pair};
    return true;
}
