/* What the app asks of weft::net. It calls only through this, so a game without it links none. */
#ifndef WEFTP_APP_NETWORK_H
#define WEFTP_APP_NETWORK_H

#include <weft/app.h>
#include <weft/replay.h>

typedef struct weftp_Match weftp_Match;

/* As in the session's own desc. */
typedef struct weftp_MatchDesc {
    weft_App *app;
    weft_World *world;
    const weft_NetDesc *net; /* it need last only for the opening */
    bool hosts, is_shown;
    double step_seconds;
    weft_Vec2 screen;
    uint64_t last_step;
    struct weft_Controls *controls;
    weft_Recorder *recorder;
    weft_Vec2 (*before_input)(weft_App *app);
    void (*announce)(weft_App *app, const char *message);
} weftp_MatchDesc;

typedef struct weftp_MatchProgress {
    float alpha;
    bool finished;
} weftp_MatchProgress;

struct weft_Network {
    weftp_Match *(*open)(const weftp_MatchDesc *desc, weft_Error *error);
    void (*close)(weftp_Match *match);
    weftp_MatchProgress (*advance)(weftp_Match *match, double seconds);
    weft_NetStatus (*status)(const weftp_Match *match);
    /* Readies the world for a step, once the host has gone. */
    void (*play_alone)(weftp_Match *match, weft_Vec2 pointer_shift);
    /* On before drawing, and off after it. */
    void (*smooth)(weftp_Match *match, bool on);
};

#endif
