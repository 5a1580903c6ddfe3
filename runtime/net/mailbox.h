/* A queue of link events with their bytes, for transports whose libraries call back. */
#ifndef WEFTP_NET_MAILBOX_H
#define WEFTP_NET_MAILBOX_H

#include <weft/net.h>

typedef struct weftp_Letter {
    struct weftp_Letter *next;
    weft_LinkEvent event;
} weftp_Letter;

/* It starts as zero. */
typedef struct weftp_Mailbox {
    weftp_Letter *first, *last, *taken;
    size_t bytes;
} weftp_Mailbox;

/* Copies the data, with `headroom` bytes before it. False when memory runs out. */
bool weftp_post(weftp_Mailbox *box, weft_LinkEvent event, size_t headroom);
/* Its data lasts until the next. */
bool weftp_take_letter(weftp_Mailbox *box, weft_LinkEvent *event);
void weftp_empty_mailbox(weftp_Mailbox *box);

#endif
