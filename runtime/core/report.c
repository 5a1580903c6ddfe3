/* Failures and warnings. */
#include <stdarg.h>
#include <stdio.h>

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
