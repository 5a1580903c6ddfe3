/* A hash table from signature to home. Signatures are already hashes, and two that collide merely
 * share pages. Nothing iterates over it, so its order never matters. */
#include "core.h"

static weftp_Home *probe(const weftp_HomeTable *table, uint64_t signature) {
    assert(table->used < table->capacity && (table->capacity & (table->capacity - 1)) == 0);
    for (uint64_t i = signature;; i++) {
        weftp_Home *home = &table->homes[i & (table->capacity - 1)];
        if (!home->used || home->signature == signature) return home;
    }
}

weftp_Home *weftp_find_home(const weftp_HomeTable *table, uint64_t signature) {
    weftp_Home *home = table->capacity ? probe(table, signature) : NULL;
    return home && home->members ? home : NULL;
}

/* Growing forgets the homes that have no members left. */
bool weftp_reserve_homes(const weft_World *world, weftp_HomeTable *table, uint32_t more) {
    if (table->used + more <= table->capacity / 2) return true;
    weftp_HomeTable grown = {.capacity = 16};
    for (uint32_t i = 0; i < table->capacity; i++) grown.used += table->homes[i].members > 0;
    while (grown.capacity / 3 < grown.used + more) grown.capacity *= 2;
    grown.homes = weftp_allocate_zeroed(world, grown.capacity, sizeof(weftp_Home));
    if (!grown.homes) return false;
    for (uint32_t i = 0; i < table->capacity; i++)
        if (table->homes[i].members) *probe(&grown, table->homes[i].signature) = table->homes[i];
    weftp_free(world, table->homes);
    *table = grown;
    return true;
}

weftp_Home *weftp_get_home(const weft_World *world, weftp_HomeTable *table, uint64_t signature) {
    weftp_Home *home = table->capacity ? probe(table, signature) : NULL;
    if (home && home->used) return home;
    if (!weftp_reserve_homes(world, table, 1)) return NULL;
    home = probe(table, signature);
    *home = (weftp_Home){.signature = signature, .first_open = WEFTP_NONE, .used = true};
    table->used++;
    return home;
}
