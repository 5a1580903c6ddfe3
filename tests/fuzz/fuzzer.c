/* A libFuzzer target for the parser that KIND names. Run it on an empty folder called corpus. */
#include <stdio.h>

#include "inputs.h"

int LLVMFuzzerInitialize(int *argc, char ***argv) {
    (void)argc, (void)argv;
    for (int i = 0; i < 2; i++) {
        weft_Bytes sample = {0};
        sample_input(&SCENES[i], KIND, &sample);
        FILE *file = fopen(i ? "corpus/town" : "corpus/busy", "wb");
        if (file) fwrite(sample.data, 1, sample.size, file), fclose(file);
        weft_bytes_free(&sample);
    }
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    for (int i = 0; i < (KIND == INPUT_DUMP ? 1 : 2); i++) try_input(&SCENES[i], KIND, data, size);
    return 0;
}
