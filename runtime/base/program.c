#if !defined(_WIN32) && !defined(__APPLE__) && !defined(_XOPEN_SOURCE)
#define _XOPEN_SOURCE 700 /* NOLINT(bugprone-reserved-identifier) */
#endif

#include "program.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "file.h"

#ifdef _WIN32

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

static bool program_path(char *path, size_t size) {
    wchar_t wide[WEFTP_LONGEST_PATH];
    DWORD length = GetModuleFileNameW(NULL, wide, WEFTP_LONGEST_PATH);
    if (!length || length == WEFTP_LONGEST_PATH ||
        !WideCharToMultiByte(CP_UTF8, 0, wide, -1, path, (int)size, NULL, NULL))
        return false;
    for (; *path; path++)
        if (*path == '\\') *path = '/';
    return true;
}

bool weftp_take_variable(const char *name, char *value, size_t size) {
    wchar_t wide_name[64], wide[WEFTP_LONGEST_PATH];
    if (!MultiByteToWideChar(CP_UTF8, 0, name, -1, wide_name, 64)) return false;
    DWORD length = GetEnvironmentVariableW(wide_name, wide, WEFTP_LONGEST_PATH);
    if (!length || length >= WEFTP_LONGEST_PATH) return false;
    SetEnvironmentVariableW(wide_name, NULL);
    return WideCharToMultiByte(CP_UTF8, 0, wide, -1, value, (int)size, NULL, NULL) != 0;
}

static bool is_connected(DWORD stream) {
    return GetFileType(GetStdHandle(stream)) != FILE_TYPE_UNKNOWN;
}

void weftp_borrow_console(void) {
    bool has_output = is_connected(STD_OUTPUT_HANDLE), has_errors = is_connected(STD_ERROR_HANDLE);
    if ((has_output && has_errors) || !AttachConsole(ATTACH_PARENT_PROCESS)) return;
    if (!has_output) freopen("CONOUT$", "w", stdout);
    if (!has_errors) freopen("CONOUT$", "w", stderr);
}

void weftp_show_unseen_failure(const char *title, const char *message) {
    wchar_t wide_title[256], wide_message[WEFTP_LONGEST_PATH];
    if (!is_connected(STD_ERROR_HANDLE) &&
        MultiByteToWideChar(CP_UTF8, 0, title, -1, wide_title, 256) &&
        MultiByteToWideChar(CP_UTF8, 0, message, -1, wide_message, WEFTP_LONGEST_PATH))
        MessageBoxW(NULL, wide_message, wide_title, MB_ICONERROR);
}

#else

#include <signal.h>
#include <unistd.h>
#ifdef __APPLE__
#include <mach-o/dyld.h>
#endif

static bool program_path(char *path, size_t size) {
#ifdef __APPLE__
    uint32_t room = (uint32_t)size;
    return _NSGetExecutablePath(path, &room) == 0;
#else
    ssize_t length = readlink("/proc/self/exe", path, size);
    if (length <= 0 || (size_t)length == size) return false;
    path[length] = '\0';
    return true;
#endif
}

bool weftp_take_variable(const char *name, char *value, size_t size) {
    const char *found = getenv(name);
    if (!found) return false;
    bool fits = *found && (size_t)snprintf(value, size, "%s", found) < size;
    unsetenv(name);
    return fits;
}

void weftp_borrow_console(void) {}
void weftp_show_unseen_failure(const char *title, const char *message) {
    (void)title, (void)message;
}

#endif

bool weftp_has_foreign_flags(void) {
#ifdef WEFTP_IN_PAGE
    return true;
#else
    return false;
#endif
}

void weftp_program_folder(char *path, size_t size) {
    char *slash = program_path(path, size) ? strrchr(path, '/') : NULL;
    if (slash)
        *slash = '\0';
    else
        snprintf(path, size, ".");
}

#if defined(_WIN32) || defined(__EMSCRIPTEN__)

unsigned weftp_catch_stop_signals(void) { return 0; }
bool weftp_stop_was_asked(unsigned caught) { return caught != 0; }
void weftp_release_stop_signals(unsigned caught) { (void)caught; }

#else

static const int stop_signals[] = {SIGINT, SIGTERM};

/* The handler is reset when it runs, and that reset is the news: it takes no global flag. */
static void note_signal(int number) { (void)number; }

static bool has_default_action(int number) {
    struct sigaction action;
    return sigaction(number, NULL, &action) == 0 && action.sa_handler == SIG_DFL;
}

unsigned weftp_catch_stop_signals(void) {
    struct sigaction action = {.sa_handler = note_signal, .sa_flags = SA_RESETHAND | SA_RESTART};
    sigemptyset(&action.sa_mask);
    unsigned caught = 0;
    for (unsigned i = 0; i < 2; i++)
        if (has_default_action(stop_signals[i]) && sigaction(stop_signals[i], &action, NULL) == 0)
            caught |= 1u << i;
    return caught;
}

bool weftp_stop_was_asked(unsigned caught) {
    for (unsigned i = 0; i < 2; i++)
        if (caught >> i & 1 && has_default_action(stop_signals[i])) return true;
    return false;
}

void weftp_release_stop_signals(unsigned caught) {
    for (unsigned i = 0; i < 2; i++)
        if (caught >> i & 1) signal(stop_signals[i], SIG_DFL);
}

#endif
