/* The packets. Numbers are little-endian, or else varints: seven bits to a byte, the lowest first.
 * A reader that meets what no honest sender writes rejects it. */
#ifndef WEFTP_NET_WIRE_H
#define WEFTP_NET_WIRE_H

#include <weft/net.h>

#include "inputs.h"

enum { WEFTP_PROTOCOL = 1 };

/* The first byte. Those of HELLO and BYE, and HELLO's second field, never change. */
typedef enum weftp_PacketKind {
    WEFTP_PACKET_HELLO = 'H',      /* a guest's first, and reliable like all but the last two */
    WEFTP_PACKET_BYE = 'B',        /* either side's last: a reason, as text */
    WEFTP_PACKET_WORLD = 'W',      /* the host's heading for a world */
    WEFTP_PACKET_WORLD_PART = 'P', /* its next compressed bytes */
    WEFTP_PACKET_DESYNC = 'D',     /* a guest's: the step count at which its hash differs */
    WEFTP_PACKET_CHANGES = 'C',    /* a guest's input */
    WEFTP_PACKET_STEPS = 'S'       /* the host's decisions */
} weftp_PacketKind;

void weftp_put_varint(weftp_Writer *writer, uint64_t number);
uint64_t weftp_take_varint(weftp_Reader *reader);

/* What must be the same in two programs for them to play together. */
typedef struct weftp_Build {
    uint64_t game, schema, values, setup;
} weftp_Build;

typedef struct weftp_Hello {
    uint32_t protocol; /* with another, the rest is not read */
    weftp_Build build;
    bool watches;
    bool resumes; /* it still has its changes, and their numbers */
    weft_NetSecret secret;
    char code[WEFTP_LONGEST_CODE + 1];
} weftp_Hello;

typedef struct weftp_WorldHeading {
    uint64_t steps, size;
    int seat; /* -1 for none */
    weft_NetSecret secret;
    bool resumed;
    uint64_t changes_taken;
} weftp_WorldHeading;

/* Then come `count` changes. */
typedef struct weftp_ChangesHeading {
    bool missed;    /* steps have come that it could not use, for lack of earlier ones */
    uint64_t steps; /* it has all below this */
    uint16_t stamp; /* its clock, in milliseconds */
    uint64_t first;
    uint32_t count;
} weftp_ChangesHeading;

/* Then come `count` steps. */
typedef struct weftp_StepsHeading {
    bool running;                             /* else the host waits for players, or has finished */
    bool waiting;                             /* the first of those */
    uint64_t changes_received, changes_taken; /* the second by the end of these steps */
    bool echoes;                              /* the next three are of the guest's latest packet */
    uint16_t stamp;                           /* what it said */
    uint64_t arrival;                         /* the host's clock then, in sixteenths of a step */
    uint8_t held_milliseconds;
    uint64_t first;
    uint32_t count;
} weftp_StepsHeading;

/* Each starts after the kind. A heading that has a count ends with it, as one byte. */
void weftp_put_hello(weftp_Writer *writer, const weftp_Hello *hello);
bool weftp_take_hello(weftp_Reader *reader, weftp_Hello *hello);
void weftp_put_world_heading(weftp_Writer *writer, const weftp_WorldHeading *heading);
bool weftp_take_world_heading(weftp_Reader *reader, weftp_WorldHeading *heading);
void weftp_put_changes_heading(weftp_Writer *writer, const weftp_ChangesHeading *heading);
bool weftp_take_changes_heading(weftp_Reader *reader, weftp_ChangesHeading *heading);
void weftp_put_steps_heading(weftp_Writer *writer, const weftp_StepsHeading *heading);
bool weftp_take_steps_heading(weftp_Reader *reader, weftp_StepsHeading *heading);
/* Printable ASCII, whatever was sent. */
void weftp_take_reason(weftp_Reader *reader, weft_Error *reason);

/* wire_inputs.c: each as its difference from the one before. The error says why not. */
void weftp_put_change(weftp_Writer *writer, const weftp_Change *change, uint64_t step_before,
                      const weftp_Held *before);
bool weftp_take_change(weftp_Reader *reader, weft_World *world, uint64_t step_before,
                       const weftp_Held *before, weftp_Change *change, weft_Error *error);
void weftp_put_step_input(weftp_Writer *writer, const weftp_StepInput *step,
                          const weftp_StepInput *before);
bool weftp_take_step_input(weftp_Reader *reader, weft_World *world, const weftp_StepInput *before,
                           weftp_StepInput *step, weft_Error *error);

#endif
