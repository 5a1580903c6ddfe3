/* Online play with rollback, for a program that links weft::net. The flags --host and --join call
 * these same functions, so a game needs them only for a menu of its own. See docs/online.md. */
#ifndef WEFT_NET_H
#define WEFT_NET_H

#include <weft/types.h>

#ifdef __cplusplus
extern "C" {
#endif

struct weft_App;

/* A link is a connection between a host and one guest. Its number is not 0, and is never reused. */
typedef enum weft_LinkEventKind {
    WEFT_LINK_OPENED,
    WEFT_LINK_PACKET,
    WEFT_LINK_CLOSED /* for a guest, also an attempt that has failed */
} weft_LinkEventKind;

typedef struct weft_LinkEvent {
    weft_LinkEventKind kind;
    uint32_t link;
    const void *data; /* it lasts until the next receive */
    size_t size;
} weft_LinkEvent;

enum { WEFT_LARGEST_PACKET = 16384 };

/* What carries a match. None of its functions may wait, except `close`. */
typedef struct weft_Transport {
    void *state;
    /* False when there is no event. */
    bool (*receive)(void *state, weft_LinkEvent *event);
    /* Reliable packets arrive once and in order, unless the link closes. The others may be lost,
     * repeated or overtaken. A link that has closed is ignored. */
    void (*send)(void *state, uint32_t link, const void *data, size_t size, bool reliable);
    /* Sends what it has held back. May be NULL. */
    void (*flush)(void *state);
    /* Ends a link after its reliable packets. No more events come from it. */
    void (*disconnect)(void *state, uint32_t link);
    /* A guest's: begins an attempt to open a link to the host, in place of any other. */
    void (*connect)(void *state);
    void (*close)(void *state);
} weft_Transport;

/* Takes a seat back. All zero is none. */
typedef struct weft_NetSecret {
    uint8_t bytes[16];
} weft_NetSecret;

/* Zero means default. */
typedef struct weft_NetDesc {
    /* To host, "[ADDRESS:]PORT", on 127.0.0.1 unless given; port 0 takes any that is free. To join,
     * "ADDRESS:PORT". */
    const char *address;
    const char *code; /* a secret that joining needs, of up to 63 bytes */
    int players;      /* a host waits for this many, itself included, before its first step */
    bool watch;       /* take no seat */
    bool quiet;       /* the game shows the status's message itself */
    double lag, loss; /* simulated on what this process sends: seconds, and a share from 0 to 1 */
    const weft_Transport *transport; /* replaces the address. It is copied, and always closed */
    weft_NetSecret secret;           /* from the status of an earlier join */
} weft_NetDesc;

typedef enum weft_NetState {
    WEFT_NET_OFFLINE,
    WEFT_NET_JOINING, /* the game plays on by itself until the host's world has come */
    WEFT_NET_WAITING, /* for the players that the host asked for */
    WEFT_NET_PLAYING,
    WEFT_NET_RETURNING, /* the link is lost, and it is trying another */
    WEFT_NET_ALONE      /* the host has gone. The game plays on from where it was, in its seat */
} weft_NetState;

typedef struct weft_NetStatus {
    weft_NetState state;
    bool hosts;
    int port;                        /* a host's */
    int player;                      /* -1 without a seat */
    int players;                     /* in their seats */
    int watchers;                    /* a host's */
    double ping;                     /* seconds there and back; a guest's */
    int input_delay, rollback_steps; /* the second is the deepest of the last second */
    uint64_t confirmed_steps, desyncs;
    uint64_t sent_bytes, received_bytes, sent_packets, received_packets;
    weft_NetSecret secret;
    uint64_t message_count;
    char message[256]; /* the latest news, or why the match has ended */
} weft_NetStatus;

/* A hook or a `ui` system may call these. A host offers its world as it is, and a guest's is
 * replaced. They are false when a match cannot even begin; what goes wrong later is in the status.
 */
bool weft_app_host(struct weft_App *app, const weft_NetDesc *desc, weft_Error *error);
bool weft_app_join(struct weft_App *app, const weft_NetDesc *desc, weft_Error *error);
/* Before the next frame. The game goes on offline, with the world as it is. */
void weft_app_leave(struct weft_App *app);
const weft_NetStatus *weft_app_net(const struct weft_App *app);

/* What weft::net lends an app. */
typedef struct weft_Network weft_Network;
const weft_Network *weft_network(void);

#ifdef __cplusplus
}
#endif

#endif
