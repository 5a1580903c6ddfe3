/* What the recorder and the player share. docs/save-formats.md has the layout. */
#ifndef WEFTP_SAVE_RECORDING_H
#define WEFTP_SAVE_RECORDING_H

#include <weft/replay.h>

#include "saving.h"

/* A record is its tag, its payload's size, the payload, and a checksum of all three. */
enum { WEFTP_TAG_WORLD = 'W', WEFTP_TAG_STEP = 'S', WEFTP_TAG_END = 'E' };
/* A world with its unsaved data, as a match's guest gets it. */
enum { WEFTP_TAG_WHOLE_WORLD = 'U' };
enum { WEFTP_RECORD_HEADING = 1 + 4 };

/* The flags of a step. */
enum { WEFTP_STEP_HAS_INPUT = 1, WEFTP_STEP_HAS_HASH = 2, WEFTP_STEP_HAS_COMMANDS = 4 };

/* Raise it whenever the same calls may give another world, or the same world another hash. */
enum { WEFTP_SIMULATION_VERSION = 3 };

/* It follows the format's version, from format 2 on. */
static inline uint32_t weftp_take_simulation(weftp_Reader *reader, uint32_t format) {
    return format >= 2 ? weftp_take_u32(reader) : 1;
}

/* Ends the recording at this many bytes, in place of the most that a file may have. */
void weftp_limit_recording(weft_Recorder *recorder, uint64_t size);

/* The parts of weft_recorder_step, for a match, which records a step only once it is confirmed. A
 * failure shows at the close. The hash may be NULL. */
void weftp_record_whole_world(weft_Recorder *recorder, const weft_World *world);
void weftp_pack_recorded_input(weft_Recorder *recorder, const weft_World *world,
                               weft_Bytes *singletons, weft_Bytes *commands_sent);
void weftp_record_step(weft_Recorder *recorder, float dt, const weft_Bytes *input,
                       const weft_Bytes *commands, const uint64_t *hash);
/* Says that the world is as the recording would have it, whatever has been done to it. */
void weftp_excuse_world(weft_Recorder *recorder, const weft_World *world);

/* Hashes mean the same only under schemas that describe themselves alike. */
static inline uint64_t weftp_description_hash(const weft_Schema *schema) {
    weftp_Hasher hasher;
    weftp_write_description(weftp_begin_hash(&hasher), schema);
    return weftp_end_hash(&hasher);
}

#endif
