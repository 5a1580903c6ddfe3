/* The rows of an entity's components and of the singletons, from their field tables. */
#include "state.h"

enum { FLAGS_IN_A_ROW = 2 };
static const float LABEL_SHARE = 0.42f;
static const float INDENT = 0.7f, ARROW = 1.4f; /* ems */

/* A list whose rows are counted as they come, and added only while they are in sight. */
typedef struct Rows {
    weft_UiRange seen;
    size_t count;
} Rows;

typedef struct Sheet {
    weftp_Inspector *self;
    Rows *rows;
    weft_Entity entity;
    uint32_t store;
    const char *value;
} Sheet;

static bool is_next_in_sight(const Rows *rows) {
    return rows->count >= rows->seen.first && rows->count < rows->seen.end;
}

/* When it gives true, the row must be ended. */
static bool begin_row(const Sheet *sheet) {
    bool in_sight = is_next_in_sight(sheet->rows);
    sheet->rows->count++;
    if (in_sight) weft_ui_begin_row(sheet->self->ui);
    return in_sight;
}

static void indent(weftp_Inspector *self, int depth) {
    if (!depth) return;
    weft_ui_next(self->ui, (weft_UiStyle){.width = (float)depth * INDENT});
    weft_ui_picture(self->ui, NULL, NULL, 0);
}

/* Begins a row, and the part of it that holds the value. False when it is out of sight. */
static bool begin_labelled(const Sheet *sheet, int depth, const char *label) {
    weft_Ui *ui = sheet->self->ui;
    if (!begin_row(sheet)) return false;
    weft_ui_next(ui, (weft_UiStyle){.grow = LABEL_SHARE});
    weft_ui_begin_row(ui);
    indent(sheet->self, depth);
    show_label(sheet->self, (weft_UiStyle){.color = DIM}, label);
    weft_ui_end(ui);
    weft_ui_next(ui, (weft_UiStyle){.grow = 1 - LABEL_SHARE});
    weft_ui_begin_row(ui);
    return true;
}

static void end_labelled(const Sheet *sheet) {
    weft_ui_end(sheet->self->ui);
    weft_ui_end(sheet->self->ui);
}

static weftp_Place place_of(const Sheet *sheet, const weft_Field *field, uint32_t offset) {
    return (weftp_Place){sheet->entity, sheet->store, offset, field, false};
}

static void draw_value(const Sheet *sheet, weftp_Place place) {
    weftp_Inspector *self = sheet->self;
    weft_FieldKind kind = place.is_count ? WEFT_U32 : place.field->kind;
    const char *element = sheet->value + place.offset;
    const weft_UiStyle arrow = {.width = ARROW};
    if (kind == WEFT_BOOL) {
        if (show_button(self, (weft_UiStyle){.selected = *element != 0},
                        weftp_value_text(self->world, place, &self->scratch)))
            ask(self, (Deed){DO_NUDGE, 1, .place = place});
        return;
    }
    weftp_draw_value_field(self, place);
    if (kind == WEFT_ENTITY) {
        weft_Entity entity = *(const weft_Entity *)element;
        if (weft_alive(self->world, entity) && show_button(self, arrow, ">"))
            ask(self, (Deed){DO_SELECT, .place.entity = entity});
    } else if (kind == WEFT_NAMED) {
        if (show_button(self, arrow, "-")) ask(self, (Deed){DO_NUDGE, -1, .place = place});
        if (show_button(self, arrow, "+")) ask(self, (Deed){DO_NUDGE, 1, .place = place});
    }
}

/* One struct of a sheet's value. */
typedef struct Group {
    const Sheet *sheet;
    uint32_t offset; /* in the value */
    int depth;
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
    if (field == group->kind) spot->length = 0;
    if (field->shape == WEFT_SINGLE || !begin_labelled(sheet, group->depth, field->name))
        return true;
    if (field->shape == WEFT_LIST) {
        weftp_Place count = place_of(sheet, field, group->offset + field->count_offset);
        count.is_count = true;
        draw_value(sheet, count);
        weft_ui_next(sheet->self->ui, (weft_UiStyle){.color = DIM});
        weft_ui_labelf(sheet->self->ui, " of %u", (unsigned)field->capacity);
    }
    end_labelled(sheet);
    return true;
}

static int depth_of(const Group *group, const weftp_Spot *spot) {
    return group->depth + (spot->field->shape != WEFT_SINGLE);
}

static bool begin_element(const Group *group, const weftp_Spot *spot) {
    bool single = spot->field->shape == WEFT_SINGLE;
    char index[16] = "";
    if (!single && is_next_in_sight(group->sheet->rows))
        snprintf(index, sizeof index, "[%u]", (unsigned)spot->index);
    return begin_labelled(group->sheet, depth_of(group, spot), single ? spot->field->name : index);
}

/* A button for each flag, in rows below the field's own. */
static void draw_flags(const Sheet *sheet, weftp_Place place, int depth) {
    const weft_Names *names = place.field->names;
    uint64_t flags = weftp_get_bits(sheet->value + place.offset, place.field->size);
    for (uint32_t first = 0; first < names->count; first += FLAGS_IN_A_ROW) {
        if (!begin_row(sheet)) continue;
        indent(sheet->self, depth);
        for (uint32_t i = first; i < first + FLAGS_IN_A_ROW && i < names->count; i++) {
            const weft_Named *flag = &names->items[i];
            weft_UiStyle style = {.selected = (flags & weftp_bit(flag->id)) != 0};
            if (show_button(sheet->self, style, flag->name))
                ask(sheet->self, (Deed){DO_TOGGLE, (int)flag->id, .place = place});
        }
        weft_ui_end(sheet->self->ui);
    }
}

