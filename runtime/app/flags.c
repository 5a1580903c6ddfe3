#include "flags.h"

#include <ctype.h>
#include <errno.h>
#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include <weft/weft.h>

#include "base/program.h"
#include "rollback_check.h"

/* A game's own flag may take the name of any standard one after the first few. */
enum { RESERVED_FLAGS = 11, STANDARD_FLAGS = 20, MAX_THREADS = 256 };

/* Steps and seeds may be too large for an int, so they are read as text first. */
typedef struct Flags {
    weft_Flag standard[STANDARD_FLAGS];
    const weft_AppDesc *desc;
    const char *steps, *seed, *monkey;
} Flags;

static const char *const value_names[STANDARD_FLAGS] = {
    "",     "N",      "N",  "N",      "FILE.png", "FILE",           "FILE",         "FILE",
    "FILE", "FOLDER", "",   "SEED",   "N",        "[ADDRESS:]PORT", "ADDRESS:PORT", "N",
    "",     "TEXT",   "MS", "PERCENT"};

static void list_flags(Flags *flags, const weft_AppDesc *desc, weftp_Options *options) {
    const weft_Flag standard[STANDARD_FLAGS] = {
        {"headless", "run with no window, input or sound", .on = &options->headless},
        {"steps", "run N more steps, then print the step, entity count and hash",
         .text = &flags->steps},
        {"seed", "seed the world's random numbers", .text = &flags->seed},
        {"threads", "use N threads (default: one for each core)", .integer = &options->threads,
         .min = 1, .max = MAX_THREADS},
        {"screenshot", "write a picture of the last step", .text = &options->screenshot},
        {"save", "save the world at the end, as JSON if FILE ends in .json",
         .text = &options->save},
        {"load", "start from a save", .text = &options->load},
        {"record", "record the input of each step", .text = &options->record},
        {"replay", "play a recording", .text = &options->replay},
        {"assets", "look for the game's files there, not beside the program",
         .text = &options->assets},
        {"help", "show this text", .on = &options->help},
        {"monkey", "play at random", .text = &flags->monkey},
        {"check-rollback", "after each step, run the last N again and name what differs",
         .integer = &options->check_rollback, .min = 1, .max = WEFTP_DEEPEST_CHECK},
        {"host", "host a match, on 127.0.0.1 unless an address is given", .text = &options->host},
        {"join", "join a match", .text = &options->join},
        {"net-players", "the host waits for N players, itself included",
         .integer = &options->net_players, .min = 1, .max = 4},
        {"net-watch", "take no seat; a host is then a dedicated server", .on = &options->net_watch},
        {"net-code", "a secret that joining needs", .text = &options->net_code},
        {"net-lag", "delay what this process sends", .real = &options->net_lag, .max = 5000},
        {"net-loss", "lose some of what this process sends", .real = &options->net_loss,
         .max = 100}};
    *flags = (Flags){.desc = desc};
    memcpy(flags->standard, standard, sizeof standard);
}

/* In the order in which names are looked up: the reserved, the game's, and the rest. */
static const weft_Flag *flag_at(const Flags *flags, size_t index) {
    size_t own = flags->desc->flag_count;
    if (index < RESERVED_FLAGS) return &flags->standard[index];
    if (index < RESERVED_FLAGS + own) return &flags->desc->flags[index - RESERVED_FLAGS];
    return index < STANDARD_FLAGS + own ? &flags->standard[index - own] : NULL;
}

static const weft_Flag *find_flag(const Flags *flags, const char *name, size_t length) {
    const weft_Flag *flag = NULL;
    for (size_t i = 0; (flag = flag_at(flags, i)) != NULL; i++)
        if (flag->name && strncmp(flag->name, name, length) == 0 && !flag->name[length]) break;
    return flag;
}

static bool check_own_flags(const Flags *flags, weft_Error *error) {
    for (size_t i = 0; i < flags->desc->flag_count; i++) {
        const weft_Flag *flag = &flags->desc->flags[i];
        if (!flag->name || !!flag->text + !!flag->integer + !!flag->real + !!flag->on != 1)
            return weft_error(error, "the game's flag %zu needs a name and one place for its value",
                              i + 1);
        if (find_flag(flags, flag->name, strlen(flag->name)) != flag)
            return weft_error(error, "the game declares --%s, which is taken", flag->name);
    }
    return true;
}

static void join_choices(const weft_Flag *flag, char *text, size_t size) {
    *text = '\0';
    for (size_t i = 0, used = 0; flag->choices[i] && used < size; i++)
        used += (size_t)snprintf(text + used, size - used, "%s%s", i ? ", " : "", flag->choices[i]);
}

static bool store_text(const weft_Flag *flag, const char *value, weft_Error *error) {
    *flag->text = value;
    if (!flag->choices) return true;
    for (size_t i = 0; flag->choices[i]; i++)
        if (strcmp(flag->choices[i], value) == 0) return true;
    char choices[sizeof error->message];
    join_choices(flag, choices, sizeof choices);
    return weft_error(error, "--%s cannot be '%.60s'; choose from %s", flag->name, value, choices);
}

