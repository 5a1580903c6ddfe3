/* Systems whose rows the runtime chooses. With `order_by` the plan is the entities in that order.
 * With `grain` or `reduces` it is the pieces that have a match: a page, or `grain` rows of one. */
#include "plan.h"

#include "base/sort.h"

/* False when the page has no match. */
static bool match(const weft_World *world, const weft_System *system, uint32_t page,
                  uint64_t *matches) {
    if (weftp_seek_page(world, page, page + 1, system->required.ids, (int)system->required.count) !=
        page)
        return false;
    weftp_match_page(world, page, system->required.ids, (int)system->required.count, 0, matches);
    for (uint32_t word = 0; word < WEFTP_PAGE_WORDS; word++) {
        uint32_t slot = page * WEFTP_PAGE_ROWS + word * 64;
        matches[word] &= weftp_match_any(world, slot, system->any.ids, (int)system->any.count);
        if (system->excluded.count)
            matches[word] &=
                ~weftp_match_any(world, slot, system->excluded.ids, (int)system->excluded.count);
    }
    return true;
}

static uint32_t piece_rows(const weft_System *system) {
    return system->grain && system->grain < WEFTP_PAGE_ROWS ? system->grain : WEFTP_PAGE_ROWS;
}

/* A piece is its first slot. */
static bool list_pieces(weft_World *world, const weft_System *system, weftp_Array *plan) {
    uint64_t matches[WEFTP_PAGE_WORDS];
    uint32_t rows = piece_rows(system);
    for (uint32_t page = 0; page < world->page_count; page++) {
        if (!match(world, system, page, matches)) continue;
        for (uint32_t row = 0;
             (row = weftp_find_bit(matches, true, row, WEFTP_PAGE_ROWS)) < WEFTP_PAGE_ROWS;
             row += rows) {
            if (!weftp_reserve(world, plan, plan->count + 1, sizeof(uint32_t))) return false;
            row -= row % rows;
            ((uint32_t *)plan->items)[plan->count++] = page * WEFTP_PAGE_ROWS + row;
        }
    }
    return !system->reduced.count || weftp_reserve_partials(world, system, plan->count);
}

/* The plan's memory holds the items, the sort's spare, and then the entities in one of the two. */
static bool list_in_order(weft_World *world, const weft_System *system, weftp_Array *plan,
                          weft_Call *call) {
    weft_Ordering by = system->order_by;
    size_t size = weftp_store(world, by.component)->type->size;
    uint64_t matches[WEFTP_PAGE_WORDS];
    for (uint32_t page = 0; page < world->page_count; page++) {
        if (!match(world, system, page, matches)) continue;
        if (!weftp_reserve(world, plan, (plan->count + world->pages[page].live) * 2,
                           sizeof(weftp_Ranked)))
            return false;
        for (uint32_t row = 0;
             (row = weftp_find_bit(matches, true, row, WEFTP_PAGE_ROWS)) < WEFTP_PAGE_ROWS; row++) {
            uint32_t slot = page * WEFTP_PAGE_ROWS + row;
            const char *value = weftp_value_at(world, slot, by.component, size);
            weft_Entity entity = weftp_entity_at(world, slot);
            ((weftp_Ranked *)plan->items)[plan->count++] =
                (weftp_Ranked){weftp_rank(by.kind, value + by.offset, by.descending), entity.index,
                               entity.generation};
        }
    }
    if (!plan->count) return true;
    weftp_Ranked *items = plan->items, *spare = items + plan->count;
    const weftp_Ranked *sorted = weftp_sort_ranked(items, spare, plan->count);
    weft_Entity *entities = (weft_Entity *)(sorted == items ? spare : items);
    for (size_t i = 0; i < plan->count; i++)
        memcpy(&entities[i], &(weft_Entity){sorted[i].tie, sorted[i].payload}, sizeof *entities);
    call->entities = entities;
    return true;
}

static bool has_pieces(const weft_System *system) { return system->grain || system->reduced.count; }

static void out_of_memory(const weft_World *world, const weft_System *system) {
    weft_fail(world, "out of memory for running '%s'", system->name);
}

static bool plan_system(weft_World *world, uint32_t index, weft_Call *call) {
    const weft_System *system = &world->schema->systems[index];
    weftp_Host *host = world->host;
    weftp_Array *plan = &host->activities[index].plan;
    if (system->scratch_size && !host->system_scratch)
        host->system_scratch =
            weftp_allocate_zeroed(world, (size_t)host->desc.threads, sizeof(weftp_Array));
    bool done = !system->scratch_size || host->system_scratch;
    if (done && (system->order_by.component || has_pieces(system))) {
        plan->count = 0;
        done = has_pieces(system) ? list_pieces(world, system, plan)
                                  : list_in_order(world, system, plan, call);
        call->end = plan->count;
    }
    if (!done) out_of_memory(world, system);
    return done;
}

static void run_share(const weft_System *system, const weft_Call *share, int worker) {
    weft_World *world = share->world;
    weft_Call call = *share;
    if (system->scratch_size) {
        weftp_Array *scratch = &world->host->system_scratch[worker];
        if (scratch->count < system->scratch_size) {
            weftp_free(world, scratch->items);
            scratch->items = weftp_allocate_zeroed(world, system->scratch_size, 1);
            scratch->count = scratch->items ? system->scratch_size : 0;
        }
        call.scratch = scratch->items;
        if (!call.scratch) out_of_memory(world, system);
    }
    bool runs = call.scratch || !system->scratch_size;
    if (!has_pieces(system)) {
        if (runs) system->run(&call);
        return;
    }
    void *partials[WEFT_MAX_REDUCED];
    call.partials = partials;
    for (size_t piece = share->first; piece < share->end; piece++) {
        uint32_t slot = ((const uint32_t *)weftp_activity(world, system)->plan.items)[piece];
        call.first = slot / WEFTP_PAGE_ROWS;
        call.end = call.first + 1;
        call.first_row = slot % WEFTP_PAGE_ROWS;
        call.end_row = system->grain ? call.first_row + piece_rows(system) : 0;
        weftp_begin_partials(world, system, piece, partials);
        if (runs) system->run(&call);
    }
}

const weftp_Planner weftp_planner = {plan_system, run_share, weftp_combine_partials};
