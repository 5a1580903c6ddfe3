#include "order.h"
#include "order/a.h"
#include "order/b.h"
#include "order/c.h"
#include "order/d.h"
#include "order/drawn.h"
#include "order/gated.h"
#include "order/input.h"
#include "order/late.h"
#include "order/physics.h"
#include "order/start.h"
#include "testing.h"

static void note(Trace *trace, char letter) { trace->text[strlen(trace->text)] = letter; }

static void a_system(a_Row it) { note(it.trace, 'a'); }
static void b_system(b_Row it) { note(it.trace, 'b'); }
static void c_system(c_Row it) { note(it.trace, 'c'); }
static void d_system(d_Row it) { note(it.trace, 'd'); }
static void gated_system(gated_Row it) { note(it.trace, 'g'); }
static void start_system(start_Row it) { note(it.trace, 'S'); }
static void input_system(input_Row it) { note(it.trace, 'I'); }
static void late_system(late_Row it) { note(it.trace, 'L'); }
static void drawn_system(drawn_Row it) { *(float *)it.canvas += it.dt; }

static void physics_system(physics_Row it) {
    note(it.trace, 'P');
    if (it.dt == 0) weft_step(it.world, 1);
    if (it.dt < 2) return;
    const char json[] = "{\"entities\": [{}, {}]}";
    if (weft_add_scene_text(it.world, json, NULL, 0, NULL)) note(it.trace, '+');
    if (weft_load_memory(it.world, json, sizeof json - 1, NULL)) note(it.trace, '!');
}

WORLD_FIXTURE(order_world_create)

TEST(systems_run_by_phase_then_declaration_and_only_those_that_ask_move) {
    weft_step(world, 1);
    Trace_mut(world)->mode = Mode_paused;
    weft_step(world, 1);
    assert_string_equal(Trace_get(world)->text, "SIdbcaPL"
                                                "IdbcagPL");
    assert_int_equal(weft_step_count(world), 2);
}

TEST(a_draw_system_runs_only_in_its_phase_and_gets_the_canvas) {
    float drawn = 0;
    weft_run_phase(world, WEFT_PHASE_DRAW, (weft_Canvas *)&drawn, 0.25f);
    weft_run_phase(world, WEFT_PHASE_UI, (weft_Canvas *)&drawn, 1);
    assert_true(drawn == 0.25f);
    assert_string_equal(Trace_get(world)->text, "");
}

TEST(a_system_may_add_a_scene_but_not_load) {
    weft_step(world, 2);
    assert_string_equal(Trace_get(world)->text, "SIdbcaP+L");
    assert_int_equal(weft_entity_count(world), 2);
}

TEST(a_step_inside_a_step_is_a_failure) {
    weft_step(world, 0);
    assert_string_equal(weft_failure(world), "weft_step was called from a system");
    assert_int_equal(weft_step_count(world), 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_A_WORLD(systems_run_by_phase_then_declaration_and_only_those_that_ask_move),
        IN_A_WORLD(a_draw_system_runs_only_in_its_phase_and_gets_the_canvas),
        IN_A_WORLD(a_system_may_add_a_scene_but_not_load),
        IN_A_WORLD(a_step_inside_a_step_is_a_failure),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