static bool store_number(const weft_Flag *flag, const char *value, weft_Error *error) {
    char *end = NULL;
    double number = flag->real ? strtod(value, &end) : (double)strtoll(value, &end, 10);
    if (*end || isspace((unsigned char)*value) || !isfinite(number))
        return weft_error(error, "--%s needs a %snumber, not '%s'", flag->name,
                          flag->real ? "" : "whole ", value);
    bool bound = flag->min != 0 || flag->max != 0;
    double least = bound ? flag->min : -HUGE_VAL, most = bound ? flag->max : HUGE_VAL;
    if (flag->integer) least = fmax(least, INT_MIN), most = fmin(most, INT_MAX);
    if (number < least || number > most)
        return weft_error(error, "--%s must be from %.10g to %.10g, not %s", flag->name, least,
                          most, value);
    if (flag->real) *flag->real = number;
    if (flag->integer) *flag->integer = (int)number;
    return true;
}

static bool read_count(const char *name, const char *text, uint64_t *count, weft_Error *error) {
    if (!text) return true;
    char *end = NULL;
    errno = 0;
    *count = strtoull(text, &end, 10);
    return (isdigit((unsigned char)*text) && !*end && !errno) ||
           weft_error(error, "--%s needs a whole number from 0 to 2^64 - 1, not '%s'", name, text);
}

/* Reads `--name`, `--name value` or `--name=value`, and moves past it. */
static bool read_flag(const Flags *flags, int argc, char **argv, int *at, weft_Error *error) {
    const char *word = strcmp(argv[*at], "-h") == 0 ? "--help" : argv[*at];
    size_t length = strcspn(word, "=");
    const weft_Flag *flag =
        strncmp(word, "--", 2) == 0 ? find_flag(flags, word + 2, length - 2) : NULL;
    if (!flag && weftp_has_foreign_flags()) {
        fprintf(stderr, "weft: warning: ignoring the unknown flag '%.100s'\n", argv[(*at)++]);
        return true;
    }
    if (!flag)
        return weft_error(error, "unknown %s '%.100s'; see --help",
                          *word == '-' ? "flag" : "argument", word);
    const char *value = word[length] ? word + length + 1 : NULL;
    ++*at;
    if (flag->on) {
        *flag->on = true;
        return !value || weft_error(error, "--%s takes no value", flag->name);
    }
    if (!value && *at < argc && strncmp(argv[*at], "--", 2) != 0) value = argv[(*at)++];
    if (!value || !*value) return weft_error(error, "--%s needs a value", flag->name);
    return flag->text ? store_text(flag, value, error) : store_number(flag, value, error);
}

bool weftp_parse_flags(const weft_AppDesc *desc, int argc, char **argv, weftp_Options *options,
                       weft_Error *error) {
    *options = (weftp_Options){.program = argc > 0 ? argv[0] : "weft", .seed = desc->seed};
    for (const char *at = options->program; *at; at++)
        if (*at == '/' || *at == '\\') options->program = at + 1;
    Flags flags;
    list_flags(&flags, desc, options);
    if (!check_own_flags(&flags, error)) return false;
    for (int at = 1; at < argc && !options->help;)
        if (!read_flag(&flags, argc, argv, &at, error)) return false;
    options->has_steps = flags.steps != NULL;
    options->has_monkey = flags.monkey != NULL;
    return read_count("monkey", flags.monkey, &options->monkey, error) &&
           read_count("steps", flags.steps, &options->steps, error) &&
           read_count("seed", flags.seed, &options->seed, error);
}

void weftp_print_help(const weft_AppDesc *desc, const weftp_Options *options) {
    Flags flags;
    list_flags(&flags, desc, &(weftp_Options){0});
    printf("Usage: %s [FLAG...]\n\n", options->program);
    const weft_Flag *flag = NULL;
    for (size_t i = 0; (flag = flag_at(&flags, i)) != NULL; i++) {
        char usage[128], choices[1024] = "";
        size_t own_end = RESERVED_FLAGS + desc->flag_count;
        if (i >= own_end && find_flag(&flags, flag->name, strlen(flag->name)) != flag) continue;
        const char *value = flag->on ? "" : !flag->text ? "N" : flag->choices ? "NAME" : "TEXT";
        if (i < RESERVED_FLAGS || i >= own_end) value = value_names[flag - flags.standard];
        snprintf(usage, sizeof usage, "--%s %s", flag->name, value);
        if (flag->choices) join_choices(flag, choices, sizeof choices);
        printf("%s  %-22s %s%s%s\n", i == RESERVED_FLAGS || i == own_end ? "\n" : "", usage,
               flag->help ? flag->help : "", *choices ? ": " : "", choices);
    }
}
