/* Whole files, by UTF-8 path. */
#ifndef WEFTP_FILE_H
#define WEFTP_FILE_H

#include <stdio.h>

#include <weft/base.h>

enum { WEFTP_LONGEST_PATH = 4096 };
#define WEFTP_LARGEST_FILE ((uint64_t)4 << 30)

FILE *weftp_open_file(const char *path, const char *mode);
bool weftp_read_file(const char *path, weft_Bytes *out, weft_Error *error);
/* In one move, or not at all. */
bool weftp_replace_file(const char *path, const weft_Bytes *bytes, weft_Error *error);
/* Changes when the file does; 0 when there is none. */
uint64_t weftp_file_stamp(const char *path);

/* "PATH: CAUSE", with a long path cut so that the cause survives. Always false. */
bool weftp_file_error(weft_Error *error, const char *path, const char *format, ...)
    WEFT_PRINTF(3, 4);

#endif
