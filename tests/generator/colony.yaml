# Uses each kind of data and each system key, so that mangling it reaches their checks.
name: colony
version: 2
constants: {SIDE: 4, WALK: 1.5, BACK: -WALK, WIDE: {value: SIDE, type: u64}}
enums: {Team: {values: [red, blue], type: u8}}
flags: {Skills: [mining, {cooking: {was: baking}}]}
structs:
  Slot: {fields: {item: entity, amount: {type: u8, default: SIDE, max: SIDE}}}
  Search: {fields: {open: {type: u16, capacity: SIDE}}}
unions:
  Job:
    cases:
      idle: null
      haul: Slot
      sleep: f32 = WALK
      tour: {type: vec2, capacity: 2, default: [[1, BACK]], was: walk}
catalogs: {trades: {type: trade, entry: Slot}}
trades: {miner: {amount: 2}}
buffers:
  ground: {type: u8, default: 1, max: 9}
  lines: {type: string(SIDE), local: true}
components:
  Bee: {fields: {job: {type: Job, default: {haul: {amount: 2}}}, skills: Skills, speed: f32}}
  Cell: {fields: {x: i32, team: Team, trade: trade, name: string(3)}, key: [x, team, trade, name]}
  PartOf: {fields: {whole: entity}, key: whole, when_gone: destroy, on_remove: true}
  Limb: {requires: [PartOf]}
singletons:
  Totals: {fields: {mass: f32, corner: vec2, team: Team}}
  Menu: {local: true, fields: {page: u8, open: bool}}
  Options: {settings: true, fields: {shake: f32 = 1}}
initial:
  Totals: {team: blue, corner: [WALK, BACK]}
events:
  Touch: {fields: {a: entity, b: entity}}
  Buy: {input: true, fields: {item: u16}}
prefabs:
  Worker:
    Bee: {job: {haul: {item: arm}}, skills: [mining]}
    children: [{id: arm, Limb: {}, PartOf: {whole: root}}]
  Crew: {children: [Worker, {id: chief, extends: Worker, Bee: {job: idle}}]}
queries:
  placed: {any: [Cell, Limb], without: [Bee]}
systems:
  meet: {handles: Touch, for: [a, b], writes: [Bee], edits: [Cell], spawns: [Worker], destroys: true}
  think: {writes: [Bee], every: SIDE, grain: 32, scratch: Search, lookups: [ground, Cell]}
  queue: {reads: [Bee], order_by: -Bee.speed, when: {Totals.team: [blue]}}
  weigh: {any: [Bee, Limb], reduces: {Totals.mass: sum, Totals.corner: max}}
  shop: {phase: ui, writes: [Menu, lines], emits: [Buy], when: {Menu.open: true}}
  sell: {handles: Buy, writes: [Totals]}
  rumble: {handles: Touch, local: true, confirmed: true, reads: [Options]}
machines:
  Guard:
    edits: [Limb]
    scratch: Search
    states: {idle: {transitions: {"on": Touch.a, after: WALK, to: idle}}}
trees:
  Cat: {every: 2, root: {repeat: {wait: WALK}, times: SIDE}}
