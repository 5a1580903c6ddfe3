/* What a module or a tool uses: <weft/module.h>, and the tables of <weft/schema.h>. */
#include <stddef.h>

#include "check.h"
#include "checks.h"
#include "ledger.h"

static void hand_to_user(weft_World *world, void *scratch) {
    *(float *)weft_user(world) = *(float *)scratch;
}

static void scratch_lives_as_long_as_its_world(void) {
    static const char key = 0;
    float released = 0;
    weft_World *world = ledger_world_create(&(weft_WorldDesc){.user = &released});
    weft_Release *release = hand_to_user;
    CHECK(!weft_find_scratch(world, &key));
    float *scratch = weft_scratch(world, &key, sizeof *scratch, release);
    CHECK(*scratch == 0 && weft_find_scratch(world, &key) == scratch);
    *scratch = 5;
    weft_world_destroy(world);
    CHECK(released == 5);
}

static void counters_notice_edits_and_writes(weft_World *world) {
    uint64_t edits = weft_edit_count(world);
    weft_Entity grunt = Grunt_spawn(world);
    CHECK(weft_edit_count(world) != edits);
    edits = weft_edit_count(world);
    uint64_t writes = weft_write_count(world);
    CHECK(Health_get(world, grunt) && weft_write_count(world) == writes);
    CHECK(Health_mut(world, grunt) && weft_write_count(world) != writes);
    CHECK(weft_edit_count(world) == edits);
}

static void store_square(void *context, size_t index, int worker) {
    CHECK(worker >= 0 && worker < 3);
    ((size_t *)context)[index] += index * index;
}

WEFT_AVX2 static float twice_with_avx2(float value) { return 2 * value; }

static void tasks_run_once_each(weft_World *world) {
    size_t squares[100] = {0};
    weft_Task *task = store_square;
    CHECK(weft_thread_count(world) == 3);
    weft_parallel_for(world, 100, task, squares);
    for (size_t i = 0; i < 100; i++) CHECK(squares[i] == i * i);
    if (weft_use_avx2(world)) CHECK(WEFT_HAS_AVX2 && twice_with_avx2(2) == 4);
}

static uint32_t system_index(const weft_Schema *schema, const char *name) {
    uint32_t index = 0;
    while (index < schema->system_count && !same_text(schema->systems[index].name, name)) index++;
    CHECK(index < schema->system_count);
    return index;
}

static void systems_can_be_run_and_timed(weft_World *world) {
    weft_run_phase(world, WEFT_PHASE_UI, NULL, 0.5f);
    CHECK(*(float *)weft_user(world) == 0.5f);

    uint32_t regenerate = system_index(weft_schema(world), "regenerate");
    Grunt_spawn_many(world, 5000, NULL);
    double start = weft_clock();
    weft_profile(world, true);
    weft_step(world, STEP);
    weft_profile(world, false);
    double seconds = weft_system_seconds(world, regenerate);
    CHECK(seconds > 0 && seconds <= weft_clock() - start);

    weft_Error error;
    CHECK(!weft_error(&error, "%d apples", 3) && same_text(error.message, "3 apples"));
    CHECK(!weft_error(NULL, "unheard"));
}

static const weft_Field *field_of(const weft_Type *type, const char *name) {
    uint32_t index = 0;
    while (index < type->field_count && !same_text(type->fields[index].name, name)) index++;
    CHECK(index < type->field_count);
    return &type->fields[index];
}

static bool lists(weft_IdList list, uint32_t id) {
    for (uint32_t i = 0; i < list.count; i++)
        if (list.ids[i] == id) return true;
    return false;
}

