/* What the files of the inspector share.
 *
 * Drawing changes nothing in the world. It leaves a list of the widgets that it showed, and events
 * are matched against that list. The panel is laid out in points, which are whole pixels. */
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
#include "values.h"

enum { ROW = 19, GAP = 6, TEXT_SIZE = 13, FRONT = INT16_MAX };
enum { GRAPH_FRAMES = 150, MOST_VIEWS = 64, MOST_WIDGETS = 1024 };

typedef enum Action {
    DO_NOTHING,
    DO_PAUSE,
    DO_BACK,
    DO_STEP,
    DO_SPEED,
    DO_DOCK,
    DO_SCRUB,
    DO_OVERLAY, /* index: which */
    DO_TAB,     /* index: which */
    DO_SEARCH,
    DO_SELECT, /* place.entity */
    DO_FOLD,   /* index: a store */
    DO_EDIT,   /* place */
    DO_NUDGE,  /* place; index: the direction */
    DO_TOGGLE, /* place; index: the bit of a flag */
    DO_SCROLL, /* index: a pane */
    DO_DISMISS
} Action;

typedef enum Tab { TAB_ENTITIES, TAB_SINGLETONS, TAB_SYSTEMS, TABS } Tab;
typedef enum Overlay { SHOW_COLLIDERS, SHOW_CONTACTS, SHOW_GRID, OVERLAYS } Overlay;
typedef enum PaneId { PANE_LIST, PANE_FIELDS, PANE_SINGLETONS, PANE_SYSTEMS, PANES } PaneId;
typedef enum Focus { FOCUS_GAME, FOCUS_SEARCH, FOCUS_VALUE } Focus;

typedef struct Widget {
    Action action;
    int index;
    weftp_Place place;
    weft_Rect area;
} Widget;

/* Rows that scroll. */
typedef struct Pane {
    weft_Rect area;
    size_t first, shown; /* the rows in sight */
    size_t count;        /* the rows so far; after drawing, all of them */
} Pane;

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
    weft_Bytes query;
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

    float point; /* in screen units */
    weft_Vec2 size, pointer;
    weft_Rect panel;
    Pane panes[PANES];
    weft_View views[MOST_VIEWS];
    size_t view_count;
    bool views_done;
    Widget widgets[MOST_WIDGETS];
    size_t widget_count;

    Widget held; /* under the button that is down */
    float held_x;
    double held_number;
    bool dragging;
    Focus focus;
    weftp_Place edited;
    weft_Bytes typed, scratch;
    bool pristine;        /* nothing has been typed: the first letter replaces the text */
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

static inline bool within(weft_Rect area, weft_Vec2 at) {
    return at.x >= area.x && at.x < area.x + area.width && at.y >= area.y &&
           at.y < area.y + area.height;
}

/* These cut a strip off an area. */
static inline weft_Rect cut_top(weft_Rect *area, float height) {
    weft_Rect strip = {area->x, area->y, area->width, fmaxf(0, fminf(height, area->height))};
    area->y += strip.height;
    area->height -= strip.height;
    return strip;
}

static inline weft_Rect cut_left(weft_Rect *area, float width) {
    weft_Rect strip = {area->x, area->y, fmaxf(0, fminf(floorf(width), area->width)), area->height};
    area->x += strip.width;
    area->width -= strip.width;
    return strip;
}

static inline weft_Rect inset(weft_Rect area, float by) {
    return (weft_Rect){area.x + by, area.y + by, area.width - 2 * by, area.height - 2 * by};
}

static inline const char *text_of(const weft_Bytes *text) { return text->size ? text->data : ""; }

#define EACH_ENTITY(entity, world)                                                                 \
    for (weft_Entity entity = {0, 0}; /* NOLINT(bugprone-macro-parentheses) */                     \
         !weft_is_null((entity) = weft_next_entity(world, entity));)

/* inspector.c */
void weftp_set_open(weftp_Inspector *self, bool open);

/* events.c: as in weftp_Tool. */
bool weftp_inspector_claim_event(void *inspector, const weft_RawEvent *event);
void weftp_inspector_notice_event(void *inspector, const weft_RawEvent *event);

/* widgets.c */
void weftp_fill(weftp_Inspector *self, weft_Rect area, weft_Color color);
/* One line, cut off at the area's edges. */
void weftp_text(weftp_Inspector *self, weft_Rect area, weft_Color color, int align,
                const char *text);
void weftp_textf(weftp_Inspector *self, weft_Rect area, weft_Color color, int align,
                 const char *format, ...) WEFT_PRINTF(5, 6);
float weftp_text_width(weftp_Inspector *self, const char *text);
void weftp_add_widget(weftp_Inspector *self, Widget widget);
void weftp_button(weftp_Inspector *self, Widget widget, bool lit, const char *label);
void weftp_text_box(weftp_Inspector *self, weft_Rect area, const char *text, bool all_selected);
Pane *weftp_begin_pane(weftp_Inspector *self, PaneId id, weft_Rect area);
/* False when the row is scrolled out of sight. */
bool weftp_next_row(Pane *pane, weft_Rect *row);
void weftp_end_pane(weftp_Inspector *self, Pane *pane);

/* panel.c, fields.c, notices.c */
void weftp_draw_panel(weftp_Inspector *self);
void weftp_draw_entity(weftp_Inspector *self, weft_Rect area);
void weftp_draw_singletons(weftp_Inspector *self, weft_Rect area);
void weftp_draw_notices(weftp_Inspector *self);

/* listing.c */
void weftp_refresh_listing(weftp_Inspector *self);
void weftp_draw_listing(weftp_Inspector *self, weft_Rect area);
/* Its handle, its Name and its prefab, or with neither its components. It lasts until `scratch` is
 * next used. */
const char *weftp_label(weftp_Inspector *self, weft_Entity entity);

/* timing.c */
void weftp_set_profiling(weftp_Inspector *self, bool on);
void weftp_sample_timing(weftp_Inspector *self);
void weftp_draw_graph(weftp_Inspector *self, weft_Rect area);
void weftp_draw_systems(weftp_Inspector *self, weft_Rect area);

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
