/* weft-dump FILE: what `weft dump` runs. */
#include <stdio.h>

#include "base/file.h"
#include "dump.h"

int main(int argc, char **argv) {
    if (argc != 2) {
        fputs("usage: weft-dump FILE\n", stderr);
        return 2;
    }
    weft_Bytes save = {0}, json = {0};
    weft_Error error;
    bool done = weftp_read_file(argv[1], &save, &error);
    if (!done) {
        fprintf(stderr, "%s\n", error.message);
    } else if (!weftp_dump_save(save.data, save.size, NULL, &json, &error)) {
        fprintf(stderr, "%s: %s\n", argv[1], error.message);
        done = false;
    } else if (fwrite(json.data, 1, json.size, stdout) != json.size || fflush(stdout) != 0) {
        perror("weft-dump: error");
        done = false;
    }
    weft_bytes_free(&save);
    weft_bytes_free(&json);
    return done ? 0 : 1;
}
