name: playground
doc: The demo's scenes with joints. The mouse drags their bodies.
import: [weft/input, weft/physics, weft/render]

actions:
  grab: [mouse_left]
  left: [left, a, pad_left, left_stick_left]
  right: [right, d, pad_right, left_stick_right]
axes:
  throttle: {negative: left, positive: right}

enums:
  Attraction: [car, bridge, ragdolls]

singletons:
  Playground:
    fields:
      attraction: Attraction
      camera: entity
      grip: {type: entity, doc: "The TargetJoint by which the mouse holds a body, if it does."}

initial:
  Physics: {gravity: [0, 900]}

components:
  Paint:
    doc: Shows the entity's collider. A chain is filled downwards, as ground.
    requires: [LastPose]
    fields:
      color: {type: color, default: "#5a606e"}
      layer: i16
  Driver:
    fields:
      rear: {type: entity, doc: A WheelJoint.}
      front: entity
      cruise: {type: f32, default: 0.7, doc: The throttle until the player takes over; then 0.}
  Shirt:
    doc: Each ragdoll paints these in a colour of its own.

prefabs:
  Ground: {ChainCollider: {}, Material: {friction: 1}, Paint: {color: "#34503c", layer: -2}}
  Wall: {BoxCollider: {}, Paint: {layer: -1}}
  Peg: {CircleCollider: {radius: 18}, Material: {friction: 0.1}, Paint: {}}
  Crate: {Body: {}, BoxCollider: {width: 26, height: 26}, Paint: {color: "#ffd166"}}
  Parcel:
    extends: Crate
    Body: {mass: 0.1}
    BoxCollider: {width: 16, height: 16}
    Material: {friction: 0.3}
  Ball:
    Body: {angular_damping: 0.5}
    CircleCollider: {radius: 13}
    Material: {restitution: 0.3}
    Paint: {color: "#4cc9f0"}
  Boulder: {extends: Ball, Body: {mass: 60}, CircleCollider: {radius: 34}, Paint: {color: "#9b78ff"}}
  Plank:
    Body: {linear_damping: 0.3, angular_damping: 1}
    CapsuleCollider: {radius: 5, height: 30}
    Paint: {color: "#c8915a"}

  Wheel:
    Body: {mass: 1.5}
    CircleCollider: {radius: 17}
    Material: {friction: 1.5}
    Paint: {color: "#aab0be", layer: 2}
  Car:
    Body: {mass: 10, angular_damping: 3}
    Force: {}
    Driver: {rear: rear_axle, front: front_axle}
    children:
      - Part: {}
        PolygonCollider: {points: [[-62, -12], [36, -12], [62, -4], [64, 10], [-62, 10]]}
        Material: {density: 4}
        Paint: {color: "#ef476f", layer: 1}
      - Part: {}
        LocalTransform: {x: -8, y: -22}
        PolygonCollider: {points: [[-36, 10], [-24, -10], [14, -10], [34, 10]]}
        Paint: {color: "#a8def0"}
      - Part: {}
        LocalTransform: {x: -60, y: -17, angle: -1.2}
        CapsuleCollider: {radius: 3, height: 22}
        Paint: {color: "#f0f0eb"}
      - {id: rear, extends: Wheel, Position: {x: -40, y: 24}}
      - {id: front, extends: Wheel, Position: {x: 42, y: 24}}
      - id: rear_axle
        WheelJoint: &axle
          {a: rear, b: root, anchor_b: [-40, 24], frequency: 5, limited: true, lower: -14, upper: 6}
      - id: front_axle
        WheelJoint: {<<: *axle, a: front, anchor_b: [42, 24]}

  Arm: {Body: {mass: 0.6}, CapsuleCollider: {radius: 3.5, height: 22}, Paint: {color: "#f0c8a0"}}
  Leg: {Body: {mass: 1.2}, CapsuleCollider: {radius: 4.5, height: 28}, Paint: {color: "#5878b4"}}
  # Seen from the front. The root is the chest.
  Ragdoll:
    Body: {mass: 3}
    CapsuleCollider: {radius: 10, height: 30}
    Paint: {layer: 1}
    Shirt: {}
    children:
      - id: head
        Body: {}
        CircleCollider: {radius: 8}
        Position: {y: -21}
        Paint: {color: "#f0c8a0", layer: 2}
      - {id: hips, extends: Leg, Body: {mass: 2}, CapsuleCollider: {radius: 8, height: 18}, Position: {y: 16}}
      - {id: left_arm, extends: Arm, Position: {x: -13, y: 2}, Shirt: {}}
      - {id: right_arm, extends: Arm, Position: {x: 13, y: 2}, Shirt: {}}
      - {id: left_forearm, extends: Arm, Position: {x: -13, y: 18}}
      - {id: right_forearm, extends: Arm, Position: {x: 13, y: 18}}
      - {id: left_thigh, extends: Leg, Position: {x: -5, y: 31}}
      - {id: right_thigh, extends: Leg, Position: {x: 5, y: 31}}
      - {id: left_shin, extends: Leg, Position: {x: -5, y: 51}}
      - {id: right_shin, extends: Leg, Position: {x: 5, y: 51}}
      # A motor with no speed is friction, which lets a heap come to rest.
      - HingeJoint: &neck
          {a: head, b: root, anchor_a: [0, 8], anchor_b: [0, -13], max_torque: 400,
           limited: true, lower: -0.6, upper: 0.6}
      - HingeJoint: {<<: *neck, a: hips, anchor_a: [0, -6], anchor_b: [0, 10]}
      - HingeJoint: &arm {<<: *neck, a: left_arm, anchor_a: [0, -8], anchor_b: [-13, -6], lower: -0.2, upper: 2.8}
      - HingeJoint: {<<: *arm, a: right_arm, anchor_b: [13, -6], lower: -2.8, upper: 0.2}
      - HingeJoint: {<<: *arm, a: left_forearm, b: left_arm, anchor_b: [0, 8], lower: -0.1, upper: 2.2}
      - HingeJoint: {<<: *arm, a: right_forearm, b: right_arm, anchor_b: [0, 8], lower: -2.2, upper: 0.1}
      - HingeJoint: &leg {<<: *neck, a: left_thigh, b: hips, anchor_a: [0, -10], anchor_b: [-5, 5], lower: -0.3, upper: 1.4}
      - HingeJoint: {<<: *leg, a: right_thigh, anchor_b: [5, 5], lower: -1.4, upper: 0.3}
      - HingeJoint: {<<: *leg, a: left_shin, b: left_thigh, anchor_b: [0, 10], lower: -2, upper: 0.1}
      - HingeJoint: {<<: *leg, a: right_shin, b: right_thigh, anchor_b: [0, 10], lower: -0.1, upper: 2}

systems:
  drag_bodies: {reads: [Input], writes: [Playground], exclusive: true}
  drive_car:
    reads: [Input, Playground, Position, Rotation]
    writes: [Driver, Force]
    exclusive: true
  drop_cargo: {when: {Playground.attraction: [bridge]}, every: 45, exclusive: true}
  drop_ragdoll: {when: {Playground.attraction: [ragdolls]}, every: 30, exclusive: true}
  paint_colliders:
    phase: draw
    reads: [Paint, LastPose, Rotation, CircleCollider, BoxCollider, PolygonCollider, CapsuleCollider]
    optional: [Rotation, CircleCollider, BoxCollider, PolygonCollider, CapsuleCollider]
  paint_ground: {phase: draw, reads: [Paint, Position, ChainCollider]}
  paint_grip: {phase: draw, reads: [TargetJoint], lookups: [LastPose, Rotation]}
  show_hint: {phase: ui, reads: [Playground]}
