/* The census, the toolbar, and the cells that an order would cover. */
#include "shared.h"

#include "colony/draw_census.h"
#include "colony/draw_marquee.h"
#include "colony/draw_toolbar.h"

static const weft_Color PANEL = {34, 30, 40, 215}, PAPER = {255, 246, 226, 255},
                        FADED = {190, 182, 176, 255}, GOLD = {255, 208, 96, 255},
                        ALARM = {255, 110, 96, 255};

static void draw_icon(weft_Canvas *canvas, int frame, float size, weft_Vec2 at) {
    weft_Sprite icon = picture(frame, size, 0);
    weft_draw_sprite(canvas, &icon, at, 0, NULL);
}

static void draw_marquee_system(draw_marquee_Row it) {
    if (!it.toolbar->plan) return;
    Spot to = spot_at(it.input->world_pointer), from = it.toolbar->dragging ? it.toolbar->from : to;
    Spot first = spot_min(from, to), last = spot_max(from, to);
    weft_Rect cells = {first.x * CELL_SIZE, first.y * CELL_SIZE, (last.x - first.x + 1) * CELL_SIZE,
                       (last.y - first.y + 1) * CELL_SIZE};
    weft_Color color = it.toolbar->plan == plan_clear ? ALARM : PAPER;
    weft_draw_rect(it.canvas, cells, color, &(weft_Style){.layer = LAYER_AIR, .outline = 2});
    color.a = 60;
    weft_draw_rect(it.canvas, cells, color, &(weft_Style){.layer = LAYER_AIR});
}

static void draw_census_system(draw_census_Row it) {
    static const char *const titles[JOBS] = {
        [Job_idle] = "Idle",      [Job_gather] = "Gathering", [Job_fetch] = "Fetching",
        [Job_carry] = "Carrying", [Job_eat] = "Eating",       [Job_sleep] = "Resting"};
    const weft_Style left = {.size = 15, .align = WEFT_ALIGN_LEFT};
    const weft_Style right = {.size = 15, .align = WEFT_ALIGN_RIGHT};
    uint32_t colonists = 0;
    for (int job = 0; job < JOBS; job++) colonists += it.census->jobs[job];

    weft_draw_rect(it.canvas, (weft_Rect){10, 10, 224, 196}, PANEL, NULL);
    weft_draw_textf(it.canvas, weft_vec2(22, 18), GOLD, &(weft_Style){.size = 20}, "%u colonists",
                    (unsigned)colonists);
    for (int good = 0; good < GOODS; good++) {
        draw_icon(it.canvas, FRAME_GOODS + good, 22, weft_vec2(30 + 69 * good, 60));
        weft_draw_textf(it.canvas, weft_vec2(42 + 69 * good, 60), PAPER, &left, "%u",
                        (unsigned)it.census->stored[good]);
    }
    for (int job = 0; job < JOBS; job++) {
        float y = 88 + 20 * job, share = colonists ? (float)it.census->jobs[job] / colonists : 0;
        weft_draw_text(it.canvas, weft_vec2(22, y), FADED, &left, titles[job]);
        weft_draw_rect(it.canvas, (weft_Rect){104, y - 4, 80 * share, 8}, GOLD, NULL);
        weft_draw_textf(it.canvas, weft_vec2(224, y), PAPER, &right, "%u",
                        (unsigned)it.census->jobs[job]);
    }
    if (it.census->worst_hunger < 3) return;
    weft_draw_rect(it.canvas, (weft_Rect){10, 210, 224, 28}, PANEL, NULL);
    weft_draw_text(it.canvas, weft_vec2(22, 224), ALARM, &left, "Somebody is starving");
}

static void draw_toolbar_system(draw_toolbar_Row it) {
    for (int tool = 0; tool < TOOLS; tool++) {
        const PlanStats *plan = plan_entry(it.world, TOOL_PLANS[tool]);
        weft_Rect button = tool_button(tool);
        float middle = button.x + button.width / 2;
        bool held = it.toolbar->plan == TOOL_PLANS[tool];
        weft_draw_rect(it.canvas, button, PANEL, NULL);
        if (held) weft_draw_rect(it.canvas, button, GOLD, &(weft_Style){.outline = 2});
        draw_icon(it.canvas, plan->icon, 34, weft_vec2(middle, button.y + 27));
        weft_draw_textf(it.canvas, weft_vec2(button.x + 4, button.y + 2), FADED,
                        &(weft_Style){.size = 12}, "%d", tool + 1);
        weft_draw_text(it.canvas, weft_vec2(middle, button.y + 56), held ? GOLD : PAPER,
                       &(weft_Style){.size = 14, .align = WEFT_ALIGN_CENTER}, plan->title);
    }
    weft_draw_rect(it.canvas, (weft_Rect){SCREEN_WIDTH - 400, 10, 390, 26}, PANEL, NULL);
    weft_draw_text(it.canvas, weft_vec2(SCREEN_WIDTH - 205, 23), FADED,
                   &(weft_Style){.size = 14, .align = WEFT_ALIGN_CENTER},
                   it.toolbar->plan ? "Drag over the ground. Right click puts the tool down."
                                    : "Pick a tool. W A S D move, and the wheel zooms.");
}
