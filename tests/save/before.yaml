name: before
doc: The schema that the frozen saves were written under. Never change it.
enums:
  Team: [red, green, blue]
structs:
  Slot:
    fields: {item: u16, amount: u8 = 1, giver: entity, team: Team}
components:
  Numbers:
    fields: {on: bool, a: i8, b: i16, c: i32, d: i64, e: u8, f: u16, g: u32, h: u64, x: f32, y: f64}
  Health:
    fields: {hp: i32 = 100, armor: f32 = 0.5, luck: u8}
  Pack:
    fields:
      label: string(15) = plain
      weights: {type: f32, count: 2}
      slots: {type: Slot, capacity: 3}
      owner: entity
      aim: vec2
      tint: color
      drops: prefab
      cache: {type: i32, default: 9, saved: false}
  Size: {fields: {both: vec2}}
  Cursed: {}
  Glow: {saved: false, fields: {level: f32}}
singletons:
  Score: {fields: {points: i32, best: Slot, leader: entity}}
prefabs:
  Grunt: {Health: {hp: 30}}
  Mule: {Health: {}, Pack: {label: mule, aim: [1, 2]}, children: [Grunt]}
