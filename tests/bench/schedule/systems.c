#include "heavy/wobble.h"
#include "mail/open.h"
#include "mail/post.h"

static void wobble_system(wobble_Row it) {
    for (int i = 0; i < 8; i++)
        it.orbit->angle += weft_sin(it.orbit->angle + (float)it.entity.index);
}

static void post_system(post_Row it) {
    Letter_emit(it.outbox, (Letter){it.entity, it.sender->amount});
}

static void open_system(open_Row it) {
    it.inbox->total += it.event->from.index + (uint64_t)it.event->amount;
}
