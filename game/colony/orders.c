/* The player's hand: the camera, the toolbar, and the orders that it sends to the simulation. */
#include "shared.h"

#include "colony/give_orders.h"
#include "colony/steer_camera.h"
#include "colony/take_orders.h"

static const float PAN_SPEED = 800, LEAST_ZOOM = 0.35f, MOST_ZOOM = 2, ZOOM_BY_NOTCH = 0.12f;

const Plan TOOL_PLANS[TOOLS] = {plan_road,  plan_bridge, plan_wall, plan_hut,
                                plan_store, plan_bush,   plan_clear};

weft_Rect tool_button(int tool) {
    const float side = 68, pitch = 74;
    return (weft_Rect){(SCREEN_WIDTH - TOOLS * pitch) / 2 + tool * pitch, SCREEN_HEIGHT - pitch - 4,
                       side, side};
}

static void steer_camera_system(steer_camera_Row it) {
    float zoom = it.camera->zoom * (1 + ZOOM_BY_NOTCH * it.input->wheel);
    it.camera->zoom = fminf(fmaxf(zoom, LEAST_ZOOM), MOST_ZOOM);
    weft_Vec2 way = weft_direction(it.input, 0, axis_pan_x, axis_pan_y);
    float distance = PAN_SPEED * it.dt / it.camera->zoom;
    WEFT_SET_XY(it.position, weft_vec2_add_scaled(WEFT_XY(it.position), way, distance));
}

static bool contains(weft_Rect rect, weft_Vec2 point) {
    return point.x >= rect.x && point.x < rect.x + rect.width && point.y >= rect.y &&
           point.y < rect.y + rect.height;
}

/* The plan of the tool whose key or button went down, or 0. */
static Plan picked_plan(const weft_Input *input) {
    static const weft_Action keys[TOOLS] = {action_tool_1, action_tool_2, action_tool_3,
                                            action_tool_4, action_tool_5, action_tool_6,
                                            action_tool_7};
    bool clicked = weft_pressed(input, 0, action_mark);
    for (int tool = 0; tool < TOOLS; tool++)
        if (weft_pressed(input, 0, keys[tool]) ||
            (clicked && contains(tool_button(tool), input->pointer)))
            return TOOL_PLANS[tool];
    return 0;
}

static void give_orders_system(give_orders_Row it) {
    Toolbar *toolbar = it.toolbar;
    Spot pointed = spot_at(it.input->world_pointer);
    Plan picked = picked_plan(it.input);
    if (picked || weft_pressed(it.input, 0, action_cancel)) {
        *toolbar = (Toolbar){.plan = picked};
    } else if (toolbar->plan && weft_pressed(it.input, 0, action_mark)) {
        toolbar->dragging = true;
        toolbar->from = pointed;
    } else if (toolbar->dragging && !weft_held(it.input, 0, action_mark)) {
        toolbar->dragging = false;
        Order_emit(it.outbox, (Order){toolbar->plan, toolbar->from, pointed});
    }
}

/* Whatever was in a store that is cleared is left lying, and so goes back on the job board. */
static void clear_cell(take_orders_Row it, Spot cell) {
    weft_Entity standing = Cell_find(it.world, cell.x, cell.y);
    Terrain terrain = terrain_at(land_of(it.world), cell);
    if (!Camp_has(it.world, standing)) weft_destroy_later(it.outbox, standing);
    if (terrain < Terrain_road) return;
    Reshape_emit(it.outbox,
                 (Reshape){cell, terrain == Terrain_bridge ? Terrain_shallows : Terrain_grass});
}

/* A command comes from outside, so it may name any cells and any plan. */
static void take_orders_system(take_orders_Row it) {
    Order order = *it.event;
    Land land = land_of(it.world);
    if (!plan_entry(it.world, order.plan)) return;
    Spot first = spot_max(spot_min(order.from, order.to), spot(0, 0));
    Spot last = spot_min(spot_max(order.from, order.to), spot(land.width - 1, land.height - 1));
    for (int y = first.y; y <= last.y; y++) {
        for (int x = first.x; x <= last.x; x++) {
            Spot cell = spot(x, y);
            if (order.plan == plan_clear)
                clear_cell(it, cell);
            else
                Mark_emit(it.outbox, (Mark){camp_of_plot(it.world, cell), order.plan, cell});
        }
    }
}
