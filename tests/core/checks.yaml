name: checks
structs:
  Pad: {fields: {stamp: u32}}
components:
  Mark: {fields: {by: entity}}
  Cell: {fields: {x: i32}, key: x}
  Stunned: {}
singletons:
  Menu: {local: true, fields: {page: u8}}
events:
  Buy: {input: true}
prefabs:
  Tool: {Mark: {}}
  Toy: {}
systems:
  work: {writes: [Mark], edits: [Stunned], spawns: [Tool], scratch: Pad}
  rule: {exclusive: true}
  sell: {handles: Buy, edits: [Cell], spawns: [Toy]}
