/* `reduces`. Each piece of a system's plan works on copies of the singletons, in which the reduced
 * fields start from their identities. The pieces are the same for any number of threads, and are
 * combined in order, so even a sum of floats never depends on them. */
#include <math.h>

#include "plan.h"
#include "values/visit.h"

/* Two threads never write to one cache line. */
enum { CACHE_LINE = 64 };

uint64_t weftp_rank(weft_FieldKind kind, const void *number, bool descending) {
    size_t size = weftp_number_size(kind);
    uint64_t bits = weftp_get_bits(number, size);
    uint64_t sign = weftp_bit(8 * (uint32_t)size - 1), all = sign - 1 + sign;
    if (kind >= WEFT_F32) {
        double real = kind == WEFT_F32 ? *(const float *)number : *(const double *)number;
        if (isnan(real)) return all;
        bits = real == 0 ? sign : real < 0 ? bits ^ all : bits | sign;
    } else if (kind <= WEFT_I64) {
        bits ^= sign;
    }
    return descending ? bits ^ all : bits;
}

static size_t padded_size(const weft_World *world, uint32_t id) {
    return ((size_t)weftp_store(world, id)->type->size + CACHE_LINE - 1) / CACHE_LINE * CACHE_LINE;
}

static size_t piece_size(const weft_World *world, const weft_System *system) {
    size_t size = 0;
    for (uint32_t i = 0; i < system->reduced.count; i++)
        size += padded_size(world, system->reduced.ids[i]);
    return size;
}

bool weftp_reserve_partials(weft_World *world, const weft_System *system, size_t pieces) {
    return weftp_reserve(world, &weftp_activity(world, system)->partials, pieces,
                         piece_size(world, system));
}

static void find_partials(const weft_World *world, const weft_System *system, size_t piece,
                          void **partials) {
    char *at = weftp_activity(world, system)->partials.items;
    for (uint32_t i = 0; i < system->reduced.count; i++) {
        at +=
            i ? padded_size(world, system->reduced.ids[i - 1]) : piece * piece_size(world, system);
        partials[i] = at;
    }
}

static void set_identity(const weft_Reduction *reduction, char *element) {
    size_t size = weftp_number_size(reduction->kind);
    weft_Reducer reducer = reduction->reducer;
    double real = reducer == WEFT_REDUCE_SUM   ? 0
                  : reducer == WEFT_REDUCE_MIN ? INFINITY
                                               : -INFINITY;
    uint64_t lowest = reduction->kind <= WEFT_I64 ? weftp_bit(8 * (uint32_t)size - 1) : 0;
    if (reduction->kind == WEFT_F32)
        *(float *)element = (float)real;
    else if (reduction->kind == WEFT_F64)
        *(double *)element = real;
    else
        weftp_set_bits(element, size,
                       reducer == WEFT_REDUCE_SUM   ? 0
                       : reducer == WEFT_REDUCE_MIN ? ~lowest
                                                    : lowest);
}

static void set_identities(const weft_System *system, void *const *values) {
    for (uint32_t r = 0; r < system->reduction_count; r++) {
        const weft_Reduction *reduction = &system->reductions[r];
        for (size_t i = 0; i < reduction->count; i++)
            set_identity(reduction, (char *)values[reduction->partial] + reduction->offset +
                                        i * weftp_number_size(reduction->kind));
    }
}

void weftp_begin_partials(const weft_World *world, const weft_System *system, size_t piece,
                          void **partials) {
    find_partials(world, system, piece, partials);
    for (uint32_t i = 0; i < system->reduced.count; i++) {
        uint32_t id = system->reduced.ids[i];
        memcpy(partials[i], world->arrays[id].items, weftp_store(world, id)->type->size);
    }
    set_identities(system, partials);
}

/* Integers wrap. A NaN is never the least or the greatest. */
static void combine(const weft_Reduction *reduction, char *total, const char *part) {
    size_t size = weftp_number_size(reduction->kind);
    if (reduction->reducer != WEFT_REDUCE_SUM) {
        bool greatest = reduction->reducer == WEFT_REDUCE_MAX;
        if (weftp_rank(reduction->kind, part, greatest) <
            weftp_rank(reduction->kind, total, greatest))
            memcpy(total, part, size);
    } else if (reduction->kind == WEFT_F32) {
        *(float *)total += *(const float *)part;
    } else if (reduction->kind == WEFT_F64) {
        *(double *)total += *(const double *)part;
    } else {
        weftp_set_bits(total, size, weftp_get_bits(total, size) + weftp_get_bits(part, size));
    }
}

void weftp_combine_partials(weft_World *world, const weft_System *system) {
    if (!system->reduced.count) return;
    void *totals[WEFT_MAX_REDUCED] = {0}, *partials[WEFT_MAX_REDUCED] = {0};
    for (uint32_t i = 0; i < system->reduced.count; i++)
        totals[i] = world->arrays[system->reduced.ids[i]].items;
    set_identities(system, totals);
    for (size_t piece = 0; piece < weftp_activity(world, system)->plan.count; piece++) {
        find_partials(world, system, piece, partials);
        for (uint32_t r = 0; r < system->reduction_count; r++) {
            const weft_Reduction *reduction = &system->reductions[r];
            size_t size = weftp_number_size(reduction->kind);
            for (size_t i = 0, at = reduction->offset; i < reduction->count; i++, at += size)
                combine(reduction, (char *)totals[reduction->partial] + at,
                        (const char *)partials[reduction->partial] + at);
        }
    }
}
