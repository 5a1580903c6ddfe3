/* Runs a behaviour tree for one step. The generator bounds the depth of the recursion. */
#include <weft/internal/ai.h>
#include <weft/math.h>

enum { TIMER_STREAM = 0x7ee00000 };

typedef struct Run {
    const weftp_Node *nodes;
    weftp_TreeMemory memory;
    weftp_Actor actor;
    uint32_t shown;
    bool gone; /* an action removed the component: touch its memory no more */
} Run;

static weft_Status tick(Run *run, uint32_t index);

static int call(Run *run, uint32_t function, const void *argument) {
    int result = run->actor.dispatch(run->actor.row, function, argument);
    run->gone = weftp_actor_gone(&run->actor);
    return result;
}

static bool has_mark(weftp_NodeKind kind) {
    return kind != WEFTP_NODE_INVERTER && kind != WEFTP_NODE_COOLDOWN &&
           kind != WEFTP_NODE_CONDITION && kind != WEFTP_NODE_DO;
}

/* Stops whatever is running among the nodes from first up to end. Cooldowns go on. */
static void halt(Run *run, uint32_t first, uint32_t end) {
    for (const weftp_Node *node = run->nodes + first; node < run->nodes + end && !run->gone;
         node++) {
        if (!has_mark(node->kind) || !run->memory.marks[node->mark]) continue;
        run->memory.marks[node->mark] = 0;
        if (node->abort) call(run, node->abort, NULL);
    }
}

static double deadline(const Run *run, uint32_t index) {
    const weftp_Node *node = &run->nodes[index];
    weft_Random random = weft_random(run->actor.world, run->actor.entity, TIMER_STREAM + index);
    return *run->memory.time + weft_random_range(&random, node->soonest, node->latest);
}

static bool due(const Run *run, const weftp_Node *node) {
    return weftp_timer_due(*run->memory.time, run->memory.clocks[node->clock], run->actor.dt);
}

/* A sequence or a selector. Its mark is the index of the child that is running. */
static weft_Status tick_in_turn(Run *run, uint32_t index, weft_Status carry_on) {
    const weftp_Node *node = &run->nodes[index];
    uint32_t *mark = &run->memory.marks[node->mark];
    uint32_t was = *mark > index && *mark < node->end ? *mark : 0;
    uint32_t child = was && !node->reactive ? was : index + 1;
    weft_Status status = carry_on;
    for (; child < node->end; child = run->nodes[child].end)
        if ((status = tick(run, child)) != carry_on || run->gone) break;
    if (was > child) halt(run, was, run->nodes[was].end);
    if (!run->gone) *mark = status == WEFT_RUNNING ? child : 0;
    return status;
}

/* Its mark has a bit for each child that has finished. */
static weft_Status tick_parallel(Run *run, uint32_t index) {
    const weftp_Node *node = &run->nodes[index];
    uint32_t *finished = &run->memory.marks[node->mark], bit = 1;
    weft_Status decisive = node->any ? WEFT_SUCCESS : WEFT_FAILURE;
    uint32_t shown_before = run->shown;
    bool running = false;
    for (uint32_t child = index + 1; child < node->end; child = run->nodes[child].end, bit <<= 1) {
        if (*finished & bit) continue;
        weft_Status status = tick(run, child);
        if (status == decisive || run->gone) {
            halt(run, index, node->end);
            run->shown = shown_before;
            return status;
        }
        running |= status == WEFT_RUNNING;
        if (status != WEFT_RUNNING) *finished |= bit;
    }
    if (running) return WEFT_RUNNING;
    *finished = 0;
    return node->any ? WEFT_FAILURE : WEFT_SUCCESS;
}

/* One round a step at most, so that no tree can hang. Its mark counts the rounds. */
static weft_Status tick_repeat(Run *run, uint32_t index) {
    const weftp_Node *node = &run->nodes[index];
    uint32_t *rounds = &run->memory.marks[node->mark];
    weft_Status status = tick(run, index + 1);
    if (status == WEFT_RUNNING || run->gone) return status;
    if (status == WEFT_SUCCESS && (!node->times || ++*rounds < node->times)) return WEFT_RUNNING;
    *rounds = 0;
    return status;
}

static weft_Status tick_cooldown(Run *run, uint32_t index) {
    const weftp_Node *node = &run->nodes[index];
    double *ready_at = &run->memory.clocks[node->clock];
    if (!due(run, node)) return WEFT_FAILURE;
    weft_Status status = tick(run, index + 1);
    if (status == WEFT_SUCCESS && !run->gone) *ready_at = deadline(run, index);
    return status;
}

static weft_Status tick_wait(Run *run, uint32_t index) {
    const weftp_Node *node = &run->nodes[index];
    uint32_t *waiting = &run->memory.marks[node->mark];
    if (!*waiting) run->memory.clocks[node->clock] = deadline(run, index);
    *waiting = !due(run, node);
    return *waiting ? WEFT_RUNNING : WEFT_SUCCESS;
}

static weft_Status tick_action(Run *run, const weftp_Node *node) {
    uint32_t *active = &run->memory.marks[node->mark];
    double *began = &run->memory.clocks[node->clock];
    if (!*active) *began = *run->memory.time;
    float seconds = (float)(*run->memory.time - *began);
    int status = call(run, node->function, &seconds);
    if (!run->gone) *active = status == WEFT_RUNNING;
    if (status != WEFT_RUNNING) return status == WEFT_SUCCESS ? WEFT_SUCCESS : WEFT_FAILURE;
    run->shown = node->shown;
    return WEFT_RUNNING;
}

static weft_Status tick(Run *run, uint32_t index) {
    const weftp_Node *node = &run->nodes[index];
    switch (node->kind) {
    case WEFTP_NODE_SEQUENCE: return tick_in_turn(run, index, WEFT_SUCCESS);
    case WEFTP_NODE_SELECTOR: return tick_in_turn(run, index, WEFT_FAILURE);
    case WEFTP_NODE_PARALLEL: return tick_parallel(run, index);
    case WEFTP_NODE_REPEAT: return tick_repeat(run, index);
    case WEFTP_NODE_COOLDOWN: return tick_cooldown(run, index);
    case WEFTP_NODE_WAIT: return tick_wait(run, index);
    case WEFTP_NODE_ACTION: return tick_action(run, node);
    case WEFTP_NODE_CONDITION: return call(run, node->function, NULL) ? WEFT_SUCCESS : WEFT_FAILURE;
    case WEFTP_NODE_DO: call(run, node->function, NULL); return WEFT_SUCCESS;
    case WEFTP_NODE_INVERTER: break;
    }
    weft_Status status = tick(run, index + 1);
    return status == WEFT_RUNNING ? status : status == WEFT_SUCCESS ? WEFT_FAILURE : WEFT_SUCCESS;
}

void weftp_tree_step(const weftp_Node *nodes, weftp_TreeMemory memory, weftp_Actor actor) {
    Run run = {.nodes = nodes, .memory = memory, .actor = actor};
    uint32_t result = tick(&run, 0);
    if (run.gone) return;
    memcpy(memory.result, &result, sizeof result);
    memcpy(memory.running, &run.shown, sizeof run.shown);
    *memory.time += actor.dt;
}
