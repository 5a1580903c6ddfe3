#include "child.h"

#include "bytes.h"
#include "file.h"

static void collect(weftp_Child *child, const char *text, size_t size) {
    weftp_Writer writer = {.bytes = &child->output};
    weftp_put(&writer, text, size);
    weftp_end_text(&writer);
}

#ifdef _WIN32

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

enum { LONGEST_COMMAND = 4 * WEFTP_LONGEST_PATH };

/* The arguments are words and paths of files, which hold no quote and end in no backslash. */
static bool join(const char *const *arguments, wchar_t command[LONGEST_COMMAND]) {
    char text[LONGEST_COMMAND] = "";
    for (size_t used = 0; *arguments; arguments++) {
        used += (size_t)snprintf(text + used, sizeof text - used, "\"%s\" ", *arguments);
        if (used >= sizeof text || strchr(*arguments, '"')) return false;
    }
    return MultiByteToWideChar(CP_UTF8, 0, text, -1, command, LONGEST_COMMAND) != 0;
}

bool weftp_start_child(weftp_Child *child, const char *const *arguments) {
    wchar_t command[LONGEST_COMMAND];
    SECURITY_ATTRIBUTES inherited = {sizeof inherited, NULL, TRUE};
    HANDLE reader = NULL, writer = NULL;
    child->output.size = 0;
    collect(child, "", 0);
    if (!join(arguments, command) || !CreatePipe(&reader, &writer, &inherited, 1 << 20))
        return false;
    SetHandleInformation(reader, HANDLE_FLAG_INHERIT, 0);
    STARTUPINFOW startup = {.cb = sizeof startup,
                            .dwFlags = STARTF_USESTDHANDLES,
                            .hStdOutput = writer,
                            .hStdError = writer};
    PROCESS_INFORMATION started = {0};
    child->running = CreateProcessW(NULL, command, NULL, NULL, TRUE, CREATE_NO_WINDOW, NULL, NULL,
                                    &startup, &started) != 0;
    CloseHandle(writer);
    CloseHandle(child->running ? started.hThread : reader);
    child->process = (intptr_t)started.hProcess;
    child->pipe = (intptr_t)reader;
    return child->running;
}

static void release(weftp_Child *child) {
    CloseHandle((HANDLE)child->pipe);
    CloseHandle((HANDLE)child->process);
    child->running = false;
}

bool weftp_child_ended(weftp_Child *child) {
    if (!child->running) return false;
    bool ended = WaitForSingleObject((HANDLE)child->process, 0) != WAIT_TIMEOUT;
    char text[4096];
    for (DWORD size = 0; PeekNamedPipe((HANDLE)child->pipe, NULL, 0, NULL, &size, NULL) && size &&
                         ReadFile((HANDLE)child->pipe, text, sizeof text, &size, NULL);)
        collect(child, text, size);
    if (ended) release(child);
    return ended;
}

void weftp_stop_child(weftp_Child *child) {
    if (!child->running) return;
    TerminateProcess((HANDLE)child->process, 1);
    release(child);
}

#elif defined(__EMSCRIPTEN__) || defined(__wasi__)

bool weftp_start_child(weftp_Child *child, const char *const *arguments) {
    (void)arguments;
    collect(child, "", 0);
    return false;
}

bool weftp_child_ended(weftp_Child *child) { return child->running; }
void weftp_stop_child(weftp_Child *child) { (void)child; }

#else

#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ; /* NOLINT(readability-redundant-declaration) */

static bool spawn(pid_t *process, const char *const *arguments, int output) {
    posix_spawn_file_actions_t actions;
    if (posix_spawn_file_actions_init(&actions) != 0) return false;
    bool started =
        posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO) == 0 &&
        posix_spawn_file_actions_adddup2(&actions, output, STDERR_FILENO) == 0 &&
        posix_spawn(process, arguments[0], &actions, NULL, (char *const *)arguments, environ) == 0;
    posix_spawn_file_actions_destroy(&actions);
    return started;
}

bool weftp_start_child(weftp_Child *child, const char *const *arguments) {
    int ends[2];
    pid_t process = 0;
    child->output.size = 0;
    collect(child, "", 0);
    if (pipe(ends) != 0) return false;
    fcntl(ends[0], F_SETFL, O_NONBLOCK);
    fcntl(ends[0], F_SETFD, FD_CLOEXEC);
    fcntl(ends[1], F_SETFD, FD_CLOEXEC);
    child->running = spawn(&process, arguments, ends[1]);
    close(ends[1]);
    if (!child->running) close(ends[0]);
    child->process = process;
    child->pipe = ends[0];
    return child->running;
}

bool weftp_child_ended(weftp_Child *child) {
    if (!child->running) return false;
    /* An error means that the game has reaped it. */
    bool ended = waitpid((pid_t)child->process, NULL, WNOHANG) != 0;
    char text[4096];
    for (ssize_t size = 0; (size = read((int)child->pipe, text, sizeof text)) > 0;)
        collect(child, text, (size_t)size);
    if (ended) close((int)child->pipe);
    child->running = !ended;
    return ended;
}

void weftp_stop_child(weftp_Child *child) {
    if (!child->running || weftp_child_ended(child)) return;
    kill((pid_t)child->process, SIGKILL);
    waitpid((pid_t)child->process, NULL, 0);
    close((int)child->pipe);
    child->running = false;
}

#endif
