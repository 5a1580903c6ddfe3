name: controls
import: [weft/render, weft/input]

actions:
  left: {controls: [a, left_stick_left, pad_left], player2: [left]}
  right: {controls: [d, left_stick_right, pad_right], player2: [right]}
  up: {controls: [w, left_stick_up, pad_up], player2: [up]}
  down: {controls: [s, left_stick_down, pad_down], player2: [down]}
  grow: {controls: [space, pad_a], player2: [enter]}
  rebind: [f2]
  quit: [escape]
axes:
  move_x: {negative: left, positive: right}
  move_y: {negative: up, positive: down}

components:
  Player:
    fields: {number: u8}

prefabs:
  One:
    Player: {number: 0}
    Position: {x: 300, y: 300}
    CircleShape: {radius: 20, color: "#ef476f"}
  Two:
    Player: {number: 1}
    Position: {x: 500, y: 300}
    CircleShape: {radius: 20, color: "#06d6a0"}

systems:
  set_up: {phase: startup, exclusive: true}
  steer: {reads: [Input, Player], writes: [Position, CircleShape]}
  show_pointer: {phase: draw, reads: [Input]}
