/* From the address in a desc to a transport. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <weft/world.h>

#include "transports.h"

#ifndef WEFTP_IN_BROWSER
static bool parse(const char *text, bool hosts, weftp_Address *address, weft_Error *error) {
    const char *colon = strrchr(text, ':'), *digits = colon ? colon + 1 : text;
    size_t length = colon ? (size_t)(colon - text) : 0, figures = strspn(digits, "0123456789");
    long port = figures && figures <= 5 && !digits[figures] ? strtol(digits, NULL, 10) : -1;
    if (port < !hosts || port > UINT16_MAX || (!length && (colon || !hosts)) ||
        length >= sizeof address->host)
        return weft_error(error, "'%.100s' is not %s, with a port up to 65535", text,
                          hosts ? "[ADDRESS:]PORT" : "ADDRESS:PORT");
    snprintf(address->host, sizeof address->host, "%.*s", colon ? (int)length : 9,
             colon ? text : "127.0.0.1");
    address->port = (int)port;
    return true;
}
#endif

static bool open_address(const weft_World *world, const char *text, bool hosts,
                         weft_Transport *transport, int *port, weft_Error *error) {
    (void)world, (void)port;
#ifdef WEFTP_IN_BROWSER
    char url[512];
    (void)hosts;
    snprintf(url, sizeof url, "%s%s", strstr(text, "://") ? "" : "ws://", text);
    return weftp_dial_from_browser(url, transport, error);
#else
    weftp_Address address;
    if (!parse(text, hosts, &address, error)) return false;
    if (!hosts) return weftp_dial_enet(&address, transport, error);
    if (!weftp_listen_enet(&address, transport, error)) return false;
    *port = address.port;
#ifdef WEFTP_WITH_WEBSOCKETS
    weft_Transport pages;
    weft_Error cause;
    if (!weftp_listen_websocket(&address, &pages, &cause))
        weft_warn(world, "web pages cannot join: %s", cause.message);
    else if (!weftp_pair_transports(transport, pages))
        return weft_error(error, "out of memory");
#endif
    return true;
#endif
}

bool weftp_open_transport(const weft_World *world, const weft_NetDesc *desc, bool hosts,
                          weft_Transport *transport, int *port, weft_Error *error) {
#ifdef WEFTP_IN_BROWSER
    if (hosts) {
        if (desc->transport) desc->transport->close(desc->transport->state);
        return weft_error(error, "a web page can join a match, but not host one");
    }
#endif
    if (desc->transport)
        *transport = *desc->transport;
    else if (!open_address(world, desc->address ? desc->address : "", hosts, transport, port,
                           error))
        return false;
    return !(desc->lag > 0 || desc->loss > 0) ||
           weftp_worsen_transport(transport, desc->lag, desc->loss) ||
           weft_error(error, "out of memory");
}
