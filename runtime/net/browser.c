/* A web page's transport: the browser's own WebSocket. */
#include <stdio.h>
#include <stdlib.h>

#include <emscripten.h>

#include "transports.h"

/* Above this many bytes that have yet to leave, unreliable packets are dropped. */
enum { CONGESTED_BYTES = 32 << 10 };

typedef struct Browser {
    char url[512];
    uint32_t link;
    char packet[WEFT_LARGEST_PACKET];
} Browser;

/* clang-format off */
EM_JS(void, weftp_hang_up, (void), {
    const line = Module.weftLine;
    if (line && line.socket) line.socket.close();
    Module.weftLine = null;
})

/* Each attempt has a queue of its own: -1 for the opening, -2 for the end, and else a packet. */
EM_JS(void, weftp_dial, (const char *url), {
    const line = Module.weftLine = {events: []};
    try {
        line.socket = new WebSocket(UTF8ToString(url));
    } catch (error) {
        line.events.push(-2);
        return;
    }
    line.socket.binaryType = "arraybuffer";
    line.socket.onopen = () => line.events.push(-1);
    line.socket.onclose = () => line.events.push(-2);
    line.socket.onmessage = message => line.events.push(new Uint8Array(message.data));
})

/* A packet's size, one of those two, or -3 for nothing. */
EM_JS(int, weftp_take_from_line, (char *packet, int room), {
    const line = Module.weftLine;
    if (!line || !line.events.length) return -3;
    const event = line.events.shift();
    if (typeof event == "number") return event;
    if (event.length > room) return 0;
    HEAPU8.set(event, packet);
    return event.length;
})

EM_JS(void, weftp_put_on_line, (const void *data, int size, int most_waiting), {
    const socket = Module.weftLine && Module.weftLine.socket;
    if (socket && socket.readyState == WebSocket.OPEN && socket.bufferedAmount <= most_waiting)
        socket.send(HEAPU8.slice(data, data + size));
})
/* clang-format on */

static bool receive(void *state, weft_LinkEvent *event) {
    Browser *self = state;
    int size = weftp_take_from_line(self->packet, sizeof self->packet);
    weft_LinkEventKind kind = size == -1   ? WEFT_LINK_OPENED
                              : size == -2 ? WEFT_LINK_CLOSED
                                           : WEFT_LINK_PACKET;
    *event = (weft_LinkEvent){kind, self->link, self->packet, size > 0 ? (size_t)size : 0};
    return size != -3;
}

static void send_packet(void *state, uint32_t link, const void *data, size_t size, bool reliable) {
    if (link == ((Browser *)state)->link)
        weftp_put_on_line(data, (int)size, reliable ? INT32_MAX : CONGESTED_BYTES);
}

static void disconnect(void *state, uint32_t link) {
    if (link == ((Browser *)state)->link) weftp_hang_up();
}

static void connect_again(void *state) {
    Browser *self = state;
    self->link++;
    weftp_hang_up();
    weftp_dial(self->url);
}

static void close_browser(void *state) {
    weftp_hang_up();
    free(state);
}

bool weftp_dial_from_browser(const char *url, weft_Transport *transport, weft_Error *error) {
    Browser *self = calloc(1, sizeof *self);
    if (!self) return weft_error(error, "out of memory");
    snprintf(self->url, sizeof self->url, "%s", url);
    *transport = (weft_Transport){self,       receive,       send_packet,  NULL,
                                  disconnect, connect_again, close_browser};
    return true;
}
