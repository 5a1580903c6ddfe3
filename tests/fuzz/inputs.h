/* What the fuzzers and the mutation test do with untrusted bytes. Each aborts when a promise is
 * broken, and says whether the input was accepted. */
#ifndef INPUTS_H
#define INPUTS_H

#include <weft/weft.h>

typedef enum InputKind { INPUT_BINARY, INPUT_JSON, INPUT_REPLAY, INPUT_DUMP } InputKind;

typedef struct Scene {
    weft_World *(*create)(const weft_WorldDesc *desc);
    weft_Prefab family;
    /* Leaves an event pending at turn 0, and gives input at the others. */
    void (*stir)(weft_World *world, int turn);
} Scene;

/* The busy scene and the town. */
extern const Scene SCENES[2];

/* A valid input to start from. */
void sample_input(const Scene *scene, InputKind kind, weft_Bytes *out);
/* Mends the checksums first, so that the bytes reach the parser behind them. */
bool try_input(const Scene *scene, InputKind kind, const void *data, size_t size);

#endif
