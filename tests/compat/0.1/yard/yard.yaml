name: yard
import: [weft/physics, weft/tiled]

layers:
  wall: {}
  ghost: {ignores: [default, ghost]}
  coin: {only: [ghost]}

maps:
  cellar: cellar.tmx
  attic: {file: attic.tmj}

enums:
  Team: [red, blue]

components:
  Health: {fields: {hp: i32 = 100, team: Team, friend: entity, drops: prefab}}
  Frozen: {}
  Slippery: {}

singletons:
  Touches:
    fields: {begun: i32, ended: i32, sensed: i32, impulse: f32, point: vec2, downward: f32}

prefabs:
  Ground:
    Position: {y: 110}
    BoxCollider: {width: 2000, height: 20, layer: wall}
  Crate:
    Body: {mass: 4}
    BoxCollider: {width: 20, height: 20}
  Ball:
    Body: {}
    CircleCollider: {radius: 10}
  Wedge:
    PolygonCollider: {points: [[0, 0], [40, 0], [40, -40]], offset: [0, 5]}
  Coin:
    CircleCollider: {radius: 8, layer: coin}
    Sensor: {}
  Hero:
    Character: {step_height: 6}
    BoxCollider: {width: 16, height: 32}
  Grunt: {Health: {}, BoxCollider: {}, BoxShape: {}}
  Ice: {Slippery: {}}
  Attic: {TileMap: {map: attic}}

systems:
  note_begin: {phase: late, handles: ContactBegin, writes: [Touches]}
  note_end: {phase: late, handles: ContactEnd, writes: [Touches]}
  # A game may order its systems around the modules' own.
  after_startup: {phase: startup, exclusive: true, after: index_first_colliders}
  after_input: {phase: input, after: [index_colliders, remember_poses, populate_maps]}
  after_physics: {phase: physics, after: weft.simulate_physics}
  after_late:
    phase: late
    after: [count_down, destroy_requested, spawn_requested, place_children]
