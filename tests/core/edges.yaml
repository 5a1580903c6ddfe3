name: edges
doc: Extreme sizes and values, and data that is sparse or unsaved.
import: [weft/space]
components:
  Path: {fields: {points: {type: vec2, capacity: 512}}}
  Power: {fields: {level: i32, feeds: entity}}
  Hover: {saved: false, fields: {glow: f32}}
  Tint: {fields: {hue: f32, glow: {type: f32, saved: false}}}
singletons:
  Seen: {fields: {last: f64}}
events:
  Chunk: {fields: {cells: {type: f64, count: 1048576}}}
prefabs:
  Dot: {Position: {}, Tint: {}}
  Spark: {Lifetime: {seconds: 0.5}}
systems:
  take: {handles: Chunk, exclusive: true, writes: [Seen]}
  spread: {changed: [Power], writes: [Power], exclusive: true}
