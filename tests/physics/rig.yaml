name: rig
import: [weft/physics]

layers:
  player: {}
  ghost: {ignores: [ghost, default]}
  coin: {only: [player]}

components:
  Welded:
    doc: After enable_welding(), the collider belongs to the body of the nearest ancestor with one.
  Eye:
    doc: Records what queries see from here, so that their answers become part of the hash.
    requires: [Position]
    fields:
      seen: entity
      distance: f32
      nearest: entity
      touches_nearest: bool
      crowd: u32
      late_crowd: u32

queries:
  bodies: {reads: [Body, Position, Rotation, Velocity, Spin, Sleep]}

systems:
  look: {reads: [Position], writes: [Eye]}
  look_late: {phase: late, reads: [Position], writes: [Eye]}
  log_begin: {phase: late, handles: ContactBegin, serial: true}
  log_end: {phase: late, handles: ContactEnd, serial: true}
