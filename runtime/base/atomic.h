/* Words that several threads use at once. Microsoft's C has no <stdatomic.h>. */
#ifndef WEFTP_ATOMIC_H
#define WEFTP_ATOMIC_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef _MSC_VER

#include <intrin.h>

static inline void weftp_atomic_put(uint64_t *word, uint64_t value) {
    *(volatile uint64_t *)word = value;
}
static inline uint64_t weftp_atomic_load_64(uint64_t *word) {
    return (uint64_t)_InterlockedCompareExchange64((volatile __int64 *)word, 0, 0);
}
static inline void weftp_atomic_store_64(uint64_t *word, uint64_t value) {
    _InterlockedExchange64((volatile __int64 *)word, (__int64)value);
}
static inline void *weftp_atomic_load_pointer(void **place) {
    return _InterlockedCompareExchangePointer(place, NULL, NULL);
}
static inline bool weftp_atomic_fill_pointer(void **place, void *value) {
    return _InterlockedCompareExchangePointer(place, value, NULL) == NULL;
}
static inline uint32_t weftp_atomic_add(uint32_t *word, int32_t amount) {
    return (uint32_t)_InterlockedExchangeAdd((volatile long *)word, amount) + (uint32_t)amount;
}
static inline uint32_t weftp_atomic_load(uint32_t *word) {
    return (uint32_t)_InterlockedOr((volatile long *)word, 0);
}
static inline void weftp_atomic_store(uint32_t *word, uint32_t value) {
    _InterlockedExchange((volatile long *)word, (long)value);
}
static inline bool weftp_atomic_replace(uint32_t *word, uint32_t old, uint32_t value) {
    return _InterlockedCompareExchange((volatile long *)word, (long)value, (long)old) == (long)old;
}

#else

/* Orders nothing, unlike the others, which acquire and release. */
static inline void weftp_atomic_put(uint64_t *word, uint64_t value) {
    __atomic_store_n(word, value, __ATOMIC_RELAXED);
}
static inline uint64_t weftp_atomic_load_64(uint64_t *word) {
    return __atomic_load_n(word, __ATOMIC_ACQUIRE);
}
static inline void weftp_atomic_store_64(uint64_t *word, uint64_t value) {
    __atomic_store_n(word, value, __ATOMIC_RELEASE);
}
static inline void *weftp_atomic_load_pointer(void **place) {
    return __atomic_load_n(place, __ATOMIC_ACQUIRE);
}
/* False, with no change, unless it was NULL. */
static inline bool weftp_atomic_fill_pointer(void **place, void *value) {
    void *empty = NULL;
    return __atomic_compare_exchange_n(place, &empty, value, false, __ATOMIC_ACQ_REL,
                                       __ATOMIC_ACQUIRE);
}
/* Gives the new value. */
static inline uint32_t weftp_atomic_add(uint32_t *word, int32_t amount) {
    return __atomic_add_fetch(word, (uint32_t)amount, __ATOMIC_ACQ_REL);
}
static inline uint32_t weftp_atomic_load(uint32_t *word) {
    return __atomic_load_n(word, __ATOMIC_ACQUIRE);
}
static inline void weftp_atomic_store(uint32_t *word, uint32_t value) {
    __atomic_store_n(word, value, __ATOMIC_RELEASE);
}
/* False, with no change, unless the word was `old`. */
static inline bool weftp_atomic_replace(uint32_t *word, uint32_t old, uint32_t value) {
    return __atomic_compare_exchange_n(word, &old, value, false, __ATOMIC_ACQ_REL,
                                       __ATOMIC_ACQUIRE);
}

#endif

#endif
