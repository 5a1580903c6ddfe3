/* JSON that people write. In these texts ' stands for ". */
#include "sample.h"

WORLD_FIXTURE(before_world_create)

static weft_Error error;

static const char *quoted(const char *text) {
    static char json[2048];
    snprintf(json, sizeof json, "%s", text);
    for (char *at = json; (at = strchr(at, '\'')) != NULL;) *at = '"';
    return json;
}

static bool load(const char *text) {
    return weft_load_memory(world, quoted(text), strlen(text), &error);
}

TEST(a_scene_names_prefabs_overrides_fields_and_links_its_entities) {
    weft_Entity outsider = Grunt_spawn(world);
    const char *scene =
        "{'entities': ["
        " {'id': 'mule', 'prefab': 'Mule', 'Pack': {'owner': 'boss', 'tint': '#ff8000',"
        "  'slots': [{'item': 4, 'giver': 'player', 'team': 'blue'}, {'giver': 7}]}},"
        " {'id': 'boss', 'prefab': 'Grunt', 'Cursed': {}}, {'id': 7, 'parent': 'boss'}],"
        " 'singletons': {'Score': {'leader': 'boss'}}}";
    Score_mut(world)->points = 3;
    for (size_t round = 1; round <= 2; round++) {
        weft_Label labels[] = {{"player", outsider}, {"mule", {0, 0}}};
        if (!weft_add_scene_text(world, quoted(scene), labels, 2, &error))
            fail_msg("%s", error.message);
        const Pack *pack = present(Pack_get(world, labels[1].entity));
        assert_int_equal(weft_entity_count(world), 1 + 4 * round);
        assert_true(strcmp(pack->label, "mule") == 0 && pack->aim.y == 2);
        assert_true(pack->tint.g == 128 && pack->tint.a == 255);
        assert_true(Cursed_has(world, pack->owner) && Health_get(world, pack->owner)->hp == 30);
        assert_true(weft_same(pack->slots.items[0].giver, outsider) &&
                    pack->slots.items[0].amount == 1);
        assert_true(weft_same(weft_parent(world, pack->slots.items[1].giver), pack->owner));
        assert_true(weft_same(Score_get(world)->leader, pack->owner) &&
                    Score_get(world)->points == 3);
    }
}

TEST(a_save_can_be_added_as_a_scene) {
    weft_World *sample = sample_world();
    weft_Bytes json = {0};
    weft_Label mule = {"#1", {0, 0}};
    Grunt_spawn_many(world, 10, NULL);
    assert_true(weft_save_memory(sample, WEFT_JSON, &json, NULL));
    assert_true(weft_add_scene_text(world, json.data, &mule, 1, &error));
    assert_true(Cursed_has(world, Pack_get(world, mule.entity)->owner));
    assert_true(weft_is_null(Pack_get(world, mule.entity)->slots.items[1].giver));
    assert_int_equal(weft_entity_count(world), 13);
    weft_bytes_free(&json);
    weft_world_destroy(sample);
}

