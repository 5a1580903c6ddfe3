name: physics_bench
import: [weft/physics]

layers:
  enemy: {}
  shot: {ignores: [shot]}
  net: {ignores: [net]}

components:
  Chaser: {}

prefabs:
  Enemy:
    Body: {fixed_rotation: true}
    CircleCollider: {radius: 6, layer: enemy}
    Material: {friction: 0}
    Chaser: {}
  Shot:
    Body: {bullet: true, mass: 0.1}
    CircleCollider: {radius: 2, layer: shot}
    Lifetime: {seconds: 1}
  Crate:
    Body: {mass: 10, linear_damping: 5, angular_damping: 5}
    BoxCollider: {}
  Tile:
    BoxCollider: {}
  Pickup:
    CircleCollider: {}
    Sensor: {}

queries:
  placed: {reads: [Position, Material]}
  hinges: {reads: [HingeJoint]}
  chasers: {reads: [Position], writes: [Velocity], with: [Chaser]}
