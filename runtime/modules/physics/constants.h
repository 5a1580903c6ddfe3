/* Every tolerance and tuning number of physics, with its unit and its reason.
 *
 * Those above the heading "Speed only" decide results: changing one changes world hashes, and
 * parts old recordings from their games. Lengths are in pixels (px). */
#ifndef WEFTP_CONSTANTS_H
#define WEFTP_CONSTANTS_H

#include <weft/weft.h>

/* ---- Limits of input ---- */

/* px. Between these, the square of a size is a normal float. */
#define MIN_SIZE 1e-4f
#define MAX_SIZE 1e12f
/* px, and radians for an angle. Sums of positions within this never overflow. */
#define MAX_COORDINATE 1e30f
/* px. The longest cast, search or move in one step: its square is still finite. */
#define MAX_DISTANCE (1e6f * MAX_SIZE)
/* px/s, and px/s^2 for gravity. Anything faster is taken to be a fault. */
#define MAX_SPEED 1e12f
/* Radians. Beyond this an angle wraps, before it loses precision. */
#define MAX_ANGLE (512 * WEFT_PI)
/* Seconds. A step outside these is skipped, since the solver divides by its length. */
#define MIN_STEP_SECONDS 1e-9f
#define MAX_STEP_SECONDS 1e6f
/* Mass and materials are clamped to these, which keeps impulses finite. */
#define MIN_MASS 1e-9f
#define MAX_MASS 1e15f
#define MAX_FRICTION 1e6f
#define MAX_RESTITUTION 1e3f
#define MIN_DENSITY 1e-6f
#define MAX_DENSITY 1e6f
/* A stored force beyond this is no use for a warm start. */
#define MAX_FORCE 1e30f
/* Hertz, and a damping ratio. A spring is rigid long before. */
#define MAX_SPRING 1e6f

enum {
    MAX_CORNERS = 16,       /* the capacity of PolygonCollider.points */
    MAX_CHAIN_POINTS = 256, /* and of ChainCollider.points */
    OCTAGON_CORNERS = 8,    /* a polygon of up to so many is collided in vector code */
    MAX_LAYERS = 64,        /* the bits of a layer mask */
    /* Pairs grow as the square of the colliders on one spot, and would soon take all the memory. A
     * step may find the allowance, and so many more for each moving collider. */
    PAIR_ALLOWANCE = 2000000,
    PAIRS_PER_COLLIDER = 32
};

/* ---- Geometry ---- */

/* px. A shorter vector has no direction, and is not divided by. */
#define LENGTH_EPSILON 1e-12f
/* A share of a polygon's size. A corner that stands out less is dropped from the hull. */
#define HULL_TOLERANCE 1e-6f
/* Shares of the hull's area and perimeter. An outline within both differs only by rounding. */
#define CONVEX_MIN_AREA 0.9999f
#define CONVEX_MAX_PERIMETER 1.0001f
/* A share of a shape's size. Corners that reach this nearly as far meet an obstacle as a face. */
#define LEADING_CORNER_TOLERANCE 0.001f
/* A cosine, of about a quarter of a degree. Normals that agree this well are one face's. */
#define PARALLEL_COSINE 0.99999f
/* A share of the distance between two corners, by which another may seem nearer through rounding.
 */
#define CORNER_TOLERANCE 1e-3f
/* A sine. A chain that bends less is straight, and a normal that leans less over it is upright. */
#define CHAIN_CORNER_SINE 0.01f
/* px. A chain has no thickness, but counts as having this inner radius, for margins and mass. */
#define CHAIN_RADIUS 1.0f
/* A share of a segment, by which it is longer for a ray, so that none slips between two. */
#define SEGMENT_OVERHANG 1e-4f

/* ---- Contacts ---- */

/* A collider's margin is this share of its inner radius, up to MAX_MARGIN px, so that tolerances
 * suit small shapes too. Two colliders have a speculative contact within the sum of theirs. */
#define MARGIN_PER_RADIUS 0.1f
#define MAX_MARGIN 1.0f

