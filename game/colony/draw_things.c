/* Whatever a plain Sprite cannot show: items, plans, fires and colonists. */
#include "shared.h"

#include "colony/draw_camps.h"
#include "colony/draw_colonists.h"
#include "colony/draw_items.h"
#include "colony/draw_sites.h"

enum { ITEM_SIZE = 15, FIGURE_SIZE = 34, STEPS_IN_A_STRIDE = 7 };

weft_Sprite picture(int frame, float size, int layer) {
    weft_Sprite sprite = weft_Sprite_default();
    sprite.sheet = sheet_things;
    sprite.frame = (uint16_t)frame;
    sprite.size = weft_vec2(size, size);
    sprite.layer = (int16_t)layer;
    return sprite;
}

/* The canvas would drop the rest too, but only after it had been worked out. */
static bool is_in_sight(const weft_Canvas *canvas, const weft_Position *position) {
    const float margin = 4 * CELL_SIZE;
    weft_Rect visible = weft_canvas_view(canvas)->visible;
    return position->x > visible.x - margin && position->x < visible.x + visible.width + margin &&
           position->y > visible.y - margin && position->y < visible.y + visible.height + margin;
}

static void draw_items_system(draw_items_Row it) {
    if (!is_in_sight(it.canvas, it.position)) return;
    weft_Sprite sprite = picture(FRAME_GOODS + it.item->good, ITEM_SIZE, LAYER_ITEMS);
    weft_draw_sprite(it.canvas, &sprite, WEFT_XY(it.position), 0, NULL);
}

static void draw_sites_system(draw_sites_Row it) {
    const PlanStats *plan = plan_entry(it.world, it.site->plan);
    weft_Sprite ghost = picture(plan->icon, CELL_SIZE * 0.75f, LAYER_ITEMS);
    ghost.tint.a = (uint8_t)(110 + 145 * it.site->delivered / plan->cost);
    weft_draw_sprite(it.canvas, &ghost, WEFT_XY(it.position), 0, NULL);
}

static void draw_camps_system(draw_camps_Row it) {
    if (!it.camp->lit) return;
    float beat = (float)weft_step_count(it.world) / 5 + it.entity.index;
    float flicker = 1 + 0.08f * weft_sin(beat) + 0.06f * weft_sin(beat * 2.3f);
    weft_Sprite flame = picture(FRAME_FLAME, 34 * flicker, LAYER_STANDING);
    flame.pivot.y = 0.85f;
    flame.y_sort = true;
    weft_draw_sprite(it.canvas, &flame, WEFT_XY(it.position), 0.08f * weft_sin(beat * 0.7f), NULL);
    weft_Sprite glow = picture(FRAME_GLOW, 190 * flicker, LAYER_AIR);
    glow.tint = (weft_Color){255, 140, 50, 110};
    glow.blend = weft_Blend_add;
    weft_draw_sprite(it.canvas, &glow, WEFT_XY(it.position), 0, NULL);
}

static void draw_what_is_in_hand(draw_colonists_Row it, weft_Vec2 at, bool walking) {
    const Item *load = Item_get(it.world, CarriedBy_find(it.world, it.entity));
    float forwards = it.figure->faces_left ? -1 : 1;
    if (load) {
        weft_Sprite sprite = picture(FRAME_GOODS + load->good, ITEM_SIZE + 3, LAYER_AIR);
        weft_draw_sprite(it.canvas, &sprite, weft_vec2(at.x, at.y - 30), 0, NULL);
    } else if (it.worker->job.kind == Job_gather) {
        float swing = walking ? 0.4f : 0.7f + 0.8f * weft_sin(12 * it.worker->job.gather.seconds);
        weft_Sprite tool = picture(FRAME_TOOL, FIGURE_SIZE * 1.2f, LAYER_AIR);
        weft_draw_sprite(it.canvas, &tool, weft_vec2(at.x + 6 * forwards, at.y - 7),
                         swing * forwards, NULL);
    }
}

static void draw_colonists_system(draw_colonists_Row it) {
    static const int strides[] = {0, 1, 0, 2};
    if (!is_in_sight(it.canvas, it.position)) return;
    weft_Vec2 at = weft_drawn_position(it.canvas, it.entity);
    bool walking = Route_has(it.world, it.entity);
    bool asleep = !walking && it.worker->job.kind == Job_sleep;
    uint64_t beat = weft_step_count(it.world) / STEPS_IN_A_STRIDE + it.entity.index;
    weft_Sprite sprite =
        picture(FRAME_BODY + (walking ? strides[beat % 4] : 0), FIGURE_SIZE, LAYER_STANDING);
    sprite.pivot.y = asleep ? 0.5f : 0.85f;
    sprite.flip_x = it.figure->faces_left;
    sprite.y_sort = true;
    float angle = asleep ? -WEFT_PI / 2 : 0;
    weft_draw_sprite(it.canvas, &sprite, at, angle, NULL);
    sprite.frame = FRAME_TUNIC;
    sprite.tint = Camp_get(it.world, it.member_of->camp)->color;
    weft_draw_sprite(it.canvas, &sprite, at, angle, NULL);
    draw_what_is_in_hand(it, at, walking);
    if (asleep)
        weft_draw_text(it.canvas, weft_vec2(at.x - 8, at.y - 24), (weft_Color){255, 255, 255, 230},
                       &(weft_Style){.size = 13, .layer = LAYER_AIR}, beat / 6 % 2 ? "zZ" : "z");
}
