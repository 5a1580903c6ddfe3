name: rails
import: [weft/tween, weft/physics, weft/tiled]
maps: {yard: rails.tmx}
initial:
  Physics: {gravity: [0, 900]}
singletons:
  Ends: {fields: {count: u32, at_start: u32}}
prefabs:
  Cart:
    PathFollower: {speed: 80}
  Corner:
    Path: {points: [[0, 0], [20, 0], [20, 0], [20, 20]]}
  Tram: {extends: [Cart, Corner], LastPose: {}}
  Lift:
    Body: {type: kinematic}
    BoxCollider: {width: 64, height: 16}
  Rider:
    Character: {}
    BoxCollider: {width: 10, height: 20}
systems:
  note_ends: {handles: PathEnd, writes: [Ends]}
  fall: {with: [Character], writes: [Velocity]}
