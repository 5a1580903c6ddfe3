/* Making the groups of the constraint graph, and putting them in order. */
#include "constraint_graph.h"

bool weftp_add_groups(weftp_Heap *heap, ConstraintGraph *graph, uint32_t last) {
    while (graph->groups.count <= last) {
        size_t colour = graph->groups.count / CONSTRAINT_KINDS;
        ConstraintGroup group = {.kind = (uint8_t)(graph->groups.count % CONSTRAINT_KINDS),
                                 .anchored = colour >= DYNAMIC_COLOURS && colour < GRAPH_COLOURS};
        if (!WEFTP_PUSH(heap, graph->groups, group)) return false;
    }
    return true;
}

bool weftp_order_graph(weftp_Heap *heap, ConstraintGraph *graph) {
    size_t count = graph->groups.count, first_overflow = (size_t)GRAPH_COLOURS * CONSTRAINT_KINDS;
    graph->order.count = 0;
    for (size_t i = 0; i < count; i++) {
        uint32_t group = (uint32_t)(count > first_overflow ? (first_overflow + i) % count : i);
        if (graph->groups.items[group].count && !WEFTP_PUSH(heap, graph->order, group))
            return false;
    }
    return true;
}
