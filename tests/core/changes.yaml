name: changes
components:
  Level:
    fields:
      flag: u8
      height: f32
      label: string(7)
      steps: {type: i32, capacity: 2}
      cache: {type: i32, saved: false}
  Colour: {fields: {hue: i32}}
  Muted: {}
  Rising: {}
  Unwatched: {fields: {value: i32}}
singletons:
  Seen:
    fields: {before: u32, after: u32, added: u32, either: u32, clamped: u32, on: bool = true}
prefabs:
  Tank: {Level: {}}
systems:
  before_writer: {changed: [Level], writes: [Seen], without: [Muted]}
  writer: {writes: [Level], with: [Rising]}
  after_writer: {changed: [Level], writes: [Seen], when: {Seen.on: true}}
  newcomers: {added: [Level], writes: [Seen]}
  either: {changed: [Level, Colour], writes: [Seen]}
  clamp: {changed: [Colour], writes: [Colour, Seen]}
