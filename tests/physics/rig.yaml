name: rig
import: [weft/physics]

layers:
  player: {}
  ghost: {ignores: [ghost, default]}
  coin: {only: [player]}

components:
  Eye:
    doc: Records what queries see from here, so that their answers become part of the hash.
    requires: [Position]
    fields:
      seen: entity
      distance: f32
      nearest: entity
      touches_nearest: bool
      crowd: u32
      early_crowd: u32
      late_crowd: u32

prefabs:
  Car:
    Body: {mass: 4}
    BoxCollider: {width: 80, height: 16}
    children:
      - {id: rear, Body: {}, CircleCollider: {radius: 12}, Position: {x: -28, y: 16}}
      - {id: front, Body: {}, CircleCollider: {radius: 12}, LocalTransform: {x: 28, y: 16}}
      - WheelJoint: {a: root, b: rear, anchor_a: [-28, 16], motor_speed: 20, max_torque: 200000}
      - WheelJoint: {a: front, b: root, anchor_b: [28, 16], motor_speed: 20, max_torque: 200000}
      - {Part: {}, LocalTransform: {y: -14}, BoxCollider: {width: 36, height: 12}}

queries:
  bodies: {reads: [Body, Position, Rotation, Velocity, Spin, Sleep]}
  placed: {writes: [Position]}

systems:
  look: {reads: [Position], writes: [Eye]}
  look_early: {phase: input, reads: [Position], writes: [Eye], before: [index_colliders]}
  look_late: {phase: late, reads: [Position], writes: [Eye]}
  log_begin: {phase: late, handles: ContactBegin, serial: true}
  log_end: {phase: late, handles: ContactEnd, serial: true}
  log_break: {phase: late, handles: JointBroken, serial: true}
