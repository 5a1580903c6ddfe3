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
