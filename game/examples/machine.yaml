name: machine
import: [weft/render, weft/input]

actions:
  shout: [space, mouse_left]
events:
  Shout: {}

machines:
  Sheep:
    reads: [Input]
    writes: [Position, CircleShape]
    fields: {heading: f32}
    transitions:
      - {if: fears_pointer, to: fleeing}
      - {on: Shout, to: fleeing}
    states:
      grazing:
        enter: calm_down
        transitions: {after: [1, 4], to: strolling}
      strolling:
        enter: pick_heading
        update: stroll
        transitions: {after: [0.5, 1.5], to: grazing}
      fleeing:
        enter: blush
        update: flee
        transitions: {after: 0.5, unless: fears_pointer, to: grazing}

prefabs:
  Lamb:
    Sheep: {}
    CircleShape: {radius: 9}

systems:
  set_up: {phase: startup, exclusive: true}
  listen: {reads: [Input], emits: [Shout], before: [sheep]}
