name: keyed
components:
  OwnedBy: {fields: {owner: entity}, key: owner}
  Cell: {fields: {x: i32, y: i32}, key: [x, y]}
  Weight: {fields: {grams: u32}}
prefabs:
  Thing: {Weight: {}}
