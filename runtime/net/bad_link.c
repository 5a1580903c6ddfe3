/* A bad link, simulated on what one process sends. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include <weft/weft.h>

#include "base/array.h"
#include "transports.h"

/* A reliable packet that is lost is sent again after a round trip and this many seconds. */
static const double RESEND_PAUSE = 0.03;
enum { MOST_RESENDS = 8 };

typedef struct Delayed {
    double due;
    uint32_t link;
    bool reliable;
    char *data; /* NULL for the link's end */
    size_t size;
} Delayed;

typedef struct BadLink {
    weft_Transport real;
    double lag, loss;
    weft_Random dice;
    WEFTP_ARRAY(Delayed) queue; /* in the order in which they were sent */
} BadLink;

static bool receive(void *state, weft_LinkEvent *event) {
    const weft_Transport *real = &((BadLink *)state)->real;
    return real->receive(real->state, event);
}

static void delay(BadLink *self, Delayed item) {
    item.due = weft_clock() + self->lag;
    for (int i = 0; i < MOST_RESENDS && weft_random_float(&self->dice) < self->loss; i++) {
        if (!item.reliable) {
            free(item.data);
            return;
        }
        item.due += 2 * self->lag + RESEND_PAUSE;
    }
    for (size_t i = 0; item.reliable && i < self->queue.count; i++)
        if (self->queue.items[i].reliable && self->queue.items[i].link == item.link)
            item.due = fmax(item.due, self->queue.items[i].due);
    if (!WEFTP_PUSH(NULL, self->queue, item)) free(item.data);
}

static void send_packet(void *state, uint32_t link, const void *data, size_t size, bool reliable) {
    char *copy = malloc(size);
    if (copy) delay(state, (Delayed){0, link, reliable, memcpy(copy, data, size), size});
}

static void disconnect(void *state, uint32_t link) {
    delay(state, (Delayed){.link = link, .reliable = true});
}

static void release(BadLink *self, double now) {
    const weft_Transport *real = &self->real;
    size_t kept = 0;
    for (size_t i = 0; i < self->queue.count; i++) {
        Delayed item = self->queue.items[i];
        if (item.due > now) {
            self->queue.items[kept++] = item;
            continue;
        }
        if (item.data)
            real->send(real->state, item.link, item.data, item.size, item.reliable);
        else
            real->disconnect(real->state, item.link);
        free(item.data);
    }
    self->queue.count = kept;
    if (real->flush) real->flush(real->state);
}

static void flush(void *state) { release(state, weft_clock()); }

static void connect_again(void *state) {
    const weft_Transport *real = &((BadLink *)state)->real;
    real->connect(real->state);
}

static void close_link(void *state) {
    BadLink *self = state;
    release(self, INFINITY);
    self->real.close(self->real.state);
    free(self->queue.items);
    free(self);
}

bool weftp_worsen_transport(weft_Transport *transport, double lag, double loss) {
    BadLink *self = malloc(sizeof *self);
    if (!self) {
        transport->close(transport->state);
        return false;
    }
    *self = (BadLink){*transport, lag, loss, .dice = {(uint64_t)(weft_clock() * 1e6)}};
    *transport =
        (weft_Transport){self, receive, send_packet, flush, disconnect, connect_again, close_link};
    return true;
}
