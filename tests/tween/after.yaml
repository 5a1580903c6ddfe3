name: after
version: 1
import: [weft/tween]
components:
  Vitals:
    was: Health
    fields: {first: u8, points: {type: f32, was: hp}, mana: i16, size: {type: f32, capacity: 2}}
singletons:
  Weather: {was: Sky, fields: {light: f64}}
  Ends: {fields: {count: u32}}
systems:
  note_ends: {handles: TweenEnd, writes: [Ends]}
