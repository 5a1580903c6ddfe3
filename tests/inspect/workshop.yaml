name: workshop
import: [weft/physics, weft/render, weft/audio, ./workshop_units.yaml, ./colony.yaml]

textures:
  skin: skin.txt
sounds:
  clang: clang.txt

prefabs:
  Ball:
    Name: {text: Red ball}
    Body: {}
    CircleCollider: {radius: 10}
  Floor:
    BoxCollider: {width: 400, height: 40}
    Position: {x: 200, y: 320}
  Tower:
    Health: {hp: 500}
    children:
      - Health: {hp: 77, armor: 4}
        Route: {stops: [[1, 2]]}
  Patrol: {children: [Veteran]}
  Knot:
    Tangle:
      sets: [[], [mining, healing]]
      orders: [{go: [1, 2]}, {learn: [[cooking], []]}, {guard: [root, null, end]}, {work: sleep}, kind]
    children: [{id: end}]

unions:
  Order:
    cases:
      kind: null
      go: vec2
      learn: {type: Skills, capacity: 2}
      guard: {type: entity, count: 3}
      work: Job
components:
  Tangle:
    fields: {sets: {type: Skills, count: 2}, orders: {type: Order, capacity: 5}}
