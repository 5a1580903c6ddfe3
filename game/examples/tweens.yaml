name: tweens
import: [weft/tween, weft/render]

textures:
  slime: art/slime.png
sheets:
  slime: {texture: slime, width: 16, height: 16}
initial:
  ScreenFade: {amount: 1, seconds: 1}

components:
  Slime: {}

prefabs:
  Racer:
    CircleShape: {radius: 10, color: "#ffd166"}
    Tween: {field: Position.x, to: {number: 420}, relative: true, seconds: 1.5, back_and_forth: true, loop: true}
    children:
      - Tween: {target: root, field: CircleShape.color, to: {color: "#ef476f"}, seconds: 1.5, back_and_forth: true, loop: true}
  Label:
    Text: {align: right, size: 18}
  Track:
    Position: {x: 400, y: 450}
    Path: {points: &corners [[-200, -50], [200, -50], [120, 70], [-120, 70]]}
    PolygonShape: {points: *corners, outline: 2, color: "#4a6fa5"}
  Runner:
    Slime: {}
    Sprite: {sheet: slime, size: [64, 64], pivot: [0.5, 1], layer: 1}
    PathFollower: {speed: 300, mode: around, turns: true, wait: 0.5}
  View:
    Position: {x: 400, y: 300}
    Rotation: {}
    Camera: {turns: true, background: "#141822"}
    Tween: {field: Rotation, from: {number: 0.6}, seconds: 2, ease: out_elastic}

systems:
  set_up: {phase: startup, exclusive: true}
  end_lap: {handles: PathEnd, for: entity, with: [Slime], edits: [Flash], spawns: true}
