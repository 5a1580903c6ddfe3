/* A world of each edition. Every test runs once for each format. */
#ifndef EDITIONS_H
#define EDITIONS_H

#include "edition1.h"
#include "edition1/pay.h"
#include "edition2.h"
#include "edition2/charge.h"
#include "worlds.h"

static void old_pay_system(old_pay_Row it) { (void)it; }
static void charge_system(charge_Row it) { it.purse->coins -= it.event->coins; }

static weft_World *old, *world;
static weft_Format format;
static weft_Error error;
static Log warnings;

static int create_world(void **state) {
    (void)state;
    warnings = (Log){""};
    old = edition1_world_create(&(weft_WorldDesc){.user = &warnings, .logger = append_to_log});
    world = edition2_world_create(&(weft_WorldDesc){.user = &warnings, .logger = append_to_log});
    return !old || !world;
}

static int destroy_world(void **state) {
    (void)state;
    bool valid = weft_world_validate(world, NULL);
    weft_world_destroy(old);
    weft_world_destroy(world);
    return !valid;
}

static void upgrade(void) { assert_transfers(old, format, world); }

static void assert_refused(const char *message) {
    uint64_t before = weft_world_hash(world);
    assert_false(transfer(old, format, world, &error));
    assert_contains(error.message, message);
    assert_int_equal(weft_world_hash(world), before);
}

#endif
