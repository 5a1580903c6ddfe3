/* Warnings about tweens and paths. */
#include "base/bytes.h"
#include "save/saving.h"
#include "shared.h"

enum { REMEMBERED = 64 };

typedef struct Complaints {
    uint64_t latest[REMEMBERED];
    size_t count;
} Complaints;

static const char complaints_key;

static bool is_new(weft_World *world, uint64_t digest) {
    Complaints *made = weft_scratch(world, &complaints_key, sizeof *made, NULL);
    if (!made) return true;
    for (size_t i = 0; i < REMEMBERED && i < made->count; i++)
        if (made->latest[i] == digest) return false;
    made->latest[made->count++ % REMEMBERED] = digest;
    return true;
}

void weftp_complain(weft_World *world, const char *subject, weft_Entity entity, const char *cause) {
    uint64_t digest = weftp_checksum(subject, strlen(subject), 0);
    if (!is_new(world, weftp_checksum(cause, strlen(cause), digest))) return;
    if (weft_is_null(entity))
        weft_warn(world, "%s: %s", subject, cause);
    else
        weft_warn(world, "%s, on entity %s: %s", subject, weftp_handle_text(entity).text, cause);
}
