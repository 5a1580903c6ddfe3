name: drop
import: [weft/physics]
singletons:
  Landings: {fields: {count: i32}}
prefabs:
  Crate: {Body: {}, BoxCollider: {}}
  Ground: {Position: {y: 100}, BoxCollider: {width: 400, height: 20}}
systems:
  land: {handles: ContactBegin, writes: [Landings]}
