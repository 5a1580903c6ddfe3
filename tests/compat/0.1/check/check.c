#include "check.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void check_that(int holds, const char *file, int line, const char *text) {
    if (holds) return;
    fprintf(stderr, "%s:%d: failed: %s\n", file, line, text);
    exit(1);
}

int within(double actual, double expected, double tolerance) {
    return actual >= expected - tolerance && actual <= expected + tolerance;
}

int same_text(const char *actual, const char *expected) {
    return actual && strcmp(actual, expected) == 0;
}

int contains(const char *text, const char *part) { return text && strstr(text, part); }
