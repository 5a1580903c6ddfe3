/* --monkey: plays at random, through the controls and the commands that a player has. */
#include <math.h>

#include "state.h"
#include "values/visit.h"

/* One in this many steps, on average. */
enum { TOUCHES = 12, TURNS = 40, COMMANDS = 45, SCROLLS = 200 };
enum { USUAL_MOST = 8, POINTER_SPEED = 9 };

static bool happens(weft_Random *dice, uint32_t one_in) { return !weft_random_below(dice, one_in); }

static void touch_a_control(weft_App *app, int player) {
    weft_Random *dice = &app->monkey.dice;
    const weft_Names *actions = weft_action_names(app->world);
    if (!actions || !actions->count) return;
    uint32_t action = actions->items[weft_random_below(dice, actions->count)].id, count = 0;
    while (app->input->binding(app->controls, player, action, count)) count++;
    /* Letting go of all of them keeps an action from being held for ever. */
    for (uint32_t i = 0; i < count; i++)
        app->input->feed(app->controls, player,
                         app->input->binding(app->controls, player, action, i), 0);
    if (!count || happens(dice, 2)) return;
    uint32_t control =
        app->input->binding(app->controls, player, action, weft_random_below(dice, count));
    app->input->feed(app->controls, player, control,
                     control >= weft_Control_left_trigger ? weft_random_range(dice, 0.3f, 1.2f)
                                                          : 1);
}

static void move_pointer(weft_App *app) {
    weftp_Monkey *monkey = &app->monkey;
    weft_Random *dice = &monkey->dice;
    if (happens(dice, TURNS)) {
        monkey->goal.x = weft_random_range(dice, 0, (float)app->desc.width);
        monkey->goal.y = weft_random_range(dice, 0, (float)app->desc.height);
    }
    weft_Vec2 way = weft_vec2_sub(monkey->goal, monkey->pointer);
    float length = weft_vec2_length(way);
    monkey->pointer = length > POINTER_SPEED
                          ? weft_vec2_add_scaled(monkey->pointer, way, POINTER_SPEED / length)
                          : monkey->goal;
    app->input->point(app->controls, monkey->pointer);
    if (happens(dice, SCROLLS)) app->input->scroll(app->controls, happens(dice, 2) ? 1 : -1);
}

typedef struct Invention {
    weft_App *app;
    const weft_Type *type;
    char *value;
} Invention;

static void invent(weft_App *app, const weft_Type *type, void *value);

static void invent_number(weft_Random *dice, const weft_Field *field, void *element) {
    double least = field->has_min   ? field->min
                   : field->has_max ? fmin(0, field->max - USUAL_MOST)
                                    : 0;
    if (field->kind >= WEFT_U8 && field->kind <= WEFT_U64) least = fmax(least, 0);
    double most = field->has_max ? field->max : least + USUAL_MOST;
    double share = weft_random_float(dice), number = least + (most - least) * share;
    if (field->kind == WEFT_F32) {
        *(float *)element = (float)number;
    } else if (field->kind == WEFT_F64) {
        *(double *)element = number;
    } else {
        number = fmin(floor(ceil(least) + (most - least + 1) * share), floor(most));
        if (fabs(number) < 0x1p62) weftp_set_bits(element, field->size, (uint64_t)(int64_t)number);
    }
}

static bool invent_leaf(void *context, const weftp_Spot *spot) {
    const Invention *invention = context;
    weft_Random *dice = &invention->app->monkey.dice;
    const weft_Field *field = spot->field;
    char *element = invention->value + spot->offset;
    if (field->kind == WEFT_BOOL) {
        *(bool *)element = happens(dice, 2);
    } else if (field->kind <= WEFT_F64) {
        invent_number(dice, field, element);
    } else if (field->kind == WEFT_ENTITY) {
        const weft_World *world = invention->app->world;
        weft_Entity before = {weft_random_below(dice, (uint32_t)weft_entity_count(world) + 1), 1};
        *(weft_Entity *)element = weft_next_entity(world, before);
    } else if (field->kind == WEFT_NAMED && field->names->count) {
        uint32_t id = field->names->items[weft_random_below(dice, field->names->count)].id;
        if (invention->type->form == WEFT_UNION && field == invention->type->fields)
            weftp_select_case(invention->type, invention->value, id);
        weftp_set_bits(element, field->size, id);
    }
    return true;
}

static bool invent_struct(void *context, const weftp_Spot *spot) {
    const Invention *invention = context;
    invent(invention->app, spot->field->type, invention->value + spot->offset);
    return true;
}

/* Strings, flags and the lengths of lists keep their defaults. */
static void invent(weft_App *app, const weft_Type *type, void *value) {
    static const weftp_Visitor visitor = {.leaf = invent_leaf, .structure = invent_struct};
    weftp_visit(&visitor, &(Invention){app, type, value}, type, value, NULL);
}

static void send_a_command(weft_App *app) {
    weft_World *world = app->world;
    const weft_Schema *schema = weft_schema(world);
    uint32_t chosen = 0, count = 0;
    for (uint32_t id = 0; id < schema->store_count; id++)
        if (schema->stores[id].kind == WEFT_EVENT && schema->stores[id].input &&
            id != weft_PlayerJoined_id(world) && id != weft_PlayerLeft_id(world) &&
            happens(&app->monkey.dice, ++count))
            chosen = id;
    void *command = chosen ? weftp_draft(world, weft_null_entity(), chosen) : NULL;
    if (!command) return;
    invent(app, schema->stores[chosen].type, command);
    weft_send_command(world, chosen, command, 0);
}

/* Online, all the devices of a machine are one player's, so it uses only the first's. */
void weftp_play_monkey(weft_App *app) {
    if (!app->options.has_monkey) return;
    weft_Random *dice = &app->monkey.dice;
    if (happens(dice, COMMANDS)) send_a_command(app);
    if (!app->input) return;
    for (int player = 0; player < (app->online.match ? 1 : WEFT_MAX_PLAYERS); player++)
        if (happens(dice, TOUCHES)) touch_a_control(app, player);
    move_pointer(app);
}