/* The next six are shares of a pair's margin. */
/* How much better the second shape's face must be to give the normal, which else would flicker. */
#define REFERENCE_FACE_TOLERANCE 0.01f
/* Corners that overlap less only graze, and would catch on each other as they slide past. */
#define GRAZE_TOLERANCE 0.05f
/* A contact begins at the first gap and ends at the second, so that events do not flicker. */
#define TOUCH_BEGIN_GAP 0.01f
#define TOUCH_END_GAP 0.5f
/* Points whose depths differ less lie flat, and their middle is reported. */
#define FLAT_CONTACT_TOLERANCE 0.25f
/* A separation that changes more in one step shows that the pair is not at rest. */
#define SEPARATION_JUMP 0.25f

/* A cosine, of about 45 degrees. Forces do not fit a normal that has turned further. */
#define WARM_START_MIN_COSINE 0.7f
/* px^2. Circles whose centres are closer have no normal, and are given one. */
#define CONCENTRIC_DISTANCE_SQUARED 1e-20f
/* How many such normals there are: enough that a crowd born on one spot spreads evenly. */
enum { PARTING_DIRECTIONS = 1024 };
/* A cosine, of 60 degrees. A one-way collider blocks along normals this near its direction. */
#define ONE_WAY_MIN_COSINE 0.5f

/* Cosines. Contacts with two walls whose normals agree this well are on one surface, and neither is
 * a seam. A polygon may lean on both tiles at slightly different angles; a circle cannot. */
#define SEAM_POLYGON_COSINE 0.9f
#define SEAM_CIRCLE_COSINE 0.9999999f
/* A share of a wall's margin. It may stand this far above its neighbour, and still be level. */
#define SEAM_HEIGHT_TOLERANCE 0.1f
/* A contact is compared with this many others, which bounds the work for a body on many tiles. */
enum { MAX_SEAM_NEIGHBOURS = 32 };

/* ---- Solver ---- */

/* When Physics.substeps is 0. */
enum { DEFAULT_SUBSTEPS = 4 };
/* The bits of GraphNode.colours, and how many of them are for two dynamic bodies. */
enum { GRAPH_COLOURS = 64, DYNAMIC_COLOURS = 48 };
/* A contact's frequency, as a share of the substep rate. Stiffer ones jitter; one that is anchored
 * has only one body to move, and can be twice as stiff. */
#define CONTACT_FREQUENCY 0.25f
#define ANCHORED_CONTACT_FREQUENCY 0.5f
/* Well above 1, so that undoing an overlap does not overshoot. */
#define CONTACT_DAMPING_RATIO 5.0f
/* px/s. Overlaps are undone no faster, so that deep ones do not explode. */
#define MAX_BIAS_SPEED 200.0f
/* The determinant of two points' system, scaled to at most 1. Below this they act as one point. */
#define MIN_BLOCK_DETERMINANT 1e-3f

/* A rigid joint is a spring too: its frequency as a share of the substep rate, and its damping.
 * From a share of about 0.4 on, a net of hinges shakes itself apart. */
#define JOINT_FREQUENCY 0.3f
#define JOINT_DAMPING_RATIO 2.0f
/* A body under so great a load that its joints would turn it back within a substep is given
 * inertia: this many times their stiffness times the square of the substep. A quarter is only just
 * stable. */
#define STEADYING_INERTIA 2.0f
/* px, or radians. A limit that is never reached, and still finite when divided by a substep. */
#define NO_LIMIT 1e18f
/* Radians. Within a step, a joint's anchors follow a turn up to this. */
#define MAX_JOINT_TURN 6.0f

/* A hit bounces if it is faster than gravity makes it in so many steps, plus so many px/s for
 * rounding. Slower ones do not, so that things come to rest. */
#define RESTITUTION_GRAVITY_STEPS 2.0f
#define RESTITUTION_MIN_SPEED 1e-3f
/* How many bodies of a row a hit travels through in one step. The solver absorbs what is left. */
enum { RESTITUTION_ROUNDS = 16 };
/* Seconds. An overlap that takes longer to clear by itself is left to the solver. */
#define SECONDS_TO_PART 0.5f

