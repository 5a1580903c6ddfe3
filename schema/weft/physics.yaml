name: weft_physics
prefix: weft_
import: [weft/space]
include: [weft/physics.h]

enums:
  BodyType: [dynamic, kinematic, static]

structs:
  LayerRule:
    doc: Two layers collide unless the rule of either one forbids it.
    fields:
      ignores: {type: layer, capacity: 64, doc: Never collides with these.}
      only: {type: layer, capacity: 64, doc: "When not empty, collides with nothing else."}
  Contact:
    doc: Two colliders that touch or nearly touch. The physics step owns these.
    fields:
      a: entity
      b: entity
      point: vec2
      normal: vec2
      separation: f32
      impulse: f32
      normal_force: {type: f32, count: 2}
      friction_force: f32
      fingerprint: {type: u32, doc: Of both colliders as they came to rest; 0 while awake.}
      touching: bool
      sensor: bool

catalogs:
  layers: {type: layer, entry: LayerRule}

layers:
  default: {}

components:
  Body:
    doc: Makes physics move the entity. A collider without one is static.
    requires: [Position, Rotation, Velocity, Spin, Sleep]
    fields:
      type: BodyType
      mass: {type: f32, default: 1, doc: Counts as 1 unless positive.}
      gravity_scale: f32 = 1
      fixed_rotation: {type: bool, doc: The body never turns.}
      bullet: {type: bool, doc: Is swept against moving bodies as well as static ones.}
      never_sleep: bool
      linear_damping: {type: f32, min: 0, doc: "Per second: speed decays as exp(-damping * time)."}
      angular_damping: {type: f32, min: 0}
  Sleep:
    doc: Kept by physics for each body. Clearing `asleep` wakes it.
    fields:
      asleep: bool
      still_seconds: f32
      fingerprint: {type: u32, doc: Of the body as it fell asleep; any difference wakes it.}
  Force:
    doc: Acts on a dynamic body during the next physics step, which then clears it.
    fields: {x: f32, y: f32, torque: f32}
  CircleCollider:
    requires: [Position]
    fields:
      radius: f32 = 16
      offset: {type: vec2, doc: From Position; turns with Rotation.}
      layer: layer
  BoxCollider:
    requires: [Position]
    fields:
      width: f32 = 32
      height: f32 = 32
      offset: {type: vec2, doc: From Position; turns with Rotation.}
      layer: layer
  PolygonCollider:
    doc: A convex outline, wound either way.
    requires: [Position]
    fields:
      points: {type: vec2, capacity: 16}
      offset: {type: vec2, doc: From Position; turns with Rotation.}
      layer: layer
  Material:
    doc: Of two materials, friction is the geometric mean and restitution the larger.
    fields:
      friction: {type: f32, default: 0.6, min: 0}
      restitution: {type: f32, min: 0}
  Sensor:
    doc: The collider reports overlaps and pushes nothing.
  OneWay:
    doc: The collider stops only what arrives from one side.
    fields:
      direction: {type: vec2, default: [0, -1], doc: Points to that side; turns with Rotation.}
  Character:
    doc: Moves its body by sliding along obstacles, where other bodies bounce and tumble.
    requires: [Body]
    fields:
      up: {type: vec2, default: [0, -1], doc: "Zero in a top-down game, which has no ground."}
      max_slope: {type: f32, default: 0.8, min: 0, max: 1.55, doc: The steepest ground in radians.}
      step_height: {type: f32, min: 0, doc: Walks up ledges of at most this many pixels.}
      snap_distance: {type: f32, default: 4, min: 0, doc: Follows the ground down this far.}
      drop_through: {type: bool, doc: Falls through one-way colliders while set.}
      grounded: {type: bool, doc: This field and those below are results.}
      on_wall: bool
      on_ceiling: bool
      ground: entity
      ground_normal: vec2
      ground_position: {type: vec2, doc: "Where the ground was, to ride it when it moves."}
      ground_angle: f32

singletons:
  Physics:
    fields:
      gravity: {type: vec2, doc: Pixels per second squared; y points down.}
      paused: bool
      substeps: {type: u8, default: 4, max: 64, doc: More make heavy piles stiffer; 0 means 4.}
      cell_size: {type: f32, min: 0, doc: Of the grid; 0 is automatic. Never changes a result.}
      never_sleep: bool

events:
  ContactBegin:
    fields:
      a: entity
      b: entity
      point: vec2
      normal: {type: vec2, doc: Points from a to b.}
      impulse: {type: f32, doc: "Along the normal, during this step; 0 for a sensor."}
      sensor: {type: bool, doc: Either one is a sensor.}
  ContactEnd:
    doc: Either entity may be dead. The other fields are from the last step that they touched.
    fields:
      a: entity
      b: entity
      point: vec2
      normal: vec2
      impulse: f32
      sensor: bool

# Both are ordered by the indices of a and b. A contact is resting when neither collider moves.
buffers:
  active_contacts: {type: Contact}
  resting_contacts: {type: Contact}

systems:
  index_first_colliders:
    doc: Lets startup systems query what was spawned before the first step.
    phase: startup
    exclusive: true
  index_colliders:
    doc: Lets this step's queries see what has changed since the last physics step.
    phase: input
    exclusive: true
  simulate_physics:
    phase: physics
    writes: [Physics]
    emits: [ContactBegin, ContactEnd]
    exclusive: true
