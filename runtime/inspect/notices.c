/* What live tuning has to say, whether the panel is open or not, and the world's failure. */
#include "state.h"

enum { MOST_LINES = 12, LONGEST_LINE = 255 };

typedef struct Line {
    const char *text;
    int length;
    const char *carets; /* the line below it in a diagnostic, which marks the place */
} Line;

static float width_of(weftp_Inspector *self, const char *text, int length) {
    char line[LONGEST_LINE + 1];
    snprintf(line, sizeof line, "%.*s", length, text);
    return weftp_text_width(self, line);
}

static int bytes_of(const char *text, int length, size_t characters) {
    int at = 0;
    for (; characters && at < length; characters--)
        for (at++; at < length && (text[at] & 0xc0) == 0x80;) at++;
    return at;
}

/* How much of a line fits, up to a space where there is one. */
static int fitting(weftp_Inspector *self, const char *text, int length, float width) {
    int fits = length, space = 0;
    while (fits > 1 && ((text[fits] & 0xc0) == 0x80 || width_of(self, text, fits) > width))
        fits -= fits > 16 ? 3 : 1;
    for (int at = fits / 2; fits < length && at < fits; at++)
        if (text[at] == ' ') space = at + 1;
    return space ? space : fits;
}

static bool is_caret_line(const char *text) {
    text += strspn(text, " ");
    return *text == '^' && strcspn(text + strspn(text, "^"), "\r\n") == 0;
}

static int break_lines(weftp_Inspector *self, const char *text, float width, Line *lines) {
    int count = 0;
    while (*text && count < MOST_LINES) {
        size_t length = strcspn(text, "\n");
        const char *next = text + length + (text[length] != '\0');
        Line line = {text, length < LONGEST_LINE ? (int)length : LONGEST_LINE, NULL};
        if (is_caret_line(next)) {
            line.carets = next;
            next += strcspn(next, "\n");
            next += *next != '\0';
        } else {
            line.length = fitting(self, text, line.length, width);
            if ((size_t)line.length < length) next = text + line.length;
        }
        lines[count++] = line;
        text = next;
    }
    return count;
}

/* The font is proportional, so the carets become an underline. */
static void underline(weftp_Inspector *self, weft_Rect row, Line line) {
    size_t first = strspn(line.carets, " "), end = first + strspn(line.carets + first, "^");
    float left = width_of(self, line.text, bytes_of(line.text, line.length, first));
    float right = width_of(self, line.text, bytes_of(line.text, line.length, end));
    if (right < row.width)
        weftp_fill(self, (weft_Rect){row.x + 4 + left, row.y + ROW - 2, fmaxf(right - left, 6), 2},
                   GOLD);
}

void weftp_draw_notices(weftp_Inspector *self) {
    bool failed = self->failure.message[0] != '\0';
    if (!failed && !self->tuner) return;
    const char *fault = failed ? self->failure.message : weftp_tuner_fault(self->tuner);
    const char *text = fault ? fault : weftp_tuner_news(self->tuner);
    if (!text) return;
    weft_Rect area = {0, 0, self->size.x, self->size.y};
    if (self->open && area.width >= 2 * self->panel.width) {
        area.x = self->on_left ? self->panel.width : 0;
        area.width -= self->panel.width;
    }
    if (!fault) area.width = fminf(area.width, weftp_text_width(self, text) + 4 * GAP + 2);
    Line lines[MOST_LINES];
    int count = break_lines(self, text, area.width - 4 * GAP, lines);
    float height = (float)(count + (fault != NULL)) * ROW + 2 * GAP;
    cut_top(&area, area.height - height);
    weftp_fill(self, area, fault ? (weft_Color){96, 20, 24, 244} : (weft_Color){16, 72, 44, 244});
    if (fault) weftp_add_widget(self, (Widget){failed ? DO_NOTHING : DO_DISMISS, .area = area});
    area = inset(area, GAP);
    for (int i = 0; i < count; i++) {
        weft_Rect row = cut_top(&area, ROW);
        weftp_textf(self, row, INK, WEFT_ALIGN_LEFT, "%.*s", lines[i].length, lines[i].text);
        if (lines[i].carets) underline(self, row, lines[i]);
    }
    if (fault)
        weftp_text(self, area, RED, WEFT_ALIGN_LEFT,
                   failed ? "The game has failed. Rewind, or put it right."
                          : "Nothing was changed.");
}
