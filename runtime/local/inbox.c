/* Local handlers, which stand outside the simulation and so outlast a rollback.
 *
 * A local handler has an inbox, to which events are copied with the step that sent them. It also
 * remembers, for the latest steps, a hash of each event that it has had. */
#include <stdlib.h>

#include "local.h"

/* A restore that goes further back than this is no rollback. */
enum { REMEMBERED_STEPS = 256 };

typedef struct Letter {
    uint64_t step;
    uint8_t sender;
} Letter;

/* How many equal events of a step the handler has had, and how many this run of it has sent. */
typedef struct Tally {
    uint64_t hash;
    uint32_t had, sent;
} Tally;

typedef struct Memory {
    uint64_t step;
    size_t sorted; /* the tallies of earlier runs, by hash; then come those of this one */
    WEFTP_ARRAY(Tally) tallies;
} Memory;

typedef struct weftp_Inbox {
    WEFTP_ARRAY(Letter) letters; /* by step */
    weftp_Array events;          /* beside them */
    weftp_Array delivered, senders;
    Memory memories[REMEMBERED_STEPS]; /* by step, round and round */
} weftp_Inbox;

static bool collect(weft_World *world, uint32_t index) {
    uint32_t id = world->schema->systems[index].handles;
    const weftp_Array *queue = &world->arrays[id];
    size_t first = world->events_seen[index], size = weftp_store(world, id)->type->size;
    weftp_Inbox **inbox = &world->host->activities[index].inbox;
    weftp_Heap heap = weftp_world_heap(world);
    world->events_seen[index] = queue->count;
    if (first == queue->count) return true;
    if (!*inbox && !(*inbox = weftp_allocate_zeroed(world, 1, sizeof **inbox))) return false;
    size_t held = (*inbox)->letters.count, total = held + queue->count - first;
    if (!WEFTP_RESERVE(&heap, (*inbox)->letters, total) ||
        !weftp_reserve(world, &(*inbox)->events, total, size))
        return false;
    const uint8_t *senders = weftp_store(world, id)->input ? weftp_senders(world, id) : NULL;
    memcpy((char *)(*inbox)->events.items + held * size, (char *)queue->items + first * size,
           (total - held) * size);
    for (size_t i = first; i < queue->count; i++)
        (*inbox)->letters.items[(*inbox)->letters.count++] =
            (Letter){world->steps, senders ? senders[i] : 0};
    return true;
}

static void out_of_memory(const weft_World *world, uint32_t index) {
    weft_fail(world, "out of memory for the events of '%s'", world->schema->systems[index].name);
}

void weftp_collect_local_events(weft_World *world, uint32_t index) {
    if (!collect(world, index)) out_of_memory(world, index);
}

static int by_hash(const void *a, const void *b) {
    uint64_t first = ((const Tally *)a)->hash, second = ((const Tally *)b)->hash;
    return (first > second) - (first < second);
}

static bool is_news(weftp_Heap *heap, weftp_Inbox *inbox, uint64_t step, uint64_t hash) {
    Memory *memory = &inbox->memories[step % REMEMBERED_STEPS];
    Tally fresh = {hash, 1, 1}, *known = NULL;
    if (memory->step != step) memory->sorted = memory->tallies.count = 0;
    memory->step = step;
    if (memory->sorted)
        known = bsearch(&fresh, memory->tallies.items, memory->sorted, sizeof fresh, by_hash);
    if (!known) return WEFTP_PUSH(heap, memory->tallies, fresh);
    if (known->sent++ < known->had) return false;
    known->had++;
    return true;
}

