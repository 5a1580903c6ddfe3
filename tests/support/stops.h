/* Runs a misdeed in a process of its own, which must abort with the message. */
#ifndef STOPS_H
#define STOPS_H

#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

#include "worlds.h"

static inline void assert_aborts(void (*misdeed)(void), const char *message) {
    int ends[2], status = 0;
    char said[512] = "";
    assert_int_equal(pipe(ends), 0);
    pid_t child = fork();
    if (child == 0) {
        signal(SIGABRT, SIG_DFL);
        dup2(ends[1], STDERR_FILENO);
        misdeed();
        _exit(0);
    }
    close(ends[1]);
    assert_int_equal(waitpid(child, &status, 0), child);
    assert_true(read(ends[0], said, sizeof said - 1) > 0);
    close(ends[0]);
    assert_contains(said, message);
    assert_true(WIFSIGNALED(status) && WTERMSIG(status) == SIGABRT);
}

#endif
