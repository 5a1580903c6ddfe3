/* Threads, on Windows and on POSIX. C11's <threads.h> is missing on macOS and MinGW. */
#ifndef WEFTP_THREAD_H
#define WEFTP_THREAD_H

#include <stdbool.h>

#ifdef _WIN32

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

#define WEFTP_THREAD_FUNCTION DWORD WINAPI
typedef HANDLE weftp_Thread;
typedef SRWLOCK weftp_Mutex;
typedef CONDITION_VARIABLE weftp_Signal;

static inline bool weftp_thread_start(weftp_Thread *t, LPTHREAD_START_ROUTINE run, void *argument) {
    return (*t = CreateThread(NULL, 0, run, argument, 0, NULL)) != NULL;
}
static inline void weftp_thread_join(weftp_Thread t) {
    WaitForSingleObject(t, INFINITE);
    CloseHandle(t);
}
static inline bool weftp_thread_is_current(weftp_Thread t) {
    return GetThreadId(t) == GetCurrentThreadId();
}
static inline void weftp_thread_yield(void) { SwitchToThread(); }
static inline void weftp_thread_pause(void) { YieldProcessor(); }
static inline void weftp_mutex_create(weftp_Mutex *m) { InitializeSRWLock(m); }
static inline void weftp_mutex_destroy(weftp_Mutex *m) { (void)m; }
static inline void weftp_mutex_lock(weftp_Mutex *m) { AcquireSRWLockExclusive(m); }
static inline void weftp_mutex_unlock(weftp_Mutex *m) { ReleaseSRWLockExclusive(m); }
static inline void weftp_signal_create(weftp_Signal *s) { InitializeConditionVariable(s); }
static inline void weftp_signal_destroy(weftp_Signal *s) { (void)s; }
static inline void weftp_signal_all(weftp_Signal *s) { WakeAllConditionVariable(s); }
static inline void weftp_signal_wait(weftp_Signal *s, weftp_Mutex *m) {
    SleepConditionVariableSRW(s, m, INFINITE, 0);
}
static inline int weftp_online_cores(void) {
    SYSTEM_INFO system;
    GetSystemInfo(&system);
    return (int)system.dwNumberOfProcessors;
}

#else

#include <pthread.h>
#include <sched.h>
#include <unistd.h>

#define WEFTP_THREAD_FUNCTION void *
typedef pthread_t weftp_Thread;
typedef pthread_mutex_t weftp_Mutex;
typedef pthread_cond_t weftp_Signal;

static inline bool weftp_thread_start(weftp_Thread *t, void *(*run)(void *), void *argument) {
    return pthread_create(t, NULL, run, argument) == 0;
}
static inline void weftp_thread_join(weftp_Thread t) { pthread_join(t, NULL); }
static inline bool weftp_thread_is_current(weftp_Thread t) {
    return pthread_equal(t, pthread_self());
}
static inline void weftp_thread_yield(void) { sched_yield(); }
/* In a loop that waits: leaves the core to its other thread. */
static inline void weftp_thread_pause(void) {
#ifdef __SSE2__
    __builtin_ia32_pause();
#endif
}
static inline void weftp_mutex_create(weftp_Mutex *m) { pthread_mutex_init(m, NULL); }
static inline void weftp_mutex_destroy(weftp_Mutex *m) { pthread_mutex_destroy(m); }
static inline void weftp_mutex_lock(weftp_Mutex *m) { pthread_mutex_lock(m); }
static inline void weftp_mutex_unlock(weftp_Mutex *m) { pthread_mutex_unlock(m); }
static inline void weftp_signal_create(weftp_Signal *s) { pthread_cond_init(s, NULL); }
static inline void weftp_signal_destroy(weftp_Signal *s) { pthread_cond_destroy(s); }
static inline void weftp_signal_all(weftp_Signal *s) { pthread_cond_broadcast(s); }
static inline void weftp_signal_wait(weftp_Signal *s, weftp_Mutex *m) { pthread_cond_wait(s, m); }
static inline int weftp_online_cores(void) {
    long cores = sysconf(_SC_NPROCESSORS_ONLN);
    return cores > 0 ? (int)cores : 1;
}

#endif

#endif
