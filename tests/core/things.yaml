name: things
import: [weft/space]
components:
  Health:
    fields: {hp: i32 = 100}
  Shield:
    requires: [Health]
    fields: {strength: f32 = 0.5}
  Dome:
    requires: [Shield]
  Frozen: {}
prefabs:
  Grunt: {Health: {hp: 30}, Position: {x: 1}}
  Boss: {extends: Grunt, Health: {hp: 500}, Dome: {}}
  Gun: {LocalTransform: {x: 10}, children: [{Name: {text: muzzle}, LocalTransform: {x: 5}}]}
  Tank:
    Position: {}
    Rotation: {}
    children: [Gun, {extends: Gun, LocalTransform: {y: 4}}]
  HeavyTank: {extends: Tank, children: [Grunt]}
queries:
  living: {writes: [Health]}
  thawed: {reads: [Health], without: [Frozen]}
  frozen: {reads: [Health], with: [Frozen]}
  everything: {}
