name: after
prefix: new_
doc: before.yaml, after every kind of change.
enums:
  Team: [yellow, blue, {crimson: {was: red}}, green]
structs:
  Slot:
    fields:
      team: Team
      count: {type: i64, was: [quantity, amount]}
      item: f32
      giver: entity
      rare: bool = true
components:
  Width: {fields: {pixels: f32}}
  Shadow: {fields: {depth: i32 = 4}}
  Vitals:
    was: Health
    requires: [Shadow]
    fields:
      armour: {type: f64, was: armor}
      hp: {type: u8, max: 50}
      mana: i32 = 7
  Pack:
    fields:
      slots: {type: Slot, capacity: 8}
      label: string(40)
      weights: {type: f64, count: 3, default: [5, 6, 7]}
      owner: {type: entity, capacity: 2}
      aim: vec2
      tint: color
      drops: prefab
  Size: {fields: {height: f32}}
singletons:
  Score: {fields: {best: Slot, points: i64, leader: entity, lives: u8 = 3}}
  Weather: {fields: {rain: f32 = 0.25}}
prefabs:
  Donkey: {was: Mule, Pack: {}}
