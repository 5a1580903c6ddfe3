name: tree
import: [weft/render, weft/input]

trees:
  Cat:
    reads: [Input]
    writes: [Position, CircleShape]
    root:
      reactive: true
      selector:
        - cooldown: [{condition: sees_pointer}, {wait: 0.4}, {action: pounce}]
          seconds: 2
        - [{action: go_home}, {action: nap, abort: wake}]

prefabs:
  Tom:
    Cat: {}
    Position: {x: 100, y: 200}
    CircleShape: {radius: 20, color: "#ffb454"}

systems:
  set_up: {phase: startup, exclusive: true}
  label_cats: {phase: draw, reads: [Cat, Position]}
