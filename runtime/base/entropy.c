#ifdef _WIN32
#define _CRT_RAND_S /* NOLINT(bugprone-reserved-identifier) */
#include <stdlib.h>
#else
#include <unistd.h>
/* Emscripten's needs that one first. */
#include <sys/random.h>
#endif

#include "entropy.h"

bool weftp_random_bytes(void *bytes, size_t size) {
#ifdef _WIN32
    for (size_t i = 0; i < size; i++) {
        unsigned number = 0;
        if (rand_s(&number) != 0) return false;
        ((unsigned char *)bytes)[i] = (unsigned char)number;
    }
    return true;
#else
    return getentropy(bytes, size) == 0;
#endif
}
