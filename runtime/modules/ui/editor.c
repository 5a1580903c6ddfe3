/* Editing one line of UTF-8 text, in the game's own buffer. */
#include "base/bytes.h"
#include "tree.h"

typedef struct Line {
    weftp_Editor *editor;
    char *text;
    size_t size;
} Line;

static bool continues(char byte) { return (byte & 0xc0) == 0x80; }
static bool is_control(char byte) { return (unsigned char)byte < ' ' || byte == 0x7f; }

static size_t selection_start(const weftp_Editor *editor) {
    return editor->caret < editor->anchor ? editor->caret : editor->anchor;
}

static size_t selection_end(const weftp_Editor *editor) {
    return editor->caret < editor->anchor ? editor->anchor : editor->caret;
}

/* Takes as many whole characters of the first line as fit. Tabs and the like become spaces. */
static void replace_selection(Line line, const char *fresh) {
    size_t from = selection_start(line.editor), to = selection_end(line.editor);
    size_t length = strlen(line.text), room = line.size - 1 - (length - (to - from));
    size_t count = strcspn(fresh, "\r\n");
    if (count > room) count = room;
    while (count && continues(fresh[count])) count--;
    memmove(line.text + from + count, line.text + to, length - to + 1);
    char *added = memcpy(line.text + from, fresh, count);
    for (size_t i = 0; i < count; i++)
        if (is_control(added[i])) added[i] = ' ';
    /* What was cut off must not travel on in a command. */
    size_t end = length - (to - from) + count;
    if (end < length) memset(line.text + end, 0, length - end);
    line.editor->caret = line.editor->anchor = from + count;
}

static size_t step_back(const char *text, size_t at, bool by_word) {
    while (by_word && at && text[at - 1] == ' ') at--;
    while (at && (continues(text[--at]) || (by_word && at && text[at - 1] != ' '))) continue;
    return at;
}

static size_t step_on(const char *text, size_t at, bool by_word) {
    if (by_word) {
        at += strspn(text + at, " ");
        return at + strcspn(text + at, " ");
    }
    while (text[at] && continues(text[++at])) continue;
    return at;
}

static void set_text(weft_Bytes *bytes, const char *text, size_t length) {
    weftp_Writer writer = {.bytes = bytes};
    bytes->size = 0;
    weftp_put(&writer, text, length);
    if (!weftp_end_text(&writer)) bytes->size = 0;
}

static void copy_selection(Line line, const weftp_Keyboard *keyboard) {
    size_t from = selection_start(line.editor);
    weft_Bytes copy = {0};
    set_text(&copy, line.text + from, selection_end(line.editor) - from);
    if (copy.size) keyboard->write_clipboard(copy.data);
    weft_bytes_free(&copy);
}

static void paste(Line line, const weftp_Keyboard *keyboard) {
    weft_Bytes copy = {0};
    keyboard->read_clipboard(&copy);
    if (copy.size && weftp_end_text(&(weftp_Writer){.bytes = &copy}))
        replace_selection(line, copy.data);
    weft_bytes_free(&copy);
}

/* Shortcuts go by the letter on the key, wherever a Latin layout puts it. */
static void press_shortcut(Line line, const weftp_Keyboard *keyboard, uint32_t key) {
    uint32_t letter = keyboard ? keyboard->letter_of(key) : 0;
    if (!letter || letter > 0x7f) letter = key <= weft_Control_z ? 'a' + key - weft_Control_a : 0;
    if (letter == 'a') line.editor->anchor = 0, line.editor->caret = strlen(line.text);
    if (!keyboard) return;
    if (letter == 'c' || letter == 'x') copy_selection(line, keyboard);
    if (letter == 'x') replace_selection(line, "");
    if (letter == 'v') paste(line, keyboard);
}

static void press_key(Line line, const weftp_Keyboard *keyboard, const weftp_Signal *signal) {
    weftp_Editor *editor = line.editor;
    uint32_t key = signal->control;
    bool erases = key == weft_Control_backspace || key == weft_Control_delete;
    /* Without Shift, an arrow goes to the selection's edge. */
    bool collapses = editor->caret != editor->anchor && !signal->shift;
    if (erases && editor->caret != editor->anchor) {
        replace_selection(line, "");
        return;
    }
    switch (key) {
    case weft_Control_backspace:
    case weft_Control_left:
        editor->caret =
            collapses ? selection_start(editor) : step_back(line.text, editor->caret, signal->ctrl);
        break;
    case weft_Control_delete:
    case weft_Control_right:
        editor->caret =
            collapses ? selection_end(editor) : step_on(line.text, editor->caret, signal->ctrl);
        break;
    case weft_Control_home: editor->caret = 0; break;
    case weft_Control_end: editor->caret = strlen(line.text); break;
    default:
        if (signal->ctrl) press_shortcut(line, keyboard, key);
        return;
    }
    if (erases) replace_selection(line, "");
    if (!signal->shift) editor->anchor = editor->caret;
}

/* As on an arcade machine: only the last letter changes. */
static void spell(Line line, weft_Vec2 move) {
    static const char letters[] =
        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789.:- ";
    const int count = sizeof letters - 1;
    size_t end = strlen(line.text), last = step_back(line.text, end, false);
    line.editor->caret = end;
    line.editor->anchor = move.x > 0 ? end : last;
    const char *known = move.y != 0 && end ? strchr(letters, line.text[last]) : NULL;
    char letter[2] = {letters[known ? (known - letters + count + (int)move.y) % count : 0], '\0'};
    replace_selection(line, move.x < 0 ? "" : letter);
}

void weftp_edit_text(weftp_Editor *editor, const weftp_Keyboard *keyboard,
                     const weftp_Signal *signal, char *text, size_t size) {
    Line line = {editor, text, size};
    editor->composition.size = 0;
    switch (signal->kind) {
    case WEFTP_SIGNAL_START_TYPING:
        editor->caret = strlen(text);
        editor->anchor = signal->shift ? 0 : editor->caret;
        editor->scroll = 0;
        set_text(&editor->original, text, editor->caret);
        break;
    case WEFTP_SIGNAL_KEY: press_key(line, keyboard, signal); break;
    case WEFTP_SIGNAL_TEXT: replace_selection(line, signal->text); break;
    case WEFTP_SIGNAL_COMPOSE:
        if (*signal->text) replace_selection(line, "");
        set_text(&editor->composition, signal->text, strlen(signal->text));
        break;
    case WEFTP_SIGNAL_SPELL: spell(line, signal->value); break;
    case WEFTP_SIGNAL_CANCEL:
        editor->anchor = 0, editor->caret = strlen(text);
        replace_selection(line, editor->original.size ? editor->original.data : "");
        break;
    default: break;
    }
}
