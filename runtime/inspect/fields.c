/* The rows of an entity's components and of the singletons, from their field tables. */
#include "state.h"

enum { INDENT = 10, ARROW = 18, SHORT_NUMBER = 7, FLAGS_IN_A_ROW = 2 };
static const float LABEL_SHARE = 0.42f;

typedef struct Sheet {
    weftp_Inspector *self;
    Pane *pane;
    weft_Entity entity;
    uint32_t store;
    const char *value;
} Sheet;

static weftp_Place place_of(const Sheet *sheet, const weft_Field *field, uint32_t offset) {
    return (weftp_Place){sheet->entity, sheet->store, offset, field, false};
}

static void draw_link(weftp_Inspector *self, weft_Rect area, weft_Entity entity) {
    if (weft_alive(self->world, entity))
        weftp_button(self, (Widget){DO_SELECT, .place.entity = entity, .area = area}, false, ">");
}

static void draw_value(const Sheet *sheet, weft_Rect area, weftp_Place place) {
    weftp_Inspector *self = sheet->self;
    weft_FieldKind kind = place.is_count ? WEFT_U32 : place.field->kind;
    const char *element = sheet->value + place.offset;
    const char *text = weftp_value_text(self->world, place, &self->scratch);
    if (kind == WEFT_BOOL) {
        weftp_button(self, (Widget){DO_NUDGE, 1, place, area}, *element != 0, text);
        return;
    }
    weft_Rect box = cut_left(&area, area.width - (kind == WEFT_NAMED    ? 2 * ARROW
                                                  : kind == WEFT_ENTITY ? ARROW
                                                                        : 0));
    weftp_fill(self, inset(box, 1), WELL);
    weftp_add_widget(self, (Widget){DO_EDIT, 0, place, box});
    if (self->focus == FOCUS_VALUE && weftp_same_place(place, self->edited))
        weftp_text_box(self, box, text_of(&self->typed), self->pristine);
    else if ((kind == WEFT_F32 || kind == WEFT_F64) && strlen(text) > SHORT_NUMBER)
        weftp_textf(self, box, INK, WEFT_ALIGN_LEFT, "%.6g",
                    weftp_value_number(self->world, place));
    else
        weftp_text(self, box, INK, WEFT_ALIGN_LEFT, text);
    if (kind == WEFT_ENTITY) draw_link(self, area, *(const weft_Entity *)element);
    if (kind != WEFT_NAMED) return;
    weftp_button(self, (Widget){DO_NUDGE, -1, place, cut_left(&area, ARROW)}, false, "-");
    weftp_button(self, (Widget){DO_NUDGE, 1, place, area}, false, "+");
}

/* Starts a row, and leaves in *area the room for its value. False when it is out of sight. */
static bool draw_label(const Sheet *sheet, int depth, const char *label, weft_Rect *area) {
    if (!weftp_next_row(sheet->pane, area)) return false;
    weft_Rect left = cut_left(area, area->width * LABEL_SHARE);
    cut_left(&left, (float)depth * INDENT);
    weftp_text(sheet->self, left, DIM, WEFT_ALIGN_LEFT, label);
    return true;
}

/* One struct of a sheet's value. */
typedef struct Group {
    const Sheet *sheet;
    uint32_t offset; /* in the value */
    int depth;
    weft_Rect row; /* of a vec2 or a color: what is left of it */
    uint32_t cells_left;
    const weft_Field *kind; /* of a union, which shows it in the row above its case's */
} Group;

static void draw_fields(const Sheet *sheet, const weft_Type *type, uint32_t offset, int depth);

static weftp_Place element_place(const Group *group, const weftp_Spot *spot) {
    return place_of(group->sheet, spot->field, group->offset + (uint32_t)spot->offset);
}

/* An array or a list has a row of its own, above its elements'. */
static bool draw_heading(void *context, weftp_Spot *spot) {
    const Group *group = context;
    const Sheet *sheet = group->sheet;
    const weft_Field *field = spot->field;
    weft_Rect area;
    if (field == group->kind) spot->length = 0;
    if (field->shape != WEFT_SINGLE && draw_label(sheet, group->depth, field->name, &area) &&
        field->shape == WEFT_LIST) {
        weftp_Place count = place_of(sheet, field, group->offset + field->count_offset);
        count.is_count = true;
        draw_value(sheet, cut_left(&area, area.width / 2), count);
        weftp_textf(sheet->self, area, DIM, WEFT_ALIGN_LEFT, "of %u", (unsigned)field->capacity);
    }
    return true;
}

static int depth_of(const Group *group, const weftp_Spot *spot) {
    return group->depth + (spot->field->shape != WEFT_SINGLE);
}

static bool draw_element_label(const Group *group, const weftp_Spot *spot, weft_Rect *area) {
    const Pane *pane = group->sheet->pane;
    bool single = spot->field->shape == WEFT_SINGLE;
    char index[16] = "";
    if (!single && pane->count - pane->first < pane->shown)
        snprintf(index, sizeof index, "[%u]", (unsigned)spot->index);
    return draw_label(group->sheet, depth_of(group, spot), single ? spot->field->name : index,
                      area);
}

