/* The text field: when it is typed in, and what it shows. editor.c changes its text. */
#include "base/bytes.h"
#include "tree.h"

static const float FIELD_WIDTH = 8; /* ems */

weftp_Editor *weftp_ui_editor_of(weft_Ui *ui, uint64_t id) {
    for (size_t i = 0; i < WEFTP_EDITORS; i++)
        if (ui->editors[i].id == id) return &ui->editors[i];
    return NULL;
}

void weftp_ui_start_typing(weft_Ui *ui, uint64_t id, bool select_all) {
    weftp_ui_stop_typing(ui, WEFTP_SIGNAL_SUBMIT);
    if (!weftp_ui_editor_of(ui, id)) {
        weftp_Editor *editor = &ui->editors[ui->next_editor++ % WEFTP_EDITORS];
        editor->id = id;
        editor->caret = editor->anchor = editor->composition.size = 0;
    }
    ui->typing = id;
    ui->skips_text = false;
    weftp_ui_signal(ui, (weftp_Signal){WEFTP_SIGNAL_START_TYPING, id, .shift = select_all}, NULL);
}

void weftp_ui_stop_typing(weft_Ui *ui, weftp_SignalKind how) {
    weftp_ui_signal(ui, (weftp_Signal){how, .id = ui->typing}, NULL);
    ui->typing = 0;
    ui->composing = false;
}

float weftp_ui_field_padding(const weftp_UiNode *node) {
    return node->theme->padding * node->em / (node->label ? 2.0f : 1.0f);
}

float weftp_ui_prefix_width(weft_Ui *ui, const weftp_UiNode *node, const char *text,
                            size_t length) {
    weftp_Writer writer = {.bytes = &ui->scratch};
    ui->scratch.size = 0;
    weftp_put(&writer, text, length);
    return weftp_end_text(&writer) ? weftp_ui_text_width(ui, node, ui->scratch.data) : 0;
}

static size_t start_of_character(const char *text, size_t at) {
    while (at && (text[at] & 0xc0) == 0x80) at--;
    return at;
}

/* The gap between two characters that is nearest to a distance from the text's start. */
static size_t gap_at(weft_Ui *ui, const weftp_UiNode *node, const char *text, float x) {
    size_t low = 0, high = strlen(text);
    while (high - low > 1) {
        size_t middle = low + (high - low) / 2;
        if (weftp_ui_prefix_width(ui, node, text, start_of_character(text, middle)) <= x)
            low = middle;
        else
            high = middle;
    }
    low = start_of_character(text, low);
    float left = weftp_ui_prefix_width(ui, node, text, low);
    return x - left < weftp_ui_prefix_width(ui, node, text, high) - x ? low : high;
}

static void apply_signals(weft_Ui *ui, const weftp_UiNode *node, weftp_Editor *editor, char *text,
                          size_t size) {
    /* The game may have changed the text since the last frame. */
    size_t length = strlen(text);
    editor->caret = start_of_character(text, editor->caret < length ? editor->caret : length);
    editor->anchor = start_of_character(text, editor->anchor < length ? editor->anchor : length);
    WEFTP_EACH_SIGNAL (signal, ui, node->id) {
        if (signal->kind == WEFTP_SIGNAL_POINT) {
            float x = signal->value.x - weftp_ui_field_padding(node) + editor->scroll;
            editor->caret = gap_at(ui, node, text, x);
            if (!signal->shift) editor->anchor = editor->caret;
        } else if (signal->kind >= WEFTP_SIGNAL_START_TYPING) {
            weftp_edit_text(editor, ui->keyboard, signal, text, size);
        }
    }
}

/* What is being composed shows at the caret, and is not yet in the game's text. */
static void show_typing(weft_Ui *ui, weftp_UiNode *node, const weftp_Editor *editor,
                        const char *text) {
    size_t caret = editor->caret, anchor = editor->anchor, composed = editor->composition.size;
    weftp_Writer writer = {.bytes = &ui->scratch};
    ui->scratch.size = 0;
    weftp_put(&writer, text, caret);
    weftp_put(&writer, editor->composition.data, composed);
    weftp_put_text(&writer, text + caret);
    node->detail = weftp_end_text(&writer) ? weftp_ui_keep_text(ui, ui->scratch.data) : 0;
    if (!node->detail) return;
    node->mark.composing = composed > 0;
    node->mark.caret = caret + composed;
    node->mark.from = composed || caret < anchor ? caret : anchor;
    node->mark.to = composed || caret > anchor ? caret + composed : anchor;
}

bool weft_ui_text_field(weft_Ui *ui, const char *label, char *text, size_t size) {
    weftp_UiNode *node = weftp_ui_add(ui, WEFTP_UI_FIELD, label);
    if (!node) return false;
    node->label = weftp_ui_keep_text(ui, label);
    node->natural.x = FIELD_WIDTH * node->em;
    if (!size || !memchr(text, '\0', size)) {
        weftp_ui_complain(ui->canvas, "a text field's text does not end within its size");
        return false;
    }
    weftp_Editor *editor = node->style.disabled ? NULL : weftp_ui_editor_of(ui, node->id);
    bool changed = false;
    if (editor) {
        uint64_t before = weftp_checksum(text, strlen(text), 0);
        apply_signals(ui, node, editor, text, size);
        changed = before != weftp_checksum(text, strlen(text), 0);
    }
    if (editor && ui->typing == node->id) {
        show_typing(ui, node, editor, text);
    } else {
        node->mark.hinting = !*text;
        node->detail = weftp_ui_keep_text(ui, *text ? text : node->style.hint);
    }
    return changed;
}
