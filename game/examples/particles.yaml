name: particles
import: [weft/render]

effects:
  flame:
    seconds: [0.6, 1.2]
    speed: [80, 200]
    spread: 0.5
    radius: 14
    size: 26
    end_size: 4
    color: "#ff802060"
    end_color: "#ff200000"
    blend: add
  firework:
    count: 200
    seconds: [0.8, 1.5]
    speed: [40, 260]
    drag: 1
    gravity: [0, 90]
    size: 5
    end_size: 2
    color: "#b0e0ff"
    end_color: "#6040ff00"
    blend: add

prefabs:
  Torch:
    Position: {x: 400, y: 560}
    Rotation: {angle: -1.5708}
    Emitter: {effect: flame, rate: 300}

systems:
  set_up: {phase: startup, exclusive: true}
  launch: {every: 25, emits: [Burst]}
