/* A host's door for web pages, on libwebsockets. Each packet is one binary message. */
#include <stdlib.h>

#include <libwebsockets.h>

#include <weft/weft.h>

#include "base/bytes.h"
#include "base/clock.h"
#include "mailbox.h"
#include "quotas.h"
#include "transports.h"

enum { SOCKETS = WEFTP_MOST_GUESTS + 4 * WEFTP_MOST_STRANGERS, HANDSHAKE_SECONDS = 5 };
/* For a page that reads slowly: above the first, unreliable packets are dropped, and above the
 * second it is cut off. */
enum { CONGESTED_BYTES = 32 << 10, BLOCKED_BYTES = WEFTP_LARGEST_WORLD + (1 << 20) };
enum { SERVICES_IN_A_FLUSH = 64 };
static const double PARTING = 0.5, PARTING_SLICE = 0.005; /* seconds */

/* The library keeps one for each connection, zeroed. */
typedef struct Page {
    struct Page *next;
    struct lws *socket;
    uint32_t link;
    bool parting;
    weftp_Mailbox outgoing;
    weft_Bytes message; /* what has come of one */
} Page;

typedef struct Door {
    struct lws_context *context;
    Page *pages;
    uint32_t last_link;
    weftp_Mailbox incoming;
    bool was_busy;
} Door;

static void post(Door *door, weft_LinkEventKind kind, const Page *page, size_t size) {
    if (!page->parting)
        weftp_post(&door->incoming, (weft_LinkEvent){kind, page->link, page->message.data, size},
                   0);
}

static bool read_piece(Door *door, Page *page, const void *piece, size_t size) {
    weftp_Writer writer = {.bytes = &page->message};
    if (page->message.size + size > WEFT_LARGEST_PACKET) return false;
    weftp_put(&writer, piece, size);
    if (!lws_is_final_fragment(page->socket) || lws_remaining_packet_payload(page->socket))
        return !writer.failed;
    post(door, WEFT_LINK_PACKET, page, page->message.size);
    page->message.size = 0;
    return !writer.failed;
}

/* The library takes one message each time that it asks. */
static bool write_next(Page *page) {
    weft_LinkEvent letter;
    if (!weftp_take_letter(&page->outgoing, &letter)) {
        if (page->parting) lws_close_reason(page->socket, LWS_CLOSE_STATUS_NORMAL, NULL, 0);
        return !page->parting;
    }
    if (page->outgoing.first || page->parting) lws_callback_on_writable(page->socket);
    return lws_write(page->socket, (unsigned char *)letter.data, letter.size, LWS_WRITE_BINARY) >=
           0;
}

static void forget(Door *door, Page *page) {
    Page **place = &door->pages;
    while (*place && *place != page) place = &(*place)->next;
    if (!*place) return;
    *place = page->next;
    post(door, WEFT_LINK_CLOSED, page, 0);
    weftp_empty_mailbox(&page->outgoing);
    weft_bytes_free(&page->message);
}

/* Anything but 0 closes the connection. */
static int handle(struct lws *socket, enum lws_callback_reasons reason, void *user, void *data,
                  size_t size) {
    Door *door = lws_context_user(lws_get_context(socket));
    Page *page = user;
    door->was_busy = true;
    switch (reason) {
    case LWS_CALLBACK_ESTABLISHED:
        *page = (Page){door->pages, socket, .link = ++door->last_link};
        door->pages = page;
        post(door, WEFT_LINK_OPENED, page, 0);
        return 0;
    case LWS_CALLBACK_RECEIVE: return read_piece(door, page, data, size) ? 0 : -1;
    case LWS_CALLBACK_SERVER_WRITEABLE: return write_next(page) ? 0 : -1;
    case LWS_CALLBACK_CLOSED: forget(door, page); return 0;
    case LWS_CALLBACK_HTTP: return -1; /* it serves no files */
    default: return 0;
    }
}

/* A negative timeout is the library's way to say "do not wait". */
static bool serve(Door *door) {
    door->was_busy = false;
    lws_service(door->context, -1);
    return door->was_busy;
}

static bool receive(void *state, weft_LinkEvent *event) {
    Door *door = state;
    if (!door->incoming.first) serve(door);
    return weftp_take_letter(&door->incoming, event);
}

static Page *find_page(const Door *door, uint32_t link) {
    Page *page = door->pages;
    while (page && (page->link != link || page->parting)) page = page->next;
    return page;
}

static void send_packet(void *state, uint32_t link, const void *data, size_t size, bool reliable) {
    Page *page = find_page(state, link);
    if (!page || (!reliable && page->outgoing.bytes > CONGESTED_BYTES)) return;
    if (page->outgoing.bytes > BLOCKED_BYTES ||
        !weftp_post(&page->outgoing, (weft_LinkEvent){.data = data, .size = size}, LWS_PRE))
        lws_set_timeout(page->socket, PENDING_TIMEOUT_USER_OK, LWS_TO_KILL_ASYNC);
    lws_callback_on_writable(page->socket);
}

static void flush(void *state) {
    for (int i = 0; i < SERVICES_IN_A_FLUSH && serve(state); i++) continue;
}

static void disconnect(void *state, uint32_t link) {
    Page *page = find_page(state, link);
    if (!page) return;
    page->parting = true;
    lws_set_timeout(page->socket, PENDING_TIMEOUT_USER_OK, HANDSHAKE_SECONDS);
    lws_callback_on_writable(page->socket);
}

static void close_door(void *state) {
    Door *door = state;
    for (double end = weft_clock() + PARTING; door->pages && weft_clock() < end;)
        if (!serve(door)) weftp_sleep_seconds(PARTING_SLICE);
    lws_context_destroy(door->context);
    weftp_empty_mailbox(&door->incoming);
    free(door);
}

bool weftp_listen_websocket(const weftp_Address *address, weft_Transport *transport,
                            weft_Error *error) {
    static const struct lws_protocols protocols[] = {
        {.name = "weft", .callback = handle, .per_session_data_size = sizeof(Page)},
        {.name = NULL}};
    Door *door = calloc(1, sizeof *door);
    if (!door) return weft_error(error, "out of memory");
    const struct lws_context_creation_info info = {
        .port = address->port,
        .iface = address->host,
        .protocols = protocols,
        .gid = -1,
        .uid = -1,
        .options = LWS_SERVER_OPTION_DISABLE_IPV6 | LWS_SERVER_OPTION_FAIL_UPON_UNABLE_TO_BIND,
        .user = door,
        .fd_limit_per_thread = SOCKETS,
        .timeout_secs = HANDSHAKE_SECONDS,
        .timeout_secs_ah_idle = HANDSHAKE_SECONDS};
    lws_set_log_level(0, NULL);
    door->context = lws_create_context(&info);
    if (!door->context) {
        free(door);
        return weft_error(error, "TCP port %d is taken", address->port);
    }
    *transport = (weft_Transport){door, receive, send_packet, flush, disconnect, NULL, close_door};
    return true;
}
