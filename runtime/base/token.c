#include "token.h"

#include <stdlib.h>

#include "atomic.h"

struct weftp_Token {
    uint32_t holders;
};

weftp_Token *weftp_hold_token(void **owned) {
    if (!weftp_atomic_load_pointer(owned)) {
        weftp_Token *made = malloc(sizeof *made);
        if (!made) return NULL;
        made->holders = 1;
        if (!weftp_atomic_fill_pointer(owned, made)) free(made);
    }
    weftp_Token *token = weftp_atomic_load_pointer(owned);
    weftp_atomic_add(&token->holders, 1);
    return token;
}

void weftp_release_token(weftp_Token *token) {
    if (token && weftp_atomic_add(&token->holders, -1) == 0) free(token);
}
