/* What the owner of a weft_Ui does with it: the app for a game, and the inspector for itself. None
 * of this needs a world with the module. */
#ifndef WEFTP_UI_FRAMES_H
#define WEFTP_UI_FRAMES_H

#include <weft/raw_event.h>

#include "weft_ui.h"

/* What the platform knows about the keyboard. */
typedef struct weftp_Keyboard {
    /* Appends its text. */
    void (*read_clipboard)(weft_Bytes *text);
    void (*write_clipboard)(const char *text);
    /* What a key types in the player's layout, as a codepoint, or 0. */
    uint32_t (*letter_of)(uint32_t control);
} weftp_Keyboard;

/* The keyboard may be NULL. NULL when memory runs out. */
weft_Ui *weftp_ui_create(const weftp_Keyboard *keyboard);
void weftp_ui_destroy(weft_Ui *ui);

/* The theme lasts until the frame ends. An inert frame, such as a screenshot's, leaves what the
 * player has done to the next one. */
void weftp_ui_begin_frame(weft_Ui *ui, weft_Canvas *canvas, const weft_ThemeAsset *theme,
                          float seconds, bool inert);
void weftp_ui_end_frame(weft_Ui *ui);

/* True when a widget has consumed it. They go by the widgets of the last frame. */
bool weftp_ui_claim_event(weft_Ui *ui, const weft_RawEvent *event);
bool weftp_ui_claim_pad(weft_Ui *ui, int pad, uint32_t control, float value);
/* Whether the pointer is over something, or drags it. */
bool weftp_ui_has_pointer(const weft_Ui *ui);
/* Whether a text field has the keyboard. The caret, which may be NULL, is in screen units. */
bool weftp_ui_is_typing(const weft_Ui *ui, weft_Rect *caret);

#endif
