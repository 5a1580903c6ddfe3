/* The defaults that live tuning has changed. They are here because weft::core has no globals. */
#include <string.h>

#include <weft/tunables.h>

static const weftp_TunedDefaults *published;

void weftp_publish_defaults(const weftp_TunedDefaults *list) { published = list; }

const void *weftp_find_defaults(const char *type, const void *built, size_t size) {
    for (const weftp_TunedDefaults *each = published; each; each = each->next)
        if (each->size == size && strcmp(each->type, type) == 0) return each->value;
    return built;
}