/* Hands over what is due, without what the handler had before a rollback. */
static bool deliver(weft_World *world, uint32_t index, weft_Call *call) {
    const weft_System *system = &world->schema->systems[index];
    const weft_Type *type = weftp_store(world, system->handles)->type;
    weftp_Inbox *inbox = world->host->activities[index].inbox;
    weftp_Heap heap = weftp_world_heap(world);
    if (!inbox || !inbox->letters.count) return false;
    size_t count = inbox->letters.count, due = 0, size = type->size;
    uint64_t end_step = system->confirmed ? world->host->confirmed_steps : UINT64_MAX;
    char *events = inbox->events.items;
    call->first = call->end = 0;
    bool room = weftp_array_reserve(&heap, &inbox->delivered, count, size) &&
                weftp_array_reserve(&heap, &inbox->senders, count, 1);
    for (; room && due < count && inbox->letters.items[due].step < end_step; due++) {
        Letter letter = inbox->letters.items[due];
        uint64_t hash = weftp_hash_value(type, events + due * size) + letter.sender;
        if (!is_news(&heap, inbox, letter.step, hash)) continue;
        memcpy((char *)inbox->delivered.items + call->end * size, events + due * size, size);
        ((uint8_t *)inbox->senders.items)[call->end++] = letter.sender;
    }
    if (heap.exhausted) out_of_memory(world, index);
    inbox->letters.count -= due;
    memmove(inbox->letters.items, inbox->letters.items + due, (count - due) * sizeof(Letter));
    memmove(events, events + due * size, (count - due) * size);
    call->events = inbox->delivered.items;
    call->senders = inbox->senders.items;
    return call->end > 0;
}

bool weftp_deliver_local_events(weft_World *world, uint32_t index, weft_Call *call) {
    weftp_collect_local_events(world, index);
    return deliver(world, index, call);
}

static void rewind_memory(Memory *memory) {
    Tally *tallies = memory->tallies.items;
    if (!memory->tallies.count) return;
    qsort(tallies, memory->tallies.count, sizeof *tallies, by_hash);
    memory->sorted = 0;
    for (size_t i = 0; i < memory->tallies.count; i++) {
        if (memory->sorted && tallies[memory->sorted - 1].hash == tallies[i].hash)
            tallies[memory->sorted - 1].had += tallies[i].had;
        else
            tallies[memory->sorted++] = (Tally){tallies[i].hash, tallies[i].had, 0};
    }
    memory->tallies.count = memory->sorted;
}

/* Drops the letters of the steps from `first` on, which are about to run again or never. */
static void rewind_inboxes(const weft_World *world, uint64_t first, bool forget) {
    for (uint32_t index = 0; index < world->schema->system_count; index++) {
        weftp_Inbox *inbox = world->host->activities[index].inbox;
        while (inbox && inbox->letters.count &&
               inbox->letters.items[inbox->letters.count - 1].step >= first)
            inbox->letters.count--;
        for (size_t i = 0; inbox && i < REMEMBERED_STEPS; i++) {
            Memory *memory = &inbox->memories[i];
            if (forget) memory->sorted = memory->tallies.count = 0;
            if (memory->step >= first) rewind_memory(memory);
        }
    }
}

void weft_forget_future(weft_World *world) {
    world->host->local_steps = 0;
    rewind_inboxes(world, 0, true);
    weftp_drop_commands(world);
}

void weft_confirm_steps(weft_World *world, uint64_t count) { world->host->confirmed_steps = count; }

void weftp_rewind_local_systems(weft_World *world) {
    if (world->steps + REMEMBERED_STEPS < world->host->local_steps)
        weft_forget_future(world);
    else
        rewind_inboxes(world, world->steps, false);
}

static void free_inbox(const weft_World *world, weftp_Inbox *inbox) {
    if (!inbox) return;
    for (size_t i = 0; i < REMEMBERED_STEPS; i++)
        weftp_free(world, inbox->memories[i].tallies.items);
    weftp_free(world, inbox->letters.items);
    weftp_free(world, inbox->events.items);
    weftp_free(world, inbox->delivered.items);
    weftp_free(world, inbox->senders.items);
    weftp_free(world, inbox);
}

void weftp_free_inboxes(weft_World *world) {
    for (uint32_t i = 0; world->host->activities && i < world->schema->system_count; i++)
        free_inbox(world, world->host->activities[i].inbox);
}
