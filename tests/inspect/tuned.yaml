name: tuned
import: [./workshop.yaml]

catalogs:
  fuels: {type: fuel, entry: FuelStats}
fuels:
  oil: {hours: 6}
  wax: {hours: 2}
structs:
  FuelStats: {fields: {hours: i32, after: fuel}}
  Beam: {fields: {reach: f32 = 40}}
components:
  Lamp: {fields: {beam: Beam}}
machines:
  Flicker:
    states:
      lit: {transitions: [{to: out, after: 100}]}
      out: {}
trees:
  Rounds: {root: {wait: 200}}
prefabs:
  Lantern: {Lamp: {}, Flicker: {}, Rounds: {}}
