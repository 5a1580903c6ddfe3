name: workshop_units

enums:
  Side: [neutral, north, south]
components:
  Health:
    fields: {hp: {type: i32, min: 0}, armor: f32}
  Route:
    fields:
      stops: {type: vec2, capacity: 4}
      side: Side
      drops: prefab
      seed: u64
      reach: f64
      glow: {type: f32, saved: false}

prefabs:
  Grunt:
    Health: {hp: 10, armor: 0.1}
    Route: {side: north, drops: Twin, seed: 18446744073709551615, reach: .inf, glow: 2}
  Veteran:
    extends: Grunt
    Health: {hp: 10, armor: 3}
  Twin: {Health: {hp: 21}}
  OtherTwin: {Health: {hp: 21, armor: 0}}
