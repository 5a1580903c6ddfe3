name: robots
import: [weft/render]

sheets:
  robot: art/robot.json            # its tag Walk is the animation robot_walk
animations:
  robot_walk: {events: [0, 2]}     # a foot comes down
effects:
  dust: {count: 5, speed: [4, 14], size: 2, end_size: 3, color: "#a09888", layer: -1}

prefabs:
  Robot:
    Animator: {animation: robot_walk}
    FamilyLook: {}
    Velocity: {}
    children:
      - LocalTransform: {x: 1, y: -9, angle: -0.35}
        LineShape: {to: [15, 0], thickness: 2, color: "#8a8fa8"}
        children:
          - LocalTransform: {x: 15}
            PolygonShape: {points: [[0, 0], [34, -8], [34, 8]], color: "#ffe08060", blend: add}

systems:
  start: {phase: startup, exclusive: true}
  patrol: {writes: [Position, Velocity, FamilyLook], edits: [Mirrored]}
  raise_dust: {handles: AnimationFrame, for: entity, reads: [Position], emits: [Burst]}
