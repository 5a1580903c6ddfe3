/* Inputs on the wire. A step in which nobody does anything new is one byte. */
#include "wire.h"

/* What follows the first byte of a player's input. */
enum { ACTIONS = 1, POINTER = 2, HAS_PAD = 4, PRESSES = 8, DEVICES = 16, COMMANDS = 32 };
/* And of a step's, after a bit for each player. */
enum { SEATS = 1 << WEFT_MAX_PLAYERS, SINGLETONS = SEATS << 1 };

static void put_signed(weftp_Writer *writer, int64_t number) {
    weftp_put_varint(writer, number < 0 ? (uint64_t)-number * 2 - 1 : (uint64_t)number * 2);
}

static int64_t take_signed(weftp_Reader *reader) {
    int64_t bits = (int64_t)weftp_take_varint(reader);
    return bits % 2 ? -(bits + 1) / 2 : bits / 2;
}

static void put_bytes(weftp_Writer *writer, const weft_Bytes *bytes) {
    weftp_put_varint(writer, bytes->size);
    weftp_put(writer, bytes->data, bytes->size);
}

static void take_bytes(weftp_Reader *reader, size_t most, weft_Bytes *bytes) {
    uint64_t size = weftp_take_varint(reader);
    const char *data = size <= most ? weftp_take(reader, (size_t)size, 1) : NULL;
    if (!data || !weftp_copy_bytes(bytes, &(weft_Bytes){(char *)data, .size = (size_t)size}))
        weftp_reject(reader);
}

static uint32_t parts_of(const weftp_PlayerInput *input, const weftp_Held *before) {
    const weftp_Held *held = &input->held;
    bool acts = held->count != before->count ||
                memcmp(held->actions, before->actions, sizeof held->actions) != 0;
    bool points = memcmp(held->pointer, before->pointer, sizeof held->pointer) != 0;
    return (acts ? ACTIONS : 0) | (points ? POINTER : 0) | (held->has_pad ? HAS_PAD : 0) |
           (input->taps.count ? PRESSES : 0) |
           (input->taps.wheel || input->taps.any_pressed ? DEVICES : 0) |
           (input->commands.size ? COMMANDS : 0);
}

static void put_held_actions(weftp_Writer *writer, const weftp_Held *held) {
    weftp_put_u8(writer, held->count);
    for (size_t i = 0; i < held->count; i++) {
        bool partly = held->actions[i].strength != WEFTP_FULL_STRENGTH;
        weftp_put_varint(writer, (uint64_t)held->actions[i].action << 2 |
                                     (uint64_t)held->actions[i].down << 1 | partly);
        if (partly) weftp_put_u8(writer, held->actions[i].strength);
    }
}

static void put_player(weftp_Writer *writer, const weftp_PlayerInput *input,
                       const weftp_Held *before) {
    uint32_t parts = parts_of(input, before);
    weftp_put_u8(writer, parts);
    if (parts & ACTIONS) put_held_actions(writer, &input->held);
    for (int axis = 0; parts & POINTER && axis < 2; axis++)
        put_signed(writer, input->held.pointer[axis] - before->pointer[axis]);
    if (parts & PRESSES) weftp_put_u8(writer, input->taps.count);
    for (size_t i = 0; i < input->taps.count; i++) weftp_put_varint(writer, input->taps.actions[i]);
    if (parts & DEVICES) {
        put_signed(writer, input->taps.wheel);
        weftp_put_u8(writer, input->taps.any_pressed);
    }
    if (parts & COMMANDS) put_bytes(writer, &input->commands);
}

static uint8_t take_action_count(weftp_Reader *reader) {
    uint32_t count = weftp_take_u8(reader);
    return count <= WEFTP_MOST_HELD ? (uint8_t)count : weftp_reject(reader);
}

/* `least` keeps them in ascending order. */
static uint16_t check_action(weftp_Reader *reader, const weft_World *world, uint64_t action,
                             uint64_t *least) {
    const weft_Names *names = weft_action_names(world);
    if (!names || action >= names->count || action > UINT16_MAX || action < *least)
        return weftp_reject(reader);
    *least = action + 1;
    return (uint16_t)action;
}

static void take_held_actions(weftp_Reader *reader, const weft_World *world, weftp_Held *held) {
    uint64_t least = 0;
    memset(held->actions, 0, sizeof held->actions);
    held->count = take_action_count(reader);
    for (size_t i = 0; i < held->count; i++) {
        uint64_t bits = weftp_take_varint(reader);
        held->actions[i].action = check_action(reader, world, bits >> 2, &least);
        held->actions[i].down = bits >> 1 & 1;
        held->actions[i].strength = bits & 1 ? (uint8_t)weftp_take_u8(reader) : WEFTP_FULL_STRENGTH;
    }
}

