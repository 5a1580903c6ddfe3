/* The keyboard and mouse as they are, for tools. Replays do not hold these. */
#ifndef WEFT_RAW_EVENT_H
#define WEFT_RAW_EVENT_H

#include <weft/types.h>

typedef enum weft_RawKind {
    WEFT_RAW_DOWN,
    WEFT_RAW_UP,
    WEFT_RAW_TEXT,
    WEFT_RAW_MOVE,
    WEFT_RAW_WHEEL,
    WEFT_RAW_COMPOSE /* what an input method has so far; it replaces the last, and TEXT ends it */
} weft_RawKind;

typedef struct weft_RawEvent {
    weft_RawKind kind;
    uint32_t control; /* DOWN and UP: a weft_Control of weft/input */
    bool repeat;      /* DOWN: the key is being held */
    bool shift, ctrl, alt;
    weft_Vec2 pointer; /* in screen units */
    float wheel;       /* WHEEL: notches away from the player */
    const char *text;  /* TEXT and COMPOSE: UTF-8, valid during the call */
    bool touch;        /* a finger stands in for the mouse */
    bool flipped;      /* WHEEL: the player has set lists to scroll the other way */
} weft_RawEvent;

#endif
