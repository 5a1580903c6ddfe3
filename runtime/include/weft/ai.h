/* State machines and behaviour trees. A schema that declares either includes this.
 *
 * The generator compiles each to a component, a table and a system. You include the system's
 * header, and write the conditions and actions that it declares:
 *
 *     #include "arena/guard.h"
 *
 *     static bool guard_sees_player(guard_Row it) { ... }
 *     static void guard_patrol(guard_Row it) { ... }
 *
 * A tree's action that takes time returns a weft_Status. See docs/ai.md. */
#ifndef WEFT_AI_H
#define WEFT_AI_H

#include <weft/storage.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum weft_Status { WEFT_RUNNING, WEFT_SUCCESS, WEFT_FAILURE } weft_Status;

/* The rest serves generated code. Functions are numbered from 1; 0 is none. */

/* Calls a function of the game with `row`, and with `argument` where it takes one. */
typedef int weft_Dispatch(const void *row, uint32_t function, const void *argument);

/* Whose machine or tree is running. */
typedef struct weft_Actor {
    const weft_World *world;
    weft_Entity entity;
    float dt;
    uint32_t mortal; /* the component's id, when an action may remove it; else 0 */
    weft_Dispatch *dispatch;
    const void *row;
} weft_Actor;

/* Its component's memory may be another entity's by now. */
static inline bool weft_actor_gone(const weft_Actor *actor) {
    return actor->mortal && !weft_has(actor->world, actor->entity, actor->mortal);
}

/* Timers end at the step nearest to their time, so rounding never costs a step. */
static inline bool weft_timer_due(double now, double deadline, float dt) {
    return now + (double)dt / 2 >= deadline;
}

typedef struct weft_Transition {
    uint16_t to;
    uint16_t signal; /* the event and field that it waits for; 0 is tried at every step */
    uint16_t condition, unless, action;
    float soonest, latest; /* seconds in the state */
} weft_Transition;

typedef struct weft_State {
    uint16_t enter, update, exit;
    uint32_t first, end; /* its transitions, in the order that they are tried */
} weft_State;

typedef struct weft_Machine {
    uint32_t state_count;
    const weft_State *states;
    const weft_Transition *transitions;
} weft_Machine;

/* The fields of a machine's component. */
typedef struct weft_MachineMemory {
    void *state, *entered; /* enums, of a type that differs by machine */
    double *time;
    float *luck;
    bool *started;
} weft_MachineMemory;

static inline uint32_t weft_enum_value(const void *field) {
    uint32_t value;
    memcpy(&value, field, sizeof value);
    return value;
}

/* These return false when the machine must not go on in this step. */
bool weft_machine_settle(const weft_Machine *machine, weft_MachineMemory memory, weft_Actor actor);
bool weft_machine_take(const weft_Machine *machine, weft_MachineMemory memory, weft_Actor actor,
                       const weft_Transition *transition, const void *event);

/* Takes the first transition that is ready for the signal. */
static WEFT_INLINE bool weft_machine_try(const weft_Machine *machine, weft_MachineMemory memory,
                                         weft_Actor actor, uint32_t signal, const void *event) {
    uint32_t state = weft_enum_value(memory.entered);
    bool settled = *memory.started && state == weft_enum_value(memory.state);
    if (WEFT_RARELY(!settled || state >= machine->state_count)) {
        if (!weft_machine_settle(machine, memory, actor)) return false;
        state = weft_enum_value(memory.entered);
    }
    for (uint32_t i = machine->states[state].first; i < machine->states[state].end; i++) {
        const weft_Transition *way = &machine->transitions[i];
        float wait = way->soonest + (way->latest - way->soonest) * *memory.luck;
        if (way->signal != signal || !weft_timer_due(*memory.time, wait, actor.dt)) continue;
        bool ready = !way->condition || actor.dispatch(actor.row, way->condition, event);
        if (weft_actor_gone(&actor)) return false;
        ready = ready && !(way->unless && actor.dispatch(actor.row, way->unless, event));
        if (weft_actor_gone(&actor)) return false;
        if (WEFT_RARELY(ready)) return weft_machine_take(machine, memory, actor, way, event);
    }
    return true;
}

static WEFT_INLINE void weft_machine_step(const weft_Machine *machine, weft_MachineMemory memory,
                                          weft_Actor actor) {
    if (!weft_machine_try(machine, memory, actor, 0, NULL)) return;
    uint32_t update = machine->states[weft_enum_value(memory.entered)].update;
    if (update) actor.dispatch(actor.row, update, NULL);
    if (!weft_actor_gone(&actor)) *memory.time += actor.dt;
}

void weft_machine_hear(const weft_Machine *machine, weft_MachineMemory memory, weft_Actor actor,
                       uint32_t signal, const void *event);

typedef enum weft_NodeKind {
    WEFT_NODE_SEQUENCE,
    WEFT_NODE_SELECTOR,
    WEFT_NODE_PARALLEL,
    WEFT_NODE_INVERTER,
    WEFT_NODE_REPEAT,
    WEFT_NODE_COOLDOWN,
    WEFT_NODE_WAIT,
    WEFT_NODE_CONDITION,
    WEFT_NODE_DO,
    WEFT_NODE_ACTION
} weft_NodeKind;

/* A tree is an array of these, each node before its descendants. */
typedef struct weft_Node {
    weft_NodeKind kind;
    uint16_t end;         /* the index after its last descendant */
    uint16_t mark, clock; /* its places in the memory, for the kinds that have one */
    uint16_t function, abort;
    uint16_t shown; /* an action's value of the field `running` */
    bool reactive, any;
    uint32_t times; /* 0 is for ever */
    float soonest, latest;
} weft_Node;

/* The fields of a tree's component. Only a node that is running has a mark other than 0. */
typedef struct weft_TreeMemory {
    void *result, *running; /* enums */
    double *time;
    uint32_t *marks;
    double *clocks;
} weft_TreeMemory;

void weft_tree_step(const weft_Node *nodes, weft_TreeMemory memory, weft_Actor actor);

#ifdef __cplusplus
}
#endif

#endif
