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

/* Gives an edge the first colour that both nodes are free in. */
GraphPlace weftp_add_to_graph(weftp_Heap *heap, ConstraintGraph *graph, GraphNode *a, GraphNode *b,
                              ConstraintKind kind, bool anchored);
/* Fills in `order`. False when memory runs out. */
bool weftp_order_graph(weftp_Heap *heap, ConstraintGraph *graph);

#endif
