name: after
doc: A later version of before.yaml, in which everything has another name.

enums:
  Team: {was: Side, values: [green, blue, {crimson: {was: red}}]}
structs:
  Slot: {was: Pocket, fields: {amount: u8 = 1, item: u32}}
components:
  Health:
    was: Life
    requires: [Shield]
    fields:
      drops: prefab
      hp: f64
      armour: {type: f32, was: armor}
      team: {type: Team, was: [faction, side]}
      pocket: Slot
      lucky: {type: i32, capacity: 4}
      mana: i32 = 12
  Shield: {fields: {strength: i32 = 8}}
  Box: {fields: {width: f32, height: f32}}
  Owned: {fields: {by: entity}}
singletons:
  Score: {was: Tally, fields: {points: i64}}
events:
  Damage: {was: Hurt, fields: {amount: i32}}
buffers:
  trail: {type: Slot, was: tracks}
prefabs:
  Goblin: {was: Imp, Shield: {}}
systems:
  take_damage: {was: wince, handles: Damage, writes: [Score]}
  greet: {was: notice, added: [Health], writes: [Score]}
machines:
  Gate:
    was: Door
    states:
      locked: {transitions: {to: open}}
      open: {was: ajar}
trees:
  Timer: {was: Clock, root: {wait: 3}}
