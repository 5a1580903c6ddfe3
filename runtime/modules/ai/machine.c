/* A state machine's changes of state. A step without one is inline, in <weft/internal/ai.h>. */
#include <weft/internal/ai.h>
#include <weft/math.h>

enum { LUCK_STREAM = 0x57a7e000 };

static bool act(const weftp_Actor *actor, uint32_t function, const void *event) {
    if (function) actor->dispatch(actor->row, function, event);
    return !weftp_actor_gone(actor);
}

static bool enter(const weftp_Machine *machine, weftp_MachineMemory memory,
                  const weftp_Actor *actor, uint32_t state) {
    weft_Random random = weft_random(actor->world, actor->entity, LUCK_STREAM + state);
    memcpy(memory.state, &state, sizeof state);
    memcpy(memory.entered, &state, sizeof state);
    *memory.time = 0;
    *memory.luck = weft_random_float(&random);
    *memory.started = true;
    return act(actor, machine->states[state].enter, NULL) &&
           weftp_enum_value(memory.entered) < machine->state_count;
}

/* Starts a new machine, or follows a state that was written into its component. */
bool weftp_machine_settle(const weftp_Machine *machine, weftp_MachineMemory memory,
                          weftp_Actor actor) {
    uint32_t from = weftp_enum_value(memory.entered), to = weftp_enum_value(memory.state);
    if (to >= machine->state_count || from >= machine->state_count) {
        weft_fail(actor.world, "entity %u: its machine has no state number %u",
                  (unsigned)actor.entity.index, (unsigned)(to > from ? to : from));
        return false;
    }
    if (*memory.started && !act(&actor, machine->states[from].exit, NULL)) return false;
    return enter(machine, memory, &actor, to);
}

bool weftp_machine_take(const weftp_Machine *machine, weftp_MachineMemory memory, weftp_Actor actor,
                        const weftp_Transition *transition, const void *event) {
    return act(&actor, machine->states[weftp_enum_value(memory.entered)].exit, NULL) &&
           act(&actor, transition->action, event) && enter(machine, memory, &actor, transition->to);
}

void weftp_machine_hear(const weftp_Machine *machine, weftp_MachineMemory memory, weftp_Actor actor,
                        uint32_t signal, const void *event) {
    weftp_machine_try(machine, memory, actor, signal, event);
}
