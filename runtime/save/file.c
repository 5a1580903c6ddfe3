/* Whole files, by UTF-8 path. A file is replaced in one move, or not at all. */
#include <errno.h>
#include <stdarg.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "bytes.h"

#ifdef _WIN32
#define WIN32_LEAN_AND_MEAN
#include <io.h>
#include <process.h>
#include <windows.h>
#else
#include <fcntl.h>
#include <unistd.h>
#endif

enum { LONGEST_PATH = 4096, SHOWN_PATH = 100 };
static const uint64_t LARGEST_FILE = (uint64_t)4 << 30;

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

#ifdef _WIN32

static const wchar_t *widen(const char *text, wchar_t *wide, int capacity) {
    if (!MultiByteToWideChar(CP_UTF8, 0, text, -1, wide, capacity)) wide[0] = 0;
    return wide;
}

FILE *weftp_open_file(const char *path, const char *mode) {
    wchar_t wide_path[LONGEST_PATH], wide_mode[8];
    return _wfopen(widen(path, wide_path, LONGEST_PATH), widen(mode, wide_mode, 8));
}

static bool file_size(FILE *file, uint64_t *size) {
    struct _stat64 status;
    if (_fstat64(_fileno(file), &status) != 0) return false;
    *size = (uint64_t)status.st_size;
    return (status.st_mode & _S_IFREG) != 0;
}

static const char *find_target(const char *path, char *resolved) {
    (void)resolved;
    return path;
}

static FILE *create_beside(const char *target, char *temporary, size_t capacity) {
    snprintf(temporary, capacity, "%s.%d-%lu.tmp", target, _getpid(), GetCurrentThreadId());
    return weftp_open_file(temporary, "wb");
}

static bool flush_to_disk(FILE *file) { return _commit(_fileno(file)) == 0; }

static bool move_over(const char *from, const char *to) {
    wchar_t wide_from[LONGEST_PATH], wide_to[LONGEST_PATH];
    errno = EACCES;
    return MoveFileExW(widen(from, wide_from, LONGEST_PATH), widen(to, wide_to, LONGEST_PATH),
                       MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH);
}

static void discard(const char *path) {
    wchar_t wide[LONGEST_PATH];
    _wremove(widen(path, wide, LONGEST_PATH));
}

#else

FILE *weftp_open_file(const char *path, const char *mode) { return fopen(path, mode); }

static bool file_size(FILE *file, uint64_t *size) {
    struct stat status;
    if (fstat(fileno(file), &status) != 0) return false;
    *size = (uint64_t)status.st_size;
    return S_ISREG(status.st_mode);
}

/* The file behind any links, or NULL for a folder or a device, which a rename would destroy. */
static const char *find_target(const char *path, char *resolved) {
    struct stat status;
    if (stat(path, &status) != 0) return path;
    if (!S_ISREG(status.st_mode)) return NULL;
    return realpath(path, resolved) ? resolved : path;
}

/* The new file gets the old one's permissions. */
static FILE *create_beside(const char *target, char *temporary, size_t capacity) {
    FILE *file = NULL;
    errno = EEXIST;
    for (int attempt = 0; !file && errno == EEXIST && attempt < 1000; attempt++) {
        snprintf(temporary, capacity, "%s.%ld-%d.tmp", target, (long)getpid(), attempt);
        file = fopen(temporary, "wbx");
    }
    struct stat status;
    if (file && stat(target, &status) == 0) fchmod(fileno(file), status.st_mode & 0777);
    return file;
}

static bool flush_to_disk(FILE *file) { return fsync(fileno(file)) == 0; }
static bool move_over(const char *from, const char *to) { return rename(from, to) == 0; }
static void discard(const char *path) { remove(path); }

#endif

bool weftp_read_file(const char *path, weft_Bytes *out, weft_Error *error) {
    FILE *file = weftp_open_file(path, "rb");
    if (!file) return weftp_file_error(error, path, "cannot open it: %s", strerror(errno));
    uint64_t size = 0;
    const char *cause = NULL;
    if (!file_size(file, &size))
        cause = "it is not a regular file";
    else if (size > LARGEST_FILE || size > SIZE_MAX / 2)
        cause = "it is larger than the limit of 4 GiB";
    else if (!weftp_bytes_reserve(out, (size_t)size + 1))
        cause = "out of memory";
    else if ((out->size = fread(out->data, 1, (size_t)size, file)) < size && ferror(file))
        cause = strerror(errno);
    fclose(file);
    return !cause || weftp_file_error(error, path, "cannot read it: %s", cause);
}

bool weftp_replace_file(const char *path, const weft_Bytes *bytes, weft_Error *error) {
    char resolved[LONGEST_PATH], temporary[LONGEST_PATH + 64];
    if (strlen(path) >= LONGEST_PATH) return weftp_file_error(error, path, "the path is too long");
    uint64_t size = bytes->size;
    if (size > LARGEST_FILE)
        return weftp_file_error(error, path, "the save would pass the limit of 4 GiB");
    const char *target = find_target(path, resolved);
    if (!target) return weftp_file_error(error, path, "cannot write it: it is not a regular file");
    FILE *file = create_beside(target, temporary, sizeof temporary);
    if (!file) return weftp_file_error(error, path, "cannot write it: %s", strerror(errno));

    bool written = fwrite(bytes->data, 1, bytes->size, file) == bytes->size && fflush(file) == 0 &&
                   flush_to_disk(file);
    int cause = errno;
    if (fclose(file) == 0 && written && move_over(temporary, target)) return true;
    if (written) cause = errno;
    discard(temporary);
    return weftp_file_error(error, path, "cannot write it: %s", strerror(cause));
}