/* ---- Continuous collision ---- */

/* The next five are shares of a collider's inner radius. */
/* One that moves further in a step is fast: the next step's contact could come too late. */
#define FAST_DISPLACEMENT 0.5f
/* One that is deeper in a wall is being pressed through it, and is swept at any speed. */
#define PRESSED_DEPTH 0.25f
/* A sweep never lets it go deeper than this into a wall. */
#define MAX_SWEEP_DEPTH 0.5f
/* The core is the part that may never enter a wall, however hard it is pressed. */
#define CORE_RADIUS 0.25f
/* A turn that takes it no deeper than this into something is left to the next step's contact. */
#define HARMLESS_TURN_DEPTH 0.25f
/* A share of a margin. A sweep stops this far inside, so that the next step finds a contact. */
#define SWEEP_DEPTH 0.25f
/* A share of a box's shorter side. It covers FAST_DISPLACEMENT of half that side, and rounding. */
#define NEAR_WALL_GROWTH 0.26f
/* A share of a box's shorter side. A collider that is not fast has moved and turned less. */
#define SLOW_MOVER_GROWTH 0.62f
/* A sine, of 30 degrees. A body on a wall slides along another that it meets at a lower angle. */
#define GLANCING_SINE 0.5f
enum {
    MAX_GLANCES = 3,
    MAX_FLIGHT_STRIDES = 256, /* bounds the work for a long, thin body that turns beside a wall */
    FLIGHT_BISECTIONS = 12
};

/* ---- Written moves ---- */

/* px. A written move is motion if it is no longer than this, or differs no more from the last. */
#define STRIDE_TOLERANCE 8.0f
/* After motion, it may also be so many times as long as the last, in any direction. */
#define STRIDE_GROWTH 2.0f

/* ---- Sleep ---- */

/* px/s, at any point of a body, and how many seconds it must stay below that. Less would keep piles
 * awake, and more would freeze a body at the top of a slow swing. */
#define SLEEP_SPEED 2.0f
#define SECONDS_TO_SLEEP 0.5f
/* px/s. An island that rests on nothing sleeps only below this, so that slow drifts go on. */
#define UNSUPPORTED_SLEEP_SPEED 0.01f

/* ---- Characters ---- */

/* px. The gap that a character keeps from obstacles, so that its casts start outside them. */
#define CHARACTER_GAP 0.05f
/* px. Within the first it touches an obstacle; within the second it is pushed back to its gap. */
#define CHARACTER_TOUCH_GAP (2 * CHARACTER_GAP)
#define CHARACTER_MIN_GAP (0.5f * CHARACTER_GAP)
/* A cosine. A motion that points less into an overlapped surface runs along it. */
#define CHARACTER_MIN_APPROACH 1e-4f
/* px/s. An upward speed below this is rounding, not a jump. */
#define CHARACTER_RISING_SPEED 1e-3f
/* Radians. Level ground must count as ground despite rounding, and an upright wall never. */
#define CHARACTER_MIN_SLOPE 0.01f
#define CHARACTER_MAX_SLOPE 1.55f
/* px. It is crushed when it stays this deep in something, after a push that left this share. */
#define CHARACTER_CRUSH_DEPTH 0.25f
#define CHARACTER_STUCK_SHARE 0.9f
/* px in a step. A crushed one is pushed no faster, so that it never jumps to the other side. */
#define CHARACTER_CRUSHED_PUSH 1.0f
/* px. One that the game has put further than this from its ground no longer rides it. */
#define CHARACTER_RIDING_GAP 2.0f
/* Obstacles met in one move. A corner takes two. */
enum { CHARACTER_MAX_SLIDES = 4 };

/* ---- Speed only: none of these changes a result ---- */

