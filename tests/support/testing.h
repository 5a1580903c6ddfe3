/* cmocka, with the headers that it expects first. */
#ifndef TESTING_H
#define TESTING_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>

#include <cmocka.h>

/* Gives the pointer, having checked it in a way that the static analyser understands. */
static inline void *present(const void *pointer) {
    assert_non_null(pointer);
    if (!pointer) abort();
    return (void *)pointer;
}

/* These fail for NaN and infinity, which cmocka's own comparison of floats lets through. */
static inline void check_between(double value, double low, double high, const char *what,
                                 const char *file, int line) {
    if (value >= low && value <= high && value - value == 0) return;
    print_error("%s is %.9g, not between %.9g and %.9g\n", what, value, low, high);
    _fail(file, line);
}

#define assert_between(value, low, high) check_between(value, low, high, #value, __FILE__, __LINE__)
#define assert_near(value, wanted, tolerance)                                                      \
    assert_between(value, (double)(wanted) - (tolerance), (double)(wanted) + (tolerance))
#undef assert_float_equal

/* Checks every invariant of a world's storage. */
#define assert_valid(world)                                                                        \
    do {                                                                                           \
        weft_Error broken;                                                                         \
        if (!weft_world_validate(world, &broken)) fail_msg("%s", broken.message);                  \
    } while (0)

/* Defines a test that needs no fixture. */
#define TEST(name)                                                                                 \
    static void name##_body(void);                                                                 \
    static void name(void **state) {                                                               \
        (void)state;                                                                               \
        name##_body();                                                                             \
    }                                                                                              \
    static void name##_body(void)

/* Declares `world`, which each test listed with IN_A_WORLD gets afresh, and must leave valid. */
#define WORLD_FIXTURE(create)                                                                      \
    static weft_World *world;                                                                      \
    static int create_world(void **state) {                                                        \
        (void)state;                                                                               \
        world = create(&(weft_WorldDesc){.seed = 1, .threads = 1});                                \
        return !world;                                                                             \
    }                                                                                              \
    static int destroy_world(void **state) {                                                       \
        (void)state;                                                                               \
        bool valid = !world || weft_world_validate(world, NULL);                                   \
        weft_world_destroy(world);                                                                 \
        return !valid;                                                                             \
    }

#define IN_A_WORLD(test) cmocka_unit_test_setup_teardown(test, create_world, destroy_world)

#endif