static bool draw_leaf(void *context, const weftp_Spot *spot) {
    const Group *group = context;
    weftp_Place place = element_place(group, spot);
    if (begin_element(group, spot)) {
        draw_value(group->sheet, place);
        end_labelled(group->sheet);
    }
    if (spot->field->kind == WEFT_FLAGS) draw_flags(group->sheet, place, depth_of(group, spot) + 1);
    return true;
}

static bool draw_cell(void *context, const weftp_Spot *spot) {
    const Group *tuple = context;
    draw_value(tuple->sheet, element_place(tuple, spot));
    return true;
}

static void draw_tuple(Group tuple, const weft_Type *type) {
    static const weftp_Visitor cells = {.leaf = draw_cell};
    const Sheet *sheet = tuple.sheet;
    if (type == &weft_color_type) {
        weft_Color color = *(const weft_Color *)(sheet->value + tuple.offset);
        show_label(sheet->self, (weft_UiStyle){.width = ARROW, .background = color}, "");
    }
    weftp_visit(&cells, &tuple, type, NULL, NULL);
}

static bool draw_struct(void *context, const weftp_Spot *spot) {
    const Group *group = context;
    const Sheet *sheet = group->sheet;
    const weft_Type *type = spot->field->type;
    uint32_t offset = element_place(group, spot).offset;
    if (begin_element(group, spot)) {
        if (type->form == WEFT_UNION)
            draw_value(sheet, place_of(sheet, type->fields, offset + type->fields->offset));
        if (weftp_is_tuple(type)) draw_tuple((Group){sheet, .offset = offset}, type);
        end_labelled(sheet);
    }
    if (!weftp_is_tuple(type)) draw_fields(sheet, type, offset, depth_of(group, spot) + 1);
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

static void draw_store(const Sheet *sheet, const weft_Store *store) {
    weftp_Inspector *self = sheet->self;
    bool *folded = &self->folded[sheet->store];
    if (begin_row(sheet)) {
        weft_UiStyle style = {.grow = 1, .bare = true, .color = BLUE, .align = WEFT_ALIGN_LEFT};
        if (show_button(self, style, store->name)) *folded = !*folded;
        weft_ui_next(self->ui, (weft_UiStyle){.color = DIM});
        weft_ui_labelf(self->ui, "%s  %s", trait_of(store),
                       !store->type->field_count ? "tag"
                       : *folded                 ? "+"
                                                 : "-");
        weft_ui_end(self->ui);
    }
    if (!*folded) draw_fields(sheet, store->type, 0, 1);
}

/* The game's own come first: they are declared last. */
static void draw_stores(Sheet sheet, weft_StoreKind kind) {
    const weft_World *world = sheet.self->world;
    const weft_Schema *schema = weft_schema(world);
    for (uint32_t module = schema->module_count, end = schema->store_count; module-- > 0;) {
        for (sheet.store = schema->modules[module].first_id; sheet.store < end; sheet.store++) {
            const weft_Store *store = &schema->stores[sheet.store];
            sheet.value = store->kind == kind ? weft_get(world, sheet.entity, sheet.store) : NULL;
            if (sheet.value) draw_store(&sheet, store);
        }
        end = schema->modules[module].first_id;
    }
}

/* The hierarchy is shown as links: its fields must stay in step with each other. */
static void draw_relative(const Sheet *sheet, const char *label, weft_Entity relative) {
    if (weft_is_null(relative) || !begin_labelled(sheet, 0, label)) return;
    if (show_button(sheet->self, (weft_UiStyle){0}, weftp_label(sheet->self, relative)))
        ask(sheet->self, (Deed){DO_SELECT, .place.entity = relative});
    end_labelled(sheet);
}

static Rows begin_rows(weftp_Inspector *self, weft_Entity entity) {
    weft_ui_next(self->ui, (weft_UiStyle){.grow = 4,
                                          .key = (uint64_t)entity.generation << 32 | entity.index});
    return (Rows){.seen = weftp_ui_begin_uncounted_list(self->ui, "\nfields")};
}

static void end_rows(const Sheet *sheet) {
    weftp_ui_count_rows(sheet->self->ui, sheet->rows->count);
    weft_ui_end(sheet->self->ui);
}

void weftp_draw_entity(weftp_Inspector *self) {
    const weft_World *world = self->world;
    weft_Entity entity = self->selected;
    show_label(self, (weft_UiStyle){.color = GOLD, .background = WELL, .align = WEFT_ALIGN_LEFT},
               weftp_label(self, entity));
    Rows rows = begin_rows(self, entity);
    Sheet sheet = {self, &rows, .entity = entity};
    draw_relative(&sheet, "parent", weft_parent(world, entity));
    draw_stores(sheet, WEFT_COMPONENT);
    for (weft_Entity child = weft_first_child(world, entity); !weft_is_null(child);
         child = weft_next_sibling(world, child))
        draw_relative(&sheet, "child", child);
    end_rows(&sheet);
}

void weftp_draw_singletons(weftp_Inspector *self) {
    Rows rows = begin_rows(self, weft_null_entity());
    Sheet sheet = {self, .rows = &rows};
    draw_stores(sheet, WEFT_SINGLETON);
    end_rows(&sheet);
}
