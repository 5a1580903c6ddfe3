name: cameras
import: [weft/render]

prefabs:
  Runner:
    CircleShape: {radius: 14, color: "#ffd166", layer: 1}
    Spin: {}
    Rotation: {}
  Post:
    BoxShape: {width: 24, height: 24, color: "#4a6fa5"}
  Star:
    CircleShape: {radius: 2, color: "#ffffff80", layer: -1}
    Parallax: {factor: [0.3, 0.3]}
  LeftView:
    Camera:
      viewport: {width: 0.498}
      lag: 0.3
      bounds: {x: -500, y: -500, width: 1000, height: 1000}
      background: "#141822"
  RightView:
    extends: LeftView
    Camera: {viewport: {x: 0.502}, zoom: 2, background: "#221418"}

systems:
  set_up: {phase: startup, exclusive: true}
  run_in_circles: {reads: [Spin], writes: [Rotation, Position]}
  rumble: {emits: [Shake]}
  label_view: {phase: draw}