TEST(a_mistake_in_a_scene_is_located_and_changes_nothing) {
    const char *cases[][2] = {
        {"{'entities': [\n{},\n{]}", "<memory>:3:2: "},
        {"{'entities': [{}, {'Helth': {}}]}", "entities[1]: Helth: the schema has nothing"},
        {"{'entities': [{'Health': {'hpp': 1}}]}",
         "entities[0]: Health.hpp: there is no such field"},
        {"{'entities': [{'Health': {'hp': 1.5}}]}", "Health.hp: 1.5 does not fit in i32"},
        {"{'entities': [{'Health': {'luck': -1}}]}", "Health.luck: -1 does not fit in u8"},
        {"{'entities': [{'Health': {'armor': 1e39}}]}", "does not fit in f32"},
        {"{'entities': [{'Health': {'hp': 1, 'hp': 2}}]}", "duplicate object key"},
        {"{'entities': [{'Health': 3}]}", "Health: 3 is not a value of Health"},
        {"{'entities': [{'Numbers': {'h': 18446744073709551615}}]}",
         "put a large integer in quotes"},
        {"{'entities': [{'prefab': 'Grunty'}]}", "prefab: the schema has no prefab \"Grunty\""},
        {"{'entities': [{'Pack': {'owner': 'nobody'}}]}", "Pack.owner: \"nobody\" is not the id"},
        {"{'entities': [{'Pack': {'slots': [{}, {'team': 'pink'}]}}]}",
         "Pack.slots[1].team: \"pink\""},
        {"{'entities': [{'Pack': {'weights': [1, 2, 3]}}]}", "has too many values"},
        {"{'entities': [{'Pack': {'aim': [1]}}]}", "Pack.aim: [1] is not a value of vec2"},
        {"{'entities': [{'Pack': {'label': 'sixteen letters!'}}]}", "does not fit in string(15)"},
        {"{'entities': [{'id': 'a'}, {'id': 'a'}]}",
         "entities[1]: another entity has the id \"a\""},
        {"{'entities': [{'id': 'a', 'parent': 'b'}, {'id': 'b', 'parent': 'a'}]}", "cycle"},
        {"{'entities': [{}], 'singletons': {'Score': {'points': 'x'}}}", "Score.points"},
        {"{'entites': []}", "entites: unknown key"},
        {"{'entities': {}}", "entities: this must be an array"},
        {"{'weft': 3, 'entities': []}", "needs a newer Weft"},
        {"{'entities': [{'Helth': {}}]}", "did you mean 'Health'?"},
        {"{'entities': [{'Health': {'hpp': 1}}]}", "did you mean 'hp'?"},
        {"{'entities': [{'prefab': 'Grunty'}]}", "did you mean 'Grunt'?"},
        {"{'entities': [{'Pack': {'slots': [{'team': 'bleu'}]}}]}", "did you mean 'blue'?"},
        {"{'entities': [{'id': 'door'}, {'parent': 'dor'}]}", "did you mean 'door'?"},
        {"{'entities': [], 'singletons': {'Scor': {}}}", "did you mean 'Score'?"},
        {"{'entites': []}", "did you mean 'entities'?"},
        {"{'entities': [ // the door\n{}]}", "1:16: JSON has no comments"},
        {"{'entities': []} /* done */", "JSON has no comments"},
        {"{'entities': [{},\r\n]}", "2:1: JSON allows no trailing comma"},
        {"{'entities': [{'Health': {'hp': 1,}}]}", "JSON allows no trailing comma"},
        {"[]", "must be a JSON object"},
        {"{}", "it has neither"},
        {"", "it is empty"}};
    Grunt_spawn(world);
    uint64_t before = weft_world_hash(world);
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        assert_false(weft_add_scene_text(world, quoted(cases[i][0]), NULL, 0, &error));
        assert_contains(error.message, cases[i][1]);
        assert_int_equal(weft_world_hash(world), before);
    }
}

TEST(an_edited_save_loads_with_a_bom_crlf_any_key_order_and_whole_floats) {
    assert_true(load("\xef\xbb\xbf{\r\n 'entities': [\r\n"
                     "  {'Pack': {'owner': '#5:3', 'label': '\xc3\xa9'}, 'prefab': 'Mule'},\r\n"
                     "  {'Health': {'luck': 2e1, 'hp': 3.0}, 'id': '#5:3'}],\r\n"
                     " 'step': 12.0, 'weft': 1}\r\n"));
    const Health *health = Health_get(world, (weft_Entity){5, 3});
    assert_true(health->hp == 3 && health->luck == 20 && health->armor == 0.5f);
    assert_true(weft_step_count(world) == 12 && weft_entity_count(world) == 3);
    Grunt_spawn_many(world, 2000, NULL);
    weft_step(world, 1);
    assert_false(weft_alive(world, (weft_Entity){0, 1})); /* never listed, so never reused */
}

TEST(an_edited_save_cannot_repeat_an_id_or_ask_for_a_huge_one) {
    assert_false(load("{'entities': [{'id': '#1'}, {'id': '#1:3'}]}"));
    assert_contains(error.message, "entities[1]: an earlier entity has the id #1");
    assert_false(load("{'entities': [{'id': '#4000000000'}]}"));
    assert_contains(error.message, "too large");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_A_WORLD(a_scene_names_prefabs_overrides_fields_and_links_its_entities),
        IN_A_WORLD(a_save_can_be_added_as_a_scene),
        IN_A_WORLD(a_mistake_in_a_scene_is_located_and_changes_nothing),
        IN_A_WORLD(an_edited_save_loads_with_a_bom_crlf_any_key_order_and_whole_floats),
        IN_A_WORLD(an_edited_save_cannot_repeat_an_id_or_ask_for_a_huge_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
