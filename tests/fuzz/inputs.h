/* What the fuzzers and the mutation test do with untrusted bytes. Each aborts when a promise is
 * broken, and says whether the input was accepted. */
#ifndef INPUTS_H
#define INPUTS_H

#include <weft/weft.h>

typedef enum InputKind { INPUT_BINARY, INPUT_JSON, INPUT_REPLAY, INPUT_DUMP } InputKind;

/* A valid input to start from. */
void sample_input(InputKind kind, weft_Bytes *out);
/* Mends the checksums first, so that the bytes reach the parser behind them. */
bool try_input(InputKind kind, const void *data, size_t size);

#endif