/* px. Keeps the cells of a grid from having no size. */
#define GRID_MIN_CELL 1e-3f
/* Cells further from the origin share the last one, so that differences fit an int32_t. */
#define GRID_MAX_CELL_INDEX 1e9
/* Factors that widen a cell, or a span of time, by more than its rounding error. */
#define GRID_ROUND_UP 1.0001f
#define GRID_ROUND_DOWN 0.9999f
/* A share of the distance swept, by which a piece of a sweep is grown for the same reason. */
#define GRID_SWEEP_SLACK 1e-6f
/* px. A sweep takes a motion along an axis to be at least this, so that it can divide by it. */
#define GRID_LEAST_MOTION 1e-20f
/* A square this many times as wide as a slanting wall is thick covers it, at any slant. */
#define COVER_GROWTH 1.42f
/* A share of a table: the golden section spreads rows evenly for a crowd of any shape. */
#define GRID_STRIDE 0.6180339887

enum {
    /* Each size class is twice the last, from 2^-8 px up to MAX_SIZE. */
    GRID_SIZE_CLASSES = 48,
    GRID_SMALLEST_EXPONENT = -8,
    /* Boxes within this ratio of sizes share one level without being counted by class. */
    GRID_UNIFORM_RATIO = 2,
    /* Smaller boxes that may share a level, for each of its own and besides, weighted by area:
     * about where a second level's searches become cheaper than crowded cells. */
    GRID_CROWDING_PER_BOX = 6,
    GRID_CROWDING_ALLOWANCE = 32,
    /* Slots of a table. Half full, a slot seldom holds two cells. */
    GRID_MIN_SLOTS = 16,
    GRID_SLOTS_PER_BOX = 2,
    /* A level of so few boxes is scanned whole. */
    GRID_SCAN_BOXES = 16,
    /* The cost, in slots, of starting on a row: in a search, and in an estimate of pairing. */
    GRID_ROW_COST = 8,
    GRID_PAIRING_ROW_COST = 10,
    /* Cells in a piece of a sweep. Few hug a diagonal, and let a near hit end the search. */
    GRID_CELLS_PER_PIECE = 6,
    /* Boxes whose hits are noted before they are listed; the notes fit the first-level cache. */
    GRID_CHUNK = 256,
    /* A box whose sides are both this many cells of a level is searched for along its shape. */
    GRID_GIANT_CELLS = 8,
    /* Each tier holds so many times as much as the last. Fewer tiers are rebuilt more often. */
    TIERS = 7,
    FIRST_TIER_SIZE = 64,
    TIER_GROWTH = 8,
    /* The moving grid is rebuilt when more than 1 / this of the movers are missing from it. */
    MOVERS_PER_OUTSIDER = 16,
    PIECES_PER_GROUP = 16
};

/* The world is cut into level strips unless it is this many times wider than high. Entities are
 * mostly spawned row by row, so the threads that made those contacts then also solve them. */
#define STRIP_PREFERENCE 3.0f

/* px, and a factor. The search for the nearest collider starts at about a sprite, and grows. */
#define NEAREST_FIRST_REACH 32.0f
#define NEAREST_GROWTH 4.0f

enum {
    /* Up to so many keys, insertion beats counting digits. */
    SORT_INSERTION_KEYS = 24,
    /* Bits in a digit. A table of counts should be no larger than the list, and fit the cache. */
    SORT_SHORT_KEYS = 1024,
    SORT_SHORT_DIGIT_BITS = 7,
    SORT_MAX_DIGIT_BITS = 11,
    /* Contacts and joints for each thread. Fewer are done before it could wake. */
    WORK_PER_THREAD = 2000,
    MOVERS_PER_CONTACT = 4, /* that are as much work */
    /* Pairs whose manifolds are still in the first-level cache when they become contacts. */
    PAIRS_IN_CACHE = 128,
    /* Solver bodies that a thread is given at a time: several whole cache lines of each array. */
    BODIES_PER_CHUNK = 64,
    /* Movers that are looked at, to cut the world into strips of equal work. */
    STRIP_SAMPLES = 256,
    /* How many items ahead a loop asks for scattered memory: about the time that it takes. */
    PREFETCH_DISTANCE = 12
};

#endif
