/* Colouring the constraint graph. */
#include "constraint_graph.h"

#include <assert.h>

static uint32_t take_colour(GraphNode *a, GraphNode *b, bool anchored) {
    uint64_t anchored_colours = UINT64_MAX << DYNAMIC_COLOURS;
    uint64_t open = ~(a->colours | b->colours) & (anchored ? anchored_colours : ~anchored_colours);
    if (open) {
        uint32_t colour = weftp_lowest_bit(open);
        a->colours |= weftp_bit(colour);
        b->colours |= weftp_bit(colour);
        return colour;
    }
    uint32_t overflow = a->overflow > b->overflow ? a->overflow : b->overflow;
    a->overflow = b->overflow = overflow + 1;
    return GRAPH_COLOURS + overflow;
}

static WEFT_NOINLINE bool add_groups(weftp_Heap *heap, ConstraintGraph *graph, uint32_t last) {
    while (graph->groups.count <= last) {
        size_t colour = graph->groups.count / CONSTRAINT_KINDS;
        ConstraintGroup group = {.kind = (uint8_t)(graph->groups.count % CONSTRAINT_KINDS),
                                 .anchored = colour >= DYNAMIC_COLOURS && colour < GRAPH_COLOURS};
        if (!WEFTP_PUSH(heap, graph->groups, group)) return false;
    }
    return true;
}

GraphPlace weftp_add_to_graph(weftp_Heap *heap, ConstraintGraph *graph, GraphNode *a, GraphNode *b,
                              ConstraintKind kind, bool anchored) {
    assert(a != b && kind < CONSTRAINT_KINDS);
    uint32_t group = take_colour(a, b, anchored) * CONSTRAINT_KINDS + kind;
    if (WEFT_RARELY(group >= graph->groups.count) && !add_groups(heap, graph, group))
        return (GraphPlace){group, 0};
    return (GraphPlace){group, graph->groups.items[group].count++};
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
