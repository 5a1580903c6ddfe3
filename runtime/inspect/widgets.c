/* The pieces that the panel is made of. */
#include <stdarg.h>

#include "state.h"

enum { PADDING = 4, SCROLL_BAR = 5, LONGEST_LINE = 256 };

static weft_Rect on_screen(const weftp_Inspector *self, weft_Rect area) {
    float point = self->point;
    return (weft_Rect){area.x * point, area.y * point, area.width * point, area.height * point};
}

static weft_Style text_style(const weftp_Inspector *self) {
    return (weft_Style){.layer = FRONT, .size = TEXT_SIZE * self->point};
}

void weftp_fill(weftp_Inspector *self, weft_Rect area, weft_Color color) {
    if (area.width > 0 && area.height > 0)
        weft_draw_rect(self->canvas, on_screen(self, area), color, &(weft_Style){.layer = FRONT});
}

void weftp_text(weftp_Inspector *self, weft_Rect area, weft_Color color, int align,
                const char *text) {
    char line[LONGEST_LINE];
    snprintf(line, sizeof line, "%s", text);
    for (char *at = line; (at = strchr(at, '\n'));) *at = ' ';
    if (area.width <= PADDING || area.height <= 0) return;
    if (align != WEFT_ALIGN_LEFT && weftp_text_width(self, line) > area.width - PADDING)
        align = WEFT_ALIGN_LEFT;
    weft_Style style = text_style(self);
    style.align = align;
    style.clip = on_screen(self, area);
    float x = area.x + PADDING + (area.width - 2 * PADDING) * (float)(align - WEFT_ALIGN_LEFT) / 2;
    weft_Vec2 at = {x * self->point, (area.y + area.height / 2) * self->point};
    weft_draw_text(self->canvas, at, color, &style, line);
}

void weftp_textf(weftp_Inspector *self, weft_Rect area, weft_Color color, int align,
                 const char *format, ...) {
    char text[LONGEST_LINE];
    va_list arguments;
    va_start(arguments, format);
    /* NOLINTNEXTLINE(clang-analyzer-valist.Uninitialized) */
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    weftp_text(self, area, color, align, text);
}

float weftp_text_width(weftp_Inspector *self, const char *text) {
    weft_Style style = text_style(self);
    return weft_measure_text(self->canvas, &style, text).x / self->point;
}

void weftp_add_widget(weftp_Inspector *self, Widget widget) {
    if (self->widget_count < MOST_WIDGETS) self->widgets[self->widget_count++] = widget;
    if (widget.action != DO_NOTHING && widget.action != DO_SCROLL &&
        within(widget.area, self->pointer))
        weftp_fill(self, inset(widget.area, 1), (weft_Color){255, 255, 255, 24});
}

void weftp_button(weftp_Inspector *self, Widget widget, bool lit, const char *label) {
    weftp_fill(self, inset(widget.area, 1), lit ? ACCENT : WELL);
    weftp_add_widget(self, widget);
    weftp_text(self, widget.area, INK, WEFT_ALIGN_CENTER, label);
}

/* A text that is too long shows its end, where the caret is. */
void weftp_text_box(weftp_Inspector *self, weft_Rect area, const char *text, bool all_selected) {
    size_t length = strlen(text);
    if (length >= LONGEST_LINE) text += length - (LONGEST_LINE - 1);
    while (*text &&
           ((*text & 0xc0) == 0x80 || weftp_text_width(self, text) > area.width - 2 * PADDING))
        text++;
    float width = weftp_text_width(self, text);
    weftp_fill(self, area, BLUE);
    weftp_fill(self, inset(area, 1), (weft_Color){8, 10, 14, 255});
    weft_Rect marked = {area.x + PADDING, area.y + 2, width, area.height - 4};
    if (all_selected) weftp_fill(self, marked, ACCENT);
    weftp_fill(self, (weft_Rect){marked.x + width, marked.y, 1, marked.height}, INK);
    weftp_text(self, area, INK, WEFT_ALIGN_LEFT, text);
}

Pane *weftp_begin_pane(weftp_Inspector *self, PaneId id, weft_Rect area) {
    Pane *pane = &self->panes[id];
    weftp_add_widget(self, (Widget){DO_SCROLL, (int)id, .area = area});
    pane->area = area;
    pane->shown = (size_t)(area.height / ROW);
    size_t last = pane->count > pane->shown ? pane->count - pane->shown : 0;
    if (pane->first > last) pane->first = last;
    pane->count = 0;
    return pane;
}

bool weftp_next_row(Pane *pane, weft_Rect *row) {
    size_t number = pane->count++;
    if (number < pane->first || number >= pane->first + pane->shown) return false;
    *row = (weft_Rect){pane->area.x, pane->area.y + (float)(number - pane->first) * ROW,
                       pane->area.width - SCROLL_BAR, ROW};
    return true;
}

void weftp_end_pane(weftp_Inspector *self, Pane *pane) {
    if (pane->count <= pane->shown) return;
    weft_Rect area = pane->area;
    float height = fmaxf(area.height * (float)pane->shown / (float)pane->count, 8);
    float share = fminf((float)pane->first / (float)(pane->count - pane->shown), 1);
    weft_Rect thumb = {area.x + area.width - 3, area.y + (area.height - height) * share, 3, height};
    weftp_fill(self, thumb, DIM);
}
