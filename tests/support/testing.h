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

/* Defines a test that needs no fixture. */
#define TEST(name)                                                                                 \
    static void name##_body(void);                                                                 \
    static void name(void **state) {                                                               \
        (void)state;                                                                               \
        name##_body();                                                                             \
    }                                                                                              \
    static void name##_body(void)

/* Declares `world`, which each test listed with IN_A_WORLD gets afresh. */
#define WORLD_FIXTURE(create)                                                                      \
    static weft_World *world;                                                                      \
    static int create_world(void **state) {                                                        \
        (void)state;                                                                               \
        world = create(&(weft_WorldDesc){.seed = 1, .threads = 1});                                \
        return !world;                                                                             \
    }                                                                                              \
    static int destroy_world(void **state) {                                                       \
        (void)state;                                                                               \
        weft_world_destroy(world);                                                                 \
        return 0;                                                                                  \
    }

#define IN_A_WORLD(test) cmocka_unit_test_setup_teardown(test, create_world, destroy_world)

#endif
