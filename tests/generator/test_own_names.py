"""A game's own name wins over one that a later release brings."""

import pytest
from helpers import (
    C_COMPILERS,
    CXX_COMPILERS,
    build_program,
    compile_everywhere,
    faults,
    generate,
    run,
    write,
)
from weftgen.syntax import grammar

BOTH_LANGUAGES = [C_COMPILERS[0], CXX_COMPILERS[1]]


def run_main(folder, text, body):
    code = '#include <assert.h>\n#include "game.h"\nint main(void) {\n'
    code += f"weft_World *w = game_world_create(NULL);\n{body}\nweft_world_destroy(w);\n}}\n"
    run([build_program(folder, text, code)])


def test_a_catalog_may_have_the_name_of_a_new_section(tmp_path):
    sections = grammar.YIELDING_SECTIONS
    library = "name: lib\nstructs: {Size: {fields: {n: i32}}}\ncatalogs:\n"
    library += "".join(f"  {each}: {{type: {each}_item, entry: Size}}\n" for each in sections)
    write(tmp_path, library + "".join(f"{each}: {{first: 1}}\n" for each in sections), "lib.yaml")
    text = "name: game\nimport: [./lib.yaml]\n" + "".join(f"{s}: [second]\n" for s in sections)
    checks = [f"{s}_item_entry(w, {s}_item_first)->n == 1" for s in sections]
    checks += [f"{s}_item_entry(w, {s}_item_second)->n == 0" for s in sections]
    checks += ["!weft_schema(w)->has_version"]
    run_main(tmp_path, text, "".join(f"assert({check});\n" for check in checks))


def test_a_catalog_takes_a_section_only_from_the_files_that_see_it(tmp_path):
    write(tmp_path, "name: lib\nflags: {Skills: [mining]}\n", "lib.yaml")
    text = """
name: game
import: [./lib.yaml]
structs: {Banner: {fields: {needs: Skills}}}
catalogs: {flags: {type: flag, entry: Banner}}
flags: {red: {needs: [mining]}}
"""
    schema, _ = generate(tmp_path, text, to_disk=False)
    assert [entry.value["needs"][0].c_name for entry in schema.root.entries] == ["Skills_mining"]


@pytest.mark.parametrize("section", ["components", "singletons"])
def test_a_games_volume_wins_in_schemas_scenes_and_saves(tmp_path, section):
    write(tmp_path, f"name: lib\n{section}: {{Volume: {{fields: {{litres: f32}}}}}}\n", "lib.yaml")
    text = "name: game\nimport: [./lib.yaml, weft/audio]\nqueries: {q: {reads: [Volume]}}\n"
    held = '{\\"Volume\\": {\\"litres\\": 3}}'
    scene = f'\\"entities\\": [{held}]' if section == "components" else f'\\"singletons\\": {held}'
    body = f"""
assert(weft_add_scene_text(w, "{{{scene}}}", NULL, 0, NULL));
weft_spawn(w);
for (int format = WEFT_BINARY; format <= WEFT_JSON; format++) {{
    weft_Bytes bytes = {{0}};
    assert(weft_save_memory(w, (weft_Format)format, &bytes, NULL));
    assert(weft_load_memory(w, bytes.data, bytes.size, NULL));
    weft_bytes_free(&bytes);
    q_Iter it = q_iter(w);
    assert(q_next(&it) && it.volume->litres == 3 && weft_Volume_get(w)->master == 1);
}}"""
    run_main(tmp_path, text, body)


def test_a_singleton_called_volume_draws_no_warning(tmp_path):
    text = "name: game\nimport: [weft/audio]\nsingletons: {Volume: {}}\n"
    assert generate(tmp_path, text, to_disk=False)[0].warnings == []