/* A button for each flag, in rows below the field's own. */
static void draw_flags(const Sheet *sheet, weftp_Place place, int depth) {
    const weft_Names *names = place.field->names;
    uint64_t flags = weftp_get_bits(sheet->value + place.offset, place.field->size);
    for (uint32_t first = 0; first < names->count; first += FLAGS_IN_A_ROW) {
        weft_Rect row;
        if (!weftp_next_row(sheet->pane, &row)) continue;
        cut_left(&row, (float)depth * INDENT);
        float width = row.width / FLAGS_IN_A_ROW;
        for (uint32_t i = first; i < first + FLAGS_IN_A_ROW && i < names->count; i++) {
            const weft_Named *flag = &names->items[i];
            Widget toggle = {DO_TOGGLE, (int)flag->id, place, cut_left(&row, width)};
            weftp_button(sheet->self, toggle, (flags & weftp_bit(flag->id)) != 0, flag->name);
        }
    }
}

static bool draw_leaf(void *context, const weftp_Spot *spot) {
    const Group *group = context;
    weftp_Place place = element_place(group, spot);
    weft_Rect area;
    if (draw_element_label(group, spot, &area)) draw_value(group->sheet, area, place);
    if (spot->field->kind == WEFT_FLAGS) draw_flags(group->sheet, place, depth_of(group, spot) + 1);
    return true;
}

static bool draw_cell(void *context, const weftp_Spot *spot) {
    Group *tuple = context;
    weft_Rect cell = cut_left(&tuple->row, tuple->row.width / (float)tuple->cells_left--);
    draw_value(tuple->sheet, cell, element_place(tuple, spot));
    return true;
}

static bool draw_struct(void *context, const weftp_Spot *spot) {
    static const weftp_Visitor cells = {.leaf = draw_cell};
    const Group *group = context;
    const Sheet *sheet = group->sheet;
    const weft_Type *type = spot->field->type;
    Group inner = {sheet, element_place(group, spot).offset, .cells_left = type->field_count};
    bool shown = draw_element_label(group, spot, &inner.row);
    if (shown && type->form == WEFT_UNION)
        draw_value(sheet, inner.row,
                   place_of(sheet, type->fields, inner.offset + type->fields->offset));
    if (!weftp_is_tuple(type)) {
        draw_fields(sheet, type, inner.offset, depth_of(group, spot) + 1);
    } else if (shown) {
        if (type == &weft_color_type)
            weftp_fill(sheet->self, inset(cut_left(&inner.row, ROW), 2),
                       *(const weft_Color *)(sheet->value + inner.offset));
        weftp_visit(&cells, &inner, type, NULL, NULL);
    }
    return true;
}

static void draw_fields(const Sheet *sheet, const weft_Type *type, uint32_t offset, int depth) {
    static const weftp_Visitor rows = {true, draw_heading, draw_leaf, draw_struct, NULL};
    Group group = {sheet, offset, depth, .kind = type->form == WEFT_UNION ? type->fields : NULL};
    weftp_visit(&rows, &group, type, sheet->value + offset, NULL);
}

static const char *trait_of(const weft_Store *store) {
    if (store->local) return store->settings ? "settings" : "local";
    return store->indexes.count ? "keyed" : "";
}

/* The game's own come first: they are declared last. */
static void draw_stores(weftp_Inspector *self, Pane *pane, weft_Entity entity,
                        weft_StoreKind kind) {
    const weft_Schema *schema = weft_schema(self->world);
    for (uint32_t module = schema->module_count, end = schema->store_count; module-- > 0;) {
        for (uint32_t id = schema->modules[module].first_id; id < end; id++) {
            const weft_Store *store = &schema->stores[id];
            if (store->kind != kind) continue;
            Sheet sheet = {self, pane, entity, id, weft_get(self->world, entity, id)};
            weft_Rect row;
            if (!sheet.value) continue;
            if (weftp_next_row(pane, &row)) {
                const char *sign = !store->type->field_count ? "tag" : self->folded[id] ? "+" : "-";
                weftp_add_widget(self, (Widget){DO_FOLD, (int)id, .area = row});
                weftp_text(self, row, BLUE, WEFT_ALIGN_LEFT, store->name);
                weftp_textf(self, row, DIM, WEFT_ALIGN_RIGHT, "%s  %s", trait_of(store), sign);
            }
            if (!self->folded[id]) draw_fields(&sheet, store->type, 0, 1);
        }
        end = schema->modules[module].first_id;
    }
}

/* The hierarchy is shown as links: its fields must stay in step with each other. */
static void draw_relative(const Sheet *sheet, const char *label, weft_Entity relative) {
    weft_Rect area;
    if (weft_is_null(relative) || !draw_label(sheet, 0, label, &area)) return;
    weftp_button(sheet->self, (Widget){DO_SELECT, .place.entity = relative, .area = area}, false,
                 weftp_label(sheet->self, relative));
}

void weftp_draw_entity(weftp_Inspector *self, weft_Rect area) {
    const weft_World *world = self->world;
    weft_Entity entity = self->selected;
    weft_Rect title = cut_top(&area, ROW);
    weftp_fill(self, title, WELL);
    weftp_text(self, title, GOLD, WEFT_ALIGN_LEFT, weftp_label(self, entity));
    Sheet sheet = {self, weftp_begin_pane(self, PANE_FIELDS, area), entity, 0, NULL};
    draw_relative(&sheet, "parent", weft_parent(world, entity));
    draw_stores(self, sheet.pane, entity, WEFT_COMPONENT);
    for (weft_Entity child = weft_first_child(world, entity); !weft_is_null(child);
         child = weft_next_sibling(world, child))
        draw_relative(&sheet, "child", child);
    weftp_end_pane(self, sheet.pane);
}

void weftp_draw_singletons(weftp_Inspector *self, weft_Rect area) {
    Pane *pane = weftp_begin_pane(self, PANE_SINGLETONS, area);
    draw_stores(self, pane, weft_null_entity(), WEFT_SINGLETON);
    weftp_end_pane(self, pane);
}
