/* Bytes that nobody can guess. */
#ifndef WEFTP_ENTROPY_H
#define WEFTP_ENTROPY_H

#include <stdbool.h>
#include <stddef.h>

/* Up to 256 of them. False when the system has none. */
bool weftp_random_bytes(void *bytes, size_t size);

#endif
