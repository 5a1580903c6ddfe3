/* The constraint graph, whose nodes are solver bodies and whose edges are constraints.
 *
 * Edges are coloured so that no two of one colour share a body. The order within a colour then
 * cannot matter, so any vector width or thread count gives the same bits. Colours are given anew in
 * each step, greedily and in the order of the joints and then the contacts, so they follow from
 * saved state alone.
 *
 * A constraint is anchored if one of its bodies is immovable. Those take the last colours: solved
 * last, they have the final say, and a crowd cannot press a body into a wall. Overflow colours,
 * for bodies with more constraints than there are bits, are solved first of all.
 *
 * Each member of the crew has a strip of the world, so that few bodies pass between their caches.
 */
#ifndef WEFTP_CONSTRAINT_GRAPH_H
#define WEFTP_CONSTRAINT_GRAPH_H

#include <assert.h>

#include "constants.h"
#include "ids.h"

/* The widest vector. Narrower ones take a batch in several goes. */
enum { LANES = 8 };

/* Each kind has a kernel of its own. The first four are contacts, from the simplest. */
typedef enum ConstraintKind {
    CONSTRAINT_SLIPPERY, /* two round colliders without friction */
    CONSTRAINT_ROUND,
    CONSTRAINT_ONE_POINT,
    CONSTRAINT_TWO_POINTS,
    CONSTRAINT_PIN, /* see joint_batch.h */
    CONSTRAINT_DRIVEN_PIN,
    CONSTRAINT_RAIL,
    CONSTRAINT_KINDS
} ConstraintKind;

typedef struct GraphNode {
    uint64_t colours;  /* those of its edges, below GRAPH_COLOURS */
    uint32_t overflow; /* the first overflow colour that it is free in */
    uint32_t solver_body;
} GraphNode;

/* The constraints of one colour, strip and kind. */
typedef struct ConstraintGroup {
    uint32_t count;
    uint32_t last_plan;
    uint32_t first_batch; /* in the order of solving */
    uint32_t first_line;  /* of its batches, in the solver's memory */
} ConstraintGroup;

/* What goes in the lanes of one batch. */
typedef struct BatchPlan {
    uint32_t a[LANES], b[LANES]; /* solver bodies */
    uint32_t source[LANES];      /* a collision or a joint */
    uint32_t contact[LANES];
    uint32_t earlier_plan; /* of the same group */
} BatchPlan;

typedef struct ConstraintGraph {
    uint32_t strips;
    uint64_t colours; /* those in use, below GRAPH_COLOURS */
    /* By colour, strip and kind. The overflow colours follow, and have one strip. */
    WEFTP_ARRAY(ConstraintGroup) groups;
    WEFTP_ARRAY(BatchPlan) plans;
    Ids plan_of_batch;
} ConstraintGraph;

/* That of the first kind. */
static inline uint32_t first_group(const ConstraintGraph *graph, uint32_t colour, uint32_t strip) {
    if (colour < GRAPH_COLOURS) return (colour * graph->strips + strip) * CONSTRAINT_KINDS;
    return (GRAPH_COLOURS * graph->strips + colour - GRAPH_COLOURS) * CONSTRAINT_KINDS;
}

static inline uint32_t colour_count(const ConstraintGraph *graph) {
    return GRAPH_COLOURS + ((uint32_t)graph->groups.count - first_group(graph, GRAPH_COLOURS, 0)) /
                               CONSTRAINT_KINDS;
}

static inline uint32_t batches_in(const ConstraintGroup *group) {
    return (group->count + LANES - 1) / LANES;
}

/* These are false when memory runs out. */
bool weftp_clear_graph(weftp_Heap *heap, ConstraintGraph *graph, uint32_t strips);
bool weftp_add_groups(weftp_Heap *heap, ConstraintGraph *graph, uint32_t last);

/* The first colour that both nodes are free in, other than those with a bit in `shunned`. */
static inline uint32_t take_colour(GraphNode *a, GraphNode *b, bool anchored, uint64_t shunned) {
    uint64_t anchored_colours = UINT64_MAX << DYNAMIC_COLOURS;
    uint64_t open =
        ~(a->colours | b->colours | shunned) & (anchored ? anchored_colours : ~anchored_colours);
    if (WEFT_RARELY(!open)) {
        uint32_t overflow = a->overflow > b->overflow ? a->overflow : b->overflow;
        a->overflow = b->overflow = overflow + 1;
        return GRAPH_COLOURS + overflow;
    }
    a->colours |= open & (0 - open);
    b->colours |= open & (0 - open);
    return weftp_lowest_bit(open);
}

#endif
