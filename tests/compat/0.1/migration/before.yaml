name: before
prefix: old_

enums:
  Side: [red, blue]
structs:
  Pocket: {fields: {item: u16}}
components:
  Life:
    fields: {hp: i16, armor: f32, side: Side, pocket: Pocket, lucky: i32, drops: prefab}
  Box:
    fields:
      size: f32
      serial: i64
      label: string(7)
      owner: entity
      pockets: {type: Pocket, capacity: 2}
  Cursed: {}
singletons:
  Tally: {fields: {points: i32}}
events:
  Hurt: {fields: {amount: i32}}
buffers:
  tracks: {type: Pocket}
prefabs:
  Imp: {Cursed: {}}
systems:
  wince: {handles: Hurt, writes: [Tally]}
  notice: {added: [Life], writes: [Tally]}
machines:
  Door:
    states:
      shut: {transitions: {to: ajar}}
      ajar: {}
trees:
  Clock: {root: {wait: 2}}
