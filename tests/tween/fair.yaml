name: fair
import: [weft/tween, weft/render]

unions:
  Job: {cases: {idle: null, walk: vec2, sleep: f32}}
components:
  Health: {fields: {hp: i32, armour: {type: f32, min: 0, max: 1}, name: string(7)}}
  Numbers: {fields: {small: i8, byte: u8, huge: u64, wide: i64, exact: f64, note: {type: f32, saved: false}}}
  Cell: {fields: {x: i32, y: i32}, key: [x, y]}
  Worker: {fields: {job: Job, stops: {type: vec2, capacity: 4}}}
  Glow: {saved: false, fields: {amount: f32}}
  Pulsing: {requires: [Tween]}
  Jumpy: {fields: {height: f32}}
singletons:
  Weather: {fields: {rain: f32}}
  Menu: {local: true, fields: {slide: f32}}
  Ends: {fields: {count: u32, tags: u32, target: entity, tween: entity}}

prefabs:
  Coin:
    Sprite: {}
    Tween: {field: Position.y, to: {number: -8}, relative: true, back_and_forth: true, loop: true}
    children:
      - Tween: {target: root, field: Sprite.tint.a, from: {number: 0}, seconds: 0.5, tag: 7}

systems:
  note_ends: {handles: TweenEnd, writes: [Ends]}
  jump: {reads: [Jumpy], every: 7, spawns: true}
