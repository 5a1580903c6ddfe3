/* What needs no world: bytes, errors, the clock and trigonometry. */
#ifndef WEFT_BASE_H
#define WEFT_BASE_H

#include <weft/types.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Works like realloc, and frees when size is 0. Worker threads call it too. */
typedef void *weft_Allocator(void *user, void *memory, size_t size);

/* One of a batch of tasks: see weft_parallel_for. */
typedef void weft_Task(void *context, size_t index, int worker);

/* Start it as all zero. Each use replaces the contents and reuses the memory. Text is followed by
 * a NUL that size does not count. */
typedef struct weft_Bytes {
    char *data;
    size_t size, capacity;
} weft_Bytes;

void weft_bytes_free(weft_Bytes *bytes);

/* Writes the message, unless error is NULL, and returns false. */
bool weft_error(weft_Error *error, const char *format, ...) WEFT_PRINTF(2, 3);

/* Seconds since some fixed moment. Never let it steer a simulation. */
double weft_clock(void);

#define WEFT_PI 3.14159265358979323846f

/* The same bits on every platform. Radians. Within one unit in the last place for angles below a
 * million. */
float weft_sin(float angle);
float weft_cos(float angle);
float weft_atan2(float y, float x);

#ifdef __cplusplus
}
#endif

#endif
