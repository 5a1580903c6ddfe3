name: town
doc: A scene that uses keys, unions, later edits and commands at once.
version: 1
constants: {SIDE: 8}
enums:
  Soil: {values: [mud, rock, turf], type: u8}
flags:
  Skills: [digging, hauling, trading]
structs:
  Errand: {fields: {ware: entity, steps: u8 = 3}}
unions:
  Job: {cases: {idle: null, fetch: Errand, rest: f32, shout: string(7)}}
components:
  Citizen: {fields: {skills: Skills, job: Job, past: {type: Job, capacity: 2}, haste: i8}}
  Cell: {fields: {x: u8, y: u8}, key: [x, y]}
  Sign: {fields: {text: string(11), by: entity}, key: [text, by]}
  OwnedBy: {fields: {owner: entity}, key: owner, on_remove: true}
  PartOf: {fields: {whole: entity}, key: whole, when_gone: destroy}
  Ware: {fields: {mass: f32 = 0.1}}
singletons:
  Ledger: {fields: {mass: f32, turns: u32, losses: u32, orders: u32}}
  Menu: {local: true, fields: {chosen: entity}}
buffers:
  ground: {type: Soil}
events:
  Order: {input: true, fields: {job: Job}}
  Poke: {fields: {target: entity}}
initial:
  Ledger: {turns: 1}
prefabs:
  Settler:
    Citizen: {skills: [digging, trading], job: {rest: 0.05}}
    Cell: {}
    children: [{Sign: {text: home, by: root}}]
  Sack: {Ware: {}, Cell: {}}
systems:
  live:
    writes: [Citizen]
    reads: [Cell]
    lookups: [Cell, OwnedBy]
    edits: [Cell, OwnedBy, PartOf]
    spawns: [Sack]
    emits: [Poke]
    grain: 64
  poke: {handles: Poke, for: target, with: [Citizen], spawns: [Settler], destroys: true}
  take_turns: {reads: [Citizen], writes: [Ledger], order_by: -Citizen.haste, every: 2}
  weigh: {reads: [Ware], reduces: {Ledger.mass: sum}}
  lose: {handles: OwnedByRemoved, writes: [Ledger], destroys: true}
  obey: {handles: Order, writes: [Ledger], exclusive: true}
