# yaml-language-server: $schema=weft.schema.json
name: ledger
import: [./units.yaml, ./minds.yaml]

enums:
  Team: [red, blue]
  Mode:
    doc: Whether wounds heal.
    values: [playing, {resting: {doc: They do not.}}]

structs:
  Slot:
    doc: A place in a pack.
    fields: {item: u16, amount: u8 = 1}
  Cache:
    saved: false
    fields: {hits: i32 = 7}
  Footprint:
    fields: {at: vec2, depth: f32 = 2}
  WeaponStats:
    fields: {damage: i32, shot: prefab, notes: file}

catalogs:
  weapons: {type: weapon, entry: WeaponStats, doc: What a grunt may carry.}
weapons:
  sling: {damage: 3, shot: Pebble, notes: notes/sling.txt}
  fists: 1

components:
  Sample:
    doc: Every type of field, and every way to write a value.
    fields:
      on: bool = true
      tiny: i8 = -5
      small: i16 = 010
      medium: i32 = 1_000
      large: i64 = -9007199254740993
      byte: u8 = 0xFF
      word: u16 = 0b101
      wide: u32 = 4000000000
      huge: u64 = 18446744073709551615
      half: f32 = .5
      thousand: f64 = 1e3
      lowest: f32 = -.inf
      unknown: f64 = .nan
      aim: {type: vec2, default: [1, 2]}
      home: {type: vec2, default: {x: 3, y: 4}}
      paint: {type: color, default: "#ff800040"}
      trim: {type: color, default: [1, 2, 3]}
      label: {type: string(7), default: Zoë}
      rival: {type: entity, default: null}
      drops: prefab = Pebble
      manual: {type: file, default: notes/sling.txt}
      team: Team = blue
      pocket: {type: Slot, default: {item: 9}}
      arm: weapon = sling
      weights: {type: f32, count: 4, default: 0.25}
      slots: {type: Slot, capacity: 8, default: [{item: 1}, {item: 2, amount: 5}]}
      default: i32 = 6
      frames_shown: {type: i32, default: 3, saved: false}
      cache: Cache
  Health:
    on_remove: true
    fields:
      hp: i32 = 100
      armour: {type: f32, default: 0.5, min: 0, max: 1, doc: A share.}
  Living: {}
  Frozen: {}
  Bonus:
    fields: {hp: i32 = 2}
  Poison:
    requires: [Health]
    fields: {dose: i32 = 3}
  Highlight:
    saved: false
    fields: {glow: f32 = 1}
  Entity:
    doc: Its row member would clash with the row's own.
    fields: {rank: i32 = 4}

singletons:
  Score:
    doc: How the game stands.
    fields: {points: i64, mode: Mode, open: bool = true}
  Orders:
    input: true
    fields: {push: i32}
  Seen:
    fields: {startups: i32, added: i32, changed: i32, removed_hp: i32, echoes: i32}
  Trace:
    saved: false
    fields: {text: string(15)}

events:
  Damage:
    doc: Takes hit points.
    fields: {target: entity, amount: i32 = 1}
  Echo:
    saved: false
    fields: {count: i32}

buffers:
  trail: {type: Footprint, doc: Where the boss has been.}
  sketches: {type: Footprint, saved: false}

prefabs:
  Pebble: {Sample: {drops: null, arm: null}}
  Grunt:
    doc: Heals a point in each step.
    Health: {hp: 30}
    Living: {}
  Banner: {units.Health: {}, Entity: {}}
  Boss:
    extends: [Grunt, Banner]
    Health: {hp: 500}
    children: [Pebble, {Bonus: {hp: 9}, children: Banner}]

queries:
  wounded:
    doc: Those who would heal.
    reads: [Bonus, Score]
    writes: [Health]
    optional: [Bonus]
    with: [Living]
    without: [Frozen]
  ranked: {reads: Entity}

systems:
  open_books: {phase: startup, exclusive: true}
  take_damage:
    doc: Runs before its sender, so events wait between steps.
    handles: Damage
    writes: [Score]
    exclusive: true
  regenerate:
    reads: [Bonus]
    writes: [Health]
    optional: [Bonus]
    with: [Living]
    without: [Frozen]
    when: {Score.mode: [playing], Score.open: true}
  sicken: {reads: [Poison], lookups: [Health, trail], emits: [Damage]}
  obey: {reads: [Orders], writes: [Score]}
  greet: {added: [Health], writes: [Seen]}
  audit: {changed: [Health], writes: [Seen]}
  mourn: {handles: HealthRemoved, lookups: [Health], writes: [Seen]}
  count_echoes: {handles: Echo, writes: [Seen]}
  trace_late: &tracing {phase: late, writes: [Trace]}
  trace_physics: {<<: *tracing, phase: physics}
  trace_third: {writes: [Trace], after: [trace_second]}
  trace_second: {<<: *tracing, phase: update}
  trace_first: {writes: [Trace], before: [trace_second]}
  trace_input: {<<: *tracing, phase: input, serial: true}
  count_frames: {phase: ui, serial: true}
