name: weft_physics
prefix: weft_
import: [weft/space]
include: [weft/physics.h]

enums:
  BodyType: [dynamic, kinematic, static]
  JointFault:
    values: [none, missing_body, nothing_moves, doubled_body, bad_number, several_joints]
    type: u8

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
      piece_a:
        type: u16
        doc: >
          A chain's segment or a concave polygon's piece, from 1. A pair with such a collider has a
          contact for each pair of pieces, after one for the whole, where both are 0.
      piece_b: u16

catalogs:
  layers: {type: layer, entry: LayerRule}

layers:
  default: {}

components:
  Body:
    doc: Makes physics move the entity. A collider without one is static.
    requires: [Position, Rotation, Velocity, Spin, Sleep, SteppedPose]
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
  SteppedPose:
    doc: >
      Kept by physics, to tell how far the game has moved something by writing its Position or
      Rotation. Clear `known` to make that a teleport.
    fields:
      x: f32
      y: f32
      angle: f32
      move: {type: vec2, doc: How far the game moved it for the last step.}
      turn: f32
      moving: {type: bool, doc: "That was motion, and no teleport."}
      known: bool
  Force:
    doc: Acts on a dynamic body during the next physics step, which then clears it.
    fields: {x: f32, y: f32, torque: f32}
  CircleCollider:
    requires: [Position, SteppedPose]
    fields:
      radius: f32 = 16
      offset: {type: vec2, doc: From Position; turns with Rotation.}
      layer: layer
  BoxCollider:
    requires: [Position, SteppedPose]
    fields:
      width: f32 = 32
      height: f32 = 32
      offset: {type: vec2, doc: From Position; turns with Rotation.}
      layer: layer
  PolygonCollider:
    doc: An outline, wound either way. One that is concave is cut into convex pieces.
    requires: [Position, SteppedPose]
    fields:
      points: {type: vec2, capacity: 16}
      offset: {type: vec2, doc: From Position; turns with Rotation.}
      layer: layer
  CapsuleCollider:
    doc: A box with round ends, which stands upright unless it is turned.
    requires: [Position, SteppedPose]
    fields:
      radius: f32 = 8
      height: {type: f32, default: 32, doc: From end to end.}
      offset: {type: vec2, doc: From Position; turns with Rotation.}
      layer: layer
  ChainCollider:
    doc: Lines from point to point, solid from both sides, for terrain.
    requires: [Position, SteppedPose]
    fields:
      points: {type: vec2, capacity: 256}
      loop: {type: bool, doc: Also joins the last point to the first.}
      offset: {type: vec2, doc: From Position; turns with Rotation.}
      layer: layer
  Part:
    doc: The collider of this child is part of the body of its nearest ancestor that has one.
    requires: [LocalTransform]
  Material:
    doc: Of two materials, friction is the geometric mean and restitution the larger.
    fields:
      friction: {type: f32, default: 0.6, min: 0}
      restitution: {type: f32, min: 0}
      surface_speed: {type: f32, doc: "The surface runs clockwise at this speed, like a conveyor."}
      density: {type: f32, min: 0, doc: "Weighs a part's share of its body's mass; 0 means 1."}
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
      inherit_velocity: {type: bool, doc: "A setting: it keeps its ground's velocity in the air."}
      ground_velocity: {type: vec2, doc: Of the ground under its feet.}
      wall_normal: {type: vec2, doc: "Out of the wall, while on_wall."}
      crushed: {type: bool, doc: It is squeezed between obstacles that leave it no room.}
      drift: {type: vec2, doc: "The sideways velocity that it has kept, on top of Velocity."}
      blocking: {type: bool, doc: "A setting: it and other characters stop each other."}

  JointLoad:
    doc: Kept by physics for each joint.
    requires: [Assembly]
    fields:
      force: {type: vec2, doc: "What the joint did to a, on average over the last step."}
      torque: {type: f32, doc: "Likewise, about the anchor."}
      travel: {type: f32, doc: "Its angle, length or place along its axis, after the last step."}
      warm_start: {type: f32, count: 5}
      fingerprint: {type: u32, doc: Of the joint as it came to rest.}
      fault: {type: JointFault, doc: What it has been warned of.}
  HingeJoint:
    doc: Pins two anchors together. Its angle is a's Rotation less b's.
    requires: [JointLoad]
    fields:
      a: entity
      b: {type: entity, doc: Null is the world.}
      anchor_a: {type: vec2, doc: In the frame of a.}
      anchor_b: {type: vec2, doc: In the frame of b.}
      motor_speed: {type: f32, doc: In radians a second.}
      max_torque: {type: f32, min: 0, doc: "Of the motor; with a speed of 0, that is friction."}
      limited: {type: bool, doc: "Keeps the angle from lower to upper."}
      lower: f32
      upper: f32
      frequency: {type: f32, min: 0, doc: "Of a spring towards rest_angle, in hertz; 0 is none."}
      damping_ratio: {type: f32, min: 0, doc: 1 stops the spring without a swing.}
      rest_angle: f32
      collide: {type: bool, doc: Lets the two bodies collide.}
      break_force: {type: f32, min: 0, doc: It breaks above this; 0 is never.}
      break_torque: {type: f32, min: 0}
  DistanceJoint:
    doc: Keeps two anchors apart, as a rod, a rope or a spring.
    requires: [JointLoad]
    fields:
      a: entity
      b: {type: entity, doc: Null is the world.}
      anchor_a: {type: vec2, doc: In the frame of a.}
      anchor_b: {type: vec2, doc: In the frame of b.}
      length: {type: f32, default: 32, min: 0}
      rope: {type: bool, doc: "It may be shorter, and never pushes."}
      frequency: {type: f32, min: 0, doc: "Makes it a spring, in hertz; 0 is rigid."}
      damping_ratio: {type: f32, min: 0, doc: 1 stops the spring without a swing.}
      limited: {type: bool, doc: "Keeps the length of a spring, or of a rod with a motor, from lower to upper."}
      lower: f32
      upper: f32
      motor_speed: {type: f32, doc: "Lengthens it, in pixels a second."}
      max_force: {type: f32, min: 0, doc: "Of the motor. Above 0, a rod no longer keeps its length."}
      collide: {type: bool, doc: Lets the two bodies collide.}
      break_force: {type: f32, min: 0, doc: It breaks above this; 0 is never.}
  SliderJoint:
    doc: Lets a's anchor move along a line through b's, without turning.
    requires: [JointLoad]
    fields:
      a: entity
      b: {type: entity, doc: Null is the world.}
      anchor_a: {type: vec2, doc: In the frame of a.}
      anchor_b: {type: vec2, doc: In the frame of b.}
      axis: {type: vec2, default: [1, 0], doc: In the frame of b.}
      angle: {type: f32, doc: "a's Rotation less b's."}
      motor_speed: {type: f32, doc: In pixels a second.}
      max_force: {type: f32, min: 0, doc: "Of the motor; with a speed of 0, that is friction."}
      limited: {type: bool, doc: "Keeps its place along the axis from lower to upper."}
      lower: f32
      upper: f32
      frequency: {type: f32, min: 0, doc: "Of a spring towards b's anchor, in hertz; 0 is none."}
      damping_ratio: {type: f32, min: 0, doc: 1 stops the spring without a swing.}
      collide: {type: bool, doc: Lets the two bodies collide.}
      break_force: {type: f32, min: 0, doc: It breaks above this; 0 is never.}
      break_torque: {type: f32, min: 0}
  WheelJoint:
    doc: A wheel that turns, on a suspension. The wheel is the body whose anchor is nearer its centre.
    requires: [JointLoad]
    fields:
      a: entity
      b: {type: entity, doc: Null is the world.}
      anchor_a: {type: vec2, doc: In the frame of a.}
      anchor_b: {type: vec2, doc: In the frame of b.}
      axis: {type: vec2, default: [0, 1], doc: "Of the suspension, in the frame of the other body."}
      motor_speed: {type: f32, doc: "Of the wheel, in radians a second. Positive drives to the right."}
      max_torque: {type: f32, min: 0, doc: "Of the motor; with a speed of 0, that is a brake."}
      limited: {type: bool, doc: "Keeps the wheel's place along the axis from lower to upper."}
      lower: f32
      upper: f32
      frequency: {type: f32, default: 5, min: 0, doc: "Of the suspension, in hertz; 0 is rigid, or loose within limits."}
      damping_ratio: {type: f32, default: 0.7, min: 0, doc: 1 stops the spring without a swing.}
      collide: {type: bool, doc: Lets the two bodies collide.}
      break_force: {type: f32, min: 0, doc: It breaks above this; 0 is never.}
      break_torque: {type: f32, min: 0}
  WeldJoint:
    doc: Holds two bodies together. Unlike a Part, it can bend and break.
    requires: [JointLoad]
    fields:
      a: entity
      b: {type: entity, doc: Null is the world.}
      anchor_a: {type: vec2, doc: In the frame of a.}
      anchor_b: {type: vec2, doc: In the frame of b.}
      angle: {type: f32, doc: "a's Rotation less b's."}
      frequency: {type: f32, min: 0, doc: "Lets it bend like a spring, in hertz; 0 is rigid."}
      damping_ratio: {type: f32, min: 0, doc: 1 stops the spring without a swing.}
      collide: {type: bool, doc: Lets the two bodies collide.}
      break_force: {type: f32, min: 0, doc: It breaks above this; 0 is never.}
      break_torque: {type: f32, min: 0}
  TargetJoint:
    doc: Pulls a's anchor softly towards b's. With a null b, write anchor_b to drag a body.
    requires: [JointLoad]
    fields:
      a: entity
      b: {type: entity, doc: Null is the world.}
      anchor_a: {type: vec2, doc: In the frame of a.}
      anchor_b: {type: vec2, doc: In the frame of b.}
      max_force: {type: f32, min: 0, doc: 0 is no limit.}
      frequency: {type: f32, default: 5, min: 0, doc: "In hertz; 0 is rigid."}
      damping_ratio: {type: f32, default: 0.7, min: 0, doc: 1 stops the spring without a swing.}
      collide: {type: bool, doc: Lets the two bodies collide.}
      break_force: {type: f32, min: 0, doc: It breaks above this; 0 is never.}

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
  JointBroken:
    doc: The joint is gone by the time that this is handled.
    fields:
      joint: entity
      a: entity
      b: entity
      force: vec2
      torque: f32

# Both are ordered by the indices of a and b. A contact is resting when neither collider moves.
buffers:
  active_contacts: {type: Contact}
  resting_contacts: {type: Contact}

systems:
  index_first_colliders:
    doc: Does nothing, and may be named in `before` and `after`.
    phase: startup
    exclusive: true
  index_colliders:
    doc: Does nothing, and may be named in `before` and `after`.
    phase: input
    exclusive: true
  simulate_physics:
    phase: physics
    writes: [Physics]
    emits: [ContactBegin, ContactEnd, JointBroken]
    exclusive: true
