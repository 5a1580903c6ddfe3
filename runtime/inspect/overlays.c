/* What the inspector draws over each camera's view. */
#include "physics/services.h"
#include "space/frames.h"
#include "state.h"
#include "weft_physics.h"
#include "weft_render.h"

enum { NORMAL_LENGTH = 9, MARKER_RADIUS = 5, FINEST_LATTICE = 4, SMALL_RING = 14 };
enum { ANCHOR_RADIUS = 3 };

static const weft_Color JOINT_COLOR = {255, 160, 60, 255};

/* The width of a line, in the units of the view. */
static float hair(const weftp_Inspector *self) {
    return self->point / weft_canvas_view(self->canvas)->zoom;
}

static bool in_view(const weftp_Inspector *self, weft_Vec2 centre, float radius) {
    weft_Rect seen = weft_canvas_view(self->canvas)->visible;
    return weftp_rect_holds((weft_Rect){seen.x - radius, seen.y - radius, seen.width + 2 * radius,
                                        seen.height + 2 * radius},
                            centre);
}

/* A crowd has thousands of these, so they have few sides and no trigonometry. */
static void draw_small_ring(const weftp_Brush *brush, weft_Vec2 centre, float radius, float width) {
    static const float sines[] = {0, 0.5f,  0.866f,  1,  0.866f,  0.5f,
                                  0, -0.5f, -0.866f, -1, -0.866f, -0.5f};
    enum { SIDES = sizeof sines / sizeof *sines };
    for (int side = 0; side < SIDES; side++) {
        float x[4], y[4];
        for (int corner = 0; corner < 4; corner++) {
            int at = side + corner / 2;
            float reach = corner == 1 || corner == 2 ? radius : radius - width;
            x[corner] = centre.x + reach * sines[(at + SIDES / 4) % SIDES];
            y[corner] = centre.y + reach * sines[at % SIDES];
        }
        weftp_paint(brush, x, y, NULL, 0);
    }
}

static void draw_outline(weftp_Inspector *self, const Outline *outline, weft_Color color,
                         float thickness) {
    if (!in_view(self, outline->centre, outline->radius)) return;
    weft_Style style = {.layer = FRONT, .outline = thickness};
    float scale = self->canvas->mappings[WEFT_SPACE_WORLD].scale;
    weftp_Brush brush;
    if (outline->count)
        weft_draw_polygon(self->canvas, outline->corners, outline->count, color, &style);
    else if (outline->radius * scale > SMALL_RING)
        weft_draw_circle(self->canvas, outline->centre, outline->radius, color, &style);
    else if (outline->radius > 0 && weftp_take_brush(&brush, self->canvas, &style, color, 0))
        draw_small_ring(&brush, weftp_to_pixels(&brush, outline->centre), outline->radius * scale,
                        thickness * scale);
}

static void draw_chain(weftp_Inspector *self, weft_Entity entity, weft_Color color,
                       float thickness) {
    weft_Vec2 points[MOST_CHAIN_POINTS];
    size_t count = weftp_chain_points(self, entity, points);
    for (size_t i = 1; i < count; i++)
        weft_draw_line(self->canvas, points[i - 1], points[i], thickness, color,
                       &(weft_Style){.layer = FRONT});
}

static weft_Color faint(weft_Color color) {
    color.a /= 2;
    return color;
}

typedef struct PiecePen {
    weftp_Inspector *self;
    weft_Entity entity;
    weft_Vec2 offset;
    weft_Color color;
} PiecePen;

static void draw_piece(void *context, const weft_Vec2 *corners, size_t count) {
    const PiecePen *pen = context;
    weft_Vec2 drawn[MOST_CORNERS];
    for (size_t i = 0; i < count; i++)
        drawn[i] =
            weftp_drawn_point(pen->self, pen->entity, weft_vec2_add(corners[i], pen->offset));
    weft_draw_polygon(pen->self->canvas, drawn, count, pen->color,
                      &(weft_Style){.layer = FRONT, .outline = hair(pen->self)});
}

static void draw_pieces(weftp_Inspector *self, weft_Entity entity, weft_Color color) {
    const weft_PolygonCollider *polygon = weft_PolygonCollider_get(self->world, entity);
    if (!polygon) return;
    PiecePen pen = {self, entity, polygon->offset, faint(color)};
    weftp_physics_of(self->world)->visit_pieces(polygon, draw_piece, &pen);
}

/* A ring at each anchor, a line between them, and a faint one from each to its body. */
static void draw_joint(weftp_Inspector *self, weft_Entity entity, weft_Color color,
                       float thickness) {
    const weftp_PhysicsServices *physics = weftp_physics_of(self->world);
    weftp_JointEnd ends[2];
    if (!physics || !physics->joint_ends(self->world, entity, ends)) return;
    for (int i = 0; i < 2; i++)
        if (!weft_is_null(ends[i].body) && !weft_Position_has(self->world, ends[i].body)) return;
    weft_Style style = {.layer = FRONT};
    weft_Vec2 anchors[2], body;
    for (int i = 0; i < 2; i++) {
        /* Mirroring leaves joints as they are. */
        if (weftp_is_mirrored(self->world, ends[i].body)) ends[i].anchor.x = -ends[i].anchor.x;
        anchors[i] = weftp_drawn_point(self, ends[i].body, ends[i].anchor);
        if (weftp_position(self, ends[i].body, &body))
            weft_draw_line(self->canvas, body, anchors[i], thickness, faint(color), &style);
        Outline ring = {.centre = anchors[i], .radius = ANCHOR_RADIUS * hair(self)};
        draw_outline(self, &ring, color, thickness);
    }
    weft_draw_line(self->canvas, anchors[0], anchors[1], thickness, color, &style);
}

