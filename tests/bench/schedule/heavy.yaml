name: heavy
components:
  Orbit: {fields: {angle: f32}}
prefabs:
  Moon: {Orbit: {}}
systems:
  wobble: {writes: [Orbit]}
