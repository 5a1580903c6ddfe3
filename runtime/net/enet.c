/* A transport on ENet. */
#include <stdlib.h>

#include <enet/enet.h>

#include "quotas.h"
#include "transports.h"

enum { RELIABLE_CHANNEL, UNRELIABLE_CHANNEL, CHANNELS };
/* In milliseconds. The session's own timeouts come first. */
enum { SHORTEST_TIMEOUT = 12000, LONGEST_TIMEOUT = 20000, PARTING = 1000, PARTING_SLICE = 5 };
enum { PEERS = WEFTP_MOST_GUESTS + 4 * WEFTP_MOST_STRANGERS, GUESTS_PEERS = 8 };
enum { WAITING_FROM_A_GUEST = 16 * WEFT_LARGEST_PACKET };

typedef struct Enet {
    ENetHost *host;
    ENetAddress dialled;
    ENetPacket *packet;               /* of the last event */
    uint32_t links[PEERS], last_link; /* the first by peer; 0 for none */
} Enet;

static uint32_t *link_of(Enet *self, const ENetPeer *peer) {
    return &self->links[peer - self->host->peers];
}

static ENetPeer *peer_of(const Enet *self, uint32_t link) {
    for (size_t i = 0; i < self->host->peerCount; i++)
        if (self->links[i] == link) return &self->host->peers[i];
    return NULL;
}

/* ENet would take jitter for congestion, and drop the input that it is given. */
static void open_link(Enet *self, ENetPeer *peer) {
    if (!*link_of(self, peer)) *link_of(self, peer) = ++self->last_link;
    enet_peer_timeout(peer, 0, SHORTEST_TIMEOUT, LONGEST_TIMEOUT);
    enet_peer_throttle_configure(peer, ENET_PEER_PACKET_THROTTLE_INTERVAL,
                                 ENET_PEER_PACKET_THROTTLE_SCALE, 0);
}

static bool receive(void *state, weft_LinkEvent *event) {
    Enet *self = state;
    for (ENetEvent got;;) {
        enet_packet_destroy(self->packet);
        self->packet = NULL;
        if (enet_host_service(self->host, &got, 0) <= 0) return false;
        if (got.type == ENET_EVENT_TYPE_CONNECT) open_link(self, got.peer);
        *event = (weft_LinkEvent){WEFT_LINK_OPENED, .link = *link_of(self, got.peer)};
        if (got.type == ENET_EVENT_TYPE_RECEIVE) {
            self->packet = got.packet;
            *event = (weft_LinkEvent){WEFT_LINK_PACKET, event->link, got.packet->data,
                                      got.packet->dataLength};
        } else if (got.type == ENET_EVENT_TYPE_DISCONNECT) {
            event->kind = WEFT_LINK_CLOSED;
            *link_of(self, got.peer) = 0;
        }
        if (event->link) return true;
    }
}

static void send_packet(void *state, uint32_t link, const void *data, size_t size, bool reliable) {
    ENetPeer *peer = peer_of(state, link);
    enet_uint32 flags = reliable ? ENET_PACKET_FLAG_RELIABLE : ENET_PACKET_FLAG_UNRELIABLE_FRAGMENT;
    ENetPacket *packet = peer ? enet_packet_create(data, size, flags) : NULL;
    if (packet &&
        enet_peer_send(peer, reliable ? RELIABLE_CHANNEL : UNRELIABLE_CHANNEL, packet) < 0)
        enet_packet_destroy(packet);
}

static void flush(void *state) { enet_host_flush(((Enet *)state)->host); }

static void disconnect(void *state, uint32_t link) {
    ENetPeer *peer = peer_of(state, link);
    if (!peer) return;
    *link_of(state, peer) = 0;
    enet_peer_disconnect_later(peer, 0);
}

static void connect_again(void *state) {
    Enet *self = state;
    for (size_t i = 0; i < self->host->peerCount; i++) {
        enet_peer_reset(&self->host->peers[i]);
        self->links[i] = 0;
    }
    ENetPeer *peer = enet_host_connect(self->host, &self->dialled, CHANNELS, 0);
    if (peer) *link_of(self, peer) = ++self->last_link;
}

static bool is_parting(const Enet *self) {
    for (size_t i = 0; i < self->host->peerCount; i++) {
        ENetPeerState state = self->host->peers[i].state;
        if (state == ENET_PEER_STATE_DISCONNECT_LATER || state == ENET_PEER_STATE_DISCONNECTING)
            return true;
    }
    return false;
}

/* It waits a moment for its goodbyes to arrive. */
static void close_enet(void *state) {
    Enet *self = state;
    enet_uint32 start = enet_time_get();
    for (ENetEvent got; is_parting(self) && enet_time_get() - start < PARTING;)
        if (enet_host_service(self->host, &got, PARTING_SLICE) > 0) enet_packet_destroy(got.packet);
    enet_packet_destroy(self->packet);
    enet_host_destroy(self->host);
    enet_deinitialize();
    free(self);
}

static bool open_host(Enet *self, const weftp_Address *address, bool listens, weft_Error *error) {
    ENetAddress *place = &self->dialled;
    place->port = (enet_uint16)address->port;
    if (enet_address_set_host(place, address->host) != 0)
        return weft_error(error, "'%.100s' has no IPv4 address", address->host);
    self->host =
        enet_host_create(listens ? place : NULL, listens ? PEERS : GUESTS_PEERS, CHANNELS, 0, 0);
    if (!self->host && listens)
        return weft_error(
            error,
            "cannot host on %.100s:%d: the port is taken, or the address is not this machine's",
            address->host, address->port);
    if (!self->host) return weft_error(error, "cannot open a UDP socket");
    self->host->maximumPacketSize = WEFT_LARGEST_PACKET;
    if (listens) self->host->maximumWaitingData = WAITING_FROM_A_GUEST;
    return true;
}

static Enet *open_enet(const weftp_Address *address, bool listens, weft_Transport *transport,
                       weft_Error *error) {
    if (enet_initialize() != 0) {
        weft_error(error, "cannot start the system's networking");
        return NULL;
    }
    weft_error(error, "out of memory");
    Enet *self = calloc(1, sizeof *self);
    if (!self || !open_host(self, address, listens, error)) {
        free(self);
        enet_deinitialize();
        return NULL;
    }
    *transport =
        (weft_Transport){self, receive, send_packet, flush, disconnect, connect_again, close_enet};
    return self;
}

bool weftp_listen_enet(weftp_Address *address, weft_Transport *transport, weft_Error *error) {
    const Enet *self = open_enet(address, true, transport, error);
    if (!self) return false;
    address->port = self->host->address.port;
    /* As numbers, which is all that the door for web pages takes. */
    enet_address_get_host_ip(&self->dialled, address->host, sizeof address->host);
    return true;
}

bool weftp_dial_enet(const weftp_Address *address, weft_Transport *transport, weft_Error *error) {
    return open_enet(address, false, transport, error) != NULL;
}
