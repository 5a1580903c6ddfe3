/* The constraint graph, whose nodes are solver bodies and whose edges are constraints.
 *
 * Edges are coloured so that no two of one colour share a body. The order within a colour then
 * cannot matter, so any vector width or thread count gives the same bits. Colours are given anew in
 * each step, greedily and in the order of the contacts, so they follow from saved state alone.
 *
 * A constraint is anchored if one of its bodies is immovable. Those take the last colours: solved
 * last, they have the final say, and a crowd cannot press a body into a wall. Overflow colours,
 * for bodies with more constraints than there are bits, are solved first of all. */
#ifndef WEFTP_CONSTRAINT_GRAPH_H
#define WEFTP_CONSTRAINT_GRAPH_H

#include <assert.h>

#include "constants.h"
#include "ids.h"

/* Each kind has a kernel of its own, so a colour has a group for each. */
typedef enum ConstraintKind {
    CONSTRAINT_ONE_POINT,
    CONSTRAINT_TWO_POINTS,
    CONSTRAINT_KINDS
} ConstraintKind;

typedef struct GraphNode {
    uint64_t colours;  /* those of its edges, below GRAPH_COLOURS */
    uint32_t overflow; /* the first overflow colour that it is free in */
} GraphNode;

/* The constraints of one colour and one kind. */
typedef struct ConstraintGroup {
    uint32_t count;
    uint32_t first_batch, first_point; /* where the solver has put them */
    uint8_t kind;
    bool anchored;
} ConstraintGroup;

typedef struct GraphPlace {
    uint32_t group, index;
} GraphPlace;

typedef struct ConstraintGraph {
    WEFTP_ARRAY(ConstraintGroup) groups; /* by colour, then by kind */
    Ids order;                           /* of solving, without the empty groups */
} ConstraintGraph;

static inline uint32_t colour_of(GraphPlace place) { return place.group / CONSTRAINT_KINDS; }

/* Makes the groups up to `last`. False when memory runs out. */
bool weftp_add_groups(weftp_Heap *heap, ConstraintGraph *graph, uint32_t last);
/* Fills in `order`. False when memory runs out. */
bool weftp_order_graph(weftp_Heap *heap, ConstraintGraph *graph);

static inline uint32_t take_colour(GraphNode *a, GraphNode *b, bool anchored) {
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

/* Gives an edge the first colour that both nodes are free in. */
static inline GraphPlace add_to_graph(weftp_Heap *heap, ConstraintGraph *graph, GraphNode *a,
                                      GraphNode *b, ConstraintKind kind, bool anchored) {
    assert(a != b && kind < CONSTRAINT_KINDS);
    uint32_t group = take_colour(a, b, anchored) * CONSTRAINT_KINDS + kind;
    if (WEFT_RARELY(group >= graph->groups.count) && !weftp_add_groups(heap, graph, group))
        return (GraphPlace){group, 0};
    return (GraphPlace){group, graph->groups.items[group].count++};
}

#endif
