/* Writing the message of a weft_Error. */
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "file.h"

enum { SHOWN_PATH = 100 };

bool weft_error(weft_Error *error, const char *format, ...) {
    if (!error) return false;
    weft_Error written; /* an argument may be the old message */
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(written.message, sizeof written.message, format, arguments);
    va_end(arguments);
    *error = written;
    return false;
}

bool weftp_file_error(weft_Error *error, const char *path, const char *format, ...) {
    char cause[sizeof error->message];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    size_t length = strlen(path), room = sizeof cause - strlen(cause);
    size_t shown = room > SHOWN_PATH + 6 ? room - 6 : SHOWN_PATH;
    const char *tail = length > shown ? path + length - shown : path;
    while (tail != path && (*tail & 0xc0) == 0x80) tail++; /* not inside a character */
    /* A cause that starts with its line number joins the path, as compilers write it. */
    const char *separator = cause[0] >= '0' && cause[0] <= '9' ? ":" : ": ";
    return weft_error(error, "%s%s%s%s", tail == path ? "" : "...", tail, separator, cause);
}