def test_a_new_row_member_is_only_in_the_rows_that_ask_for_it(tmp_path):
    text = """
name: game
structs: {Pad: {fields: {n: i32}}}
components: {Sender: {fields: {n: i32}}, Other: {fields: {n: i32}}, Scratch: {fields: {n: i32}}}
events: {Trade: {input: true, fields: {a: entity, b: entity}}}
systems:
  old: {reads: [Sender, Other, Scratch]}
  new: {reads: [Sender, Other, Scratch], handles: Trade, for: [a, b], scratch: Pad}
"""
    code = """
int use(old_Row a, new_Row b) {
    int own = a.sender->n + a.other->n + a.scratch->n + b.sender_->n + b.other_->n + b.scratch_->n;
    return own + b.sender + (int)b.other.index + b.scratch->n;
}"""
    compile_everywhere(tmp_path, text, code, BOTH_LANGUAGES)


LOOKALIKES = """
name: game
import: [./lib.yaml]
structs: {Stats: {fields: {kind: u8, key: u8, local: u8, sender: u8, begin: u8, end: u8}}}
catalogs: {weapons: {type: weapon, entry: Stats}}
buffers: {log: {type: Stats}}
singletons: {Rules: {fields: {version: u8}}}
components:
  Cell: {fields: {x: i32}}
  Begin: {fields: {x: i32}}
  End: {fields: {x: i32}}
  MoveNext: {fields: {x: i32}}
prefabs: {Root: {}, Tool: {children: [Root]}}
queries: {move: {reads: [MoveNext]}, span: {reads: [Begin, End]}}
systems: {entities: {reads: [Cell]}, side: {}, slot: {}, scratch: {}}
"""


def test_new_c_names_are_taken_only_by_a_declaration_that_asks_for_them(tmp_path):
    imports = []
    for prefix, names in {
        "Cell_": "systems: {find: {}}\nqueries: {key: {}}\nstructs: {Key: {}, Iter: {}}",
        "Weapon_": "structs: {Slots: {}}",
        "Rules_": "structs: {Initial: {}}",
        "log_": "structs: {Item: {}, Text: {}}",
    }.items():
        write(tmp_path, f"name: {prefix.lower()}lib\nprefix: {prefix}\n{names}\n", f"{prefix}.yaml")
        imports.append(f"./{prefix}.yaml")
    write(tmp_path, f"name: lib\nimport: [{', '.join(imports)}]\n", "lib.yaml")
    functions = "Cell_find Cell_count Cell_iter Cell_next Cell_set_later Tool_spawn_later".split()
    code = "".join(f"int {name}(void) {{ return 0; }}\n" for name in functions)
    compile_everywhere(tmp_path, LOOKALIKES, code, BOTH_LANGUAGES)

    asking = LOOKALIKES.replace("Cell: {", "Cell: {key: x, ").replace("{type: Stats}", "{type: u8}")
    report = faults(tmp_path, asking + "initial: {Rules: {version: 2}}\n")
    for name in ("Cell_Key", "Cell_Iter", "Rules_Initial", "log_Item", "log_Text"):
        assert f"both need the C name '{name}'" in report


def test_a_child_whose_id_is_root_wins_over_the_root(tmp_path):
    text = """
name: game
components: {Aim: {fields: {at: entity}}}
prefabs: {Tree: {Aim: {at: root}, children: [{id: trunk}, {id: root}]}}
"""
    body = """
weft_Entity tree = Tree_spawn(w);
assert(weft_same(Aim_get(w, tree)->at, weft_next_sibling(w, weft_first_child(w, tree))));"""
    run_main(tmp_path, text, body)


def test_inf_and_nan_are_numbers_until_a_constant_has_the_name(tmp_path):
    text = "name: game\nstructs: {S: {fields: {far: f32 = -INF}}}\n"
    for more, expected in ("", float("-inf")), ("constants: {INF: 99}", -99):
        schema, _ = generate(tmp_path, text + more, to_disk=False)
        assert schema.root.records[0].default == {"far": expected}
