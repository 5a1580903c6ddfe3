#include "mailbox.h"

#include <stdlib.h>
#include <string.h>

bool weftp_post(weftp_Mailbox *box, weft_LinkEvent event, size_t headroom) {
    weftp_Letter *letter = malloc(sizeof *letter + headroom + event.size);
    if (!letter) return false;
    char *data = (char *)(letter + 1) + headroom;
    if (event.size) memcpy(data, event.data, event.size);
    event.data = data;
    *letter = (weftp_Letter){NULL, event};
    *(box->first ? &box->last->next : &box->first) = letter;
    box->last = letter;
    box->bytes += sizeof *letter + event.size;
    return true;
}

bool weftp_take_letter(weftp_Mailbox *box, weft_LinkEvent *event) {
    free(box->taken);
    box->taken = box->first;
    if (!box->taken) return false;
    box->first = box->taken->next;
    *event = box->taken->event;
    box->bytes -= sizeof *box->taken + event->size;
    return true;
}

void weftp_empty_mailbox(weftp_Mailbox *box) {
    for (weft_LinkEvent event; weftp_take_letter(box, &event);) continue;
}
