/* Errors, warnings, and the debug checks that a system keeps to its declaration. */
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include "core.h"

void weft_fail(const weft_World *world, const char *format, ...) {
    weftp_Host *host = world->host;
    va_list arguments;
    va_start(arguments, format);
    weftp_pool_lock(world->host->pool);
    if (!host->failed)
        vsnprintf(host->failure.message, sizeof host->failure.message, format, arguments);
    host->failed = true;
    weftp_pool_unlock(world->host->pool);
    va_end(arguments);
}

const char *weft_failure(const weft_World *world) {
    weftp_pool_lock(world->host->pool);
    bool failed = world->host->failed;
    weftp_pool_unlock(world->host->pool);
    return failed ? world->host->failure.message : NULL;
}

void weft_warn(const weft_World *world, const char *format, ...) {
    char message[512];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    const weft_WorldDesc *desc = &world->host->desc;
    if (desc->logger)
        desc->logger(desc->user, message);
    else
        fprintf(stderr, "weft: warning: %s\n", message);
}

static bool contains(weft_IdList list, uint32_t id) {
    for (uint32_t i = 0; i < list.count; i++)
        if (list.ids[i] == id) return true;
    return false;
}

/* The running system, if it is one that the checks bind. */
static const weft_System *bound_system(const weft_World *world, uint32_t id) {
    const weft_System *system = world->host->running[weftp_pool_current_worker(world->host->pool)];
    return system && !system->exclusive && id >= WEFT_FIRST_SCHEMA_ID ? system : NULL;
}

static void stop(const weft_System *system, const char *verb, const char *name, const char *fix) {
    fprintf(stderr, "weft: system '%s' %s '%s' without declaring it: %s\n", system->name, verb,
            name, fix);
    abort();
}

void weftp_verify_use(const weft_World *world, uint32_t id, weftp_Use use) {
    const weft_System *system = bound_system(world, id);
    if (!system) return;
    const char *name = weftp_store(world, id)->name;
    if (use == WEFTP_USE_WRITE)
        stop(system, "changes", name, "write through the row, or make the system exclusive");
    if (!contains(use == WEFTP_USE_READ ? system->readable : system->named, id))
        stop(system, "looks up", name, "add it to the system's lookups");
}

void weftp_verify_emit(const weft_Outbox *outbox, uint32_t id) {
    const weft_System *system = bound_system(outbox->world, id);
    /* `named` holds the events that it emits, not the one that it handles. */
    if (system && !contains(system->named, id))
        stop(system, "sends", weftp_store(outbox->world, id)->name, "add it to the system's emits");
}
