/* What a session takes from the wire, and how long it waits. docs/online.md states the same. */
#ifndef WEFTP_NET_QUOTAS_H
#define WEFTP_NET_QUOTAS_H

enum {
    WEFTP_MOST_GUESTS = 256,
    WEFTP_MOST_STRANGERS = 16, /* links that have not said hello; the oldest gives way */
    WEFTP_LONGEST_CODE = 63,
    WEFTP_MOST_HELD = 16,         /* actions of one player at once */
    WEFTP_COMMAND_BYTES = 1024,   /* of one player in one step */
    WEFTP_SINGLETON_BYTES = 4096, /* the game's input singletons together */
    WEFTP_WAITING_COMMAND_BYTES = 64 * WEFTP_COMMAND_BYTES,
    WEFTP_LARGEST_WORLD = 256 << 20,
    WEFTP_EVENTS_IN_AN_ADVANCE = 8192,

    /* Each second, from one guest. It may save up this many seconds' worth. */
    WEFTP_GUEST_PACKETS = 120,
    WEFTP_GUEST_BYTES = 96 << 10,
    WEFTP_BURST_SECONDS = 4,

    WEFTP_DATAGRAM = 1100,     /* bytes that need no fragments on any ordinary path */
    WEFTP_LOGGED_STEPS = 4096, /* a guest that is half of these behind gets a new world */
    WEFTP_MOST_CHANGES = 512,  /* of one player, waiting for their steps */
    WEFTP_MOST_MOMENTS = 256
};

/* In seconds. */
#define WEFTP_SEND_INTERVAL (1.0 / 30)
#define WEFTP_LONGEST_PREDICTION 1.0
#define WEFTP_HELLO_TIMEOUT 5.0
#define WEFTP_SILENCE_TIMEOUT 8.0
#define WEFTP_LOADING_TIMEOUT 60.0
#define WEFTP_CONNECT_TIMEOUT 10.0
#define WEFTP_SEAT_TIMEOUT 30.0
#define WEFTP_LETS_GO_AFTER 0.5 /* a silent player holds nothing */
#define WEFTP_FAREWELL_TIMEOUT 5.0

#endif
