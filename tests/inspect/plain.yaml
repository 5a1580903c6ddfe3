# Imports no standard module.
name: plain
prefix: plain_

enums:
  Mood: [calm, wary, angry]
structs:
  Slot:
    fields: {amount: {type: u8, default: 3, max: 9}}
components:
  Position:
    fields: {x: f32, y: f32}
  Gadget:
    fields:
      enabled: bool
      small: i8
      huge: u64
      share: {type: f32, min: 0.1, max: 0.7, default: 0.5}
      exact: f64
      label: string(7)
      mood: Mood
      spawns: prefab
      friend: entity
      tint: color
      slots: {type: Slot, capacity: 3}
      note: {type: i32, saved: false}
singletons:
  Rules:
    fields: {lives: {type: i32, default: 3, min: 1, max: 5}}
prefabs:
  Thing: {Position: {x: 100, y: 100}, Gadget: {}}
