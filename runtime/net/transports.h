/* The transports that come with Weft. Each opener is false, with the reason, when it cannot. */
#ifndef WEFTP_NET_TRANSPORTS_H
#define WEFTP_NET_TRANSPORTS_H

#include <weft/base.h>
#include <weft/net.h>

typedef struct weftp_Address {
    char host[256];
    int port;
} weftp_Address;

/* enet.c: UDP, between native programs. A port of 0 becomes the one that it got. */
bool weftp_listen_enet(weftp_Address *address, weft_Transport *transport, weft_Error *error);
bool weftp_dial_enet(const weftp_Address *address, weft_Transport *transport, weft_Error *error);

/* websocket.c: a native host's door for web pages. browser.c: a page's own side. */
bool weftp_listen_websocket(const weftp_Address *address, weft_Transport *transport,
                            weft_Error *error);
bool weftp_dial_from_browser(const char *url, weft_Transport *transport, weft_Error *error);

/* These take over what they are given, and close it when they fail, for lack of memory. */

/* pair.c: two of a host's, as one. */
bool weftp_pair_transports(weft_Transport *first, weft_Transport second);
/* bad_link.c: delays and loses what is sent. */
bool weftp_worsen_transport(weft_Transport *transport, double lag, double loss);

/* address.c: whichever of those a desc asks for and this build has. *port is a host's. */
bool weftp_open_transport(const weft_World *world, const weft_NetDesc *desc, bool hosts,
                          weft_Transport *transport, int *port, weft_Error *error);

#endif