static int32_t within(weftp_Reader *reader, int64_t number, int32_t most) {
    return number >= -most && number <= most ? (int32_t)number : weftp_reject(reader);
}

static void take_taps(weftp_Reader *reader, const weft_World *world, uint32_t parts,
                      weftp_Taps *taps) {
    uint64_t least = 0;
    *taps = (weftp_Taps){.count = parts & PRESSES ? take_action_count(reader) : 0};
    for (size_t i = 0; i < taps->count; i++)
        taps->actions[i] = check_action(reader, world, weftp_take_varint(reader), &least);
    if (!(parts & DEVICES)) return;
    taps->wheel = (int16_t)within(reader, take_signed(reader), INT16_MAX);
    taps->any_pressed = (uint8_t)weftp_take_u8(reader);
    if (taps->any_pressed > weft_Control_right_stick_down) weftp_reject(reader);
}

static bool take_player(weftp_Reader *reader, weft_World *world, const weftp_Held *before,
                        weftp_PlayerInput *input, weft_Error *error) {
    uint32_t parts = weftp_take_u8(reader);
    weftp_Held *held = &input->held;
    *held = *before;
    held->has_pad = (parts & HAS_PAD) != 0;
    if (parts & ACTIONS) take_held_actions(reader, world, held);
    for (int axis = 0; parts & POINTER && axis < 2; axis++)
        held->pointer[axis] =
            within(reader, held->pointer[axis] + take_signed(reader), WEFTP_FARTHEST_POINTER);
    take_taps(reader, world, parts, &input->taps);
    input->commands.size = 0;
    if (parts & COMMANDS) take_bytes(reader, WEFTP_COMMAND_BYTES, &input->commands);
    if (reader->failed) return weft_error(error, "its input is malformed");
    return weftp_send_commands(world, &input->commands, -1, error);
}

void weftp_put_change(weftp_Writer *writer, const weftp_Change *change, uint64_t step_before,
                      const weftp_Held *before) {
    put_signed(writer, (int64_t)(change->step - step_before));
    put_player(writer, &change->input, before);
}

bool weftp_take_change(weftp_Reader *reader, weft_World *world, uint64_t step_before,
                       const weftp_Held *before, weftp_Change *change, weft_Error *error) {
    int64_t step = (int64_t)step_before + within(reader, take_signed(reader), INT32_MAX);
    change->step = step > 0 ? (uint64_t)step : 0;
    return take_player(reader, world, before, &change->input, error);
}

void weftp_put_step_input(weftp_Writer *writer, const weftp_StepInput *step,
                          const weftp_StepInput *before) {
    uint32_t parts =
        (step->seated != before->seated ? SEATS : 0) | (step->singletons.size ? SINGLETONS : 0);
    for (int i = 0; i < WEFT_MAX_PLAYERS; i++)
        if (!weftp_only_holds(&step->players[i], &before->players[i].held)) parts |= 1u << i;
    weftp_put_u8(writer, parts);
    if (parts & SEATS) weftp_put_u8(writer, step->seated);
    for (int i = 0; i < WEFT_MAX_PLAYERS; i++)
        if (parts >> i & 1) put_player(writer, &step->players[i], &before->players[i].held);
    if (parts & SINGLETONS) put_bytes(writer, &step->singletons);
}

bool weftp_take_step_input(weftp_Reader *reader, weft_World *world, const weftp_StepInput *before,
                           weftp_StepInput *step, weft_Error *error) {
    uint32_t parts = weftp_take_u8(reader);
    weftp_clear_happenings(step);
    step->seated = parts & SEATS ? (uint8_t)(weftp_take_u8(reader) % SEATS) : before->seated;
    for (int i = 0; i < WEFT_MAX_PLAYERS; i++) {
        step->players[i].held = before->players[i].held;
        if (parts >> i & 1 &&
            !take_player(reader, world, &before->players[i].held, &step->players[i], error))
            return false;
    }
    if (parts & SINGLETONS) take_bytes(reader, WEFTP_SINGLETON_BYTES, &step->singletons);
    return (!reader->failed &&
            (!step->singletons.size || weftp_unpack_singletons(world, &step->singletons, true))) ||
           weft_error(error, "a step is malformed");
}
