name: working
prefix: wk_
components:
  Cargo: {fields: {mass: f32}}
  Plan: {fields: {angle: f32}}
singletons:
  Totals: {fields: {mass: f32}}
prefabs:
  Crate: {Cargo: {mass: 1}}
  Thinker: {Plan: {}}
systems:
  weigh: {reads: [Cargo], reduces: {Totals.mass: sum}}
  think: {writes: [Plan], grain: 32}
