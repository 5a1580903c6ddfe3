name: shapes
import: [weft/render]

prefabs:
  Star:
    Position: {x: 160, y: 200}
    Rotation: {}
    Spin: {rate: 0.7}
    PolygonShape:
      color: "#ffd166"
      points: [[0, -80], [19, -26], [76, -25], [30, 10], [47, 65], [0, 32], [-47, 65], [-30, 10],
               [-76, -25], [-19, -26]]
  Frame:
    Position: {x: 400, y: 200}
    Rotation: {}
    Spin: {rate: -0.4}
    BoxShape: {width: 120, height: 120, outline: 10, color: "#06d6a0"}
  Ball:
    Position: {x: 640, y: 200}
    CircleShape: {radius: 70, color: "#ef476f"}
    Text: {text: "Grüße!", size: 32, layer: 1}

systems:
  set_up: {phase: startup, exclusive: true}
  turn: {reads: [Spin], writes: [Rotation]}
  show_lights: {phase: draw}
  show_caption: {phase: ui}
