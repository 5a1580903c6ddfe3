/* A token stands for its owner, and outlives it while anyone else holds it. So two tokens are the
 * same pointer only if they had the same owner, which the owners' addresses cannot promise. */
#ifndef WEFTP_TOKEN_H
#define WEFTP_TOKEN_H

typedef struct weftp_Token weftp_Token;

/* Another hold on the token at `owned`, which it makes if that is NULL. Threads may do this at
 * once. NULL when memory runs out. */
weftp_Token *weftp_hold_token(void **owned);
/* By a holder or the owner. It may be NULL. */
void weftp_release_token(weftp_Token *token);

#endif
