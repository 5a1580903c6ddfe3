/* What the tests of the widgets share: a game whose one ui system is the test's own function. */
#ifndef SHOP_TEST_H
#define SHOP_TEST_H

#include "fake_window.h"
#include "shop.h"
#include "shop/count_actions.h"
#include "shop/sell.h"
#include "shop/show.h"

static void (*scene)(weft_Ui *ui);
static weft_Outbox *outbox;
static weft_Canvas *canvas;
static int warnings;

static void count_actions_system(count_actions_Row it) {
    it.stock->jumps += weft_pressed(it.input, 0, action_jump);
    it.stock->shots += weft_pressed(it.input, 0, action_shoot);
    it.stock->pauses += weft_pressed(it.input, 0, action_pause);
}

static void sell_system(sell_Row it) { it.stock->sold += it.event->count; }

static void show_system(show_Row it) {
    outbox = it.outbox;
    canvas = it.canvas;
    if (scene) scene(weft_ui(it.canvas));
}

static inline void count_warning(void *user, const char *message) {
    (void)user, (void)message;
    warnings++;
}

static inline weft_World *create_shop(const weft_WorldDesc *desc) {
    weft_WorldDesc counted = *desc;
    counted.logger = count_warning;
    return shop_world_create(&counted);
}

static inline void open_shop(char *flag, char *value) {
    static char *arguments[6] = {"shop", "--threads", "1"};
    arguments[3] = flag, arguments[4] = value;
    open_window((weft_AppDesc){.create = create_shop, .scaling = WEFT_SCALING_FIT}, arguments);
    warnings = 0;
}

static inline void reopen_shop(char *flag, char *value) {
    assert_int_equal(weft_app_close(app), 0);
    open_shop(flag, value);
}

static inline int create_world(void **state) {
    (void)state;
    scene = NULL;
    open_shop(NULL, NULL);
    return 0;
}

static inline int destroy_world(void **state) {
    (void)state;
    int status = weft_app_close(app);
    remove("shop-settings.json");
    return status;
}

static inline void show(void (*function)(weft_Ui *ui)) {
    scene = function;
    frames(1);
}

static inline const Stock *stock(void) { return Stock_get(world); }

#endif
