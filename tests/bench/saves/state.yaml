name: state
components:
  Position: {fields: {x: f32, y: f32}}
  Velocity: {fields: {x: f32, y: f32}}
  Health: {fields: {hp: i32, most: i32}}
  Look: {fields: {size: vec2, angle: f32, frame: u32, tint: color, layer: i32}}
buffers:
  trail: {type: vec2}
prefabs:
  Dot: {Position: {}, Velocity: {}}
  Unit: {extends: Dot, Health: {}, Look: {}}
