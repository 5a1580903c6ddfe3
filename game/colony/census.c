/* The figures on the screen. Each row adds to a partial Census, and the engine joins those. */
#include "shared.h"

#include "colony/count_colonists.h"
#include "colony/count_stock.h"

static void count_stock_system(count_stock_Row it) { it.census->stored[it.item->good]++; }

static void count_colonists_system(count_colonists_Row it) {
    it.census->jobs[it.worker->job.kind]++;
    it.census->worst_hunger = fmaxf(it.census->worst_hunger, it.needs->hunger);
}
