/* What the files of the inspector share.
 *
 * The panel is made of the widgets of weft/ui. Building it changes nothing in the world: what the
 * player asks for is noted as a deed, and done when the panel has been drawn. */
#ifndef WEFTP_INSPECT_STATE_H
#define WEFTP_INSPECT_STATE_H

#include <math.h>

#include "app/tools.h"
#include "canvas/painter.h"
#include "history.h"
#include "inspector.h"
#include "render/services.h"
#include "save/saving.h"
#include "tuner.h"
#include "ui/tree.h"
#include "values.h"

enum {
    TEXT_SIZE = 13,
    FRONT = INT16_MAX,
    PANEL_WIDTH = 26
}; /* the first in points, the last in ems */
enum { GRAPH_FRAMES = 150, MOST_VIEWS = 64, MOST_DEEDS = 32, LONGEST_QUERY = 200 };

typedef enum Action {
    DO_NOTHING,
    DO_PAUSE,
    DO_BACK,
    DO_STEP,
    DO_SPEED,
    DO_SCRUB,  /* number: a share of the history */
    DO_WALK,   /* through the listing; index: the direction */
    DO_SELECT, /* place.entity */
    DO_SET,    /* place, number */
    DO_NUDGE,  /* place; index: the direction */
    DO_TOGGLE  /* place; index: the bit of a flag */
} Action;

typedef struct Deed {
    Action action;
    int index;
    weftp_Place place;
    double number;
} Deed;

typedef enum Tab { TAB_ENTITIES, TAB_SINGLETONS, TAB_SYSTEMS, TABS } Tab;
typedef enum Overlay { SHOW_COLLIDERS, SHOW_CONTACTS, SHOW_GRID, OVERLAYS } Overlay;

/* A value that is being typed. One may end in the frame in which the next begins. */
typedef struct Edit {
    weftp_Place place; /* none when it is free */
    uint64_t widget;
    weft_Bytes text;
    bool changed, seen, submitted;
} Edit;

enum { EDITS = 2 };

typedef struct SystemTime {
    uint32_t system;
    double total;   /* at the last sample */
    double seconds; /* in a step, or for a draw or ui system in a frame */
} SystemTime;

typedef struct Timing {
    weft_FrameStats frames[GRAPH_FRAMES];
    size_t frame_count;
    SystemTime *systems; /* the slowest first */
    bool profiling, was_profiling;
    uint64_t sampled_step, sampled_frame;
    double next_sample;
} Timing;

typedef WEFTP_ARRAY(weft_Entity) Entities;

typedef struct Listing {
    char query[LONGEST_QUERY + 1];
    uint64_t search_widget;
    bool wants_keyboard, shows_selected; /* for the next frame to see to */
    Entities entities;
    bool stale;
    uint64_t writes, step; /* of the world, when listed */
    double next_refresh;
} Listing;

typedef struct weftp_Inspector {
    weft_App *app;
    weft_World *world;
    weft_Canvas *canvas;
    weftp_Tuner *tuner;
    double now;

    bool open, on_left;
    bool set_pause, set_speed; /* and so puts them back when it closes */
    double game_speed;
    Tab tab;
    bool overlays[OVERLAYS];
    bool *folded; /* by store */
    weft_Entity selected;
    weftp_History history;
    Listing listing;
    Timing timing;

    float point; /* in screen units: a whole number of pixels */
    weft_View views[MOST_VIEWS];
    size_t view_count;
    bool views_done;

    weft_Ui *ui;
    weft_ThemeAsset theme;
    Deed deeds[MOST_DEEDS];
    size_t deed_count;
    Edit edits[EDITS];
    double dragged_from; /* the number, when the pointer went down on it */
    bool shift;
    weft_Bytes scratch;
    weft_Error complaint; /* about the last thing typed */
    weft_Error failure;   /* of the world; it shows until time moves */
    uint64_t failed_step;
} weftp_Inspector;

#define INK ((weft_Color){228, 232, 240, 255})
#define DIM ((weft_Color){150, 160, 178, 255})
#define WELL ((weft_Color){42, 48, 62, 255})
#define ACCENT ((weft_Color){48, 104, 190, 255})
#define GOLD ((weft_Color){255, 208, 84, 255})
#define GREEN ((weft_Color){96, 220, 140, 255})
#define BLUE ((weft_Color){110, 176, 255, 255})
#define RED ((weft_Color){255, 112, 104, 255})

