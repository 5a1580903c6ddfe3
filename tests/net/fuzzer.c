/* libFuzzer's entry for the packet readers of a host and of a guest. */
#include "hostile.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    play_forged(data, size);
    return 0;
}