static void tables_describe_fields(const weft_World *world) {
    const weft_Type *type = weft_schema(world)->stores[Sample_id(world)].type;
    CHECK(same_text(type->name, "Sample") && type->size == sizeof(Sample));
    const struct {
        const char *name;
        weft_FieldKind kind;
    } kinds[] = {{"on", WEFT_BOOL},      {"tiny", WEFT_I8},      {"small", WEFT_I16},
                 {"medium", WEFT_I32},   {"large", WEFT_I64},    {"byte", WEFT_U8},
                 {"word", WEFT_U16},     {"wide", WEFT_U32},     {"huge", WEFT_U64},
                 {"half", WEFT_F32},     {"thousand", WEFT_F64}, {"rival", WEFT_ENTITY},
                 {"label", WEFT_STRING}, {"team", WEFT_NAMED},   {"pocket", WEFT_STRUCT}};
    for (size_t i = 0; i < sizeof kinds / sizeof *kinds; i++) {
        const weft_Field *field = field_of(type, kinds[i].name);
        CHECK(field->kind == kinds[i].kind && (size_t)field->kind == i);
        CHECK(field->shape == WEFT_SINGLE && field->capacity == 1);
    }
    CHECK(field_of(type, "aim")->type == &weft_vec2_type);
    CHECK(field_of(type, "paint")->type == &weft_color_type);
    CHECK(field_of(type, "weights")->shape == WEFT_ARRAY);
    CHECK(field_of(type, "frames_shown")->unsaved && !field_of(type, "on")->was);

    const weft_Field *slots = field_of(type, "slots");
    weft_FieldShape shape = slots->shape;
    CHECK(shape == WEFT_LIST && slots->size == sizeof(Slot) && slots->capacity == 8);
    CHECK(slots->offset == offsetof(Sample, slots.items));
    CHECK(slots->count_offset == offsetof(Sample, slots.count));

    Sample sample = Sample_default();
    sample.slots.items[7].item = 1;
    CHECK(weft_field_length(slots, &sample) == 2);
    CHECK(weft_values_equal(type, &sample, type->defaults));
    sample.byte = 0;
    CHECK(!weft_values_equal(type, &sample, type->defaults));
    CHECK(weft_elements_equal(slots, &sample.slots.items[0], &(Slot){1, 1}));
    CHECK(!weft_elements_equal(slots, &sample.slots.items[1], &(Slot){1, 1}));

    const weft_Names *teams = field_of(type, "team")->names;
    const weft_Named *blue = &teams->items[weft_names_index(teams, Team_blue)];
    CHECK(teams->count == 2 && same_text(blue->name, "blue") && blue->id == Team_blue);
    CHECK(!blue->module && !blue->was && weft_names_index(teams, 2) == -1);
}

static void tables_describe_stores(const weft_World *world) {
    const weft_Schema *schema = weft_schema(world);
    const weft_Store *stores = schema->stores, *health = &stores[Health_id(world)];
    CHECK(same_text(schema->name, "ledger") && schema->module_count == 3);
    CHECK(Health_id(world) >= WEFT_FIRST_SCHEMA_ID && Health_id(world) < schema->store_count);
    CHECK(same_text(health->name, "Health") && same_text(health->module, "ledger"));
    weft_StoreKind kind = health->kind;
    CHECK(kind == WEFT_COMPONENT && !health->was && !health->unsaved);
    const weft_Field *armour = field_of(health->type, "armour");
    CHECK(armour->has_min && armour->min == 0 && armour->has_max && armour->max == 1);
    CHECK(lists(stores[Poison_id(world)].needs, Health_id(world)));
    CHECK(lists(health->needed_by, Poison_id(world)));
    CHECK(health->removed_event == HealthRemoved_id(world));
    CHECK(health->shadows.count == 2 && stores[health->shadows.ids[0]].kind == WEFT_SHADOW);

    CHECK(stores[Highlight_id(world)].unsaved);
    CHECK(stores[Frozen_id(world)].type->size == weft_tag_type.size && weft_tag_type.size == 0);
    CHECK(stores[Orders_id(world)].kind == WEFT_SINGLETON && stores[Orders_id(world)].input);
    CHECK(stores[trail_id(world)].kind == WEFT_BUFFER);
    const weft_Store *damage = &stores[Damage_id(world)], *weapons = &stores[weapon_id(world)];
    CHECK(damage->kind == WEFT_EVENT && lists(schema->handled_events, Damage_id(world)));
    CHECK(lists(damage->handlers, system_index(schema, "take_damage")));
    CHECK(weapons->kind == WEFT_CATALOG && weapons->names == weapon_names(world));
    CHECK(((const WeaponStats *)weapons->entries)[1].damage == 1);

    CHECK(WEFT_NOTHING == 0 && stores[WEFT_ALIVE].kind == WEFT_INTERNAL);
    CHECK(stores[WEFT_ALIVE].type == &weft_index_type);
    CHECK(stores[WEFT_FAMILY].type == &weft_family_type);
}