static weft_Color collider_color(const weft_World *world, weft_Entity entity) {
    weft_Entity owner = weftp_physics_of(world)->body_of(world, entity);
    const weft_Body *body = weft_Body_get(world, owner);
    const weft_Sleep *sleep = weft_Sleep_get(world, owner);
    if (weft_Sensor_has(world, entity)) return (weft_Color){230, 130, 255, 255};
    if (!body || body->type == weft_BodyType_static) return BLUE;
    return sleep && sleep->asleep ? DIM : GREEN;
}

static void draw_colliders(weftp_Inspector *self) {
    Outline outlines[MOST_OUTLINES];
    EACH_ENTITY (entity, self->world) {
        weft_Color color = collider_color(self->world, entity);
        draw_pieces(self, entity, color);
        for (size_t i = weftp_outlines(self, entity, false, outlines); i-- > 0;)
            draw_outline(self, &outlines[i], color, hair(self));
        draw_chain(self, entity, color, hair(self));
        draw_joint(self, entity, JOINT_COLOR, hair(self));
    }
}

static void draw_contacts(weftp_Inspector *self, const weft_Contact *contacts, size_t count,
                          weft_Color color) {
    weft_Style style = {.layer = FRONT};
    float width = hair(self), length = NORMAL_LENGTH * width;
    for (size_t i = 0; i < count; i++) {
        weft_Vec2 at = contacts[i].point;
        if (!contacts[i].touching || !in_view(self, at, length)) continue;
        weft_Vec2 tip = weft_vec2_add(at, weft_vec2_scale(contacts[i].normal, length));
        weft_draw_line(self->canvas, at, tip, width, color, &style);
        weft_draw_box(self->canvas, at, (weft_Vec2){4 * width, 4 * width}, 0, color, &style);
    }
}

/* A cell is drawn once for each of its colliders, so a crowded one is brighter. */
static void draw_cell(void *context, weft_Rect cell, bool moving) {
    weftp_Inspector *self = context;
    weft_Vec2 centre = {cell.x + cell.width / 2, cell.y + cell.height / 2};
    if (!in_view(self, centre, fmaxf(cell.width, cell.height) / 2)) return;
    weft_Color color = moving ? (weft_Color){255, 160, 60, 110} : (weft_Color){200, 210, 230, 70};
    weft_draw_rect(self->canvas, cell, color, &(weft_Style){.layer = FRONT, .outline = hair(self)});
}

static void draw_lattice(weftp_Inspector *self, weft_Vec2 cell) {
    weft_Rect view = weft_canvas_view(self->canvas)->visible;
    weft_Color color = {255, 255, 255, 36};
    weft_Style style = {.layer = FRONT};
    float width = hair(self);
    if (!(fminf(cell.x, cell.y) >= FINEST_LATTICE * width)) return;
    for (int i = 0; (float)i * cell.x < view.width; i++) {
        float x = (ceilf(view.x / cell.x) + (float)i) * cell.x;
        weft_draw_rect(self->canvas, (weft_Rect){x, view.y, width, view.height}, color, &style);
    }
    for (int i = 0; (float)i * cell.y < view.height; i++) {
        float y = (ceilf(view.y / cell.y) + (float)i) * cell.y;
        weft_draw_rect(self->canvas, (weft_Rect){view.x, y, view.width, width}, color, &style);
    }
}

static void draw_selection(weftp_Inspector *self) {
    draw_chain(self, self->selected, GOLD, 2 * hair(self));
    draw_joint(self, self->selected, GOLD, 2 * hair(self));
    Outline outlines[MOST_OUTLINES + 1];
    if (!weftp_position(self, self->selected, &outlines[0].centre)) return;
    outlines[0].radius = MARKER_RADIUS * hair(self);
    outlines[0].count = 0;
    for (size_t i = 1 + weftp_outlines(self, self->selected, true, outlines + 1); i-- > 0;)
        draw_outline(self, &outlines[i], GOLD, 2 * hair(self));
}

void weftp_draw_overlays(weftp_Inspector *self) {
    const weft_World *world = self->world;
    bool ui = weft_canvas_view(self->canvas)->ui;
    if (!ui && weft_Physics_id(world) != WEFT_NOTHING) {
        if (self->overlays[SHOW_GRID])
            draw_lattice(self, weftp_physics_of(world)->visit_cells(world, draw_cell, self));
        if (self->overlays[SHOW_COLLIDERS]) draw_colliders(self);
        if (self->overlays[SHOW_CONTACTS]) {
            draw_contacts(self, weft_resting_contacts_get(world),
                          weft_resting_contacts_count(world), INK);
            draw_contacts(self, weft_active_contacts_get(world), weft_active_contacts_count(world),
                          RED);
        }
    }
    if (ui == weft_ScreenSpace_has(world, self->selected)) draw_selection(self);
}
