#include "file.h"

#include <errno.h>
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

static uint64_t stamp_of(uint64_t a, uint64_t b, uint64_t c, uint64_t d) {
    const uint64_t facts[] = {a, b, c, d};
    return weftp_checksum(facts, sizeof facts, 0) | 1;
}

#ifdef _WIN32

static const wchar_t *widen(const char *text, wchar_t *wide, int capacity) {
    if (!MultiByteToWideChar(CP_UTF8, 0, text, -1, wide, capacity)) wide[0] = 0;
    return wide;
}

FILE *weftp_open_file(const char *path, const char *mode) {
    wchar_t wide_path[WEFTP_LONGEST_PATH], wide_mode[8];
    return _wfopen(widen(path, wide_path, WEFTP_LONGEST_PATH), widen(mode, wide_mode, 8));
}

uint64_t weftp_file_stamp(const char *path) {
    wchar_t wide[WEFTP_LONGEST_PATH];
    WIN32_FILE_ATTRIBUTE_DATA file;
    if (!GetFileAttributesExW(widen(path, wide, WEFTP_LONGEST_PATH), GetFileExInfoStandard, &file))
        return 0;
    return stamp_of(file.ftLastWriteTime.dwHighDateTime, file.ftLastWriteTime.dwLowDateTime,
                    file.nFileSizeHigh, file.nFileSizeLow);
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
    wchar_t wide_from[WEFTP_LONGEST_PATH], wide_to[WEFTP_LONGEST_PATH];
    errno = EACCES;
    return MoveFileExW(widen(from, wide_from, WEFTP_LONGEST_PATH),
                       widen(to, wide_to, WEFTP_LONGEST_PATH),
                       MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH);
}

static void discard(const char *path) {
    wchar_t wide[WEFTP_LONGEST_PATH];
    _wremove(widen(path, wide, WEFTP_LONGEST_PATH));
}

#else

FILE *weftp_open_file(const char *path, const char *mode) { return fopen(path, mode); }

uint64_t weftp_file_stamp(const char *path) {
    struct stat file;
    if (stat(path, &file) != 0) return 0;
#ifdef __APPLE__
    long nanoseconds = file.st_mtimespec.tv_nsec;
#else
    long nanoseconds = file.st_mtim.tv_nsec;
#endif
    return stamp_of((uint64_t)file.st_mtime, (uint64_t)nanoseconds, (uint64_t)file.st_size,
                    (uint64_t)file.st_ino);
}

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

static bool sync_to_disk(int descriptor) {
#ifdef WEFTP_IN_PAGE
    (void)descriptor; /* the page stores each file when it is closed or renamed */
    return true;
#else
#ifdef F_FULLFSYNC
    /* On macOS, fsync leaves the data in the drive's cache. Not every file system has this. */
    if (fcntl(descriptor, F_FULLFSYNC) == 0) return true;
#endif
    return fsync(descriptor) == 0;
#endif
}

static bool flush_to_disk(FILE *file) { return sync_to_disk(fileno(file)); }

/* A rename is on the disk only when its folder is. The file has its place by now, so a folder that
 * cannot be opened or synced, as on some network drives, is no failure. */
static void sync_folder_of(const char *path) {
    char folder[WEFTP_LONGEST_PATH] = ".";
    const char *slash = strrchr(path, '/');
    if (slash) snprintf(folder, sizeof folder, "%.*s", (int)(slash - path) + 1, path);
    int descriptor = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (descriptor < 0) return;
    sync_to_disk(descriptor);
    close(descriptor);
}

static bool move_over(const char *from, const char *to) {
    if (rename(from, to) != 0) return false;
    sync_folder_of(to);
    return true;
}

static void discard(const char *path) { remove(path); }

#endif

bool weftp_read_file(const char *path, weft_Bytes *out, weft_Error *error) {
    FILE *file = weftp_open_file(path, "rb");
    if (!file) return weftp_file_error(error, path, "cannot open it: %s", strerror(errno));
    uint64_t size = 0;
    const char *cause = NULL;
    if (!file_size(file, &size))
        cause = "it is not a regular file";
    else if (size > WEFTP_LARGEST_FILE || size > SIZE_MAX / 2)
        cause = "it is larger than the limit of 4 GiB";
    else if (!weftp_bytes_reserve(out, (size_t)size + 1))
        cause = "out of memory";
    else if ((out->size = fread(out->data, 1, (size_t)size, file)) < size && ferror(file))
        cause = strerror(errno);
    fclose(file);
    return !cause || weftp_file_error(error, path, "cannot read it: %s", cause);
}

bool weftp_replace_file(const char *path, const weft_Bytes *bytes, weft_Error *error) {
    char resolved[WEFTP_LONGEST_PATH], temporary[WEFTP_LONGEST_PATH + 64];
    if (strlen(path) >= WEFTP_LONGEST_PATH)
        return weftp_file_error(error, path, "the path is too long");
    uint64_t size = bytes->size;
    if (size > WEFTP_LARGEST_FILE)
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
