/* What live tuning has to say, whether the panel is open or not, and the world's failure. */
#include "state.h"

enum { MOST_LINES = 12, LONGEST_LINE = 511 };
static const float UNDERLINE = 0.15f; /* ems */

/* A line of a diagnostic, and the characters that the carets below it mark. */
typedef struct Marked {
    char text[LONGEST_LINE + 1];
    size_t first, end;
} Marked;

static float width_of(weft_Canvas *canvas, const weft_Style *style, Marked line,
                      size_t characters) {
    char *at = line.text;
    for (; characters && *at; characters--)
        for (at++; (*at & 0xc0) == 0x80;) at++;
    *at = '\0';
    return weft_measure_text(canvas, style, line.text).x;
}

/* The font is proportional, so the carets become an underline. */
static void underline(weft_Canvas *canvas, weft_Rect area, const weft_Style *style,
                      const void *data) {
    const Marked *line = data;
    if (weft_measure_text(canvas, style, line->text).x > area.width) return; /* it has wrapped */
    float left = width_of(canvas, style, *line, line->first);
    float width = fmaxf(width_of(canvas, style, *line, line->end) - left, 3 * area.height);
    weft_draw_rect(canvas, (weft_Rect){area.x + left, area.y, width, area.height}, GOLD, style);
}

static const char *next_line(const char *text) {
    text += strcspn(text, "\n");
    return text + (*text != '\0');
}

static void draw_lines(weftp_Inspector *self, const char *text) {
    for (int count = 0; *text && count < MOST_LINES; count++) {
        Marked line;
        snprintf(line.text, sizeof line.text, "%.*s", (int)strcspn(text, "\n"), text);
        weft_ui_label(self->ui, line.text);
        text = next_line(text);
        line.first = strspn(text, " ");
        line.end = line.first + strspn(text + line.first, "^");
        if (line.end == line.first || strcspn(text, "\r\n") != line.end) continue;
        weft_ui_next(self->ui, (weft_UiStyle){.grow = 1, .height = UNDERLINE});
        weft_ui_picture(self->ui, underline, &line, sizeof line);
        text = next_line(text);
    }
}

void weftp_draw_notices(weftp_Inspector *self) {
    bool failed = self->failure.message[0] != '\0';
    if (!failed && !self->tuner) return;
    const char *fault = failed ? self->failure.message : weftp_tuner_fault(self->tuner);
    const char *text = fault ? fault : weftp_tuner_news(self->tuner);
    if (!text) return;
    float width = weft_canvas_view(self->canvas)->screen.x / self->theme.size;
    if (self->open && width >= 2 * PANEL_WIDTH) width -= PANEL_WIDTH;
    weft_UiStyle style = {.align = WEFT_ALIGN_LEFT, .background = {16, 72, 44, 244}};
    if (fault) style.width = width, style.background = (weft_Color){96, 20, 24, 244};
    weft_ui_next(self->ui, style);
    weft_ui_begin_panel(self->ui, "notice",
                        self->open && self->on_left ? WEFT_ALIGN_BOTTOM_RIGHT
                                                    : WEFT_ALIGN_BOTTOM_LEFT);
    draw_lines(self, text);
    if (fault) {
        weft_ui_begin_row(self->ui);
        show_label(self, (weft_UiStyle){.color = RED, .grow = 1},
                   failed ? "The game has failed. Rewind, or put it right."
                          : "Nothing was changed.");
        if (!failed && self->open && weft_ui_button(self->ui, "Dismiss"))
            weftp_tuner_dismiss(self->tuner);
        weft_ui_end(self->ui);
    }
    weft_ui_end(self->ui);
}
