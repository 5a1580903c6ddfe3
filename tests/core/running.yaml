name: running
doc: The keys that say when and how a system runs.
structs:
  Search: {fields: {marks: {type: u32, count: 64}}}
components:
  Health: {fields: {hp: i32 = 10}}
  Cargo: {fields: {mass: f32, count: i64}}
  Actor: {fields: {speed: f32}}
  Plan: {fields: {seconds: f32, sum: u32}}
  Shield: {}
  Coin: {}
  Hero: {}
singletons:
  Trace: {fields: {text: string(63), paused: bool}}
  Totals: {fields: {mass: f32, heaviest: f32, least: i64, kept: u32}}
  Rolls: {fields: {values: {type: u64, capacity: 4}}}
events:
  Damage: {fields: {target: entity, amount: i32}}
  Touch: {fields: {a: entity, b: entity}}
  Died: {fields: {who: entity}}
prefabs:
  Bare: {}
queries:
  valuables: {any: [Coin, Shield], without: [Hero]}
systems:
  take_damage:
    {handles: Damage, for: target, writes: [Health], without: [Shield], emits: [Died], destroys: true}
  roll: {handles: Damage, writes: [Rolls]}
  mourn: {handles: Died, writes: [Trace]}
  pick_up: {handles: Touch, for: [a, b], with: [Coin], writes: [Trace], lookups: [Hero], destroys: true}
  polish: {writes: [Health], any: [Coin, Hero]}
  think: {writes: [Plan], every: 3, grain: 32, scratch: Search, when: {Trace.paused: false}}
  notice: {changed: [Plan], with: [Hero], writes: [Trace], every: 4}
  take_turns: {reads: [Actor], writes: [Trace], without: [Shield], order_by: -Actor.speed}
  weigh: {reads: [Cargo], reduces: {Totals.mass: sum, Totals.heaviest: max, Totals.least: min}}
