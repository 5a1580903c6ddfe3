/* A libFuzzer target for the parser that KIND names. Run it on an empty folder called corpus. */
#include <stdio.h>

#include "inputs.h"

int LLVMFuzzerInitialize(int *argc, char ***argv) {
    (void)argc, (void)argv;
    weft_Bytes sample = {0};
    sample_input(KIND, &sample);
    FILE *file = fopen("corpus/sample", "wb");
    if (file) fwrite(sample.data, 1, sample.size, file), fclose(file);
    weft_bytes_free(&sample);
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    try_input(KIND, data, size);
    return 0;
}
