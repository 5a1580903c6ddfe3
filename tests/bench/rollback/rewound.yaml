name: rewound
import: [weft/physics, weft/render]

prefabs:
  Ball:
    Body: {never_sleep: true, gravity_scale: 0}
    CircleCollider: {radius: 4}
    Material: {friction: 0, restitution: 1}
    Sprite: {}
  Crate:
    Body: {}
    BoxCollider: {width: 16, height: 16}
    Sprite: {}
  Tile:
    BoxCollider: {width: 16, height: 16}
    Sprite: {}
  Wall:
    BoxCollider: {}
