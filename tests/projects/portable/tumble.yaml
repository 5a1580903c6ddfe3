name: tumble
import: [weft/physics]
prefabs:
  Wedge:
    Body: {mass: 30}
    PolygonCollider: {points: [[-20, 10], [20, 10], [5, -15]]}
    Spin: {rate: 3}
  Ball:
    Body: {mass: 5, bullet: true}
    CircleCollider: {radius: 8}
    Material: {restitution: 0.6}
systems:
  pelt: {exclusive: true}