static void tables_describe_prefabs(const weft_World *world) {
    const weft_Schema *schema = weft_schema(world);
    const weft_PrefabTree *boss =
        &schema->prefabs[weft_names_index(schema->prefab_names, Boss_prefab)];
    CHECK(boss->node_count == 4 && boss->node_count <= WEFT_MAX_PREFAB_NODES);
    const weft_PrefabNode *aide = &boss->nodes[boss->nodes[3].parent];
    const weft_PrefabPart *bonus = &aide->parts[0];
    CHECK(aide->part_count == 1 && bonus->component == Bonus_id(world));
    CHECK(((const Bonus *)bonus->value)->hp == 9);
}

static bool runs_in(const weft_Schema *schema, const char *name, weft_Phase phase) {
    uint32_t index = system_index(schema, name);
    return index >= schema->phase_starts[phase] && index < schema->phase_starts[phase + 1];
}

static void tables_describe_systems(const weft_World *world) {
    const weft_Schema *schema = weft_schema(world);
    CHECK(runs_in(schema, "open_books", WEFT_PHASE_STARTUP));
    CHECK(runs_in(schema, "trace_input", WEFT_PHASE_INPUT));
    CHECK(runs_in(schema, "regenerate", WEFT_PHASE_UPDATE));
    CHECK(runs_in(schema, "trace_physics", WEFT_PHASE_PHYSICS));
    CHECK(runs_in(schema, "trace_late", WEFT_PHASE_LATE));
    CHECK(runs_in(schema, "count_frames", WEFT_PHASE_UI));
    CHECK(!runs_in(schema, "count_frames", WEFT_PHASE_DRAW));

    const weft_System *sicken = &schema->systems[system_index(schema, "sicken")];
    CHECK(same_text(sicken->module, "ledger") && !sicken->was);
    CHECK(sicken->emits && sicken->splits && !sicken->exclusive && !sicken->serial);
    CHECK(lists(sicken->readable, Health_id(world)) && lists(sicken->named, Poison_id(world)));
    CHECK(sicken->stage_end > system_index(schema, "sicken"));
    CHECK(schema->systems[system_index(schema, "take_damage")].handles == Damage_id(world));

    const weft_System *regenerate = &schema->systems[system_index(schema, "regenerate")];
    const weft_Condition *mode = &regenerate->conditions[0];
    CHECK(regenerate->condition_count == 2 && mode->singleton == Score_id(world));
    CHECK(mode->offset == offsetof(Score, mode) && mode->size == sizeof(Mode));
    CHECK(lists(mode->values, Mode_playing));

    const weft_System *audit = &schema->systems[system_index(schema, "audit")];
    const weft_Watch *watch = &audit->watches[0];
    CHECK(audit->watch_count == 1 && watch->component == Health_id(world) && !watch->rewritten);
    CHECK(schema->stores[watch->shadow].kind == WEFT_SHADOW);
}

void check_tools(void) {
    scratch_lives_as_long_as_its_world();
    float frame_seconds = 0;
    weft_World *model = ledger_world_create(NULL);
    weft_World *world = weft_world_create(weft_schema(model),
                                          &(weft_WorldDesc){.threads = 3, .user = &frame_seconds});
    counters_notice_edits_and_writes(world);
    tasks_run_once_each(world);
    systems_can_be_run_and_timed(world);
    tables_describe_fields(world);
    tables_describe_stores(world);
    tables_describe_prefabs(world);
    tables_describe_systems(world);
    weft_world_destroy(world);
    weft_world_destroy(model);
}
