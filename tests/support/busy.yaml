name: busy
doc: A scene that uses every feature of the core at once.
import: [weft/space]

enums:
  Mood: [calm, cross]
structs:
  Memory:
    fields: {of: entity, step: u32}
components:
  Bee:
    requires: [Position, Velocity]
    on_remove: true
    fields:
      energy: i32 = 40
      mood: Mood
      seen: {type: Memory, capacity: 3}
      glow: {type: f32, saved: false}
  Pollen:
    fields: {amount: f64}
  Tired: {}
  Sparkle: {saved: false}
singletons:
  Hive:
    fields: {deaths: u32, stings: u64, moods: u32, arrivals: u32, queen: entity}
  Wind:
    input: true
    fields: {push: vec2}
events:
  Sting:
    fields: {from: entity, force: f32}
buffers:
  fallen: {type: Memory}
prefabs:
  Worker: {Bee: {}, Rotation: {}}
  Carrier:
    extends: Worker
    Lifetime: {seconds: 0.9}
    children:
      - {LocalTransform: {x: 3}, Pollen: {}, children: [{LocalTransform: {y: 2, angle: 1}}]}
systems:
  found: {phase: startup, exclusive: true, writes: [Hive]}
  count_moods: {changed: [Bee], reads: [Bee], writes: [Hive]}
  count_stings: {handles: Sting, writes: [Hive]}
  steer: {writes: [Velocity, Rotation], reads: [Position, Wind], emits: [Sting]}
  gather: {writes: [Pollen], emits: [Sting]}
  fly: {writes: [Position], reads: [Velocity], without: [Tired]}
  live: {writes: [Bee], reads: [Position], emits: [Spawn, Destroy]}
  sting: {handles: Sting, exclusive: true}
  greet: {added: [Tired], writes: [Hive]}
  mourn: {handles: BeeRemoved, writes: [Hive], exclusive: true}
