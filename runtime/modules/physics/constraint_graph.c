/* Making the groups of the constraint graph. */
#include "constraint_graph.h"

#include <string.h>

bool weftp_add_groups(weftp_Heap *heap, ConstraintGraph *graph, uint32_t last) {
    size_t old = graph->groups.count,
           count = ((size_t)last / CONSTRAINT_KINDS + 1) * CONSTRAINT_KINDS;
    if (!WEFTP_RESIZE(heap, graph->groups, count)) return false;
    memset(graph->groups.items + old, 0, (count - old) * sizeof *graph->groups.items);
    return true;
}

bool weftp_clear_graph(weftp_Heap *heap, ConstraintGraph *graph, uint32_t strips) {
    graph->strips = strips;
    graph->colours = 0;
    graph->groups.count = graph->plans.count = 0;
    return weftp_add_groups(heap, graph, first_group(graph, GRAPH_COLOURS, 0) - 1);
}
