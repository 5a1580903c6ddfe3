/* A network in memory, with a clock of its own. Endpoint 0 is the host's, and links have the same
 * number at both ends. */
#ifndef SIMULATED_NET_H
#define SIMULATED_NET_H

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include <weft/net.h>
#include <weft/weft.h>

#include "base/array.h"

enum { ENDPOINTS = 24, MOST_LINKS = 256 };

/* One guest's way to the host and back. Times are seconds, each way. */
typedef struct Conditions {
    double lag, jitter, loss, repeats;
    double outage_from, outage_until;
} Conditions;

typedef struct Flight {
    double due;
    weft_LinkEvent event;
} Flight;

typedef struct Endpoint {
    struct Net *net;
    Conditions conditions;
    bool is_dead;                /* it hears nothing and says nothing, not even goodbye */
    WEFTP_ARRAY(Flight) flights; /* towards it, by when they are due */
    void *taken;
} Endpoint;

typedef struct Net {
    double now;
    weft_Random dice;
    Endpoint endpoints[ENDPOINTS];
    uint32_t link_count;
    struct {
        int guest;
        bool hung_up[2];        /* by the host, and by the guest */
        double reliable_due[2]; /* of the last that each has sent */
    } links[MOST_LINKS];
} Net;

static inline bool chance(Net *net, double share) { return weft_random_float(&net->dice) < share; }

static inline void launch(Endpoint *to, double due, weft_LinkEvent event) {
    if (event.size) event.data = memcpy(malloc(event.size), event.data, event.size);
    if (!WEFTP_RESERVE(NULL, to->flights, to->flights.count + 1)) abort();
    size_t at = to->flights.count++;
    for (; at && to->flights.items[at - 1].due > due; at--)
        to->flights.items[at] = to->flights.items[at - 1];
    to->flights.items[at] = (Flight){due, event};
}

static inline bool is_lost(Net *net, const Conditions *way, double time) {
    return (time >= way->outage_from && time < way->outage_until) || chance(net, way->loss);
}

/* Gives when it arrives. */
static inline double carry(Endpoint *from, weft_LinkEvent event, bool reliable, double time) {
    Net *net = from->net;
    int side = from != net->endpoints;
    Endpoint *guest = &net->endpoints[net->links[event.link].guest];
    Endpoint *to = side ? net->endpoints : guest;
    const Conditions *way = &guest->conditions;
    if (from->is_dead) return time;
    while (reliable && is_lost(net, way, time)) time += 2 * way->lag + 0.05;
    if (!reliable && is_lost(net, way, time)) return time;
    double due = time + way->lag + way->jitter * weft_random_float(&net->dice);
    double *last = &net->links[event.link].reliable_due[side];
    if (reliable) due = *last = fmax(due, *last);
    launch(to, due, event);
    if (!reliable && chance(net, way->repeats))
        launch(to, due + 0.3 * weft_random_float(&net->dice), event);
    return due;
}

static inline bool receive_flight(void *state, weft_LinkEvent *event) {
    Endpoint *self = state;
    int side = self != self->net->endpoints;
    for (;;) {
        free(self->taken);
        self->taken = NULL;
        if (!self->flights.count || self->flights.items[0].due > self->net->now) return false;
        *event = self->flights.items[0].event;
        self->taken = event->size ? (void *)event->data : NULL;
        memmove(self->flights.items, self->flights.items + 1,
                --self->flights.count * sizeof(Flight));
        if (!self->net->links[event->link].hung_up[side]) return true;
    }
}

static inline void send_flight(void *state, uint32_t link, const void *data, size_t size,
                               bool reliable) {
    Endpoint *self = state;
    if (!self->net->links[link].hung_up[self != self->net->endpoints])
        carry(self, (weft_LinkEvent){WEFT_LINK_PACKET, link, data, size}, reliable, self->net->now);
}

static inline void hang_up(void *state, uint32_t link) {
    Endpoint *self = state;
    carry(self, (weft_LinkEvent){WEFT_LINK_CLOSED, .link = link}, true, self->net->now);
    self->net->links[link].hung_up[self != self->net->endpoints] = true;
}

static inline void dial(void *state) {
    Endpoint *self = state;
    Net *net = self->net;
    uint32_t link = ++net->link_count;
    if (link == MOST_LINKS) abort();
    net->links[link].guest = (int)(self - net->endpoints);
    weft_LinkEvent opened = {WEFT_LINK_OPENED, .link = link};
    carry(net->endpoints, opened, true, carry(self, opened, true, net->now));
}

static inline void close_nothing(void *state) { (void)state; }

static inline weft_Transport transport_of(Net *net, int endpoint) {
    net->endpoints[endpoint].net = net->endpoints[0].net = net;
    return (weft_Transport){
        &net->endpoints[endpoint], receive_flight, send_flight, NULL, hang_up, dial, close_nothing};
}

static inline void free_net(Net *net) {
    for (Endpoint *each = net->endpoints; each < net->endpoints + ENDPOINTS; each++) {
        for (size_t i = 0; i < each->flights.count; i++)
            if (each->flights.items[i].event.size) free((void *)each->flights.items[i].event.data);
        free(each->flights.items);
        free(each->taken);
    }
}

/* Stands in for the system's random bytes. */
static inline bool counted_bytes(void *bytes, size_t size) {
    static weft_Random dice = {1};
    for (size_t i = 0; i < size; i++) ((uint8_t *)bytes)[i] = (uint8_t)weft_random_u64(&dice);
    return true;
}

#endif