static inline void ask(weftp_Inspector *self, Deed deed) {
    if (self->deed_count < MOST_DEEDS) self->deeds[self->deed_count++] = deed;
}

static inline void show_label(weftp_Inspector *self, weft_UiStyle style, const char *text) {
    weft_ui_next(self->ui, style);
    weft_ui_label(self->ui, text);
}

static inline bool show_button(weftp_Inspector *self, weft_UiStyle style, const char *text) {
    weft_ui_next(self->ui, style);
    return weft_ui_buttonf(self->ui, "%s", text);
}

static inline const char *text_of(const weft_Bytes *text) { return text->size ? text->data : ""; }

#define EACH_ENTITY(entity, world)                                                                 \
    for (weft_Entity entity = {0, 0}; /* NOLINT(bugprone-macro-parentheses) */                     \
         !weft_is_null((entity) = weft_next_entity(world, entity));)

/* inspector.c */
void weftp_set_open(weftp_Inspector *self, bool open);
/* Tells the history if the world has been written to since it had these counts. */
void weftp_note_edits(weftp_Inspector *self, uint64_t writes, uint64_t timeline);

/* events.c: as in weftp_Tool. */
bool weftp_inspector_claim_event(void *inspector, const weft_RawEvent *event);
void weftp_inspector_notice_event(void *inspector, const weft_RawEvent *event);

/* deeds.c */
void weftp_do(weftp_Inspector *self, Deed deed);
/* False, with a complaint, during a replay. */
bool weftp_may_edit(weftp_Inspector *self, weftp_Place place);

/* typing.c */
void weftp_draw_value_field(weftp_Inspector *self, weftp_Place place);
/* After drawing: sets the values whose typing has ended. */
void weftp_finish_edits(weftp_Inspector *self);
/* False when no value is being typed. */
bool weftp_nudge_edit(weftp_Inspector *self, int direction);

/* panel.c, fields.c, notices.c */
void weftp_draw_panel(weftp_Inspector *self);
void weftp_draw_entity(weftp_Inspector *self);
void weftp_draw_singletons(weftp_Inspector *self);
void weftp_draw_notices(weftp_Inspector *self);

/* listing.c */
void weftp_refresh_listing(weftp_Inspector *self);
void weftp_draw_listing(weftp_Inspector *self);
/* Its handle, its Name and its prefab, or with neither its components. It lasts until `scratch` is
 * next used. */
const char *weftp_label(weftp_Inspector *self, weft_Entity entity);

/* timing.c */
void weftp_set_profiling(weftp_Inspector *self, bool on);
void weftp_sample_timing(weftp_Inspector *self);
void weftp_draw_graph(weftp_Inspector *self);
void weftp_draw_systems(weftp_Inspector *self);

/* outlines.c */
enum { MOST_CORNERS = 32, MOST_OUTLINES = 8, MOST_CHAIN_POINTS = 257 };

typedef struct Outline {
    weft_Vec2 centre;
    float radius; /* for a polygon, of a circle around it */
    size_t count; /* 0 for a circle */
    weft_Vec2 corners[MOST_CORNERS];
} Outline;

bool weftp_position(const weftp_Inspector *self, weft_Entity entity, weft_Vec2 *position);
/* From an entity's frame to where that is drawn. The null entity's frame is the world. */
weft_Vec2 weftp_drawn_point(const weftp_Inspector *self, weft_Entity entity, weft_Vec2 local);
/* The points of its ChainCollider; a loop ends with its first again. Gives how many. */
size_t weftp_chain_points(const weftp_Inspector *self, weft_Entity entity,
                          weft_Vec2 out[MOST_CHAIN_POINTS]);
/* Its colliders other than a chain; and with `looks`, its shapes and its sprite. Gives how many. */
size_t weftp_outlines(weftp_Inspector *self, weft_Entity entity, bool looks, Outline *out);
/* The smallest entity at a point of the screen. If the selected one is there, the next larger. */
weft_Entity weftp_pick(weftp_Inspector *self, weft_Vec2 screen_point);

/* overlays.c */
void weftp_draw_overlays(weftp_Inspector *self);

#endif
