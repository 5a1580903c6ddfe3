/* Keys, text input and the clipboard. */
#include "base/bytes.h"
#include "desktop.h"

uint32_t weftp_key_control(SDL_Scancode key) {
    if (key >= SDL_SCANCODE_A && key <= SDL_SCANCODE_BACKSLASH)
        return weft_Control_a + (key - SDL_SCANCODE_A);
    if (key == SDL_SCANCODE_NONUSHASH) return weft_Control_backslash;
    if (key >= SDL_SCANCODE_SEMICOLON && key <= SDL_SCANCODE_APPLICATION)
        return weft_Control_semicolon + (key - SDL_SCANCODE_SEMICOLON);
    if (key >= SDL_SCANCODE_LCTRL && key <= SDL_SCANCODE_RGUI)
        return weft_Control_left_ctrl + (key - SDL_SCANCODE_LCTRL);
    return weft_Control_none;
}

/* Weft shows what is being composed, of any length, and the system shows the choices. */
void weftp_prepare_typing(void) {
    SDL_SetHint("SDL_IME_SHOW_UI", "1");
    SDL_SetHint("SDL_IME_SUPPORT_EXTENDED_TEXT", "1");
}

void weftp_set_typing(const weftp_Devices *devices, bool on, weftp_PixelBox caret) {
    weft_Vec2 scale = devices->pixels_per_point;
    if (caret.bottom > caret.top && scale.x > 0 && scale.y > 0)
        SDL_SetTextInputRect(&(SDL_Rect){(int)((float)caret.left / scale.x),
                                         (int)((float)caret.top / scale.y), 1,
                                         (int)((float)(caret.bottom - caret.top) / scale.y)});
    /* Starting again would end what is being composed. */
    if (on && !SDL_IsTextInputActive()) SDL_StartTextInput();
    if (!on) SDL_StopTextInput();
}

static void read_clipboard(weft_Bytes *text) {
    char *copy = SDL_GetClipboardText();
    if (copy) weftp_put_text(&(weftp_Writer){.bytes = text}, copy);
    SDL_free(copy);
}

static void write_clipboard(const char *text) { SDL_SetClipboardText(text); }

static uint32_t letter_of(uint32_t control) {
    for (SDL_Scancode key = SDL_SCANCODE_A; key <= SDL_SCANCODE_NONUSBACKSLASH; key++) {
        if (weftp_key_control(key) != control) continue;
        SDL_Keycode letter = SDL_GetKeyFromScancode(key);
        return letter & SDLK_SCANCODE_MASK ? 0 : (uint32_t)letter;
    }
    return 0;
}

const weftp_Keyboard weftp_sdl_keyboard = {read_clipboard, write_clipboard, letter_of};
