/* The tables of state machines and behaviour trees, and what runs them. The game's functions are
 * numbered from 1; 0 is none. */
#ifndef WEFTP_AI_H
#define WEFTP_AI_H

#include <weft/ai.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Calls a function of the game with `row`, and with `argument` where it takes one. */
typedef int weftp_Dispatch(const void *row, uint32_t function, const void *argument);

/* Whose machine or tree is running. */
typedef struct weftp_Actor {
    const weft_World *world;
    weft_Entity entity;
    float dt;
    uint32_t mortal; /* the component's id, when an action may remove it; else 0 */
    weftp_Dispatch *dispatch;
    const void *row;
} weftp_Actor;

/* Its component's memory may be another entity's by now. */
static inline bool weftp_actor_gone(const weftp_Actor *actor) {
    return actor->mortal && !weft_has(actor->world, actor->entity, actor->mortal);
}

/* Timers end at the step nearest to their time, so rounding never costs a step. */
static inline bool weftp_timer_due(double now, double deadline, float dt) {
    return now + (double)dt / 2 >= deadline;
}

typedef struct weftp_Transition {
    uint16_t to;
    uint16_t signal; /* the event and field that it waits for; 0 is tried at every step */
    uint16_t condition, unless, action;
    float soonest, latest; /* seconds in the state */
} weftp_Transition;

typedef struct weftp_State {
    uint16_t enter, update, exit;
    uint32_t first, end; /* its transitions, in the order that they are tried */
} weftp_State;

typedef struct weftp_Machine {
    uint32_t state_count;
    const weftp_State *states;
    const weftp_Transition *transitions;
} weftp_Machine;

/* The fields of a machine's component. */
typedef struct weftp_MachineMemory {
    void *state, *entered; /* enums, of a type that differs by machine */
    double *time;
    float *luck;
    bool *started;
} weftp_MachineMemory;

static inline uint32_t weftp_enum_value(const void *field) {
    uint32_t value;
    memcpy(&value, field, sizeof value);
    return value;
}

/* These return false when the machine must not go on in this step. */
bool weftp_machine_settle(const weftp_Machine *machine, weftp_MachineMemory memory,
                          weftp_Actor actor);
bool weftp_machine_take(const weftp_Machine *machine, weftp_MachineMemory memory, weftp_Actor actor,
                        const weftp_Transition *transition, const void *event);

/* Takes the first transition that is ready for the signal. */
static WEFT_INLINE bool weftp_machine_try(const weftp_Machine *machine, weftp_MachineMemory memory,
                                          weftp_Actor actor, uint32_t signal, const void *event) {
    uint32_t state = weftp_enum_value(memory.entered);
    bool settled = *memory.started && state == weftp_enum_value(memory.state);
    if (WEFT_RARELY(!settled || state >= machine->state_count)) {
        if (!weftp_machine_settle(machine, memory, actor)) return false;
        state = weftp_enum_value(memory.entered);
    }
    for (uint32_t i = machine->states[state].first; i < machine->states[state].end; i++) {
        const weftp_Transition *way = &machine->transitions[i];
        float wait = way->soonest + (way->latest - way->soonest) * *memory.luck;
        if (way->signal != signal || !weftp_timer_due(*memory.time, wait, actor.dt)) continue;
        bool ready = !way->condition || actor.dispatch(actor.row, way->condition, event);
        if (weftp_actor_gone(&actor)) return false;
        ready = ready && !(way->unless && actor.dispatch(actor.row, way->unless, event));
        if (weftp_actor_gone(&actor)) return false;
        if (WEFT_RARELY(ready)) return weftp_machine_take(machine, memory, actor, way, event);
    }
    return true;
}

static WEFT_INLINE void weftp_machine_step(const weftp_Machine *machine, weftp_MachineMemory memory,
                                           weftp_Actor actor) {
    if (!weftp_machine_try(machine, memory, actor, 0, NULL)) return;
    uint32_t update = machine->states[weftp_enum_value(memory.entered)].update;
    if (update) actor.dispatch(actor.row, update, NULL);
    if (!weftp_actor_gone(&actor)) *memory.time += actor.dt;
}

void weftp_machine_hear(const weftp_Machine *machine, weftp_MachineMemory memory, weftp_Actor actor,
                        uint32_t signal, const void *event);

typedef enum weftp_NodeKind {
    WEFTP_NODE_SEQUENCE,
    WEFTP_NODE_SELECTOR,
    WEFTP_NODE_PARALLEL,
    WEFTP_NODE_INVERTER,
    WEFTP_NODE_REPEAT,
    WEFTP_NODE_COOLDOWN,
    WEFTP_NODE_WAIT,
    WEFTP_NODE_CONDITION,
    WEFTP_NODE_DO,
    WEFTP_NODE_ACTION
} weftp_NodeKind;

/* A tree is an array of these, each node before its descendants. */
typedef struct weftp_Node {
    weftp_NodeKind kind;
    uint16_t end;         /* the index after its last descendant */
    uint16_t mark, clock; /* its places in the memory, for the kinds that have one */
    uint16_t function, abort;
    uint16_t shown; /* an action's value of the field `running` */
    bool reactive, any;
    uint32_t times; /* 0 is for ever */
    float soonest, latest;
} weftp_Node;

/* The fields of a tree's component. Only a node that is running has a mark other than 0. */
typedef struct weftp_TreeMemory {
    void *result, *running; /* enums */
    double *time;
    uint32_t *marks;
    double *clocks;
} weftp_TreeMemory;

void weftp_tree_step(const weftp_Node *nodes, weftp_TreeMemory memory, weftp_Actor actor);

#ifdef __cplusplus
}
#endif

#endif
